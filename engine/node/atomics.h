#pragma once

#include "engine/host/host.h"

/* Atomics.wait and Atomics.notify. The engine's own would block unseen by the page's clock. */
void node_define_atomics_natives(Host *host);
