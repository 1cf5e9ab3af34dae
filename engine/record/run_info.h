/* The conditions of a run. */
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>

typedef enum { HOST_BROWSER, HOST_NODE } HostKind;
typedef enum { CLOCK_KIND_REAL, CLOCK_KIND_VIRTUAL } ClockKind;

typedef enum {
    VSYNC_GRID,         /* no window: the grid of nanos.h, on either clock */
    VSYNC_WINDOW_TIMER, /* a window whose swaps do not block sends each one */
    VSYNC_DISPLAY,      /* a window whose swaps block sends each one */
} VsyncKind;

typedef struct {
    HostKind host;
    ClockKind clock;
    VsyncKind vsync;
    double hz;
    Nanos time_limit; /* 0 if there was none. A busy page ends a little after it */
    bool trace_lines; /* needs the virtual clock */
} RunInfo;
