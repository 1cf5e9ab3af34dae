/* What a canvas paints with, other than a colour. The caller owns each result. */
#pragma once

#include "engine/render/image/image.h"

typedef struct {
    double offset, color;
} ColorStop;

/* There are three `numbers` for a conic gradient, four for a linear one and six for a radial one,
   as createConicGradient and the others take them. The stops are in order. */
cairo_pattern_t *gradient_new(const double *numbers, size_t count, const ColorStop *stops,
                              size_t stop_count);
/* `image` must not change afterwards. */
cairo_pattern_t *image_pattern_new(Image *image, bool repeats_x, bool repeats_y,
                                   cairo_matrix_t place);
