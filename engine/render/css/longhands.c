#include "engine/render/css/longhand.h"

#define WORDS(...) ((const Keyword[]){__VA_ARGS__, 0})
static const Keyword none[] = {KW_NONE, 0};
static const Keyword automatic[] = {KW_AUTO, 0};
static const Keyword current[] = {KW_CURRENTCOLOR, 0};
static const Keyword sizes[] = {KW_AUTO, KW_FIT_CONTENT, KW_MIN_CONTENT, KW_MAX_CONTENT, 0};
static const Keyword overflows[] = {KW_VISIBLE, KW_HIDDEN, KW_CLIP, KW_SCROLL, KW_AUTO, 0};
static const Keyword line_styles[] = {KW_NONE,   KW_HIDDEN, KW_SOLID,  KW_DASHED,
                                      KW_DOTTED, KW_INSET,  KW_OUTSET, KW_DOUBLE,
                                      KW_GROOVE, KW_RIDGE,  0};
static const Keyword alignments[] = {KW_AUTO,     KW_NORMAL, KW_STRETCH,    KW_CENTER,
                                     KW_START,    KW_END,    KW_FLEX_START, KW_FLEX_END,
                                     KW_BASELINE, KW_LEFT,   KW_RIGHT,      0};
static const Keyword distributions[] = {KW_NORMAL,
                                        KW_STRETCH,
                                        KW_CENTER,
                                        KW_START,
                                        KW_END,
                                        KW_FLEX_START,
                                        KW_FLEX_END,
                                        KW_SPACE_BETWEEN,
                                        KW_SPACE_AROUND,
                                        KW_SPACE_EVENLY,
                                        KW_LEFT,
                                        KW_RIGHT,
                                        0};

