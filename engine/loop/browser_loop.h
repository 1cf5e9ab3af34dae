/* The event loop of a window or a worker: one task, every microtask, and sometimes a render step.
   Each function that is given a Job or a Callback takes the callback over. */
#pragma once

#include "engine/loop/loop.h"
#include "engine/loop/policy.h"

typedef struct BrowserLoop BrowserLoop;

/* The hooks are optional. */
typedef struct {
    Loop *loop; /* borrowed */
    double hz;  /* 60 */
    bool vsyncs_are_offered;
    /* The page's parts of the render step, in order. As in Chromium, the first also delivers the
       mouse moves and wheel turns that were merged since the last frame. */
    void (*run_resize_steps)(void *context);
    void (*run_scroll_steps)(void *context);
    void (*update_style_and_layout)(void *context);
    void (*paint)(void *context);
    void (*long_task)(void *context, Nanos start, Nanos duration);
    void *context;
} BrowserLoopOptions;

BrowserLoop *browser_loop_new(const BrowserLoopOptions *options);
void browser_loop_free(BrowserLoop *loop);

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
/* From any thread. */
void browser_loop_offer_frame(BrowserLoop *loop, Nanos vsync, double hz);
/* The vsync of the running or the last render step. */
Nanos browser_loop_frame_time(const BrowserLoop *loop);

/* A `timeout` of 0 means none. */
Handle browser_loop_request_idle(BrowserLoop *loop, Callback callback, Nanos timeout);
/* Whether the running task is an idle callback that an idle period, not its timeout, started. */
bool browser_loop_is_idle(const BrowserLoop *loop);
/* When the idle period ends. A new timer or frame request brings that closer. */
Nanos browser_loop_idle_deadline(const BrowserLoop *loop);
