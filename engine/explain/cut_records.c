/* Reads a trace's records in order, and gives each to a step. */
#include "engine/explain/cutting.h"

#include "engine/record/display_list.h"

#include <string.h>

static Site innermost_site(const Steps *steps, const Stored *stored) {
    const ThreadState *thread = cut_thread_after(steps, stored->index);
    return thread->depth ? open_job_describe(thread_innermost(thread)).site : (Site){0};
}

static void open_for_effect(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    bool traced = steps->trace->info.run.trace_lines;
    if (record->lane != 0 || steps->jobs->len == 0) {
        cut_open(steps, STEP_TYPE_HOST, (Site){0}, stored)->untold_jobs =
            cut_count_unannounced(steps);
    } else if (cut_count_unannounced(steps) > 0) {
        cut_announce(steps, STEP_TYPE_START, innermost_site(steps, stored), stored);
    } else if (steps->is_untraced) {
        cut_open_for_untraced_effect(steps, stored);
    } else if (traced ? steps->stack_count > 0 : record->site.line > 0) {
        cut_open_running_line(steps, traced ? steps->line : record->site, stored);
    } else {
        cut_open(steps, STEP_TYPE_HOST, record->site, stored);
    }
}

/* An error may be reported long after its throw, when another callback has just returned. */
static bool is_anothers_problem(const Steps *steps, const Record *record) {
    const Stored *left = cut_is_open_as(steps, STEP_TYPE_FINISH) && record->type == RECORD_PROBLEM
                             ? store_find(steps->trace, steps->open.step.first)
                             : NULL;
    return left && stored_record(left)->kind != STEP_THROW;
}

static void apply_effect(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (record->lane == 0 && steps->jobs->len == 0 && record->type == RECORD_READY) {
        const Pending *pending =
            state_pending(store_seek(steps->trace, stored->index), 0, record->id);
        cut_tell_of_wait(steps, stored, pending ? MIN(pending->due, record->time) : record->time);
    }
    bool stands_alone = record->lane != 0 || record->type == RECORD_RACE;
    /* An async function's promise is made as it comes, and settles as it goes. */
    bool is_of_the_call =
        record->type == RECORD_PROMISE && record->call && record->kind != PROMISE_FOLLOWS;
    if (!steps->is_open || (steps->open.is_sealed && !is_of_the_call) || stands_alone ||
        cut_fold_is_over(steps) || steps->is_untraced || cut_count_unannounced(steps) > 0 ||
        (is_output(record) && steps->open.step.output) || is_anothers_problem(steps, record))
        open_for_effect(steps, stored);
    cut_take_in(steps, stored);
    steps->open.has_effect = true;
    steps->open.has_acted |= record->type != RECORD_VARIABLE && record->type != RECORD_OBJECT &&
                             record->type != RECORD_OUTCOME;
    if (is_output(record))
        steps->open.step.output = stored->index + 1;
    if (stands_alone)
        cut_close(steps, record->time);
}

static bool is_part_of_callback(const Steps *steps, JobKind kind) {
    return kind == JOB_LAYOUT || kind == JOB_DIALOG || (kind == JOB_LISTENER && steps->is_untraced);
}

/* The innermost job's own code is over at `stored`. If it is the page's, it has taken a turn, even
   with nothing to show for it. */
static void announce_if_silent(Steps *steps, const Stored *stored) {
    const Stored *before = store_find(steps->trace, stored->index - 1);
    const OpenRecords *open = thread_innermost(cut_thread_after(steps, stored->index));
    if (!before || !open || cut_count_unannounced(steps) == 0)
        return;
    MomentJob job = open_job_describe(open);
    if (job_is_the_pages(job.kind, job.site) && !(job.kind == JOB_LISTENER && steps->last_step))
        cut_announce(steps, STEP_TYPE_START, job.site, before);
}

static void apply_begin(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    OpenJob job = {.record = stored->index};
    if (is_part_of_callback(steps, record->kind)) {
        if (step_effect_is_told(steps, stored))
            apply_effect(steps, stored);
        job.announced = cut_count_unannounced(steps) == 0;
    } else {
        if (job_is_drained(record->kind))
            announce_if_silent(steps, stored);
        cut_close(steps, record->time);
    }
    g_array_append_val(steps->jobs, job);
}

