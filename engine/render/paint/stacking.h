/* What the viewport shows, or may come to show with no new commit, back to front. Painting reads
   it forwards and hit testing backwards. */
#pragma once

#include "engine/render/layout/paragraph.h"
#include "engine/render/paint/layering.h"

typedef enum {
    SHOWN_BOX, /* its background, border and marker */
    SHOWN_TEXT,
    SHOWN_OVERLAY, /* what lies over its content: outline and caret */
    SHOWN_SCROLL_AREA,
    SHOWN_SCROLL_BAR,
} ShownPart;

#define CANVAS_WHITE 0xFFFFFFFFU

typedef struct {
    ShownPart part;
    LayerNumber layer, group; /* as in a DisplayItem */
    Box *box;
    const Paragraph *paragraph; /* these two for text and inline boxes, otherwise NULL */
    const Fragment *fragment;
    Rect rect; /* before `transform` */
    Transform transform;
    Clip clip;
} Shown;

float shown_radius(const Shown *shown, Corner corner);
/* For what has one radius all round: its outline, and the clip of what is inside it. */
float shown_least_radius(const Shown *shown);

/* Replaces what is in `shown`, and makes `layers` a display list that has their layers and no
   items. Both hold until the document changes. */
void stack_boxes(Box *screen, GArray *shown, GByteArray *layers);

/* In hit.c: the element that a pointer at this point of the viewport is over, or NULL. */
DomNode *shown_at_point(const GArray *shown, const GByteArray *layers, Point point);
