/* Carries out one request, and is the only code that reaches the network. libcurl brings dozens of
   libraries with it, so it is opened for the first request and not linked. */
#pragma once

#include "app/page/network/request.h"

#include <stdatomic.h>

typedef struct {
    Nanos time;
    size_t megabytes; /* of the answer, once it is decompressed */
} TransferLimits;

#define TRANSFER_LIMITS ((TransferLimits){20 * SECOND, 32})

/* Blocks, and always gives a reply. `took` is how long the network took. */
GBytes *transfer_perform(const NetRequest *request, TransferLimits limits,
                         const atomic_bool *is_unwanted, Nanos *took);
/* Gives up those under way, and waits until libcurl is at rest. For the end of the program. */
void transfers_finish(void);
