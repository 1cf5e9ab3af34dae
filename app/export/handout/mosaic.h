/* A page's pictures, drawn by the compositor and cut into tiles. Each tile is stored once, in a
   sheet that is a PNG, and a picture is the tiles in which it differs from the one before.
   player/mosaic.js reads this. */
#pragma once

#include "app/export/handout/parts.h"

typedef struct Mosaic Mosaic;

/* Its pictures show this much of the page, from the top left corner. */
Mosaic *mosaic_new(const Studio *studio, Size size, GError **error);
void mosaic_free(Mosaic *mosaic); /* Accepts NULL. */

/* Gives a state this moment's picture, and the words that can be seen in it. */
void mosaic_put(Mosaic *mosaic, const Moment *moment, json_t *state);
/* Whether it has reached its limit, so that a state got no picture. Accepts NULL. */
bool mosaic_is_full(const Mosaic *mosaic);
/* A new object. Nothing can be put afterwards. */
json_t *mosaic_finish(Mosaic *mosaic);

/* The largest viewport of a run's commits, and the tallest content. Zero if all are blank. */
typedef struct {
    Size viewport;
    float content_height;
} PaintedArea;

PaintedArea painted_area(const Trace *trace);
