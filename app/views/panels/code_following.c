/* How the code panel follows a run: which line it marks, and where it scrolls. */
#include "app/views/panels/code_parts.h"

#define LATELY (2 * SECOND)
/* The panel is scrolled as the steps before would have left it. It looks back at least this far. */
enum { STEPS_RECALLED = 1024 };

static bool is_followed(const Trace *trace, uint32_t file) {
    const TraceSource *source = trace_source(trace, file);
    return file == 1 || (source && source->bundle);
}

/* Of the callbacks in the main file or a bundle's sources that have ended lately. Its line is 0 if
   none took long. */
static Span longest_lately(const Ui *ui, int pane, Track track) {
    Nanos now = ui->moments[pane].time;
    TimeRange lately = {now - LATELY, now, LATELY / 128};
    g_autoptr(GArray) spans = timeline_spans(ui->scene->panes[pane].trace, 0, track, lately);
    Span longest = {.busy = 2 * MILLISECOND};
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (span->kind != JOB_SCRIPT && span->busy > longest.busy && span->end < now &&
            is_followed(ui->scene->panes[pane].trace, span->site.file))
            longest = *span;
    }
    return longest;
}

/* A script that does not parse has a line, though nothing of it ran. */
static bool has_just_failed(const Moment *moment) {
    const ThreadMoment *thread = &moment->main;
    return moment->error.text && !thread->stack_count && thread->open_count &&
           moment->error.time >= thread->open[0].since;
}

static const Step *step_of(const ShownStep *step) {
    return steps_get(step->outline->steps, step->index);
}

static size_t first_recalled(const ShownStep *step) {
    size_t block = step->index / STEPS_RECALLED;
    return block ? (block - 1) * STEPS_RECALLED : 0;
}

/* A step with no line of its own leaves the code where it was. */
static Site site_of_step(const ShownStep *step) {
    const Moment *moment = step->moment;
    const Step *facts = step_of(step);
    bool reports_error = moment->error.text && facts->output == moment->error.record + 1;
    if ((reports_error || has_just_failed(moment)) && moment->error.site.line)
        return moment->error.site;
    if (!facts->extent.line && moment->main.line.line)
        return moment->main.line;
    for (size_t i = step->index + 1; i-- > first_recalled(step);)
        if (steps_get(step->outline->steps, i)->site.line)
            return steps_get(step->outline->steps, i)->site;
    return moment->error.text ? moment->error.site : (Site){0};
}

/* Live, that is not the running line itself, which changes too fast to follow. */
Site code_site_of_interest(const Ui *ui, int pane, const ShownStep *step) {
    if (step)
        return site_of_step(step);
    const Moment *moment = &ui->moments[pane];
    bool stands_still = frozen_for(moment) || ui->scene->panes[pane].inspection.to;
    if (stands_still && moment->main.line.line && !has_just_failed(moment))
        return moment->main.line;
    if (moment->error.text && moment->error.site.line)
        return moment->error.site;
    Span task = longest_lately(ui, pane, TRACK_TURNS);
    /* A task that only resumes an async function says less than the place where that goes on. */
    Span microtask = longest_lately(ui, pane, TRACK_MICROTASKS);
    return microtask.site.line && microtask.busy > task.busy / 2 ? microtask.site : task.site;
}

typedef struct {
    uint32_t first, last;
} Rows;

/* The row where `extent` starts, if that is on the site's line, and else all rows of that line.
   Zero if the line is not in this text. */
static Rows rows_of(const Code *code, Site site, Extent extent) {
    uint32_t line = site.file == code->grid.file ? code_shown_line(code, site.line) : 0;
    bool is_exact = extent.line == site.line;
    if (!line)
        return (Rows){0};
    return (Rows){wrapping_row_at(code->wrapping, line, is_exact ? extent.column : 1),
                  wrapping_row_at(code->wrapping, line, is_exact ? extent.column : UINT32_MAX)};
}

static uint32_t top_for(uint32_t wanted, uint32_t home, uint32_t rows) {
    if (!wanted || (wanted >= home && wanted < home + rows))
        return home;
    /* By half pages, so that the code stands still while a loop runs. */
    uint32_t step = MAX(rows / 2, 1);
    uint32_t above = wanted - 1 - MIN(wanted - 1, rows / 4);
    return above / step * step + 1;
}

/* The same top, for as long as a wanted row is in view. */
static uint32_t scrolled_on(const Code *code, uint32_t top, uint32_t home, Rows wanted) {
    uint32_t rows = code->grid.rows;
    if (wanted.first && (wanted.last < top || wanted.first >= top + rows))
        top = top_for(wanted.first, home, rows);
    return MIN(top, code->row_count > rows ? code->row_count - rows + 1 : 1);
}

uint32_t code_top_row(const Code *code, Site interest) {
    const ShownStep *step = code->step;
    uint32_t home = wrapping_row_at(code->wrapping, code->listing->first_script_line, 1);
    if (!step)
        return top_for(rows_of(code, interest, (Extent){0}).first, home, code->grid.rows);
    uint32_t top = scrolled_on(code, home, home, (Rows){0});
    Extent extent = {0};
    for (size_t i = first_recalled(step); i <= step->index; i++) {
        const Step *earlier = steps_get(step->outline->steps, i);
        top = scrolled_on(code, top, home, rows_of(code, earlier->site, earlier->extent));
        if (earlier->site.line)
            extent = site_equal(earlier->site, interest) ? earlier->extent : (Extent){0};
    }
    return scrolled_on(code, top, home, rows_of(code, interest, extent));
}

/* The innermost that is in this file. Live, where the code does not scroll after every call, a
   line that is out of sight gives way to its caller. */
uint32_t code_running_line(const Ui *ui, const Code *code) {
    const ThreadMoment *thread = &ui->moments[code->pane].main;
    const Step *step = code->step ? step_of(code->step) : NULL;
    if (step && step->type == STEP_TYPE_START && has_just_failed(code->step->moment))
        return 0;
    Site innermost = step && step->extent.line ? step->site : thread->line;
    for (size_t i = 0; i <= thread->stack_count; i++) {
        Site site = i ? thread->stack[i - 1].site : innermost;
        if (site.file == code->grid.file &&
            (step || code_grid_shows(&code->grid, rows_of(code, site, (Extent){0}).first)))
            return code_shown_line(code, site.line);
    }
    return 0;
}

uint32_t code_running_row(const Code *code) {
    const Step *step = step_of(code->step);
    Rows rows = rows_of(code, step->site, step->extent);
    return CLAMP(code->grid.top, rows.first, rows.last);
}
