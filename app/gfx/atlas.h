/* One picture that holds every glyph drawn so far, each at the size in which it is needed. */
#pragma once

#include "app/gfx/shaping.h"

enum {
    ATLAS_WIDTH = 1024,
    ATLAS_SUBPIXELS = 4, /* positions within a pixel, across */
    ATLAS_MAX_FONT_SIZE = 192,
    ATLAS_MAX_BLUR = 4, /* a deviation, in pixels */
};

typedef struct {
    int16_t x, y, width, height; /* in the atlas, with a clear margin; no width if it is blank */
    int16_t left, top;           /* of that box, from the glyph's origin */
} Sprite;

typedef struct {
    /* Cairo's ARGB32. The top left corner is white, for shapes that are not glyphs. */
    uint32_t *pixels;
    int height;
    int changed_from, changed_to; /* rows; whoever uploads them sets both to 0 */
    unsigned generation;          /* counts the times that it was emptied */

    GHashTable *sprites;
    int shelf_x, shelf_y, shelf_height;
    bool full;
} Atlas;

Atlas *atlas_new(void);
void atlas_free(Atlas *atlas);

/* Draws the glyph at `scale` times its font's size, unless it is there already. A full atlas
   answers with a blank sprite until the next atlas_sweep. */
Sprite atlas_find(Atlas *atlas, const PlacedGlyph *glyph, float scale, int subpixel, float blur);
/* Call between frames: empties an atlas that is close to full. */
void atlas_sweep(Atlas *atlas);
