#include "engine/render/image/image.h"

#include "engine/render/image/svg.h"

#include <math.h>
#include <stdatomic.h>

/* An SVG is recorded finer than its box, since a window may show the page enlarged. */
enum { SVG_OVERSAMPLING = 2, MOST_RENDITIONS = 16, LONGEST_SVG_SIDE = 4096 };

typedef struct {
    Size size;
    BitmapId id;
} Rendition;

Image *image_new(int width, int height) {
    Image *image = g_atomic_rc_box_new0(Image);
    image->width = width;
    image->height = height;
    image->natural =
        (NaturalSize){(float)width, (float)height, height ? (float)width / (float)height : 0};
    return image;
}

Image *image_ref(Image *image) {
    return g_atomic_rc_box_acquire(image);
}

static void retire(const Image *image, BitmapId id) {
    if (id && image->recorder)
        recorder_write(image->recorder,
                       (Record){.type = RECORD_BITMAP, .kind = BITMAP_RETIRED, .id = id}, NULL);
}

static void clear_image(void *box) {
    Image *image = box;
    retire(image, image->recorded);
    for (size_t i = 0; image->renditions && i < image->renditions->len; i++)
        retire(image, g_array_index(image->renditions, Rendition, i).id);
    for (size_t i = 0; image->frames && i < image->frames->len; i++)
        g_bytes_unref(g_array_index(image->frames, ImageFrame, i).packed);
    g_clear_pointer(&image->renditions, g_array_unref);
    g_clear_pointer(&image->frames, g_array_unref);
    g_clear_pointer(&image->svg, svg_free);
    cairo_surface_destroy(image->pixels);
}

void image_unref(Image *image) {
    if (image)
        g_atomic_rc_box_release_full(image, clear_image);
}

cairo_surface_t *image_pixels(Image *image) {
    if (!image->pixels)
        image->pixels =
            cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    if (cairo_surface_status(image->pixels))
        g_error("cannot make a bitmap of %d by %d: out of memory", image->width, image->height);
    return image->pixels;
}

static cairo_surface_t *draw_svg(Svg *svg, Size size, double scale) {
    scale = fmin(scale, LONGEST_SVG_SIDE / (double)MAX(size.width, size.height));
    return svg_draw(svg, size, (int)fmax(1, round(size.width * scale)),
                    (int)fmax(1, round(size.height * scale)));
}

cairo_surface_t *image_source(Image *image, double scale) {
    return image->svg
               ? draw_svg(image->svg, (Size){(float)image->width, (float)image->height}, scale)
               : cairo_surface_reference(image_pixels(image));
}

GBytes *surface_pack(cairo_surface_t *surface) {
    return bitmap_pack(surface_data(surface), (size_t)cairo_image_surface_get_width(surface) *
                                                  cairo_image_surface_get_height(surface));
}

void pixels_from_rgba(uint32_t *pixels, const uint8_t *rgba, size_t count) {
    for (size_t i = 0; i < count; i++, rgba += 4) {
        uint32_t alpha = rgba[3];
        uint32_t pixel = alpha;
        for (int channel = 0; channel < 3; channel++)
            pixel =
                pixel << 8 | (alpha == 255 ? rgba[channel] : (rgba[channel] * alpha + 127) / 255);
        pixels[i] = pixel;
    }
}

void pixels_to_rgba(uint8_t *rgba, const uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++, rgba += 4) {
        uint32_t alpha = rgba[3] = pixels[i] >> 24;
        for (int channel = 0; channel < 3; channel++) {
            uint32_t value = pixels[i] >> (16 - 8 * channel) & 255;
            rgba[channel] = alpha % 255 ? MIN((value * 255 + alpha / 2) / alpha, 255) : value;
        }
    }
}

uint32_t bitmap_new_series(void) {
    static _Atomic uint32_t last;
    return ++last;
}

void record_bitmap(Recorder *recorder, Record record, GBytes *packed) {
    record.type = RECORD_BITMAP;
    record.size = (uint32_t)g_bytes_get_size(packed);
    recorder_write(recorder, record, g_bytes_get_data(packed, NULL));
}

static BitmapId record_surface(Recorder *recorder, BitmapId last, cairo_surface_t *surface) {
    Record record = {.id = (last ? last : bitmap_id(bitmap_new_series(), 0)) + 1,
                     .bitmap = {(uint16_t)cairo_image_surface_get_width(surface),
                                (uint16_t)cairo_image_surface_get_height(surface)}};
    g_autoptr(GBytes) packed = surface_pack(surface);
    record_bitmap(recorder, record, packed);
    return record.id;
}

static BitmapId record_frames(const Image *image) {
    BitmapId series = bitmap_id(bitmap_new_series(), 0);
    for (size_t i = 0; i < image->frames->len; i++) {
        const ImageFrame *frame = &g_array_index(image->frames, ImageFrame, i);
        Record record = {.id = series + i + 1,
                         .kind = BITMAP_FRAME,
                         .bitmap = {(uint16_t)image->width, (uint16_t)image->height,
                                    frame->delay_ms, image->plays}};
        record_bitmap(image->recorder, record, frame->packed);
    }
    return series;
}

/* One that scales with its box need not be recorded again for each size of an animation. */
static bool serves(const Image *image, Size had, Size wanted) {
    float scale = wanted.width / had.width;
    bool same_shape = fabsf(had.height * scale - wanted.height) < 0.5F;
    return same_shape && (image->natural.ratio ? scale > 0.7F && scale < 1.4F : scale == 1);
}

static BitmapId paint_svg(Image *image, Size size) {
    if (!image->renditions)
        image->renditions = g_array_new(FALSE, FALSE, sizeof(Rendition));
    GArray *all = image->renditions;
    for (size_t i = 0; i < all->len; i++)
        if (serves(image, g_array_index(all, Rendition, i).size, size))
            return g_array_index(all, Rendition, i).id;
    if (all->len == MOST_RENDITIONS) {
        retire(image, g_array_index(all, Rendition, 0).id);
        g_array_remove_index(all, 0);
    }
    cairo_surface_t *surface = draw_svg(image->svg, size, SVG_OVERSAMPLING);
    Rendition rendition = {size, record_surface(image->recorder, 0, surface)};
    cairo_surface_destroy(surface);
    g_array_append_val(all, rendition);
    return rendition.id;
}

BitmapId image_paint(Image *image, Size size) {
    if (!image || !image->recorder || !(size.width > 0 && size.height > 0) ||
        !isfinite(size.width + size.height))
        return 0;
    if (image->svg)
        return paint_svg(image, size);
    if (image->frames && !image->recorded)
        image->recorded = record_frames(image);
    else if (image->pixels && image->width && image->height &&
             (image->has_changed || !image->recorded))
        image->recorded = record_surface(image->recorder, image->recorded, image->pixels);
    image->has_changed = false;
    return image->recorded;
}
