#include "engine/loop/tcp.h"

#include <errno.h>
#include <string.h>

/* About what Linux takes at once on the loopback address, when the other end does not read. */
enum { BYTES_IN_FLIGHT = 2560 << 10 };
enum { FIRST_FREE_PORT = 32768, FREE_PORTS = 28232 }; /* Linux's range */

static GMutex lock;
static GSList *listeners;
static bool was_listened_on[UINT16_MAX + 1];
static uint32_t last_id, ports_given;

void tcp_lock(void) {
    g_mutex_lock(&lock);
}

void tcp_unlock(void) {
    g_mutex_unlock(&lock);
}

void tcp_wait(GCond *signal) {
    g_cond_wait(signal, &lock);
}

uint32_t tcp_new_id(void) {
    return ++last_id;
}

Tcp *tcp_listener(uint16_t port) {
    for (const GSList *link = listeners; link; link = link->next)
        if (((Tcp *)link->data)->port == port)
            return link->data;
    return NULL;
}

bool tcp_is_own_port(uint16_t port) {
    return was_listened_on[port];
}

uint16_t tcp_free_port(void) {
    uint16_t port = 0;
    for (int tries = FREE_PORTS; tries-- && (!port || tcp_listener(port));)
        port = FIRST_FREE_PORT + ports_given++ % FREE_PORTS;
    return port;
}

bool tcp_listen(Tcp *tcp, uint16_t port) {
    port = port ? port : tcp_free_port();
    if (tcp_listener(port))
        return false;
    tcp->id = tcp_new_id();
    tcp->port = port;
    tcp->is_listener = was_listened_on[port] = true;
    listeners = g_slist_prepend(listeners, tcp);
    return true;
}

Tcp *tcp_arrive(Tcp *listener, const TcpFarEnd *far, uint32_t id, uint16_t far_port) {
    Tcp *tcp = listener->owner->new_end(listener);
    tcp->far = far;
    tcp->id = id;
    tcp->port = listener->port;
    tcp->far_port = far_port;
    return tcp;
}

void tcp_make_room(Tcp *tcp, size_t size, Nanos time) {
    tcp->room += size;
    tcp->owner->changed(tcp, time);
}

void tcp_receive(Tcp *tcp, const void *bytes, size_t size, Nanos time) {
    tcp->owner->receives(tcp, bytes, size, time);
    if (!tcp->received)
        tcp->received = g_byte_array_sized_new((guint)size);
    g_byte_array_append(tcp->received, bytes, (guint)size);
    tcp->owner->changed(tcp, time);
}

void tcp_receive_fin(Tcp *tcp, Nanos time) {
    tcp->has_fin = true;
    tcp->owner->changed(tcp, time);
}

void tcp_receive_reset(Tcp *tcp, Nanos time) {
    if (tcp->is_reset)
        return;
    tcp->is_reset = true;
    tcp->error = tcp->has_fin ? EPIPE : ECONNRESET;
    tcp->owner->changed(tcp, time);
}

/* Both ends are in this page. */

static void send_to_peer(Tcp *tcp, const void *bytes, size_t size) {
    tcp_receive(tcp->far_data, bytes, size, TCP_NOW);
}

static void tell_peer_of_room(Tcp *tcp, size_t size) {
    tcp_make_room(tcp->far_data, size, TCP_NOW);
}

static void shut_down_to_peer(Tcp *tcp) {
    tcp_receive_fin(tcp->far_data, TCP_NOW);
}

static void leave_peer(Tcp *tcp, bool resets) {
    Tcp *peer = tcp->far_data;
    peer->far = NULL;
    if (resets || tcp_unread(tcp))
        tcp_receive_reset(peer, TCP_NOW);
    else
        tcp_receive_fin(peer, TCP_NOW);
}

void tcp_connect(Tcp *tcp, uint16_t port) {
    static const TcpFarEnd peer = {send_to_peer, tell_peer_of_room, shut_down_to_peer, leave_peer};
    Tcp *listener = tcp_listener(port);
    tcp->id = tcp_new_id();
    tcp->port = tcp_free_port();
    tcp->far_port = port;
    if (!listener) {
        tcp->is_reset = true;
        tcp->error = ECONNREFUSED;
        return;
    }
    Tcp *served = tcp_arrive(listener, &peer, tcp_new_id(), tcp->port);
    served->far_data = tcp;
    tcp->far = &peer;
    tcp->far_data = served;
    tcp->room = BYTES_IN_FLIGHT;
    tcp_make_room(served, BYTES_IN_FLIGHT, TCP_NOW);
}

size_t tcp_unread(const Tcp *tcp) {
    return tcp->received ? tcp->received->len - tcp->read_up_to : 0;
}

bool tcp_is_readable(const Tcp *tcp) {
    return tcp_unread(tcp) || tcp->has_fin || tcp->is_reset;
}

static int take_error(Tcp *tcp) {
    int error = tcp->error;
    tcp->error = 0;
    return error;
}

gssize tcp_read(Tcp *tcp, void *bytes, size_t size) {
    size = MIN(size, tcp_unread(tcp));
    if (!size)
        return tcp->has_fin ? 0 : -take_error(tcp);
    memcpy(bytes, tcp->received->data + tcp->read_up_to, size);
    tcp->read_up_to += size;
    if (tcp->read_up_to >= tcp_unread(tcp)) {
        g_byte_array_remove_range(tcp->received, 0, (guint)tcp->read_up_to);
        tcp->read_up_to = 0;
    }
    if (tcp->far)
        tcp->far->took(tcp, size);
    return (gssize)size;
}

gssize tcp_write(Tcp *tcp, const void *bytes, size_t size) {
    if (tcp->is_reset || tcp->sent_fin)
        return tcp->error ? -take_error(tcp) : -EPIPE;
    size = MIN(size, tcp->room);
    tcp->room -= size;
    if (size && tcp->far)
        tcp->far->send(tcp, bytes, size);
    else if (size) /* only now does it learn that the other end is closed for good */
        tcp_receive_reset(tcp, TCP_NOW);
    return (gssize)size;
}

void tcp_shut_down(Tcp *tcp) {
    tcp->sent_fin = true;
    if (tcp->far)
        tcp->far->shut_down(tcp);
}

void tcp_close(Tcp *tcp, bool resets) {
    if (tcp->is_listener)
        listeners = g_slist_remove(listeners, tcp);
    const TcpFarEnd *far = g_steal_pointer(&tcp->far);
    if (far)
        far->close(tcp, resets);
    g_clear_pointer(&tcp->received, g_byte_array_unref);
}
