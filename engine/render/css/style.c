#include "engine/render/css/style.h"

#include "engine/render/css/color.h"
#include "engine/render/css/syntax.h"
#include "engine/render/text.h"

#include <string.h>

/* What a property takes apart from its keywords. */
typedef enum {
    WORD,
    LENGTH,
    LINE_WIDTH,
    NUMBER,
    FRACTION,
    COLOR,
    FONT_SIZE,
    FAMILY,
    WEIGHT,
    LINE_HEIGHT,
    MATRIX,
    HINT,
} Syntax;

enum { INHERITED = 1, PAINT_ONLY = 2, PERCENT = 4, NEGATIVE = 8 };

typedef struct {
    const char *name;
    const char *initial;
    Syntax syntax;
    unsigned flags;
    const Keyword *keywords; /* ends with 0; or NULL */
} Longhand;

#define KEYWORD_NAME(id, name) [id] = (name),
static const char *const keyword_names[] = {CSS_KEYWORDS(KEYWORD_NAME)};

#define WORDS(...) ((const Keyword[]){__VA_ARGS__, 0})
static const Keyword none[] = {KW_NONE, 0};
static const Keyword automatic[] = {KW_AUTO, 0};
static const Keyword current[] = {KW_CURRENTCOLOR, 0};
static const Keyword sizes[] = {KW_AUTO, KW_FIT_CONTENT, KW_MIN_CONTENT, KW_MAX_CONTENT, 0};
static const Keyword overflows[] = {KW_VISIBLE, KW_HIDDEN, KW_CLIP, KW_SCROLL, KW_AUTO, 0};
static const Keyword line_styles[] = {KW_NONE,   KW_HIDDEN, KW_SOLID,  KW_DASHED,
                                      KW_DOTTED, KW_INSET,  KW_OUTSET, 0};
static const Keyword alignments[] = {KW_AUTO, KW_NORMAL,     KW_STRETCH,  KW_CENTER,   KW_START,
                                     KW_END,  KW_FLEX_START, KW_FLEX_END, KW_BASELINE, 0};
static const Keyword distributions[] = {
    KW_NORMAL,   KW_STRETCH,       KW_CENTER,       KW_START,        KW_END, KW_FLEX_START,
    KW_FLEX_END, KW_SPACE_BETWEEN, KW_SPACE_AROUND, KW_SPACE_EVENLY, 0};

