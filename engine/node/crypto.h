/* The natives behind node:crypto. */
#pragma once

#include "engine/host/host.h"

void node_define_crypto_natives(Host *host);
