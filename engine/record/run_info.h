/* The conditions of a run. */
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>

/* The first two are built in. The third is the installed browser. */
typedef enum { HOST_BROWSER, HOST_NODE, HOST_CHROMIUM } HostKind;
typedef enum { CLOCK_KIND_REAL, CLOCK_KIND_VIRTUAL } ClockKind;

/* The major versions that the Node host can follow. */
enum { NODE_20 = 20, NODE_24 = 24, DEFAULT_NODE = NODE_24 };

enum { DEFAULT_HZ = 60, FASTEST_HZ = 1000 };

typedef enum {
    VSYNC_GRID,         /* no window: the grid of nanos.h, on either clock */
    VSYNC_WINDOW_TIMER, /* a window sends each one, by a timer */
    VSYNC_DISPLAY,      /* a window sends each one, as its swaps wait for the display */
} VsyncKind;

typedef struct {
    HostKind host;
    int node_version; /* 0 in the browser host */
    ClockKind clock;
    VsyncKind vsync;
    double hz;
    Nanos time_limit;         /* 0 if there was none. A busy page ends a little after it */
    bool trace_lines;         /* needs the virtual clock */
    bool steps_into_packages; /* their code counts as the user's own */
    bool is_profile;          /* saved by Chromium's DevTools, and so without a console */
} RunInfo;

/* Chromium tells what has run, but neither what waited nor what was written to the page. */
static inline bool run_tells_queues(const RunInfo *run) {
    return run->host != HOST_CHROMIUM;
}

static inline bool run_tells_writes(const RunInfo *run) {
    return run->host != HOST_CHROMIUM;
}

static inline bool is_node_version(double number) {
    return number == NODE_20 || number == NODE_24;
}

/* As in "quiz.js in Node 24". */
static inline const char *host_words(HostKind host, int node_version) {
    if (host == HOST_BROWSER)
        return "the browser";
    if (host == HOST_CHROMIUM)
        return "Chromium";
    return node_version == NODE_20 ? "Node 20" : "Node 24";
}