static const Longhand longhands[PROP_COUNT] = {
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
                         WORDS(KW_START, KW_END, KW_LEFT, KW_RIGHT, KW_CENTER)},
    [PROP_TEXT_TRANSFORM] = {"text-transform", "none", WORD, INHERITED,
                             WORDS(KW_NONE, KW_UPPERCASE, KW_LOWERCASE, KW_CAPITALIZE)},
    /* DEVIATION: it is inherited, where CSS draws it across descendants. */
    [PROP_TEXT_DECORATION_LINE] = {"text-decoration-line", "none", WORD, INHERITED | PAINT_ONLY,
                                   WORDS(KW_NONE, KW_UNDERLINE, KW_LINE_THROUGH)},
    [PROP_WHITE_SPACE] = {"white-space", "normal", WORD, INHERITED,
                          WORDS(KW_NORMAL, KW_NOWRAP, KW_PRE, KW_PRE_WRAP, KW_PRE_LINE)},
    [PROP_OVERFLOW_WRAP] = {"overflow-wrap", "normal", WORD, INHERITED,
                            WORDS(KW_NORMAL, KW_BREAK_WORD, KW_ANYWHERE)},
    [PROP_WORD_BREAK] = {"word-break", "normal", WORD, INHERITED,
                         WORDS(KW_NORMAL, KW_BREAK_WORD, KW_BREAK_ALL)},
    [PROP_LIST_STYLE_TYPE] = {"list-style-type", "disc", WORD, INHERITED,
                              WORDS(KW_NONE, KW_DISC, KW_CIRCLE, KW_SQUARE, KW_DECIMAL)},
    [PROP_VISIBILITY] = {"visibility", "visible", WORD, INHERITED | PAINT_ONLY,
                         WORDS(KW_VISIBLE, KW_HIDDEN)},
    [PROP_POINTER_EVENTS] = {"pointer-events", "auto", WORD, INHERITED | PAINT_ONLY,
                             WORDS(KW_AUTO, KW_NONE)},

    [PROP_DISPLAY] = {"display", "inline", WORD, 0,
                      WORDS(KW_NONE, KW_BLOCK, KW_INLINE, KW_INLINE_BLOCK, KW_FLEX, KW_INLINE_FLEX,
                            KW_LIST_ITEM, KW_FLOW_ROOT)},
    [PROP_POSITION] = {"position", "static", WORD, 0,
                       WORDS(KW_STATIC, KW_RELATIVE, KW_ABSOLUTE, KW_FIXED)},
    [PROP_BOX_SIZING] = {"box-sizing", "content-box", WORD, 0,
                         WORDS(KW_CONTENT_BOX, KW_BORDER_BOX)},
    [PROP_VERTICAL_ALIGN] = {"vertical-align", "baseline", LENGTH, NEGATIVE,
                             WORDS(KW_BASELINE, KW_MIDDLE, KW_TOP, KW_BOTTOM, KW_SUB, KW_SUPER)},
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
    [PROP_COLUMN_GAP] = {"column-gap", "normal", LENGTH, PERCENT, WORDS(KW_NORMAL)},
    [PROP_ROW_GAP] = {"row-gap", "normal", LENGTH, PERCENT, WORDS(KW_NORMAL)},

    [PROP_BACKGROUND_COLOR] = {"background-color", "transparent", COLOR, PAINT_ONLY, current},
    [PROP_OPACITY] = {"opacity", "1", FRACTION, PAINT_ONLY, NULL},
    [PROP_Z_INDEX] = {"z-index", "auto", NUMBER, NEGATIVE | PAINT_ONLY, automatic},
    [PROP_OUTLINE_WIDTH] = {"outline-width", "medium", LINE_WIDTH, PAINT_ONLY, NULL},
    [PROP_OUTLINE_STYLE] = {"outline-style", "none", WORD, PAINT_ONLY,
                            WORDS(KW_NONE, KW_SOLID, KW_AUTO)},
    [PROP_OUTLINE_COLOR] = {"outline-color", "currentcolor", COLOR, PAINT_ONLY, current},
    [PROP_OUTLINE_OFFSET] = {"outline-offset", "0", LENGTH, NEGATIVE | PAINT_ONLY, NULL},
    /* A page's text cannot be selected, and a hint needs nothing done. */
    [PROP_USER_SELECT] = {"user-select", "auto", WORD, PAINT_ONLY, WORDS(KW_AUTO, KW_NONE)},
    [PROP_WILL_CHANGE] = {"will-change", "auto", HINT, PAINT_ONLY, automatic},
    [PROP_ORIGIN_X] = {"transform-origin-x", "50%", LENGTH, PERCENT | NEGATIVE | PAINT_ONLY, NULL},
    [PROP_ORIGIN_Y] = {"transform-origin-y", "50%", LENGTH, PERCENT | NEGATIVE | PAINT_ONLY, NULL},
    [PROP_TRANSLATE] = {"translate", "none", MATRIX, PAINT_ONLY, none},
    [PROP_ROTATE] = {"rotate", "none", MATRIX, PAINT_ONLY, none},
    [PROP_SCALE] = {"scale", "none", MATRIX, PAINT_ONLY, none},
    [PROP_TRANSFORM] = {"transform", "none", MATRIX, PAINT_ONLY, none},
};

