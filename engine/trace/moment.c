#include "engine/trace/store.h"

#include <string.h>

const char *phase_name(Phase phase) {
    static const char *const names[PHASE_COUNT] = {
        "idle",   "task",      "ticks", "microtasks", "frame-events", "animation-frame",
        "layout", "observers", "paint", "ended"};
    return names[phase];
}

static void describe_stack(ThreadMoment *thread, const ThreadState *state, const RunInfo *run,
                           Nanos time) {
    thread->stack_count = 0;
    thread->line = (Site){0};
    const Stored *stack = state->stack;
    if (!stack && state->flood_sample &&
        time - stored_record(state->flood_sample)->time < FLOOD_LINGERS)
        stack = state->flood_sample;
    if (stack) {
        const Record *record = stored_record(stack);
        thread->stack_count = record_stack(record, stack->data, thread->stack);
        thread->line =
            thread->stack_count ? record_running_site(record, thread->stack) : record->site;
        if (thread->stack_count || record->type == RECORD_STEP)
            return;
    }
    /* Between two microtasks the stack is empty, though their task is still open. */
    size_t i = thread->open_count;
    while (i > 0 && thread->open[i - 1].site.line == 0)
        i--;
    if (i == 0)
        return;
    const MomentJob *job = &thread->open[i - 1];
    bool between = state->draining != PHASE_IDLE && job_group(job->kind) != GROUP_MICROTASK &&
                   job->kind != JOB_TICK;
    if (between)
        return;
    thread->line = job->site;
    if (!run->trace_lines)
        thread->stack[thread->stack_count++] = (Call){job->site, job->name};
}

static void describe_thread(ThreadMoment *thread, const ThreadState *state, const RunInfo *run,
                            Nanos time) {
    thread->lane = state->named ? stored_record(state->named)->lane : 0;
    thread->name = stored_string(state->named, 0);
    thread->open_count = MIN(state->depth, MOMENT_OPEN_JOBS);
    for (size_t i = 0; i < thread->open_count; i++)
        thread->open[i] = open_job_describe(&state->open[i]);
    thread->phase = thread_phase(state, time);
    thread->busy_for = thread->open_count ? time - thread->open[0].since : 0;
    thread->longest_turn = state->longest_turn;
    thread->microtasks_this_turn = thread->open_count ? state->microtasks_this_turn : 0;
    memcpy(thread->jobs_run, state->jobs_run, sizeof thread->jobs_run);
    thread->jobs_folded = state->jobs_folded;
    thread->is_in_flood = thread->phase != PHASE_IDLE && thread_is_folding(state, time);
    describe_stack(thread, state, run, time);
}

QueueKind queue_of(JobKind kind, Nanos due, Nanos time) {
    JobGroup group = job_group(kind);
    if (kind == JOB_ANIMATION_FRAME)
        return QUEUE_FRAME;
    if (group == GROUP_RENDER || group == GROUP_NESTED)
        return QUEUE_COUNT;
    if (due > time && (due == NEVER || kind == JOB_INPUT || kind == JOB_IDLE))
        return QUEUE_NOT_READY;
    if (due > time)
        return QUEUE_TIMERS;
    if (group != GROUP_TASK)
        return group == GROUP_TICK ? QUEUE_TICKS : QUEUE_MICROTASKS;
    return kind == JOB_INPUT ? QUEUE_INPUT : QUEUE_TASKS;
}

static void add_folded(Moment *moment, const ThreadState *thread) {
    for (int kind = 0; kind < JOB_KIND_COUNT; kind++) {
        /* The count does not say which of them are due. */
        bool timer = job_is_timer(kind);
        QueueKind queue = timer ? QUEUE_TIMERS : queue_of(kind, kind == JOB_IDLE ? NEVER : 0, 0);
        if (queue != QUEUE_COUNT && thread->folds[kind]) {
            moment->queues[queue].folded += stored_record(thread->folds[kind])->waiting;
            moment->queues[queue].total += stored_record(thread->folds[kind])->waiting;
            if (queue == QUEUE_TASKS)
                moment->unlisted_tasks[kind] += stored_record(thread->folds[kind])->waiting;
        }
    }
}

static void describe_queues(Moment *moment, Lineup *lineup, const State *state) {
    lineup_describe(lineup, state, moment);
    add_folded(moment, &state->threads[0]);
    moment->main.ready = moment->queues[QUEUE_INPUT].total + moment->queues[QUEUE_TASKS].total;
}

