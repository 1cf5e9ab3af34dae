#include "app/page/network/harbor_private.h"

#include "engine/base/error.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { GRACE_MS = 1000 };         /* for slow clients, once the page has gone */
enum { FILES_FOR_THE_APP = 256 }; /* that connections must leave */
/* A sound page always reads, and has a window of each connection coming at most. */
#define MOST_UNREAD_BY_PAGE ((size_t)HARBOR_MOST_CONNECTIONS * TRAFFIC_WINDOW)

typedef struct {
    uv_tcp_t tcp;
    uint16_t number;
    bool has_waiting; /* libuv accepts no more until this one is taken */
} Port;

static GMutex lock;
static GCond changed;
static int harbors;
static bool is_held[UINT16_MAX + 1]; /* by any harbor, for each port */

static void free_handle(uv_handle_t *handle) {
    g_free(handle);
}

static void close_port(void *port) {
    g_mutex_lock(&lock);
    is_held[((Port *)port)->number] = false;
    uv_close(port, free_handle);
    g_mutex_unlock(&lock);
}

static void admit(G_GNUC_UNUSED void *number, void *entry, void *context) {
    Port *port = entry;
    Harbor *harbor = context;
    if (!port->has_waiting || harbor->connections >= harbor->most_connections)
        return;
    port->has_waiting = false;
    berth_open(harbor, (uv_stream_t *)&port->tcp, port->number);
}

static void on_connection(uv_stream_t *stream, int status) {
    ((Port *)stream)->has_waiting = status == 0;
    admit(NULL, stream, stream->loop->data);
}

/* The usual limit of 1,024 open files is there for select(), which the app does not use. */
static size_t make_room_for_connections(void) {
    enum { WANTED = 4 * HARBOR_MOST_CONNECTIONS };
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, MIN(files.rlim_max, WANTED));
    setrlimit(RLIMIT_NOFILE, &files);
    return CLAMP(files.rlim_cur, FILES_FOR_THE_APP + 1,
                 FILES_FOR_THE_APP + HARBOR_MOST_CONNECTIONS) -
           FILES_FOR_THE_APP;
}

/* With the lock held. Gives the port's number, or a negative errno. */
static int open_port(Harbor *harbor, uint16_t number) {
    if (g_hash_table_size(harbor->ports) >= HARBOR_MOST_PORTS)
        return UV_EMFILE;
    if (is_held[number])
        return -TRAFFIC_PORT_IS_HELD;
    harbor->most_connections = make_room_for_connections();
    Port *port = g_new0(Port, 1);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(number),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    uv_tcp_init(&harbor->loop, &port->tcp);
    int error = uv_tcp_bind(&port->tcp, (struct sockaddr *)&address, 0);
    if (!error)
        error = uv_listen((uv_stream_t *)&port->tcp, SOMAXCONN, on_connection);
    if (!error)
        error = uv_tcp_getsockname(&port->tcp, (struct sockaddr *)&address, &(int){sizeof address});
    if (error) {
        uv_close((uv_handle_t *)&port->tcp, free_handle);
        return error;
    }
    port->number = ntohs(address.sin_port);
    is_held[port->number] = true;
    g_hash_table_insert(harbor->ports, GUINT_TO_POINTER(port->number), port);
    return port->number;
}

static bool hear(void *context, TrafficHeader header, const void *bytes) {
    Harbor *harbor = context;
    if (header.verb == TRAFFIC_UNLISTEN)
        return g_hash_table_remove(harbor->ports, GUINT_TO_POINTER(header.number));
    if (header.verb != TRAFFIC_LISTEN)
        return berth_hear(harbor, header, bytes);
    g_mutex_lock(&lock);
    int outcome = open_port(harbor, (uint16_t)header.number);
    g_mutex_unlock(&lock);
    traffic_append(harbor->to_page,
                   (TrafficHeader){TRAFFIC_LISTENS, (uint16_t)MAX(outcome, 0),
                                   .number = (uint32_t)MAX(-outcome, 0)},
                   NULL);
    return true;
}

static void drop_if_connection(uv_handle_t *handle, G_GNUC_UNUSED void *unused) {
    if (handle->type == UV_TCP)
        berth_drop(handle);
}

static void on_grace_end(uv_timer_t *timer) {
    uv_walk(timer->loop, drop_if_connection, NULL);
}

static void leave_page(Harbor *harbor) {
    if (harbor->is_closing)
        return;
    harbor->is_closing = true;
    uv_close((uv_handle_t *)&harbor->page, NULL);
    uv_close((uv_handle_t *)&harbor->before_sleep, NULL);
    g_hash_table_remove_all(harbor->ports);
    berths_close(harbor);
    uv_timer_start(&harbor->grace, on_grace_end, GRACE_MS, 0);
    uv_unref((uv_handle_t *)&harbor->grace);
}

static bool hear_bytes(Harbor *harbor, ssize_t size) {
    g_byte_array_append(harbor->from_page, (const guint8 *)harbor->bytes, (guint)size);
    return traffic_parse(harbor->from_page, hear, harbor);
}

