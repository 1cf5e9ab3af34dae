/* The stops of the loop's turn. */
#pragma once

#include "app/views/panels/ui.h"
#include "engine/explain/sentence.h"

enum { MOST_STOPS = 6 };

typedef struct {
    const char *name;
    Color color;
    bool lit, glows;
    Term term;
    NodePhase node_phase; /* which it is, if it has no term */
} Stop;

/* One turn of the browser's loop, or what follows each of Node's callbacks. Returns the count. */
size_t turn_stops(const Ui *ui, int pane, Stop stops[MOST_STOPS]);
/* Node's own phases, and what the loop does if it is in none of them, or waits. */
size_t node_stops(const Ui *ui, int pane, Stop stops[MOST_STOPS], const char **middle);
