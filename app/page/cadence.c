#include "app/page/cadence.h"

#include <glib.h>

/* Swaps that queue return together, and a late one is followed by an early one. Vsyncs that came
   as close would drop frames that the page had made in good time. The tenth that is left lets a
   vsync that was held back catch up with the swaps. */
static Nanos least_interval(const Cadence *cadence) {
    return grid_time(9, 10 * cadence->hz);
}

static Nanos tick_after(const Cadence *cadence, Nanos time) {
    return grid_time(grid_number(time, cadence->hz) + 1, cadence->hz);
}

void cadence_owe(Cadence *cadence) {
    cadence->is_owed = true;
}

void cadence_start_timer(Cadence *cadence, Nanos from) {
    if (!cadence->has_timer)
        cadence->next_tick = tick_after(cadence, from);
    cadence->has_timer = true;
}

void cadence_stop_timer(Cadence *cadence) {
    cadence->has_timer = false;
}

Nanos cadence_due(const Cadence *cadence) {
    Nanos earliest = cadence->last + least_interval(cadence);
    if (cadence->is_owed)
        return earliest;
    return cadence->has_timer ? MAX(cadence->next_tick, earliest) : NEVER;
}

bool cadence_take(Cadence *cadence, Nanos now) {
    if (now < cadence_due(cadence))
        return false;
    cadence->last = now;
    cadence->is_owed = false;
    cadence->next_tick = MAX(cadence->next_tick, tick_after(cadence, now));
    return true;
}
