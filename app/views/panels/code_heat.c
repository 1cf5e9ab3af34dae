/* Shades the lines that long tasks have spent their time on. */
#include "app/views/panels/code_parts.h"

enum { LEAST_PERCENT = 2 };

Heat code_heat(const Ui *ui, const Code *code) {
    const Pane *pane = &ui->scene->panes[code->pane];
    Heat heat = {.lines = g_array_new(false, false, sizeof(HeatOfLine))};
    Nanos now = ui->moments[code->pane].time;
    if (pane->inspection.to) {
        heat_add(heat.lines, pane->trace, pane->inspection.from, pane->inspection.to);
        heat.whole = pane->inspection.to - pane->inspection.from;
    } else if (!code->step) {
        Nanos from = now - (pane->timeline_span ? pane->timeline_span : USUAL_TIMELINE_SPAN);
        g_autoptr(GArray) tasks = long_tasks_between(pane->trace, from, now);
        for (size_t i = 0; i < tasks->len; i++) {
            const Span *task = &g_array_index(tasks, Span, i);
            Nanos start = MAX(task->start, now - LONGEST_TIMELINE_SPAN);
            heat_add(heat.lines, pane->trace, start, task->end);
            heat.whole += task->end - start;
        }
    }
    return heat;
}

static const HeatOfLine *find_line(const Heat *heat, const Code *code, uint32_t shown_line) {
    Site site = {code->grid.file, code_run_line(code, shown_line)};
    for (size_t i = 0; i < heat->lines->len; i++) {
        const HeatOfLine *line = &g_array_index(heat->lines, HeatOfLine, i);
        if (site_equal(line->site, site) && line->time * 100 >= heat->whole * LEAST_PERCENT)
            return line;
    }
    return NULL;
}

void code_shade_row(Ui *ui, const Code *code, const Heat *heat, uint32_t shown_line, Rect band) {
    const HeatOfLine *line = find_line(heat, code, shown_line);
    if (!line)
        return;
    float share = (float)line->time / (float)heat->whole;
    draw_box(ui->out, band, 0, color_fade(ui->theme->warning, 0.05F + 0.17F * share));
}

void code_draw_heat_note(Ui *ui, const Code *code, const Heat *heat, uint32_t shown_line,
                         Rect room) {
    const HeatOfLine *line = find_line(heat, code, shown_line);
    if (!line)
        return;
    const char *time = ui_duration(ui, line->time);
    Text text = {line->rough * 2 > line->time ? ui_words(ui, _("near here: %s"), time) : time,
                 .font = SANS(MAX(roundf(code->grid.font.size * 0.75F), 12), 600),
                 .color = ui->theme->warning, .align = ALIGN_RIGHT, .tabular = true};
    float width = ceilf(measure_text(ui->out, &text)) + 16;
    Rect note = {rect_right(room) - width, room.y, width, room.height};
    /* It may cover the end of a long line only where the user has asked for the figures. */
    if (width > room.width && !ui->scene->panes[code->pane].inspection.to)
        return;
    if (width > room.width)
        draw_box(ui->out, note, 0, ui->theme->card);
    draw_label(ui->out, rect_inset(note, 8, 0), &text);
}
