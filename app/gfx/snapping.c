/* Puts edges on whole pixels. A border is as wide on every side, so at a fractional zoom its inner
   edge may miss the nearest pixel. What touches it follows it there, or would leave a gap or hide
   the border. */
#include "app/gfx/quads.h"

typedef enum { EDGE_LEFT, EDGE_RIGHT, EDGE_TOP, EDGE_BOTTOM, EDGE_COUNT } EdgeSide;

typedef struct {
    float at;
    float from, to; /* along it */
} Edge;

/* Far enough out to hide any corner, and near enough for a float to tell pixels apart. */
static const Rect REACH = {-1e5F, -1e5F, 2e5F, 2e5F};

static Edge edge_of(Rect rect, EdgeSide side) {
    if (side <= EDGE_RIGHT)
        return (Edge){side == EDGE_LEFT ? rect.x : rect_right(rect), rect.y, rect_bottom(rect)};
    return (Edge){side == EDGE_TOP ? rect.y : rect_bottom(rect), rect.x, rect_right(rect)};
}

/* The same for edges that differ only by the error of a float. NULL for one that is out of sight.
 */
static void *key_of(Edge edge, EdgeSide side) {
    enum { PARTS_OF_A_PIXEL = 16 };
    if (!(edge.at >= 0 && edge.at <= INT16_MAX))
        return NULL;
    return GUINT_TO_POINTER((guint)roundf(edge.at * PARTS_OF_A_PIXEL) * EDGE_COUNT + side + 1);
}

Rect meet_borders(const DrawList *out, Rect rect) {
    if (!g_hash_table_size(out->border_edges))
        return rect;
    float at[EDGE_COUNT];
    for (EdgeSide side = 0; side < EDGE_COUNT; side++) {
        Edge edge = edge_of(rect, side);
        const Edge *drawn = g_hash_table_lookup(out->border_edges, key_of(edge, side));
        at[side] = drawn && edge.from < drawn->to && edge.to > drawn->from ? drawn->at : edge.at;
    }
    return (Rect){at[EDGE_LEFT], at[EDGE_TOP], at[EDGE_RIGHT] - at[EDGE_LEFT],
                  at[EDGE_BOTTOM] - at[EDGE_TOP]};
}

Rect snap_to_pixels(const DrawList *out, Rect rect) {
    if (MAX(rect.width, rect.height) > REACH.width)
        rect = rect_intersect(rect, REACH);
    rect = meet_borders(out, rect);
    float x = roundf(rect.x);
    float y = roundf(rect.y);
    return (Rect){x, y, MAX(1, roundf(rect_right(rect)) - x),
                  MAX(1, roundf(rect_bottom(rect)) - y)};
}

float whole_pixels(float length) {
    return length == 0 ? 0 : copysignf(MAX(1, roundf(fabsf(length))), length);
}

void note_border(DrawList *out, Rect box, float width) {
    Rect exact_inside = rect_grown(box, -width);
    Rect drawn_inside = rect_grown(snap_to_pixels(out, box), -whole_pixels(width));
    for (EdgeSide side = 0; side < EDGE_COUNT; side++) {
        Edge exact = edge_of(exact_inside, side), drawn = edge_of(drawn_inside, side);
        void *key = key_of(exact, side);
        if (!key || drawn.at == exact.at)
            continue;
        const Edge *known = g_hash_table_lookup(out->border_edges, key);
        if (known && known->at == drawn.at)
            drawn = (Edge){drawn.at, MIN(known->from, drawn.from), MAX(known->to, drawn.to)};
        g_hash_table_insert(out->border_edges, key, g_memdup2(&drawn, sizeof drawn));
    }
}

void forget_borders(DrawList *out) {
    g_hash_table_remove_all(out->border_edges);
}
