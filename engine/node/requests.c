#include "engine/node/requests.h"

#include <http_parser.h>
#include <string.h>

enum { PATH_KEPT = 200, BODY_KEPT = 120, UNDECODABLE = 0xfffd };

typedef struct {
    Requests *requests;
    http_parser parser;
    GString *path;
    Nanos time; /* of the bytes that are being parsed */
    bool is_by_user;
    GQueue waiting, started; /* ids, oldest first */
} Connection;

struct Requests {
    Host *host;
    GMutex lock;
    GHashTable *connections; /* by their ids */
    size_t last_id;
};

static void free_connection(void *data) {
    Connection *connection = data;
    g_string_free(connection->path, TRUE);
    g_queue_clear(&connection->waiting);
    g_queue_clear(&connection->started);
    g_free(connection);
}

static Connection *find_connection(Requests *requests, uint32_t connection_id) {
    Connection *connection =
        g_hash_table_lookup(requests->connections, GUINT_TO_POINTER(connection_id));
    if (connection)
        return connection;
    connection = g_new0(Connection, 1);
    connection->requests = requests;
    connection->path = g_string_new(NULL);
    http_parser_init(&connection->parser, HTTP_REQUEST);
    connection->parser.data = connection;
    g_hash_table_insert(requests->connections, GUINT_TO_POINTER(connection_id), connection);
    return connection;
}

static Nanos now(const Requests *requests) {
    return clock_peek(host_clock(requests->host));
}

/* Unlike recorder_write, this lets the jobs of a flood stay folded. */
static void write_event(Requests *requests, Record record, const char *text) {
    record.type = RECORD_REQUEST;
    record.time = now(requests);
    recorder_write_at(host_recorder(requests->host), record, text);
}

static void arrive(Connection *connection, const char *method, const char *path) {
    Requests *requests = connection->requests;
    char text[PATH_KEPT + 32];
    g_snprintf(text, sizeof text, "%.16s %.*s", method, PATH_KEPT, path);
    g_queue_push_tail(&connection->waiting, GSIZE_TO_POINTER(++requests->last_id));
    write_event(requests,
                (Record){.kind = REQUEST_ARRIVES,
                         .id = requests->last_id,
                         .due = connection->time,
                         .flags = connection->is_by_user ? REQUEST_BY_USER : 0},
                text);
}

static int on_path(http_parser *parser, const char *text, size_t size) {
    GString *path = ((Connection *)parser->data)->path;
    g_string_append_len(path, text, (gssize)MIN(size, PATH_KEPT - path->len));
    return 0;
}

static int on_head(http_parser *parser) {
    Connection *connection = parser->data;
    arrive(connection, http_method_str(parser->method), connection->path->str);
    g_string_truncate(connection->path, 0);
    return 0;
}

void requests_see_bytes(Requests *requests, uint32_t connection_id, bool is_by_user, Nanos time,
                        const void *bytes, size_t size) {
    static const http_parser_settings settings = {.on_url = on_path,
                                                  .on_headers_complete = on_head};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&requests->lock);
    Connection *connection = find_connection(requests, connection_id);
    connection->time = time;
    connection->is_by_user = is_by_user;
    /* After an error the parser takes no more, and after an upgrade the bytes are not HTTP. */
    if (size && !connection->parser.upgrade)
        http_parser_execute(&connection->parser, &settings, bytes, size);
}

void requests_connection_closes(Requests *requests, uint32_t connection_id) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&requests->lock);
    Connection *connection =
        g_hash_table_lookup(requests->connections, GUINT_TO_POINTER(connection_id));
    if (!connection)
        return;
    for (void *id; (id = g_queue_pop_head(&connection->started)) ||
                   (id = g_queue_pop_head(&connection->waiting));)
        write_event(requests, (Record){.kind = REQUEST_DROPPED, .id = GPOINTER_TO_SIZE(id)}, NULL);
    g_hash_table_remove(requests->connections, GUINT_TO_POINTER(connection_id));
}

