/* The ways in which a shorthand's value is shared among its longhands. */
#pragma once

#include "engine/render/css/shorthand.h"

/* Gives values, which it need not check, to the longhands, which all start without one. Those that
   get none are reset. */
typedef bool Splitter(CssSpan value, Expansion *out);

/* One to four values for the sides, or one or two for a pair. */
Splitter split_repeating;
Splitter split_any_order;
/* Lists, with each item in any order. */
Splitter split_items;
Splitter split_borders, split_flex, split_font, split_origin, split_background;
Splitter split_grid_lines, split_grid;

enum { FONT_PART_WEIGHT = 1, FONT_PART_SIZE, FONT_PART_LINE_HEIGHT, FONT_PART_FAMILY };
enum { LAYER_POSITION = 1, LAYER_SIZE, LAYER_ORIGIN = 5, LAYER_CLIP, LAYER_COLOR };
