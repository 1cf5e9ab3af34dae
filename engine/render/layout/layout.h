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

/* Chromium keeps lengths in 64ths of a pixel. Doing the same makes sums of them exact. */
static inline float snapped(float length) {
    return truncf(length * 64) / 64;
}

static inline bool same_length(float a, float b) {
    return a == b || (isnan(a) && isnan(b));
}

static inline float clamp_to(Widths limits, float size) {
    return fmaxf(fminf(size, limits.max), limits.min);
}

/* A copy whose edges count percentages as zero, as intrinsic widths do. */
Box box_without_container(Box *box);
Widths box_content_widths(Box *box);
/* The room that it asks of its parent, with margins. */
Widths box_outer_widths(Box *box);
/* Its `width` if that is not `auto`, otherwise NAN. `room` is what its margins leave. */
float box_specified_width(Box *box, float container_width, float room);
/* Its final width. If that is `auto`, it takes all of `room`, or only what its content needs. */
float box_choose_width(Box *box, Extent container, float room, bool fills);

/* With the heights that its style gives. */
Constraint box_constraint(const Box *box, float width, float container_height);
void box_layout(Box *box, Constraint constraint);
/* The height that box_layout would give it, which it keeps with that first baseline. Call
   box_layout afterwards. */
float box_measure(Box *box, Constraint constraint);

/* The height of its content, whatever its style says. */
float box_natural_height(Box *box, float width);
/* From its top margin's edge. One without text has it at its bottom. */
float box_outer_baseline(const Box *box);
/* Moves its children and baselines down, to this far from where its layout put them. */
void box_shift_content(Box *box, float shift);

typedef struct {
    float before, between;
} Spacing;
/* Where spare room goes around `count` things that are aligned like this. */
Spacing distribute(Keyword how, float spare, uint32_t count);
float gap_along(const Style *style, Axis axis, float whole);

/* Shares `spare` among its `auto` margins on an axis. False if it has none. */
bool box_absorb_in_margins(Box *box, Axis axis, float spare);
Point box_relative_offset(const Box *box, Extent container);
/* Puts the corner of its border box at a point of its parent, moved by its relative offset. */
void box_place(Box *box, Point corner, Extent container);

/* Each kind of box lays out its children in a content box of this size, and returns the height
   that they take. */
float block_layout(Box *box, Extent content);
Widths block_widths(Box *box);
/* Puts it in the top border, and returns by how much it is taller than that. */
float block_place_legend(const Box *box, Box *legend, Extent content);
float flex_layout(Box *box, Extent content, Widths height_limits);
Widths flex_widths(Box *box);
float grid_layout(Box *box, Extent content, Widths height_limits);
Widths grid_widths(Box *box);
/* How an item lies in its area. Never `auto`, `left` or `right`. */
Keyword grid_alignment(const Box *grid, const Box *item, Axis axis);
float lines_layout(Box *box, Extent content);
Widths lines_widths(Box *box);

/* After the flow has its layout: places what is out of flow, and finds each box's `reach` and
   `scrollable`. `screen` holds fixed boxes, and its only child is the viewport. */
void settle(Box *screen);
