/* The natives behind node:http, which take HTTP/1 messages apart with http-parser. */
#pragma once

#include "engine/host/host.h"

void node_define_http_natives(Host *host);
