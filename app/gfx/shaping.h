/* Turns text into placed glyphs with Pango, and remembers the result from frame to frame. */
#pragma once

#include "app/gfx/text.h"

#include <pango/pango.h>

typedef struct {
    PangoFont *font; /* lives as long as the Shaper */
    PangoGlyph glyph;
    float x, y; /* of its origin, from the start of the first baseline */
    float advance;
    uint32_t byte; /* where its cluster starts in the text */
    bool is_color; /* an emoji, which keeps its own colours */
    bool right_to_left;
} PlacedGlyph;

typedef struct {
    float width;
    int lines;
    bool is_cut; /* it ends in an ellipsis */
    size_t count;
    PlacedGlyph glyphs[];
} ShapedText;

typedef struct Shaper Shaper;

Shaper *shaper_new(void);
void shaper_free(Shaper *shaper);

/* Breaks lines at `width`, unless that is 0, and ends line number `lines` with an ellipsis if more
   would follow. The result lasts until the next shaper_sweep. */
const ShapedText *shaper_shape(Shaper *shaper, const Text *text, float width, int lines);
/* Call between frames. Once enough has piled up, forgets what has not been used lately. */
void shaper_sweep(Shaper *shaper);
