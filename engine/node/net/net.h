/* The natives under Node's `net`. */
#pragma once

#include "engine/host/host.h"
#include "engine/loop/node_loop.h"

typedef struct Net Net;

/* One for each thread that has a loop. Only the page's own gets the user's requests. */
Net *net_new(Host *host, NodeLoop *loop, bool is_main);
/* No script may run after this. It goes before net_free, and that before the loop is freed. */
void net_close_all(Net *net);
void net_free(Net *net);
/* For an INPUT_REQUEST, from any thread. */
void net_send_request(Net *net, const InputEvent *event, Nanos sent);
