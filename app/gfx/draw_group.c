/* A group's quads are drawn on a sheet, and one more quad copies them from there. That doubles the
   work, so a group is dissolved wherever that looks the same. */
#include "app/gfx/quads.h"

enum { MOST_QUADS_COMPARED = 8 };

static void begin_group(DrawList *out, OpenGroup group) {
    g_array_append_val(out->saved, out->state);
    group.state = out->saved->len;
    group.first_quad = out->quads->len;
    group.first_paint = out->paints->len;
    g_array_append_val(out->open_groups, group);
    out->state.opacity = 1;
}

void draw_push_group(DrawList *out, float opacity) {
    begin_group(out, (OpenGroup){.opacity = opacity});
}

void draw_push_shaped_clip(DrawList *out, Transform transform, Rect rect, float radius) {
    draw_push_transform(out, transform);
    out->state.opacity = 1;
    guint count = out->quads->len;
    draw_box(out, rect, radius, 0xFFFFFFFF);
    draw_pop(out);
    OpenGroup group = {.opacity = 1, .has_shape = true};
    if (out->quads->len > count)
        group.shape = *quad_at(out, count);
    g_array_set_size(out->quads, count);
    begin_group(out, group);
    out->state.clip = pixels_intersect(out->state.clip, group.shape.pixels);
}

static bool shape_covers_pixel(const Quad *shape, int x, int y) {
    Point point = transform_point(shape->to_box, (Point){(float)x + 0.5F, (float)y + 0.5F});
    float radius = MAX(shape->radius, 0.5F);
    float across = MAX(fabsf(point.x) - shape->half_width + radius, 0);
    float down = MAX(fabsf(point.y) - shape->half_height + radius, 0);
    return hypotf(across, down) <= radius - 0.45F;
}

static bool shape_cuts_a_quad(const DrawList *out, const OpenGroup *group) {
    for (guint i = group->first_quad; i < out->quads->len; i++) {
        Pixels pixels = quad_at(out, i)->pixels;
        for (int corner = 0; corner < 4; corner++)
            if (!shape_covers_pixel(&group->shape, corner & 1 ? pixels.right - 1 : pixels.left,
                                    corner & 2 ? pixels.bottom - 1 : pixels.top))
                return true;
    }
    return false;
}

static bool quads_may_overlap(const DrawList *out, guint first) {
    Pixels seen[MOST_QUADS_COMPARED];
    size_t count = 0;
    for (guint i = first; i < out->quads->len; i++) {
        const Quad *quad = quad_at(out, i);
        if (quad->group)
            continue;
        for (size_t other = 0; other < count; other++)
            if (!pixels_are_empty(pixels_intersect(seen[other], quad->pixels)))
                return true;
        if (count == G_N_ELEMENTS(seen))
            return true;
        seen[count++] = quad->pixels;
    }
    return false;
}

static Pixels bounds_from(const DrawList *out, guint first) {
    Pixels bounds = quad_at(out, first)->pixels;
    for (guint i = first + 1; i < out->quads->len; i++) {
        Pixels more = quad_at(out, i)->pixels;
        bounds = (Pixels){MIN(bounds.left, more.left), MIN(bounds.top, more.top),
                          MAX(bounds.right, more.right), MAX(bounds.bottom, more.bottom)};
    }
    return bounds;
}

static bool find_room(DrawList *out, Pixels bounds, Transform *to_sheet) {
    int width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
    Shelf shelf = out->shelf;
    if (shelf.x + width > out->width)
        shelf = (Shelf){.y = shelf.y + shelf.height};
    if (shelf.y + height > SHEET_MAX_HEIGHT)
        return false;
    *to_sheet =
        transform_translation((float)(shelf.x - bounds.left), (float)(shelf.y - bounds.top));
    out->shelf = (Shelf){shelf.x + width, shelf.y, MAX(shelf.height, height)};
    return true;
}

static bool move_to_sheet(DrawList *out, const OpenGroup *group, bool is_cut, float opacity) {
    Paint paint;
    memset(&paint, 0, sizeof paint);
    paint.look.kind = PAINT_GROUP;
    paint.look.is_plain = !is_cut;
    Quad copy = is_cut ? group->shape : (Quad){0};
    copy.pixels = bounds_from(out, group->first_quad);
    copy.color = color_fade(0xFFFFFFFF, opacity);
    if (!find_room(out, copy.pixels, &paint.to_source))
        return false;
    copy.paint = draw_add_paint(out, &paint);
    if (copy.paint == PLAIN)
        return false;
    for (guint i = group->first_paint; i < out->paints->len; i++) {
        Paint *inner = paint_at(out, i);
        if (inner->look.kind == PAINT_GROUP)
            inner->look_hash = hash_mix(inner->look_hash, ++inner->look.depth);
    }
    for (guint i = group->first_quad; i < out->quads->len; i++)
        if (!quad_at(out, i)->group)
            quad_at(out, i)->group = copy.paint;
    g_array_append_val(out->quads, copy);
    return true;
}

void draw_end_group(DrawList *out) {
    OpenGroup group = g_array_index(out->open_groups, OpenGroup, out->open_groups->len - 1);
    g_array_set_size(out->open_groups, out->open_groups->len - 1);
    float opacity = group.opacity * out->state.opacity;
    bool is_cut = group.has_shape && shape_cuts_a_quad(out, &group);
    bool needs_sheet = is_cut || (opacity < 1 && quads_may_overlap(out, group.first_quad));
    /* DEVIATION: once the sheets are full, a group fades quad by quad, and its corners are square.
     */
    if (needs_sheet && move_to_sheet(out, &group, is_cut, opacity))
        return;
    for (guint i = group.first_quad; opacity < 1 && i < out->quads->len; i++)
        if (!quad_at(out, i)->group)
            quad_at(out, i)->color = color_fade(quad_at(out, i)->color, opacity);
}
