/* A lesson's text on what to look for. */
#include "app/views/panels/panels.h"

void notes_view(Ui *ui, Rect *rest) {
    static const char lead[] = "Look for this. ";
    const Theme *theme = ui->theme;
    const Lesson *lesson = ui->scene->lesson;
    g_autofree char *rate = lesson_rate_note(lesson, trace_info(ui->scene->panes[0].trace)->run.hz);
    Text text = {
        ui_format(ui, "%s%s%s%s", lead, lesson->look_for, rate ? " " : "", rate ? rate : ""),
        .font = SANS(13, 400),
        .color = color_mix(theme->muted, theme->text, 0.5F),
        .line_height = 18,
        .spans = &(TextSpan){0, sizeof lead - 1, theme->text, .bold = true},
        .span_count = 1};
    Size size = measure_paragraph(ui->out, &text, rest->width - 2 * PADDING, 6);
    draw_paragraph(ui->out, draw_card(ui, cut_bottom(rest, size.height + 16)), &text);
    cut_bottom(rest, GAP);
}
