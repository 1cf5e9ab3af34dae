#include "engine/base/bisect.h"
#include "engine/trace/compositor.h"
#include "engine/trace/store.h"

#include <math.h>

const char *const frame_outcome_names[] = {
    [FRAME_IDLE] = "idle", [FRAME_PRESENTED] = "presented", [FRAME_DROPPED] = "dropped"};

enum {
    MAX_RUNS = 1 << 18,
    MAX_RUNS_SETTLED = 3,
    /* On the grid, a silence of more vsyncs than this is sampled evenly for what moves. */
    MAX_LOOKS = 1024,
};

const char *frame_outcome_name(FrameOutcome outcome) {
    return frame_outcome_names[outcome];
}

void frames_init(Frames *frames, const RunInfo *run) {
    *frames = (Frames){
        .runs = g_array_new(false, false, sizeof(FrameRun)),
        .newest.exists = run->vsync == VSYNC_GRID,
        .last_taken = -1,
    };
}

void frames_clear(Frames *frames) {
    g_array_unref(frames->runs);
}

static FrameRun *run_at(const Frames *frames, size_t index) {
    return &g_array_index(frames->runs, FrameRun, index);
}

static FrameTotals totals_within(const FrameRun *run, int64_t count) {
    FrameTotals totals = run->before;
    totals.presented += run->outcome == FRAME_PRESENTED ? count : 0;
    totals.dropped += run->outcome == FRAME_DROPPED ? count : 0;
    totals.composited += run->is_composited ? count : 0;
    totals.partial += run->is_composited && run->outcome == FRAME_DROPPED ? count : 0;
    return totals;
}

static void follow(FrameRun *run, const FrameRun *previous) {
    if (previous) {
        run->number = previous->number + previous->count;
        run->before = totals_within(previous, previous->count);
    }
}

static Nanos time_within(const FrameRun *run, int64_t index) {
    double share = (double)index / (double)run->count;
    return run->start + llround((double)(run->end - run->start) * share);
}

/* How many of the run's vsyncs have ended by `time`. */
static int64_t ended_within(const FrameRun *run, Nanos time) {
    if (time >= run->end)
        return run->count;
    if (time <= run->start)
        return 0;
    /* The slack covers the grid's rounding to whole nanoseconds. */
    double share = (double)(time + 4 - run->start) / (double)(run->end - run->start);
    return MIN((int64_t)(share * (double)run->count), run->count - 1);
}

void frames_add_run(Frames *frames, FrameRun run) {
    if (frames->runs->len == MAX_RUNS - 1)
        g_array_remove_range(frames->runs, 0, MAX_RUNS / 4);
    follow(&run, frames->runs->len ? run_at(frames, frames->runs->len - 1) : NULL);
    g_array_append_val(frames->runs, run);
}

static FrameRun settle(const Vsync *vsync, Nanos end, bool still_wanted) {
    FrameOutcome missed =
        vsync->wanted && (still_wanted || vsync->passed_over) ? FRAME_DROPPED : FRAME_IDLE;
    return (FrameRun){.start = vsync->time,
                      .end = end,
                      .count = 1,
                      .outcome = vsync->taken ? FRAME_PRESENTED : missed,
                      .is_composited = vsync->is_composited};
}

static FrameRun grid_run(int64_t from, int64_t to, double hz, FrameOutcome outcome) {
    return (FrameRun){.start = grid_time(from, hz),
                      .end = grid_time(to, hz),
                      .count = to - from,
                      .outcome = outcome};
}

