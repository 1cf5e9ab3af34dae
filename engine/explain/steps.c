/* Cuts a trace into steps. A step opens with a cause, such as a line, and takes in its effects.
   The trace's state is only ever sought forwards, since going back costs as much as its queues. */
#include "engine/explain/steps_private.h"

#include "engine/record/display_list.h"

#include <string.h>

/* A line's later runs in one callback teach nothing new. */
enum { VISITS_SHOWN = 5, DEPTHS_TOLD_APART = 4 };
#define SHORTEST_WAIT (MILLISECOND / 4)

const char *step_type_name(StepType type) {
    static const char *const names[STEP_TYPE_COUNT] = {"start", "line", "loop", "leave", "finish",
                                                       "paint", "wait", "host", "end"};
    return names[type];
}

Steps *steps_new(Trace *trace) {
    Steps *steps = g_new(Steps, 1);
    *steps = (Steps){
        .trace = trace_ref(trace),
        .rows = g_array_new(false, false, sizeof(StepRow)),
        .scratch = g_new(Moment, 1),
        .fates = g_hash_table_new(NULL, NULL),
        .started = g_hash_table_new(NULL, NULL),
        .jobs = g_array_new(false, false, sizeof(StepJob)),
        .visits = g_hash_table_new(NULL, NULL),
    };
    steps_update(steps);
    return steps;
}

void steps_free(Steps *steps) {
    if (!steps)
        return;
    trace_unref(steps->trace);
    g_array_unref(steps->rows);
    g_free(steps->scratch);
    g_hash_table_unref(steps->fates);
    g_hash_table_unref(steps->started);
    g_array_unref(steps->jobs);
    g_hash_table_unref(steps->visits);
    g_free(steps);
}

static StepJob *job_at(const Steps *steps, size_t depth) {
    return &g_array_index(steps->jobs, StepJob, depth);
}

static size_t count_unannounced(const Steps *steps) {
    size_t count = 0;
    while (count < steps->jobs->len && !job_at(steps, steps->jobs->len - count - 1)->announced)
        count++;
    return count;
}

static const ThreadState *main_thread_after(const Steps *steps, size_t records) {
    return &store_seek(steps->trace, records)->threads[0];
}

/* Of the open jobs, the innermost that had its turn in a queue. NULL if there is none. */
static const OpenRecords *queued_job(const ThreadState *thread) {
    for (size_t depth = MIN(thread->depth, MOMENT_OPEN_JOBS); depth-- > 0;)
        if (queue_of(stored_record(thread->open[depth].begin)->kind, 0, 0) != QUEUE_COUNT)
            return &thread->open[depth];
    return NULL;
}

static void close_step(Steps *steps, Nanos until) {
    if (!steps->is_open || steps->complete)
        return;
    StepRow row = steps->open;
    steps->is_open = false;
    if (steps->rows->len == STEPS_LIMIT - 1 && row.step.type != STEP_TYPE_END) {
        Step last = steps_row(steps, STEPS_LIMIT - 2)->step;
        row = (StepRow){.step = {STEP_TYPE_END, .time = last.time, last.after, last.after}};
        steps->hit_limit = true;
    }
    steps->complete = row.step.type == STEP_TYPE_END;
    row.step.phase = steps->complete ? PHASE_ENDED : row.step.phase;
    row.until = until;
    g_array_append_val(steps->rows, row);
}

static void take_in(Steps *steps, const Stored *stored) {
    Step *step = &steps->open.step;
    step->after = stored->index + 1;
    step->time = stored_record(stored)->time;
    if (step->type != STEP_TYPE_WAIT)
        step->phase = thread_phase(main_thread_after(steps, step->after), step->time);
}

static StepRow *open_step(Steps *steps, StepType type, Site site, const Stored *stored) {
    close_step(steps, stored_record(stored)->time);
    steps->open = (StepRow){.step = {type, .site = site, .first = stored->index},
                            .since = NEVER,
                            .lines = {site.line, site.line}};
    steps->is_open = true;
    take_in(steps, stored);
    const OpenRecords *job = queued_job(main_thread_after(steps, stored->index + 1));
    JobId id = job ? stored_record(job->begin)->id : 0;
    if (stored_record(stored)->lane == 0 && type != STEP_TYPE_END &&
        g_hash_table_contains(steps->started, GSIZE_TO_POINTER(id)))
        steps->open.step.job = id;
    return &steps->open;
}

