#include "engine/loop/node_queues.h"

static NodeSocket *new_socket(NodePoller *poller);

static Tcp *new_end(Tcp *tcp) {
    NodeSocket *listener = (NodeSocket *)tcp;
    NodeSocket *socket = new_socket(listener->poller);
    socket->listener = listener;
    socket->look = listener->look;
    socket->is_served = true;
    return &socket->tcp;
}

static bool serves_http(const NodeSocket *socket) {
    return socket->is_served && socket->look.speaks_http;
}

static void receives(Tcp *tcp, const void *bytes, size_t size, Nanos time) {
    NodeSocket *socket = (NodeSocket *)tcp;
    const NodePoller *poller = socket->poller;
    time = time == TCP_NOW ? clock_peek(poller->clock) : time;
    if (serves_http(socket))
        poller->hooks.receives(poller->hooks.context, tcp, bytes, size, time);
}

static void changed(Tcp *tcp, Nanos time) {
    poller_refresh((NodeSocket *)tcp, time);
}

static NodeSocket *new_socket(NodePoller *poller) {
    static const TcpOwner owner = {new_end, receives, changed};
    NodeSocket *socket = g_atomic_rc_box_new0(NodeSocket);
    socket->tcp.owner = &owner;
    socket->poller = poller;
    socket->has_ref = true;
    return socket;
}

void node_loop_use_sockets(NodeLoop *loop, const SocketHooks *hooks) {
    loop->poller = poller_new(loop->core, loop->options.clock, &loop->rank, hooks);
    if (node_ports_have_messages(&loop->ports))
        poller_note_untimed_wake(loop->poller);
}

NodeSocket *node_socket_new(NodeLoop *loop) {
    return new_socket(loop->poller);
}

Tcp *node_socket_tcp(NodeSocket *socket) {
    return &socket->tcp;
}

SocketLook *node_socket_look(NodeSocket *socket) {
    return &socket->look;
}

void node_socket_connect(NodeSocket *socket, uint16_t port) {
    tcp_connect(&socket->tcp, port);
    socket->is_connecting = true;
    poller_refresh(socket, TCP_NOW);
}

void node_socket_set_reading(NodeSocket *socket, bool is_reading) {
    socket->is_reading = is_reading;
    poller_refresh(socket, TCP_NOW);
}

void node_socket_set_ref(NodeSocket *socket, bool has_ref) {
    socket->has_ref = has_ref;
    poller_refresh(socket, TCP_NOW);
}

size_t node_socket_unsent(const NodeSocket *socket) {
    return socket->unsent ? g_bytes_get_size(socket->unsent) - socket->sent : 0;
}

int node_socket_write(NodeSocket *socket, const void *bytes, size_t size) {
    gssize sent = tcp_write(&socket->tcp, bytes, size);
    if (sent < 0 || (size_t)sent == size)
        return (int)MAX(-sent, 0);
    socket->unsent = g_bytes_new((const char *)bytes + sent, size - (size_t)sent);
    socket->sent = 0;
    poller_refresh(socket, TCP_NOW);
    return SOCKET_WRITE_GOES_ON;
}

int socket_send_more(NodeSocket *socket) {
    const char *bytes = g_bytes_get_data(socket->unsent, NULL);
    gssize sent = tcp_write(&socket->tcp, bytes + socket->sent, node_socket_unsent(socket));
    socket->sent += (size_t)MAX(sent, 0);
    if (sent >= 0 && node_socket_unsent(socket))
        return SOCKET_WRITE_GOES_ON;
    g_clear_pointer(&socket->unsent, g_bytes_unref);
    return (int)MAX(-sent, 0);
}

void node_socket_shut_down(NodeSocket *socket) {
    poller_defer_shutdown(socket);
}

static void close_one(NodeSocket *socket, bool resets) {
    const SocketHooks *hooks = &socket->poller->hooks;
    socket->listener = NULL;
    socket->is_reading = socket->is_connecting = false;
    g_clear_pointer(&socket->unsent, g_bytes_unref);
    socket_job_cancel(&socket->out);
    poller_cancel_shutdown(socket);
    poller_refresh(socket, TCP_NOW);
    tcp_close(&socket->tcp, resets);
    if (socket->is_served)
        hooks->closes(hooks->context, &socket->tcp);
    g_atomic_rc_box_release(socket);
}

void node_socket_close(NodeSocket *socket, bool resets) {
    for (NodeSocket *waiting; (waiting = g_queue_pop_head(&socket->backlog));)
        close_one(waiting, true);
    close_one(socket, resets);
}
