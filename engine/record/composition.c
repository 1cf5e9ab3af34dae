#include "engine/record/composition.h"

static float within(float value, float least, float length) {
    return fminf(fmaxf(value, least), least + fmaxf(length, 0));
}

static Point within_range(Point position, Rect range) {
    return (Point){within(position.x, range.x, range.width),
                   within(position.y, range.y, range.height)};
}

static Point scroll_position(const Picture *picture, const DisplayLayer *layer) {
    for (size_t i = 0; layer_scrolls(layer) && i < picture->scroll_count; i++)
        if (picture->scrolls[i].node == layer->node)
            return within_range(picture->scrolls[i].position, layer->scroll_range);
    return layer->scroll;
}

static Transform following(const DisplayLayer *layer, const PlacedLayer *scroller) {
    Point moved = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(layer->follow_ranges); i++) {
        Point from = within_range(scroller->committed.scroll, layer->follow_ranges[i]);
        Point to = within_range(scroller->scroll, layer->follow_ranges[i]);
        moved = (Point){moved.x + to.x - from.x, moved.y + to.y - from.y};
    }
    return transform_translation(moved.x * layer->follow_rate.x, moved.y * layer->follow_rate.y);
}

static bool has_keyframes(const Motion *motion, MotionProperty property) {
    for (unsigned i = 0; i < motion->animations->len; i++)
        if (motion_animation(motion, i)->keyframes[property])
            return true;
    return false;
}

bool motion_has_transform(const Motion *motion) {
    for (MotionProperty property = 0; motion && property < MOTION_OPACITY; property++)
        if (has_keyframes(motion, property))
            return true;
    return false;
}

static void place_layer(const Picture *picture, PlacedLayer *layers, LayerNumber number) {
    PlacedLayer *placed = &layers[number];
    DisplayLayer *layer = &placed->committed;
    layer->parent = layer->parent < number ? layer->parent : NO_LAYER;
    layer->group = layer->group < number ? layer->group : NO_LAYER;
    layer->follows = layer->follows < number ? layer->follows : NO_LAYER;
    const PlacedLayer *parent = &layers[layer->parent];

    Transform own = layer->transform;
    float opacity = layer->opacity;
    g_autoptr(Motion) motion = layer->motion_size && !picture->is_still
                                   ? motion_decode(placed->motion, layer->motion_size)
                                   : NULL;
    if (motion) {
        Pose pose = motion_pose(motion, picture->time);
        own = motion_has_transform(motion) ? pose.transform : own;
        opacity = has_keyframes(motion, MOTION_OPACITY) ? pose.opacity : opacity;
    }
    placed->transform = own;
    placed->is_animated = parent->is_animated || layers[layer->group].is_animated ||
                          (motion && motion_moves(motion, picture->time));
    placed->is_resizing =
        parent->is_resizing || (motion_has_transform(motion) && fabsf(own.a * own.d - 1) > 1e-4F &&
                                motion_moves(motion, picture->time));
    placed->opacity = within(opacity, 0, 1);
    placed->total_opacity = placed->opacity * layers[layer->group].total_opacity;
    if (layer->follows)
        own = transform_compose(following(layer, &layers[layer->follows]), own);
    placed->port_to_viewport =
        transform_compose(parent->to_viewport, transform_compose(layer->placement, own));
    placed->scroll = scroll_position(picture, layer);
    placed->to_viewport = transform_compose(
        placed->port_to_viewport, transform_translation(layer->scroll.x - placed->scroll.x,
                                                        layer->scroll.y - placed->scroll.y));
    placed->clip = rect_intersect(transform_bounds(parent->to_viewport, layer->clip), parent->clip);
    if (!rect_is_empty(layer->port))
        placed->clip =
            rect_intersect(transform_bounds(placed->port_to_viewport, layer->port), placed->clip);
}

Composition composition_of(Picture picture) {
    Composition composition = {.header.background = 0xFFFFFFFF, .layer_count = 1};
    display_list_open(&composition.reader, picture.data, picture.size, &composition.header);
    DisplayReader reader = composition.reader;
    size_t most = (size_t)(reader.layers_end - reader.next_layer) / sizeof(DisplayLayer);
    PlacedLayer *layers = composition.layers = g_new(PlacedLayer, most + 2);
    layers[NO_LAYER] = (PlacedLayer){.committed = PLAIN_LAYER,
                                     .port_to_viewport = TRANSFORM_IDENTITY,
                                     .to_viewport = TRANSFORM_IDENTITY,
                                     .clip = NO_CLIP,
                                     .opacity = 1,
                                     .total_opacity = 1};
    for (PlacedLayer *next = &layers[1];
         display_list_next_layer(&reader, &next->committed, &next->motion); next++)
        place_layer(&picture, layers, (LayerNumber)composition.layer_count++);
    return composition;
}

void composition_clear(Composition *composition) {
    g_clear_pointer(&composition->layers, g_free);
}

static void place_item(const Composition *composition, PlacedItem *placed) {
    const DisplayItem *item = &placed->item;
    const PlacedLayer *layer = &composition->layers[item->layer];
    Rect clip = item->clip;
    placed->to_viewport = item->transform;
    if (item->layer) {
        placed->to_viewport = transform_compose(layer->to_viewport, item->transform);
        clip = rect_intersect(transform_bounds(layer->to_viewport, clip), layer->clip);
    }
    placed->bounds = rect_intersect(
        transform_bounds(placed->to_viewport, display_item_extent(item, placed->text)), clip);
}

