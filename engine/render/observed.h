/* What ResizeObserver and IntersectionObserver ask of a layout that is up to date. */
#pragma once

#include "engine/render/render.h"

typedef struct {
    Rect content;        /* from the corner of the padding box */
    float width, height; /* of the border box */
} ObservedSize;

/* Transforms do not count. All zeros for an element that is inline or has no box. */
ObservedSize render_observed_size(const DomNode *element);

/* Where an observed element is, in the viewport's coordinates. */
typedef struct {
    Rect target, root;
    Rect unclipped; /* what the boxes between the two leave of the target */
    bool is_inside; /* the root is among the target's containing blocks */
    bool is_clipped_away;
} ObservedPlace;

/* A `root` of NULL is the viewport. */
ObservedPlace render_observed_place(Render *render, const DomNode *target, const DomNode *root);
