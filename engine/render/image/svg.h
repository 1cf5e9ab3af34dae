/* SVG, through librsvg. It is large, so it is loaded only when a page has such an image. An SVG is
   given no address of its own, and so can read no other file. */
#pragma once

#include "engine/render/image/image.h"

Svg *svg_parse(const uint8_t *bytes, size_t size, GError **error);
void svg_free(Svg *svg);

NaturalSize svg_natural_size(const Svg *svg);
/* A new reference to `width` by `height` pixels that show it in a box of `size`. */
cairo_surface_t *svg_draw(Svg *svg, Size size, int width, int height);