/* (connection, method, path): the next request on it goes to its handler. Returns its id. */
static void request_starts(VmCall *call, void *context) {
    Requests *requests = context;
    uint32_t connection_id = (uint32_t)vm_arg_number(call, 0);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&requests->lock);
    Connection *connection = find_connection(requests, connection_id);
    /* A script may hand a server any stream, whose bytes have not come this way. */
    if (g_queue_is_empty(&connection->waiting)) {
        connection->time = now(requests);
        arrive(connection, vm_arg_string(call, 1, NULL), vm_arg_string(call, 2, NULL));
    }
    void *id = g_queue_pop_head(&connection->waiting);
    g_queue_push_tail(&connection->started, id);
    write_event(requests, (Record){.kind = REQUEST_STARTS, .id = GPOINTER_TO_SIZE(id)}, NULL);
    vm_return(call, vm_number((double)GPOINTER_TO_SIZE(id)));
}

/* Of an image or a compressed body, that is next to nothing. */
static void cut_where_text_ends(char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(letter) || letter == UNDECODABLE ||
            (g_unichar_iscntrl(letter) && !g_unichar_isspace(letter)))
            break;
    }
    *text = '\0';
}

/* (connection, id, status, the start of the body as text): its response is whole. With no id, the
   server has refused the next request, which reached no handler. */
static void request_answered(VmCall *call, void *context) {
    Requests *requests = context;
    void *connection_id = GUINT_TO_POINTER((uint32_t)vm_arg_number(call, 0));
    Record record = {.kind = REQUEST_ANSWERED,
                     .id = (size_t)vm_arg_number(call, 1),
                     .http_status = (uint16_t)vm_arg_number(call, 2)};
    char body[BODY_KEPT + 1];
    g_strlcpy(body, vm_arg_string(call, 3, NULL), sizeof body);
    cut_where_text_ends(body);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&requests->lock);
    Connection *connection = g_hash_table_lookup(requests->connections, connection_id);
    if (!connection)
        return;
    if (!record.id)
        record.id = GPOINTER_TO_SIZE(g_queue_pop_head(&connection->waiting));
    else if (!g_queue_remove(&connection->started, GSIZE_TO_POINTER(record.id)))
        return;
    if (record.id)
        write_event(requests, record, body);
}

void requests_server_listens(Requests *requests, uint32_t server, uint16_t port, unsigned flags) {
    recorder_write(host_recorder(requests->host),
                   (Record){.type = RECORD_SERVER,
                            .kind = SERVER_LISTENS,
                            .id = server,
                            .port = port,
                            .flags = (uint8_t)flags},
                   NULL);
}

void requests_server_closes(Requests *requests, uint32_t server) {
    recorder_write(host_recorder(requests->host),
                   (Record){.type = RECORD_SERVER, .kind = SERVER_CLOSES, .id = server}, NULL);
}

GBytes *request_input_bytes(const InputEvent *event, uint16_t port) {
    g_auto(GStrv) parts = g_strsplit(event->text, " ", 3);
    const char *path = parts[0] && parts[1] ? parts[1] : "/";
    const char *body = g_strv_length(parts) == 3 ? parts[2] : "";
    g_autofree char *escaped = g_uri_escape_string(path, "!$%&'()*+,/:;=?@[]", FALSE);
    GString *bytes = g_string_new(NULL);
    g_string_printf(bytes, "%s %s HTTP/1.1\r\nHost: localhost:%u\r\nConnection: close\r\n",
                    parts[0] ? parts[0] : "GET", escaped, port);
    if (*body)
        g_string_append_printf(bytes, "Content-Type: %s\r\nContent-Length: %zu\r\n",
                               strchr("{[", *body) ? "application/json" : "text/plain",
                               strlen(body));
    g_string_append_printf(bytes, "\r\n%s", body);
    return g_string_free_to_bytes(bytes);
}

Requests *requests_new(Host *host) {
    static const VmFunction natives[] = {
        {"nodeRequestStarts", request_starts},
        {"nodeRequestAnswered", request_answered},
    };
    Requests *requests = g_new0(Requests, 1);
    requests->host = host;
    g_mutex_init(&requests->lock);
    requests->connections = g_hash_table_new_full(NULL, NULL, NULL, free_connection);
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), requests);
    return requests;
}

void requests_free(Requests *requests) {
    g_hash_table_unref(requests->connections);
    g_mutex_clear(&requests->lock);
    g_free(requests);
}
