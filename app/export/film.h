/* What a video shows: one Scene for each frame. */
#pragma once

#include "app/scene/scene.h"

enum { FILM_FPS = 60, FILM_MAX_WIDTH = 3840, FILM_MAX_HEIGHT = 2160 };

typedef struct {
    int width, height, fps;
    int64_t frame_count;
    /* Frames are asked for in any order. The scene borrows from `context`. */
    Scene (*scene_at)(const void *context, int64_t frame);
    const void *context;
} Film;