static void apply_end(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (steps->jobs->len == 0)
        return;
    if (!is_part_of_callback(steps, record->kind)) {
        announce_if_silent(steps, stored);
        cut_close(steps, record->time);
    }
    if (cut_job_at(steps, 0)->announced)
        steps->idle_since = record->time;
    g_array_set_size(steps->jobs, steps->jobs->len - 1);
    if (steps->jobs->len == 0) {
        steps->idle_from = stored->index + 1;
        steps->stack_count = 0;
        moment_after(steps->scratch, steps->trace, steps->idle_from);
        const MomentQueue *queues = steps->scratch->queues;
        steps->idle_has_task = steps->scratch->main.ready > 0;
        steps->idle_has_microtasks = queues[QUEUE_TICKS].count || queues[QUEUE_MICROTASKS].count;
    }
}

/* A program that only prints still has a first frame, which would teach nothing. */
static bool is_blank_first_frame(const Steps *steps, const Stored *stored) {
    DisplayReader reader;
    DisplayHeader header;
    DisplayItem item;
    const char *text = NULL;
    return cut_count_unannounced(steps) == steps->jobs->len &&
           !store_seek(steps->trace, stored->index)->picture &&
           display_list_open(&reader, stored->data, stored_record(stored)->size, &header) &&
           !display_list_next(&reader, &item, &text);
}

/* Outside a job, a commit only says where Chromium's screenshots start or stop. */
static bool is_told_paint(const Steps *steps, const Stored *commit) {
    return (steps->jobs->len > 0 || steps->trace->info.run.host != HOST_CHROMIUM) &&
           !is_blank_first_frame(steps, commit);
}

/* What the tracer notes beside a step, such as a variable that it sees for the first time. */
static void apply_note(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (!steps->is_open || cut_count_unannounced(steps) > 0)
        return;
    cut_take_in(steps, stored);
    if (record->type == RECORD_OUTCOME && steps->open.leaves)
        steps->open.outcome = stored->index + 1;
}

static bool is_note(RecordType type) {
    return type == RECORD_SCOPES || type == RECORD_VARIABLE || type == RECORD_OBJECT ||
           type == RECORD_OUTCOME || type == RECORD_PROMISE || type == RECORD_CALLBACK;
}

static void apply(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    RecordType type = record->type;
    history_add(steps->history, stored);
    if (type == RECORD_RANK && record->lane == 0)
        steps->last_move = stored->index + 1;
    if (record->lane != 0) {
        if (is_output(record))
            apply_effect(steps, stored);
    } else if (type == RECORD_BEGIN) {
        apply_begin(steps, stored);
    } else if (type == RECORD_END) {
        apply_end(steps, stored);
    } else if (type == RECORD_STEP) {
        cut_apply_step(steps, stored);
    } else if (type == RECORD_SAMPLE && steps->is_untraced) {
        cut_stay_untraced(steps, stored);
    } else if (type == RECORD_COMMIT && is_told_paint(steps, stored)) {
        cut_announce(steps, STEP_TYPE_PAINT, (Site){0}, stored);
        cut_close(steps, record->time);
    } else if (type == RECORD_EXIT) {
        steps->hit_limit = record->kind == END_LIMIT && strstr(stored->data, "step");
        cut_open(steps, STEP_TYPE_END, (Site){0}, stored);
        cut_close(steps, record->time);
    } else if (step_effect_is_told(steps, stored)) {
        apply_effect(steps, stored);
    } else if (is_note(type)) {
        apply_note(steps, stored);
    }
}

/* Records have gone at the trace's limit before they were read. One step stands for them all. */
static void skip_dropped_records(Steps *steps) {
    size_t first = trace_first(steps->trace);
    Nanos time = trace_start(steps->trace);
    cut_close(steps, time);
    steps->open = (StepRow){.step = {STEP_TYPE_HOST, .time = time, first, first}, .since = NEVER};
    steps->is_open = true;
    const ThreadState *thread = cut_thread_after(steps, first);
    steps->open.step.phase = thread_phase(thread, time);
    for (size_t depth = 0; depth < MIN(thread->depth, MOMENT_OPEN_JOBS); depth++)
        g_hash_table_add(steps->started,
                         GSIZE_TO_POINTER(stored_record(thread->open[depth].begin)->id));
    g_array_set_size(steps->jobs, 0);
    for (size_t depth = 0; depth < thread->depth; depth++)
        g_array_append_vals(steps->jobs, &(OpenJob){.announced = true}, 1);
    if (thread->stack && stored_record(thread->stack)->type == RECORD_STEP)
        cut_follow_step(steps, thread->stack);
    cut_close(steps, time);
    steps->position = first;
}

void steps_update(Steps *steps) {
    if (steps->position < trace_first(steps->trace))
        skip_dropped_records(steps);
    while (!steps->complete && steps->position < trace_count(steps->trace))
        apply(steps, store_find(steps->trace, steps->position++));
}
