/* What waits in the browser's loop. Part of BrowserLoop: browser_loop.c takes its turns. */
#pragma once

#include "engine/loop/browser_loop.h"
#include "engine/loop/frame_source.h"
#include "engine/loop/heap.h"

#include <glib.h>

/* Anything that waits: a task, a timer, an animation frame callback or an idle callback. */
typedef struct {
    HeapEntry entry; /* its key is the latest time in `delayed`, and the rank in `runnable` */
    Heap *heap;
    GList link; /* in `list` */
    GQueue *list;
    Job job;
    Rank rank;
    Nanos due, in_line_since;
    Nanos interval; /* a timer's delay */
    unsigned timer_nesting;
    Handle handle;
    HandleKind handle_kind;
} Task;

struct BrowserLoop {
    BrowserLoopOptions options;
    Loop *core;
    Recorder *recorder;
    Heap delayed, runnable;
    uint64_t sequence;
    GHashTable *tasks_by_handle[HANDLE_KIND_COUNT];
    Handle last_handle[HANDLE_KIND_COUNT];
    Task *running;
    Job running_job; /* an interval's task is its next run by then */
    Nanos input_at;

    FrameSource frames;
    GQueue frame_callbacks;
    Nanos last_frame, frame_wanted_at;
    Nanos animation_time;
    bool is_before_paint, wants_next_frame, has_animation_time;

    GQueue idle_callbacks;
    Nanos idle_until;
    Handle last_idle_of_period;
};

/* Puts in line the messages, finished work and timers that have come since the last turn. */
void queues_gather(BrowserLoop *loop, Nanos now);
/* When the next delayed task is due, or NEVER. */
Nanos queues_next_due(const BrowserLoop *loop);
/* Whether the first task in line, or a render step, goes next. */
Next queues_choose(const BrowserLoop *loop, Nanos now);
/* Puts an idle callback in line if one may run now. If one must wait, lowers `wake_at` to match. */
bool queues_start_idle_callback(BrowserLoop *loop, Nanos now, Nanos *wake_at);

/* NULL if there is none. */
Task *queues_first_task(const BrowserLoop *loop);
/* NULL if there is none, or if it was requested after the handle `last`. */
Task *queues_first_frame_callback(BrowserLoop *loop, Handle last);
/* Takes the task out of its queue, and makes it `running`. */
void queues_take(BrowserLoop *loop, Task *task, Nanos now);
/* Frees the running task, unless it is an interval that goes on. */
void queues_release_running(BrowserLoop *loop);
