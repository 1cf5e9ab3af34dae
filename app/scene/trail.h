/* The way that the cursor and the timeline take through a run. It is a row of places: one for each
   step, but only a few for a whole stretch that is skipped, which is a gap. */
#pragma once

#include "app/scene/outline.h"

/* It lasts until the outline is updated. One with only a `length` skips nothing. */
typedef struct {
    size_t length; /* in places */
    const Outline *outline;
    size_t gap_count, gap_length;
} Trail;

Trail trail_of(const Outline *outline, bool skips_repeats);

/* A skipped step has a place in its gap. */
size_t trail_place(const Trail *trail, size_t index);
/* How many steps are shown before this one, which is itself shown. */
size_t trail_steps_before(const Trail *trail, size_t index);
/* The step at a place. For a gap it is the one after, which a run that goes on may not have yet. */
size_t trail_step(const Trail *trail, size_t place);
/* The number of the first gap that ends after this place, or gap_count. */
size_t trail_find_gap(const Trail *trail, size_t place);
size_t trail_gap_place(const Trail *trail, size_t number);

/* As steps_move, but over the gaps. From inside one, it first finishes the callback at hand. */
size_t trail_move(const Trail *trail, size_t index, Stride stride, bool forwards);
