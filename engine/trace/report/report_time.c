/* Follows the page's own thread from record to record, and says where its time went. */
#include "engine/trace/report/reducers.h"

#include <math.h>

#define PROBE_PERIOD (10 * MILLISECOND)
#define SHORTEST_STALL (50 * MILLISECOND)
#define BUCKET_RATIO 1.02

void time_reducer_init(TimeReducer *reducer) {
    *reducer = (TimeReducer){
        .drops = g_array_new(false, false, sizeof(DropRow)),
        .long_tasks = g_array_new(false, false, sizeof(LongTaskRow)),
        .inputs = g_array_new(false, false, sizeof(InputRow)),
        .drops_to = -SECOND,
    };
}

void time_reducer_clear(TimeReducer *reducer) {
    g_array_unref(reducer->drops);
    g_array_unref(reducer->long_tasks);
    g_array_unref(reducer->inputs);
}

/* The space-saving algorithm: a new site takes over the smallest count. */
static void tally_add(SiteTally *tally, Site site) {
    size_t place = 0;
    for (size_t i = 0; i < TALLY_SITES; i++) {
        if (site_equal(tally->sites[i], site)) {
            place = i;
            break;
        }
        if (tally->counts[i] < tally->counts[place])
            place = i;
    }
    tally->sites[place] = site;
    tally->counts[place]++;
}

static Site effort_site(const Effort *effort) {
    const SiteTally *tally = &effort->samples;
    size_t most = 0;
    for (size_t i = 1; i < TALLY_SITES; i++)
        if (tally->counts[i] > tally->counts[most])
            most = i;
    return tally->counts[most] ? tally->sites[most] : effort->longest_site;
}

/* What the thread is doing between two records. */
typedef struct {
    bool in_job, in_callback, in_microtasks, rendering, in_dialog;
    Site site;
} Activity;

static Activity activity_of(const ThreadState *thread) {
    Activity activity = {.in_job = thread->depth > 0};
    for (size_t i = 0; i < MIN(thread->depth, MOMENT_OPEN_JOBS); i++) {
        const Record *begin = stored_record(thread->open[i].begin);
        JobGroup group = job_group(begin->kind);
        bool own_work = group == GROUP_RENDER && begin->kind != JOB_ANIMATION_FRAME;
        activity.in_callback |= !own_work;
        activity.in_microtasks |= group == GROUP_MICROTASK || group == GROUP_TICK;
        activity.in_dialog |= begin->kind == JOB_DIALOG;
        activity.site = begin->site.line ? begin->site : activity.site;
    }
    if (thread->draining != PHASE_IDLE && !activity.in_microtasks) {
        activity.in_microtasks = true; /* between two, or in folded ones */
        activity.in_callback = false;
    }
    activity.rendering = activity.in_job && !activity.in_callback && !activity.in_microtasks;
    return activity;
}

static void spend(Effort *effort, const Activity *activity, Nanos time) {
    effort->wall += time;
    if (activity->in_dialog)
        effort->cpu += time; /* The script chose to wait. */
    else
        effort->unread += time;
    effort->in_jobs += activity->in_job ? time : 0;
    effort->rendering += activity->rendering ? time : 0;
    effort->microtasks += activity->in_microtasks ? time : 0;
    effort->longest_microtasks = MAX(effort->longest_microtasks, effort->microtasks);
    if (!activity->in_callback)
        return;
    effort->callback += time;
    if (activity->site.line)
        effort->callback_site = activity->site;
    if (effort->callback >= effort->longest_callback) {
        effort->longest_callback = effort->callback;
        effort->longest_site = effort->callback_site;
    }
}

static void pass_time(TimeReducer *reducer, const State *state, Nanos time) {
    Activity activity = activity_of(&state->threads[0]);
    Nanos wanted_from = MAX(state_frame_wanted_from(state), reducer->time);
    if (wanted_from < time)
        spend(&reducer->gap, &activity, time - wanted_from);
    if (activity.in_job)
        spend(&reducer->turn, &activity, time - reducer->time);
    reducer->time = time;
}

