/* Colours by name, in hexadecimal, and as functions. */
#pragma once

#include "engine/base/color.h"
#include "engine/dom/css_tokens.h"

/* `current` is what `currentcolor` means. */
bool css_take_color(CssSpan *span, Color current, Color *color);
/* All of the text, which `currentcolor` may not be. */
bool color_parse(const char *text, Color *color);
/* As CSS mixes: each counts as far as it is opaque. `share` is that of `to`. */
Color color_between(Color from, Color to, float share);
/* As "rgb(1, 2, 3)" or "rgba(1, 2, 3, 0.5)". */
void color_append(GString *out, Color color);
