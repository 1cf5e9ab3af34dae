/* Which sockets have something to do, and in what order. Part of NodeLoop. The lock of tcp.h guards
   the sockets and their lists, since other threads make sockets ready. */
#pragma once

#include "engine/loop/node_sockets.h"

enum { CAN_READ = 1, CAN_WRITE = 2 };

typedef struct NodePoller NodePoller;

typedef struct {
    Job job;
    NodeSocket *socket; /* it has a reference */
    SocketEvent event;
    Place place;
    Nanos since;
    char name[JOB_NAME_SIZE];
} SocketJob;

struct NodeSocket {
    Tcp tcp;
    NodePoller *poller;
    SocketLook look;
    bool has_ref, is_reading, is_connecting, is_served;
    bool keeps_alive, awaits_outside, is_talking; /* as the poller has counted it */
    GBytes *unsent;
    size_t sent;

    NodeSocket *listener; /* until it is accepted */
    GQueue backlog;       /* of a listener */
    /* The jobs that wait: to be accepted or to read, to end a connect or a write, to shut down. */
    SocketJob *in, *out, *shutdown;

    /* What epoll would know. */
    unsigned watched, armed; /* what it asks for now, and what it did at the last poll */
    unsigned reported;       /* what this poll phase has found and not yet handled */
    int64_t armed_order;     /* 0 unless `watched` has changed since the last poll */
    int64_t order;           /* 0 unless it is in `ready` */
    int reads_left;
};

struct NodePoller {
    SocketHooks hooks;
    Loop *loop;
    Clock *clock;
    GThread *thread;
    const int64_t *reached; /* the loop's rank, for its own thread */
    size_t keeping_alive, awaiting_outside;
    size_t talking; /* those that keep it alive and are no listeners */

    GQueue changed, ready, pass; /* of sockets, each with a reference */
    int64_t polls, sequence;
    int64_t rank, next_rank; /* of the poll phase that looked last, and of the one that will next */
    bool needs_waking;

    /* For its own thread. */
    bool ports_have_place; /* among the ready */
    int64_t ports_order;   /* where it begins; 0 is before every socket */
    bool has_new_message;  /* since the last poll began */

    GQueue deferred;     /* of SocketJob, for libuv's next pending run */
    guint deferred_due;  /* how many of them this run takes */
    int late_runs;       /* how many such runs may yet follow this turn's poll */
    char bytes[1 << 16]; /* of the read that is being handled */
};

/* For the loop, which does not hold the lock. They accept NULL, for a loop with no socket. */

NodePoller *poller_new(Loop *loop, Clock *clock, const int64_t *reached, const SocketHooks *hooks);
void poller_free(NodePoller *poller);
static inline bool poller_keeps_alive(const NodePoller *poller) {
    return poller && poller->keeping_alive;
}
static inline bool poller_awaits_outside(const NodePoller *poller) {
    return poller && poller->awaiting_outside;
}
/* Servers keep the loop alive, but they have no client, and none can come from outside. */
static inline bool poller_only_listens(const NodePoller *poller) {
    return poller_keeps_alive(poller) && !poller->talking && !poller->awaiting_outside;
}
/* Nothing more can happen in any thread. If sockets still keep the loop alive, this stops it. */
void poller_stall(const NodePoller *poller);
/* A port has been sent a message. */
void poller_note_message(NodePoller *poller);
/* The loop was woken at a moment that is not known. Unless the ports have a place, they go first.
 */
void poller_note_untimed_wake(NodePoller *poller);
/* The ports lose their place among the ready, as when a poll finds no message. */
void poller_drop_ports(NodePoller *poller);
/* Place.order of that port's messages, or with 0 of pool work, which shares their place. */
int64_t poller_order_of_port(const NodePoller *poller, uint32_t port);
/* A poll phase begins. Returns whether a socket has something to do, so that it may not sleep. */
bool poller_arm(NodePoller *poller, bool ports_have_messages);
/* Settles which sockets the phase will visit. */
void poller_collect(NodePoller *poller);
/* The next job of those, or NULL, as for a loop that is stopped. The caller runs it, and then
   releases its callback. */
SocketJob *poller_take(NodePoller *poller);
/* The same, but only of sockets that were ready before the ports. */
SocketJob *poller_take_early(NodePoller *poller);
/* Begins a run of the deferred jobs: the pending phase, or one that `is_late` and ends the poll
   phase. False if there is none to make. */
bool poller_begin_deferred(NodePoller *poller, bool is_late);
SocketJob *poller_take_deferred(NodePoller *poller);

/* For node_sockets.c, with the lock held. */

/* Brings its jobs and its place among the ready up to date. `time` is as in tcp.h. */
void poller_refresh(NodeSocket *socket, Nanos time);
void poller_defer_shutdown(NodeSocket *socket);
void poller_cancel_shutdown(NodeSocket *socket);
/* Sends as much of `unsent` as there is room for. Gives what node_socket_write does. */
int socket_send_more(NodeSocket *socket);

/* From socket_jobs.c, with the lock held. */

SocketJob *socket_job_queue(NodeSocket *socket, JobKind kind, const char *name, Place place,
                            Nanos time);
void socket_job_rename(SocketJob *job, const char *name, Nanos time);
/* Accepts a pointer to NULL. */
void socket_job_cancel(SocketJob **job);
/* "GET /slow", if the socket speaks HTTP and its unread bytes begin a request. */
bool socket_request_name(const NodeSocket *socket, char name[JOB_NAME_SIZE]);
