#include "engine/node/net/traffic.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#define USUAL_HOLD (MILLISECOND / 2)
#define LONGEST_HOLD (2 * MILLISECOND)

void traffic_append(GByteArray *stream, TrafficHeader header, const void *bytes) {
    g_byte_array_append(stream, (const guint8 *)&header, sizeof header);
    if (bytes)
        g_byte_array_append(stream, bytes, header.number);
}

bool traffic_parse(GByteArray *stream,
                   bool (*hear)(void *context, TrafficHeader header, const void *bytes),
                   void *context) {
    size_t at = 0;
    for (TrafficHeader header; stream->len - at >= sizeof header;) {
        memcpy(&header, stream->data + at, sizeof header);
        size_t size = header.verb == TRAFFIC_DATA ? header.number : 0;
        if (size > TRAFFIC_WINDOW)
            return false;
        if (stream->len - at < sizeof header + size)
            break;
        if (!hear(context, header, stream->data + at + sizeof header))
            return false;
        at += sizeof header + size;
    }
    g_byte_array_remove_range(stream, 0, (guint)at);
    return true;
}

/* A Tcp's far_data. */
typedef struct {
    uint32_t number; /* the app's for it */
    uint32_t taken;  /* and not yet told */
} Connection;

/* A listener that waits for the app's answer. */
typedef struct {
    Tcp *tcp;
    int error;
    bool is_answered;
} Applicant;

/* The lock of tcp.h guards it. */
static struct {
    int fd;
    Nanos epoch;
    GHashTable *connections; /* Tcp by the app's number, from the first listen on */
    GByteArray *outbox;
    Nanos held_since;
    int timer;
    bool holds, timer_is_set;
    GQueue applicants;
    GCond answered;
    bool is_gone;
} app = {.fd = -1};

void traffic_use(int fd) {
    app.fd = fd;
}

bool traffic_reaches_app(void) {
    return app.fd >= 0;
}

