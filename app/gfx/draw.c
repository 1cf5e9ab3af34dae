#include "app/gfx/quads.h"

static void clear_paint(void *paint) {
    g_clear_pointer(&((Paint *)paint)->packed, g_bytes_unref);
}

DrawList *draw_list_new(void) {
    DrawList *list = g_new0(DrawList, 1);
    list->quads = g_array_new(FALSE, FALSE, sizeof(Quad));
    list->paints = g_array_new(FALSE, TRUE, sizeof(Paint));
    g_array_set_clear_func(list->paints, clear_paint);
    draw_add_paint(list, &(Paint){.look.kind = PAINT_PLAIN});
    draw_add_paint(list, &(Paint){.look.kind = PAINT_BOX});
    draw_add_paint(list, &(Paint){.look = {.kind = PAINT_BOX, .is_plain = true}});
    list->open_groups = g_array_new(FALSE, FALSE, sizeof(OpenGroup));
    list->border_edges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    list->saved = g_array_new(FALSE, FALSE, sizeof(DrawState));
    list->shaper = shaper_new();
    list->atlas = atlas_new();
    return list;
}

void draw_list_free(DrawList *list) {
    if (!list)
        return;
    g_array_unref(list->quads);
    g_array_unref(list->paints);
    g_array_unref(list->open_groups);
    g_array_unref(list->saved);
    g_hash_table_unref(list->border_edges);
    atlas_free(list->atlas);
    shaper_free(list->shaper);
    g_free(list);
}

void draw_begin(DrawList *out, int width, int height, float scale, Color background) {
    out->width = CLAMP(width, 1, INT16_MAX);
    out->height = CLAMP(height, 1, INT16_MAX);
    out->scale = scale;
    g_array_set_size(out->quads, 0);
    g_array_set_size(out->paints, FIRST_OWN_PAINT);
    g_array_set_size(out->open_groups, 0);
    out->shelf = (Shelf){0};
    g_array_set_size(out->saved, 0);
    shaper_sweep(out->shaper);
    atlas_sweep(out->atlas);
    out->state = (DrawState){.transform = TRANSFORM_IDENTITY,
                             .clip = {0, 0, (int16_t)out->width, (int16_t)out->height},
                             .opacity = 1};
    draw_box(out, (Rect){0, 0, (float)out->width, (float)out->height}, 0, background | 0xFF);
    out->state.transform = transform_place(0, 0, scale);
}

/* A page may ask for any number, NaN included. */
static int16_t to_pixel(float position) {
    if (position > INT16_MAX)
        return INT16_MAX;
    return (int16_t)(position > 0 ? position + 0.5F : 0);
}

Pixels rect_to_pixels(Rect rect) {
    return (Pixels){to_pixel(rect.x), to_pixel(rect.y), to_pixel(rect_right(rect)),
                    to_pixel(rect_bottom(rect))};
}

void draw_push_clip(DrawList *out, Rect clip) {
    g_array_append_val(out->saved, out->state);
    Pixels pixels = rect_to_pixels(meet_borders(out, transform_bounds(out->state.transform, clip)));
    out->state.clip = pixels_intersect(out->state.clip, pixels);
}

void draw_push_transform(DrawList *out, Transform transform) {
    g_array_append_val(out->saved, out->state);
    out->state.transform = transform_compose(out->state.transform, transform);
}

void draw_push_opacity(DrawList *out, float opacity) {
    g_array_append_val(out->saved, out->state);
    out->state.opacity *= opacity;
}

void draw_pop(DrawList *out) {
    out->state = g_array_index(out->saved, DrawState, out->saved->len - 1);
    g_array_set_size(out->saved, out->saved->len - 1);
    GArray *groups = out->open_groups;
    if (groups->len && g_array_index(groups, OpenGroup, groups->len - 1).state > out->saved->len)
        draw_end_group(out);
}

Rect draw_visible_part(const DrawList *out, Rect rect) {
    Pixels clip = out->state.clip;
    Rect visible = rect_intersect(transform_bounds(out->state.transform, rect),
                                  (Rect){clip.left, clip.top, (float)(clip.right - clip.left),
                                         (float)(clip.bottom - clip.top)});
    return transform_bounds(transform_place(0, 0, 1 / out->scale), visible);
}

float draw_pixel_size(const DrawList *out) {
    return 1 / transform_scale(out->state.transform);
}

