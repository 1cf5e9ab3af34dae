/* The real sockets of a page's servers, on the loopback address. A thread of its own carries their
   traffic (engine/node/net/traffic.h), and believes nothing that the page says. */
#pragma once

#include "engine/record/run_info.h"

#include <glib.h>

typedef struct Harbor Harbor;

enum { HARBOR_MOST_PORTS = 64, HARBOR_MOST_CONNECTIONS = 2048 };

/* Returns the page's end of the stream for the caller to close, or -1 with an error. Only a Node
   script on the real clock gets a harbor: for any other run that end leads nowhere. `visits`
   gets a Visit (visits.h) for each of the first requests. */
int harbor_start(const RunInfo *run, GAsyncQueue *visits, Harbor **harbor, GError **error);
/* When this returns the ports are free. What the page has sent still goes out to its clients, for a
   moment. Accepts NULL. */
void harbor_close(Harbor *harbor);
/* Waits for that. For the end of the program. */
void harbors_finish(void);