/* Gives each effort its share of the CPU time since the last reading. */
static void share_cpu(TimeReducer *reducer, double share) {
    Effort *efforts[] = {&reducer->gap, &reducer->turn};
    for (size_t i = 0; i < G_N_ELEMENTS(efforts); i++) {
        Nanos cpu = (Nanos)((double)efforts[i]->unread * CLAMP(share, 0, 1));
        efforts[i]->cpu += cpu;
        if (efforts[i]->unread - cpu >= SHORTEST_STALL)
            efforts[i]->stalled += efforts[i]->unread - cpu;
        efforts[i]->unread = 0;
    }
}

static void read_cpu(TimeReducer *reducer, Nanos cpu) {
    Nanos wall = reducer->time - reducer->read_at;
    share_cpu(reducer, wall > 0 ? (double)(cpu - reducer->cpu_read) / (double)wall : 1);
    reducer->read_at = reducer->time;
    reducer->cpu_read = cpu;
}

static void next_callback(Effort *effort) {
    effort->callback = 0;
    effort->callback_site = (Site){0};
}

static Nanos period_of(const Trace *trace) {
    return MAX(grid_time(1, trace_run_at(trace, trace->last).hz), 1);
}

static bool can_lose_cpu(const Trace *trace) {
    return trace->info.run.clock == CLOCK_KIND_REAL;
}

static DropCause script_cause(const Effort *gap) {
    Nanos half = MAX(gap->in_jobs, gap->cpu) / 2;
    if (gap->longest_callback > half)
        return CAUSE_LONG_CALLBACK;
    if (gap->longest_microtasks > half)
        return CAUSE_MICROTASKS;
    return gap->rendering > half ? CAUSE_RENDER : CAUSE_OUTRANKED;
}

/* Sleeping up to the first vsync is the page's own doing. Any other time without CPU is not. */
static Nanos machine_time(const Effort *gap, Nanos period) {
    Nanos asleep = gap->wall - MAX(gap->in_jobs, gap->cpu);
    return MAX(gap->wall - gap->cpu - MIN(asleep, period), 0);
}

static DropRow *last_drop(const TimeReducer *reducer) {
    return reducer->drops->len ? &g_array_index(reducer->drops, DropRow, reducer->drops->len - 1)
                               : NULL;
}

static bool adjoins(Nanos end, Nanos start, Nanos period) {
    return start - end < period / 2;
}

static void add_drop(TimeReducer *reducer, const DropRow *row, Nanos period) {
    DropRow *last = last_drop(reducer);
    if (row->drop.frames == 0)
        return;
    reducer->dropped += row->drop.frames;
    reducer->dropped_by_cause[row->drop.cause] += row->drop.frames;
    if (last && last->drop.cause == row->drop.cause &&
        adjoins(last->end, row->drop.start, period)) {
        last->drop.frames += row->drop.frames;
        last->drop.machine += row->drop.machine;
        last->end = row->end;
    } else if (reducer->drops->len < REPORT_MAX_ROWS) {
        g_array_append_val(reducer->drops, *row);
    }
}

/* A window's vsync can be written off in the instant before the page takes it. */
static void take_back_drops(TimeReducer *reducer, int64_t dropped) {
    for (DropRow *last; reducer->dropped > dropped && (last = last_drop(reducer));) {
        int64_t frames = MIN(reducer->dropped - dropped, last->drop.frames);
        reducer->dropped -= frames;
        reducer->dropped_by_cause[last->drop.cause] -= frames;
        if ((last->drop.frames -= frames) == 0)
            g_array_set_size(reducer->drops, reducer->drops->len - 1);
    }
}

