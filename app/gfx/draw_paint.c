/* Boxes that are filled with more than a colour: a page's bitmaps, gradients and shadows. */
#include "app/gfx/quads.h"

/* A hole smaller than this saves less than the quads around it cost. */
enum { SMALLEST_HOLE = 32 * 32 };

guint draw_add_paint(DrawList *out, const Paint *paint) {
    if (out->paints->len >= MOST_PAINTS)
        return PLAIN;
    g_array_append_vals(out->paints, paint, 1);
    Paint *added = paint_at(out, out->paints->len - 1);
    added->look_hash = hash_words(1, &added->look, sizeof added->look);
    if (added->packed)
        g_bytes_ref(added->packed);
    return out->paints->len - 1;
}

static Quad shape_quad(const DisplayItem *item, Color color) {
    return (Quad){.radius = item->radius, .color = color, .hidden_eighths = item->hidden_eighths};
}

/* Returns the transform from the tile's unit square to pixels. */
static Transform place_tile(const DrawList *out, const DisplayItem *item, DisplayTile tile,
                            Paint *paint) {
    Rect box = item->rect, rect = tile.rect;
    bool covers[] = {rect.x <= box.x && rect_right(rect) >= rect_right(box),
                     rect.y <= box.y && rect_bottom(rect) >= rect_bottom(box)};
    bool repeats[] = {tile.repeats_x, tile.repeats_y};
    Look *look = &paint->look;
    for (size_t axis = 0; axis < 2; axis++) {
        look->repeats[axis] = !covers[axis] && repeats[axis];
        look->ends[axis] = !covers[axis] && !repeats[axis];
    }
    Transform transform = out->state.transform;
    Quad quad = shape_quad(item, 0);
    if (draw_snaps(out, &quad, transform)) {
        Rect exact = transform_bounds(transform, rect), snapped = snap_to_pixels(out, exact);
        rect = (Rect){snapped.x, snapped.y, look->repeats[0] ? exact.width : snapped.width,
                      look->repeats[1] ? exact.height : snapped.height};
        transform = TRANSFORM_IDENTITY;
        look->is_plain =
            !(item->radius > 0) && !item->hidden_eighths && !look->ends[0] && !look->ends[1];
    }
    transform = transform_compose(
        transform, (Transform){.a = rect.width, .d = rect.height, .e = rect.x, .f = rect.y});
    paint->to_source = transform_invert(transform);
    return transform;
}

static void fill_shape(DrawList *out, const DisplayItem *item, const Paint *paint) {
    Quad quad = shape_quad(item, item->color | 0xFFFFFF00);
    quad.paint = draw_add_paint(out, paint);
    if (quad.paint != PLAIN)
        draw_box_quad(out, item->rect, quad);
}

static void draw_bitmap(DrawList *out, const DisplayItem *item, const DisplayBitmap *bitmap,
                        const BitmapView *view, Paint *paint) {
    Transform to_pixels = place_tile(out, item, bitmap->tile, paint);
    float across = hypotf(to_pixels.a, to_pixels.b) / (float)view->width;
    float down = hypotf(to_pixels.c, to_pixels.d) / (float)view->height;
    bool is_copied = across == 1 && down == 1 && transform_only_places(to_pixels) &&
                     !out->state.is_resizing && to_pixels.e == roundf(to_pixels.e);
    BitmapLook *look = &paint->look.bitmap;
    *look = (BitmapLook){view->key, view->width, view->height, 0,
                         !is_copied && !(bitmap->is_pixelated && MIN(across, down) >= 1)};
    /* Mixing four neighbours skips pixels once it is drawn at less than half its size. */
    while (ldexpf(MAX(across, down), look->halvings) <= 0.5F &&
           MAX(view->width, view->height) >> look->halvings > 1)
        look->halvings++;
    paint->look.kind = PAINT_BITMAP;
    paint->packed = view->packed;
    paint->is_jpeg = view->is_jpeg;
    fill_shape(out, item, paint);
}

static void draw_gradient(DrawList *out, const DisplayItem *item, const DisplayGradient *gradient,
                          Paint *paint) {
    place_tile(out, item, gradient->tile, paint);
    GradientLook *look = &paint->look.gradient;
    Rect tile = gradient->tile.rect;
    look->to_offset =
        transform_compose(gradient->to_offset, (Transform){.a = tile.width, .d = tile.height});
    look->shape = gradient->shape;
    look->repeats = gradient->repeats;
    look->stop_count = gradient->stop_count;
    memcpy(look->stops, gradient->stops, gradient->stop_count * sizeof *look->stops);
    paint->look.kind = PAINT_GRADIENT;
    fill_shape(out, item, paint);
}