static void describe_screen(Moment *moment, const State *state) {
    const Stored *picture = state->picture;
    moment->picture = picture ? picture->data : NULL;
    moment->picture_size = picture ? stored_record(picture)->size : 0;
    moment->picture_record = picture ? picture->index + 1 : 0;
    moment->scroll_count = state_scrolls(state, moment->scrolls);
    moment->wheel_waits = state->wheel_waiting != NULL;
    moment->unpainted_count = 0;
    for (size_t i = state->write_count; i-- > 0;) {
        const NodeWrites *writes = &state->writes[i];
        UnpaintedText text = {
            .node = stored_record(writes->last)->id,
            .selector = stored_string(writes->last, 0),
            .dom = stored_string(writes->last, 1),
            .screen = stored_string(writes->first, 2),
            .site = stored_record(writes->last)->site,
            .since = stored_record(writes->first)->time,
            .writes = writes->count,
        };
        if (strcmp(text.dom, text.screen) != 0)
            moment->unpainted[moment->unpainted_count++] = text;
    }
    moment->dialog.open = state->dialog && !state->ended;
    moment->dialog.kind = state->dialog ? stored_record(state->dialog)->kind : DIALOG_ALERT;
    moment->dialog.message = stored_string(state->dialog, 0);
    moment->dialog.answer = stored_string(state->dialog, 1);
}

static ConsoleLine console_line(const Stored *stored) {
    const Record *record = stored_record(stored);
    ConsoleLine line = {.text = stored->data,
                        .stack = "",
                        .time = record->time,
                        .record = stored->index,
                        .site = record->site};
    if (record->type == RECORD_CONSOLE) {
        line.level = record->kind;
    } else if (record->type == RECORD_FOLD) {
        line.folded = MAX(record->count - 1, 0);
    } else {
        line.is_problem = true;
        line.problem = record->kind;
        line.level = record->kind == PROBLEM_WARNING ? CONSOLE_WARN : CONSOLE_ERROR;
        line.stack = stored_string(stored, 1);
    }
    return line;
}

static void describe_console(Moment *moment, const State *state) {
    moment->console_count = MIN(state->console_kept, MOMENT_CONSOLE_LINES);
    size_t first = state->console_kept - moment->console_count;
    for (size_t i = 0; i < moment->console_count; i++)
        moment->console[i] = console_line(state->console[(first + i) % MOMENT_CONSOLE_LINES]);
    moment->console_total = state->console_total;
    moment->error = state->error ? console_line(state->error) : (ConsoleLine){0};
    moment->error_count = state->error_count;
    moment->ignored_css_count = state->ignored_css_count;
    for (size_t i = 0; i < MIN(state->ignored_css_count, IGNORED_CSS_NAMED); i++)
        moment->ignored_css[i] = (IgnoredCss){state->ignored_css[i]->data,
                                              stored_record(state->ignored_css[i])->site.line};
}

static void describe_node(Moment *moment, const State *state) {
    moment->node_phase = state->phase ? stored_record(state->phase)->kind : NODE_PHASE_MAIN;
    moment->pool_count = state->pool_count;
    for (size_t i = 0; i < state->pool_count; i++) {
        const Record *record = stored_record(state->pool[i]);
        moment->pool[i] = (PoolWork){record->id, state->pool[i]->data, record->kind, record->time};
    }
    moment->race_count = state->race_count;
    for (size_t i = 0; i < state->race_count; i++) {
        const Record *record = stored_record(state->races[i]);
        moment->races[i] = (Race){record->id, record->rival, state->races[i]->data, record->time};
    }
}

static bool is_active(const Moment *moment) {
    bool active = moment->wants_frame || moment->main.phase != PHASE_IDLE ||
                  moment->main.ready > 0 || moment->pool_count > 0 || moment->records == 0;
    for (size_t i = 0; i < moment->worker_count; i++) {
        const ThreadMoment *worker = &moment->workers[i];
        active |= worker->phase != PHASE_IDLE && worker->phase != PHASE_ENDED;
    }
    return active && !moment->end;
}

static void describe(Moment *moment, Trace *trace, size_t records, Nanos time) {
    const State *state = store_seek(trace, records);
    const RunInfo *run = &trace->info.run;
    moment->trace = trace;
    moment->time = time;
    moment->picture_lead = 0;
    moment->records = records;
    describe_thread(&moment->main, &state->threads[0], run, time);
    moment->worker_count = state->thread_count - 1;
    for (size_t i = 0; i < moment->worker_count; i++)
        describe_thread(&moment->workers[i], &state->threads[i + 1], run, time);
    describe_queues(moment, trace->lineup, state);
    describe_screen(moment, state);
    describe_console(moment, state);
    describe_node(moment, state);
    moment->frames = timeline_frame_totals(trace, time);
    moment->loaded = state->loaded;
    moment->wants_frame = state_frame_wanted_from(state) <= time;
    moment->end = state->ended ? &trace->end : NULL;
    moment->active = is_active(moment);
    if (state->ended)
        moment->next_due = NEVER;
}

void moment_at(Moment *moment, Trace *trace, Nanos time) {
    Nanos within = CLAMP(time, trace->start, trace->now);
    describe(moment, trace, trace_count_at(trace, within), within);
    if (moment->end && moment->end->reason == END_DONE && time <= TIME_LIMIT)
        moment->picture_lead = MAX(time, within) - within;
}

void moment_after(Moment *moment, Trace *trace, size_t records) {
    records = CLAMP(records, trace->first, trace_count(trace));
    const TraceEntry *last = records ? trace_entry(trace, records - 1) : NULL;
    describe(moment, trace, records, last ? last->record.time : trace->start);
}
