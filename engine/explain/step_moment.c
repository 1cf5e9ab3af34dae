/* The stack and the queues as a step shows them. */
#include "engine/explain/steps_private.h"

#include <string.h>

void steps_foresee(const Steps *steps, MomentJob *job) {
    size_t fate = GPOINTER_TO_SIZE(g_hash_table_lookup(steps->fates, GSIZE_TO_POINTER(job->id)));
    const Stored *ready = fate ? store_find(steps->trace, fate - 1) : NULL;
    if (!ready)
        return;
    job->kind = stored_record(ready)->kind;
    job->name = *ready->data ? ready->data : job->name;
}

static void leave_out_silent_errands(const Steps *steps, MomentQueue *queue) {
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        const MomentJob *job = &queue->jobs[i];
        if (job_is_the_pages(job->kind, job->site) ||
            g_hash_table_contains(steps->started, GSIZE_TO_POINTER(job->id)))
            queue->jobs[kept++] = *job;
    }
    queue->total -= (int64_t)(queue->count - kept);
    queue->count = kept;
}

/* A worker may print between a job's beginning and its first step. Until then the job still waits.
 */
static void put_back(Moment *moment, const MomentJob *job) {
    QueueKind kind = queue_of(job->kind, 0, 0);
    if (kind == QUEUE_COUNT)
        return;
    MomentQueue *queue = &moment->queues[kind];
    queue->count = MIN(queue->count + 1, MOMENT_QUEUE_JOBS);
    queue->total++;
    memmove(queue->jobs + 1, queue->jobs, (queue->count - 1) * sizeof *job);
    queue->jobs[0] = *job;
}

void steps_moment(const Steps *steps, size_t index, Moment *moment) {
    const Step *step = steps_get(steps, index);
    moment_after(moment, steps->trace, step->after);
    ThreadMoment *thread = &moment->main;
    for (size_t left = steps_row(steps, index)->untold_jobs; left && thread->open_count; left--)
        put_back(moment, &thread->open[--thread->open_count]);
    for (QueueKind queue = 0; queue < QUEUE_COUNT; queue++)
        leave_out_silent_errands(steps, &moment->queues[queue]);
    thread->ready = moment->queues[QUEUE_INPUT].total + moment->queues[QUEUE_TASKS].total;
    MomentQueue *waiting = &moment->queues[QUEUE_NOT_READY];
    for (size_t i = 0; i < waiting->count; i++)
        steps_foresee(steps, &waiting->jobs[i]);
    if (step->site.line)
        thread->line = step->site;
    if (step->type == STEP_TYPE_START && step->site.line && thread->stack_count)
        thread->stack[0].site = step->site;
}