/* Moves `newest` along the grid up to `time`, and returns how many runs that has settled. */
static size_t pass_grid(Vsync *newest, double hz, Nanos time, Nanos wanted_from, FrameRun *runs) {
    int64_t next = grid_number(newest->time, hz) + 1;
    if (time < grid_time(next, hz))
        return 0;
    int64_t last = grid_number(time, hz);
    int64_t first_wanted = last + 1;
    if (wanted_from <= time)
        first_wanted = wanted_from <= newest->time ? next : grid_number(wanted_from - 1, hz) + 1;
    int64_t idle_end = MIN(first_wanted, last);
    size_t count = 0;
    runs[count++] = settle(newest, grid_time(next, hz), first_wanted == next);
    if (idle_end > next)
        runs[count++] = grid_run(next, idle_end, hz, FRAME_IDLE);
    if (last > idle_end)
        runs[count++] = grid_run(idle_end, last, hz, FRAME_DROPPED);
    *newest = (Vsync){.time = grid_time(last, hz),
                      .exists = true,
                      .wanted = first_wanted <= last,
                      .by_new_input = wanted_from > grid_time(last - 1, hz)};
    return count;
}

static Nanos period(const RunInfo *run) {
    return grid_time(1, run->hz);
}

/* Whether the compositor, given the newest commit, moves anything from `since` to `time`. */
static bool has_moved(const Trace *trace, Nanos since, Nanos time) {
    const Stored *commit = trace->tip.picture;
    if (!commit || trace->frames.has_scrolled)
        return commit != NULL;
    ScrollOffset scrolls[MOMENT_SCROLLS];
    Picture picture = {.data = commit->data,
                       .size = stored_record(commit)->size,
                       .time = time,
                       .scrolls = scrolls,
                       .scroll_count = state_scrolls(&trace->tip, scrolls),
                       .trace = trace};
    return picture_has_moved(picture, since);
}

/* For each new vsync in turn. */
static bool composite(Trace *trace, Nanos since, Nanos vsync) {
    bool moved = has_moved(trace, since, vsync);
    trace->frames.has_scrolled = false;
    return moved;
}

/* Adds vsyncs that passed in silence, cut wherever the compositor starts or stops. */
static void add_silent_run(Trace *trace, const RunInfo *run, FrameRun whole) {
    int64_t first = grid_number(whole.start, run->hz), stride = (whole.count - 1) / MAX_LOOKS + 1;
    int64_t from = 0;
    bool was_moving = false;
    for (int64_t i = 0; from < whole.count; i = MIN(i + stride, whole.count)) {
        bool is_moving = i < whole.count && composite(trace, grid_time(first + i - 1, run->hz),
                                                      grid_time(first + i, run->hz));
        if (i > 0 && (i == whole.count || is_moving != was_moving)) {
            FrameRun part = grid_run(first + from, first + i, run->hz, whole.outcome);
            part.is_composited = was_moving;
            frames_add_run(&trace->frames, part);
            from = i;
        }
        was_moving = is_moving;
    }
}

static void pass_grid_to(Trace *trace, const RunInfo *run, Nanos time) {
    Vsync *newest = &trace->frames.newest;
    FrameRun runs[MAX_RUNS_SETTLED];
    size_t count = pass_grid(newest, run->hz, time, state_frame_wanted_from(&trace->tip), runs);
    if (count == 0)
        return;
    frames_add_run(&trace->frames, runs[0]);
    for (size_t i = 1; i < count; i++)
        add_silent_run(trace, run, runs[i]);
    Nanos previous = grid_time(grid_number(newest->time, run->hz) - 1, run->hz);
    newest->is_composited = composite(trace, previous, newest->time);
}

static void pass_swap(Trace *trace, const RunInfo *run, const Record *swap) {
    Nanos time = swap->swap_time;
    Frames *frames = &trace->frames;
    Vsync *newest = &frames->newest;
    Nanos wanted_from = state_frame_wanted_from(&trace->tip);
    bool wanted = wanted_from <= time;
    Nanos since = newest->exists ? newest->time : time;
    if (newest->exists && time <= newest->time)
        return;
    if (newest->exists) {
        /* A window that slept sent no vsyncs: the one before did not last all that time. */
        bool slept = time - newest->time > period(run) * 3 / 2;
        frames_add_run(frames, settle(newest, slept ? newest->time + period(run) : time, wanted));
    }
    *newest = (Vsync){time,
                      .exists = true,
                      .wanted = wanted,
                      .taken = time == frames->last_taken,
                      .is_composited = run->host == HOST_CHROMIUM ? swap->flags & VSYNC_MOVED
                                                                  : composite(trace, since, time),
                      .by_new_input = wanted_from > MAX(time - period(run), 0)};
}