static bool is_open_as(const Steps *steps, StepType type) {
    return steps->is_open && steps->open.step.type == type;
}

/* `stored` ends a silence, with something that could run from `runnable` on. */
static void tell_of_wait(Steps *steps, const Stored *stored, Nanos runnable) {
    const Stored *end = steps->idle_from ? store_find(steps->trace, steps->idle_from - 1) : NULL;
    steps->idle_from = 0;
    if (!end || runnable - stored_record(end)->time < SHORTEST_WAIT || steps->rows->len == 0)
        return;
    close_step(steps, stored_record(end)->time);
    if (steps_row(steps, steps->rows->len - 1)->step.after > end->index + 1)
        return;
    /* Only a browser ever sleeps while it has a task, and then for a frame. */
    if (steps->idle_has_task && stored_record(stored)->kind != JOB_RENDER)
        return;
    StepRow *row = open_step(steps, STEP_TYPE_WAIT, (Site){0}, end);
    row->related = stored->index + 1;
    row->since = steps->idle_since;
    close_step(steps, runnable);
}

/* No job starts from nowhere. If the last step does not show it at the head of its queue, since it
   came or moved up unremarked, one more step does. */
static void show_at_head(Steps *steps, OpenRecords job) {
    const Stored *joined = job.ready ? job.ready : job.queued;
    const Stored *before = store_find(steps->trace, job.begin->index - 1);
    close_step(steps, stored_record(job.begin)->time);
    if (!joined || !before || steps->rows->len == 0)
        return;
    size_t shown = steps_row(steps, steps->rows->len - 1)->step.after;
    /* Format 1 has no record of a Node timer's falling due. */
    const Record *joining = stored_record(joined);
    bool was_in_line = joined->index < shown && (job.ready || joining->due <= joining->time);
    if (shown > before->index || (was_in_line && steps->last_move <= shown))
        return;
    const Record *begin = stored_record(job.begin);
    steps_moment(steps, steps->rows->len - 1, steps->scratch);
    const MomentQueue *queue = &steps->scratch->queues[queue_of(begin->kind, 0, 0)];
    if (queue->count && queue->jobs[0].id == begin->id)
        return;
    StepRow *row = open_step(steps, STEP_TYPE_HOST, (Site){0}, before);
    row->step.first = row->step.after;
    row->step.job = 0;
    row->related = job.begin->index + 1;
}

/* An errand of the host's gets a step only once it does something that the page's author would
   recognise. */
static StepRow *announce(Steps *steps, StepType type, Site site, const Stored *stored) {
    size_t count = count_unannounced(steps);
    size_t outermost = steps->jobs->len - count;
    const Stored *begin = count ? store_find(steps->trace, job_at(steps, outermost)->record) : NULL;
    const OpenRecords *open = queued_job(main_thread_after(steps, stored->index + 1));
    OpenRecords job = open ? *open : (OpenRecords){0};
    if (begin && outermost == 0)
        tell_of_wait(steps, begin, stored_record(begin)->runnable_since);
    if (job.begin &&
        g_hash_table_add(steps->started, GSIZE_TO_POINTER(stored_record(job.begin)->id)))
        show_at_head(steps, job);
    StepRow *row = open_step(steps, type, site, stored);
    row->new_jobs = count;
    row->overtakes = steps->idle_has_microtasks;
    for (size_t depth = outermost; depth < steps->jobs->len; depth++)
        job_at(steps, depth)->announced = true;
    return row;
}

static Site innermost_site(const Steps *steps, const Stored *stored) {
    const ThreadState *thread = main_thread_after(steps, stored->index);
    return thread->depth ? open_job_describe(thread_innermost(thread)).site : (Site){0};
}

static bool is_output(const Record *record) {
    return record->type == RECORD_CONSOLE || record->type == RECORD_PROBLEM;
}

