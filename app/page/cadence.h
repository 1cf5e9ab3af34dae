/* When a page in a window gets its next vsync: for a swap, or from a timer, but never much sooner
   than a period after the last. It reads no clock. */
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>

/* Zero it, and set `hz`, which may change at any time. */
typedef struct {
    double hz;
    Nanos last;
    bool is_owed; /* for a swap */
    bool has_timer;
    Nanos next_tick;
} Cadence;

/* Swaps that come before it is paid share one vsync. */
void cadence_owe(Cadence *cadence);
/* The timer's ticks lie on the grid, from this time on. One that runs already goes on. */
void cadence_start_timer(Cadence *cadence, Nanos from);
void cadence_stop_timer(Cadence *cadence);

/* NEVER if no vsync is to come. */
Nanos cadence_due(const Cadence *cadence);
/* Whether one is due, which then counts as given. */
bool cadence_take(Cadence *cadence, Nanos now);
