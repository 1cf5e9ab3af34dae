/* A lesson's text on what to look for. */
#include "app/views/panels/panels.h"

#include "app/gfx/direction.h"

void notes_view(Ui *ui, Rect *rest) {
    const char *lead = _("Look for this.");
    const Theme *theme = ui->theme;
    const Lesson *lesson = ui->scene->lesson;
    g_autofree char *rate = lesson_rate_note(lesson, trace_info(ui->scene->panes[0].trace)->run.hz);
    /* A lesson may lack this language, and its notes then run their own way. */
    bool is_rtl = text_in_language(&(Text){.text = lesson->look_for}).right_to_left;
    const char *notes = is_rtl ? lesson->look_for : ui_words(ui, "%s", lesson->look_for);
    Text text = {ui_format(ui, "%s %s%s%s", lead, notes, rate ? " " : "", rate ? rate : ""),
                 .font = SANS(13, 400),
                 .color = color_mix(theme->muted, theme->text, 0.5F),
                 .line_height = 18,
                 .right_to_left = begins_right_to_left(notes),
                 .spans = &(TextSpan){0, strlen(lead), theme->text, .bold = true},
                 .span_count = 1};
    Size size = measure_paragraph(ui->out, &text, rest->width - 2 * PADDING, 6);
    draw_paragraph(ui->out, draw_card(ui, cut_bottom(rest, size.height + 16)), &text);
    cut_bottom(rest, GAP);
}
