#include "engine/loop/job_queue.h"

#include <glib.h>
#include <string.h>

static void grow(JobQueue *queue) {
    size_t old_capacity = queue->capacity;
    queue->capacity = MAX(old_capacity * 2, 16);
    queue->jobs = g_renew(Job, queue->jobs, queue->capacity);
    memcpy(queue->jobs + old_capacity, queue->jobs, queue->first * sizeof(Job));
}

void job_queue_push(JobQueue *queue, const Job *job) {
    if (queue->count == queue->capacity)
        grow(queue);
    queue->jobs[(queue->first + queue->count++) & (queue->capacity - 1)] = *job;
}

bool job_queue_pop(JobQueue *queue, Job *job) {
    if (!queue->count)
        return false;
    *job = queue->jobs[queue->first];
    queue->first = (queue->first + 1) & (queue->capacity - 1);
    queue->count--;
    return true;
}

void job_queue_clear(JobQueue *queue) {
    for (Job job; job_queue_pop(queue, &job);)
        callback_release(job.callback);
    g_free(queue->jobs);
    *queue = (JobQueue){0};
}
