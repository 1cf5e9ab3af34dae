/* Colours by name, in hexadecimal, and as rgb() or hsl(). */
#pragma once

#include "engine/record/display_list.h"

/* `text` is in lower case. */
bool color_parse(const char *text, Color *color);
/* The mean of the colours in a linear-, radial- or conic-gradient(), repeating or not. */
bool color_parse_gradient(const char *text, Color *mean);
/* As "rgb(1, 2, 3)" or "rgba(1, 2, 3, 0.5)". */
void color_append(GString *out, Color color);
