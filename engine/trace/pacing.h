/* What gave a run its vsyncs. In a window that can change: the window is covered, or moves to
   another display. The trace's RunInfo names the pacing that lasted longest. */
#pragma once

#include "engine/trace/trace.h"

typedef struct {
    Nanos from;
    VsyncKind vsync;
    double hz;
} Pacing;

/* Replaces whatever was said of the time from `from` on. It does nothing on the grid. */
void trace_set_pacing(Trace *trace, Pacing pacing);
/* The run's conditions, with the pacing of that time. */
RunInfo trace_run_at(const Trace *trace, Nanos time);

typedef struct {
    RunInfo run;
    Nanos duration;
} PacingShare;

/* A new array of PacingShare: each different pacing once, the longest first. Never empty. */
GArray *trace_pacing_shares(const Trace *trace);
