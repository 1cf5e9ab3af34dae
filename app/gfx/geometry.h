/* Arithmetic on rectangles and transforms. */
#pragma once

#include "engine/record/display_list.h"

#include <math.h>

typedef struct {
    float x, y;
} Point;

typedef struct {
    float width, height;
} Size;

static inline float rect_right(Rect rect) {
    return rect.x + rect.width;
}

static inline float rect_bottom(Rect rect) {
    return rect.y + rect.height;
}

static inline Point rect_centre(Rect rect) {
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline bool rect_is_empty(Rect rect) {
    return !(rect.width > 0 && rect.height > 0);
}

static inline bool rect_contains(Rect rect, Point point) {
    return point.x >= rect.x && point.x < rect_right(rect) && point.y >= rect.y &&
           point.y < rect_bottom(rect);
}

/* Negative amounts grow it. */
static inline Rect rect_inset(Rect rect, float x, float y) {
    return (Rect){rect.x + x, rect.y + y, MAX(0, rect.width - 2 * x), MAX(0, rect.height - 2 * y)};
}

static inline Rect rect_intersect(Rect a, Rect b) {
    float x = MAX(a.x, b.x);
    float y = MAX(a.y, b.y);
    return (Rect){x, y, MAX(0, MIN(rect_right(a), rect_right(b)) - x),
                  MAX(0, MIN(rect_bottom(a), rect_bottom(b)) - y)};
}

/* A rectangle of this size in the middle of `area`. */
static inline Rect rect_centred(Rect area, float width, float height) {
    return (Rect){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width,
                  height};
}

/* Layout is done by cutting: each takes a strip off one side of `rest`, and returns it. */
static inline Rect cut_top(Rect *rest, float height) {
    height = CLAMP(height, 0, rest->height);
    rest->y += height;
    rest->height -= height;
    return (Rect){rest->x, rest->y - height, rest->width, height};
}

static inline Rect cut_bottom(Rect *rest, float height) {
    height = CLAMP(height, 0, rest->height);
    rest->height -= height;
    return (Rect){rest->x, rect_bottom(*rest), rest->width, height};
}

static inline Rect cut_left(Rect *rest, float width) {
    width = CLAMP(width, 0, rest->width);
    rest->x += width;
    rest->width -= width;
    return (Rect){rest->x - width, rest->y, width, rest->height};
}

static inline Rect cut_right(Rect *rest, float width) {
    width = CLAMP(width, 0, rest->width);
    rest->width -= width;
    return (Rect){rect_right(*rest), rest->y, width, rest->height};
}

/* Number `index` of `count` equal columns, `gap` apart. */
static inline Rect rect_column(Rect area, size_t index, size_t count, float gap) {
    float step = (area.width + gap) / (float)count;
    return (Rect){area.x + step * (float)index, area.y, MAX(0, step - gap), area.height};
}

static inline Rect rect_row(Rect area, size_t index, size_t count, float gap) {
    float step = (area.height + gap) / (float)count;
    return (Rect){area.x, area.y + step * (float)index, area.width, MAX(0, step - gap)};
}

/* Scales about the origin, then moves. */
static inline Transform transform_place(float x, float y, float scale) {
    return (Transform){.a = scale, .d = scale, .e = x, .f = y};
}

static inline Point transform_point(Transform t, Point point) {
    return (Point){t.a * point.x + t.c * point.y + t.e, t.b * point.x + t.d * point.y + t.f};
}

/* Applies `inner` first. */
static inline Transform transform_compose(Transform outer, Transform inner) {
    Point origin = transform_point(outer, (Point){inner.e, inner.f});
    return (Transform){outer.a * inner.a + outer.c * inner.b,
                       outer.b * inner.a + outer.d * inner.b,
                       outer.a * inner.c + outer.c * inner.d,
                       outer.b * inner.c + outer.d * inner.d,
                       origin.x,
                       origin.y};
}

static inline Transform transform_invert(Transform t) {
    float det = t.a * t.d - t.b * t.c;
    return (Transform){t.d / det,
                       -t.b / det,
                       -t.c / det,
                       t.a / det,
                       (t.c * t.f - t.d * t.e) / det,
                       (t.b * t.e - t.a * t.f) / det};
}

/* The smallest upright rectangle around the transformed one. */
static inline Rect transform_bounds(Transform t, Rect rect) {
    Point centre = transform_point(t, rect_centre(rect));
    float width = fabsf(t.a) * rect.width + fabsf(t.c) * rect.height;
    float height = fabsf(t.b) * rect.width + fabsf(t.d) * rect.height;
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}
