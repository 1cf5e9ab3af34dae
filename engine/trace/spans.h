/* The reducer behind timeline_spans: one sorted list for each lane and track. */
#pragma once

#include "engine/trace/timeline.h"

typedef struct {
    Nanos start, end;      /* `end` is NEVER while it runs */
    Nanos busy_before;     /* these two are sums over the track, so that */
    int64_t count_through; /* any stretch of it merges in one subtraction */
    size_t record;
} StoredSpan;

typedef struct LaneSpans LaneSpans;

typedef struct {
    LaneSpans *lanes[UINT8_MAX + 1];
} Spans;

void spans_clear(Spans *spans);
void spans_apply(Spans *spans, const Record *record, size_t index);
/* What ended before `time` is no longer needed. */
void spans_forget(Spans *spans, Nanos time);

/* The first multiple of `resolution` after `time`; `time` itself for no resolution. */
static inline Nanos pixel_end(Nanos time, Nanos resolution) {
    return resolution > 0 ? (time / resolution + 1) * resolution : time;
}
