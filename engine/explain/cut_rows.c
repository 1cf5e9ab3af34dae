/* Opens and closes steps, and adds those that must come before a job's first. */
#include "engine/explain/cutting.h"

#define SHORTEST_WAIT (MILLISECOND / 4)

OpenJob *cut_job_at(const Steps *steps, size_t depth) {
    return &g_array_index(steps->jobs, OpenJob, depth);
}

size_t cut_count_unannounced(const Steps *steps) {
    size_t count = 0;
    while (count < steps->jobs->len && !cut_job_at(steps, steps->jobs->len - count - 1)->announced)
        count++;
    return count;
}

const ThreadState *cut_thread_after(const Steps *steps, size_t records) {
    return &store_seek(steps->trace, records)->threads[0];
}

/* Of the open jobs, the innermost that had its turn in a queue. NULL if there is none. */
static const OpenRecords *queued_job(const ThreadState *thread) {
    for (size_t depth = MIN(thread->depth, MOMENT_OPEN_JOBS); depth-- > 0;)
        if (queue_of(stored_record(thread->open[depth].begin)->kind, 0, 0) != QUEUE_COUNT)
            return &thread->open[depth];
    return NULL;
}

static void mark_code(const Steps *steps, StepRow *row) {
    bool shows_part =
        row->has_acted || row->is_sealed || row->leaves == STEP_PAUSE || !row->has_effect;
    const Stored *code = shows_part ? history_last(steps->history, TOPIC_CODE, row->code)
                                    : steps_statement(steps, row->code);
    const Record *record = code ? stored_record(code) : NULL;
    if (!record || !record->extent.line || row->step.type == STEP_TYPE_LOOP ||
        row->step.type == STEP_TYPE_START)
        return;
    row->step.extent = record->extent;
    row->step.site = (Site){record->site.file, record->extent.line};
}

void cut_close(Steps *steps, Nanos until) {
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
    row.step.queued_at = steps_queued_at(steps, row.step.job);
    /* The tracer writes one record for all the laps of a loop on one line. */
    if (row.repeats && row.call && !row.step.output)
        row.step.type = STEP_TYPE_LOOP;
    mark_code(steps, &row);
    g_array_append_val(steps->rows, row);
}

void cut_take_in(Steps *steps, const Stored *stored) {
    Step *step = &steps->open.step;
    step->after = stored->index + 1;
    step->time = stored_record(stored)->time;
    if (step->type != STEP_TYPE_WAIT)
        step->phase = thread_phase(cut_thread_after(steps, step->after), step->time);
}

StepRow *cut_open(Steps *steps, StepType type, Site site, const Stored *stored) {
    cut_close(steps, stored_record(stored)->time);
    steps->open = (StepRow){.step = {type, .site = site, .first = stored->index},
                            .since = NEVER,
                            .lines = {site.line, site.line}};
    steps->is_open = true;
    cut_take_in(steps, stored);
    const OpenRecords *job = queued_job(cut_thread_after(steps, stored->index + 1));
    JobId id = job ? stored_record(job->begin)->id : 0;
    /* A job's step may stand at a worker's record, if that came last before the job's end. */
    bool is_a_workers = type == STEP_TYPE_HOST && stored_record(stored)->lane != 0;
    if (!is_a_workers && type != STEP_TYPE_END &&
        g_hash_table_contains(steps->started, GSIZE_TO_POINTER(id)))
        steps->open.step.job = id;
    return &steps->open;
}

bool cut_is_open_as(const Steps *steps, StepType type) {
    return steps->is_open && steps->open.step.type == type;
}

void cut_tell_of_wait(Steps *steps, const Stored *stored, Nanos runnable) {
    const Stored *end = steps->idle_from ? store_find(steps->trace, steps->idle_from - 1) : NULL;
    steps->idle_from = 0;
    if (!end || runnable - stored_record(end)->time < SHORTEST_WAIT || steps->rows->len == 0)
        return;
    cut_close(steps, stored_record(end)->time);
    if (steps_row(steps, steps->rows->len - 1)->step.after > end->index + 1)
        return;
    /* Only a browser ever sleeps while it has a task, and then for a frame. */
    if (steps->idle_has_task && stored_record(stored)->kind != JOB_RENDER)
        return;
    StepRow *row = cut_open(steps, STEP_TYPE_WAIT, (Site){0}, end);
    row->related = stored->index + 1;
    /* An errand of the host's that has no step may have run since. */
    row->since = row->step.time =
        MAX(steps->idle_since, steps_row(steps, steps->rows->len - 1)->step.time);
    cut_close(steps, runnable);
}

/* No job starts from nowhere. If the last step does not show it at the head of its queue, since it
   came or moved up unremarked, one more step does. */
static void show_at_head(Steps *steps, OpenRecords job) {
    const Stored *joined = job.ready ? job.ready : job.queued;
    const Stored *before = store_find(steps->trace, job.begin->index - 1);
    cut_close(steps, stored_record(job.begin)->time);
    if (!joined || !before || steps->rows->len == 0 || !run_tells_queues(&steps->trace->info.run))
        return;
    size_t shown = steps_row(steps, steps->rows->len - 1)->step.after;
    /* Format 1 has no record of a Node timer's falling due. */
    const Record *joining = stored_record(joined);
    bool was_in_line = joined->index < shown && (job.ready || joining->due <= joining->time);
    if (shown > before->index || (was_in_line && steps->last_move <= shown))
        return;
    /* Node's exit events wait in no queue. */
    moment_after(steps->scratch, steps->trace, job.begin->index);
    const Record *begin = stored_record(job.begin);
    if (begin->kind == JOB_EVENT && steps->scratch->node_phase == NODE_PHASE_EXIT)
        return;
    steps_moment(steps, steps->rows->len - 1, steps->scratch);
    const MomentQueue *queue = &steps->scratch->queues[queue_of(begin->kind, 0, 0)];
    if (queue->count && queue->jobs[0].id == begin->id)
        return;
    StepRow *row = cut_open(steps, STEP_TYPE_HOST, (Site){0}, before);
    row->step.first = row->step.after;
    row->step.job = 0;
    row->related = job.begin->index + 1;
}

StepRow *cut_announce(Steps *steps, StepType type, Site site, const Stored *stored) {
    size_t count = cut_count_unannounced(steps);
    size_t outermost = steps->jobs->len - count;
    const Stored *begin =
        count ? store_find(steps->trace, cut_job_at(steps, outermost)->record) : NULL;
    const OpenRecords *open = queued_job(cut_thread_after(steps, stored->index + 1));
    OpenRecords job = open ? *open : (OpenRecords){0};
    if (begin && outermost == 0)
        cut_tell_of_wait(steps, begin, stored_record(begin)->runnable_since);
    if (job.begin &&
        g_hash_table_add(steps->started, GSIZE_TO_POINTER(stored_record(job.begin)->id)))
        show_at_head(steps, job);
    StepRow *row = cut_open(steps, type, site, stored);
    row->new_jobs = count;
    row->overtakes = steps->idle_has_microtasks;
    for (size_t depth = outermost; depth < steps->jobs->len; depth++)
        cut_job_at(steps, depth)->announced = true;
    return row;
}
