/* What only a recording shows: the pages alone, captions and the pointer. */
#include "app/gfx/picture.h"
#include "app/views/panels.h"

#include <pango/pango.h>

static const float CAPTION_SIZE = 22, CAPTION_LINE = 31, CAPTION_MARGIN = 12;
enum { CAPTION_MAX_LINES = 6 };
/* The lessons' pages are drawn for this width. */
static const float LESSON_PAGE_WIDTH = 590;

static Rect page_column(const Scene *scene, Rect area, size_t pane) {
    return rect_column(area, pane, scene->pane_count, 4);
}

Size pages_only_viewport(const Scene *scene) {
    Rect column = page_column(scene, scene_area(scene), 0);
    float zoom = scene->lesson ? LESSON_PAGE_WIDTH / column.width : scene_scale(scene);
    return (Size){roundf(column.width * zoom), roundf(column.height * zoom)};
}

void pages_only_view(Canvas *canvas, Rect area) {
    for (size_t pane = 0; pane < canvas->scene->pane_count; pane++) {
        Rect column = page_column(canvas->scene, area, pane);
        Picture picture = {canvas->moments[pane].picture, canvas->moments[pane].picture_size};
        Size viewport = picture_viewport(picture);
        float zoom =
            MIN(column.width / MAX(viewport.width, 1), column.height / MAX(viewport.height, 1));
        picture_draw(canvas->out, picture, column, zoom, 0);
        canvas_add_hit(canvas, (Hit){column, {ACTION_PAGE, .pane = (int)pane}, .at = zoom});
    }
}

float captions_height(const Scene *scene) {
    return scene->caption_rows ? (float)scene->caption_rows * CAPTION_LINE + CAPTION_MARGIN : 0;
}

static bool begins_right_to_left(const char *text) {
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS /* in favour of FriBidi, which would be one more library */
        return pango_find_base_dir(text, -1) == PANGO_DIRECTION_RTL;
    G_GNUC_END_IGNORE_DEPRECATIONS
}

/* One that needs more than its row grows upwards, over the views. */
static void draw_caption(Canvas *canvas, Rect *rest, const char *caption) {
    Text text = {caption,
                 .font = SANS(CAPTION_SIZE, 600),
                 .color = canvas->theme->text,
                 .align = ALIGN_CENTRE,
                 .line_height = CAPTION_LINE,
                 .right_to_left = begins_right_to_left(caption)};
    Size size = measure_paragraph(canvas->out, &text, rest->width, CAPTION_MAX_LINES);
    Rect lines = cut_bottom(rest, size.height);
    draw_box(canvas->out, rect_centred(lines, size.width + 2 * PADDING, size.height + 6),
             CARD_RADIUS, canvas->theme->ground);
    draw_paragraph(canvas->out, lines, &text);
}

void captions_view(Canvas *canvas, Rect area) {
    const Scene *scene = canvas->scene;
    Rect rest = rect_inset(area, 2 * PADDING, CAPTION_MARGIN);
    for (size_t row = scene->caption_rows; row-- > 0;) {
        if (scene->captions[row] && *scene->captions[row])
            draw_caption(canvas, &rest, scene->captions[row]);
        else
            cut_bottom(&rest, CAPTION_LINE);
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

static void draw_pointer(Canvas *canvas, Point tip, float opacity, float press) {
    DrawList *out = canvas->out;
    draw_push_opacity(out, opacity);
    if (press > 0) {
        float radius = 12 + 12 * press;
        draw_disc(out, tip, radius, color_fade(canvas->theme->warning, 0.45F));
        draw_ring(out, tip, radius, 2.5F, canvas->theme->warning);
    }
    draw_push_transform(out, transform_place(tip.x, tip.y, press > 0 ? 0.95F : 1.1F));
    draw_arrow(out, 5.4F, 0xFFFFFFFF);
    draw_arrow(out, 2.6F, 0x11131AFF);
    draw_pop(out);
    draw_pop(out);
}

void pointers_view(Canvas *canvas) {
    const Scene *scene = canvas->scene;
    for (size_t pane = 0; pane < scene->pane_count; pane++) {
        const PagePointer *pointer = &scene->panes[pane].pointer;
        const Hit *page = canvas_find_hit(canvas, (Action){ACTION_PAGE, .pane = (int)pane});
        if (!page || pointer->opacity <= 0)
            continue;
        Point tip =
            transform_point(transform_place(page->rect.x, page->rect.y, page->at), pointer->at);
        if (rect_contains(page->rect, tip))
            draw_pointer(canvas, tip, pointer->opacity, pointer->press);
    }
    if (scene->draws_pointer && scene->has_pointer)
        draw_pointer(canvas, scene->pointer, 1, scene->pressed ? 0.5F : 0);
}
