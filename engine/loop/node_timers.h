/* Node's timers: one list for each duration, and a due list is drained before the next is looked
   at. Part of NodeLoop. */
#pragma once

#include "engine/loop/heap.h"
#include "engine/loop/node_places.h"
#include "engine/record/recorder.h"

#include <glib.h>

typedef struct TimerList TimerList;

/* Lives inside its owner's struct. */
typedef struct {
    GList link;
    TimerList *list; /* NULL unless it waits */
    Nanos due;
    Job job;
    bool is_in_line; /* the trace has it in the running timers phase */
} NodeTimer;

typedef struct {
    Recorder *recorder;
    GHashTable *lists_by_duration;
    Heap lists;
    uint64_t sequence;
    Nanos pass_time; /* what the current or the last timers phase takes as now */
    int64_t pass_rank;
    bool pass_is_over; /* its last callback has returned, though that one's ticks may yet run */
    Nanos millisecond_end;
    Nanos head_start;   /* how far in the past the latest start time lay */
    Nanos last_reading; /* of the clock, by a pass or a timer's start: libuv's cached time */
    Nanos alarm;        /* when the one libuv timer that stands for them all is due */
    bool has_one_pass;
} NodeTimers;

void node_timers_init(NodeTimers *timers, Recorder *recorder);
/* Frees the lists, not the timers. */
void node_timers_clear(NodeTimers *timers);

/* What a timer that is set `now` counts from. */
Nanos node_timers_start_time(NodeTimers *timers, Nanos now);
/* Queues `timer->job` in the trace too. */
void node_timers_add(NodeTimers *timers, NodeTimer *timer, Nanos start, Nanos duration);
/* Does nothing unless it waits. */
void node_timers_remove(NodeTimers *timers, NodeTimer *timer);

/* When a sleeping loop should next look at its timers, or NEVER. */
Nanos node_timers_wake_time(const NodeTimers *timers);
/* Whether each timer that waits is an interval. */
bool node_timers_all_repeat(const NodeTimers *timers);
/* `rank` is that of the running timers phase. */
void node_timers_begin_pass(NodeTimers *timers, Nanos now, int64_t rank);
/* Removes and returns the next timer that is due at `pass_time`, or NULL. */
NodeTimer *node_timers_take_due(NodeTimers *timers);
/* Called after a timer's callback, before its ticks. */
void node_timers_end_callback(NodeTimers *timers);
/* Whether the pass is over, and is followed at once by another. */
bool node_timers_pass_repeats(const NodeTimers *timers);
/* The oldest timer of this duration that waits, or NULL. */
NodeTimer *node_timers_first(const NodeTimers *timers, Nanos duration);