/* Blames the vsyncs that were dropped since the last call on what the gap was spent on. */
static void blame(TimeReducer *reducer, const Trace *trace, Effort gap, int64_t dropped) {
    take_back_drops(reducer, dropped);
    int64_t frames = dropped - reducer->dropped;
    if (frames <= 0)
        return;
    Nanos period = period_of(trace);
    Nanos start = frames_nth_drop(trace, reducer->dropped).start;
    Nanos end = frames_nth_drop(trace, dropped - 1).end;
    if (!adjoins(reducer->drops_to, start, period))
        reducer->drops_from = start;
    reducer->drops_to = end;
    reducer->longest_drops = MAX(reducer->longest_drops, end - reducer->drops_from);

    /* The machine gets a row of its own for a stall, or once it explains most of the frames. */
    Nanos machine = can_lose_cpu(trace) ? machine_time(&gap, period) : 0;
    Nanos spacing = MAX((end - start) / frames, period); /* A starved window swaps less often. */
    int64_t lost = MIN((machine + spacing / 2) / spacing, frames);
    if (can_lose_cpu(trace) && gap.cpu < period * 3 / 4)
        lost = frames;
    else if (lost * 2 <= frames)
        lost = MIN(gap.stalled, machine) / spacing;
    Nanos middle = lost ? frames_nth_drop(trace, dropped - lost).start : end;
    Drop script = {start, frames - lost, script_cause(&gap),
                   .machine = MAX(machine - lost * spacing, 0)};
    add_drop(reducer, &(DropRow){script, middle, effort_site(&gap)}, period);
    add_drop(
        reducer,
        &(DropRow){{middle, lost, CAUSE_MACHINE, .machine = machine - script.machine}, .end = end},
        period);
}

/* After a late frame, the gap's last vsync is dropped unless the next frame takes it. */
static void close_late_gap(TimeReducer *reducer, const Trace *trace) {
    if (reducer->late_until)
        blame(reducer, trace, reducer->late_gap,
              timeline_frame_totals(trace, reducer->late_until).dropped);
    reducer->late_until = 0;
}

static void close_gap(TimeReducer *reducer, const Trace *trace) {
    close_late_gap(reducer, trace);
    if (trace->frames.newest.passed_over && !trace->frames.newest.taken) {
        reducer->late_gap = reducer->gap;
        reducer->late_until = trace->frames.newest.time + period_of(trace) * 3 / 2;
    } else {
        blame(reducer, trace, reducer->gap, frames_settled(&trace->frames).dropped);
    }
    reducer->gap = (Effort){0};
}

static void probe_idle(TimeReducer *reducer, Nanos until) {
    if (reducer->next_probe >= until)
        return;
    int64_t count = (until - reducer->next_probe - 1) / PROBE_PERIOD + 1;
    reducer->probes[0] += count;
    reducer->next_probe += count * PROBE_PERIOD;
}

static void probe_turn(TimeReducer *reducer, Nanos start, Nanos end) {
    probe_idle(reducer, start);
    if (reducer->next_probe >= end)
        return;
    Nanos delay = end - reducer->next_probe;
    double bucket = log1p((double)delay / MICROSECOND) / log(BUCKET_RATIO);
    size_t place = (size_t)MIN(bucket, DELAY_BUCKETS - 1);
    reducer->probes[place]++;
    reducer->longest_in_bucket[place] = MAX(reducer->longest_in_bucket[place], delay);
    reducer->next_probe = end + PROBE_PERIOD;
}

static Nanos delay_percentile(const TimeReducer *reducer, double share) {
    int64_t total = 0;
    for (size_t i = 0; i < DELAY_BUCKETS; i++)
        total += reducer->probes[i];
    double left = ceil((double)total * share);
    for (size_t i = 0; i < DELAY_BUCKETS; i++)
        if ((left -= (double)reducer->probes[i]) <= 0)
            return reducer->longest_in_bucket[i];
    return 0;
}

