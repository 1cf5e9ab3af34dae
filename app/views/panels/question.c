/* What lies over a page until the user answers: its own dialogs, "Page unresponsive", and
   whether it may reach a host. */
#include "app/views/panels/panels.h"

#include "app/gfx/direction.h"
#include "engine/base/language.h"

static const float WIDTH = 440, FIELD_HEIGHT = 28;

/* Draws the box with its title and message. Returns the room for `below`, and for the buttons. */
static Rect draw_question(Ui *ui, Rect area, const char *title, const char *message, float below) {
    const Theme *theme = ui->theme;
    Text text = {message, .font = SANS(14, 400), .color = theme->text, .line_height = 19};
    text.right_to_left = begins_right_to_left(message);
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
               &(Text){title, .align = ALIGN_START, .font = SANS(14, 700), .color = theme->text});
    draw_paragraph(ui->out, cut_top(&rest, height), &text);
    cut_top(&rest, 6);
    return rest;
}

static void dialog(Ui *ui, Rect area, int pane) {
    static const char *const titles[] = {N_("alert() blocks the page"),
                                         N_("confirm() blocks the page"),
                                         N_("prompt() blocks the page")};
    const Moment *moment = &ui->moments[pane];
    const Pane *state = &ui->scene->panes[pane];
    DialogKind kind = moment->dialog.kind;
    Rect rest = draw_question(ui, area, _(titles[kind]), moment->dialog.message,
                              kind == DIALOG_PROMPT ? FIELD_HEIGHT + 8 : 0);
    if (kind == DIALOG_PROMPT)
        draw_field(ui, cut_top(&rest, FIELD_HEIGHT),
                   state->running ? state->answer : moment->dialog.answer, "",
                   ui->scene->focus.kind == ACTION_ANSWER && ui->scene->focus.pane == pane);
    Rect row = cut_bottom(&rest, BUTTON_HEIGHT);
    Button button = {
        _("OK"), {ACTION_ANSWER, 1, pane}, .on_card = true, .disabled = !state->running};
    draw_button_end(ui, &row, &button);
    button.label = _("Cancel");
    button.action.index = 0;
    if (kind != DIALOG_ALERT)
        draw_button_end(ui, &row, &button);
}

static void unresponsive(Ui *ui, Rect area, int pane) {
    const char *message = ui_words(ui, _("Its loop has not turned for %s."),
                                   ui_duration(ui, ui->moments[pane].main.busy_for));
    Rect row = draw_question(ui, area, _("Page unresponsive"), message, 0);
    draw_button_end(ui, &row, &(Button){_("Stop"), {ACTION_STOP, .pane = pane}, .on_card = true});
    draw_button_end(ui, &row, &(Button){_("Wait"), {ACTION_WAIT, .pane = pane}, .on_card = true});
}

void question_view(Ui *ui, Rect area, int pane) {
    if (ui->scene->panes[pane].inspection.to)
        return;
    if (ui->moments[pane].dialog.open)
        dialog(ui, area, pane);
    else if (ui->scene->panes[pane].unresponsive)
        unresponsive(ui, area, pane);
}

void host_question_view(Ui *ui, Rect area) {
    for (int pane = 0; pane < (int)ui->scene->pane_count; pane++) {
        const char *host = ui->scene->panes[pane].wanted_host;
        if (!*host)
            continue;
        const char *message =
            ui_words(ui,
                     _("It was refused a request to %s. If you allow that host it runs "
                       "again, and can send there whatever it can read."),
                     host);
        Rect row = draw_question(ui, area, _("The program asks for the network"), message, 0);
        Button button = {_("Allow"),
                         {ACTION_ALLOW_HOST, 1, pane},
                         .on_card = true,
                         .disabled = ui->scene->offers_are_new};
        draw_button_end(ui, &row, &button);
        button.label = _("Don’t allow");
        button.action.index = 0;
        draw_button_end(ui, &row, &button);
        return;
    }
}
