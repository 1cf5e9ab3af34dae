/* One client's connection to a page's server. Neither side can make the app hold more than a
   window of its bytes. */
#include "app/page/network/harbor_private.h"

#include "app/page/network/visits.h"

#include <netinet/tcp.h>
#include <string.h>

/* The system's buffer is kept from filling, so that at the close it has room for the last window.
   Only the system can still send that to a slow client when the app has gone. */
enum { UNSENT_WHILE_OPEN = 4 * TRAFFIC_WINDOW };

typedef struct {
    uv_tcp_t tcp;
    uv_shutdown_t shutdown;
    VisitReader *reader;
    uint32_t number;
    size_t room;         /* for the client's bytes, in the page */
    size_t owed;         /* the page's bytes that it has had no TRAFFIC_TOOK for */
    size_t sent;         /* those of them that have gone out */
    bool is_known;       /* the page has not closed it */
    GByteArray *backlog; /* of the page's bytes, behind the write that is queued */
    bool has_socket, is_writing, client_has_ended, page_has_ended;
} Berth;

static Harbor *harbor_of(const Berth *berth) {
    return berth->tcp.loop->data;
}

static uv_stream_t *stream_of(Berth *berth) {
    return (uv_stream_t *)&berth->tcp;
}

static void limit_unsent(Berth *berth, int size) {
    int fd = -1;
    uv_fileno((uv_handle_t *)&berth->tcp, &fd);
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &size, sizeof size);
}

static void tell_page(const Berth *berth, TrafficVerb verb, size_t number, const void *bytes) {
    if (berth->is_known)
        traffic_append(harbor_of(berth)->to_page,
                       (TrafficHeader){verb, .connection = berth->number, (uint32_t)number}, bytes);
}

static void free_if_unused(Berth *berth) {
    if (berth->has_socket || berth->is_known)
        return;
    harbor_of(berth)->connections--;
    g_byte_array_unref(berth->backlog);
    visit_reader_free(berth->reader);
    g_free(berth);
}

static void on_closed(uv_handle_t *handle) {
    Berth *berth = (Berth *)handle;
    berth->has_socket = false;
    free_if_unused(berth);
}

static bool is_broken(const Berth *berth) {
    return uv_is_closing((const uv_handle_t *)&berth->tcp);
}

void berth_drop(uv_handle_t *handle) {
    if (uv_is_closing(handle))
        return;
    tell_page((Berth *)handle, TRAFFIC_RESET, 0, NULL);
    uv_close(handle, on_closed);
}

static void drop(Berth *berth) {
    berth_drop((uv_handle_t *)&berth->tcp);
}

static void lend_buffer(uv_handle_t *handle, G_GNUC_UNUSED size_t wanted, uv_buf_t *buffer) {
    const Berth *berth = (Berth *)handle;
    Harbor *harbor = harbor_of(berth);
    *buffer = uv_buf_init(harbor->bytes, (unsigned)MIN(berth->room, sizeof harbor->bytes));
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    Berth *berth = (Berth *)stream;
    if (size > 0) {
        tell_page(berth, TRAFFIC_DATA, (size_t)size, buffer->base);
        visit_reader_read(berth->reader, buffer->base, (size_t)size);
        berth->room -= (size_t)size;
        if (!berth->room)
            uv_read_stop(stream);
    } else if (size == UV_EOF) {
        berth->client_has_ended = true;
        tell_page(berth, TRAFFIC_END, 0, NULL);
    } else if (size < 0) {
        drop(berth);
    }
}

static void make_room(Berth *berth, size_t size) {
    bool was_full = !berth->room;
    berth->room += size;
    if (was_full && berth->room && !berth->client_has_ended && !is_broken(berth))
        uv_read_start(stream_of(berth), lend_buffer, on_read);
}

void berth_open(Harbor *harbor, uv_stream_t *listener, uint16_t port) {
    Berth *berth = g_new0(Berth, 1);
    berth->has_socket = true;
    berth->reader = visit_reader_new(harbor->visits, port);
    berth->backlog = g_byte_array_new();
    harbor->connections++;
    uv_tcp_init(&harbor->loop, &berth->tcp);
    if (uv_accept(listener, stream_of(berth)) != 0) {
        drop(berth);
        return;
    }
    struct sockaddr_in client = {0};
    uv_tcp_getpeername(&berth->tcp, (struct sockaddr *)&client, &(int){sizeof client});
    uv_tcp_nodelay(&berth->tcp, true);
    limit_unsent(berth, UNSENT_WHILE_OPEN);
    do
        berth->number = ++harbor->last_connection;
    while (g_hash_table_contains(harbor->berths, GUINT_TO_POINTER(berth->number)));
    berth->is_known = true;
    g_hash_table_insert(harbor->berths, GUINT_TO_POINTER(berth->number), berth);
    traffic_append(harbor->to_page,
                   (TrafficHeader){TRAFFIC_OPEN, port, berth->number, ntohs(client.sin_port)},
                   NULL);
    make_room(berth, TRAFFIC_WINDOW);
}

