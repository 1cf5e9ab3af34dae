/* What layout and paint ask about an <img>, a <canvas> or a url() in a style. Whenever an answer
   changes, the element is marked DOM_DIRTY_CONTENT or a paint is asked for. */
#pragma once

#include "engine/base/geometry.h"
#include "engine/dom/node.h"
#include "engine/record/bitmap.h"

typedef struct Image Image;

/* NULL for an <img> that has not loaded or is broken, and for any other element. A <canvas> that
   no script has touched has none either, but element_natural_size knows its size. */
Image *element_image(const DomNode *element);
/* An <img> whose load has failed, as opposed to one that is on its way. */
bool element_image_is_broken(const DomNode *element);
/* The image at a URL of a style sheet, or NULL while it loads and if it is broken. The first call
   starts the load. A relative `url` is taken from the page's. */
Image *document_image(DomDocument *document, const char *url);

/* In CSS pixels. Each is 0 if there is none: an SVG may have a ratio alone. */
typedef struct {
    float width, height;
    float ratio; /* width / height */
} NaturalSize;

/* `image` may be NULL, here and below. */
NaturalSize image_natural_size(const Image *image);
/* That of its image, or for a <canvas> what its attributes say. */
NaturalSize element_natural_size(const DomNode *element);

/* For a display list, during paint: records its pixels if they are new. `size` is what one copy is
   drawn at, which matters to an SVG. 0 if there is nothing to draw. */
BitmapId image_paint(Image *image, Size size);
