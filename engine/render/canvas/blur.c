/* Three box blurs come close to a Gaussian.
   https://drafts.fxtf.org/filter-effects/#feGaussianBlurElement */
#include "engine/render/canvas/blur.h"

#include <glib.h>
#include <math.h>
#include <stdint.h>

/* Each value of `out` is the mean of those from `before` places before it to `after` after. */
static void blur_box(uint8_t *out, const uint8_t *in, int count, int before, int after) {
    uint32_t share = (1U << 24) / (uint32_t)(before + after + 1);
    uint32_t sum = 0;
    for (int i = 0; i < MIN(after, count); i++)
        sum += in[i];
    for (int i = 0; i < count; i++) {
        sum += i + after < count ? in[i + after] : 0;
        out[i] = (sum * share + (1U << 23)) >> 24;
        sum -= i >= before ? in[i - before] : 0;
    }
}

static void blur_lines(uint8_t *data, int lines, size_t line_step, int count, size_t step,
                       int box) {
    uint8_t *line = g_malloc0_n(count, 2);
    uint8_t *spare = line + count;
    int longer = box / 2;
    int shorter = (box - 1) / 2;
    for (int n = 0; n < lines; n++, data += line_step) {
        for (int i = 0; i < count; i++)
            line[i] = data[i * step];
        blur_box(spare, line, count, longer, shorter);
        blur_box(line, spare, count, shorter, longer);
        blur_box(spare, line, count, longer, longer);
        for (int i = 0; i < count; i++)
            data[i * step] = spare[i];
    }
    g_free(line);
}

void blur_mask(cairo_surface_t *mask, double sigma) {
    int box = (int)lround(sigma * 3 * sqrt(2 * G_PI) / 4);
    cairo_surface_flush(mask);
    uint8_t *data = cairo_image_surface_get_data(mask);
    if (box < 2 || !data)
        return;
    int width = cairo_image_surface_get_width(mask);
    int height = cairo_image_surface_get_height(mask);
    size_t stride = cairo_image_surface_get_stride(mask);
    blur_lines(data, height, stride, width, 1, box);
    blur_lines(data, width, 1, height, stride, box);
    cairo_surface_mark_dirty(mask);
}
