#include "app/page/network/visits.h"

#include "engine/trace/request_log.h"

#include <http_parser.h>
#include <string.h>

struct VisitReader {
    GAsyncQueue *visits;
    http_parser parser;
    Visit visit;
    size_t size; /* of its text, or of what that would have been */
    bool has_body;
};

VisitReader *visit_reader_new(GAsyncQueue *visits, uint16_t port) {
    VisitReader *reader = g_new0(VisitReader, 1);
    reader->visits = visits;
    reader->visit.port = port;
    http_parser_init(&reader->parser, HTTP_REQUEST);
    reader->parser.data = reader;
    return reader;
}

void visit_reader_free(VisitReader *reader) {
    g_free(reader);
}

static bool fits(const VisitReader *reader) {
    return reader->size < sizeof reader->visit.input.event.text;
}

static void append(VisitReader *reader, const char *text, size_t size) {
    reader->size += size;
    if (fits(reader))
        memcpy(reader->visit.input.event.text + reader->size - size, text, size);
}

static int on_begin(http_parser *parser) {
    VisitReader *reader = parser->data;
    reader->visit.input = (ScriptedInput){monotonic_time(), {.type = INPUT_REQUEST}};
    reader->size = 0;
    reader->has_body = false;
    return 0;
}

static int on_path(http_parser *parser, const char *text, size_t size) {
    VisitReader *reader = parser->data;
    if (!reader->size) {
        const char *method = http_method_str(parser->method);
        append(reader, method, strlen(method));
        append(reader, " ", 1);
    }
    append(reader, text, size);
    return 0;
}

static int on_body(http_parser *parser, const char *text, size_t size) {
    VisitReader *reader = parser->data;
    if (!reader->has_body)
        append(reader, " ", 1);
    reader->has_body = true;
    append(reader, text, size);
    return 0;
}

static bool has_room(const VisitReader *reader) {
    return g_async_queue_length(reader->visits) < VISITS_KEPT;
}

static int on_end(http_parser *parser) {
    VisitReader *reader = parser->data;
    if (fits(reader) && !parser->upgrade && has_room(reader) &&
        g_utf8_validate_len(reader->visit.input.event.text, reader->size, NULL))
        g_async_queue_push(reader->visits, g_memdup2(&reader->visit, sizeof reader->visit));
    return 0;
}

void visit_reader_read(VisitReader *reader, const char *bytes, size_t size) {
    static const http_parser_settings settings = {.on_message_begin = on_begin,
                                                  .on_url = on_path,
                                                  .on_body = on_body,
                                                  .on_message_complete = on_end};
    /* After an error the parser takes no more, and after an upgrade the bytes are not HTTP. */
    if (has_room(reader) && !reader->parser.upgrade)
        http_parser_execute(&reader->parser, &settings, bytes, size);
}

static int compare_times(const void *a, const void *b) {
    Nanos difference = ((const ScriptedInput *)a)->time - ((const ScriptedInput *)b)->time;
    return (difference > 0) - (difference < 0);
}

void visits_take(GAsyncQueue *visits, const Trace *trace, Nanos epoch, GArray *inputs) {
    guint before = inputs->len;
    for (Visit *visit; (visit = g_async_queue_try_pop(visits)); g_free(visit)) {
        Nanos time = visit->input.time - epoch;
        const Server *server = request_log_server(trace_requests(trace), time);
        visit->input.time = MAX(time - trace_loaded(trace), 0);
        if (server && server->speaks_http && server->port == visit->port)
            g_array_append_val(inputs, visit->input);
    }
    if (inputs->len > before)
        g_array_sort(inputs, compare_times);
}