static void add_input(TimeReducer *reducer, const char *type, Nanos sent, Nanos processing) {
    Nanos handled = processing == NEVER ? reducer->time : reducer->time - processing;
    InputRow row = {.input = {NULL, sent, MAX(handled - sent, 0), processing, NEVER}};
    g_strlcpy(row.type, type, sizeof row.type);
    if (reducer->input_count++ < REPORT_MAX_ROWS)
        g_array_append_val(reducer->inputs, row);
}

static void present_inputs(TimeReducer *reducer) {
    for (; reducer->inputs_presented < reducer->inputs->len; reducer->inputs_presented++) {
        InputLatency *input =
            &g_array_index(reducer->inputs, InputRow, reducer->inputs_presented).input;
        input->presentation =
            MAX(reducer->time - input->sent - input->delay - input->processing, 0);
    }
}

static void close_turn(TimeReducer *reducer, const Trace *trace, const OpenRecords *outermost) {
    const Record *begin = stored_record(outermost->begin);
    Nanos duration = reducer->time - begin->time;
    reducer->longest_turn = MAX(reducer->longest_turn, duration);
    reducer->gap.microtasks = 0;
    probe_turn(reducer, begin->time, reducer->time);
    if (begin->kind == JOB_INPUT)
        add_input(reducer, open_job_describe(outermost).name,
                  MIN(begin->runnable_since, begin->time), duration);

    Nanos machine = can_lose_cpu(trace) ? MAX(duration - reducer->turn.cpu, 0) : 0;
    bool only_starved = machine > duration * 3 / 4 && reducer->turn.cpu < LONG_TASK_TIME;
    if (duration < LONG_TASK_TIME || only_starved || reducer->long_task_count++ >= REPORT_MAX_ROWS)
        return;
    LongTaskRow row = {
        .task = {begin->time, duration, machine, .kind = job_kinds[begin->kind].name},
        .site = effort_site(&reducer->turn)};
    g_strlcpy(row.name, open_job_describe(outermost).name, sizeof row.name);
    g_array_append_val(reducer->long_tasks, row);
}

static void note_sample(TimeReducer *reducer, const State *state, const Stored *stored) {
    Call calls[STACK_MAX_CALLS];
    if (record_stack(stored_record(stored), stored->data, calls) == 0)
        return;
    tally_add(&reducer->turn.samples, calls[0].site);
    if (state_frame_wanted_from(state) <= reducer->time)
        tally_add(&reducer->gap.samples, calls[0].site);
}

void time_reducer_apply(TimeReducer *reducer, const Trace *trace, const Stored *stored) {
    const Record *record = stored_record(stored);
    const ThreadState *thread = &trace->tip.threads[0];
    pass_time(reducer, &trace->tip, record->time);
    if (record->lane != 0)
        return;
    bool begins = record->type == RECORD_BEGIN;
    bool ends = record->type == RECORD_END;
    bool outermost = (begins && thread->depth == 0) || (ends && thread->depth == 1);
    if (outermost || record->type == RECORD_SAMPLE)
        read_cpu(reducer, record->cpu_time);
    if (record->type == RECORD_SAMPLE)
        note_sample(reducer, &trace->tip, stored);
    if (begins && job_group(record->kind) != GROUP_NESTED && record->kind != JOB_LAYOUT) {
        next_callback(&reducer->gap);
        next_callback(&reducer->turn);
    }
    if (outermost && begins)
        reducer->turn = (Effort){0};
    if (outermost && ends)
        close_turn(reducer, trace, &thread->open[0]);
    if (begins && record->kind == JOB_RENDER)
        close_gap(reducer, trace);
    if (ends && record->kind == JOB_RENDER)
        present_inputs(reducer);
}

static int compare_due(const void *a, const void *b) {
    Nanos first = ((const Pending *)a)->due;
    Nanos second = ((const Pending *)b)->due;
    return (first > second) - (first < second);
}

