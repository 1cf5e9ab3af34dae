/* What a window can learn of its display. */
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>

/* What the system says, any of which may be false. */
typedef struct {
    double hz; /* rounded; 0 if it does not know */
    bool swaps_wait;
    bool is_wayland; /* where the swaps of an unseen window time out after three periods */
} DisplayClaim;

/* One swap, on CLOCK_MONOTONIC. */
typedef struct {
    Nanos began, ended;
    Nanos waited; /* the part of it in which the app used no CPU; software rendering is not that */
} Swap;
