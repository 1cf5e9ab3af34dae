/* The stack and the queues as a step shows them. */
#include "engine/explain/steps_private.h"

#include "engine/trace/compositor.h"

#include <string.h>

void steps_foresee(const Steps *steps, MomentJob *job) {
    const Stored *ready = history_last(steps->history, TOPIC_READY, job->id);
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

/* The step is a whole callback, and a sample shows only one instant of it. */
static void put_callback_on_stack(ThreadMoment *thread) {
    thread->stack_count = 0;
    for (size_t i = thread->open_count; i-- > 0 && thread->stack_count == 0;) {
        const MomentJob *job = &thread->open[i];
        if (job->site.line && job->kind != JOB_LAYOUT)
            thread->stack[thread->stack_count++] = (Call){job->site, job->name};
        if (job_is_drained(job->kind))
            return;
    }
}

/* A screenshot comes a little after the paint that it shows. */
static void show_next_screenshot(Moment *moment) {
    Nanos next = picture_next_move(moment_picture(moment));
    if (next != NEVER)
        moment->picture_lead = next - moment->time;
}

void steps_moment(const Steps *steps, size_t index, Moment *moment) {
    const Step *step = steps_get(steps, index);
    moment_after(moment, steps->trace, step->after);
    if (step->type == STEP_TYPE_WAIT)
        moment->time = step->time;
    ThreadMoment *thread = &moment->main;
    for (size_t left = steps_row(steps, index)->untold_jobs; left && thread->open_count; left--)
        put_back(moment, &thread->open[--thread->open_count]);
    for (QueueKind queue = 0; queue < QUEUE_COUNT; queue++)
        leave_out_silent_errands(steps, &moment->queues[queue]);
    thread->ready = moment->queues[QUEUE_INPUT].total + moment->queues[QUEUE_TASKS].total;
    MomentQueue *waiting = &moment->queues[QUEUE_NOT_READY];
    for (size_t i = 0; i < waiting->count; i++)
        steps_foresee(steps, &waiting->jobs[i]);
    if (steps->trace->info.run.host == HOST_CHROMIUM) {
        put_callback_on_stack(thread);
        if (step->type == STEP_TYPE_PAINT)
            show_next_screenshot(moment);
    }
    if (step->site.line)
        thread->line = step->site;
    if (step->type == STEP_TYPE_START && step->site.line && thread->stack_count)
        thread->stack[0].site = step->site;
}
