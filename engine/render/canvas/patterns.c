#include "engine/render/canvas/patterns.h"

#include "engine/base/color.h"

static double channel(double color, int shift) {
    return ((Color)color >> shift & 255) / 255.0;
}

static cairo_pattern_t *nothing(void) {
    return cairo_pattern_create_rgba(0, 0, 0, 0);
}

static void add_wedge(cairo_pattern_t *mesh, const double *conic, ColorStop from, ColorStop to) {
    const double radius = 2 * BITMAP_MAX_SIDE;
    cairo_mesh_pattern_begin_patch(mesh);
    cairo_mesh_pattern_move_to(mesh, conic[1], conic[2]);
    for (int side = 0; side < 2; side++) {
        double angle = conic[0] + 2 * G_PI * (side ? to : from).offset;
        cairo_mesh_pattern_line_to(mesh, conic[1] + radius * cos(angle),
                                   conic[2] + radius * sin(angle));
    }
    cairo_mesh_pattern_line_to(mesh, conic[1], conic[2]);
    for (unsigned corner = 0; corner < 4; corner++) {
        double color = (corner < 2 ? from : to).color;
        cairo_mesh_pattern_set_corner_color_rgba(mesh, corner, channel(color, 24),
                                                 channel(color, 16), channel(color, 8),
                                                 channel(color, 0));
    }
    cairo_mesh_pattern_end_patch(mesh);
}

static ColorStop between(ColorStop from, ColorStop to, double share) {
    return (ColorStop){from.offset + (to.offset - from.offset) * share,
                       color_mix((Color)from.color, (Color)to.color, (float)share)};
}

/* Cairo has no conic gradient. In a narrow wedge, a blend across is a blend around. */
static cairo_pattern_t *conic_new(const double *conic, const ColorStop *stops, size_t count) {
    const double wedges_in_a_turn = 16;
    cairo_pattern_t *mesh = cairo_pattern_create_mesh();
    for (size_t i = 0; i <= count; i++) {
        ColorStop from = i ? stops[i - 1] : (ColorStop){0, stops[0].color};
        ColorStop to = i < count ? stops[i] : (ColorStop){1, from.color};
        int wedges = (int)ceil((to.offset - from.offset) * wedges_in_a_turn);
        for (int n = 0; n < wedges; n++)
            add_wedge(mesh, conic, between(from, to, (double)n / wedges),
                      between(from, to, (n + 1.0) / wedges));
    }
    return mesh;
}

cairo_pattern_t *gradient_new(const double *numbers, size_t count, const ColorStop *stops,
                              size_t stop_count) {
    const double *n = numbers;
    if (stop_count == 0)
        return nothing();
    if (count == 3)
        return conic_new(numbers, stops, stop_count);
    if (memcmp(n, n + count / 2, count / 2 * sizeof *n) == 0)
        return nothing();
    cairo_pattern_t *pattern =
        count == 4 ? cairo_pattern_create_linear(n[0], n[1], n[2], n[3])
                   : cairo_pattern_create_radial(n[0], n[1], n[2], n[3], n[4], n[5]);
    for (const ColorStop *stop = stops; stop < stops + stop_count; stop++)
        cairo_pattern_add_color_stop_rgba(pattern, stop->offset, channel(stop->color, 24),
                                          channel(stop->color, 16), channel(stop->color, 8),
                                          channel(stop->color, 0));
    return pattern;
}

/* Cairo repeats both ways or neither, so one way is a strip as long as any canvas. */
static cairo_surface_t *strip_of(cairo_surface_t *tile, bool is_across) {
    int width = cairo_image_surface_get_width(tile);
    int height = cairo_image_surface_get_height(tile);
    cairo_surface_t *strip =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, is_across ? BITMAP_MAX_SIDE : width,
                                   is_across ? height : BITMAP_MAX_SIDE);
    cairo_t *cr = cairo_create(strip);
    cairo_set_source_surface(cr, tile, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
    cairo_paint(cr);
    cairo_destroy(cr);
    return strip;
}

cairo_pattern_t *image_pattern_new(Image *image, bool repeats_x, bool repeats_y,
                                   cairo_matrix_t place) {
    if (cairo_matrix_invert(&place))
        return nothing();
    cairo_surface_t *tile = repeats_x == repeats_y ? cairo_surface_reference(image_pixels(image))
                                                   : strip_of(image_pixels(image), repeats_x);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(tile);
    cairo_surface_destroy(tile);
    cairo_pattern_set_extend(pattern,
                             repeats_x && repeats_y ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_NONE);
    cairo_pattern_set_matrix(pattern, &place);
    return pattern;
}