/* https://www.w3.org/TR/css-backgrounds-3/#shadow-shape */
static float spread_radius(float radius, float spread) {
    if (spread > 0 && radius < spread)
        spread *= 1 + powf(radius / spread - 1, 3);
    return MAX(radius + spread, 0);
}

/* Takes `hole` out of the last quad. */
static void cut_hole(DrawList *out, Pixels hole) {
    Quad quad = *quad_at(out, out->quads->len - 1);
    Pixels all = quad.pixels;
    hole = pixels_intersect(hole, all);
    if (pixels_are_empty(hole) ||
        (hole.right - hole.left) * (hole.bottom - hole.top) < SMALLEST_HOLE)
        return;
    g_array_set_size(out->quads, out->quads->len - 1);
    const Pixels strips[] = {{all.left, all.top, all.right, hole.top},
                             {all.left, hole.top, hole.left, hole.bottom},
                             {hole.right, hole.top, all.right, hole.bottom},
                             {all.left, hole.bottom, all.right, all.bottom}};
    for (size_t i = 0; i < G_N_ELEMENTS(strips); i++) {
        quad.pixels = strips[i];
        if (!pixels_are_empty(quad.pixels))
            g_array_append_val(out->quads, quad);
    }
}

static void draw_shadow(DrawList *out, const DisplayItem *item, DisplayShadow shadow,
                        Paint *paint) {
    Quad quad = shape_quad(item, item->color);
    Transform transform = out->state.transform;
    Rect box = item->rect;
    if (draw_snaps(out, &quad, transform) && transform.a == transform.d) {
        float scale = transform.a;
        box = snap_to_pixels(out, transform_bounds(transform, box));
        quad.radius *= scale;
        shadow = (DisplayShadow){
            {whole_pixels(shadow.offset.x * scale), whole_pixels(shadow.offset.y * scale)},
            shadow.blur * scale,
            whole_pixels(shadow.spread * scale),
            shadow.is_inset};
        transform = TRANSFORM_IDENTITY;
    }
    float spread = shadow.is_inset ? -shadow.spread : shadow.spread;
    Point centre = {rect_centre(box).x + shadow.offset.x, rect_centre(box).y + shadow.offset.y};
    ShadowLook *look = &paint->look.shadow;
    look->half_width = MAX(box.width / 2 + spread, 0);
    look->half_height = MAX(box.height / 2 + spread, 0);
    look->radius =
        MIN(spread_radius(quad.radius, spread), MIN(look->half_width, look->half_height));
    look->deviation = MAX(shadow.blur, 0) / 2;
    look->is_inset = shadow.is_inset != 0;
    Rect cast = {centre.x - look->half_width, centre.y - look->half_height, 2 * look->half_width,
                 2 * look->half_height};
    paint->look.kind = PAINT_SHADOW;
    paint->to_source =
        transform_compose(transform_translation(-centre.x, -centre.y), transform_invert(transform));
    quad.paint = draw_add_paint(out, paint);
    float reach = 3 * look->deviation;
    if (quad.paint == PLAIN || (rect_is_empty(cast) && !look->is_inset) ||
        !draw_quad_over(out, quad, box, look->is_inset ? box : rect_grown(cast, reach), transform))
        return;
    /* A corner's arc is nowhere more than 0.3 of its radius from both edges. */
    float rim = look->is_inset ? reach + 0.3F * look->radius : 0.3F * quad.radius;
    Rect clear = transform_bounds(transform, rect_inset(look->is_inset ? cast : box, rim, rim));
    if (transform_only_places(transform))
        cut_hole(out, rect_to_pixels(rect_inset(clear, 2, 2)));
}

void draw_display_paint(DrawList *out, const DisplayItem *item, const DisplayDetails *details,
                        const BitmapView *view) {
    Paint paint;
    memset(&paint, 0, sizeof paint);
    if (item->type == DISPLAY_SHADOW)
        draw_shadow(out, item, details->shadow, &paint);
    else if (item->type == DISPLAY_GRADIENT && !rect_is_empty(details->gradient.tile.rect))
        draw_gradient(out, item, &details->gradient, &paint);
    else if (item->type == DISPLAY_BITMAP && !rect_is_empty(details->bitmap.tile.rect))
        draw_bitmap(out, item, &details->bitmap, view, &paint);
}
