#include "app/page/chromium/devtools.h"

#include "app/page/interrupt.h"
#include "engine/base/error.h"
#include "engine/base/words.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define MOMENT (50 * MILLISECOND)
enum { READ_BYTES = 1 << 18, PIECE_BYTES = 1 << 20 };

typedef struct {
    DevToolsReply *reply;
    json_t *note;
} Pending;

struct DevTools {
    int socket;
    bool is_closed;
    Nanos grace;
    DevToolsListener *listener;
    void *context;
    GString *unread;
    int last_id, awaited_id;
    json_t *awaited;     /* the whole message */
    GHashTable *pending; /* of Pending, by id */
};

const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

GString *bytes_in(const json_t *object, const char *key) {
    GString *bytes = g_string_new(text_in(object, key));
    if (bytes->len > 1 && json_is_true(json_object_get(object, "base64Encoded"))) {
        size_t size = 0;
        g_base64_decode_inplace(bytes->str, &size);
        g_string_truncate(bytes, size);
    }
    return bytes;
}

static void pending_free(void *data) {
    Pending *pending = data;
    json_decref(pending->note);
    g_free(pending);
}

DevTools *devtools_new(int socket, DevToolsListener *listener, void *context) {
    DevTools *devtools = g_new(DevTools, 1);
    *devtools =
        (DevTools){socket, .listener = listener, .context = context, .unread = g_string_new(NULL),
                   .pending = g_hash_table_new_full(NULL, NULL, NULL, pending_free)};
    return devtools;
}

void devtools_free(DevTools *devtools) {
    if (!devtools)
        return;
    g_string_free(devtools->unread, TRUE);
    g_hash_table_unref(devtools->pending);
    g_free(devtools);
}

bool devtools_is_closed(const DevTools *devtools) {
    return devtools->is_closed;
}

void devtools_set_grace(DevTools *devtools, Nanos grace) {
    devtools->grace = grace;
}

void devtools_send(DevTools *devtools, const char *session, const char *method, json_t *params) {
    g_autoptr(json_t) message = json_pack("{si ss ss* so*}", "id", ++devtools->last_id, "method",
                                          method, "sessionId", session, "params", params);
    char *text = json_dumps(message, JSON_COMPACT);
    for (size_t done = 0, size = strlen(text) + 1; done < size && !devtools->is_closed;) {
        ssize_t sent =
            TEMP_FAILURE_RETRY(send(devtools->socket, text + done, size - done, MSG_NOSIGNAL));
        devtools->is_closed = sent < 0;
        done += (size_t)sent;
    }
    free(text);
}

void devtools_ask(DevTools *devtools, const char *session, const char *method, json_t *params,
                  DevToolsReply *reply, json_t *note) {
    devtools_send(devtools, session, method, params);
    g_hash_table_insert(devtools->pending, GINT_TO_POINTER(devtools->last_id),
                        g_memdup2(&(Pending){reply, note}, sizeof(Pending)));
}

/* 1 for the escape of a high surrogate, 2 for that of a low one, and otherwise 0. */
static int surrogate_at(const char *at) {
    if (g_ascii_strncasecmp(at, "\\ud", 3) != 0)
        return 0;
    int digit = g_ascii_xdigit_value(at[3]);
    return digit >= 0xc ? 2 : digit >= 0x8;
}

/* A page's strings may hold half of a surrogate pair or a NUL, both of which Jansson refuses. */
static void mend_escapes(char *text) {
    enum { ESCAPE = sizeof "\\u0000" - 1 };
    for (char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2) {
        if (at[1] != 'u' || strnlen(at, ESCAPE) < ESCAPE)
            continue;
        if (surrogate_at(at) == 1 && surrogate_at(at + ESCAPE) == 2)
            at += ESCAPE;
        else if (surrogate_at(at) || strncmp(at, "\\u0000", ESCAPE) == 0)
            memcpy(at, "\\ufffd", ESCAPE);
    }
}

