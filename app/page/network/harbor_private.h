/* What harbor.c and berth.c share. All of it belongs to the harbor's thread. */
#pragma once

#include "app/page/network/harbor.h"
#include "engine/node/net/traffic.h"

#include <uv.h>

struct Harbor {
    uv_loop_t loop;
    uv_pipe_t page;
    uv_prepare_t before_sleep;
    uv_async_t close_request;
    uv_timer_t grace;
    GAsyncQueue *visits;
    GByteArray *from_page, *to_page;
    GHashTable *ports;  /* Port by number */
    GHashTable *berths; /* by the number of their connection, until the page closes it */
    size_t connections; /* of those and the ones that are still sending */
    size_t most_connections;
    uint32_t last_connection;
    bool is_writing, is_closing;
    bool ports_are_free; /* under harbor.c's lock */
    char bytes[1 << 16]; /* of any read */
};

/* Accepts the connection that waits at `listener`, and tells the page. */
void berth_open(Harbor *harbor, uv_stream_t *listener, uint16_t port);
/* A message about a connection. False for what no sound page sends. */
bool berth_hear(Harbor *harbor, TrafficHeader header, const void *bytes);
/* Closes each, once what it has to send has gone. */
void berths_close(Harbor *harbor);
/* Closes it at once, unless it is closed. */
void berth_drop(uv_handle_t *handle);

/* Sends what the system takes now, and queues the rest, for `done` to hear of. Gives how much is
   queued, or libuv's error. A queued write's `data` is its size. */
gssize stream_send(uv_stream_t *stream, const void *bytes, size_t size, uv_write_cb done);
