/* Where in a scroll port something is to be shown. */
#pragma once

typedef enum { SCROLL_NEAREST, SCROLL_START, SCROLL_CENTER, SCROLL_END } ScrollAlignment;

typedef struct {
    ScrollAlignment x, y;
} ScrollAim;

/* Moves as little as it takes. */
#define AIM_NEAREST ((ScrollAim){SCROLL_NEAREST, SCROLL_NEAREST})
