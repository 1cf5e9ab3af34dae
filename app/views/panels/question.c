/* What lies over a page until the user answers: its own dialogs, and "Page unresponsive". */
#include "app/views/panels/panels.h"

static const float WIDTH = 440, FIELD_HEIGHT = 28;

/* Draws the box with its title and message. Returns the room for `below`, and for the buttons. */
static Rect draw_question(Ui *ui, Rect area, const char *title, const char *message, float below) {
    const Theme *theme = ui->theme;
    Text text = {message, .font = SANS(14, 400), .color = theme->text, .line_height = 19};
    float width = MIN(WIDTH, area.width - 2 * PADDING);
    float fixed = 20 + HEADING_HEIGHT + 6 + below + BUTTON_HEIGHT;
    int lines = (int)((area.height - fixed - 8) / text.line_height);
    float height = measure_paragraph(ui->out, &text, width - 2 * PADDING, lines).height;
    Rect box = rect_centred(area, width, fixed + height);

    draw_box(ui->out, rect_inset(box, -6, -6), CARD_RADIUS + 6, 0x00000050);
    draw_box(ui->out, box, CARD_RADIUS, theme->card);
    draw_border(ui->out, box, CARD_RADIUS, 2, theme->muted);
    ui_add_hit(ui, (Hit){.rect = box});
    Rect rest = rect_inset(box, PADDING, 10);
    draw_label(ui->out, cut_top(&rest, HEADING_HEIGHT),
               &(Text){title, .font = SANS(14, 700), .color = theme->text});
    draw_paragraph(ui->out, cut_top(&rest, height), &text);
    cut_top(&rest, 6);
    return rest;
}

static void answer_field(Ui *ui, Rect field, const char *answer, bool has_keys) {
    const Theme *theme = ui->theme;
    draw_box(ui->out, field, CONTROL_RADIUS, theme->ground);
    draw_border(ui->out, field, CONTROL_RADIUS, 1, theme->focus);
    Rect inside = rect_inset(field, 8, 5);
    Text text = {answer, .font = SANS(14, 400), .color = theme->text};
    float width = measure_text(ui->out, &text);
    float x = inside.x + MIN(0, inside.width - width - 2);
    draw_push_clip(ui->out, rect_inset(field, 8, 0));
    draw_label(ui->out, (Rect){x, inside.y, width, inside.height}, &text);
    Rect caret = {x + width, inside.y, 1, inside.height};
    draw_box(ui->out, caret, 0, theme->text);
    if (has_keys)
        ui_add_landmark(ui, LANDMARK_CARET, 0, caret);
    draw_pop(ui->out);
}

static void dialog(Ui *ui, Rect area, int pane) {
    static const char *const titles[] = {"alert() blocks the page", "confirm() blocks the page",
                                         "prompt() blocks the page"};
    const Moment *moment = &ui->moments[pane];
    const Pane *state = &ui->scene->panes[pane];
    DialogKind kind = moment->dialog.kind;
    Rect rest = draw_question(ui, area, titles[kind], moment->dialog.message,
                              kind == DIALOG_PROMPT ? FIELD_HEIGHT + 8 : 0);
    if (kind == DIALOG_PROMPT)
        answer_field(ui, cut_top(&rest, FIELD_HEIGHT),
                     state->running ? state->answer : moment->dialog.answer,
                     ui->scene->focus.kind == ACTION_ANSWER && ui->scene->focus.pane == pane);
    Rect row = cut_bottom(&rest, BUTTON_HEIGHT);
    Button button = {"OK", {ACTION_ANSWER, 1, pane}, .on_card = true, .disabled = !state->running};
    draw_button_right(ui, &row, &button);
    button.label = "Cancel";
    button.action.index = 0;
    if (kind != DIALOG_ALERT)
        draw_button_right(ui, &row, &button);
}

static void unresponsive(Ui *ui, Rect area, int pane) {
    const char *message = ui_format(ui, "Its loop has not turned for %s.",
                                    ui_duration(ui, ui->moments[pane].main.busy_for));
    Rect row = draw_question(ui, area, "Page unresponsive", message, 0);
    draw_button_right(ui, &row, &(Button){"Stop", {ACTION_STOP, .pane = pane}, .on_card = true});
    draw_button_right(ui, &row, &(Button){"Wait", {ACTION_WAIT, .pane = pane}, .on_card = true});
}

void question_view(Ui *ui, Rect area, int pane) {
    if (ui->moments[pane].dialog.open)
        dialog(ui, area, pane);
    else if (ui->scene->panes[pane].unresponsive)
        unresponsive(ui, area, pane);
}