/* After a freeze, a render step takes the first vsync that it missed. */
static void take_settled(Frames *frames, Nanos vsync) {
    size_t length = frames->runs->len;
    size_t index = length;
    while (index > 0 && run_at(frames, index - 1)->end > vsync)
        index--;
    if (index == length || run_at(frames, index)->start > vsync)
        return;
    FrameRun whole = *run_at(frames, index);
    int64_t taken = ended_within(&whole, vsync);
    const int64_t cuts[] = {0, taken, taken + 1, whole.count};
    g_array_remove_index(frames->runs, index);
    for (size_t part = 0, place = index; part < 3; part++) {
        FrameRun run = whole;
        run.start = time_within(&whole, cuts[part]);
        run.end = time_within(&whole, cuts[part + 1]);
        run.count = cuts[part + 1] - cuts[part];
        run.outcome = part == 1 ? FRAME_PRESENTED : whole.outcome;
        if (run.count > 0)
            g_array_insert_val(frames->runs, place++, run);
    }
    for (size_t i = index + 1; i < frames->runs->len; i++)
        follow(run_at(frames, i), run_at(frames, i - 1));
}

static void take(Frames *frames, const RunInfo *run, const Record *render) {
    Nanos vsync = render->runnable_since;
    /* No page reaches back past its previous frame, so no search is longer than one gap. */
    Nanos earliest = frames->last_render - SECOND;
    frames->last_render = render->time;
    frames->last_taken = vsync;
    if (vsync < earliest)
        return;
    if (vsync < frames->newest.time) {
        take_settled(frames, vsync);
        frames->newest.passed_over = true;
    } else if (run->vsync == VSYNC_GRID || vsync == frames->newest.time) {
        frames->newest.taken = true;
    }
}

void frames_apply(Trace *trace, const RunInfo *run, const Record *record) {
    Frames *frames = &trace->frames;
    if (run->host == HOST_NODE)
        return;
    if (run->vsync == VSYNC_GRID)
        pass_grid_to(trace, run, record->time);
    else if (record->type == RECORD_VSYNC)
        pass_swap(trace, run, record);
    /* Input that comes just before a vsync and is handled just after asks for the next one. */
    if (record->type == RECORD_WANT_FRAME && frames->newest.by_new_input)
        frames->newest.wanted = false;
    frames->has_scrolled |= record->type == RECORD_SCROLL && record->kind == SCROLL_MOVED;
    if (record->type == RECORD_BEGIN && record->kind == JOB_RENDER && record->lane == 0)
        take(frames, run, record);
}

/* The settled runs, and then what follows from the page's silence up to the trace's now. That
   part is never stored, because records from that time may still be on their way. */
typedef struct {
    const Frames *frames;
    FrameRun tail[MAX_RUNS_SETTLED + 1];
    size_t length;
} FrameView;

static const FrameRun *view_run(const FrameView *view, size_t index) {
    size_t settled = view->frames->runs->len;
    return index < settled ? run_at(view->frames, index) : &view->tail[index - settled];
}

static void view_open(FrameView *view, const Trace *trace) {
    const RunInfo run = trace_run_at(trace, trace->now);
    Vsync newest = trace->frames.newest;
    size_t count = 0;
    if (run.host != HOST_NODE && run.vsync == VSYNC_GRID)
        count = pass_grid(&newest, run.hz, trace->now, state_frame_wanted_from(&trace->tip),
                          view->tail);
    /* Until the next record tells more, the whole silence is like its last vsync. */
    bool is_moving = count > 1 && has_moved(trace, newest.time - period(&run), newest.time);
    for (size_t i = 1; i < count; i++)
        view->tail[i].is_composited = is_moving;
    if (newest.exists && (newest.taken || (newest.passed_over && trace->tip.ended)))
        view->tail[count++] = settle(&newest, newest.time + period(&run), false);
    view->frames = &trace->frames;
    view->length = trace->frames.runs->len;
    for (size_t i = 0; i < count; i++, view->length++)
        follow(&view->tail[i], view->length ? view_run(view, view->length - 1) : NULL);
}

