/* The order is that of libuv over Linux's epoll. A socket joins the list of the ready when
   something happens to it. If it has only begun to ask for that since the last poll, it joins when
   the next begins, behind the others. It keeps its place for as long as each poll finds it ready.
   All ports share one such place, that of the descriptor which wakes the loop for a message. */
#include "engine/loop/node_poller.h"

#include "engine/loop/node_places.h"

enum { READS_PER_VISIT = 32, LATE_RUNS = 8 }; /* as in libuv */

/* Place.order. The ports' place is a range, in which they go by number. Deferred jobs come last. */
enum { ORDERS_PER_POLL = 1 << 22, ORDER_OF_NEWLY_ARMED = ORDERS_PER_POLL / 2 };
enum { ORDERS_OF_PORTS = ORDERS_PER_POLL / 4 };
#define ORDER_OF_SOCKETS ((int64_t)1 << 32)
#define ORDER_OF_DEFERRED ((int64_t)1 << 52)

static int64_t next_order(NodePoller *poller, bool is_newly_armed) {
    return ORDER_OF_SOCKETS + poller->polls * ORDERS_PER_POLL +
           (is_newly_armed ? ORDER_OF_NEWLY_ARMED : 0) + poller->sequence++;
}

void poller_note_message(NodePoller *poller) {
    if (!poller)
        return;
    poller->has_new_message = true;
    if (poller->ports_have_place)
        return;
    tcp_lock();
    poller->ports_have_place = true;
    poller->ports_order = next_order(poller, false);
    poller->sequence += ORDERS_OF_PORTS;
    tcp_unlock();
}

void poller_note_untimed_wake(NodePoller *poller) {
    if (poller)
        poller->ports_have_place = true;
}

void poller_drop_ports(NodePoller *poller) {
    if (!poller)
        return;
    poller->ports_have_place = false;
    poller->ports_order = 0;
}

int64_t poller_order_of_port(const NodePoller *poller, uint32_t port) {
    return poller && poller->ports_order ? poller->ports_order + MIN(port, ORDERS_OF_PORTS) : port;
}

NodePoller *poller_new(Loop *loop, Clock *clock, const int64_t *reached, const SocketHooks *hooks) {
    NodePoller *poller = g_new0(NodePoller, 1);
    poller->hooks = *hooks;
    poller->loop = loop;
    poller->clock = clock;
    poller->thread = g_thread_self();
    poller->reached = reached;
    poller->next_rank = rank_of_next(NODE_PHASE_POLL, *reached);
    return poller;
}

void poller_free(NodePoller *poller) {
    if (!poller)
        return;
    g_queue_clear_full(&poller->changed, g_atomic_rc_box_release);
    g_queue_clear_full(&poller->ready, g_atomic_rc_box_release);
    g_queue_clear_full(&poller->pass, g_atomic_rc_box_release);
    g_free(poller);
}

static unsigned events_of(const NodeSocket *socket) {
    const Tcp *tcp = &socket->tcp;
    bool can_read = tcp->is_listener ? socket->backlog.length > 0 : tcp_is_readable(tcp);
    bool can_write = tcp->room || tcp->is_reset;
    return socket->watched & ((can_read ? CAN_READ : 0) | (can_write ? CAN_WRITE : 0));
}

static void count(size_t *total, bool *is_counted, bool counts) {
    if (*is_counted != counts)
        *total += (size_t)(counts - *is_counted);
    *is_counted = counts;
}

static void update_watch(NodeSocket *socket) {
    NodePoller *poller = socket->poller;
    bool writes = socket->is_connecting || socket->unsent;
    unsigned watched = (socket->is_reading ? CAN_READ : 0) | (writes ? CAN_WRITE : 0);
    if (watched != socket->watched && !socket->armed_order) {
        socket->armed_order = next_order(poller, true);
        g_queue_push_tail(&poller->changed, g_atomic_rc_box_acquire(socket));
    }
    socket->watched = watched;
    count(&poller->keeping_alive, &socket->keeps_alive,
          (socket->is_reading && socket->has_ref) || writes || socket->shutdown);
    count(&poller->talking, &socket->is_talking, socket->keeps_alive && !socket->tcp.is_listener);
    count(&poller->awaiting_outside, &socket->awaits_outside, watched && socket->tcp.is_outside);
}

static void do_nothing(G_GNUC_UNUSED void *context, G_GNUC_UNUSED uint64_t data) {}

static void join_ready(NodeSocket *socket, unsigned events) {
    static const CallbackType wake_up = {.run = do_nothing};
    NodePoller *poller = socket->poller;
    if (!socket->order) {
        socket->order = events & socket->armed ? next_order(poller, false) : socket->armed_order;
        g_queue_push_tail(&poller->ready, g_atomic_rc_box_acquire(socket));
    }
    if (poller->needs_waking)
        loop_post(poller->loop, (Callback){.type = &wake_up});
    poller->needs_waking = false;
}

