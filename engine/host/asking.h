/* A host's questions to the app, which go through the run's door. */
#pragma once

#include "engine/host/door.h"
#include "engine/host/host.h"

/* Blocks this thread until the answer comes or the host is stopped. A virtual clock is charged only
   the answer's delay. The bytes have a NUL after them, and an error is a whole sentence. */
GBytes *host_ask(Host *host, DoorKind kind, GBytes *bytes, GError **error);
