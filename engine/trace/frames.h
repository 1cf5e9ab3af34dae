/* The reducer that decides what became of each vsync. timeline.h states the rule. */
#pragma once

#include "engine/trace/timeline.h"

/* Evenly spaced vsyncs with one outcome. There are several only on the grid. */
typedef struct {
    Nanos start, end;
    int64_t count;
    int64_t number; /* of its first vsync, counting all of the run's */
    FrameTotals before;
    FrameOutcome outcome;
    bool is_composited; /* the compositor moved something at each */
} FrameRun;

typedef struct {
    Nanos time;
    bool exists, wanted, taken, is_composited;
    bool passed_over;  /* a late render step took an older one in its place */
    bool by_new_input; /* wanted only by input that came since the vsync before */
} Vsync;

typedef struct {
    GArray *runs; /* of FrameRun: the settled vsyncs. The oldest go after some hours */
    Vsync newest;
    Nanos last_taken, last_render;
    bool has_scrolled; /* since the newest vsync */
} Frames;

void frames_init(Frames *frames, const RunInfo *run);
void frames_clear(Frames *frames);
/* Before the trace's state has seen the record. */
void frames_apply(Trace *trace, const RunInfo *run, const Record *record);
/* Appends settled vsyncs, and fills in what follows from those before. */
void frames_add_run(Frames *frames, FrameRun run);

/* Of the vsyncs that no later silence can change. */
FrameTotals frames_settled(const Frames *frames);
/* The vsync that was dropped after `before` others. */
FrameSpan frames_nth_drop(const Trace *trace, int64_t before);