static Place place_of(const NodeSocket *socket, unsigned event) {
    const NodePoller *poller = socket->poller;
    return (Place){.rank = socket->reported & event ? poller->rank : poller->next_rank,
                   .order = socket->order};
}

/* libuv accepts one connection in each poll phase. */
static void refresh_unaccepted(NodeSocket *socket, Nanos time) {
    NodeSocket *listener = socket->listener;
    char name[JOB_NAME_SIZE] = "connection";
    socket_request_name(socket, name);
    if (socket->in) {
        socket_job_rename(socket->in, name, time);
        return;
    }
    const NodeSocket *before = g_queue_peek_tail(&listener->backlog);
    g_queue_push_tail(&listener->backlog, socket);
    poller_refresh(listener, time);
    Place place = place_of(listener, CAN_READ);
    if (before)
        place.rank = before->in->place.rank + PHASES_PER_TURN;
    socket->in = socket_job_queue(socket, JOB_ACCEPT, name, place, time);
}

static void queue_read(NodeSocket *socket, Nanos time) {
    const Tcp *tcp = &socket->tcp;
    bool fails = tcp->error && !tcp->has_fin;
    const char *name = tcp_unread(tcp) ? "data" : fails ? "error" : "end";
    char request[JOB_NAME_SIZE];
    if (socket_request_name(socket, request))
        name = request;
    else if (tcp_unread(tcp) && *socket->look.name)
        name = socket->look.name;
    socket->in = socket_job_queue(socket, JOB_READ, name, place_of(socket, CAN_READ), time);
}

void poller_refresh(NodeSocket *socket, Nanos time) {
    if (socket->listener) {
        refresh_unaccepted(socket, time);
        return;
    }
    update_watch(socket);
    unsigned events = events_of(socket);
    if (events)
        join_ready(socket, events);
    if (!socket->is_reading)
        socket_job_cancel(&socket->in);
    else if (events & CAN_READ && !socket->in && !socket->tcp.is_listener)
        queue_read(socket, time);

    if (socket->out || !(events & CAN_WRITE))
        return;
    Place place = place_of(socket, CAN_WRITE);
    if (socket->is_connecting)
        socket->out = socket_job_queue(socket, JOB_CONNECT, "connect", place, time);
    else if (socket->tcp.is_reset || node_socket_unsent(socket) <= socket->tcp.room)
        socket->out = socket_job_queue(socket, JOB_WRITE, "write", place, time);
}

static void drop_unready(NodePoller *poller) {
    for (guint left = poller->ready.length; left; left--) {
        GList *link = g_queue_pop_head_link(&poller->ready);
        NodeSocket *socket = link->data;
        if (events_of(socket)) {
            g_queue_push_tail_link(&poller->ready, link);
        } else {
            socket->order = 0;
            g_list_free_full(link, g_atomic_rc_box_release);
        }
    }
}

bool poller_arm(NodePoller *poller, bool ports_have_messages) {
    if (!poller)
        return false;
    loop_beat(poller->loop);
    tcp_lock();
    for (NodeSocket *socket; (socket = g_queue_pop_head(&poller->changed));) {
        socket->armed = socket->watched;
        socket->armed_order = 0;
        g_atomic_rc_box_release(socket);
    }
    poller->polls += poller->sequence > 0;
    poller->sequence = 0;
    drop_unready(poller);
    if (!poller->has_new_message && !ports_have_messages)
        poller_drop_ports(poller);
    poller->has_new_message = false;
    bool is_busy = poller->ready.length || poller->deferred.length;
    poller->needs_waking = !is_busy;
    tcp_unlock();
    return is_busy;
}

void poller_stall(const NodePoller *poller) {
    if (poller_keeps_alive(poller))
        poller->hooks.stalls(poller->hooks.context);
}

static int compare_orders(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    int64_t difference = ((const NodeSocket *)a)->order - ((const NodeSocket *)b)->order;
    return (difference > 0) - (difference < 0);
}

void poller_collect(NodePoller *poller) {
    if (!poller)
        return;
    tcp_lock();
    poller->needs_waking = false;
    poller->rank = *poller->reached;
    poller->next_rank = poller->rank + PHASES_PER_TURN;
    g_queue_sort(&poller->ready, compare_orders, NULL);
    for (const GList *link = poller->ready.head; link; link = link->next) {
        NodeSocket *socket = link->data;
        socket->reported = events_of(socket);
        socket->reads_left = READS_PER_VISIT;
        g_queue_push_tail(&poller->pass, g_atomic_rc_box_acquire(socket));
    }
    tcp_unlock();
}

static SocketJob *accept_one(NodeSocket *listener) {
    NodeSocket *socket = g_queue_pop_head(&listener->backlog);
    SocketJob *job = g_steal_pointer(&socket->in);
    socket->listener = NULL;
    listener->reported = 0;
    g_atomic_rc_box_release(job->socket);
    job->socket = g_atomic_rc_box_acquire(listener);
    job->event = (SocketEvent){SOCKET_ACCEPTED, .accepted = socket};
    return job;
}

