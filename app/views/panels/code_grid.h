/* Where the code panel puts its text. The panel draws by it, and the editor aims by it. */
#pragma once

#include "app/gfx/text.h"
#include "app/scene/wrapping.h"
#include "app/views/panels/theme.h"

typedef struct {
    Rect area; /* of the text, without the line numbers */
    Font font;
    float row_height;
    uint32_t file;
    uint32_t columns;   /* at which lines wrap; 0 if they do not */
    uint32_t top, rows; /* of the wrapping */
    uint32_t left;      /* characters of each line that are scrolled out of view */
} CodeGrid;

/* The advance of JetBrains Mono, as a share of its size. */
#define CODE_COLUMN 0.6F

static inline bool code_grid_shows(const CodeGrid *grid, uint32_t number) {
    return number >= grid->top && number < grid->top + grid->rows;
}

enum { CODE_SPANS = 96 };

/* The part of a row that the grid can show, with its tokens in `spans`. It points into the listing,
   and so its `size` counts even when it is 0: draw it only if it is not. */
Text code_grid_text(const CodeGrid *grid, const Listing *listing, const CodeRow *row,
                    const Theme *theme, TextSpan spans[CODE_SPANS]);
/* Where that text goes, as far as the grid's right edge. */
Rect code_grid_place(const CodeGrid *grid, const Wrapping *wrapping, uint32_t number);
/* The row at this height, even out of view. Above the first it is 0. */
uint32_t code_grid_row_at(const CodeGrid *grid, float y);
