/* The event loop of a window or a worker: one task, every microtask, and sometimes a render step.
   Each function that is given a Job or a Callback takes the callback over. */
#pragma once

#include "engine/loop/loop.h"
#include "engine/loop/policy.h"

typedef struct BrowserLoop BrowserLoop;

/* The hooks are optional: a worker has animation frame callbacks and `paint` alone. */
typedef struct {
    Loop *loop; /* borrowed */
    double hz;  /* 60 */
    bool vsyncs_are_offered;
    /* As in Chromium, a render step begins with the mouse moves and wheel turns that were merged
       since the last one. */
    void (*deliver_merged_input)(void *context);
    /* Brings the animations to browser_loop_frame_time. JOB_ANIMATIONS then tells scripts. */
    void (*update_animations)(void *context);
    /* The parts of the render step that scripts hear of, such as JOB_SCROLL. The first calls none
       of the user's code. Only a part that is due enters the trace and runs. */
    bool (*part_is_due)(void *context, JobKind part);
    void (*run_part)(void *context, JobKind part);
    void (*update_style_and_layout)(void *context);
    void (*paint)(void *context);
    void (*long_task)(void *context, Nanos start, Nanos duration);
    void *context;
} BrowserLoopOptions;

BrowserLoop *browser_loop_new(const BrowserLoopOptions *options);
void browser_loop_free(BrowserLoop *loop);

/* Between two turns: cancels everything that waits, apart from tasks of RANK_INPUT. */
void browser_loop_forget_page(BrowserLoop *loop);

/* Runs one task or one render step, or sleeps. Returns false when the loop is stopped or done. */
bool browser_loop_turn(BrowserLoop *loop);

/* What a script holds to cancel something. Each kind counts from 1. */
typedef uint32_t Handle;
typedef enum { HANDLE_TIMER, HANDLE_TASK, HANDLE_FRAME, HANDLE_IDLE, HANDLE_KIND_COUNT } HandleKind;

/* Does nothing if it has run or never existed. */
void browser_loop_cancel(BrowserLoop *loop, HandleKind kind, Handle handle);

/* A job with an id is one that the trace already knows. `due` may be 0, for now. */
void browser_loop_queue_task(BrowserLoop *loop, Job job, Rank rank, Nanos due);
/* The same, with a HANDLE_TASK. */
Handle browser_loop_post_task(BrowserLoop *loop, Job job, Rank rank, Nanos due);
void browser_loop_set_rank(BrowserLoop *loop, Handle handle, Rank rank);

Handle browser_loop_set_timer(BrowserLoop *loop, Callback callback, int32_t delay_ms, bool repeats);

Handle browser_loop_request_animation_frame(BrowserLoop *loop, Callback callback);
/* Asks for a render step. */
void browser_loop_request_frame(BrowserLoop *loop);
/* The same, but a render step that is running will not do. */
void browser_loop_request_next_frame(BrowserLoop *loop);
/* Asks for one at the first vsync after `time`, in place of the last such request. NEVER takes
   that back. The page does not end while it waits. */
void browser_loop_request_frame_at(BrowserLoop *loop, Nanos time);
/* From any thread. */
void browser_loop_offer_frame(BrowserLoop *loop, Nanos vsync, double hz);
/* The vsync of the running or the last render step. */
Nanos browser_loop_frame_time(const BrowserLoop *loop);
/* The last vsync that has passed. Where a window has offered none lately, it is a guess. */
Nanos browser_loop_latest_vsync(const BrowserLoop *loop);
/* Chromium's animation clock: a render step's vsync, or the latest one when a task first asks. It
   stands still during a turn, and never goes back. */
Nanos browser_loop_animation_time(BrowserLoop *loop);
/* Whether the page would go on if nothing asked for a frame. */
bool browser_loop_has_more_to_do(const BrowserLoop *loop);

/* A `timeout` of 0 means none. */
Handle browser_loop_request_idle(BrowserLoop *loop, Callback callback, Nanos timeout);
/* Whether the running task is an idle callback that an idle period, not its timeout, started. */
bool browser_loop_is_idle(const BrowserLoop *loop);
/* When the idle period ends. A new timer or frame request brings that closer. */
Nanos browser_loop_idle_deadline(const BrowserLoop *loop);
