#include "engine/render/paint/layering.h"

static LayerNumber add_layer(Layering *layering, DisplayLayer layer, const Motion *motion) {
    g_byte_array_set_size(layering->motion, 0);
    if (motion)
        motion_encode(motion, layering->motion);
    layer.motion_size = layering->motion->len;
    display_list_add_layer(layering->list, &layer, layering->motion->data);
    return ++layering->count;
}

static DisplayLayer layer_in(const Space *space) {
    DisplayLayer layer = PLAIN_LAYER;
    layer.parent = space->layer;
    layer.clip = space->clip.rect;
    layer.placement = space->transform;
    return layer;
}

/* What is kept of `space`, before a transform that leads to its layer. */
static Rect kept_before(const Space *space, Transform transform) {
    Rect kept = rect_intersect(space->clip.rect, space->clip.kept);
    Rect before = transform_bounds(transform_invert(transform), kept);
    return rect_is_empty(kept) || !isfinite(before.width + before.height) ? (Rect){0} : before;
}

static void move_into(Space *space, LayerNumber layer, Rect kept) {
    space->layer = layer;
    space->transform = TRANSFORM_IDENTITY;
    space->clip = (Clip){NO_CLIP, kept};
}

LayerNumber enter_effects(Layering *layering, Space *space, LayerNumber group, const Box *box,
                          const Motion *motion) {
    float opacity = style_amount(box->style, PROP_OPACITY);
    bool has_box = box->kind != BOX_INLINE;
    if (!motion && opacity >= 1 && !box->style->has_transform)
        return group;
    DisplayLayer layer = layer_in(space);
    layer.node = box->node->id;
    layer.group = group;
    layer.opacity = opacity;
    layer.placement = transform_compose(
        space->transform, transform_translation(roundf(space->offset.x), roundf(space->offset.y)));
    layer.transform = has_box ? box_transform(box) : TRANSFORM_IDENTITY;
    if (motion || opacity < 1)
        group = add_layer(layering, layer, motion);

    Transform whole = transform_compose(layer.placement, layer.transform);
    if (has_box && motion_has_transform(motion)) {
        Rect kept = rect_union(kept_before(space, layer.placement), kept_before(space, whole));
        move_into(space, group, rect_grown(kept, MOTION_MARGIN));
        space->offset = (Point){0};
        space->may_turn = true;
    } else if (has_box && box->style->has_transform) {
        space->transform = whole;
        space->offset = (Point){0};
    }
    return group;
}

static bool takes_the_wheel(const Box *box, Axis axis) {
    Keyword overflow = box_overflow(box, axis);
    return overflow == KW_AUTO || overflow == KW_SCROLL;
}

Rect wheel_range(const Box *box) {
    Rect range = box_scroll_range(box);
    if (!takes_the_wheel(box, AXIS_X))
        range = (Rect){box->scroll.x, range.y, 0, range.height};
    if (!takes_the_wheel(box, AXIS_Y))
        range = (Rect){range.x, box->scroll.y, range.width, 0};
    return range;
}

LayerNumber enter_port(Layering *layering, Space *space, const Box *box, float radius) {
    Rect border_box = {space->offset.x, space->offset.y, box->border_box.width,
                       box->border_box.height};
    DisplayLayer layer = layer_in(space);
    layer.node = box->node ? box->node->id : 0;
    layer.port = rect_snapped(rect_inside(border_box, box->border));
    layer.port_radius = fmaxf(radius, 0);
    layer.scroll = box->scroll;
    layer.scroll_range = wheel_range(box);
    space->offset = (Point){space->offset.x - box->scroll.x, space->offset.y - box->scroll.y};

    bool scrolls = layer_scrolls(&layer);
    bool is_plain =
        !scrolls && radius <= 0 && !space->may_turn && transform_is_upright(space->transform);
    Rect kept = rect_intersect(kept_before(space, space->transform), layer.port);
    if (is_plain || rect_is_empty(kept)) {
        space->clip.rect =
            rect_intersect(space->clip.rect, transform_bounds(space->transform, layer.port));
        return NO_LAYER;
    }
    kept = rect_inset(kept, layer.scroll_range.width > 0 ? -SCROLL_MARGIN : 0,
                      layer.scroll_range.height > 0 ? -SCROLL_MARGIN : 0);
    move_into(space, add_layer(layering, layer, NULL), kept);
    return scrolls ? space->layer : NO_LAYER;
}

void enter_follower(Layering *layering, Space *space, LayerNumber scroller, const Rect ranges[2],
                    Point rate) {
    DisplayLayer layer = layer_in(space);
    layer.follows = scroller;
    layer.follow_ranges[0] = ranges[0];
    layer.follow_ranges[1] = ranges[1];
    layer.follow_rate = rate;
    move_into(space, add_layer(layering, layer, NULL), kept_before(space, space->transform));
}
