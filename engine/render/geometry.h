/* Arithmetic on rectangles and transforms. */
#pragma once

#include "engine/record/display_list.h"

#include <math.h>

typedef enum { SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT, SIDE_COUNT } Side;
/* Clockwise, each at the start of the Side with its number. */
typedef enum {
    CORNER_TOP_LEFT,
    CORNER_TOP_RIGHT,
    CORNER_BOTTOM_RIGHT,
    CORNER_BOTTOM_LEFT,
    CORNER_COUNT
} Corner;

typedef struct {
    float x, y;
} Position;

static inline Rect bounds_union(Rect a, Rect b) {
    float x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                  MAX(a.y + a.height, b.y + b.height) - y};
}

static inline Rect bounds_intersection(Rect a, Rect b) {
    float x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (Rect){x, y, fmaxf(MIN(a.x + a.width, b.x + b.width) - x, 0),
                  fmaxf(MIN(a.y + a.height, b.y + b.height) - y, 0)};
}

static inline bool bounds_overlap(Rect a, Rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline bool bounds_contain(Rect rect, Position point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline Rect bounds_grown(Rect rect, float by) {
    return (Rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static inline Rect bounds_inside(Rect rect, const float edges[SIDE_COUNT]) {
    return (Rect){rect.x + edges[SIDE_LEFT], rect.y + edges[SIDE_TOP],
                  fmaxf(rect.width - edges[SIDE_LEFT] - edges[SIDE_RIGHT], 0),
                  fmaxf(rect.height - edges[SIDE_TOP] - edges[SIDE_BOTTOM], 0)};
}

/* With its edges on whole pixels. */
static inline Rect bounds_snapped(Rect rect) {
    float x = roundf(rect.x), y = roundf(rect.y);
    return (Rect){x, y, roundf(rect.x + rect.width) - x, roundf(rect.y + rect.height) - y};
}

static inline float distance_outside(float at, float start, float size) {
    return fmaxf(fmaxf(start - at, at - start - size), 0);
}

/* Applies `inner` first. */
static inline Transform affine_product(Transform outer, Transform inner) {
    return (Transform){outer.a * inner.a + outer.c * inner.b,
                       outer.b * inner.a + outer.d * inner.b,
                       outer.a * inner.c + outer.c * inner.d,
                       outer.b * inner.c + outer.d * inner.d,
                       outer.a * inner.e + outer.c * inner.f + outer.e,
                       outer.b * inner.e + outer.d * inner.f + outer.f};
}

static inline Transform affine_translation(float x, float y) {
    return (Transform){1, 0, 0, 1, x, y};
}

static inline Transform affine_rotation(double radians) {
    float cosine = (float)cos(radians), sine = (float)sin(radians);
    return (Transform){cosine, sine, -sine, cosine, 0, 0};
}

static inline bool affine_is_upright(Transform t) {
    return t.b == 0 && t.c == 0;
}

static inline Position affine_apply(Transform t, Position point) {
    return (Position){t.a * point.x + t.c * point.y + t.e, t.b * point.x + t.d * point.y + t.f};
}

/* Not a number, and so inside nothing, if the transform flattens the plane. */
static inline Position affine_undo(Transform t, Position point) {
    float determinant = t.a * t.d - t.b * t.c;
    if (determinant == 0)
        return (Position){NAN, NAN};
    float x = point.x - t.e, y = point.y - t.f;
    return (Position){(t.d * x - t.c * y) / determinant, (t.a * y - t.b * x) / determinant};
}

/* The upright rectangle around the transformed one. */
static inline Rect affine_bounds(Transform t, Rect rect) {
    Position corner = affine_apply(t, (Position){rect.x, rect.y});
    float ax = t.a * rect.width, cx = t.c * rect.height;
    float by = t.b * rect.width, dy = t.d * rect.height;
    return (Rect){corner.x + MIN(ax, 0) + MIN(cx, 0), corner.y + MIN(by, 0) + MIN(dy, 0),
                  fabsf(ax) + fabsf(cx), fabsf(by) + fabsf(dy)};
}
