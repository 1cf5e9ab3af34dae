#include "app/desktop/icon.h"

#include <glib.h>

/* Drawn on a grid of 128 units whose origin is the centre. */
enum { GRID = 128, RING_RADIUS = 38 };

static void set_color(cairo_t *cr, unsigned rgb) {
    cairo_set_source_rgb(cr, (rgb >> 16) / 255.0, (rgb >> 8 & 0xFF) / 255.0, (rgb & 0xFF) / 255.0);
}

static void fill_rounded_square(cairo_t *cr, double half, double radius, unsigned rgb) {
    double inner = half - radius;
    cairo_arc(cr, inner, inner, radius, 0, G_PI_2);
    cairo_arc(cr, -inner, inner, radius, G_PI_2, G_PI);
    cairo_arc(cr, -inner, -inner, radius, G_PI, G_PI + G_PI_2);
    cairo_arc(cr, inner, -inner, radius, G_PI + G_PI_2, 2 * G_PI);
    set_color(cr, rgb);
    cairo_fill(cr);
}

/* A clockwise arrow along the ring, whose head points down from the positive x axis. */
static void draw_phase(cairo_t *cr, unsigned rgb) {
    set_color(cr, rgb);
    cairo_set_line_width(cr, 11);
    cairo_arc(cr, 0, 0, RING_RADIUS, -0.33 * G_PI, 0.02);
    cairo_stroke(cr);
    cairo_move_to(cr, RING_RADIUS - 12, 0);
    cairo_line_to(cr, RING_RADIUS + 12, 0);
    cairo_line_to(cr, RING_RADIUS - 3, 16);
    cairo_fill(cr);
}

void icon_draw(cairo_surface_t *surface, int size) {
    static const unsigned phases[] = {0xF2B13C, 0xC792FF, 0x57B6FF, 0x3DCB96};
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, size / 2.0, size / 2.0);
    cairo_scale(cr, (double)size / GRID, (double)size / GRID);
    fill_rounded_square(cr, 60, 26, 0x191C26);
    fill_rounded_square(cr, 13, 6, 0xFF7A45);
    cairo_rotate(cr, -G_PI / 6);
    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++) {
        draw_phase(cr, phases[i]);
        cairo_rotate(cr, G_PI_2);
    }
    cairo_destroy(cr);
}

cairo_surface_t *icon_image(int size) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
    icon_draw(image, size);
    cairo_surface_flush(image);
    return image;
}

SDL_Surface *image_as_sdl_surface(cairo_surface_t *image) {
    return SDL_CreateRGBSurfaceWithFormatFrom(
        cairo_image_surface_get_data(image), cairo_image_surface_get_width(image),
        cairo_image_surface_get_height(image), 32, cairo_image_surface_get_stride(image),
        SDL_PIXELFORMAT_ARGB8888);
}