bool composition_next(const Composition *composition, PlacedItem *placed) {
    if (!placed->rest.end)
        placed->rest = composition->reader;
    const DisplayItem *item = &placed->item;
    DisplayDetails details;
    if (!display_list_next(&placed->rest, &placed->item, &placed->text) ||
        item->type > DISPLAY_WHEEL_LISTENER ||
        MAX(item->layer, item->group) >= composition->layer_count ||
        (item_has_details(item) && !display_item_details(item, placed->text, &details)))
        return false;
    place_item(composition, placed);
    return true;
}

bool composition_shows(const Composition *composition, const PlacedItem *placed) {
    return item_is_drawn(&placed->item) && !rect_is_empty(placed->bounds) &&
           composition->layers[placed->item.group].total_opacity > 0;
}

bool rounded_rect_contains(Rect rect, float radius, Point point) {
    Rect core = rect_grown(rect, -radius);
    return rect_contains(rect, point) &&
           hypotf(distance_outside(point.x, core.x, core.width),
                  distance_outside(point.y, core.y, core.height)) <= radius;
}

static bool port_contains(const PlacedLayer *placed, Point point) {
    const DisplayLayer *layer = &placed->committed;
    return rounded_rect_contains(layer->port, layer->port_radius,
                                 transform_undo(placed->port_to_viewport, point));
}

/* Past so many layers, their upright bounds are trusted: a damaged list may have no end of them. */
enum { MOST_EXACT_CLIPS = 32 };

Point composition_point_in(const Composition *composition, LayerNumber number, Point point) {
    const PlacedLayer *layers = composition->layers;
    bool is_seen = rect_contains(layers[number].clip, point);
    LayerNumber at = number;
    for (int i = 0; is_seen && at && i < MOST_EXACT_CLIPS; i++) {
        const DisplayLayer *layer = &layers[at].committed;
        is_seen =
            (rect_is_empty(layer->port) || port_contains(&layers[at], point)) &&
            rect_contains(layer->clip, transform_undo(layers[layer->parent].to_viewport, point));
        at = layer->parent;
    }
    return is_seen ? transform_undo(layers[number].to_viewport, point) : (Point){NAN, NAN};
}

bool composition_hits(const Composition *composition, const PlacedItem *placed, Point point) {
    const DisplayItem *item = &placed->item;
    if (!rect_contains(placed->bounds, point))
        return false;
    point = composition_point_in(composition, item->layer, point);
    return rect_contains(item->clip, point) &&
           (item->type == DISPLAY_TEXT ||
            rect_contains(item->rect, transform_undo(item->transform, point)));
}

static bool same_transform(Transform a, Transform b) {
    return a.a == b.a && a.b == b.b && a.c == b.c && a.d == b.d && a.e == b.e && a.f == b.f;
}

enum { PLACES_WHAT_IS_SEEN = 1, FADES_WHAT_IS_SEEN = 2 };

/* For each layer, what it does to items that either composition shows. The caller frees it. */
static uint8_t *find_roles(const Composition *before, const Composition *after) {
    uint8_t *roles = g_new0(uint8_t, after->layer_count);
    for (PlacedItem placed = {0}; composition_next(before, &placed);) {
        bool is_seen = composition_shows(before, &placed);
        if (!is_seen)
            place_item(after, &placed);
        if (is_seen || composition_shows(after, &placed)) {
            roles[placed.item.layer] |= PLACES_WHAT_IS_SEEN;
            roles[placed.item.group] |= FADES_WHAT_IS_SEEN;
        }
    }
    for (size_t i = after->layer_count; --i > 0;) {
        roles[after->layers[i].committed.parent] |= roles[i] & PLACES_WHAT_IS_SEEN;
        roles[after->layers[i].committed.group] |= roles[i] & FADES_WHAT_IS_SEEN;
    }
    return roles;
}

bool composition_differs(const Composition *before, const Composition *after, bool *moved) {
    uint8_t *roles = NULL;
    bool differs = false;
    for (size_t i = 1; i < after->layer_count && (moved || !differs); i++) {
        const PlacedLayer *old = &before->layers[i], *new = &after->layers[i];
        bool moves = !same_transform(old->transform, new->transform) ||
                     old->scroll.x != new->scroll.x || old->scroll.y != new->scroll.y;
        bool fades = old->opacity != new->opacity;
        if (!moves && !fades)
            continue;
        if (!roles)
            roles = find_roles(before, after);
        if ((moves && roles[i] & PLACES_WHAT_IS_SEEN) || (fades && roles[i] & FADES_WHAT_IS_SEEN)) {
            differs = true;
            if (moved)
                moved[i] = true;
        }
    }
    g_free(roles);
    return differs;
}

static bool scroll_by(const PlacedLayer *placed, Point delta, ScrollOffset *scrolled) {
    Point from = placed->scroll;
    Point to = within_range((Point){roundf(from.x + delta.x), roundf(from.y + delta.y)},
                            placed->committed.scroll_range);
    *scrolled = (ScrollOffset){placed->committed.node, to};
    return layer_scrolls(&placed->committed) && (to.x != from.x || to.y != from.y);
}

bool composition_wheel(const Composition *composition, Point point, Point delta,
                       ScrollOffset *scrolled) {
    const PlacedLayer *layers = composition->layers;
    LayerNumber under = NO_LAYER;
    for (PlacedItem placed = {0}; composition_next(composition, &placed);)
        if (placed.item.type != DISPLAY_SHADOW && placed.item.type != DISPLAY_WHEEL_LISTENER &&
            composition_hits(composition, &placed, point))
            under = placed.item.layer;
    if (layers[under].committed.follows) /* its scroll bar lies outside what scrolls */
        under = layers[under].committed.follows;
    for (; under; under = layers[under].committed.parent)
        if (scroll_by(&layers[under], delta, scrolled))
            return true;
    for (size_t i = 1; i < composition->layer_count; i++)
        if (!layers[i].committed.node && scroll_by(&layers[i], delta, scrolled))
            return true;
    return false;
}
