#include "engine/trace/pacing.h"

#include "engine/trace/store.h"

/* Past this the oldest change is forgotten. */
enum { MAX_PACINGS = 1000 };

static Pacing *nth_pacing(const Trace *trace, size_t index) {
    return &g_array_index(trace->pacings, Pacing, index);
}

static RunInfo run_with(const Trace *trace, const Pacing *pacing) {
    RunInfo run = trace->info.run;
    run.vsync = pacing->vsync;
    run.hz = pacing->hz;
    return run;
}

static bool is_paced_by(const RunInfo *run, const Pacing *pacing) {
    return run->vsync == pacing->vsync && run->hz == pacing->hz;
}

void pacings_init(Trace *trace) {
    Pacing first = {0, trace->info.run.vsync, trace->info.run.hz};
    trace->pacings = g_array_append_val(g_array_new(false, false, sizeof(Pacing)), first);
}

void trace_set_pacing(Trace *trace, Pacing pacing) {
    GArray *pacings = trace->pacings;
    if (trace->info.run.vsync == VSYNC_GRID || pacing.vsync == VSYNC_GRID)
        return;
    pacing.from = MAX(pacing.from, 0);
    while (pacings->len && nth_pacing(trace, pacings->len - 1)->from >= pacing.from)
        g_array_set_size(pacings, pacings->len - 1);
    RunInfo before = pacings->len ? trace_run_at(trace, NEVER) : (RunInfo){0};
    if (pacings->len == MAX_PACINGS)
        g_array_remove_index(pacings, 1);
    if (!is_paced_by(&before, &pacing))
        g_array_append_val(pacings, pacing);
    pacings_name_longest(trace);
}

RunInfo trace_run_at(const Trace *trace, Nanos time) {
    size_t index = trace->pacings->len - 1;
    while (index > 0 && nth_pacing(trace, index)->from > time)
        index--;
    return run_with(trace, nth_pacing(trace, index));
}

static PacingShare *share_of(GArray *shares, const Trace *trace, const Pacing *pacing) {
    for (size_t i = 0; i < shares->len; i++)
        if (is_paced_by(&g_array_index(shares, PacingShare, i).run, pacing))
            return &g_array_index(shares, PacingShare, i);
    PacingShare share = {.run = run_with(trace, pacing)};
    return &g_array_index(g_array_append_val(shares, share), PacingShare, shares->len - 1);
}

static int longest_first(const void *left, const void *right) {
    const PacingShare *a = left, *b = right;
    return (a->duration < b->duration) - (a->duration > b->duration);
}

GArray *trace_pacing_shares(const Trace *trace) {
    GArray *shares = g_array_new(false, false, sizeof(PacingShare));
    for (size_t i = 0; i < trace->pacings->len; i++) {
        const Pacing *pacing = nth_pacing(trace, i);
        Nanos until = i + 1 < trace->pacings->len ? pacing[1].from : NEVER;
        if (i == 0 || pacing->from < trace->now)
            share_of(shares, trace, pacing)->duration += MIN(until, trace->now) - pacing->from;
    }
    g_array_sort(shares, longest_first);
    /* What lasted less than a period gave no vsync. */
    for (size_t i = shares->len - 1; i > 0; i--) {
        const PacingShare *share = &g_array_index(shares, PacingShare, i);
        if (share->duration < grid_time(1, share->run.hz))
            g_array_remove_index(shares, i);
    }
    return shares;
}

void pacings_name_longest(Trace *trace) {
    g_autoptr(GArray) shares = trace_pacing_shares(trace);
    trace->info.run = g_array_index(shares, PacingShare, 0).run;
}
