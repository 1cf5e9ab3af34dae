/* What waits in Node's loop. Part of NodeLoop: node_loop.c takes its turns. */
#pragma once

#include "engine/loop/job_queue.h"
#include "engine/loop/node_loop.h"
#include "engine/loop/node_poller.h"
#include "engine/loop/node_ports.h"
#include "engine/loop/node_timers.h"

#define SHORTEST_TIMER MILLISECOND

/* A timer or an immediate. */
typedef struct {
    NodeTimer timer;   /* an immediate uses it too, but is in no list of timers */
    NodeHandle handle; /* 0 once it is cancelled or has run */
    Nanos duration;
    Nanos cpu_time_at_start; /* while it may yet race an immediate; else NEVER */
    uint64_t batch;
    bool has_ref;
} NodeTask;

struct NodeLoop {
    NodeLoopOptions options;
    Loop *core;
    Recorder *recorder;
    NodePhase phase;
    int64_t rank; /* of the phase that runs, or ran last */
    bool phase_is_in_trace, timers_go_again;

    JobQueue ticks;
    bool is_unwinding; /* an exception has left the running callback */
    bool checkpoint_is_owed;
    bool main_is_module;

    GHashTable *tasks_by_handle;
    NodeTask *running_timer;
    NodeTimers timers;
    GQueue immediates;
    uint64_t batch; /* of immediates: the one that runs, or ran last */
    NodeRefs refs;

    JobQueue io;
    Nanos idle_time;
    NodePorts ports;
    NodePoller *poller; /* NULL until the first socket */
    size_t peers;
    GArray *closing;
    int64_t closings; /* so far */
};

/* In a poll phase, finished pool work and then each port in turn share a place among the sockets.
 */
static inline Place place_of_message(const NodeLoop *loop, int64_t rank, uint32_t port) {
    return (Place){.rank = rank,
                   .order = poller_order_of_port(loop->poller, port),
                   .list = list_of_port(port)};
}

/* Writes the phase into the trace, unless it is there. */
void node_queues_show_phase(NodeLoop *loop);
/* Tells the trace whether the timers phase has another pass ahead, if that has changed. */
void node_queues_foresee_timers(NodeLoop *loop);

Nanos node_task_start_time(NodeLoop *loop);
void node_task_start_timer(NodeLoop *loop, NodeTask *task, Nanos start);
/* Its handle no longer names it, and it no longer keeps the loop alive. */
void node_task_forget(NodeLoop *loop, NodeTask *task);
void node_task_free(NodeTask *task);
/* Cancels what still waits, which had no ref or was queued by an exit listener. */
void node_queues_abandon(NodeLoop *loop);
