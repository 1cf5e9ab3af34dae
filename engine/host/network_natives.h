/* The natives behind js/network.js. */
#pragma once

#include "engine/host/host.h"

void network_define_natives(Host *host);
