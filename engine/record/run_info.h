/* The conditions of a run. */
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>

typedef enum { HOST_BROWSER, HOST_NODE } HostKind;
typedef enum { CLOCK_KIND_REAL, CLOCK_KIND_VIRTUAL } ClockKind;

enum { DEFAULT_HZ = 60, FASTEST_HZ = 1000 };

typedef enum {
    VSYNC_GRID,         /* no window: the grid of nanos.h, on either clock */
    VSYNC_WINDOW_TIMER, /* a window sends each one, by a timer */
    VSYNC_DISPLAY,      /* a window sends each one, as its swaps wait for the display */
} VsyncKind;

typedef struct {
    HostKind host;
    ClockKind clock;
    VsyncKind vsync;
    double hz;
    Nanos time_limit; /* 0 if there was none. A busy page ends a little after it */
    bool trace_lines; /* needs the virtual clock */
} RunInfo;
