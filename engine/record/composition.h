/* The compositor's arithmetic: where a commit's layers and items are at a given time. It needs
   nothing from the page's thread. Damaged data counts as ending at the damage. */
#pragma once

#include "engine/base/nanos.h"
#include "engine/record/display_list.h"
#include "engine/record/motion.h"

/* Where the wheel has taken a layer since the commit. */
typedef struct {
    uint64_t node; /* as in its DisplayLayer */
    Point position;
} ScrollOffset;

/* A commit, as it is seen at one time. What is left zero is not used. */
typedef struct {
    const void *data; /* a display list, or NULL if the page has not painted */
    size_t size;
    Nanos time;
    bool is_still; /* leaves the layers as they were committed, whatever the time */
    const ScrollOffset *scrolls;
    size_t scroll_count;
    const struct Trace *trace; /* holds the bitmaps that it names */
} Picture;

typedef struct {
    DisplayLayer committed; /* the layers that it names exist, and are earlier ones */
    const void *motion;
    Transform transform; /* its own, as its animations have it */
    Transform port_to_viewport;
    Transform to_viewport; /* from its items */
    Rect clip;             /* in the viewport, around all that the clips leave of it */
    Point scroll;
    float opacity;
    float total_opacity; /* with that of the groups that it is in */
    bool is_animated;    /* the compositor is moving or fading it, or a layer around it */
    bool is_resizing;    /* by an animation, so it should not be fitted to whole pixels */
} PlacedLayer;

typedef struct {
    DisplayHeader header;
    PlacedLayer *layers; /* by LayerNumber, NO_LAYER included */
    size_t layer_count;
    DisplayReader reader; /* at the first item */
} Composition;

/* Without a picture, it has a white background and no size. It points into the picture's data. */
Composition composition_of(Picture picture);
void composition_clear(Composition *composition);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Composition, composition_clear)

typedef struct {
    DisplayItem item; /* its type is known, its details are whole, and its layers exist */
    const char *text;
    Transform to_viewport; /* from its `rect` */
    Rect bounds;           /* in the viewport and clipped, so empty if it is out of sight */
    DisplayReader rest;
} PlacedItem;

/* Goes through the items back to front, from a `placed` that is all zero. */
bool composition_next(const Composition *composition, PlacedItem *placed);
/* Whether it is drawn, in sight, and not faded away. */
bool composition_shows(const Composition *composition, const PlacedItem *placed);

/* Whether it changes its layer's transform. Accepts NULL. */
bool motion_has_transform(const Motion *motion);

bool rounded_rect_contains(Rect rect, float radius, Point point);
/* Takes a point of the viewport into a layer. Not a number if a clip hides the layer there. */
Point composition_point_in(const Composition *composition, LayerNumber number, Point point);
/* Whether a point of the viewport is in the item's `rect`, and not clipped away. */
bool composition_hits(const Composition *composition, const PlacedItem *placed, Point point);

/* Whether two compositions of one commit differ in anything that is seen, bitmaps apart. Unless
   `moved` is NULL, sets its entry for each layer that is a cause: it has one for each layer. */
bool composition_differs(const Composition *before, const Composition *after, bool *moved);

/* Finds what a wheel at `point` scrolls: the innermost layer there that still can, or else the
   viewport. False if nothing does. */
bool composition_wheel(const Composition *composition, Point point, Point delta,
                       ScrollOffset *scrolled);
