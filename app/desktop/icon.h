/* The icon: the loop's four phases, in the inspector's colours, around the lessons' moving box. */
#pragma once

#include <cairo.h>

/* Fills a square of this size. */
void icon_draw(cairo_surface_t *surface, int size);
/* The caller destroys it. */
cairo_surface_t *icon_image(int size);
