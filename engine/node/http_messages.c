/* A parse gives a list of events and calls no JavaScript, so nothing that a handler does can
   disturb the parser. js/http/reader.js knows the list's form. */
#include "engine/node/http_messages.h"

#include <http_parser.h>

typedef enum { EVENT_BEGIN, EVENT_HEAD, EVENT_BODY, EVENT_END, EVENT_REST, EVENT_ERROR } Event;

/* What the client knows about a response from its own method. These are http-parser's numbers. */
typedef enum { BODY_AS_DECLARED, BODY_ABSENT, BODY_IS_TUNNEL } Body;

typedef struct {
    http_parser parser;
    Body body;
    size_t head_size, largest_head;
    /* The target or the reason, and then each name and value, after a line break. As UTF-8. */
    GString *lines;
    bool is_in_name, has_ended_for_good;
    const char *fault; /* one that Node's parser finds and http-parser does not */
    /* During a parse. */
    const char *start, *end;
    GArray *events;
    GPtrArray *texts;
} Reader;

static void add(Reader *reader, const VmValue *values, guint count) {
    g_array_append_vals(reader->events, values, count);
}

static int refuse(Reader *reader, const char *code) {
    reader->fault = code;
    return -1;
}

static void trim_line(GString *lines) {
    size_t size = lines->len;
    while (size && (lines->str[size - 1] == ' ' || lines->str[size - 1] == '\t'))
        size--;
    g_string_truncate(lines, size);
}

static VmValue take_lines(Reader *reader) {
    trim_line(reader->lines);
    size_t size = reader->lines->len;
    char *text = g_memdup2(reader->lines->str, size + 1);
    g_ptr_array_add(reader->texts, text);
    g_string_truncate(reader->lines, 0);
    reader->head_size = 0;
    return vm_text(text, size);
}

/* Each byte of a head is a character of Latin-1. */
static int on_text(http_parser *parser, const char *text, size_t size) {
    Reader *reader = parser->data;
    reader->head_size += size;
    if (reader->head_size >= reader->largest_head)
        return refuse(reader, "HPE_HEADER_OVERFLOW");
    for (const char *end = text + size; text < end;) {
        const char *plain = text;
        while (text < end && (guchar)*text < 0x80)
            text++;
        g_string_append_len(reader->lines, plain, text - plain);
        if (text < end)
            g_string_append_unichar(reader->lines, (guchar)*text++);
    }
    return 0;
}

/* http-parser lets a line end in LF alone. This finds that where the line came in one read. */
static bool line_lacks_cr(const Reader *reader, const char *inside) {
    const char *lf = memchr(inside, '\n', (size_t)(reader->end - inside));
    return lf && lf > reader->start && lf[-1] != '\r';
}

static int on_target(http_parser *parser, const char *text, size_t size) {
    Reader *reader = parser->data;
    for (size_t i = 0; i < size; i++)
        if (!g_ascii_isgraph(text[i]))
            return refuse(reader, "HPE_INVALID_URL");
    if (line_lacks_cr(reader, text))
        return refuse(reader, "HPE_INVALID_VERSION");
    return on_text(parser, text, size);
}

static int on_name(http_parser *parser, const char *text, size_t size) {
    Reader *reader = parser->data;
    if (memchr(text, ' ', size))
        return refuse(reader, "HPE_INVALID_HEADER_TOKEN");
    if (!reader->is_in_name) {
        trim_line(reader->lines);
        g_string_append_c(reader->lines, '\n');
    }
    reader->is_in_name = true;
    return on_text(parser, text, size);
}

static int on_value(http_parser *parser, const char *text, size_t size) {
    Reader *reader = parser->data;
    if (size && line_lacks_cr(reader, text + size))
        return refuse(reader, "HPE_CR_EXPECTED");
    bool head_ends_in_lf = size && reader->end - (text + size) > 2 && text[size + 2] == '\n';
    if (head_ends_in_lf)
        return refuse(reader, "HPE_INVALID_HEADER_TOKEN");
    bool continues_a_line = size && text > reader->start && text[-1] == '\n';
    /* http-parser checks each byte of a value but the first. */
    if (continues_a_line || (size && g_ascii_iscntrl(*text) && *text != '\t'))
        return refuse(reader, "HPE_INVALID_HEADER_TOKEN");
    if (reader->is_in_name)
        g_string_append_c(reader->lines, '\n');
    reader->is_in_name = false;
    return on_text(parser, text, size);
}

static int on_begin(http_parser *parser) {
    Reader *reader = parser->data;
    if (reader->has_ended_for_good)
        return refuse(reader, "HPE_CLOSED_CONNECTION");
    add(reader, (VmValue[]){vm_number(EVENT_BEGIN)}, 1);
    return 0;
}

static bool is_known_version(const http_parser *parser) {
    int version = parser->http_major * 10 + parser->http_minor;
    return version == 9 || version == 10 || version == 11 || version == 20;
}

