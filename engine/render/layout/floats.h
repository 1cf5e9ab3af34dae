/* Floats, which the blocks and paragraphs of one formatting context share. Each of those boxes
   lists the ones that concern it, measured from its own border box, so a box that no float reaches
   keeps its layout when it moves. https://www.w3.org/TR/CSS22/visuren.html#floats */
#pragma once

#include "engine/render/layout/box.h"

/* The room between floats, from the left of a content box. */
typedef struct {
    float left, right;
    float until; /* the nearest end of a float that narrows it, or INFINITY */
} Band;

/* Starts a box's list with what its Constraint brings in. */
void floats_begin(Box *box);
/* The floats that reach into a child whose corner is at `corner`. */
Intruders floats_intruding(const Box *box, Point corner);
/* Adds the floats that a child in the flow has placed. */
void floats_take(Box *box, const Box *child, Point corner);
/* Where the last of them ends, or -INFINITY. */
float floats_bottom(const Box *box);

/* What they leave of `band`, between `top` and `height` below it. */
Band floats_band(const Box *box, float top, float height, Band band);
/* How far down a child's `clear` sends it, or -INFINITY. */
float floats_cleared(const Box *box, const Box *child);

void floats_size(Box *child, Extent content);
/* At `top`, or as little below it as it takes. */
void floats_place(Box *box, Box *child, float top, Extent content);
