/* https://www.w3.org/TR/css-position-3/#stickypos-insets
   A sticky box's `border_box` is its place in the flow. Scrolling adds an offset to that. */
#pragma once

#include "engine/render/layout/box.h"

/* For a scroll position s the offset is clamp(s - start, 0, most) + clamp(s - end, least, 0). */
typedef struct {
    float start, most, end, least;
} StickyAxis;

/* Returns the box whose scrolling moves it, or NULL if it is not sticky. `axes` is by Axis. */
const Box *box_sticky(const Box *box, StickyAxis axes[2]);
/* At the present scroll position. */
Point box_sticky_offset(const Box *box);
/* The box that it cannot leave. */
const Box *sticky_container(const Box *box);
