/* They are thin and lie over the content, so they take no room. */
#pragma once

#include "engine/render/layout/box.h"

#define SCROLL_BAR_WIDTH 4.0F
#define SCROLL_BAR_GREY 0x80808099U

typedef struct {
    Rect thumb; /* from the corner of the border box */
    Point rate; /* how far it moves for each pixel that is scrolled */
} ScrollBar;

/* False if the wheel cannot scroll the box along this axis. */
bool find_scroll_bar(const Box *box, Axis axis, ScrollBar *bar);
