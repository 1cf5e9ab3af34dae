/* The one thing about a run that most needs saying: why it was ended, a folder that it wants, its
   error, or a race. */
#include "app/views/panels/panels.h"

#include "engine/base/language.h"

#include <string.h>

typedef struct {
    const char *lead, *message;
    Color color;
    Button offer; /* if it has a label */
} Notice;

static Notice offer_root(Ui *ui, int pane) {
    g_autofree char *folder = g_filename_display_name(ui->scene->panes[pane].wanted_root);
    return (Notice){_("A file is outside its folder."),
                    ui_words(ui, _("Let this code read all of %s?"), folder),
                    ui->theme->warning,
                    {_("Allow and run"),
                     {ACTION_WIDEN_ROOT, .pane = pane},
                     .on_card = true,
                     .disabled = ui->scene->offers_are_new}};
}

static Notice find_notice(Ui *ui, int pane) {
    const Moment *moment = &ui->moments[pane];
    const ConsoleLine *error = &moment->error;
    if (moment->end && *moment->end->message)
        return (Notice){_("Stopped."), moment->end->message, .color = ui->theme->bad};
    if (*ui->scene->panes[pane].wanted_root && ui->scene->has_controls)
        return offer_root(ui, pane);
    bool offers_node = error->problem == PROBLEM_NEEDS_NODE && ui->scene->has_controls;
    /* Stepped code fills its panel, and an error has a step, a console line and a mark. */
    if (error->text && (ui->scene->mode != MODE_STEP || offers_node)) {
        g_autofree char *site = trace_site_text(ui->scene->panes[pane].trace, error->site);
        /* A hint follows the message on a line of its own, which a paragraph would run together. */
        int size = (int)strcspn(error->text, "\n");
        const char *message =
            error->text[size] ? ui_format(ui, "%.*s. %s", size, error->text, error->text + size + 1)
                              : error->text;
        Button node = {_("Run in Node"), {ACTION_RUN_IN_NODE, .pane = pane}, .on_card = true};
        return (Notice){ui_words(ui, "%s:", site ? site : _("Error")), message, ui->theme->bad,
                        offers_node ? node : (Button){0}};
    }
    if (moment->race_count)
        return (Notice){_("A race: the other order is possible."),
                        moment->races[moment->race_count - 1].why, .color = ui->theme->warning};
    return (Notice){0};
}

void notice_view(Ui *ui, Rect *rest, int pane) {
    const Theme *theme = ui->theme;
    Notice notice = find_notice(ui, pane);
    if (!notice.lead)
        return;
    Text text = {ui_format(ui, "%s %s", notice.lead, ui_words(ui, "%s", notice.message)),
                 .font = SANS(12.5F, 400),
                 .color = theme->text,
                 .line_height = 17,
                 .span_count = 1,
                 .spans = &(TextSpan){0, strlen(notice.lead), notice.color, .bold = true}};
    bool has_offer = notice.offer.label != NULL;
    float button_room = has_offer ? button_width(ui, &notice.offer) + 8 : 0;
    float width = rest->width - 24 - button_room;
    float height =
        measure_paragraph(ui->out, &text, width, (int)(rest->height / 2 / text.line_height)).height;

    Rect box = rect_inset(cut_bottom(rest, MAX(height, has_offer ? BUTTON_HEIGHT : 0) + 12), 3, 0);
    cut_bottom(rest, 4);
    draw_box(ui->out, box, CONTROL_RADIUS, color_mix(theme->card, notice.color, 0.14F));
    ui_add_landmark(ui, LANDMARK_NOTICE, pane, box);
    Rect inside = rect_inset(box, 9, 6);
    if (has_offer)
        draw_button_end(ui, &inside, &notice.offer);
    draw_paragraph(ui->out, rect_centred(inside, width, height), &text);
}
