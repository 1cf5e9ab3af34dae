/* Makes a commit's layers, for the boxes that the app must move, fade, scroll or clip itself. */
#pragma once

#include "engine/record/composition.h"
#include "engine/render/layout/box.h"

/* A clip, in its layer's coordinates. */
typedef struct {
    Rect rect;
    Rect kept; /* what may come into sight with no new commit; the rest is not painted */
} Clip;

/* Where things are painted. */
typedef struct {
    LayerNumber layer;
    Transform transform; /* to the layer */
    Point offset;        /* kept out of the transform, so that edges can be put on whole pixels */
    Clip clip;
    bool may_turn; /* with no new commit */
} Space;

typedef struct {
    GByteArray *list; /* a display list with no items */
    GByteArray *motion;
    LayerNumber count;
} Layering;

/* DEVIATION: Chromium paints 4,000 px around a scroll port too, but it keeps no trace of each
   commit. Past that, both show nothing until the page paints again. */
#define SCROLL_MARGIN 2000.0F
#define MOTION_MARGIN 4000.0F

/* Takes `space`, which is at the corner of the border box, through the box's transform. `group` is
   the one that it is in; returns the one that it and its content fade with. `motion` may be
 NULL. */
LayerNumber enter_effects(Layering *layering, Space *space, LayerNumber group, const Box *box,
                          const Motion *motion);
/* Takes `space` into the box's clip and scroll position. Returns the layer that the wheel scrolls,
   or NO_LAYER. */
LayerNumber enter_port(Layering *layering, Space *space, const Box *box, float radius);
/* Moves what is in `space` by `rate` for each pixel that `scroller` scrolls within `ranges`. */
void enter_follower(Layering *layering, Space *space, LayerNumber scroller, const Rect ranges[2],
                    Point rate);

/* The positions that the wheel can take a box to. */
Rect wheel_range(const Box *box);