/* One line may hold several functions, which call each other. */
static void *visit_key(const Steps *steps) {
    size_t depth = MIN(steps->stack_count, DEPTHS_TOLD_APART);
    return GSIZE_TO_POINTER(depth << 56 | (size_t)steps->line.file << 32 | steps->line.line);
}

static size_t count_visits(const Steps *steps) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(steps->visits, visit_key(steps)));
}

/* Returns whether the running line has been shown often enough. */
static bool visit_line(Steps *steps) {
    size_t visits = count_visits(steps) + 1;
    g_hash_table_insert(steps->visits, visit_key(steps), GSIZE_TO_POINTER(visits));
    return visits > VISITS_SHOWN;
}

static void stay_untraced(Steps *steps, const Stored *stored) {
    Nanos since = steps->open.step.time;
    if (!steps->is_open || steps->open.since == NEVER)
        open_step(steps, STEP_TYPE_LOOP, steps->line, stored)->since = since;
    take_in(steps, stored);
}

/* Untraced code still gets a step for each line that prints, or that does something new. */
static void open_for_untraced_effect(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    bool is_new = steps->glimpsed && !visit_line(steps);
    if (is_output(record))
        open_step(steps, STEP_TYPE_LINE, record->site, stored);
    else if (is_new)
        open_step(steps, STEP_TYPE_LINE, steps->line, stored);
    else if (steps->glimpsed || !steps->is_open || steps->open.step.output)
        stay_untraced(steps, stored);
    steps->glimpsed = false;
}

static void open_for_effect(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    bool traced = steps->trace->info.run.trace_lines;
    if (record->lane != 0 || steps->jobs->len == 0) {
        open_step(steps, STEP_TYPE_HOST, (Site){0}, stored)->untold_jobs = count_unannounced(steps);
    } else if (count_unannounced(steps) > 0) {
        announce(steps, STEP_TYPE_START, innermost_site(steps, stored), stored);
    } else if (steps->is_untraced) {
        open_for_untraced_effect(steps, stored);
    } else if (traced ? steps->stack_count > 0 : record->site.line > 0) {
        open_step(steps, STEP_TYPE_LINE, traced ? steps->line : record->site, stored)->goes_on =
            traced;
    } else {
        open_step(steps, STEP_TYPE_HOST, record->site, stored);
    }
}

/* An error may be reported long after its throw, when another callback has just returned. */
static bool is_anothers_problem(const Steps *steps, const Record *record) {
    const Stored *left = is_open_as(steps, STEP_TYPE_FINISH) && record->type == RECORD_PROBLEM
                             ? store_find(steps->trace, steps->open.step.first)
                             : NULL;
    return left && stored_record(left)->kind != STEP_THROW;
}

static void apply_effect(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (record->lane == 0 && steps->jobs->len == 0 && record->type == RECORD_READY) {
        const Pending *pending =
            state_pending(store_seek(steps->trace, stored->index), 0, record->id);
        tell_of_wait(steps, stored, pending ? MIN(pending->due, record->time) : record->time);
    }
    bool stands_alone = record->lane != 0 || record->type == RECORD_RACE;
    bool loop_is_over = steps->open.repeats && count_visits(steps) <= VISITS_SHOWN;
    if (!steps->is_open || stands_alone || loop_is_over || steps->is_untraced ||
        count_unannounced(steps) > 0 || (is_output(record) && steps->open.step.output) ||
        is_anothers_problem(steps, record))
        open_for_effect(steps, stored);
    take_in(steps, stored);
    if (is_output(record))
        steps->open.step.output = stored->index + 1;
    if (stands_alone)
        close_step(steps, record->time);
}

static bool can_fold_more(const Steps *steps) {
    return steps->is_open && steps->open.repeats && !steps->open.step.output;
}

static void fold_into_loop(Steps *steps, const Stored *stored) {
    StepRow *row = &steps->open;
    Site site = stored_record(stored)->site;
    if (site.file == row->step.site.file) {
        row->lines[0] = MIN(row->lines[0], site.line);
        row->lines[1] = MAX(row->lines[1], site.line);
        row->step.site = site;
    }
    row->step.folded_lines = MAX(row->step.folded_lines, 1) + 1;
    row->step.type = STEP_TYPE_LOOP;
    take_in(steps, stored);
}

