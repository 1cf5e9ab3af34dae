/* Node's event loop: libuv's phases in the order of 1.45 and later, with ticks and microtasks after
 * each callback. Each function that is given a Job or a Callback takes the callback over. */
#pragma once

#include "engine/loop/loop.h"

typedef struct NodeLoop NodeLoop;

typedef struct {
    Loop *loop;   /* borrowed; its checkpoint becomes Node's */
    Clock *clock; /* the loop's */
    /* Optional. Reports rejected promises, and returns whether that may have queued anything. */
    bool (*process_rejections)(void *context);
    /* Needed with peers. Only they keep the loop alive, and every thread sleeps: it must stop. */
    void (*on_deserted)(void *context);
    void *context;
    bool
        has_one_timer_pass; /* in each timers phase, as Node 24 has; see node_timers_pass_repeats */
} NodeLoopOptions;

NodeLoop *node_loop_new(const NodeLoopOptions *options);
void node_loop_free(NodeLoop *loop);

/* Runs the main script, and then turns until nothing keeps the loop alive or it is stopped. */
void node_loop_run_main(NodeLoop *loop, Callback script);
/* For the main script to say. A module runs inside a microtask, so its promise jobs go before its
   ticks. In Node 20 that is in a poll phase, so its immediates go before its timers too. */
void node_loop_main_is_module(NodeLoop *loop, bool in_poll_phase);
/* For a worker's script to say, which runs in a callback of the poll phase. */
void node_loop_main_is_polled(NodeLoop *loop);
/* Runs the beforeExit listeners, and turns again if they gave the loop work. Returns whether they
   did, in which case they are due once more. */
bool node_loop_run_before_exit(NodeLoop *loop, Callback listeners);
/* Runs the exit listeners. No phase follows them. */
void node_loop_run_exit(NodeLoop *loop, Callback listeners);

void node_loop_queue_tick(NodeLoop *loop, Callback callback);
/* The running callback threw, and the process lives on. As in Node, the exception has unwound past
   the code that drains ticks and microtasks, so they wait for the end of the next callback. */
void node_loop_callback_threw(NodeLoop *loop);

/* Names a timer or an immediate. The caller chooses it, from 1; one that is in use is replaced. */
typedef uint32_t NodeHandle;

void node_loop_set_timer(NodeLoop *loop, NodeHandle handle, Callback callback, Nanos duration,
                         bool repeats);
void node_loop_set_immediate(NodeLoop *loop, NodeHandle handle, Callback callback);
/* Whether it is still to run, or is a timer that is running. */
bool node_loop_is_pending(const NodeLoop *loop, NodeHandle handle);
/* Does nothing if it has run or never existed. */
void node_loop_cancel(NodeLoop *loop, NodeHandle handle);
/* Whether it keeps the loop alive, as it does at first. */
void node_loop_set_ref(NodeLoop *loop, NodeHandle handle, bool has_ref);

/* How many of each keep the loop alive. */
typedef struct {
    size_t timers, immediates;
} NodeRefs;
NodeRefs node_loop_refs(const NodeLoop *loop);

/* The script is about to print for the first time. */
void node_loop_open_output(NodeLoop *loop);

/* Ports are served in the order of their making. */
uint32_t node_loop_new_port(NodeLoop *loop);
void node_loop_queue_message(NodeLoop *loop, uint32_t port, bool has_ref, Callback callback);
/* Whether the message that is being delivered is its port's first in this poll phase. */
bool node_loop_message_is_first(const NodeLoop *loop);
/* Changes whether the messages that a port has waiting keep the loop alive. */
void node_loop_set_port_ref(NodeLoop *loop, uint32_t port, bool has_ref);
void node_loop_queue_close(NodeLoop *loop, Callback callback);

/* How many workers, and ports to other threads, keep the loop alive. */
void node_loop_set_peers(NodeLoop *loop, size_t count);

/* How long the poll phase has slept in all. */
Nanos node_loop_idle_time(const NodeLoop *loop);
