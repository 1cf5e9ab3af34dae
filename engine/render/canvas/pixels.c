/* getImageData and putImageData. */
#include "engine/render/canvas/canvas.h"

typedef struct {
    uint32_t *pixels; /* the first that lies in both */
    size_t skipped;   /* bytes of the script's before it */
    int64_t width, height;
} Overlap;

static Overlap overlap_of(Image *image, cairo_rectangle_int_t area, size_t stride) {
    int64_t left = MAX(area.x, 0);
    int64_t top = MAX(area.y, 0);
    int64_t width = MIN((int64_t)area.x + area.width, image->width) - left;
    int64_t height = MIN((int64_t)area.y + area.height, image->height) - top;
    if (width <= 0 || height <= 0)
        return (Overlap){0};
    return (Overlap){surface_data(image_pixels(image)) + top * image->width + left,
                     (top - area.y) * stride + (left - area.x) * 4, width, height};
}

void canvas_get_pixels(Canvas *canvas, cairo_rectangle_int_t area, uint8_t *rgba, size_t stride) {
    Overlap part = overlap_of(canvas->image, area, stride);
    for (int64_t y = 0; y < part.height; y++)
        pixels_to_rgba(rgba + part.skipped + y * stride, part.pixels + y * canvas->image->width,
                       part.width);
}

void canvas_put_pixels(Canvas *canvas, cairo_rectangle_int_t area, const uint8_t *rgba,
                       size_t stride) {
    Overlap part = overlap_of(canvas->image, area, stride);
    for (int64_t y = 0; y < part.height; y++) {
        uint32_t *row = part.pixels + y * canvas->image->width;
        pixels_from_rgba(row, rgba + part.skipped + y * stride, part.width);
        for (int64_t x = 0; canvas->is_opaque && x < part.width; x++)
            row[x] |= 0xFF000000;
    }
    if (part.pixels)
        canvas_note_change(canvas);
}
