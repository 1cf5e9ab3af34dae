#include "app/export/yuv.h"

#include "app/gfx/quads.h"

#include <stdbool.h>
#include <string.h>

enum { STRIP_WIDTH = 32 };

struct Yuv {
    size_t width, height;
    uint32_t *previous;
    uint8_t *planes;
    bool is_filled;
};

Yuv *yuv_new(int width, int height) {
    size_t area = (size_t)width * height;
    Yuv yuv = {width, height, g_new(uint32_t, area), g_malloc(area * 3 / 2), false};
    return g_memdup2(&yuv, sizeof yuv);
}

void yuv_free(Yuv *yuv) {
    if (!yuv)
        return;
    g_free(yuv->previous);
    g_free(yuv->planes);
    g_free(yuv);
}

/* The weights are BT.709's, scaled to 219 or 224 levels and by 2^16. */
static void convert_square(Yuv *yuv, const uint32_t *pixels, size_t x, size_t y) {
    int reds = 0, greens = 0, blues = 0;
    for (size_t corner = 0; corner < 4; corner++) {
        size_t at = (y + corner / 2) * yuv->width + x + corner % 2;
        int red = (uint8_t)(pixels[at] >> 16), green = (uint8_t)(pixels[at] >> 8);
        int blue = (uint8_t)pixels[at];
        yuv->planes[at] = (11966 * red + 40254 * green + 4064 * blue + (33 << 15)) >> 16;
        reds += red;
        greens += green;
        blues += blue;
    }
    size_t area = yuv->width * yuv->height;
    uint8_t *chroma = yuv->planes + area + y / 2 * (yuv->width / 2) + x / 2;
    chroma[0] = (-6596 * reds - 22188 * greens + 28784 * blues + (257 << 17)) >> 18;
    chroma[area / 4] = (28784 * reds - 26145 * greens - 2639 * blues + (257 << 17)) >> 18;
}

/* Two rows. Most strips have one colour, which is then worked out only once. */
static void convert_strip(Yuv *yuv, const uint32_t *pixels, size_t left, size_t y, size_t count) {
    size_t at = y * yuv->width + left, area = yuv->width * yuv->height;
    const uint32_t *upper = pixels + at;
    if (memcmp(upper, upper + 1, (count - 1) * sizeof *upper) != 0 ||
        memcmp(upper, upper + yuv->width, count * sizeof *upper) != 0) {
        for (size_t x = left; x < left + count; x += 2)
            convert_square(yuv, pixels, x, y);
        return;
    }
    convert_square(yuv, pixels, left, y);
    uint8_t *luma = yuv->planes + at;
    uint8_t *chroma = yuv->planes + area + y / 2 * (yuv->width / 2) + left / 2;
    memset(luma, *luma, count);
    memset(luma + yuv->width, *luma, count);
    memset(chroma, *chroma, count / 2);
    memset(chroma + area / 4, chroma[area / 4], count / 2);
}

static bool take_if_changed(Yuv *yuv, const uint32_t *pixels, size_t at, size_t count) {
    if (yuv->is_filled && memcmp(yuv->previous + at, pixels + at, count * sizeof *pixels) == 0)
        return false;
    memcpy(yuv->previous + at, pixels + at, count * sizeof *pixels);
    return true;
}

static void convert_part(Yuv *yuv, const uint32_t *pixels, Pixels part) {
    for (size_t y = part.top & ~1; y < (size_t)part.bottom; y += 2) {
        for (size_t left = part.left & ~1; left < (size_t)part.right; left += STRIP_WIDTH) {
            size_t count = MIN(STRIP_WIDTH, yuv->width - left);
            bool upper = take_if_changed(yuv, pixels, y * yuv->width + left, count);
            bool lower = take_if_changed(yuv, pixels, (y + 1) * yuv->width + left, count);
            if (upper || lower)
                convert_strip(yuv, pixels, left, y, count);
        }
    }
}

const uint8_t *yuv_convert(Yuv *yuv, const uint32_t *pixels, const GArray *changes, size_t *size) {
    for (guint i = 0; i < changes->len; i++)
        convert_part(yuv, pixels, g_array_index(changes, Pixels, i));
    yuv->is_filled = true;
    *size = yuv->width * yuv->height * 3 / 2;
    return yuv->planes;
}
