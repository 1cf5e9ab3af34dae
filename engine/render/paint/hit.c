#include "engine/record/composition.h"
#include "engine/render/layout/generated.h"
#include "engine/render/paint/stacking.h"

static Corner nearest_corner(Rect rect, Point point) {
    bool is_left = point.x < rect.x + rect.width / 2;
    if (point.y < rect.y + rect.height / 2)
        return is_left ? CORNER_TOP_LEFT : CORNER_TOP_RIGHT;
    return is_left ? CORNER_BOTTOM_LEFT : CORNER_BOTTOM_RIGHT;
}

/* `point` is in its layer. */
static bool is_hit(const Shown *shown, Point point) {
    const Style *style = shown->box->style;
    if (shown->part > SHOWN_TEXT || !rect_contains(shown->clip.rect, point) ||
        style_keyword(style, PROP_VISIBILITY) != KW_VISIBLE ||
        style_keyword(style, PROP_POINTER_EVENTS) == KW_NONE)
        return false;
    point = transform_undo(shown->transform, point);
    float radius =
        shown->part == SHOWN_BOX ? shown_radius(shown, nearest_corner(shown->rect, point)) : 0;
    return rounded_rect_contains(shown->rect, radius, point);
}

DomNode *shown_at_point(const GArray *shown, const GByteArray *layers, Point point) {
    g_auto(Composition) composition =
        composition_of((Picture){.data = layers->data, .size = layers->len, .is_still = true});
    LayerNumber layer = NO_LAYER;
    Point in_layer = point;
    for (unsigned i = shown->len; i-- > 0;) {
        const Shown *part = &g_array_index(shown, Shown, i);
        if (part->layer != layer)
            in_layer = composition_point_in(&composition, part->layer, point);
        layer = part->layer;
        if (is_hit(part, in_layer))
            return node_or_its_element(part->box->node);
    }
    return NULL;
}
