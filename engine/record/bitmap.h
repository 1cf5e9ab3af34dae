/* Pixels as a resource. Each picture is recorded once, in a RECORD_BITMAP, and display lists name
   it by id. A series is the pictures of one image or canvas. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A series and a picture's number in it, from 1. With number 0 it names whichever picture is due:
   a GIF's frame, or what a worker drew last. 0 is no bitmap. */
typedef uint64_t BitmapId;

enum { BITMAP_MAX_SIDE = 8192, BITMAP_MAX_PIXELS = 4096 * 4096, BITMAP_MAX_FRAMES = 4096 };

static inline BitmapId bitmap_id(uint32_t series, uint32_t number) {
    return (BitmapId)series << 32 | number;
}

static inline uint32_t bitmap_series(BitmapId id) {
    return (uint32_t)(id >> 32);
}

static inline uint32_t bitmap_number(BitmapId id) {
    return (uint32_t)id;
}

static inline bool bitmap_size_is_allowed(double width, double height) {
    return width <= BITMAP_MAX_SIDE && height <= BITMAP_MAX_SIDE &&
           width * height <= BITMAP_MAX_PIXELS;
}

typedef enum {
    BITMAP_PICTURE,    /* it takes over from the series' last */
    BITMAP_FRAME,      /* one more frame of an animation, which starts when its first is recorded */
    BITMAP_RETIRED,    /* no pixels: no later commit will name the series */
    BITMAP_SCREENSHOT, /* a BITMAP_PICTURE from Chromium, which stays a JPEG until it is drawn */
} BitmapKind;

/* Pixels are Cairo's ARGB32: premultiplied, in rows from the top with no padding. Packed, they are
   one LZ4 block. */
GBytes *bitmap_pack(const uint32_t *pixels, size_t count);
/* False unless the block holds exactly `count` pixels. */
bool bitmap_unpack(GBytes *packed, uint32_t *pixels, size_t count);

/* The same for a JPEG. */
bool bitmap_unpack_jpeg(GBytes *jpeg, uint32_t *pixels, size_t count);
/* Reads only its header. False if that is not a JPEG's, or the size is not allowed. */
bool bitmap_measure_jpeg(GBytes *jpeg, int *width, int *height);