static void add_waiting_inputs(TimeReducer *reducer, const State *state) {
    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(Pending));
    for (size_t i = 0; i < state->pending->len; i++) {
        const Pending *pending = &g_array_index(state->pending, Pending, i);
        if (pending->kind == JOB_INPUT && pending->due <= reducer->time)
            g_array_append_val(waiting, *pending);
    }
    g_array_sort(waiting, compare_due);
    for (size_t i = 0; i < waiting->len; i++) {
        MomentJob job = pending_describe(&g_array_index(waiting, Pending, i));
        add_input(reducer, job.name, job.due, NEVER);
    }
}

/* As though the run ended now. */
static void finish(TimeReducer *reducer, const Trace *trace) {
    const ThreadState *thread = &trace->tip.threads[0];
    pass_time(reducer, &trace->tip, MAX(trace->now, reducer->time));
    /* A built-in that cannot be interrupted gives no reading, and is no fault of the machine. */
    share_cpu(reducer, thread->depth > 0 || thread->folded ? 1 : 0);
    close_late_gap(reducer, trace);
    blame(reducer, trace, reducer->gap, timeline_frame_totals(trace, NEVER).dropped);
    if (thread->depth > 0)
        close_turn(reducer, trace, &thread->open[0]);
    probe_idle(reducer, reducer->time);
    add_waiting_inputs(reducer, &trace->tip);
}

static void list_rows(const TimeReducer *reducer, const Trace *trace, Report *report) {
    for (size_t i = 0; i < reducer->drops->len; i++) {
        DropRow row = g_array_index(reducer->drops, DropRow, i);
        row.drop.start = whole_microseconds(row.drop.start);
        row.drop.machine = whole_microseconds(row.drop.machine);
        row.drop.origin = report_origin(report, trace, row.site);
        g_array_append_val(report->drops, row.drop);
    }
    for (size_t i = 0; i < reducer->long_tasks->len; i++) {
        LongTaskRow row = g_array_index(reducer->long_tasks, LongTaskRow, i);
        row.task.start = whole_microseconds(row.task.start);
        row.task.duration = whole_microseconds(row.task.duration);
        row.task.machine = whole_microseconds(row.task.machine);
        row.task.name = report_keep(report, row.name);
        row.task.origin = report_origin(report, trace, row.site);
        g_array_append_val(report->long_tasks, row.task);
    }
    for (size_t i = 0; i < reducer->inputs->len; i++) {
        const InputRow *row = &g_array_index(reducer->inputs, InputRow, i);
        InputLatency input = {report_keep(report, row->type), whole_microseconds(row->input.sent),
                              whole_microseconds(row->input.delay),
                              whole_microseconds(row->input.processing),
                              whole_microseconds(row->input.presentation)};
        g_array_append_val(report->inputs, input);
    }
}

void time_reducer_report(const TimeReducer *running, const Trace *trace, Report *report) {
    TimeReducer reducer = *running;
    reducer.drops = g_array_copy(running->drops);
    reducer.long_tasks = g_array_copy(running->long_tasks);
    reducer.inputs = g_array_copy(running->inputs);
    finish(&reducer, trace);
    list_rows(&reducer, trace, report);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        report->dropped_by_cause[cause] = reducer.dropped_by_cause[cause];
    report->long_task_count = reducer.long_task_count;
    report->input_count = reducer.input_count;
    if (report->frames.presented > 0 || report->frames.dropped > 0)
        report->longest_gap = whole_microseconds(reducer.longest_drops + period_of(trace));
    report->longest_freeze = whole_microseconds(MAX(reducer.longest_drops, reducer.longest_turn));
    report->loop_delay = (LoopDelay){whole_microseconds(delay_percentile(&reducer, 0.5)),
                                     whole_microseconds(delay_percentile(&reducer, 0.99)),
                                     whole_microseconds(reducer.longest_turn)};
    time_reducer_clear(&reducer);
}
