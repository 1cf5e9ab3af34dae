#include "app/scene/trays.h"

#include <string.h>

static TrayKind tray_of_phase(NodePhase phase) {
    static const TrayKind trays[NODE_PHASE_COUNT] = {[NODE_PHASE_MAIN] = TRAY_COUNT,
                                                     [NODE_PHASE_TIMERS] = TRAY_TIMERS_PHASE,
                                                     [NODE_PHASE_PENDING] = TRAY_PENDING_PHASE,
                                                     [NODE_PHASE_POLL] = TRAY_POLL_PHASE,
                                                     [NODE_PHASE_CHECK] = TRAY_CHECK_PHASE,
                                                     [NODE_PHASE_CLOSE] = TRAY_CLOSE_PHASE,
                                                     [NODE_PHASE_EXIT] = TRAY_COUNT};
    return trays[phase];
}

static TrayKind tray_of(QueueKind queue, JobKind kind, HostKind host) {
    static const TrayKind trays[QUEUE_COUNT] = {
        [QUEUE_TICKS] = TRAY_TICKS,         [QUEUE_MICROTASKS] = TRAY_MICROTASKS,
        [QUEUE_INPUT] = TRAY_TASKS,         [QUEUE_TASKS] = TRAY_TASKS,
        [QUEUE_FRAME] = TRAY_FRAME,         [QUEUE_TIMERS] = TRAY_NOT_DUE,
        [QUEUE_NOT_READY] = TRAY_NOT_READY,
    };
    if (host == HOST_NODE && trays[queue] == TRAY_TASKS)
        return tray_of_phase(job_node_phase(kind));
    return trays[queue];
}

/* Pool work has the id of the callback that waits for it, and stands in its place. */
static bool is_in_pool(const Moment *moment, JobId id) {
    for (size_t i = 0; i < moment->pool_count; i++)
        if (moment->pool[i].id == id)
            return true;
    return false;
}

static void read_queue(TrayContents *contents, const Moment *moment, StepValues *values,
                       QueueKind queue, HostKind host) {
    const MomentQueue *jobs = &moment->queues[queue];
    int64_t unlisted = jobs->total - (int64_t)jobs->count;
    int64_t with_promises = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        const MomentJob *waiting = &jobs->jobs[i];
        /* Input that is still to come is no work of the page's. */
        if ((waiting->kind == JOB_INPUT && queue != QUEUE_INPUT) || is_in_pool(moment, waiting->id))
            continue;
        const StepJob *job = step_values_job(values, waiting);
        if (queue == QUEUE_NOT_READY && job->awaited) {
            with_promises++;
            continue;
        }
        TrayKind tray = tray_of(queue, waiting->kind, host);
        contents->jobs[contents->job_count++] = (WaitingJob){job, waiting->due, tray};
        contents->totals[tray]++;
    }
    if (queue == QUEUE_NOT_READY)
        unlisted = CLAMP(unlisted + with_promises - (int64_t)step_values_waiter_total(values), 0,
                         unlisted);
    if (queue != QUEUE_TASKS)
        contents->unlisted[tray_of(queue, JOB_TIMEOUT, host)] += unlisted;
    for (JobKind kind = 0; queue == QUEUE_TASKS && kind < JOB_KIND_COUNT; kind++)
        contents->unlisted[tray_of(queue, kind, host)] += moment->unlisted_tasks[kind];
}

void tray_contents_read(TrayContents *contents, const Moment *moment, StepValues *values,
                        HostKind host) {
    memset(contents, 0, sizeof *contents);
    contents->totals[TRAY_STACK] = (int64_t)moment->main.stack_count;
    contents->totals[TRAY_PAUSED] = (int64_t)step_values_paused_count(values);
    contents->totals[TRAY_PROMISES] = (int64_t)step_values_promise_count(values);
    contents->totals[TRAY_THREADS] = (int64_t)moment->pool_count;
    for (size_t i = 0; i < moment->worker_count; i++)
        contents->totals[TRAY_THREADS] += moment->workers[i].phase != PHASE_ENDED;
    for (QueueKind queue = 0; queue < QUEUE_COUNT; queue++)
        read_queue(contents, moment, values, queue, host);
    for (TrayKind tray = 0; tray < TRAY_COUNT; tray++)
        contents->totals[tray] += contents->unlisted[tray];
}

TrayKind tray_being_served(const Moment *moment, HostKind host) {
    const ThreadMoment *thread = &moment->main;
    if (thread->phase == PHASE_TICKS)
        return TRAY_TICKS;
    if (thread->phase == PHASE_MICROTASKS)
        return TRAY_MICROTASKS;
    if (thread->phase == PHASE_ANIMATION_FRAME)
        return TRAY_FRAME;
    if (thread->phase != PHASE_TASK || !thread->open_count || thread->open[0].kind == JOB_SCRIPT)
        return TRAY_COUNT;
    return host == HOST_NODE ? tray_of_phase(moment->node_phase) : TRAY_TASKS;
}