static void apply_line(Steps *steps, const Stored *stored) {
    Site site = stored_record(stored)->site;
    bool repeats = visit_line(steps);
    if (repeats && can_fold_more(steps)) {
        fold_into_loop(steps, stored);
        return;
    }
    StepRow *row = open_step(steps, STEP_TYPE_LINE, site, stored);
    row->repeats = repeats;
    row->enters = steps->called.line && steps->stack_count > 1;
    row->is_shared = site_equal(steps->called, site);
}

static void apply_call(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (steps->stack_count <= 1 || count_unannounced(steps) > 0) {
        if (steps->stack_count <= 1)
            g_hash_table_remove_all(steps->visits);
        announce(steps, STEP_TYPE_START, record->site, stored);
        close_step(steps, record->time);
    } else if (is_open_as(steps, STEP_TYPE_LINE)) {
        steps->open.related = stored->index + 1;
    }
    if (!can_fold_more(steps))
        close_step(steps, record->time);
}

static void apply_return(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (steps->stack_count == 0) {
        open_step(steps, STEP_TYPE_FINISH, record->site, stored)->related = steps->last_step;
    } else if (!can_fold_more(steps)) {
        if (record->kind != STEP_RETURN && !steps->open.repeats)
            open_step(steps, STEP_TYPE_LEAVE, record->site, stored)->related = steps->last_step;
        close_step(steps, record->time);
    }
}

static void apply_skip(Steps *steps, const Stored *stored) {
    if (can_fold_more(steps))
        fold_into_loop(steps, stored);
    else
        open_step(steps, STEP_TYPE_LOOP, stored_record(stored)->site, stored);
    steps->open.since = stored_record(stored)->time;
}

/* Notes where the page's code is. Returns whether it is inside a function. */
static bool follow_step(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    Call calls[STACK_MAX_CALLS];
    steps->stack_count = record_stack(record, stored->data, calls);
    steps->line = step_leaves(record->kind) && steps->stack_count ? calls[0].site : record->site;
    steps->glimpsed = record->kind == STEP_GLIMPSE;
    steps->is_untraced = steps->glimpsed || record->kind == STEP_SKIP;
    return steps->stack_count && strcmp(calls[0].name, TOP_LEVEL_NAME) != 0;
}

static void apply_step(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    /* A module with no line to stop at is left without having been entered. */
    if (step_leaves(record->kind) && steps->stack_count == 0)
        return;
    bool is_in_function = follow_step(steps, stored);
    if (record->kind == STEP_LINE)
        apply_line(steps, stored);
    else if (step_enters(record->kind))
        apply_call(steps, stored);
    else if (step_leaves(record->kind))
        apply_return(steps, stored);
    else if (record->kind == STEP_SKIP)
        apply_skip(steps, stored);
    steps->called = step_enters(record->kind) && is_in_function ? record->site : (Site){0};
    steps->last_step = stored->index + 1;
}

static bool is_part_of_callback(const Steps *steps, JobKind kind) {
    return kind == JOB_LAYOUT || kind == JOB_DIALOG || (kind == JOB_LISTENER && steps->is_untraced);
}

/* The innermost job's own code is over at `stored`. If it is the page's, it has taken a turn, even
   with nothing to show for it. */
static void announce_if_silent(Steps *steps, const Stored *stored) {
    const Stored *before = store_find(steps->trace, stored->index - 1);
    const OpenRecords *open = thread_innermost(main_thread_after(steps, stored->index));
    if (!before || !open || count_unannounced(steps) == 0)
        return;
    MomentJob job = open_job_describe(open);
    if (job_is_the_pages(job.kind, job.site) && !(job.kind == JOB_LISTENER && steps->last_step))
        announce(steps, STEP_TYPE_START, job.site, before);
}

static void apply_begin(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    StepJob job = {.record = stored->index};
    if (is_part_of_callback(steps, record->kind)) {
        if (step_effect_is_told(steps, stored))
            apply_effect(steps, stored);
        job.announced = count_unannounced(steps) == 0;
    } else {
        if (job_is_drained(record->kind))
            announce_if_silent(steps, stored);
        close_step(steps, record->time);
    }
    g_array_append_val(steps->jobs, job);
}

