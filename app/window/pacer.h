/* Keeps the window to one frame for each vsync: by its swaps where they block, else by a timer. */
#pragma once

#include "engine/base/nanos.h"
#include "engine/record/run_info.h"

typedef struct {
    VsyncKind vsync; /* VSYNC_DISPLAY or VSYNC_WINDOW_TIMER */
    double hz;
    Nanos last_swap; /* 0 after a rest */
    int hasty_swaps; /* in a row, that came too soon to have waited for the display */
    int64_t presented, missed;
} Pacer;

/* Says what is believed of the display, until its swaps show otherwise. */
void pacer_assume(Pacer *pacer, bool swaps_block, double hz);
/* When the next swap may begin. */
Nanos pacer_swap_time(const Pacer *pacer, Nanos now);
void pacer_swapped(Pacer *pacer, Nanos now);
/* Nothing is moving, so the wait for the next swap misses no frame. */
void pacer_rest(Pacer *pacer);
