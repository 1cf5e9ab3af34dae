/* The choices that the HTML standard leaves to the browser, made as Chromium makes them. */
#pragma once

#include "engine/record/record.h"

/* A task of a lower rank always goes first; within a rank, the oldest does. */
typedef enum {
    RANK_INPUT,
    RANK_BLOCKING_CONTINUATION,
    RANK_BLOCKING,
    RANK_CONTINUATION,
    RANK_NORMAL, /* timers, messages, user-visible tasks and, usually, rendering */
    RANK_BACKGROUND_CONTINUATION,
    RANK_BACKGROUND,
    RANK_IDLE,
} Rank;

typedef enum { PRIORITY_USER_BLOCKING, PRIORITY_USER_VISIBLE, PRIORITY_BACKGROUND } Priority;

Rank policy_rank(Priority priority, bool is_continuation);

/* What the loop could do. A time is NEVER if there is no such thing. */
typedef struct {
    Nanos now;
    Rank task_rank;      /* of the first task in line */
    Nanos task_since;    /* when it joined the line */
    bool task_overtakes; /* an older task waits behind it */
    Nanos frame_since;   /* when a rendering opportunity joined the line */
    Nanos last_frame;    /* when the last render step ended */
    Nanos input_at;      /* when input was handled, if no frame has followed yet */
} Candidates;

typedef enum { NEXT_NOTHING, NEXT_TASK, NEXT_FRAME } NextKind;

typedef struct {
    NextKind kind;
    Choice choice;
    Nanos held_until; /* with NEXT_NOTHING: when a task that is being held back may run */
} Next;

Next policy_choose(const Candidates *next);

/* When an idle period that begins now ends. `next_frame` is NEVER if no frame is wanted. */
Nanos policy_idle_deadline(Nanos now, Nanos next_timer, Nanos next_frame);

/* How long a delayed task lets others that fall due after it go first. `timer_delay` is 0 for
   anything but setTimeout and setInterval. */
Nanos policy_leeway(Rank rank, Nanos timer_delay);

/* When an interval that was due at `due`, and is running `now`, is next due. */
Nanos policy_next_interval(Nanos due, Nanos now, Nanos interval);