int property_find(const char *name) {
    for (int property = 0; property < PROP_COUNT; property++)
        if (longhands[property].name[0] == name[0] && g_str_equal(longhands[property].name, name))
            return property;
    return -1;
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

bool css_is_wide_keyword(const char *text) {
    return g_str_equal(text, "inherit") || g_str_equal(text, "initial") ||
           g_str_equal(text, "unset");
}

typedef struct {
    const char *name;
    float amount;
} NamedAmount;

static bool parse_named(const char *text, const NamedAmount *table, CssValue *value) {
    for (; table->name; table++) {
        if (g_str_equal(text, table->name)) {
            value->amount = table->amount;
            return true;
        }
    }
    return false;
}

static bool parse_length(const char *text, unsigned flags, const Units *units, CssValue *value) {
    Quantity length;
    if (!quantity_parse_length(text, units, &length) || (length.has_percent && !(flags & PERCENT)))
        return false;
    if (!(flags & NEGATIVE) && *text == '-' && length.amount + length.percent < 0)
        return false;
    *value = (CssValue){.amount = (float)length.amount,
                        .percent = (float)length.percent,
                        .has_percent = length.has_percent};
    return true;
}

/* A length whose percentage is of `whole`. */
static bool parse_absolute(const char *text, const Units *units, float whole, CssValue *value) {
    if (!parse_length(text, PERCENT, units, value))
        return false;
    *value = (CssValue){.amount = fmaxf(value->amount + value->percent * whole / 100, 0)};
    return true;
}

static bool parse_number(const char *text, unsigned flags, CssValue *value) {
    Quantity number;
    if (!quantity_parse(text, &(Units){0}, &number) || number.type != QUANTITY_NUMBER)
        return false;
    value->amount = (float)number.amount;
    return number.amount >= 0 || flags & NEGATIVE;
}

/* Chromium's default size is 13px for `monospace`, and 16px for every other family. */
static float family_scale(const Style *style) {
    return style->values[PROP_FONT_FAMILY].is_relative ? 13.0F / 16 : 1;
}

/* For the parent's family: style_fit_font_size then allows for the element's own. */
static bool parse_font_size(const char *text, const Style *parent, const Units *units,
                            CssValue *value) {
    static const NamedAmount named[] = {{"xx-small", 9},  {"x-small", 10},   {"small", 13},
                                        {"medium", 16},   {"large", 18},     {"x-large", 24},
                                        {"xx-large", 32}, {"xxx-large", 48}, {0}};
    if (parse_named(text, named, value)) {
        value->amount *= family_scale(parent);
        value->is_relative = true;
        return true;
    }
    const NamedAmount steps[] = {{"smaller", units->em / 1.2F}, {"larger", units->em * 1.2F}, {0}};
    bool is_step = parse_named(text, steps, value);
    bool ok = is_step || parse_absolute(text, units, units->em, value);
    bool follows_parent = is_step || g_str_has_suffix(text, "%") ||
                          (g_str_has_suffix(text, "em") && !g_str_has_suffix(text, "rem"));
    value->is_relative = follows_parent && parent->values[PROP_FONT_SIZE].is_relative;
    value->amount = MIN(value->amount, TEXT_MAX_SIZE);
    return ok;
}

static bool parse_weight(const char *text, float inherited, CssValue *value) {
    float bolder = inherited < 550 ? 700 : 900, lighter = inherited < 750 ? 400 : 700;
    const NamedAmount named[] = {{"normal", 400},
                                 {"bold", 700},
                                 {"bolder", inherited < 350 ? 400 : bolder},
                                 {"lighter", inherited < 550 ? 100 : lighter},
                                 {0}};
    return parse_named(text, named, value) ||
           (parse_number(text, 0, value) && value->amount >= 1 && value->amount <= 1000);
}

/* DEVIATION: there are three fonts. The first name that says which kind it is chooses. */
static Keyword choose_family(const char *text) {
    static const struct {
        const char *part;
        Keyword kind;
    } hints[] = {{"mono", KW_MONOSPACE},   {"courier", KW_MONOSPACE}, {"consolas", KW_MONOSPACE},
                 {"menlo", KW_MONOSPACE},  {"sans", KW_SANS_SERIF},   {"system", KW_SANS_SERIF},
                 {"inter", KW_SANS_SERIF}, {"arial", KW_SANS_SERIF},  {"helvetica", KW_SANS_SERIF},
                 {"serif", KW_SERIF},      {"times", KW_SERIF},       {"georgia", KW_SERIF}};
    g_auto(GStrv) names = css_split(text, ",");
    for (char **name = names; *name; name++)
        for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
            if (strstr(*name, hints[i].part))
                return hints[i].kind;
    return KW_SANS_SERIF;
}

static bool parse_line_width(const char *text, const Units *units, CssValue *value) {
    static const NamedAmount named[] = {{"thin", 1}, {"medium", 3}, {"thick", 5}, {0}};
    if (!parse_length(text, 0, units, value) && !parse_named(text, named, value))
        return false;
    value->amount = value->amount > 0 ? fmaxf(floorf(value->amount), 1) : 0;
    return true;
}

static bool parse_value(const Longhand *longhand, const char *text, const Style *parent,
                        const Units *units, CssValue *value) {
    for (const Keyword *keyword = longhand->keywords; keyword && *keyword; keyword++) {
        if (g_str_equal(text, keyword_names[*keyword])) {
            value->keyword = (uint16_t)*keyword;
            return true;
        }
    }
    double fraction = 0;
    switch (longhand->syntax) {
    case LENGTH:
        return parse_length(text, longhand->flags, units, value);
    case LINE_WIDTH:
        return parse_line_width(text, units, value);
    case NUMBER:
        return parse_number(text, longhand->flags, value);
    case FRACTION:
        if (!quantity_parse_fraction(text, 1, &fraction))
            return false;
        value->amount = (float)CLAMP(fraction, 0, 1);
        return true;
    case COLOR:
        return color_parse(text, &value->color);
    case FONT_SIZE:
        return parse_font_size(text, parent, units, value);
    case FAMILY:
        value->keyword = (uint16_t)choose_family(text);
        value->is_relative = g_str_equal(text, "monospace");
        return *text && !g_ascii_isdigit(*text);
    case WEIGHT:
        return parse_weight(text, style_amount(parent, PROP_FONT_WEIGHT), value);
    case LINE_HEIGHT:
        value->is_relative = parse_number(text, 0, value);
        return value->is_relative || parse_absolute(text, units, units->em, value);
    case HINT:
        value->keyword = KW_AUTO;
        return true;
    default:
        return false;
    }
}

static bool set_transform(Style *style, Property property, const char *text, const Units *units) {
    CssTransform transform;
    if (!(property == PROP_TRANSFORM
              ? css_transform_parse(text, units, &transform)
              : css_transform_parse_function(property_name(property), text, units, &transform)))
        return false;
    style->transforms[property - PROP_TRANSLATE] = transform;
    style->values[property] = (CssValue){0};
    return true;
}

static const Style *initial_style(void) {
    static Style initial;
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (int i = 0; i < PROP_COUNT; i++)
            parse_value(&longhands[i], longhands[i].initial, &initial, &(Units){0},
                        &initial.values[i]);
        style_finish(&initial);
        g_once_init_leave(&ready, 1);
    }
    return &initial;
}

