/* An element's computed style, and the longhand properties that it consists of. */
#pragma once

#include "engine/record/display_list.h"
#include "engine/render/css/keyword.h"
#include "engine/render/css/transform.h"

/* Those with sides are in the order of Side, and those with corners in that of Corner. */
typedef enum {
    PROP_FONT_SIZE, /* first: the others' `em` depends on it */
    PROP_FONT_FAMILY,
    PROP_FONT_WEIGHT,
    PROP_FONT_STYLE,
    PROP_LINE_HEIGHT,
    PROP_COLOR,
    PROP_ACCENT_COLOR,
    PROP_DIRECTION,
    PROP_TEXT_ALIGN,
    PROP_TEXT_TRANSFORM,
    PROP_TEXT_DECORATION_LINE,
    PROP_WHITE_SPACE,
    PROP_OVERFLOW_WRAP,
    PROP_WORD_BREAK,
    PROP_LIST_STYLE_TYPE,
    PROP_VISIBILITY,
    PROP_POINTER_EVENTS,
    PROP_CURSOR,
    PROP_TEXT_INDENT,
    PROP_LIST_STYLE_POSITION,
    PROP_BORDER_COLLAPSE,
    PROP_BORDER_SPACING_X,
    PROP_BORDER_SPACING_Y,
    PROP_CAPTION_SIDE,

    PROP_DISPLAY,
    PROP_POSITION,
    PROP_FLOAT,
    PROP_CLEAR,
    PROP_TABLE_LAYOUT,
    PROP_TEXT_OVERFLOW,
    PROP_ASPECT_RATIO, /* `auto`, or the width over the height */
    PROP_OBJECT_FIT,
    PROP_APPEARANCE,
    PROP_BOX_SIZING,
    PROP_VERTICAL_ALIGN,
    PROP_OVERFLOW_X,
    PROP_OVERFLOW_Y,
    PROP_WIDTH, /* each of these three is followed by its height */
    PROP_HEIGHT,
    PROP_MIN_WIDTH,
    PROP_MIN_HEIGHT,
    PROP_MAX_WIDTH,
    PROP_MAX_HEIGHT,
    PROP_INSET,
    PROP_MARGIN = PROP_INSET + SIDE_COUNT,
    PROP_PADDING = PROP_MARGIN + SIDE_COUNT,
    PROP_BORDER_WIDTH = PROP_PADDING + SIDE_COUNT,
    PROP_BORDER_STYLE = PROP_BORDER_WIDTH + SIDE_COUNT,
    PROP_BORDER_COLOR = PROP_BORDER_STYLE + SIDE_COUNT,
    PROP_BORDER_RADIUS = PROP_BORDER_COLOR + SIDE_COUNT,

    PROP_FLEX_DIRECTION = PROP_BORDER_RADIUS + CORNER_COUNT,
    PROP_FLEX_WRAP,
    PROP_FLEX_GROW,
    PROP_FLEX_SHRINK,
    PROP_FLEX_BASIS,
    PROP_ORDER,
    PROP_JUSTIFY_CONTENT,
    PROP_ALIGN_CONTENT,
    PROP_ALIGN_ITEMS,
    PROP_ALIGN_SELF,
    PROP_JUSTIFY_ITEMS,
    PROP_JUSTIFY_SELF,
    PROP_COLUMN_GAP,
    PROP_ROW_GAP,

    PROP_BACKGROUND_COLOR,
    PROP_OPACITY,
    PROP_Z_INDEX,
    PROP_OUTLINE_WIDTH,
    PROP_OUTLINE_STYLE,
    PROP_OUTLINE_COLOR,
    PROP_OUTLINE_OFFSET,
    PROP_USER_SELECT,
    PROP_ISOLATION,
    PROP_ORIGIN_X,
    PROP_ORIGIN_Y,

    PROP_CONTENT, /* from here to PROP_ANIMATION_NAME, see style_list */
    PROP_WILL_CHANGE,
    PROP_GRID_TEMPLATE_COLUMNS, /* as the next pairs are, in the order of Axis */
    PROP_GRID_TEMPLATE_ROWS,
    PROP_GRID_AUTO_COLUMNS,
    PROP_GRID_AUTO_ROWS,
    PROP_GRID_COLUMN_START,
    PROP_GRID_ROW_START,
    PROP_GRID_COLUMN_END,
    PROP_GRID_ROW_END,
    PROP_GRID_TEMPLATE_AREAS,
    PROP_GRID_AUTO_FLOW,
    PROP_BOX_SHADOW,
    PROP_TEXT_SHADOW,
    PROP_BACKGROUND_IMAGE,
    PROP_BACKGROUND_POSITION,
    PROP_BACKGROUND_SIZE,
    PROP_BACKGROUND_REPEAT,
    PROP_BACKGROUND_ATTACHMENT,
    PROP_BACKGROUND_ORIGIN,
    PROP_BACKGROUND_CLIP,
    PROP_TRANSITION_PROPERTY,
    PROP_TRANSITION_DURATION,
    PROP_TRANSITION_TIMING_FUNCTION,
    PROP_TRANSITION_DELAY,
    PROP_ANIMATION_DURATION,
    PROP_ANIMATION_TIMING_FUNCTION,
    PROP_ANIMATION_DELAY,
    PROP_ANIMATION_ITERATION_COUNT,
    PROP_ANIMATION_DIRECTION,
    PROP_ANIMATION_FILL_MODE,
    PROP_ANIMATION_PLAY_STATE,
    PROP_ANIMATION_NAME,
    PROP_TRANSLATE, /* these four in the order in which they multiply */
    PROP_ROTATE,
    PROP_SCALE,
    PROP_TRANSFORM,
    PROP_COUNT
} Property;

