/* Items of the background-* lists. */
#pragma once

#include "engine/record/display_list.h"
#include "engine/render/css/quantity.h"

/* Such as `center`, `10px 50%` or `right 8px top`, as x and y. */
bool css_take_position(CssSpan *span, Quantity position[2]);

typedef struct {
    bool covers, is_contained;
    bool has_length[2]; /* otherwise it is `auto` */
    Quantity lengths[2];
} BackgroundSize;
bool css_take_background_size(CssSpan *span, BackgroundSize *size);

/* DEVIATION: `space` and `round` are `repeat`. */
bool css_take_background_repeat(CssSpan *span, bool repeats[2]);

typedef enum { AREA_BORDER, AREA_PADDING, AREA_CONTENT, AREA_TEXT } BackgroundArea;
bool css_take_background_area(CssSpan *span, BackgroundArea *area);

/* In gradient.c. Fills in all but the tile. `current` is what `currentcolor` means. */
bool css_read_gradient(CssSpan item, Size tile, Color current, DisplayGradient *gradient);
