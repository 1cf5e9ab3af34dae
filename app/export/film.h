/* What a video shows: one Scene for each frame, or the shots that a storyboard makes of them. */
#pragma once

#include "app/export/narration.h"
#include "app/export/shot.h"

enum { FILM_FPS = 60, FILM_MAX_LONG_SIDE = 3840, FILM_MAX_SHORT_SIDE = 2160 };

typedef struct {
    Shot shot;
    /* While one shot dissolves into the next: the earlier, and how much is left of it, up to 1. */
    Shot fading;
    float fading_share;
} FilmFrame;

typedef struct {
    int width, height, fps;
    int64_t frame_count;
    /* Frames are asked for in any order. The scene borrows from `context`. */
    Scene (*scene_at)(const void *context, int64_t frame);
    const void *context;
    /* A storyboard's film has this in place of scene_at. */
    FilmFrame (*frame_at)(const void *context, int64_t frame);
    const Narration *narration; /* or NULL */
} Film;

static inline FilmFrame film_frame(const Film *film, int64_t frame) {
    if (film->frame_at)
        return film->frame_at(film->context, frame);
    return (FilmFrame){.shot.scene = film->scene_at(film->context, frame)};
}