const Longhand longhands[PROP_COUNT] = {
    [PROP_FONT_SIZE] = {"font-size", "medium", FONT_SIZE, INHERITED, NULL},
    [PROP_FONT_FAMILY] = {"font-family", "sans-serif", FAMILY, INHERITED, NULL},
    [PROP_FONT_WEIGHT] = {"font-weight", "400", WEIGHT, INHERITED, NULL},
    [PROP_FONT_STYLE] = {"font-style", "normal", WORD, INHERITED,
                         WORDS(KW_NORMAL, KW_ITALIC, KW_OBLIQUE)},
    [PROP_LINE_HEIGHT] = {"line-height", "normal", LINE_HEIGHT, INHERITED, WORDS(KW_NORMAL)},
    [PROP_COLOR] = {"color", "black", COLOR, INHERITED | PAINT_ONLY, NULL},
    [PROP_ACCENT_COLOR] = {"accent-color", "auto", COLOR, INHERITED | PAINT_ONLY,
                           WORDS(KW_AUTO, KW_CURRENTCOLOR)},
    [PROP_DIRECTION] = {"direction", "ltr", WORD, INHERITED, WORDS(KW_LTR, KW_RTL)},
    [PROP_TEXT_ALIGN] = {"text-align", "start", WORD, INHERITED,
                         WORDS(KW_START, KW_END, KW_LEFT, KW_RIGHT, KW_CENTER, KW_JUSTIFY)},
    [PROP_TEXT_TRANSFORM] = {"text-transform", "none", WORD, INHERITED,
                             WORDS(KW_NONE, KW_UPPERCASE, KW_LOWERCASE, KW_CAPITALIZE)},
    /* DEVIATION: it is inherited, where CSS draws it across descendants. */
    [PROP_TEXT_DECORATION_LINE] = {"text-decoration-line", "none", WORD, INHERITED | PAINT_ONLY,
                                   WORDS(KW_NONE, KW_UNDERLINE, KW_LINE_THROUGH)},
    [PROP_WHITE_SPACE] = {"white-space", "normal", WORD, INHERITED,
                          WORDS(KW_NORMAL, KW_NOWRAP, KW_PRE, KW_PRE_WRAP, KW_PRE_LINE,
                                KW_BREAK_SPACES)},
    [PROP_OVERFLOW_WRAP] = {"overflow-wrap", "normal", WORD, INHERITED,
                            WORDS(KW_NORMAL, KW_BREAK_WORD, KW_ANYWHERE)},
    [PROP_WORD_BREAK] = {"word-break", "normal", WORD, INHERITED,
                         WORDS(KW_NORMAL, KW_BREAK_WORD, KW_BREAK_ALL)},
    [PROP_LIST_STYLE_TYPE] = {"list-style-type", "disc", WORD, INHERITED,
                              WORDS(KW_NONE, KW_DISC, KW_CIRCLE, KW_SQUARE, KW_DECIMAL,
                                    KW_DISCLOSURE_CLOSED, KW_DISCLOSURE_OPEN)},
    [PROP_VISIBILITY] = {"visibility", "visible", WORD, INHERITED | PAINT_ONLY,
                         WORDS(KW_VISIBLE, KW_HIDDEN)},
    [PROP_POINTER_EVENTS] = {"pointer-events", "auto", WORD, INHERITED | PAINT_ONLY,
                             WORDS(KW_AUTO, KW_NONE, KW_ALL)},
    [PROP_CURSOR] = {"cursor", "auto", WORD, INHERITED | PAINT_ONLY,
                     WORDS(KW_AUTO, KW_DEFAULT, KW_NONE, KW_POINTER, KW_TEXT, KW_WAIT, KW_PROGRESS,
                           KW_NOT_ALLOWED, KW_MOVE, KW_GRAB, KW_GRABBING, KW_CROSSHAIR, KW_HELP,
                           KW_EW_RESIZE, KW_NS_RESIZE, KW_COL_RESIZE, KW_ROW_RESIZE)},
    [PROP_TEXT_INDENT] = {"text-indent", "0", LENGTH, INHERITED | PERCENT | NEGATIVE, NULL},
    [PROP_LIST_STYLE_POSITION] = {"list-style-position", "outside", WORD, INHERITED,
                                  WORDS(KW_INSIDE, KW_OUTSIDE)},
    [PROP_BORDER_COLLAPSE] = {"border-collapse", "separate", WORD, INHERITED,
                              WORDS(KW_SEPARATE, KW_COLLAPSE)},
    [PROP_BORDER_SPACING_X] = {"-webkit-border-horizontal-spacing", "0", LENGTH, INHERITED, NULL},
    [PROP_BORDER_SPACING_Y] = {"-webkit-border-vertical-spacing", "0", LENGTH, INHERITED, NULL},
    [PROP_CAPTION_SIDE] = {"caption-side", "top", WORD, INHERITED, WORDS(KW_TOP, KW_BOTTOM)},

    [PROP_DISPLAY] = {"display", "inline", WORD, 0,
                      WORDS(KW_NONE, KW_BLOCK, KW_INLINE, KW_INLINE_BLOCK, KW_FLEX, KW_INLINE_FLEX,
                            KW_LIST_ITEM, KW_FLOW_ROOT, KW_GRID, KW_INLINE_GRID, KW_TABLE,
                            KW_INLINE_TABLE, KW_TABLE_CAPTION, KW_TABLE_HEADER_GROUP,
                            KW_TABLE_ROW_GROUP, KW_TABLE_FOOTER_GROUP, KW_TABLE_ROW, KW_TABLE_CELL,
                            KW_TABLE_COLUMN_GROUP, KW_TABLE_COLUMN)},
    [PROP_POSITION] = {"position", "static", WORD, 0,
                       WORDS(KW_STATIC, KW_RELATIVE, KW_ABSOLUTE, KW_FIXED, KW_STICKY)},
    [PROP_FLOAT] = {"float", "none", WORD, 0, WORDS(KW_NONE, KW_LEFT, KW_RIGHT)},
    [PROP_CLEAR] = {"clear", "none", WORD, 0, WORDS(KW_NONE, KW_LEFT, KW_RIGHT, KW_BOTH)},
    [PROP_TABLE_LAYOUT] = {"table-layout", "auto", WORD, 0, WORDS(KW_AUTO, KW_FIXED)},
    [PROP_TEXT_OVERFLOW] = {"text-overflow", "clip", WORD, 0, WORDS(KW_CLIP, KW_ELLIPSIS)},
    [PROP_ASPECT_RATIO] = {"aspect-ratio", "auto", RATIO, 0, automatic},
    [PROP_OBJECT_FIT] = {"object-fit", "fill", WORD, PAINT_ONLY,
                         WORDS(KW_FILL, KW_CONTAIN, KW_COVER, KW_NONE, KW_SCALE_DOWN)},
    [PROP_APPEARANCE] = {"appearance", "auto", WORD, 0, WORDS(KW_AUTO, KW_NONE)},
    [PROP_BOX_SIZING] = {"box-sizing", "content-box", WORD, 0,
                         WORDS(KW_CONTENT_BOX, KW_BORDER_BOX)},
    [PROP_VERTICAL_ALIGN] = {"vertical-align", "baseline", LENGTH, NEGATIVE,
                             WORDS(KW_BASELINE, KW_MIDDLE, KW_TOP, KW_BOTTOM, KW_SUB, KW_SUPER,
                                   KW_TEXT_TOP, KW_TEXT_BOTTOM)},
    [PROP_OVERFLOW_X] = {"overflow-x", "visible", WORD, 0, overflows},
    [PROP_OVERFLOW_Y] = {"overflow-y", "visible", WORD, 0, overflows},
    [PROP_WIDTH] = {"width", "auto", LENGTH, PERCENT, sizes},
    [PROP_HEIGHT] = {"height", "auto", LENGTH, PERCENT, sizes},
    [PROP_MIN_WIDTH] = {"min-width", "auto", LENGTH, PERCENT, automatic},
    [PROP_MIN_HEIGHT] = {"min-height", "auto", LENGTH, PERCENT, automatic},
    [PROP_MAX_WIDTH] = {"max-width", "none", LENGTH, PERCENT, none},
    [PROP_MAX_HEIGHT] = {"max-height", "none", LENGTH, PERCENT, none},
    [PROP_INSET + SIDE_TOP] = {"top", "auto", LENGTH, PERCENT | NEGATIVE, automatic},
    [PROP_INSET + SIDE_RIGHT] = {"right", "auto", LENGTH, PERCENT | NEGATIVE, automatic},
    [PROP_INSET + SIDE_BOTTOM] = {"bottom", "auto", LENGTH, PERCENT | NEGATIVE, automatic},
    [PROP_INSET + SIDE_LEFT] = {"left", "auto", LENGTH, PERCENT | NEGATIVE, automatic},
    [PROP_MARGIN + SIDE_TOP] = {"margin-top", "0", LENGTH, PERCENT | NEGATIVE, automatic},
    [PROP_MARGIN + SIDE_RIGHT] = {"margin-right", "0", LENGTH, PERCENT | NEGATIVE, automatic},
    [PROP_MARGIN + SIDE_BOTTOM] = {"margin-bottom", "0", LENGTH, PERCENT | NEGATIVE, automatic},
    [PROP_MARGIN + SIDE_LEFT] = {"margin-left", "0", LENGTH, PERCENT | NEGATIVE, automatic},
    [PROP_PADDING + SIDE_TOP] = {"padding-top", "0", LENGTH, PERCENT, NULL},
    [PROP_PADDING + SIDE_RIGHT] = {"padding-right", "0", LENGTH, PERCENT, NULL},
    [PROP_PADDING + SIDE_BOTTOM] = {"padding-bottom", "0", LENGTH, PERCENT, NULL},
    [PROP_PADDING + SIDE_LEFT] = {"padding-left", "0", LENGTH, PERCENT, NULL},
    [PROP_BORDER_WIDTH + SIDE_TOP] = {"border-top-width", "medium", LINE_WIDTH, 0, NULL},
    [PROP_BORDER_WIDTH + SIDE_RIGHT] = {"border-right-width", "medium", LINE_WIDTH, 0, NULL},
    [PROP_BORDER_WIDTH + SIDE_BOTTOM] = {"border-bottom-width", "medium", LINE_WIDTH, 0, NULL},
    [PROP_BORDER_WIDTH + SIDE_LEFT] = {"border-left-width", "medium", LINE_WIDTH, 0, NULL},
    [PROP_BORDER_STYLE + SIDE_TOP] = {"border-top-style", "none", WORD, 0, line_styles},
    [PROP_BORDER_STYLE + SIDE_RIGHT] = {"border-right-style", "none", WORD, 0, line_styles},
    [PROP_BORDER_STYLE + SIDE_BOTTOM] = {"border-bottom-style", "none", WORD, 0, line_styles},
    [PROP_BORDER_STYLE + SIDE_LEFT] = {"border-left-style", "none", WORD, 0, line_styles},
    [PROP_BORDER_COLOR +
        SIDE_TOP] = {"border-top-color", "currentcolor", COLOR, PAINT_ONLY, current},
    [PROP_BORDER_COLOR +
        SIDE_RIGHT] = {"border-right-color", "currentcolor", COLOR, PAINT_ONLY, current},
    [PROP_BORDER_COLOR +
        SIDE_BOTTOM] = {"border-bottom-color", "currentcolor", COLOR, PAINT_ONLY, current},
    [PROP_BORDER_COLOR +
        SIDE_LEFT] = {"border-left-color", "currentcolor", COLOR, PAINT_ONLY, current},
    [PROP_BORDER_RADIUS +
        CORNER_TOP_LEFT] = {"border-top-left-radius", "0", LENGTH, PERCENT | PAINT_ONLY, NULL},
    [PROP_BORDER_RADIUS +
        CORNER_TOP_RIGHT] = {"border-top-right-radius", "0", LENGTH, PERCENT | PAINT_ONLY, NULL},
    [PROP_BORDER_RADIUS + CORNER_BOTTOM_RIGHT] = {"border-bottom-right-radius", "0", LENGTH,
                                                  PERCENT | PAINT_ONLY, NULL},
    [PROP_BORDER_RADIUS + CORNER_BOTTOM_LEFT] = {"border-bottom-left-radius", "0", LENGTH,
                                                 PERCENT | PAINT_ONLY, NULL},

    [PROP_FLEX_DIRECTION] = {"flex-direction", "row", WORD, 0,
                             WORDS(KW_ROW, KW_ROW_REVERSE, KW_COLUMN, KW_COLUMN_REVERSE)},
    [PROP_FLEX_WRAP] = {"flex-wrap", "nowrap", WORD, 0, WORDS(KW_NOWRAP, KW_WRAP)},
    [PROP_FLEX_GROW] = {"flex-grow", "0", NUMBER, 0, NULL},
    [PROP_FLEX_SHRINK] = {"flex-shrink", "1", NUMBER, 0, NULL},
    [PROP_FLEX_BASIS] = {"flex-basis", "auto", LENGTH, PERCENT, WORDS(KW_AUTO, KW_CONTENT)},
    [PROP_ORDER] = {"order", "0", NUMBER, NEGATIVE, NULL},
    [PROP_JUSTIFY_CONTENT] = {"justify-content", "normal", WORD, 0, distributions},
    [PROP_ALIGN_CONTENT] = {"align-content", "normal", WORD, 0, distributions},
    [PROP_ALIGN_ITEMS] = {"align-items", "normal", WORD, 0, alignments},
    [PROP_ALIGN_SELF] = {"align-self", "auto", WORD, 0, alignments},
    [PROP_JUSTIFY_ITEMS] = {"justify-items", "normal", WORD, 0, alignments},
    [PROP_JUSTIFY_SELF] = {"justify-self", "auto", WORD, 0, alignments},
    [PROP_COLUMN_GAP] = {"column-gap", "normal", LENGTH, PERCENT, WORDS(KW_NORMAL)},
    [PROP_ROW_GAP] = {"row-gap", "normal", LENGTH, PERCENT, WORDS(KW_NORMAL)},

    [PROP_BACKGROUND_COLOR] = {"background-color", "transparent", COLOR, PAINT_ONLY, current},
    [PROP_OPACITY] = {"opacity", "1", FRACTION, PAINT_ONLY, NULL},
    [PROP_Z_INDEX] = {"z-index", "auto", NUMBER, NEGATIVE | PAINT_ONLY, automatic},
    [PROP_OUTLINE_WIDTH] = {"outline-width", "medium", LINE_WIDTH, PAINT_ONLY, NULL},
    [PROP_OUTLINE_STYLE] = {"outline-style", "none", WORD, PAINT_ONLY,
                            WORDS(KW_NONE, KW_SOLID, KW_AUTO, KW_DASHED, KW_DOTTED)},
    [PROP_OUTLINE_COLOR] = {"outline-color", "currentcolor", COLOR, PAINT_ONLY, current},
    [PROP_OUTLINE_OFFSET] = {"outline-offset", "0", LENGTH, NEGATIVE | PAINT_ONLY, NULL},
    /* A page's text cannot be selected. */
    [PROP_USER_SELECT] = {"user-select", "auto", WORD, PAINT_ONLY,
                          WORDS(KW_AUTO, KW_NONE, KW_TEXT, KW_ALL)},
    [PROP_ISOLATION] = {"isolation", "auto", WORD, PAINT_ONLY, WORDS(KW_AUTO, KW_ISOLATE)},
    [PROP_ORIGIN_X] = {"transform-origin-x", "50%", LENGTH, PERCENT | NEGATIVE | PAINT_ONLY, NULL},
    [PROP_ORIGIN_Y] = {"transform-origin-y", "50%", LENGTH, PERCENT | NEGATIVE | PAINT_ONLY, NULL},

    [PROP_CONTENT] = {"content", "normal", CONTENT, 0, NULL},
    [PROP_WILL_CHANGE] = {"will-change", "auto", NAME, PAINT_ONLY, NULL},
    [PROP_GRID_TEMPLATE_COLUMNS] = {"grid-template-columns", "none", TRACKS, 0, NULL},
    [PROP_GRID_TEMPLATE_ROWS] = {"grid-template-rows", "none", TRACKS, 0, NULL},
    [PROP_GRID_AUTO_COLUMNS] = {"grid-auto-columns", "auto", TRACKS, 0, NULL},
    [PROP_GRID_AUTO_ROWS] = {"grid-auto-rows", "auto", TRACKS, 0, NULL},
    [PROP_GRID_COLUMN_START] = {"grid-column-start", "auto", GRID_LINE, 0, NULL},
    [PROP_GRID_ROW_START] = {"grid-row-start", "auto", GRID_LINE, 0, NULL},
    [PROP_GRID_COLUMN_END] = {"grid-column-end", "auto", GRID_LINE, 0, NULL},
    [PROP_GRID_ROW_END] = {"grid-row-end", "auto", GRID_LINE, 0, NULL},
    [PROP_GRID_TEMPLATE_AREAS] = {"grid-template-areas", "none", AREAS, 0, NULL},
    [PROP_GRID_AUTO_FLOW] = {"grid-auto-flow", "row", FLOW, 0, NULL},
    [PROP_BOX_SHADOW] = {"box-shadow", "none", SHADOW, PAINT_ONLY, NULL},
    [PROP_TEXT_SHADOW] = {"text-shadow", "none", SHADOW, INHERITED | PAINT_ONLY, NULL},
    [PROP_BACKGROUND_IMAGE] = {"background-image", "none", IMAGE, PAINT_ONLY, NULL},
    [PROP_BACKGROUND_POSITION] = {"background-position", "0% 0%", POSITION, PAINT_ONLY, NULL},
    [PROP_BACKGROUND_SIZE] = {"background-size", "auto", SIZE, PAINT_ONLY, NULL},
    [PROP_BACKGROUND_REPEAT] = {"background-repeat", "repeat", REPEAT, PAINT_ONLY, NULL},
    [PROP_BACKGROUND_ATTACHMENT] = {"background-attachment", "scroll", ATTACHMENT, PAINT_ONLY,
                                    NULL},
    [PROP_BACKGROUND_ORIGIN] = {"background-origin", "padding-box", AREA, PAINT_ONLY, NULL},
    [PROP_BACKGROUND_CLIP] = {"background-clip", "border-box", AREA, PAINT_ONLY, NULL},
    [PROP_TRANSITION_PROPERTY] = {"transition-property", "all", NAME, PAINT_ONLY, NULL},
    [PROP_TRANSITION_DURATION] = {"transition-duration", "0s", TIME, PAINT_ONLY, NULL},
    [PROP_TRANSITION_TIMING_FUNCTION] = {"transition-timing-function", "ease", EASING, PAINT_ONLY,
                                         NULL},
    [PROP_TRANSITION_DELAY] = {"transition-delay", "0s", TIME, PAINT_ONLY | NEGATIVE, NULL},
    [PROP_ANIMATION_DURATION] = {"animation-duration", "0s", TIME, PAINT_ONLY, NULL},
    [PROP_ANIMATION_TIMING_FUNCTION] = {"animation-timing-function", "ease", EASING, PAINT_ONLY,
                                        NULL},
    [PROP_ANIMATION_DELAY] = {"animation-delay", "0s", TIME, PAINT_ONLY | NEGATIVE, NULL},
    [PROP_ANIMATION_ITERATION_COUNT] = {"animation-iteration-count", "1", ITERATIONS, PAINT_ONLY,
                                        NULL},
    [PROP_ANIMATION_DIRECTION] = {"animation-direction", "normal", DIRECTION, PAINT_ONLY, NULL},
    [PROP_ANIMATION_FILL_MODE] = {"animation-fill-mode", "none", FILL, PAINT_ONLY, NULL},
    [PROP_ANIMATION_PLAY_STATE] = {"animation-play-state", "running", PLAY_STATE, PAINT_ONLY, NULL},
    [PROP_ANIMATION_NAME] = {"animation-name", "none", NAME, PAINT_ONLY, NULL},

    [PROP_TRANSLATE] = {"translate", "none", MATRIX, PAINT_ONLY, none},
    [PROP_ROTATE] = {"rotate", "none", MATRIX, PAINT_ONLY, none},
    [PROP_SCALE] = {"scale", "none", MATRIX, PAINT_ONLY, none},
    [PROP_TRANSFORM] = {"transform", "none", MATRIX, PAINT_ONLY, none},
};

int property_find(const char *name) {
    static GHashTable *by_name;
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        by_name = g_hash_table_new(g_str_hash, g_str_equal);
        for (int i = 0; i < PROP_COUNT; i++)
            g_hash_table_insert(by_name, (char *)longhands[i].name, (Longhand *)&longhands[i]);
        g_once_init_leave(&ready, 1);
    }
    const Longhand *found = g_hash_table_lookup(by_name, name);
    return found ? (int)(found - longhands) : -1;
}

const char *property_name(Property property) {
    return longhands[property].name;
}

bool property_is_color(Property property) {
    return longhands[property].syntax == COLOR;
}

bool property_is_length(Property property) {
    Syntax syntax = longhands[property].syntax;
    return syntax == LENGTH || syntax == LINE_WIDTH || syntax == FONT_SIZE;
}

bool property_is_inherited(Property property) {
    return longhands[property].flags & INHERITED;
}

bool property_has_items(Property property) {
    return longhands[property].syntax >= NAME;
}

const char *property_initial(Property property) {
    return longhands[property].initial;
}
