/* What every event loop here has: jobs, the microtask queue and a way to sleep. The browser's loop
   and Node's are built on it. It runs C callbacks and knows no JavaScript. */
#pragma once

#include "engine/loop/clock.h"
#include "engine/loop/pool.h"
#include "engine/record/recorder.h"

typedef struct Loop Loop;

typedef struct {
    Clock *clock;       /* borrowed */
    Recorder *recorder; /* borrowed */
    Loop *parent;       /* of a worker's loop; it must outlive this one */
    Nanos run_for;      /* by default, no limit */
    bool stays_open;    /* input may always come */
} LoopOptions;

Loop *loop_new(const LoopOptions *options);
void loop_free(Loop *loop);

Nanos loop_now(Loop *loop);
Recorder *loop_recorder(const Loop *loop);

/* Runs a task's callback. In the trace it stays open, around the checkpoint that follows, until
   loop_end_task. The caller releases the callback. */
void loop_run_task(Loop *loop, const Job *job, Choice choice, Nanos runnable_since);
void loop_end_task(Loop *loop);
/* Runs and releases a job of the kind that a checkpoint drains. */
void loop_run_job(Loop *loop, const Job *job);

/* Takes over the job's callback. A job with an id is one that the trace already knows. */
void loop_queue_microtask(Loop *loop, Job job);
/* Runs microtasks, new ones too, until there are none. */
void loop_drain_microtasks(Loop *loop);
bool loop_has_microtasks(const Loop *loop);

/* What a checkpoint does; by default, loop_drain_microtasks. It is never re-entered. */
void loop_set_checkpoint(Loop *loop, void (*checkpoint)(void *context), void *context);
/* Does nothing while a script is running. */
void loop_checkpoint(Loop *loop);
/* Bracket each call into the user's code. */
void loop_enter_script(Loop *loop);
void loop_leave_script(Loop *loop);

/* Where finished work stands among the tasks until the loop takes it. */
void loop_set_work_place(Loop *loop, Place place);
/* Starts work on the thread pool. When it is done, its job comes out of loop_take_finished. */
void loop_start_work(Loop *loop, const Work *work);
/* The same for work outside the page: see pool.h. */
Wait *loop_start_wait(Loop *loop, const Work *work);
void loop_cancel_wait(Loop *loop, const void *job_context);
/* Long work asks now and then, on whichever thread, and gives up if the run will not see its end.
 */
bool loop_still_wants_work(const Loop *loop);
bool loop_has_work(const Loop *loop);
/* Whether work, a worker or a user may yet give it something to do. */
bool loop_expects_more(Loop *loop);
/* Runs what loop_post has brought and looks for finished work, without waiting. */
void loop_poll(Loop *loop);
bool loop_take_finished(Loop *loop, Job *job);

/* Cancels the work that is out, and runs all that loop_post has brought. */
void loop_forget_work(Loop *loop);

/* For a loop with no deadline of its own. True if no work is out and no input can come, and the
   same holds for every worker. */
bool loop_expects_nothing(Loop *loop);
/* Sleeps until `deadline`, or until there is something to poll. Returns false instead if there
   never will be: the deadline is NEVER, and it expects nothing. */
bool loop_sleep(Loop *loop, Nanos deadline);

/* Keeps the trace current and enforces `run_for`. Called at the start of each turn, and now and
   then during a long callback. Returns the time. */
Nanos loop_beat(Loop *loop);
/* Has the first beat from `due` on call `ring`, which gives the next such time, or NEVER. It ends a
   sleep too. A loop has one alarm. */
void loop_set_alarm(Loop *loop, Nanos due, Nanos (*ring)(void *context, Nanos now), void *context);
bool loop_ran_out_of_time(const Loop *loop);

/* The rest may be called from any thread. */

/* Has the loop's thread run and release `callback` at its next poll, outside any job. */
void loop_post(Loop *loop, Callback callback);
void loop_wake(Loop *loop);
/* No further job runs. */
void loop_stop(Loop *loop);
bool loop_is_stopped(const Loop *loop);
bool loop_is_asleep(const Loop *loop);