static void copy_property(Style *style, Property property, const Style *from) {
    style->values[property] = from->values[property];
    if (property >= PROP_TRANSLATE)
        style->transforms[property - PROP_TRANSLATE] = from->transforms[property - PROP_TRANSLATE];
}

bool style_set(Style *style, Property property, const char *text, const Style *parent,
               const Units *units) {
    const Longhand *longhand = &longhands[property];
    if (!parent)
        parent = initial_style();
    if (css_is_wide_keyword(text) ||
        (property == PROP_COLOR && g_str_equal(text, "currentcolor"))) {
        bool by_default = longhand->flags & INHERITED;
        bool inherit = g_str_equal(text, "unset") ? by_default : !g_str_equal(text, "initial");
        style->says_inherit |= inherit && !by_default;
        copy_property(style, property, inherit ? parent : initial_style());
        return true;
    }
    CssValue value = {0};
    if (!parse_value(longhand, text, parent, units, &value))
        return longhand->syntax == MATRIX && set_transform(style, property, text, units);
    style->values[property] = value;
    return true;
}

void style_fit_font_size(Style *style, const Style *parent) {
    CssValue *size = &style->values[PROP_FONT_SIZE];
    if (size->is_relative)
        size->amount *= family_scale(style) / (parent ? family_scale(parent) : 1);
}

bool property_accepts(Property property, const char *text) {
    Style scratch;
    scratch.says_inherit = false;
    return style_set(&scratch, property, text, NULL, &(Units){1, 1, 1, 1});
}

