/* Where the code panel puts its text. The panel draws by it, and the editor aims by it. */
#pragma once

#include "app/gfx/text.h"
#include "app/scene/listing.h"

typedef struct {
    Rect area; /* of the text, without the line numbers */
    Font font;
    float row_height;
    uint32_t file;
    uint32_t top, rows;
    uint32_t left; /* characters of each line that are scrolled out of view */
} CodeGrid;

/* The advance of JetBrains Mono, as a share of its size. */
#define CODE_COLUMN 0.6F

/* The part of a line that the grid can show, without colours. It points into the listing, and so
   its `size` counts even when it is 0: draw it only if it is not. */
Text code_grid_line(const CodeGrid *grid, const Listing *listing, uint32_t line);
