/* Colours by name, in hexadecimal, and as rgb() or hsl(). */
#pragma once

#include "engine/trace/display_list.h"

/* `text` is in lower case. */
bool color_parse(const char *text, Color *color);
/* As "rgb(1, 2, 3)" or "rgba(1, 2, 3, 0.5)". */
void color_append(GString *out, Color color);
