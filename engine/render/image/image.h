/* A decoded image, or the pixels of a canvas. One thread uses it at a time. */
#pragma once

#include "engine/record/recorder.h"
#include "engine/render/image/shown_image.h"

#include <cairo.h>

typedef struct Svg Svg;

typedef struct {
    GBytes *packed;
    uint32_t delay_ms;
} ImageFrame;

struct Image {
    NaturalSize natural;
    int width, height;       /* as scripts see it: an SVG with no size of its own has a default */
    cairo_surface_t *pixels; /* ARGB32. NULL for an SVG, and for a canvas that is still blank */
    Svg *svg;
    GArray *frames; /* ImageFrame, if it is animated; `pixels` has the first */
    uint32_t plays;

    Recorder *recorder; /* of the page that may show it, or NULL */
    BitmapId recorded;  /* what display lists name; 0 until it is first painted */
    bool has_changed;   /* since then */
    GArray *renditions; /* the sizes at which an SVG was recorded */
};

/* It has no pixels yet. */
Image *image_new(int width, int height);
Image *image_ref(Image *image);
void image_unref(Image *image); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_unref)

/* Its pixels, which are transparent if it had none. */
cairo_surface_t *image_pixels(Image *image);
/* A new reference to them, for drawing at `scale` times its size. Only an SVG heeds that. */
cairo_surface_t *image_source(Image *image, double scale);

static inline uint32_t *surface_data(cairo_surface_t *surface) {
    cairo_surface_flush(surface);
    return (uint32_t *)(void *)cairo_image_surface_get_data(surface);
}

GBytes *surface_pack(cairo_surface_t *surface);

/* Between Cairo's pixels and the bytes R, G, B and A, which are not premultiplied. */
void pixels_from_rgba(uint32_t *pixels, const uint8_t *rgba, size_t count);
void pixels_to_rgba(uint8_t *rgba, const uint32_t *pixels, size_t count);

/* A series that no other bitmap of this process has. */
uint32_t bitmap_new_series(void);
void record_bitmap(Recorder *recorder, Record record, GBytes *packed);
