/* What a video says of a run's keys and scrolls, which a frozen page would not show. */
#pragma once

#include "app/page/page_process.h"

/* A new array, for keys_describe_at. `page` is what was run: it has the keys that a frozen page
   never got to. */
GArray *keys_in_trace(const Trace *trace, const PageOptions *page);
/* "ada", "Shift+Tab" or "Scroll down 400"; "" if nothing was pressed just before `time`. */
void keys_describe_at(const GArray *keys, Nanos time, char *text, size_t size);
