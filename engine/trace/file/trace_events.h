/* The part of a saved trace that other viewers read. loopscope itself never does. */
#pragma once

#include "engine/trace/trace.h"

#include <stdio.h>

/* Writes the items of the `traceEvents` array. */
void trace_events_write(const Trace *trace, FILE *file);