gssize stream_send(uv_stream_t *stream, const void *bytes, size_t size, uv_write_cb done) {
    int sent = uv_try_write(stream, (uv_buf_t[]){uv_buf_init((char *)bytes, (unsigned)size)}, 1);
    if (sent < 0 && sent != UV_EAGAIN)
        return sent;
    size_t left = size - (size_t)MAX(sent, 0);
    if (!left)
        return 0;
    uv_write_t *request = g_malloc(sizeof *request + left);
    request->data = GSIZE_TO_POINTER(left);
    char *copy = memcpy(request + 1, (const char *)bytes + size - left, left);
    int error = uv_write(request, stream, (uv_buf_t[]){uv_buf_init(copy, (unsigned)left)}, 1, done);
    if (error)
        g_free(request);
    return error ? error : (gssize)left;
}

static void count_sent(Berth *berth, size_t size) {
    berth->sent += size;
    if (berth->sent < TRAFFIC_WINDOW / 2)
        return;
    tell_page(berth, TRAFFIC_TOOK, berth->sent, NULL);
    berth->owed -= berth->sent;
    berth->sent = 0;
}

static void close_if_done(Berth *berth) {
    if (!berth->is_known && berth->owed == berth->sent)
        drop(berth);
}

static void send_backlog(Berth *berth);

static void on_written(uv_write_t *request, int status) {
    Berth *berth = (Berth *)request->handle;
    size_t size = GPOINTER_TO_SIZE(request->data);
    g_free(request);
    berth->is_writing = false;
    if (status < 0) {
        drop(berth);
        return;
    }
    count_sent(berth, size);
    send_backlog(berth);
    close_if_done(berth);
}

static void on_shut_down(G_GNUC_UNUSED uv_shutdown_t *request, G_GNUC_UNUSED int status) {}

/* One write is queued at a time, since each costs memory however few its bytes. */
static void send_backlog(Berth *berth) {
    GByteArray *backlog = berth->backlog;
    if (berth->is_writing || is_broken(berth))
        return;
    if (backlog->len) {
        gssize queued = stream_send(stream_of(berth), backlog->data, backlog->len, on_written);
        if (queued < 0) {
            drop(berth);
            return;
        }
        berth->is_writing = queued > 0;
        count_sent(berth, backlog->len - (size_t)queued);
        g_byte_array_set_size(backlog, 0);
    }
    if (berth->page_has_ended && uv_is_writable(stream_of(berth)))
        uv_shutdown(&berth->shutdown, stream_of(berth), on_shut_down);
}

static void forget(Berth *berth, bool resets) {
    berth->is_known = false;
    if (!berth->has_socket) {
        free_if_unused(berth);
        return;
    }
    if (is_broken(berth))
        return;
    limit_unsent(berth, INT_MAX);
    if (!resets)
        close_if_done(berth);
    else if (uv_tcp_close_reset(&berth->tcp, on_closed) != 0)
        drop(berth);
}

bool berth_hear(Harbor *harbor, TrafficHeader header, const void *bytes) {
    Berth *berth = g_hash_table_lookup(harbor->berths, GUINT_TO_POINTER(header.connection));
    if (!berth)
        return false;
    if (header.verb == TRAFFIC_CLOSE) {
        g_hash_table_remove(harbor->berths, GUINT_TO_POINTER(header.connection));
        forget(berth, header.number);
    } else if (header.verb == TRAFFIC_TOOK && header.number <= TRAFFIC_WINDOW - berth->room) {
        make_room(berth, header.number);
    } else if (header.verb == TRAFFIC_END) {
        berth->page_has_ended = true;
        send_backlog(berth);
    } else if (header.verb == TRAFFIC_DATA && !berth->page_has_ended &&
               header.number <= TRAFFIC_WINDOW - berth->owed) {
        berth->owed += header.number;
        g_byte_array_append(berth->backlog, bytes, header.number);
        send_backlog(berth);
    } else {
        return false;
    }
    return true;
}

static gboolean forget_entry(G_GNUC_UNUSED void *number, void *berth, G_GNUC_UNUSED void *unused) {
    forget(berth, false);
    return true;
}

void berths_close(Harbor *harbor) {
    g_hash_table_foreach_remove(harbor->berths, forget_entry, NULL);
}