static void apply_end(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (steps->jobs->len == 0)
        return;
    if (!is_part_of_callback(steps, record->kind)) {
        announce_if_silent(steps, stored);
        close_step(steps, record->time);
    }
    if (job_at(steps, 0)->announced)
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
    return count_unannounced(steps) == steps->jobs->len &&
           !store_seek(steps->trace, stored->index)->picture &&
           display_list_open(&reader, stored->data, stored_record(stored)->size, &header) &&
           !display_list_next(&reader, &item, &text);
}

static void apply(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    RecordType type = record->type;
    if (type == RECORD_READY && record->lane == 0)
        g_hash_table_insert(steps->fates, GSIZE_TO_POINTER(record->id),
                            GSIZE_TO_POINTER(stored->index + 1));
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
        apply_step(steps, stored);
    } else if (type == RECORD_SAMPLE && steps->is_untraced) {
        stay_untraced(steps, stored);
    } else if (type == RECORD_COMMIT && !is_blank_first_frame(steps, stored)) {
        announce(steps, STEP_TYPE_PAINT, (Site){0}, stored);
        close_step(steps, record->time);
    } else if (type == RECORD_EXIT) {
        steps->hit_limit = record->kind == END_LIMIT && strstr(stored->data, "step");
        open_step(steps, STEP_TYPE_END, (Site){0}, stored);
        close_step(steps, record->time);
    } else if (step_effect_is_told(steps, stored)) {
        apply_effect(steps, stored);
    }
}

/* Records have gone at the trace's limit before they were read. One step stands for them all. */
static void skip_dropped_records(Steps *steps) {
    size_t first = trace_first(steps->trace);
    Nanos time = trace_start(steps->trace);
    close_step(steps, time);
    steps->open = (StepRow){.step = {STEP_TYPE_HOST, .time = time, first, first}, .since = NEVER};
    steps->is_open = true;
    const ThreadState *thread = main_thread_after(steps, first);
    steps->open.step.phase = thread_phase(thread, time);
    for (size_t depth = 0; depth < MIN(thread->depth, MOMENT_OPEN_JOBS); depth++)
        g_hash_table_add(steps->started,
                         GSIZE_TO_POINTER(stored_record(thread->open[depth].begin)->id));
    g_array_set_size(steps->jobs, 0);
    for (size_t depth = 0; depth < thread->depth; depth++)
        g_array_append_vals(steps->jobs, &(StepJob){.announced = true}, 1);
    if (thread->stack && stored_record(thread->stack)->type == RECORD_STEP)
        follow_step(steps, thread->stack);
    close_step(steps, time);
    steps->position = first;
}

void steps_update(Steps *steps) {
    if (steps->position < trace_first(steps->trace))
        skip_dropped_records(steps);
    while (!steps->complete && steps->position < trace_count(steps->trace))
        apply(steps, store_find(steps->trace, steps->position++));
}

bool steps_complete(const Steps *steps) {
    return steps->complete;
}

bool steps_hit_limit(const Steps *steps) {
    return steps->hit_limit;
}

size_t steps_count(const Steps *steps) {
    return steps->rows->len;
}

const Step *steps_get(const Steps *steps, size_t index) {
    return &steps_row(steps, index)->step;
}

bool steps_is_dropped(const Steps *steps, size_t index) {
    const Step *step = steps_get(steps, index);
    return step->type != STEP_TYPE_END && step->after <= trace_first(steps->trace);
}

const TraceEntry *steps_output(const Steps *steps, size_t index) {
    size_t output = steps_get(steps, index)->output;
    return output ? trace_entry(steps->trace, output - 1) : NULL;
}

size_t steps_move(const Steps *steps, size_t index, Stride stride, bool forwards) {
    size_t last = MAX(steps_count(steps), 1) - 1;
    StepType wanted = stride == STRIDE_CALLBACK ? STEP_TYPE_START : STEP_TYPE_PAINT;
    index = MIN(index, last);
    while (forwards ? index < last : index > 0) {
        index = forwards ? index + 1 : index - 1;
        if (stride == STRIDE_LINE || steps_get(steps, index)->type == wanted)
            break;
    }
    return index;
}
