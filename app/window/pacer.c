#include "app/window/pacer.h"

#include <glib.h>

/* A driver may queue a few frames before it first blocks. */
enum { MOST_HASTY_SWAPS = 12 };

void pacer_assume(Pacer *pacer, bool swaps_block, double hz) {
    pacer->vsync = swaps_block ? VSYNC_DISPLAY : VSYNC_WINDOW_TIMER;
    pacer->hz = hz;
    pacer->hasty_swaps = 0;
}

Nanos pacer_swap_time(const Pacer *pacer, Nanos now) {
    if (pacer->vsync == VSYNC_DISPLAY)
        return now;
    return grid_time(grid_number(now, pacer->hz) + 1, pacer->hz);
}

void pacer_swapped(Pacer *pacer, Nanos now) {
    pacer->presented++;
    if (pacer->last_swap) {
        double periods = (double)(now - pacer->last_swap) * pacer->hz / SECOND;
        pacer->missed += MAX((int64_t)(periods - 0.5), 0);
        pacer->hasty_swaps = periods < 0.8 ? pacer->hasty_swaps + 1 : 0;
    }
    if (pacer->hasty_swaps > MOST_HASTY_SWAPS)
        pacer->vsync = VSYNC_WINDOW_TIMER;
    pacer->last_swap = now;
}

void pacer_rest(Pacer *pacer) {
    pacer->last_swap = 0;
}