/* It does not wait long, since the app is always reading. */
static void flush(void) {
    for (size_t at = 0; at < app.outbox->len;) {
        ssize_t sent = send(app.fd, app.outbox->data + at, app.outbox->len - at, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            break;
        at += (size_t)MAX(sent, 0);
    }
    g_byte_array_set_size(app.outbox, 0);
}

static void tell_app(TrafficHeader header, const void *bytes) {
    if (!app.outbox->len)
        app.held_since = monotonic_time();
    traffic_append(app.outbox, header, bytes);
    if (!app.holds || app.outbox->len > TRAFFIC_WINDOW || header.verb == TRAFFIC_LISTEN) {
        flush();
    } else if (!app.timer_is_set) {
        app.timer_is_set = true;
        timerfd_settime(app.timer, 0, &(struct itimerspec){.it_value.tv_nsec = LONGEST_HOLD}, NULL);
    }
}

void traffic_hold(bool holds) {
    app.holds = holds;
    if (app.outbox && app.outbox->len && (!holds || monotonic_time() - app.held_since > USUAL_HOLD))
        flush();
}

static void tell_about(const Tcp *tcp, TrafficVerb verb, size_t number, const void *bytes) {
    const Connection *connection = tcp->far_data;
    tell_app((TrafficHeader){verb, .connection = connection->number, (uint32_t)number}, bytes);
}

static void send_data(Tcp *tcp, const void *bytes, size_t size) {
    tell_about(tcp, TRAFFIC_DATA, size, bytes);
}

static void tell_of_room(Tcp *tcp, size_t size) {
    Connection *connection = tcp->far_data;
    connection->taken += (uint32_t)size;
    if (connection->taken < TRAFFIC_WINDOW / 2)
        return;
    tell_about(tcp, TRAFFIC_TOOK, connection->taken, NULL);
    connection->taken = 0;
}

static void send_end(Tcp *tcp) {
    tell_about(tcp, TRAFFIC_END, 0, NULL);
}

static void close_connection(Tcp *tcp, bool resets) {
    Connection *connection = tcp->far_data;
    tell_about(tcp, TRAFFIC_CLOSE, resets, NULL);
    g_hash_table_remove(app.connections, GUINT_TO_POINTER(connection->number));
    g_free(connection);
}

static void close_port(Tcp *tcp, G_GNUC_UNUSED bool resets) {
    tell_app((TrafficHeader){TRAFFIC_UNLISTEN, .number = tcp->port}, NULL);
}

static void open_connection(TrafficHeader header, Nanos time) {
    static const TcpFarEnd client = {send_data, tell_of_room, send_end, close_connection};
    Tcp *listener = tcp_listener(header.port);
    if (!listener) {
        tell_app((TrafficHeader){TRAFFIC_CLOSE, .connection = header.connection, 1}, NULL);
        return;
    }
    Tcp *tcp = tcp_arrive(listener, &client, tcp_new_id(), (uint16_t)header.number);
    tcp->far_data = g_memdup2(&(Connection){header.connection, 0}, sizeof(Connection));
    tcp->is_outside = true;
    g_hash_table_insert(app.connections, GUINT_TO_POINTER(header.connection), tcp);
    tcp_make_room(tcp, TRAFFIC_WINDOW, time);
}

/* On this thread, so that the listener is there for the connection that may come next. */
static void answer_applicant(uint16_t port, int error) {
    static const TcpFarEnd open_port = {.close = close_port};
    Applicant *applicant = g_queue_pop_head(&app.applicants);
    applicant->error = port && !tcp_listen(applicant->tcp, port) ? EADDRINUSE : error;
    applicant->tcp->far = applicant->error ? NULL : &open_port;
    applicant->is_answered = true;
    g_cond_broadcast(&app.answered);
}

static bool hear(void *context, TrafficHeader header, const void *bytes) {
    Nanos time = *(const Nanos *)context;
    Tcp *tcp = g_hash_table_lookup(app.connections, GUINT_TO_POINTER(header.connection));
    if (header.verb == TRAFFIC_LISTENS)
        answer_applicant(header.port, (int)header.number);
    else if (header.verb == TRAFFIC_OPEN)
        open_connection(header, time);
    else if (tcp && header.verb == TRAFFIC_DATA)
        tcp_receive(tcp, bytes, header.number, time);
    else if (tcp && header.verb == TRAFFIC_TOOK)
        tcp_make_room(tcp, header.number, time);
    else if (tcp && header.verb == TRAFFIC_END)
        tcp_receive_fin(tcp, time);
    else if (tcp)
        tcp_receive_reset(tcp, time);
    return true;
}

/* False once the app has gone. */
static bool read_from_app(GByteArray *stream) {
    static guint8 bytes[TRAFFIC_WINDOW];
    ssize_t size = recv(app.fd, bytes, sizeof bytes, 0);
    if (size <= 0)
        return size < 0 && errno == EINTR;
    g_byte_array_append(stream, bytes, (guint)size);
    tcp_lock();
    traffic_parse(stream, hear, &(Nanos){monotonic_time() - app.epoch});
    tcp_unlock();
    return true;
}

/* A script may answer and then freeze. */
static void end_long_hold(void) {
    if (read(app.timer, &(uint64_t){0}, sizeof(uint64_t)) < 0)
        return;
    tcp_lock();
    app.timer_is_set = false;
    flush();
    tcp_unlock();
}

/* A thread of its own, so that what comes during a freeze is seen to wait. */
static void *listen_to_app(G_GNUC_UNUSED void *unused) {
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (bool is_there = true; is_there;) {
        struct pollfd sources[] = {{app.fd, .events = POLLIN}, {app.timer, .events = POLLIN}};
        poll(sources, G_N_ELEMENTS(sources), -1);
        if (sources[1].revents)
            end_long_hold();
        is_there = !sources[0].revents || read_from_app(stream);
    }
    tcp_lock();
    app.is_gone = true;
    while (app.applicants.length)
        answer_applicant(0, ENETDOWN);
    tcp_unlock();
    return NULL;
}

int traffic_listen(Tcp *listener, uint16_t port, Nanos epoch) {
    if (app.is_gone)
        return ENETDOWN;
    if (!app.connections) {
        app.epoch = epoch;
        app.connections = g_hash_table_new(NULL, NULL);
        app.outbox = g_byte_array_new();
        app.timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
        g_thread_unref(g_thread_new("traffic", listen_to_app, NULL));
    }
    Applicant applicant = {.tcp = listener};
    g_queue_push_tail(&app.applicants, &applicant);
    tell_app((TrafficHeader){TRAFFIC_LISTEN, .number = port}, NULL);
    while (!applicant.is_answered)
        tcp_wait(&app.answered);
    return applicant.error;
}
