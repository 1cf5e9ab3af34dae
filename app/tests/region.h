/* A rectangle of pixels, on the screen or in a video. */
#pragma once

typedef struct {
    int x, y, width, height;
} Region;
