#include "app/views/panels/dividers.h"

#include "app/views/panels/stacking.h"
#include "app/views/panels/tips.h"

static const float GRIP_LENGTH = 44, GRIP_THICKNESS = 4;
/* What a stacked panel still needs, in its own units. */
static const Size LEAST_MAGNIFIED = {400, 140};
static const float BUTTON_SIZE = 20, BUTTON_OVERHANG = 9;

void cut_divider(Ui *ui, Divider divider, Rect *rest, Rect whole) {
    Rect gap = divider_cut(divider, rest, GAP);
    if (!ui->scene->has_controls)
        return;

    const float spans[][2] = {[EDGE_LEFT] = {whole.x + GAP / 2, whole.width},
                              [EDGE_RIGHT] = {rect_right(whole) - GAP / 2, -whole.width},
                              [EDGE_TOP] = {whole.y + GAP / 2, whole.height},
                              [EDGE_BOTTOM] = {rect_bottom(whole) - GAP / 2, -whole.height}};
    const float *span = spans[dividers[divider].edge];
    bool is_upright = divider_is_upright(divider);
    if (ui_add_hit(ui, (Hit){gap, {ACTION_DIVIDER, divider, 0}, .at = span[0], .limit = span[1]}))
        draw_box(ui->out,
                 is_upright ? rect_centred(gap, GRIP_THICKNESS, GRIP_LENGTH)
                            : rect_centred(gap, GRIP_LENGTH, GRIP_THICKNESS),
                 GRIP_THICKNESS / 2, ui->theme->muted);
}

Rect cut_at_divider(Ui *ui, Divider divider, Rect *rest, float usual) {
    Rect whole = *rest;
    Rect panel = arrangement_cut(&ui->scene->arrangement, divider, rest, usual);
    cut_divider(ui, divider, rest, whole);
    return panel;
}

Rect push_magnified(Ui *ui, Rect card, float factor) {
    if (scene_is_stacked(ui->scene)) {
        float room = MIN(card.width / LEAST_MAGNIFIED.width, card.height / LEAST_MAGNIFIED.height);
        factor = CLAMP(floorf(room * 4) / 4, 1, factor);
    } else if (scene_filling_panel(ui->scene) == PANEL_NONE) {
        factor = 1;
    }
    draw_push_transform(ui->out, transform_place(0, 0, factor));
    return transform_bounds(transform_place(0, 0, 1 / factor), card);
}

/* Two corners of a square, which point out of it or into it. */
static void draw_corners(Ui *ui, Point centre, bool point_inwards) {
    float tip = point_inwards ? 1.5F : 4.5F, end = point_inwards ? 5.5F : 0.5F;
    for (int turn = -1; turn <= 1; turn += 2) {
        float side = (float)turn;
        Point corner = {centre.x + side * tip, centre.y - side * tip};
        draw_line(ui->out, corner, (Point){centre.x + side * end, corner.y}, 1.5F, ui->theme->text);
        draw_line(ui->out, corner, (Point){corner.x, centre.y - side * end}, 1.5F, ui->theme->text);
    }
}

void finish_panel(Ui *ui, Rect card, PanelKind panel, int pane) {
    ui_add_panel(ui, panel, pane, card);
    const Theme *theme = ui->theme;
    bool fills = scene_filling_panel(ui->scene) != PANEL_NONE;
    /* On the corner, and only for the panel under the pointer, so that it takes no room. */
    Rect button = {rect_right(card) + BUTTON_OVERHANG - BUTTON_SIZE, card.y - BUTTON_OVERHANG,
                   BUTTON_SIZE, BUTTON_SIZE};
    if (!ui->scene->has_controls ||
        !(fills || ui_is_pointed_at(ui, card) || ui_is_pointed_at(ui, button)))
        return;
    bool is_pointed_at = ui_add_hit(ui, (Hit){button, .action = {ACTION_FILL_WINDOW, panel, pane}});
    add_tip(ui, button, (Tip){.text = fills ? "Show all panels (F8)" : "Fill the window (F8)"});
    draw_box(ui->out, button, CONTROL_RADIUS,
             color_mix(theme->raised, theme->text, is_pointed_at ? 0.2F : 0.05F));
    draw_corners(ui, rect_centre(button), fills);
}
