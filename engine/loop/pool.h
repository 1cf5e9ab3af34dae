/* Work that runs off the loop's thread, on libuv's pool. Part of Loop: see loop_start_work. */
#pragma once

#include "engine/loop/clock.h"
#include "engine/record/recorder.h"

#include <uv.h>

/* What a read costs on a virtual clock. */
#define VIRTUAL_IO_TIME MILLISECOND

typedef struct {
    const char *name; /* static, such as "readFile" */
    /* Runs on another thread, with the context of the job's callback. */
    void (*run)(void *context);
    /* On a virtual clock computing takes its CPU time, and anything else `io_time`: by default 1
     * ms. */
    bool computes;
    Nanos io_time;
    /* Optional. Asked after each `run`: if true, the loop sends it to the pool once more. */
    bool (*needs_another_trip)(void *context);
    Job job; /* waits for the work */
} Work;

typedef struct Pool Pool;
/* Work that goes on outside the page, and takes no thread. Of a Work it needs the name and job. */
typedef struct Item Wait;

Pool *pool_new(uv_loop_t *uv, Clock *clock, Recorder *recorder, Nanos run_for);
/* Waits for work that is running, and releases the jobs. */
void pool_free(Pool *pool);
/* The same for the work alone, whose jobs the trace shows as cancelled. */
void pool_cancel_all(Pool *pool);

void pool_start(Pool *pool, const Work *work, Place place);
/* `wake` is called by wait_end. */
Wait *pool_start_wait(Pool *pool, const Work *work, Place place, void (*wake)(void *), void *loop);
/* Once, on any thread, and not after its job has been released. On a virtual clock the work is
   finished `delay` after its start. */
void wait_end(Wait *wait, Nanos delay);
/* Releases its job. Does nothing if the loop has taken that already. */
void pool_cancel_wait(Pool *pool, const void *job_context);
/* Whether the work that is running has already cost more virtual time than the run has left. */
bool pool_work_is_too_late(const Pool *pool);
/* Started, and not yet taken. */
size_t pool_count(const Pool *pool);
/* When the next one finishes: 0 if one has, and NEVER if only libuv can tell. */
Nanos pool_next_finish(const Pool *pool);
/* Tells the trace of virtual work that has started or finished by now. */
void pool_advance(Pool *pool);
bool pool_take_finished(Pool *pool, Job *job);