static SocketJob *end_connecting(NodeSocket *socket) {
    SocketJob *job = g_steal_pointer(&socket->out);
    job->event = (SocketEvent){SOCKET_CONNECTED, .error = socket->tcp.error};
    socket->is_connecting = false;
    socket->reported = 0;
    return job;
}

/* A read that does not fill the buffer is the visit's last. */
static SocketJob *read_once(NodeSocket *socket) {
    NodePoller *poller = socket->poller;
    SocketJob *job = g_steal_pointer(&socket->in);
    gssize size = tcp_read(&socket->tcp, poller->bytes, sizeof poller->bytes);
    job->event = (SocketEvent){SOCKET_READ, .error = (int)MAX(-size, 0), .bytes = poller->bytes,
                               .size = (size_t)MAX(size, 0)};
    socket->is_reading = size > 0;
    if (size != sizeof poller->bytes || !--socket->reads_left)
        socket->reported &= ~(unsigned)CAN_READ;
    return job;
}

static SocketJob *write_more(NodeSocket *socket) {
    socket->reported = 0;
    int outcome = socket_send_more(socket);
    if (outcome == SOCKET_WRITE_GOES_ON)
        return NULL;
    SocketJob *job = g_steal_pointer(&socket->out);
    job->event = (SocketEvent){SOCKET_WRITTEN, .error = outcome};
    return job;
}

static SocketJob *visit(NodeSocket *socket) {
    unsigned events = socket->reported & events_of(socket);
    SocketJob *job = NULL;
    if (events & CAN_READ)
        job = socket->tcp.is_listener ? accept_one(socket) : read_once(socket);
    else if (events & CAN_WRITE)
        job = socket->is_connecting ? end_connecting(socket) : write_more(socket);
    if (!job)
        socket->reported = 0;
    poller_refresh(socket, TCP_NOW);
    return job;
}

static bool is_early(const NodeSocket *socket) {
    return socket->order < socket->poller->ports_order;
}

static SocketJob *take(NodePoller *poller, bool only_early) {
    if (!poller || !poller->pass.length)
        return NULL;
    SocketJob *job = NULL;
    tcp_lock();
    while (poller->pass.length && !loop_is_stopped(poller->loop) &&
           (!only_early || is_early(g_queue_peek_head(&poller->pass))) &&
           !(job = visit(g_queue_peek_head(&poller->pass))))
        g_atomic_rc_box_release(g_queue_pop_head(&poller->pass));
    const NodeSocket *following = job ? g_queue_peek_nth(&poller->pass, 1) : NULL;
    poller->hooks.is_busy(following && (!only_early || is_early(following)));
    tcp_unlock();
    return job;
}

SocketJob *poller_take(NodePoller *poller) {
    return take(poller, false);
}

SocketJob *poller_take_early(NodePoller *poller) {
    return take(poller, true);
}

/* libuv runs what it has deferred at the end of a poll phase as well as in the pending phase. */
void poller_defer_shutdown(NodeSocket *socket) {
    NodePoller *poller = socket->poller;
    int64_t rank = *poller->reached;
    bool is_late = poller->late_runs > 0;
    Place place = {.rank = is_late ? rank_of_next(NODE_PHASE_POLL, rank - 1)
                                   : rank_of_next(NODE_PHASE_PENDING, rank),
                   .order = ORDER_OF_DEFERRED};
    socket->shutdown =
        socket_job_queue(socket, is_late ? JOB_WRITE : JOB_PENDING, "end", place, TCP_NOW);
    g_queue_push_tail(&poller->deferred, socket->shutdown);
    poller_refresh(socket, TCP_NOW);
}

bool poller_begin_deferred(NodePoller *poller, bool is_late) {
    if (!poller)
        return false;
    bool runs = poller->deferred.length && (!is_late || poller->late_runs);
    poller->late_runs = !is_late ? LATE_RUNS : runs ? poller->late_runs - 1 : 0;
    poller->deferred_due = runs ? poller->deferred.length : 0;
    return runs;
}

SocketJob *poller_take_deferred(NodePoller *poller) {
    if (!poller->deferred_due || loop_is_stopped(poller->loop))
        return NULL;
    poller->deferred_due--;
    tcp_lock();
    NodeSocket *socket = ((SocketJob *)g_queue_pop_head(&poller->deferred))->socket;
    SocketJob *job = g_steal_pointer(&socket->shutdown);
    job->event.kind = SOCKET_SHUT_DOWN;
    tcp_shut_down(&socket->tcp);
    poller_refresh(socket, TCP_NOW);
    tcp_unlock();
    return job;
}

void poller_cancel_shutdown(NodeSocket *socket) {
    NodePoller *poller = socket->poller;
    int index = g_queue_index(&poller->deferred, socket->shutdown);
    if (index < 0)
        return;
    poller->deferred_due -= (guint)index < poller->deferred_due;
    g_queue_pop_nth(&poller->deferred, (guint)index);
    socket_job_cancel(&socket->shutdown);
}
