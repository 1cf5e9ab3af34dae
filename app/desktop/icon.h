/* The icon: the loop's four phases, in the inspector's colours, around the lessons' moving box. */
#pragma once

#include <SDL.h>
#include <cairo.h>

/* Fills a square of this size. */
void icon_draw(cairo_surface_t *surface, int size);
/* The caller destroys it. */
cairo_surface_t *icon_image(int size);
/* Shares the pixels of an ARGB32 image. */
SDL_Surface *image_as_sdl_surface(cairo_surface_t *image);
