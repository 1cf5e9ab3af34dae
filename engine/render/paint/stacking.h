/* What the viewport shows, back to front. Painting reads it forwards and hit testing backwards. */
#pragma once

#include "engine/render/layout/paragraph.h"

typedef enum {
    SHOWN_BOX, /* its background, border and marker */
    SHOWN_TEXT,
    SHOWN_OVERLAY, /* what lies over its content: outline, scroll bars and caret */
} ShownPart;

/* In the viewport. */
typedef struct {
    Rect rect;
    Rect rounded; /* the innermost box with round corners that clips, if `radius` is not 0 */
    float radius;
} Clip;

#define CANVAS_WHITE 0xFFFFFFFFU

/* Fades a box together with what is on it, where alpha would let each show through the other.
   All are mixed with the colour behind the box, and so this needs that colour to be known. */
typedef struct {
    Color backdrop;
    float amount; /* the backdrop's share */
} Wash;

typedef struct {
    ShownPart part;
    Box *box;
    const Paragraph *paragraph; /* these two for text and inline boxes, otherwise NULL */
    const Fragment *fragment;
    Rect rect; /* before `transform` */
    Transform transform;
    Clip clip;
    float opacity;
    Wash wash;
} Shown;

float shown_radius(const Shown *shown, Corner corner);
/* For what has one radius all round: its outline, and the clip of what is inside it. */
float shown_least_radius(const Shown *shown);

/* Replaces what is in `shown`. It holds until the document changes. */
void stack_boxes(Box *screen, GArray *shown);
