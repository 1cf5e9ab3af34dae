/* Follows the page's own thread from record to record, and says where its time went. */
#include "engine/trace/report/reducers.h"

#include "engine/trace/samples.h"

#define PROBE_PERIOD (10 * MILLISECOND)
#define SHORTEST_STALL (50 * MILLISECOND)

void time_reducer_init(TimeReducer *reducer) {
    *reducer = (TimeReducer){
        .drops = g_array_new(false, false, sizeof(DropRow)),
        .long_tasks = g_array_new(false, false, sizeof(LongTaskRow)),
        .inputs = g_array_new(false, false, sizeof(InputRow)),
        .turn_lines = g_array_new(false, false, sizeof(LineTime)),
        .hot_lines = g_array_new(false, false, sizeof(LineTime)),
        .forced_layouts = g_array_new(false, false, sizeof(LayoutRow)),
        .drops_to = -SECOND,
    };
}

void time_reducer_clear(TimeReducer *reducer) {
    g_array_unref(reducer->drops);
    g_array_unref(reducer->long_tasks);
    g_array_unref(reducer->inputs);
    g_array_unref(reducer->turn_lines);
    g_array_unref(reducer->hot_lines);
    g_array_unref(reducer->forced_layouts);
}

/* What the thread is doing between two records. */
typedef struct {
    bool in_job, in_callback, in_microtasks, rendering, in_dialog;
    Site site;
} Activity;

