#include "engine/render/observed.h"

#include "engine/render/render_private.h"

ObservedSize render_observed_size(const DomNode *element) {
    const Box *box = box_of(element);
    if (!box || box->kind == BOX_INLINE)
        return (ObservedSize){0};
    Rect content = box_content_rect(box);
    content.x = box->padding[SIDE_LEFT];
    content.y = box->padding[SIDE_TOP];
    return (ObservedSize){content, box->border_box.width, box->border_box.height};
}

static bool clips(const Box *box) {
    return box->kind != BOX_INLINE && box_clips(box);
}

static Rect in_viewport(const Box *box, bool is_clip) {
    Rect whole = {0, 0, box->border_box.width, box->border_box.height};
    return transform_bounds(box_to_viewport(box), is_clip ? box_padding_rect(box) : whole);
}

static bool touches(Rect a, Rect b) {
    return a.x <= rect_right(b) && b.x <= rect_right(a) && a.y <= rect_bottom(b) &&
           b.y <= rect_bottom(a);
}

/* https://w3c.github.io/IntersectionObserver/#compute-the-intersection */
ObservedPlace render_observed_place(Render *render, const DomNode *target, const DomNode *root) {
    const Box *box = box_of(target);
    const Box *limit = root ? box_of(root) : render->screen;
    if (!box || !limit)
        return (ObservedPlace){0};
    ObservedPlace place = {in_viewport(box, false), in_viewport(limit, root && clips(limit)),
                           .is_inside = true};
    place.unclipped = place.target;
    for (box = box->origin; box && box != limit; box = box->origin) {
        if (!box->node || !clips(box))
            continue;
        Rect clip = in_viewport(box, true);
        place.is_clipped_away |= !touches(place.unclipped, clip);
        place.unclipped = rect_intersect(place.unclipped, clip);
    }
    return box ? place : (ObservedPlace){0};
}
