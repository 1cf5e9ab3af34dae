/* The threads of worker_threads. */
#pragma once

#include "engine/host/host.h"

/* The workers that one thread has started. */
typedef struct {
    Host *host;
    GPtrArray *started;
} NodeWorkers;

/* Defines the natives that start workers, and those by which threads talk. */
void node_workers_init(NodeWorkers *workers, Host *host);
/* Stops them, waits for their threads, and closes this thread's channels to others. It may be
   called again. */
void node_workers_end(NodeWorkers *workers);
