/* The way that a pointer would have gone to make a run's clicks. */
#pragma once

#include "app/page/page_process.h"
#include "app/scene/scene.h"

/* The pointer sets out this long before a click. */
#define CLICK_APPROACH (800 * MILLISECOND)

/* A new array, for clicks_pointer_at. `page` is what was run: it says where the clicks were aimed
   that a frozen page never got to. */
GArray *clicks_in_trace(Trace *trace, const PageOptions *page);
PagePointer clicks_pointer_at(const GArray *clicks, Nanos time);
