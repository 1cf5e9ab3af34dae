/* The native behind node:fs. */
#pragma once

#include "engine/host/host.h"

void node_define_file_natives(Host *host);
