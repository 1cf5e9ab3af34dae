/* What lies over the whole window. */
#include "app/scene/keys.h"
#include "app/views/shell/parts.h"

static void draw_sheet(Ui *ui, Rect sheet) {
    draw_box(ui->out, rect_inset(sheet, -5, -5), CARD_RADIUS + 5, 0x00000040);
    draw_box(ui->out, sheet, CARD_RADIUS, ui->theme->card);
    draw_border(ui->out, sheet, CARD_RADIUS, 1, ui->theme->line);
}

Rect draw_titled_sheet(Ui *ui, Rect sheet, const char *title) {
    draw_sheet(ui, sheet);
    Rect rest = rect_inset(sheet, 22, 16);
    Rect head = cut_top(&rest, 36);
    draw_button_right(ui, &head, &(Button){"Close", {ACTION_DISMISS, 1, 0}, .on_card = true});
    draw_label(ui->out, head, &(Text){title, .font = SANS(17, 700), .color = ui->theme->text});
    cut_top(&rest, 8);
    return rest;
}

static bool is_listed(const Key *key, SceneMode mode) {
    return key->meaning && key->modes & IN_MODE(mode);
}

static void key_list(Ui *ui, Rect area) {
    const Theme *theme = ui->theme;
    size_t count = 0;
    for (const Key *key = keys; key->chords[0]; key++)
        count += is_listed(key, ui->scene->mode);
    size_t rows = MAX((count + 1) / 2, 1);
    Rect sheet =
        rect_centred(area, MIN(area.width - 24, 900), MIN(area.height - 24, (float)rows * 30 + 76));
    Rect rest = draw_titled_sheet(ui, sheet, "Keys");

    size_t index = 0;
    for (const Key *key = keys; key->chords[0]; key++) {
        if (!is_listed(key, ui->scene->mode))
            continue;
        Rect row = rect_row(rect_column(rest, index / rows, 2, 12), index % rows, rows, 0);
        draw_label(ui->out, cut_left(&row, 124),
                   &(Text){key->shown ? key->shown : key->chords[0], .font = MONO(13),
                           .color = theme->keyword});
        draw_label(ui->out, row,
                   &(Text){key->meaning, .font = SANS(13.5F, 400), .color = theme->text});
        index++;
    }
}

static void variant_list(Ui *ui, Rect area) {
    const Scene *scene = ui->scene;
    const Lesson *lesson = scene->lesson;
    const Hit *anchor =
        ui_find_hit(ui, (Action){ACTION_LIST_VARIANTS, .pane = scene->overlay_pane});
    if (!anchor)
        return;
    Text text = {.font = SANS(14, 400), .color = ui->theme->text};
    Rect sheet = {anchor->rect.x, rect_bottom(anchor->rect) + 4, 0,
                  (float)lesson->variant_count * 30 + 12};
    for (size_t i = 0; i < lesson->variant_count; i++) {
        text.text = lesson->variants[i].label;
        sheet.width = MAX(sheet.width, measure_text(ui->out, &text) + 56);
    }
    sheet = rect_intersect(sheet, rect_inset(area, 8, 8));
    draw_sheet(ui, sheet);
    for (size_t i = 0; i < lesson->variant_count; i++) {
        Rect row = rect_row(rect_inset(sheet, 6, 6), i, lesson->variant_count, 0);
        if (add_control(ui, rect_inset(row, 2, 2), CONTROL_RADIUS,
                        (Action){ACTION_OPEN_VARIANT, (int)i, scene->overlay_pane}))
            draw_box(ui->out, rect_inset(row, 2, 2), CONTROL_RADIUS, ui->theme->raised);
        Point mark = rect_centre(cut_left(&row, 28));
        if (scene->panes[scene->overlay_pane].variant == &lesson->variants[i])
            draw_disc(ui->out, mark, 3.5F, text.color);
        text.text = lesson->variants[i].label;
        draw_label(ui->out, row, &text);
    }
}

static void toast(Ui *ui, Rect area) {
    const Theme *theme = ui->theme;
    Text text = {ui->scene->toast, .font = SANS(14, 500), .color = theme->ground};
    float widest = MIN(area.width - 80, 900);
    Size size = measure_paragraph(ui->out, &text, widest, 4);
    cut_bottom(&area, ui->scene->mode == MODE_STEP ? 84 : 24); /* clear of its timeline */
    Rect box = rect_centred(cut_bottom(&area, size.height + 20), size.width + 32, size.height + 20);
    ui_add_landmark(ui, LANDMARK_TOAST, 0, box);
    draw_box(ui->out, box, CARD_RADIUS, theme->text);
    draw_paragraph(ui->out, (Rect){box.x + 16, box.y + 10, widest, size.height}, &text);
}

void overlays_view(Ui *ui, Rect area) {
    Overlay overlay = ui->scene->overlay;
    if (overlay != OVERLAY_NONE)
        ui_add_hit(ui, (Hit){area, .action.kind = ACTION_DISMISS});
    if (overlay == OVERLAY_KEYS)
        key_list(ui, area);
    if (overlay == OVERLAY_VARIANTS)
        variant_list(ui, area);
    if (overlay == OVERLAY_OWN_CODE)
        own_code_view(ui, area);
    if (ui->scene->toast)
        toast(ui, area);
}
