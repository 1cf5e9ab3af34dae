#include "app/page/network/request.h"

#include "engine/base/error.h"
#include "engine/host/network.h"

#include <string.h>

enum { LONGEST_METHOD = 32, LONGEST_URL = 64 << 10, LONGEST_HEADERS = 256 << 10 };

static size_t token_length(const char *text) {
    return strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "!#$%&'*+-.^_`|~");
}

/* These say where a request goes and where it ends, which is not for the page to say. */
static bool is_reserved(const char *line) {
    static const char *const starts[] = {
        "host:",   "content-length:", "transfer-encoding:", "upgrade:", "connection:",
        "expect:", "proxy-"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_ascii_strncasecmp(line, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static bool read_headers(NetRequest *request, const char *text, GError **error) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        size_t name = token_length(*line);
        char *latin = name && (*line)[name] == ':' && !strchr(*line, '\r')
                          ? g_convert(*line, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL)
                          : NULL;
        if (!latin) {
            error_set(error, "The request has a header that is not valid.");
            return false;
        }
        if (is_reserved(latin))
            g_free(latin);
        else
            g_ptr_array_add(request->headers, latin);
    }
    return true;
}

static bool is_method(const char *method) {
    size_t length = token_length(method);
    return length && length <= LONGEST_METHOD && !method[length] &&
           g_ascii_strcasecmp(method, "CONNECT") != 0;
}

bool net_request_read(NetRequest *request, DoorKind kind, GBytes *question, GError **error) {
    g_autoptr(GVariant) parts = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(NETWORK_REQUEST), question, false));
    g_autoptr(GVariant) body = NULL;
    const char *method = NULL, *url = NULL, *headers = NULL;
    gboolean decodes = false;
    g_variant_get(parts, NETWORK_REQUEST_PARTS, &method, &url, &headers, &decodes, &body);
    *request = (NetRequest){.kind = kind,
                            .method = g_strdup(kind == DOOR_HTTP ? method : ""),
                            .headers = g_ptr_array_new_with_free_func(g_free),
                            .decodes = decodes,
                            .body = g_variant_get_data_as_bytes(body)};
    if (strlen(url) > LONGEST_URL || strlen(headers) > LONGEST_HEADERS) {
        error_set(error, "The request's URL or its headers are too long.");
        return false;
    }
    if (kind == DOOR_LOOKUP)
        return address_of_name(url, &request->address, error);
    if (!is_method(method)) {
        error_set(error, "The request has a method that loopscope does not send.");
        return false;
    }
    request->url = address_of_url(url, &request->address, error);
    return request->url && read_headers(request, headers, error);
}

void net_request_clear(NetRequest *request) {
    g_clear_pointer(&request->method, g_free);
    g_clear_pointer(&request->url, g_free);
    g_clear_pointer(&request->headers, g_ptr_array_unref);
    g_clear_pointer(&request->body, g_bytes_unref);
}

bool net_request_has_effect(const NetRequest *request) {
    return !g_strv_contains((const char *const[]){"", "GET", "HEAD", "OPTIONS", NULL},
                            request->method);
}

static GBytes *pack(int status, const char *text, const char *lines, const char *body,
                    size_t size) {
    g_autoptr(GVariant) reply = g_variant_ref_sink(
        g_variant_new("(qss@ay)", status, text, lines,
                      g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, body, size, 1)));
    return g_variant_get_data_as_bytes(reply);
}

GBytes *net_reply_new(int status, const char *text, const char *headers, const GString *body) {
    g_autofree char *words = g_convert(text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    g_autofree char *lines = g_convert(headers, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    return pack(status, words, lines, body->str, body->len);
}

GBytes *net_reply_failure(const char *code, const char *format, ...) {
    va_list parts;
    va_start(parts, format);
    g_autofree char *sentence = g_strdup_vprintf(format, parts);
    va_end(parts);
    g_autofree char *valid = g_utf8_make_valid(sentence, -1);
    return pack(0, code, valid, "", 0);
}
