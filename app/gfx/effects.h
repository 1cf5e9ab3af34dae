/* Items come in one flat list. This opens and closes the groups and shaped clips around them. */
#pragma once

#include "app/gfx/draw.h"
#include "engine/record/composition.h"

/* How many of an item's layers are looked at. The rest clip by their upright bounds, and fade
   item by item. */
enum { MOST_EFFECTS = 32 };

typedef struct {
    LayerNumber layer;
    bool is_clip; /* otherwise a group */
} Effect;

/* Starts as zeros. */
typedef struct {
    Effect open[MOST_EFFECTS]; /* from the outermost */
    int count;
    LayerNumber layer, group; /* of the last item */
    float hidden;             /* how much of it the groups that were not looked at fade away */
} Effects;

/* `out` is in the viewport's units. Returns the opacity that is left for the item to take itself.
 */
float effects_enter(Effects *effects, DrawList *out, const Composition *composition,
                    const DisplayItem *item);
void effects_leave(Effects *effects, DrawList *out);
