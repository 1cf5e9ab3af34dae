/* Tells the trace of servers, and of each HTTP request from its arrival to its answer. A request is
   recognised in a connection's bytes as they come, so it is seen to wait while the script is busy.
 */
#pragma once

#include "engine/host/host.h"

typedef struct Requests Requests;

/* One for each thread that has a loop. It defines the natives that `http` calls. */
Requests *requests_new(Host *host);
void requests_free(Requests *requests);

/* These three belong to the loop's thread. `flags` are those of a RECORD_SERVER. */
void requests_server_listens(Requests *requests, uint32_t server, uint16_t port, unsigned flags);
void requests_server_closes(Requests *requests, uint32_t server);
/* The server's end is closed, or will never be accepted. What has no answer yet is dropped. */
void requests_connection_closes(Requests *requests, uint32_t connection_id);

/* Any thread may call the rest. */

/* The next bytes from the client of an HTTP server, which are there from `time` on. That may lie
   ahead. `is_by_user` if they are those of an INPUT_REQUEST. */
void requests_see_bytes(Requests *requests, uint32_t connection_id, bool is_by_user, Nanos time,
                        const void *bytes, size_t size);

/* What a client sends for an INPUT_REQUEST. It asks the server to close the connection. */
GBytes *request_input_bytes(const InputEvent *event, uint16_t port);
