/* A worker of either host: a thread with its own VM, loop and lane. */
#pragma once

#include "engine/host/host.h"

#include <pthread.h>

/* The first member of a struct that holds what the environment adds. */
typedef struct WorkerThread WorkerThread;

/* Both are called on the worker's thread. */
typedef struct {
    /* With the VM made. It returns when the loop has ended. */
    void (*run)(WorkerThread *thread);
    /* Frees the host, which no other thread can reach any more. */
    void (*finish)(WorkerThread *thread);
} WorkerThreadType;

struct WorkerThread {
    const WorkerThreadType *type;
    Host *parent;
    uint8_t lane;
    pthread_t id;
    GMutex lock;
    Host *host; /* NULL once the thread is ending; other threads read it under the lock */
};

/* Makes its host. Throws, and returns false, if the page has no lane left. */
bool worker_thread_init(WorkerThread *thread, const WorkerThreadType *type, Host *parent,
                        VmCall *call);
void worker_thread_start(WorkerThread *thread);
/* For `run`, just before the script: starts its clock, and opens its lane in the trace. */
void worker_thread_begin(WorkerThread *thread, const char *label);
/* For `run`, after the last job. */
void worker_thread_end(WorkerThread *thread);

/* The rest is for the parent's thread. */

/* As loop_post. If the worker is ending, it releases the callback and returns false. */
bool worker_thread_post(WorkerThread *thread, Callback callback);
/* Ends its script, even a busy one, and its loop. */
void worker_thread_stop(WorkerThread *thread);
/* Stops it, and waits for its end. */
void worker_thread_join(WorkerThread *thread);
