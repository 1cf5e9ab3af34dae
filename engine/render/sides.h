/* A box's sides and corners. */
#pragma once

#include "engine/base/geometry.h"

typedef enum { SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT, SIDE_COUNT } Side;
/* Clockwise, each at the start of the Side with its number. */
typedef enum {
    CORNER_TOP_LEFT,
    CORNER_TOP_RIGHT,
    CORNER_BOTTOM_RIGHT,
    CORNER_BOTTOM_LEFT,
    CORNER_COUNT
} Corner;

static inline Rect rect_inside(Rect rect, const float edges[SIDE_COUNT]) {
    return (Rect){rect.x + edges[SIDE_LEFT], rect.y + edges[SIDE_TOP],
                  fmaxf(rect.width - edges[SIDE_LEFT] - edges[SIDE_RIGHT], 0),
                  fmaxf(rect.height - edges[SIDE_TOP] - edges[SIDE_BOTTOM], 0)};
}