Style *style_new(const Style *parent) {
    Style *style = g_rc_box_new(Style);
    *style = *initial_style();
    if (!parent)
        return style;
    for (int i = 0; i < PROP_COUNT; i++)
        if (longhands[i].flags & INHERITED)
            style->values[i] = parent->values[i];
    style->font = parent->font;
    style->variables = parent->variables ? g_hash_table_ref(parent->variables) : NULL;
    return style;
}

Style *style_ref(Style *style) {
    return g_rc_box_acquire(style);
}

static void style_clear(void *data) {
    Style *style = data;
    g_clear_pointer(&style->variables, g_hash_table_unref);
}

void style_unref(Style *style) {
    if (style)
        g_rc_box_release_full(style, style_clear);
}

void style_finish(Style *style) {
    Keyword family = style_keyword(style, PROP_FONT_FAMILY);
    style->font = (Font){.size = style_amount(style, PROP_FONT_SIZE),
                         .weight = (uint16_t)style_amount(style, PROP_FONT_WEIGHT),
                         .family = family == KW_SERIF ? FONT_SERIF : FONT_SANS,
                         .italic = style_keyword(style, PROP_FONT_STYLE) != KW_NORMAL};
    if (family == KW_MONOSPACE)
        style->font.family = FONT_MONO;
    for (int i = PROP_TRANSLATE; i < PROP_COUNT; i++)
        style->has_transform |= style_keyword(style, i) != KW_NONE;

    /* What scrolls on one axis cannot spill over on the other. */
    for (int axis = 0; axis < 2; axis++) {
        Keyword other = style_keyword(style, PROP_OVERFLOW_Y - axis);
        CssValue *own = &style->values[PROP_OVERFLOW_X + axis];
        if (own->keyword == KW_VISIBLE && other != KW_VISIBLE)
            own->keyword = other == KW_CLIP ? KW_CLIP : KW_AUTO;
    }
}

void style_append_value(GString *out, const Style *style, Property property) {
    const CssValue *value = &style->values[property];
    Syntax syntax = longhands[property].syntax;
    if (syntax == COLOR && value->keyword != KW_AUTO) {
        color_append(out, style_color(style, property));
    } else if (value->keyword) {
        g_string_append(out, keyword_names[value->keyword]);
    } else if (value->has_percent && value->amount != 0) {
        g_string_append(out, "calc(");
        quantity_append(out, value->percent, value->amount < 0 ? "% - " : "% + ");
        quantity_append(out, fabsf(value->amount), "px)");
    } else if (value->has_percent) {
        quantity_append(out, value->percent, "%");
    } else {
        bool in_pixels = property_is_length(property) || syntax == LINE_HEIGHT;
        quantity_append(out,
                        value->amount *
                            (value->is_relative && syntax == LINE_HEIGHT ? style->font.size : 1),
                        in_pixels ? "px" : "");
    }
}

static bool same_variables(GHashTable *a, GHashTable *b) {
    if (a == b)
        return true;
    if (!a || !b || g_hash_table_size(a) != g_hash_table_size(b))
        return false;
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, a);
    for (void *name, *text; g_hash_table_iter_next(&entries, &name, &text);)
        if (g_strcmp0(text, g_hash_table_lookup(b, name)) != 0)
            return false;
    return true;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

unsigned style_compare(const Style *before, const Style *after) {
    if (before == after)
        return 0;
    unsigned changes = 0;
    for (int i = 0; i < PROP_COUNT; i++) {
        if (same_bytes(&before->values[i], &after->values[i], sizeof(CssValue)))
            continue;
        changes |= STYLE_CHANGES_PAINT;
        changes |= longhands[i].flags & PAINT_ONLY ? 0 : STYLE_CHANGES_LAYOUT;
        changes |= longhands[i].flags & INHERITED ? STYLE_CHANGES_INHERITED : 0;
    }
    if (!same_bytes(before->transforms, after->transforms, sizeof before->transforms))
        changes |= STYLE_CHANGES_PAINT;
    if (!same_variables(before->variables, after->variables))
        changes |= STYLE_CHANGES_INHERITED;
    return changes;
}
