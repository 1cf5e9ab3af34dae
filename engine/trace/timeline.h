/* What ran when, and what became of each vsync. A query costs as much as the pixels it fills. */
#pragma once

#include "engine/trace/trace.h"

/* One row of a timeline. Its spans never overlap. */
typedef enum {
    TRACK_TURNS, /* each task with its microtasks */
    TRACK_TASKS, /* without them: one that goes on after some has another span, of count 0 */
    TRACK_MICROTASKS,
    TRACK_TICKS,
    TRACK_RENDER,         /* whole render steps */
    TRACK_RENDER_PARTS,   /* all that runs directly inside one */
    TRACK_FRAME_EVENTS,   /* of those: mouse moves, resize, scroll, media queries and animations */
    TRACK_OBSERVERS,      /* and the rounds of resize observers, and the search for intersections */
    TRACK_FORCED_LAYOUTS, /* those that a script asked for, by reading geometry or style */
    TRACK_NESTED,         /* outermost listeners, scripts and dialogs */
    TRACK_COUNT
} Track;

typedef struct {
    Nanos from, to;
    Nanos resolution; /* one pixel: shorter neighbours merge. With 0, none do */
} TimeRange;

typedef struct {
    Nanos start, end; /* may reach outside the range */
    Nanos busy;       /* less than its length where merged jobs had gaps between them */
    int64_t count;    /* of jobs; the fields below describe the first */
    size_t record;    /* the number of its RECORD_BEGIN or RECORD_FOLD */
    const char *name; /* may be ""; valid until the next append */
    Site site;
    JobKind kind;
    bool running; /* it has not ended, and `end` is the trace's now */
} Span;

/* A new array of Span in time order: about two for each pixel at most. */
GArray *timeline_spans(const Trace *trace, uint8_t lane, Track which, TimeRange range);
/* Whether the page's own thread has made use of this track by `time`. */
bool timeline_has(const Trace *trace, Track which, Nanos time);

/* A vsync is presented if a render step took it. It is dropped if it was wanted, none took it, and
   its frame came late or was still wanted at the next one. The newest vsync is left out until that
   is known. */
typedef enum { FRAME_IDLE, FRAME_PRESENTED, FRAME_DROPPED } FrameOutcome;

const char *frame_outcome_name(FrameOutcome outcome);

typedef struct {
    int64_t presented, dropped; /* wanted is their sum */
    int64_t composited;         /* vsyncs at which the compositor moved something by itself */
    int64_t partial;            /* those of them that were dropped */
} FrameTotals;

typedef struct {
    Nanos start, end;     /* from its first vsync to the one after its last */
    int64_t count;        /* of vsyncs: more than 1 only where they are narrower than a pixel */
    FrameTotals totals;   /* among them */
    FrameOutcome outcome; /* the worst of them */
} FrameSpan;

/* A new array of FrameSpan in time order. */
GArray *timeline_frames(const Trace *trace, TimeRange range);
/* Of the vsyncs whose fate was known by `time`. Two calls give a rate, or one freeze's drops. */
FrameTotals timeline_frame_totals(const Trace *trace, Nanos time);

/* As reports and saved traces name them. */
extern const char *const frame_outcome_names[FRAME_DROPPED + 1];
