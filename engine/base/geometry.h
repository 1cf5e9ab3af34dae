/* Arithmetic on rectangles and transforms. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y, width, height;
} Rect;

/* x' = a x + c y + e, y' = b x + d y + f */
typedef struct {
    float a, b, c, d, e, f;
} Transform;
#define TRANSFORM_IDENTITY ((Transform){.a = 1, .d = 1})

typedef struct {
    float x, y;
} Point;

typedef struct {
    float width, height;
} Size;

static inline bool size_equal(Size a, Size b) {
    return a.width == b.width && a.height == b.height;
}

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

static inline Rect rect_union(Rect a, Rect b) {
    float x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                  MAX(a.y + a.height, b.y + b.height) - y};
}

static inline bool rect_overlaps(Rect a, Rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline Rect rect_grown(Rect rect, float by) {
    return (Rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/* With its edges on whole pixels. */
static inline Rect rect_snapped(Rect rect) {
    float x = roundf(rect.x), y = roundf(rect.y);
    return (Rect){x, y, roundf(rect.x + rect.width) - x, roundf(rect.y + rect.height) - y};
}

static inline float distance_outside(float at, float start, float size) {
    return fmaxf(fmaxf(start - at, at - start - size), 0);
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

static inline Transform transform_translation(float x, float y) {
    return transform_place(x, y, 1);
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

static inline Transform transform_rotation(double radians) {
    float cosine = (float)cos(radians), sine = (float)sin(radians);
    return (Transform){cosine, sine, -sine, cosine, 0, 0};
}

static inline bool transform_is_upright(Transform t) {
    return t.b == 0 && t.c == 0;
}

/* Not a number, and so inside nothing, if the transform flattens the plane. */
static inline Point transform_undo(Transform t, Point point) {
    float determinant = t.a * t.d - t.b * t.c;
    if (determinant == 0)
        return (Point){NAN, NAN};
    float x = point.x - t.e, y = point.y - t.f;
    return (Point){(t.d * x - t.c * y) / determinant, (t.a * y - t.b * x) / determinant};
}

/* The upright rectangle around the transformed one. */
static inline Rect transform_bounds(Transform t, Rect rect) {
    Point corner = transform_point(t, (Point){rect.x, rect.y});
    float ax = t.a * rect.width, cx = t.c * rect.height;
    float by = t.b * rect.width, dy = t.d * rect.height;
    return (Rect){corner.x + MIN(ax, 0) + MIN(cx, 0), corner.y + MIN(by, 0) + MIN(dy, 0),
                  fabsf(ax) + fabsf(cx), fabsf(by) + fabsf(dy)};
}