static void dispatch(DevTools *devtools, char *text) {
    mend_escapes(text);
    g_autoptr(json_t) message = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    int id = (int)number_in(message, "id");
    const Pending *pending = g_hash_table_lookup(devtools->pending, GINT_TO_POINTER(id));
    if (!id) {
        devtools->listener(devtools->context, text_in(message, "sessionId"),
                           text_in(message, "method"), json_object_get(message, "params"));
    } else if (id == devtools->awaited_id) {
        devtools->awaited = g_steal_pointer(&message);
    } else if (pending) {
        pending->reply(devtools->context, json_object_get(message, "result"), pending->note);
        g_hash_table_remove(devtools->pending, GINT_TO_POINTER(id));
    }
}

void devtools_receive(DevTools *devtools, Nanos until) {
    Nanos wait = CLAMP(until - monotonic_time(), 0, MOMENT);
    if (devtools->is_closed || ppoll(&(struct pollfd){devtools->socket, POLLIN, 0}, 1,
                                     &(struct timespec){0, wait}, NULL) <= 0)
        return;
    GString *unread = devtools->unread;
    size_t old = unread->len, start = 0;
    g_string_set_size(unread, old + READ_BYTES);
    ssize_t size = TEMP_FAILURE_RETRY(read(devtools->socket, unread->str + old, READ_BYTES));
    g_string_truncate(unread, old + (size_t)MAX(size, 0));
    devtools->is_closed = size <= 0;
    for (const char *end; (end = memchr(unread->str + old, '\0', unread->len - old));) {
        dispatch(devtools, unread->str + start);
        start = old = (size_t)(end + 1 - unread->str);
    }
    if (start)
        g_string_erase(unread, 0, (gssize)start);
}

json_t *devtools_call(DevTools *devtools, const char *session, const char *method, json_t *params,
                      Nanos patience, GError **error) {
    devtools_send(devtools, session, method, params);
    devtools->awaited_id = devtools->last_id;
    Nanos asked_at = monotonic_time(), deadline = asked_at + patience;
    while (!devtools->awaited && !devtools->is_closed && monotonic_time() < deadline) {
        devtools_receive(devtools, deadline);
        if (interrupt_pending())
            deadline = MIN(deadline, asked_at + devtools->grace);
    }
    devtools->awaited_id = 0;
    g_autoptr(json_t) message = g_steal_pointer(&devtools->awaited);
    json_t *result = json_object_get(message, "result");
    if (message && !result)
        error_set(error, "Chromium refused %s: %s", method,
                  text_in(json_object_get(message, "error"), "message"));
    else if (!message && devtools->is_closed)
        error_set(error, "Chromium has quit");
    else if (!message && interrupt_pending())
        error_set(error, "interrupted while waiting for Chromium");
    else if (!message)
        error_set(error, "Chromium hangs: it has not answered %s in %s", method,
                  duration_words(patience).text);
    return json_incref(result);
}

bool devtools_open_tab(DevTools *devtools, bool is_minimized, char **frame, char **session,
                       GError **error) {
    g_autoptr(json_t) target =
        devtools_call(devtools, NULL, "Target.createTarget",
                      json_pack("{ss sb ss*}", "url", "about:blank", "newWindow", true,
                                "windowState", is_minimized ? "minimized" : NULL),
                      DEVTOOLS_PATIENCE, error);
    if (!target)
        return false;
    g_autoptr(json_t) attached = devtools_call(
        devtools, NULL, "Target.attachToTarget",
        json_pack("{ss sb}", "targetId", text_in(target, "targetId"), "flatten", true),
        DEVTOOLS_PATIENCE, error);
    if (!attached)
        return false;
    *frame = g_strdup(text_in(target, "targetId"));
    *session = g_strdup(text_in(attached, "sessionId"));
    return true;
}

bool devtools_read_stream(DevTools *devtools, const char *session, const char *handle,
                          StreamTaker *take, void *context, GError **error) {
    bool is_well = true;
    for (bool is_over = false; is_well && !is_over;) {
        g_autoptr(json_t) piece = devtools_call(
            devtools, session, "IO.read",
            json_pack("{ss si}", "handle", handle, "size", PIECE_BYTES), DEVTOOLS_PATIENCE, error);
        g_autoptr(GString) bytes = bytes_in(piece, "data");
        is_well = piece && take(context, bytes->str, bytes->len, error);
        is_over = json_is_true(json_object_get(piece, "eof"));
    }
    devtools_send(devtools, session, "IO.close", json_pack("{ss}", "handle", handle));
    return is_well;
}