enum {
    PROP_FIRST_LIST = PROP_CONTENT,
    LIST_PROPERTY_COUNT = PROP_TRANSLATE - PROP_FIRST_LIST,
    TRANSFORM_PROPERTY_COUNT = PROP_COUNT - PROP_TRANSLATE,
};

/* It has no padding, so that memcmp compares it. */
typedef struct {
    uint16_t keyword; /* Keyword; if there is one, the rest is zero */
    bool has_percent;
    /* A line-height without a unit, a font-size that no length has fixed, or `monospace` alone as
       the family, which makes such a size smaller. */
    bool is_relative;
    union {
        float amount; /* pixels, or a plain number */
        Color color;
    };
    float percent;
    float least, most; /* as in a Quantity */
} CssValue;

/* Counted (style_ref), shared between elements, and never changed once it is computed. */
typedef struct {
    CssValue values[PROP_COUNT];
    CssTransform transforms[TRANSFORM_PROPERTY_COUNT];
    TransformList *functions[TRANSFORM_PROPERTY_COUNT]; /* of those; counted, or NULL */
    CssTokens *lists[LIST_PROPERTY_COUNT];              /* NULL for the initial value */
    Units units;                                        /* those that it was computed with */
    GHashTable *variables; /* custom properties, name -> text; or NULL */
    Font font;
    bool is_important[PROP_COUNT];
    bool has_transform;
    bool was_inline;   /* before being out of flow made it a block */
    bool says_inherit; /* it takes from its parent something that is not inherited by default */
} Style;

/* The inherited values of `parent`, which may be NULL, and the initial values of the rest. */
Style *style_new(const Style *parent);
/* One that may be changed, and then needs style_finish. */
Style *style_copy(const Style *style);
Style *style_ref(Style *style);
/* Accepts NULL. */
void style_unref(Style *style);

/* Sets one property, in the style's `units`. False, and no change, if that is not supported. */
bool style_set(Style *style, Property property, const CssTokens *value, const Style *parent);
void style_copy_property(Style *style, Property property, const Style *from);
bool style_same(const Style *a, const Style *b, Property property);
/* The value of a property that is kept as tokens, with its lengths in pixels or percentages.
   It is never empty, and lasts as long as the style. */
CssSpan style_list(const Style *style, int property);
/* One of the four properties from PROP_TRANSLATE on, as its functions. */
TransformList style_transform(const Style *style, int property);
void style_set_transform(Style *style, int property, const TransformList *list);
/* Once the font's size and family are set, and before anything that is measured in `em`. */
void style_fit_font_size(Style *style, const Style *parent);
/* Derives what depends on several properties, after the last style_set. */
void style_finish(Style *style);
void style_append_value(GString *out, const Style *style, Property property);

