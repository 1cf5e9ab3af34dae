#include "app/gfx/effects.h"

#include "app/gfx/quads.h"

static bool has_shaped_clip(const PlacedLayer *layer) {
    return !rect_is_empty(layer->committed.port) &&
           (layer->committed.port_radius > 0 || !transform_is_upright(layer->port_to_viewport));
}

/* From the innermost. A layer comes after those around it, so the numbers merge its two trees. */
static int find_effects(const PlacedLayer *layers, LayerNumber layer, LayerNumber *group,
                        Effect found[MOST_EFFECTS]) {
    int count = 0;
    for (int i = 0; i < MOST_EFFECTS && (layer || *group); i++) {
        if (layer >= *group) {
            if (has_shaped_clip(&layers[layer]))
                found[count++] = (Effect){layer, true};
            layer = layers[layer].committed.parent;
        } else {
            if (layers[*group].opacity < 1)
                found[count++] = (Effect){*group, false};
            *group = layers[*group].committed.group;
        }
    }
    return count;
}

static void close_down_to(Effects *effects, DrawList *out, int count) {
    for (; effects->count > count; effects->count--)
        draw_pop(out);
}

float effects_enter(Effects *effects, DrawList *out, const Composition *composition,
                    const DisplayItem *item) {
    if (item->layer == effects->layer && item->group == effects->group)
        return 1 - effects->hidden;
    effects->layer = item->layer;
    effects->group = item->group;
    Effect found[MOST_EFFECTS];
    LayerNumber rest = item->group;
    int left = find_effects(composition->layers, item->layer, &rest, found), shared = 0;
    effects->hidden = 1 - composition->layers[rest].total_opacity;
    for (; left > 0 && shared < effects->count; left--, shared++) {
        Effect open = effects->open[shared];
        if (open.layer != found[left - 1].layer || open.is_clip != found[left - 1].is_clip)
            break;
    }
    close_down_to(effects, out, shared);
    while (left-- > 0) {
        const PlacedLayer *layer = &composition->layers[found[left].layer];
        out->state.is_resizing = layer->is_resizing;
        if (found[left].is_clip)
            draw_push_shaped_clip(out, layer->port_to_viewport, layer->committed.port,
                                  layer->committed.port_radius);
        else
            draw_push_group(out, layer->opacity);
        effects->open[effects->count++] = found[left];
    }
    return 1 - effects->hidden;
}

void effects_leave(Effects *effects, DrawList *out) {
    close_down_to(effects, out, 0);
}
