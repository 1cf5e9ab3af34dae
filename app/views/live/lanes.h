/* The rows of a timeline. */
#pragma once

#include "app/views/panels/ui.h"

enum { MAX_WORKER_LANES = 4, MAX_LANES = 8 + MAX_WORKER_LANES };

typedef enum { LANE_JOBS, LANE_FRAMES, LANE_COMPOSITOR, LANE_REQUESTS } LaneKind;

typedef struct {
    const char *name;
    Track track;
    uint8_t thread;
    Color color;
    LaneKind kind;
} Lane;

/* Those that the run has used by the pane's moment. Returns how many. */
size_t list_lanes(const Ui *ui, int pane, Lane lanes[MAX_LANES]);
