/* The one thing about a run that most needs saying: why it was ended, its error, or a race. */
#include "app/views/panels/panels.h"

#include <string.h>

typedef struct {
    const char *lead, *message;
    Color color;
    bool offers_node;
} Notice;

static Notice find_notice(Ui *ui, int pane) {
    const Moment *moment = &ui->moments[pane];
    const ConsoleLine *error = &moment->error;
    if (moment->end && *moment->end->message)
        return (Notice){"Stopped.", moment->end->message, ui->theme->bad, false};
    if (error->text) {
        g_autofree char *site = trace_site_text(ui->scene->panes[pane].trace, error->site);
        /* A hint follows the message on a line of its own, which a paragraph would run together. */
        int size = (int)strcspn(error->text, "\n");
        const char *message =
            error->text[size] ? ui_format(ui, "%.*s. %s", size, error->text, error->text + size + 1)
                              : error->text;
        return (Notice){ui_format(ui, "%s:", site ? site : "Error"), message, ui->theme->bad,
                        error->problem == PROBLEM_NEEDS_NODE && ui->scene->has_controls};
    }
    if (moment->race_count)
        return (Notice){"A race: the other order is possible.",
                        moment->races[moment->race_count - 1].why, ui->theme->warning, false};
    return (Notice){0};
}

void notice_view(Ui *ui, Rect *rest, int pane) {
    const Theme *theme = ui->theme;
    Notice notice = find_notice(ui, pane);
    if (!notice.lead)
        return;
    Text text = {ui_format(ui, "%s %s", notice.lead, notice.message),
                 .font = SANS(12.5F, 400),
                 .color = theme->text,
                 .line_height = 17,
                 .span_count = 1,
                 .spans = &(TextSpan){0, strlen(notice.lead), notice.color, .bold = true}};
    Button button = {"Run in Node", {ACTION_RUN_IN_NODE, .pane = pane}, .on_card = true};
    float button_room = notice.offers_node ? button_width(ui, &button) + 8 : 0;
    float width = rest->width - 24 - button_room;
    float height =
        measure_paragraph(ui->out, &text, width, (int)(rest->height / 2 / text.line_height)).height;

    Rect box = rect_inset(
        cut_bottom(rest, MAX(height, notice.offers_node ? BUTTON_HEIGHT : 0) + 12), 3, 0);
    cut_bottom(rest, 4);
    draw_box(ui->out, box, CONTROL_RADIUS, color_mix(theme->card, notice.color, 0.14F));
    ui_add_landmark(ui, LANDMARK_NOTICE, pane, box);
    Rect inside = rect_inset(box, 9, 6);
    if (notice.offers_node)
        draw_button_right(ui, &inside, &button);
    draw_paragraph(ui->out, rect_centred(inside, width, height), &text);
}