typedef enum {
    STYLE_CHANGES_PAINT = 1 << 0,
    STYLE_CHANGES_LAYOUT = 1 << 1,
    STYLE_CHANGES_INHERITED = 1 << 2,
} StyleChanges;
/* Returns the StyleChanges that apply, joined with `|`. */
unsigned style_compare(const Style *before, const Style *after);

/* -1 if it is not a supported longhand. */
int property_find(const char *name);
const char *property_name(Property property);
bool property_accepts(Property property, CssSpan value);
bool property_is_inherited(Property property);
/* Its value is items with commas between them. */
bool property_has_items(Property property);
/* Takes one such item. */
bool property_take_item(Property property, CssSpan *span);
const char *property_initial(Property property);
bool property_is_color(Property property);
bool property_is_length(Property property);
/* `inherit`, `initial` or `unset`. */
bool css_is_wide_keyword(CssSpan value);

/* False for a list with its initial value, such as `none`. */
static inline bool style_has_list(const Style *style, int property) {
    return property >= PROP_TRANSLATE ? style->functions[property - PROP_TRANSLATE] != NULL
                                      : style->lists[property - PROP_FIRST_LIST] != NULL;
}

static inline Keyword style_keyword(const Style *style, int property) {
    return (Keyword)style->values[property].keyword;
}

static inline float style_amount(const Style *style, int property) {
    return style->values[property].amount;
}

/* NAN for a keyword, and for a percentage of a `whole` that is NAN. */
static inline float style_length(const Style *style, int property, float whole) {
    const CssValue *value = &style->values[property];
    if (value->keyword)
        return NAN;
    if (!value->has_percent)
        return value->amount;
    float pixels = value->amount + value->percent * whole / 100;
    return value->least < value->most ? CLAMP(pixels, value->least, value->most) : pixels;
}

static inline Color style_color(const Style *style, int property) {
    return style->values[style_keyword(style, property) ? PROP_COLOR : property].color;
}

static inline bool style_is_inline_level(const Style *style) {
    Keyword display = style_keyword(style, PROP_DISPLAY);
    return display == KW_INLINE || display == KW_INLINE_BLOCK || display == KW_INLINE_FLEX ||
           display == KW_INLINE_GRID || display == KW_INLINE_TABLE;
}

static inline bool style_is_out_of_flow(const Style *style) {
    Keyword position = style_keyword(style, PROP_POSITION);
    return position == KW_ABSOLUTE || position == KW_FIXED;
}

static inline bool style_is_rtl(const Style *style) {
    return style_keyword(style, PROP_DIRECTION) == KW_RTL;
}

static inline float style_border_width(const Style *style, int side) {
    Keyword line = style_keyword(style, PROP_BORDER_STYLE + side);
    return line == KW_NONE || line == KW_HIDDEN ? 0 : style_amount(style, PROP_BORDER_WIDTH + side);
}

static inline bool style_keeps_spaces(const Style *style) {
    Keyword mode = style_keyword(style, PROP_WHITE_SPACE);
    return mode == KW_PRE || mode == KW_PRE_WRAP || mode == KW_BREAK_SPACES;
}

static inline bool style_keeps_lines(const Style *style) {
    return style_keeps_spaces(style) || style_keyword(style, PROP_WHITE_SPACE) == KW_PRE_LINE;
}

static inline bool style_wraps(const Style *style) {
    Keyword mode = style_keyword(style, PROP_WHITE_SPACE);
    return mode != KW_PRE && mode != KW_NOWRAP;
}

static inline bool style_flex_is_row(const Style *style) {
    Keyword direction = style_keyword(style, PROP_FLEX_DIRECTION);
    return direction == KW_ROW || direction == KW_ROW_REVERSE;
}

static inline bool style_flex_is_reversed(const Style *style) {
    Keyword direction = style_keyword(style, PROP_FLEX_DIRECTION);
    return direction == KW_ROW_REVERSE || direction == KW_COLUMN_REVERSE;
}

/* How an item is aligned across its flex line. Never `auto` or `normal`. */
static inline Keyword style_flex_alignment(const Style *container, const Style *item) {
    Keyword alignment = style_keyword(item, PROP_ALIGN_SELF);
    if (alignment == KW_AUTO)
        alignment = style_keyword(container, PROP_ALIGN_ITEMS);
    return alignment == KW_AUTO || alignment == KW_NORMAL ? KW_STRETCH : alignment;
}
