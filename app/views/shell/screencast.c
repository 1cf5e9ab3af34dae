/* What only a recording shows: the pages alone, captions and the pointer. */
#include "app/gfx/direction.h"
#include "app/gfx/picture.h"
#include "app/views/shell/parts.h"
#include "app/views/shell/shell.h"
#include "engine/trace/compositor.h"

static const float CAPTION_SIZE = 22, CAPTION_LINE = 31, CAPTION_MARGIN = 12;
static const float PAGE_GAP = 4;

/* Side by side, a lesson's strips would leave most of the picture empty, and pages in a portrait
   would be too narrow. */
static Rect page_area(const Scene *scene, Rect area, size_t pane) {
    if (!scene_has_strips(scene) && scene->width >= scene->height)
        return rect_column(area, pane, scene->pane_count, PAGE_GAP);
    float pitch = (area.height + PAGE_GAP) / (float)scene->pane_count;
    return (Rect){area.x, area.y + pitch * (float)pane, area.width, pitch - PAGE_GAP};
}

Size pages_only_viewport(const Scene *scene, Rect area) {
    Rect page = page_area(scene, area, 0);
    float zoom = scene_has_strips(scene) ? LESSON_PAGE_WIDTH / page.width : scene_scale(scene);
    return (Size){roundf(page.width * zoom), roundf(page.height * zoom)};
}

void pages_only_view(Ui *ui, Rect area) {
    for (size_t pane = 0; pane < ui->scene->pane_count; pane++) {
        Rect page = page_area(ui->scene, area, pane);
        Picture picture = moment_picture(&ui->moments[pane]);
        Size viewport = picture_viewport(picture);
        float zoom =
            MIN(page.width / MAX(viewport.width, 1), page.height / MAX(viewport.height, 1));
        if (ui->scene->arrangement.viewport.width > 0 && viewport.width > 0)
            page = rect_centred(page, viewport.width * zoom, viewport.height * zoom);
        picture_draw(ui->out, picture, page, zoom, 0);
        ui_add_panel(ui, PANEL_PAGE, (int)pane, page);
        ui_add_hit(ui, (Hit){page, {ACTION_PAGE, .pane = (int)pane}, .at = zoom});
    }
}

float captions_height(const Scene *scene) {
    int lines = 0;
    for (size_t row = 0; row < CAPTION_ROWS; row++)
        lines += scene->caption_lines[row];
    return lines ? (float)lines * CAPTION_LINE + CAPTION_MARGIN : 0;
}

static Text caption_text(const char *caption) {
    return (Text){caption, .font = SANS(CAPTION_SIZE, 600), .align = ALIGN_CENTRE,
                  .line_height = CAPTION_LINE, .right_to_left = begins_right_to_left(caption)};
}

static int most_lines(const Scene *scene) {
    return scene_is_tall(scene) ? 8 : 4;
}

static Rect captions_area(const Scene *scene) {
    return rect_inset(scene_area(scene), 2 * PADDING, CAPTION_MARGIN);
}

int scene_caption_lines(const Scene *scene, const GArray *captions) {
    DrawList *out = draw_list_new();
    draw_begin(out, scene->width, scene->height, scene_scale(scene), 0);
    float tallest = 0;
    for (guint i = 0; i < captions->len; i++) {
        Text text = caption_text(g_array_index(captions, Caption, i).text);
        Size size = measure_paragraph(out, &text, captions_area(scene).width, most_lines(scene));
        tallest = MAX(tallest, size.height);
    }
    draw_list_free(out);
    return (int)roundf(tallest / CAPTION_LINE);
}

static void draw_caption(Ui *ui, Rect row, const char *caption) {
    g_autofree char *words = with_calls_whole(caption);
    Text text = caption_text(words);
    text.color = ui->theme->text;
    Size size = measure_paragraph(ui->out, &text, row.width, most_lines(ui->scene));
    Rect lines = cut_bottom(&row, size.height);
    draw_box(ui->out, rect_centred(lines, size.width + 2 * PADDING, size.height + 6), CARD_RADIUS,
             ui->theme->ground);
    draw_paragraph(ui->out, lines, &text);
}

void captions_view(Ui *ui) {
    const Scene *scene = ui->scene;
    Rect rest = captions_area(scene), whole = scene_area(scene);
    ui_add_landmark(ui, LANDMARK_CAPTIONS, 0, cut_bottom(&whole, captions_height(scene)));
    for (size_t i = CAPTION_ROWS; i-- > 0;) {
        Rect row = cut_bottom(&rest, (float)scene->caption_lines[i] * CAPTION_LINE);
        if (scene->captions[i] && *scene->captions[i])
            draw_caption(ui, row, scene->captions[i]);
    }
}

/* Strokes that fan out from the tip, and the tail. */
static void draw_arrow(DrawList *out, float width, Color color) {
    static const Point ends[] = {{0, 18},    {2.1F, 16.1F}, {4.2F, 14.2F}, {6.4F, 13.3F},
                                 {8.7F, 13}, {11, 13},      {13, 13}};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        draw_line(out, (Point){0, 0}, ends[i], width, color);
    draw_line(out, (Point){4.5F, 11}, (Point){8.6F, 20}, width + 0.8F, color);
}

static void draw_pointer(Ui *ui, Point tip, float opacity, float press) {
    DrawList *out = ui->out;
    draw_push_opacity(out, opacity);
    if (press > 0) {
        float radius = 12 + 12 * press;
        draw_disc(out, tip, radius, color_fade(ui->theme->warning, 0.45F));
        draw_ring(out, tip, radius, 2.5F, ui->theme->warning);
    }
    draw_push_transform(out, transform_place(tip.x, tip.y, press > 0 ? 0.95F : 1.1F));
    draw_arrow(out, 5.4F, 0xFFFFFFFF);
    draw_arrow(out, 2.6F, 0x11131AFF);
    draw_pop(out);
    draw_pop(out);
}

/* Like a key's cap, at the foot of the page. */
static void draw_keys(Ui *ui, Rect page, const char *keys) {
    Text text = caption_text(keys);
    text.color = ui->theme->text;
    page = rect_inset(page, PADDING, PADDING);
    Size size = measure_paragraph(ui->out, &text, page.width - 2 * PADDING, 1);
    Rect line = cut_bottom(&page, size.height);
    Rect cap = rect_centred(line, MAX(size.width + 2 * PADDING, size.height + 6), size.height + 6);
    draw_box(ui->out, rect_inset(cap, -2, -2), CARD_RADIUS + 2, ui->theme->input);
    draw_box(ui->out, cap, CARD_RADIUS, ui->theme->ground);
    draw_paragraph(ui->out, line, &text);
}

void pointers_view(Ui *ui) {
    const Scene *scene = ui->scene;
    for (size_t pane = 0; pane < scene->pane_count; pane++) {
        const PagePointer *pointer = &scene->panes[pane].pointer;
        const Hit *page = ui_find_hit(ui, (Action){ACTION_PAGE, .pane = (int)pane});
        if (page && *pointer->keys)
            draw_keys(ui, page->rect, pointer->keys);
        if (!page || pointer->opacity <= 0)
            continue;
        Point tip =
            transform_point(transform_place(page->rect.x, page->rect.y, page->at), pointer->at);
        if (rect_contains(page->rect, tip))
            draw_pointer(ui, tip, pointer->opacity, pointer->press);
    }
    if (scene->draws_pointer && scene->has_pointer)
        draw_pointer(ui, scene->pointer, 1, scene->pressed ? 0.5F : 0);
}
