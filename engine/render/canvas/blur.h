#pragma once

#include <cairo.h>

/* Blurs an A8 surface in place. Nothing spreads further than three times `sigma`. */
void blur_mask(cairo_surface_t *mask, double sigma);
