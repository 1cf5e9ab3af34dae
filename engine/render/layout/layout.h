/* Sizes and places boxes. A parent resolves a child's edges, chooses its width, lays it out and
   places it; a child that has not changed, and is given the same Constraint, does nothing.
   A `container` is the size that percentages refer to, and its height may be NAN. */
#pragma once

#include "engine/render/layout/box.h"

/* Sets its margins, with 0 for `auto`, its borders and its padding. */
void box_resolve_edges(Box *box, float container_width);
/* A size property as the size of the border box, or NAN. */
float box_length(const Box *box, int property, Axis axis, float whole);
/* Its min- and max-width, or -height. */
Widths box_limits(const Box *box, Axis axis, float whole);

static inline float clamp_to(Widths limits, float size) {
    return fmaxf(fminf(size, limits.max), limits.min);
}

Widths box_content_widths(Box *box);
/* The room that it asks of its parent, with margins. */
Widths box_outer_widths(Box *box);
/* Its `width` if that is not `auto`, otherwise NAN. `room` is what its margins leave. */
float box_specified_width(Box *box, float container_width, float room);
/* Its final width. If that is `auto`, it takes all of `room`, or only what its content needs. */
float box_choose_width(Box *box, float container_width, float room, bool fills);

/* With the heights that its style gives. */
Constraint box_constraint(const Box *box, float width, float container_height);
void box_layout(Box *box, Constraint constraint);
/* The height that box_layout would give it. Call box_layout afterwards. */
float box_measure(Box *box, Constraint constraint);

/* Shares `spare` among its `auto` margins on an axis. False if it has none. */
bool box_absorb_in_margins(Box *box, Axis axis, float spare);
Point box_relative_offset(const Box *box, Extent container);
/* Puts the corner of its border box at a point of its parent, moved by its relative offset. */
void box_place(Box *box, Point corner, Extent container);

/* Each kind of box lays out its children in a content box of this size, and returns the height
   that they take. */
float block_layout(Box *box, Extent content);
float flex_layout(Box *box, Extent content, Widths height_limits);
Widths flex_widths(Box *box);
float lines_layout(Box *box, Extent content);
Widths lines_widths(Box *box);

/* After the flow has its layout: places what is out of flow, and finds each box's `reach` and
   `scrollable`. `screen` holds fixed boxes, and its only child is the viewport. */
void settle(Box *screen);
