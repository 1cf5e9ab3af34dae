/* The inside of a DrawList, for app/gfx alone. */
#pragma once

#include "app/gfx/atlas.h"
#include "app/gfx/draw.h"

typedef struct {
    int16_t left, top, right, bottom;
} Pixels;

/* The one primitive: a rounded box, tinted and perhaps textured, seen through `pixels`. */
typedef struct {
    Pixels pixels;
    Transform to_box; /* from a pixel to the box's own axes, with 0 at its centre */
    float half_width, half_height, radius;
    float stroke; /* 0 fills it */
    float u, v;   /* the place in the atlas that its centre shows */
    float texels; /* of the atlas to one unit; 0 for a plain colour */
    Color color;
    uint32_t hidden_eighths, unused;
} Quad;

typedef struct {
    Transform transform; /* to pixels */
    Pixels clip;
    float opacity;
} DrawState;

struct DrawList {
    int width, height;
    float scale;
    GArray *quads; /* the first covers everything */
    DrawState state;
    GArray *saved;
    Shaper *shaper;
    Atlas *atlas;
};

static inline Pixels pixels_intersect(Pixels a, Pixels b) {
    return (Pixels){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                    MIN(a.bottom, b.bottom)};
}

static inline bool pixels_are_empty(Pixels pixels) {
    return pixels.left >= pixels.right || pixels.top >= pixels.bottom;
}

static inline bool transform_only_places(Transform t) {
    return t.b == 0 && t.c == 0 && t.a > 0 && t.d > 0;
}

static inline float transform_scale(Transform t) {
    return sqrtf(fabsf(t.a * t.d - t.b * t.c));
}

/* Adds `quad` as the box `rect`, which `transform` takes to pixels. Its radius, stroke and texels
   come in the units of `rect`; its geometry is filled in here. */
void draw_quad(DrawList *out, Quad quad, Rect rect, Transform transform);
