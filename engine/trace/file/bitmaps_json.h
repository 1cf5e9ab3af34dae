/* The keys "bitmaps" and "bitmaps_dropped" of a saved trace. */
#pragma once

#include "engine/base/json_slice.h"
#include "engine/trace/trace.h"

#include <stdio.h>

/* Writes nothing for a trace that never had a bitmap. */
void bitmaps_write(const Trace *trace, FILE *file);
/* `own` is the value of the file's "loopscope" key. */
bool bitmaps_read(Trace *trace, JsonSlice own, GError **error);