static void lend_buffer(uv_handle_t *handle, G_GNUC_UNUSED size_t wanted, uv_buf_t *buffer) {
    Harbor *harbor = handle->loop->data;
    *buffer = uv_buf_init(harbor->bytes, sizeof harbor->bytes);
}

static void on_page_read(uv_stream_t *stream, ssize_t size, G_GNUC_UNUSED const uv_buf_t *buffer) {
    Harbor *harbor = stream->loop->data;
    if (size < 0 || !hear_bytes(harbor, size))
        leave_page(harbor);
}

static void on_page_written(uv_write_t *request, G_GNUC_UNUSED int status) {
    Harbor *harbor = request->handle->loop->data;
    harbor->is_writing = false;
    g_free(request);
}

/* All that one turn has brought goes to the page in one write. */
static void before_sleep(uv_prepare_t *prepare) {
    Harbor *harbor = prepare->loop->data;
    GByteArray *news = harbor->to_page;
    g_hash_table_foreach(harbor->ports, admit, harbor);
    if (news->len > MOST_UNREAD_BY_PAGE) {
        leave_page(harbor);
    } else if (news->len && !harbor->is_writing) {
        harbor->is_writing =
            stream_send((uv_stream_t *)&harbor->page, news->data, news->len, on_page_written) > 0;
        g_byte_array_set_size(news, 0);
    }
}

/* A script may have answered just before it exited. The shutdown puts an end to what can come. */
static void hear_last_words(Harbor *harbor) {
    int fd = -1;
    uv_fileno((uv_handle_t *)&harbor->page, &fd);
    shutdown(fd, SHUT_RD);
    for (ssize_t size; (size = read(fd, harbor->bytes, sizeof harbor->bytes)) > 0;)
        if (!hear_bytes(harbor, size))
            break;
}

static void on_close_request(uv_async_t *request) {
    Harbor *harbor = request->loop->data;
    if (!harbor->is_closing)
        hear_last_words(harbor);
    leave_page(harbor);
    g_mutex_lock(&lock);
    uv_close((uv_handle_t *)request, NULL);
    harbor->ports_are_free = true;
    g_cond_broadcast(&changed);
    g_mutex_unlock(&lock);
}

static void *serve(void *context) {
    Harbor *harbor = context;
    /* libuv writes with write(), which signals this thread if the other end has gone. */
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);

    uv_run(&harbor->loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&harbor->grace, NULL);
    uv_run(&harbor->loop, UV_RUN_DEFAULT);
    uv_loop_close(&harbor->loop);
    g_async_queue_unref(harbor->visits);
    g_hash_table_unref(harbor->ports);
    g_hash_table_unref(harbor->berths);
    g_byte_array_unref(harbor->from_page);
    g_byte_array_unref(harbor->to_page);
    g_atomic_rc_box_release(harbor);
    g_mutex_lock(&lock);
    harbors--;
    g_cond_broadcast(&changed);
    g_mutex_unlock(&lock);
    return NULL;
}

/* Takes over `fd`. Without a harbor, which takes files of its own, a `listen` fails. */
static Harbor *open_harbor(int fd, GAsyncQueue *visits) {
    Harbor *harbor = g_atomic_rc_box_new0(Harbor);
    uv_loop_t *loop = &harbor->loop;
    if (uv_loop_init(loop) != 0) {
        close(fd);
        g_atomic_rc_box_release(harbor);
        return NULL;
    }
    loop->data = harbor;
    harbor->visits = g_async_queue_ref(visits);
    harbor->ports = g_hash_table_new_full(NULL, NULL, NULL, close_port);
    harbor->berths = g_hash_table_new(NULL, NULL);
    harbor->from_page = g_byte_array_new();
    harbor->to_page = g_byte_array_new();
    uv_async_init(loop, &harbor->close_request, on_close_request);
    uv_timer_init(loop, &harbor->grace);
    uv_prepare_init(loop, &harbor->before_sleep);
    uv_prepare_start(&harbor->before_sleep, before_sleep);
    uv_pipe_init(loop, &harbor->page, false);
    uv_pipe_open(&harbor->page, fd);
    uv_read_start((uv_stream_t *)&harbor->page, lend_buffer, on_page_read);
    g_mutex_lock(&lock);
    harbors++;
    g_mutex_unlock(&lock);
    g_thread_unref(g_thread_new("harbor", serve, g_atomic_rc_box_acquire(harbor)));
    return harbor;
}

int harbor_start(const RunInfo *run, GAsyncQueue *visits, Harbor **harbor, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        error_set(error, "cannot start a page: %s", g_strerror(errno));
        return -1;
    }
    if (run->host == HOST_NODE && run->clock == CLOCK_KIND_REAL)
        *harbor = open_harbor(ends[0], visits);
    else
        close(ends[0]);
    return ends[1];
}

void harbor_close(Harbor *harbor) {
    if (!harbor)
        return;
    g_mutex_lock(&lock);
    uv_async_send(&harbor->close_request);
    while (!harbor->ports_are_free)
        g_cond_wait(&changed, &lock);
    g_mutex_unlock(&lock);
    g_atomic_rc_box_release(harbor);
}

void harbors_finish(void) {
    g_mutex_lock(&lock);
    while (harbors)
        g_cond_wait(&changed, &lock);
    g_mutex_unlock(&lock);
}
