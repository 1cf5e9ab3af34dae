/* The Node host: Node's loop, and the globals and modules that a script finds there. */
#pragma once

#include "engine/host/environment.h"

extern const Environment node_environment;

/* One thread's share of a Node process. */
typedef struct Node Node;

/* Takes over `host`, whose VM has been made. */
Node *node_new(Host *host, bool is_worker);
/* Runs the main script, in a job of this name, and then the loop. Returns the exit status. */
int node_run(Node *node, const char *name);
/* Ends its workers, and closes its sockets and its channels to other threads. */
void node_close(Node *node);
void node_free(Node *node);
