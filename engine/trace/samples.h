/* The time that each sample of the page's own thread stands for. */
#pragma once

#include "engine/trace/trace.h"

typedef struct {
    Nanos start, end;
    size_t record; /* the number of its RECORD_SAMPLE */
} Slice;

/* Follows that thread's records. `since` is the start of the time that no sample has yet. Returns
   how much of it ends with this record: a sample's own, or a stretch that its job has left with no
   sample, and that must not go to the next job. */
Nanos samples_follow(Nanos *since, const Record *record);

/* A new array of Slice, for the samples of one task or render step between two times. */
GArray *samples_between(const Trace *trace, Nanos from, Nanos to);