static bool is_interim(const http_parser *parser) {
    return parser->type == HTTP_RESPONSE && parser->status_code < 200;
}

static int on_head(http_parser *parser) {
    Reader *reader = parser->data;
    if (!is_known_version(parser))
        return refuse(reader, "HPE_INVALID_VERSION");
    bool is_request = parser->type == HTTP_REQUEST;
    bool is_bodiless = parser->status_code == 204 || parser->status_code == 304;
    Body body = is_interim(parser) ? BODY_ABSENT : MAX(reader->body, (Body)is_bodiless);
    /* As http-parser will, once this returns: whether the connection lasts depends on it. */
    if (body != BODY_AS_DECLARED)
        parser->flags |= F_SKIPBODY;
    VmValue head[] = {vm_number(EVENT_HEAD),
                      take_lines(reader),
                      is_request ? vm_string(http_method_str(parser->method))
                                 : vm_number(parser->status_code),
                      vm_number(parser->http_major),
                      vm_number(parser->http_minor),
                      vm_bool(http_should_keep_alive(parser)),
                      vm_bool(parser->upgrade || body == BODY_IS_TUNNEL)};
    add(reader, head, G_N_ELEMENTS(head));
    return (int)body;
}

static int on_body(http_parser *parser, const char *bytes, size_t size) {
    Reader *reader = parser->data;
    double offset = (double)(bytes - reader->start);
    VmValue body[] = {vm_number(EVENT_BODY), vm_number(offset), vm_number(offset + (double)size)};
    add(reader, body, G_N_ELEMENTS(body));
    return 0;
}

static int on_end(http_parser *parser) {
    Reader *reader = parser->data;
    reader->has_ended_for_good = !is_interim(parser) && !http_should_keep_alive(parser);
    VmValue trailers = reader->lines->len ? take_lines(reader) : VM_NULL_VALUE;
    add(reader, (VmValue[]){vm_number(EVENT_END), trailers}, 2);
    return 0;
}

static const http_parser_settings SETTINGS = {.on_message_begin = on_begin,
                                              .on_url = on_target,
                                              .on_status = on_text,
                                              .on_header_field = on_name,
                                              .on_header_value = on_value,
                                              .on_headers_complete = on_head,
                                              .on_body = on_body,
                                              .on_message_complete = on_end};

static void free_reader(void *pointer) {
    Reader *reader = pointer;
    g_string_free(reader->lines, TRUE);
    g_array_unref(reader->events);
    g_ptr_array_unref(reader->texts);
    g_free(reader);
}

static void new_parser(VmCall *call, void *host) {
    const char *method = vm_arg_is_nullish(call, 1) ? NULL : vm_arg_string(call, 1, NULL);
    Reader *reader = g_new0(Reader, 1);
    http_parser_init(&reader->parser, method ? HTTP_RESPONSE : HTTP_REQUEST);
    reader->parser.data = reader;
    reader->body = !g_strcmp0(method, "HEAD")      ? BODY_ABSENT
                   : !g_strcmp0(method, "CONNECT") ? BODY_IS_TUNNEL
                                                   : BODY_AS_DECLARED;
    reader->largest_head = (size_t)vm_arg_number(call, 0);
    reader->lines = g_string_new(NULL);
    reader->events = g_array_new(FALSE, FALSE, sizeof(VmValue));
    reader->texts = g_ptr_array_new_with_free_func(g_free);
    VmRef handle = vm_new_external(host_vm(host), reader, free_reader);
    vm_return(call, vm_value(handle));
    vm_release(host_vm(host), handle);
}

/* No bytes mean that the stream has ended. */
static void parse(VmCall *call, G_GNUC_UNUSED void *host) {
    Reader *reader = vm_arg_external(call, 0);
    size_t size = 0;
    reader->start = vm_arg_bytes(call, 1, &size);
    reader->end = reader->start + size;
    size_t taken = http_parser_execute(&reader->parser, &SETTINGS, reader->start, size);
    enum http_errno error = HTTP_PARSER_ERRNO(&reader->parser);
    if (error != HPE_OK) {
        VmValue fault[] = {vm_number(EVENT_ERROR),
                           vm_string(reader->fault ? reader->fault : http_errno_name(error)),
                           vm_string(http_errno_description(error)),
                           vm_number((double)MIN(taken, size))};
        add(reader, fault, G_N_ELEMENTS(fault));
    } else if (taken < size) {
        add(reader, (VmValue[]){vm_number(EVENT_REST), vm_number((double)taken)}, 2);
    }
    vm_return(call, vm_list((const VmValue *)reader->events->data, reader->events->len));
    g_array_set_size(reader->events, 0);
    g_ptr_array_set_size(reader->texts, 0);
}

void node_define_http_natives(Host *host) {
    static const VmFunction natives[] = {{"nodeNewHttpParser", new_parser},
                                         {"nodeParseHttp", parse}};
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), host);
}