/* One vsync, or the place after the last. */
typedef struct {
    size_t run;
    int64_t index;
} ViewPosition;

/* The first vsync that has not ended by `time`. */
static ViewPosition view_find(const FrameView *view, Nanos time) {
    size_t at = 0;
    BISECT_WHILE(at, view->length, view_run(view, at)->end <= time);
    return (ViewPosition){at, at < view->length ? ended_within(view_run(view, at), time) : 0};
}

static ViewPosition view_previous(const FrameView *view, ViewPosition place) {
    if (place.index > 0)
        return (ViewPosition){place.run, place.index - 1};
    return (ViewPosition){place.run - 1, view_run(view, place.run - 1)->count - 1};
}

static FrameSpan view_span(const FrameView *view, ViewPosition first, ViewPosition last) {
    const FrameRun *from = view_run(view, first.run);
    const FrameRun *to = view_run(view, last.run);
    FrameTotals before = totals_within(from, first.index);
    FrameTotals after = totals_within(to, last.index + 1);
    FrameSpan span = {
        .start = time_within(from, first.index),
        .end = time_within(to, last.index + 1),
        .count = to->number + last.index + 1 - from->number - first.index,
        .totals = {after.presented - before.presented, after.dropped - before.dropped,
                   after.composited - before.composited, after.partial - before.partial},
    };
    FrameOutcome otherwise = span.totals.presented ? FRAME_PRESENTED : FRAME_IDLE;
    span.outcome = span.totals.dropped ? FRAME_DROPPED : otherwise;
    return span;
}

GArray *timeline_frames(const Trace *trace, TimeRange range) {
    GArray *spans = g_array_new(false, false, sizeof(FrameSpan));
    FrameView view;
    view_open(&view, trace);
    for (ViewPosition first = view_find(&view, range.from); first.run < view.length;) {
        Nanos start = time_within(view_run(&view, first.run), first.index);
        if (start >= range.to)
            break;
        /* Merging up to fixed edges keeps a scrolling timeline from shimmering. */
        ViewPosition last = first;
        ViewPosition after = view_find(&view, pixel_end(start, range.resolution));
        if (after.run > first.run || (after.run == first.run && after.index > first.index))
            last = view_previous(&view, after);
        FrameSpan span = view_span(&view, first, last);
        g_array_append_val(spans, span);
        bool more = last.index + 1 < view_run(&view, last.run)->count;
        first = more ? (ViewPosition){last.run, last.index + 1} : (ViewPosition){last.run + 1, 0};
    }
    return spans;
}

FrameTotals timeline_frame_totals(const Trace *trace, Nanos time) {
    FrameView view;
    view_open(&view, trace);
    if (view.length == 0)
        return (FrameTotals){0};
    ViewPosition place = view_find(&view, time);
    if (place.run == view.length) {
        const FrameRun *last = view_run(&view, view.length - 1);
        return totals_within(last, last->count);
    }
    const FrameRun *run = view_run(&view, place.run);
    bool shown = run->outcome == FRAME_PRESENTED && run->start <= time;
    return totals_within(run, place.index + shown);
}

FrameTotals frames_settled(const Frames *frames) {
    const FrameRun *last = frames->runs->len ? run_at(frames, frames->runs->len - 1) : NULL;
    return last ? totals_within(last, last->count) : (FrameTotals){0};
}

FrameSpan frames_nth_drop(const Trace *trace, int64_t before) {
    FrameView view;
    view_open(&view, trace);
    if (view.length == 0)
        return (FrameSpan){0};
    size_t after = 1;
    BISECT_WHILE(after, view.length, view_run(&view, after)->before.dropped <= before);
    size_t at = after - 1;
    const FrameRun *run = view_run(&view, at);
    ViewPosition place = {at, CLAMP(before - run->before.dropped, 0, run->count - 1)};
    return view_span(&view, place, place);
}
