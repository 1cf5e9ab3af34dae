/* Reads a window's own records, for what its scripts may learn of slow frames and slow input.
   js/frame_timing.js makes performance entries of that. */
#pragma once

#include "engine/host/host.h"

typedef struct FrameTiming FrameTiming;

FrameTiming *frame_timing_new(Host *host);
/* While the host's recorder still exists. */
void frame_timing_free(FrameTiming *timing);
/* After each turn of the loop. */
void frame_timing_report(FrameTiming *timing);
