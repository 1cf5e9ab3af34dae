/* The DevTools protocol, on a socket. https://chromedevtools.github.io/devtools-protocol/
   A NULL `session` is the browser's own. Each `params` and `note` is taken over, and may be NULL.
 */
#pragma once

#include "engine/base/json_fields.h"
#include "engine/base/nanos.h"

typedef struct DevTools DevTools;

typedef void DevToolsListener(void *context, const char *session, const char *method,
                              const json_t *params);
/* `result` is NULL if the command failed. */
typedef void DevToolsReply(void *context, const json_t *result, const json_t *note);

/* Borrows the socket. */
DevTools *devtools_new(int socket, DevToolsListener *listener, void *context);
void devtools_free(DevTools *devtools); /* Accepts NULL. */

void devtools_send(DevTools *devtools, const char *session, const char *method, json_t *params);
void devtools_ask(DevTools *devtools, const char *session, const char *method, json_t *params,
                  DevToolsReply *reply, json_t *note);
/* Waits for the result, which is the caller's, and handles what comes meanwhile. Not for a listener
   or a reply to call. */
json_t *devtools_call(DevTools *devtools, const char *session, const char *method, json_t *params,
                      Nanos patience, GError **error);
/* How long a call may take once Ctrl+C has been pressed. At first it is 0. */
void devtools_set_grace(DevTools *devtools, Nanos grace);

/* Handles what has come. If nothing has, it waits for a moment, and no later than `until`. */
void devtools_receive(DevTools *devtools, Nanos until);
bool devtools_is_closed(const DevTools *devtools);

/* Opens a blank one. The caller frees the id of its main frame, and its session. */
bool devtools_open_tab(DevTools *devtools, bool is_minimized, char **frame, char **session,
                       GError **error);

/* Hands a stream's bytes to `take` in pieces, and closes it. */
typedef bool StreamTaker(void *context, const char *bytes, size_t size, GError **error);
bool devtools_read_stream(DevTools *devtools, const char *session, const char *handle,
                          StreamTaker *take, void *context, GError **error);

/* A member of a message. One that is missing is "", or 0. */
const char *text_in(const json_t *object, const char *key);
double number_in(const json_t *object, const char *key);
/* The bytes of one that holds text, or Base64 if "base64Encoded" says so. */
GString *bytes_in(const json_t *object, const char *key);

#define DEVTOOLS_PATIENCE (60 * SECOND)
