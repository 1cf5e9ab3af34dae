/* What each longhand takes: the table in longhands.c, and the readers of its values. */
#pragma once

#include "engine/render/css/style.h"

/* What a property takes apart from its keywords. */
typedef enum {
    WORD,
    LENGTH,
    LINE_WIDTH,
    NUMBER,
    FRACTION,
    RATIO,
    COLOR,
    FONT_SIZE,
    FAMILY,
    WEIGHT,
    LINE_HEIGHT,
    MATRIX,
    /* From here on they are kept as tokens. */
    CONTENT,
    TRACKS,
    GRID_LINE,
    AREAS,
    FLOW,
    /* From here on they have items with commas between them. */
    NAME,
    SHADOW,
    IMAGE,
    POSITION,
    SIZE,
    REPEAT,
    ATTACHMENT,
    AREA,
    TIME,
    EASING,
    ITERATIONS,
    DIRECTION,
    FILL,
    PLAY_STATE,
} Syntax;

enum { INHERITED = 1, PAINT_ONLY = 2, PERCENT = 4, NEGATIVE = 8 };

typedef struct {
    const char *name;
    const char *initial;
    Syntax syntax;
    unsigned flags;
    const Keyword *keywords; /* ends with 0; or NULL */
} Longhand;

extern const Longhand longhands[PROP_COUNT];

/* In value.c. `style` gives the units and the current colour. */
bool longhand_read(const Longhand *longhand, CssSpan span, const Style *style, const Style *parent,
                   CssValue *value);
/* What a font size that no length has fixed is multiplied by. */
float value_family_scale(const Style *style);

/* In list_value.c. */
bool list_value_is_valid(Property property, CssSpan span);
void list_value_append(GString *out, const Style *style, Property property);
