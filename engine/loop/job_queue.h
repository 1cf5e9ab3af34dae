/* Jobs, first in and first out. All zero is an empty queue. */
#pragma once

#include "engine/record/job.h"

typedef struct {
    Job *jobs;
    size_t first, count, capacity;
} JobQueue;

void job_queue_push(JobQueue *queue, const Job *job);
bool job_queue_pop(JobQueue *queue, Job *job);
/* Releases the jobs' callbacks, and the queue's memory. */
void job_queue_clear(JobQueue *queue);