static Activity activity_of(const ThreadState *thread) {
    Activity activity = {.in_job = thread->depth > 0};
    bool in_checkpoint = false;
    for (size_t i = 0; i < MIN(thread->depth, MOMENT_OPEN_JOBS); i++) {
        const Record *begin = stored_record(thread->open[i].begin);
        JobGroup group = job_group(begin->kind);
        bool own_work = group == GROUP_RENDER && begin->kind != JOB_ANIMATION_FRAME;
        activity.in_callback |= !own_work;
        if (begin->kind == JOB_LAYOUT && begin->flags & LAYOUT_UNFORCED)
            activity.in_callback = false;
        activity.in_microtasks |= group == GROUP_MICROTASK || group == GROUP_TICK;
        in_checkpoint |= begin->kind == JOB_CHECKPOINT;
        activity.in_dialog |= begin->kind == JOB_DIALOG;
        activity.site = begin->site.line ? begin->site : activity.site;
    }
    if (in_checkpoint || (thread->draining != PHASE_IDLE && !activity.in_microtasks)) {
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
    reducer->time = MAX(reducer->time, MIN(time, reducer->from));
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

/* Returns the share of the time since the last reading for which the thread had the CPU. */
static double read_cpu(TimeReducer *reducer, Nanos cpu) {
    Nanos wall = reducer->time - reducer->read_at;
    double share = wall > 0 ? (double)(cpu - reducer->cpu_read) / (double)wall : 1;
    share_cpu(reducer, share);
    reducer->read_at = reducer->time;
    reducer->cpu_read = cpu;
    return CLAMP(share, 0, 1);
}

static Nanos time_in_long_callbacks(const Effort *effort) {
    return effort->in_long_callbacks + (effort->callback >= LONG_TASK_TIME ? effort->callback : 0);
}

static void next_callback(Effort *effort) {
    effort->in_long_callbacks = time_in_long_callbacks(effort);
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
    if (MAX(gap->longest_callback, time_in_long_callbacks(gap)) > half)
        return CAUSE_LONG_CALLBACK;
    if (gap->longest_microtasks > half)
        return CAUSE_MICROTASKS;
    if (gap->rendering > half)
        return CAUSE_RENDER;
    return gap->has_reload ? CAUSE_RELOAD : CAUSE_OUTRANKED;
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
        if (row->drop.frames > last->drop.frames) {
            last->spot = row->spot;
            last->drop.work = row->drop.work;
        }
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
    bool is_scripts = script.cause != CAUSE_RELOAD && script.cause != CAUSE_RENDER;
    script.work = is_scripts ? effort_work(&gap) : WORK_SCRIPT;
    Site reload = script.cause == CAUSE_RELOAD ? gap.reload_site : (Site){0};
    Spot spot = is_scripts ? effort_spot(&gap) : (Spot){.site = reload};
    add_drop(reducer, &(DropRow){script, middle, spot}, period);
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
    histogram_add(&reducer->probes, 0, count);
    reducer->next_probe += count * PROBE_PERIOD;
}

static void probe_turn(TimeReducer *reducer, Nanos start, Nanos end) {
    probe_idle(reducer, start);
    if (reducer->next_probe >= end)
        return;
    histogram_add(&reducer->probes, end - reducer->next_probe, 1);
    reducer->next_probe = end + PROBE_PERIOD;
}

static void add_input(TimeReducer *reducer, const char *type, Nanos sent, Nanos processing,
                      bool needs_no_frame) {
    if (sent < reducer->from)
        return;
    Nanos handled = processing == NEVER ? reducer->time : reducer->time - processing;
    InputRow row = {
        .input = {NULL, sent, MAX(handled - sent, 0), processing, needs_no_frame ? 0 : NEVER}};
    g_strlcpy(row.type, type, sizeof row.type);
    if (reducer->input_count++ < REPORT_MAX_ROWS)
        g_array_append_val(reducer->inputs, row);
}

static void present_inputs(TimeReducer *reducer) {
    for (; reducer->inputs_presented < reducer->inputs->len; reducer->inputs_presented++) {
        InputLatency *input =
            &g_array_index(reducer->inputs, InputRow, reducer->inputs_presented).input;
        if (input->presentation == NEVER)
            input->presentation =
                MAX(reducer->time - input->sent - input->delay - input->processing, 0);
    }
}

static void close_turn(TimeReducer *reducer, const Trace *trace, const OpenRecords *outermost) {
    const Record *begin = stored_record(outermost->begin);
    Nanos start = MAX(begin->time, reducer->from), duration = reducer->time - start;
    reducer->longest_turn = MAX(reducer->longest_turn, duration);
    reducer->gap.microtasks = 0;
    probe_turn(reducer, start, reducer->time);
    if (begin->kind == JOB_INPUT)
        add_input(reducer, open_job_describe(outermost).name,
                  MIN(begin->runnable_since, begin->time), duration,
                  begin->flags & INPUT_NEEDS_NO_FRAME);

    Nanos machine = can_lose_cpu(trace) ? MAX(duration - reducer->turn.cpu, 0) : 0;
    bool only_starved = machine > duration * 3 / 4 && reducer->turn.cpu < LONG_TASK_TIME;
    if (duration < LONG_TASK_TIME || only_starved)
        return;
    reducer->in_long_tasks += duration - machine;
    for (size_t i = 0; i < reducer->turn_lines->len; i++)
        line_times_add(reducer->hot_lines, &g_array_index(reducer->turn_lines, LineTime, i));
    if (reducer->long_task_count++ >= REPORT_MAX_ROWS)
        return;
    LongTaskRow row = {.task = {start, duration, machine, .kind = job_kinds[begin->kind].name},
                       .spot = effort_spot(&reducer->turn)};
    row.task.work = effort_work(&reducer->turn);
    g_strlcpy(row.name, open_job_describe(outermost).name, sizeof row.name);
    g_array_append_val(reducer->long_tasks, row);
}

static bool wants_frame(const TimeReducer *reducer, const State *state) {
    return state_frame_wanted_from(state) <= reducer->time;
}

static void charge(TimeReducer *reducer, const State *state, const LineTime *line) {
    if (!line->call.site.line || line->time <= 0)
        return;
    line_times_add(reducer->turn_lines, line);
    effort_add_line(&reducer->turn, line);
    if (wants_frame(reducer, state))
        effort_add_line(&reducer->gap, line);
}

static void note_sample(TimeReducer *reducer, const State *state, const Stored *stored,
                        Nanos time) {
    LineTime line = line_time_of_sample(stored, time);
    charge(reducer, state, &line);
    effort_add_sample(&reducer->turn, stored_record(stored), time);
    if (wants_frame(reducer, state))
        effort_add_sample(&reducer->gap, stored_record(stored), time);
}

/* All that is known of it is which callback ran. */
static void note_unsampled(TimeReducer *reducer, const ThreadState *thread, Nanos time) {
    Activity activity = activity_of(thread);
    if (activity.in_callback && !activity.in_dialog && time > reducer->unsampled.time)
        reducer->unsampled = (LineTime){.call.site = activity.site, .time = time};
}

static void charge_unsampled(TimeReducer *reducer, const State *state, double cpu_share) {
    LineTime *line = &reducer->unsampled;
    line->rough = line->time = (Nanos)((double)line->time * cpu_share);
    charge(reducer, state, line);
    line->time = 0;
}

static void note_forced_layouts(TimeReducer *reducer, const State *state, const Record *record) {
    forced_layouts_add(reducer->forced_layouts, record);
    effort_add_layouts(&reducer->turn, record);
    if (wants_frame(reducer, state))
        effort_add_layouts(&reducer->gap, record);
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
    Nanos stretch = samples_follow(&reducer->sampled_until, record);
    if (record->time < reducer->from) {
        reducer->sampled_until = MAX(reducer->sampled_until, reducer->from);
        if (outermost || record->type == RECORD_SAMPLE)
            read_cpu(reducer, record->cpu_time);
        return;
    }
    if (stretch > 0 && record->type != RECORD_SAMPLE)
        note_unsampled(reducer, thread, stretch);
    if (outermost || record->type == RECORD_SAMPLE) {
        double share = read_cpu(reducer, record->cpu_time);
        charge_unsampled(reducer, &trace->tip, share);
        if (record->type == RECORD_SAMPLE)
            note_sample(reducer, &trace->tip, stored, MAX((Nanos)((double)stretch * share), 1));
    }
    if (record->type == RECORD_FORCED_LAYOUTS)
        note_forced_layouts(reducer, &trace->tip, record);
    if (begins && job_group(record->kind) != GROUP_NESTED && record->kind != JOB_LAYOUT) {
        next_callback(&reducer->gap);
        next_callback(&reducer->turn);
    }
    if (outermost && begins) {
        reducer->turn = (Effort){0};
        reducer->sampled_until = record->time;
        g_array_set_size(reducer->turn_lines, 0);
    }
    if (outermost && ends)
        close_turn(reducer, trace, &thread->open[0]);
    if (begins && record->kind == JOB_RELOAD) {
        reducer->gap.has_reload = true;
        reducer->gap.reload_site = record->site;
    }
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
        add_input(reducer, job.name, job.due, NEVER, false);
    }
}

/* As though the run ended now. */
static void finish(TimeReducer *reducer, const Trace *trace) {
    const ThreadState *thread = &trace->tip.threads[0];
    pass_time(reducer, &trace->tip, MAX(trace->now, reducer->time));
    /* A built-in that cannot be interrupted gives no reading, and is no fault of the machine. */
    share_cpu(reducer, thread->depth > 0 || thread->folded ? 1 : 0);
    Record end = {.type = RECORD_END, .time = reducer->time};
    note_unsampled(reducer, thread, samples_follow(&reducer->sampled_until, &end));
    charge_unsampled(reducer, &trace->tip, 1);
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
        row.drop.origin = report_spot(report, trace, row.spot);
        g_array_append_val(report->drops, row.drop);
    }
    for (size_t i = 0; i < reducer->long_tasks->len; i++) {
        LongTaskRow row = g_array_index(reducer->long_tasks, LongTaskRow, i);
        row.task.start = whole_microseconds(row.task.start);
        row.task.duration = whole_microseconds(row.task.duration);
        row.task.machine = whole_microseconds(row.task.machine);
        row.task.name = report_keep(report, row.name);
        row.task.origin = report_spot(report, trace, row.spot);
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
    reducer.turn_lines = g_array_copy(running->turn_lines);
    reducer.hot_lines = g_array_copy(running->hot_lines);
    g_array_ref(reducer.forced_layouts);
    finish(&reducer, trace);
    line_times_report(reducer.hot_lines, reducer.in_long_tasks, trace, report);
    forced_layouts_report(reducer.forced_layouts, trace, report);
    list_rows(&reducer, trace, report);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        report->dropped_by_cause[cause] = reducer.dropped_by_cause[cause];
    report->long_task_count = reducer.long_task_count;
    report->input_count = reducer.input_count;
    if (report->frames.presented > 0 || report->frames.dropped > 0)
        report->longest_gap = whole_microseconds(reducer.longest_drops + period_of(trace));
    report->longest_freeze = whole_microseconds(MAX(reducer.longest_drops, reducer.longest_turn));
    report->loop_delay =
        (LoopDelay){whole_microseconds(histogram_percentile(&reducer.probes, 0.5)),
                    whole_microseconds(histogram_percentile(&reducer.probes, 0.99)),
                    whole_microseconds(reducer.longest_turn)};
    time_reducer_clear(&reducer);
}