bool draw_quad_over(DrawList *out, Quad quad, Rect rect, Rect extent, Transform transform) {
    Rect bounds = transform_bounds(transform, extent);
    if (!transform_only_places(transform) || out->state.is_resizing)
        bounds = rect_inset(bounds, -1, -1); /* room for the soft edge */
    quad.pixels = pixels_intersect(rect_to_pixels(bounds), out->state.clip);
    if (out->state.opacity < 1)
        quad.color = color_fade(quad.color, out->state.opacity);
    float scale = transform_scale(transform);
    if (pixels_are_empty(quad.pixels) || !(quad.color & 0xFF) || !isnormal(scale))
        return false;

    Point centre = rect_centre(rect);
    quad.to_box = transform_compose(transform_place(-centre.x * scale, -centre.y * scale, scale),
                                    transform_invert(transform));
    quad.half_width = rect.width * scale / 2;
    quad.half_height = rect.height * scale / 2;
    quad.radius = CLAMP(quad.radius * scale, 0, MIN(quad.half_width, quad.half_height));
    quad.stroke *= scale;
    quad.texels /= scale;
    g_array_append_val(out->quads, quad);
    return true;
}

void draw_quad(DrawList *out, Quad quad, Rect rect, Transform transform) {
    draw_quad_over(out, quad, rect, rect, transform);
}

/* Four strips, so that the empty middle of a large border is not shaded. */
static void add_border_strips(DrawList *out, Quad quad, Rect rect) {
    float edge = ceilf(MAX(quad.radius, quad.stroke));
    Rect rest = rect;
    Rect strips[4];
    strips[0] = cut_top(&rest, edge);
    strips[1] = cut_bottom(&rest, edge);
    strips[2] = cut_left(&rest, quad.stroke);
    strips[3] = cut_right(&rest, quad.stroke);
    Pixels clip = out->state.clip;
    for (size_t i = 0; i < G_N_ELEMENTS(strips); i++) {
        out->state.clip = pixels_intersect(clip, rect_to_pixels(strips[i]));
        draw_quad(out, quad, rect, TRANSFORM_IDENTITY);
    }
    out->state.clip = clip;
}

bool draw_snaps(const DrawList *out, const Quad *quad, Transform transform) {
    /* Stretching makes ellipses of round corners, and borders of unequal width. */
    bool is_stretched = transform.a != transform.d &&
                        (quad->radius > 0 || quad->stroke > 0 || quad->hidden_eighths);
    return transform_only_places(transform) && !is_stretched && !out->state.is_resizing;
}

void draw_box_quad(DrawList *out, Rect rect, Quad quad) {
    Transform transform = out->state.transform;
    if (rect_is_empty(rect))
        return;
    bool snaps = draw_snaps(out, &quad, transform);
    if (out->state.is_animated && quad.paint == PLAIN)
        quad.paint =
            snaps && !(quad.radius > 0) && !quad.hidden_eighths ? QUICK_RECTANGLE : QUICK_BOX;
    if (!snaps) {
        draw_quad(out, quad, rect, transform);
        return;
    }
    float scale = transform_scale(transform);
    rect = snap_to_pixels(out, transform_bounds(transform, rect));
    quad.radius *= scale;
    if (quad.stroke > 0) {
        quad.stroke = whole_pixels(quad.stroke * scale);
        add_border_strips(out, quad, rect);
    } else {
        draw_quad(out, quad, rect, TRANSFORM_IDENTITY);
    }
}

void draw_box(DrawList *out, Rect rect, float radius, Color color) {
    draw_box_quad(out, rect, (Quad){.radius = radius, .color = color});
}

void draw_border(DrawList *out, Rect rect, float radius, float width, Color color) {
    if (width > 0)
        draw_box_quad(out, rect, (Quad){.radius = radius, .stroke = width, .color = color});
}

void draw_display_box(DrawList *out, const DisplayItem *item) {
    Quad quad = {
        .radius = item->radius, .color = item->color, .hidden_eighths = item->hidden_eighths};
    draw_box_quad(out, item->rect, quad);
    quad.stroke = item->border_width;
    quad.color = item->border_color;
    if (!(quad.stroke > 0))
        return;
    draw_box_quad(out, item->rect, quad);
    Transform transform = out->state.transform;
    if (draw_snaps(out, &quad, transform))
        note_border(out, transform_bounds(transform, item->rect),
                    quad.stroke * transform_scale(transform));
}

static Rect around(Point centre, float radius) {
    return (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

void draw_disc(DrawList *out, Point centre, float radius, Color color) {
    draw_box(out, around(centre, radius), radius, color);
}

void draw_ring(DrawList *out, Point centre, float radius, float width, Color color) {
    draw_border(out, around(centre, radius), radius, width, color);
}

void draw_line(DrawList *out, Point from, Point to, float width, Color color) {
    float length = hypotf(to.x - from.x, to.y - from.y);
    float cosine = length > 0 ? (to.x - from.x) / length : 1;
    float sine = length > 0 ? (to.y - from.y) / length : 0;
    draw_push_transform(out, (Transform){cosine, sine, -sine, cosine, from.x, from.y});
    draw_box(out, (Rect){-width / 2, -width / 2, length + width, width}, width / 2, color);
    draw_pop(out);
}
