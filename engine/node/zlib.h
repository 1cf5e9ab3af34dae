/* The natives behind node:zlib. */
#pragma once

#include "engine/host/host.h"

void node_define_zlib_natives(Host *host);
