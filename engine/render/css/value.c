/* The values that fit in a CssValue. */
#include "engine/render/css/color.h"
#include "engine/render/css/longhand.h"
#include "engine/render/text.h"

#include <string.h>

#define KEYWORD_NAME(id, name) [id] = (name),
static const char *const keyword_names[] = {CSS_KEYWORDS(KEYWORD_NAME)};

typedef struct {
    const char *name;
    float amount;
} NamedAmount;

static bool take_named(CssSpan *span, const NamedAmount *table, CssValue *value) {
    for (; table->name; table++) {
        if (css_take_word(span, table->name)) {
            value->amount = table->amount;
            return true;
        }
    }
    return false;
}

static bool take_length(CssSpan *span, unsigned flags, const Units *units, CssValue *value) {
    Quantity length;
    if ((!(flags & NEGATIVE) && css_peek(*span)->number < 0) ||
        !css_take_length(span, units, &length))
        return false;
    if (!(flags & NEGATIVE) && !length.has_percent)
        length.amount = MAX(length.amount, 0);
    *value = (CssValue){.amount = (float)length.amount,
                        .percent = (float)length.percent,
                        .has_percent = length.has_percent,
                        .least = (float)length.least,
                        .most = (float)length.most};
    return !length.has_percent || flags & PERCENT;
}

/* A length whose percentage is of an `em`. */
static bool take_font_length(CssSpan *span, const Units *units, CssValue *value) {
    Quantity length;
    if (css_peek(*span)->number < 0 || !css_take_length(span, units, &length))
        return false;
    value->amount = fmaxf(quantity_resolve(length, units->em), 0);
    return true;
}

static bool take_number(CssSpan *span, unsigned flags, CssValue *value) {
    double number;
    if ((!(flags & NEGATIVE) && css_peek(*span)->number < 0) || !css_take_number(span, &number))
        return false;
    value->amount = (float)(flags & NEGATIVE ? number : MAX(number, 0));
    return true;
}

/* Chromium's default size is 13px for `monospace`, and 16px for every other family. */
float value_family_scale(const Style *style) {
    return style->values[PROP_FONT_FAMILY].is_relative ? 13.0F / 16 : 1;
}

/* For the parent's family: style_fit_font_size then allows for the element's own. */
static bool take_font_size(CssSpan *span, const Style *parent, Units units, CssValue *value) {
    static const NamedAmount named[] = {{"xx-small", 9},  {"x-small", 10},   {"small", 13},
                                        {"medium", 16},   {"large", 18},     {"x-large", 24},
                                        {"xx-large", 32}, {"xxx-large", 48}, {0}};
    if (take_named(span, named, value)) {
        value->amount *= value_family_scale(parent);
        value->is_relative = true;
        return true;
    }
    units.em = style_amount(parent, PROP_FONT_SIZE);
    const NamedAmount steps[] = {{"smaller", units.em / 1.2F}, {"larger", units.em * 1.2F}, {0}};
    const CssToken *token = css_peek(*span);
    bool ok = take_named(span, steps, value) || take_font_length(span, &units, value);
    bool follows_parent =
        token->type == CSS_IDENT || token->type == CSS_PERCENTAGE || css_is_named(token, "em");
    value->is_relative = follows_parent && parent->values[PROP_FONT_SIZE].is_relative;
    value->amount = MIN(value->amount, TEXT_MAX_SIZE);
    return ok;
}

static bool take_weight(CssSpan *span, float inherited, CssValue *value) {
    float bolder = inherited < 550 ? 700 : 900, lighter = inherited < 750 ? 400 : 700;
    const NamedAmount named[] = {{"normal", 400},
                                 {"bold", 700},
                                 {"bolder", inherited < 350 ? 400 : bolder},
                                 {"lighter", inherited < 550 ? 100 : lighter},
                                 {0}};
    return take_named(span, named, value) ||
           (take_number(span, 0, value) && value->amount >= 1 && value->amount <= 1000);
}

static Keyword kind_of_family(CssSpan family) {
    static const struct {
        const char *part;
        Keyword kind;
    } hints[] = {{"mono", KW_MONOSPACE},   {"courier", KW_MONOSPACE}, {"consolas", KW_MONOSPACE},
                 {"menlo", KW_MONOSPACE},  {"sans", KW_SANS_SERIF},   {"system", KW_SANS_SERIF},
                 {"inter", KW_SANS_SERIF}, {"arial", KW_SANS_SERIF},  {"helvetica", KW_SANS_SERIF},
                 {"serif", KW_SERIF},      {"times", KW_SERIF},       {"georgia", KW_SERIF}};
    g_autoptr(GString) name = g_string_new(NULL);
    css_append_text(name, family);
    g_string_ascii_down(name);
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (strstr(name->str, hints[i].part))
            return hints[i].kind;
    return KW_NOT_A_KEYWORD;
}

/* DEVIATION: there are three fonts. The first name that says which kind it is chooses. */
static bool take_family(CssSpan *span, CssValue *value) {
    Keyword kind = KW_NOT_A_KEYWORD;
    value->is_relative = css_is_word(*span, "monospace");
    do {
        CssSpan family = *span;
        if (!css_take(span, CSS_STRING))
            while (css_take(span, CSS_IDENT))
                continue;
        family.end = span->at;
        if (css_done(family))
            return false;
        kind = kind ? kind : kind_of_family(family);
    } while (css_take_delim(span, ','));
    value->keyword = (uint16_t)(kind ? kind : KW_SANS_SERIF);
    return true;
}

static bool take_line_width(CssSpan *span, const Units *units, CssValue *value) {
    static const NamedAmount named[] = {{"thin", 1}, {"medium", 3}, {"thick", 5}, {0}};
    if (!take_named(span, named, value) && !take_length(span, 0, units, value))
        return false;
    value->amount = value->amount > 0 ? fmaxf(floorf(value->amount), 1) : 0;
    return true;
}

/* The height is kept in `percent`, to be read back. */
static bool take_ratio(CssSpan *span, CssValue *value) {
    CssValue height = {.amount = 1};
    css_take_word(span, "auto");
    if (!take_number(span, 0, value) ||
        (css_take_delim(span, '/') && !take_number(span, 0, &height)))
        return false;
    float ratio = value->amount / height.amount;
    *value = isnormal(ratio)
                 ? (CssValue){.amount = CLAMP(ratio, 1e-6F, 1e6F), .percent = height.amount}
                 : (CssValue){.keyword = KW_AUTO};
    return true;
}

static bool take_value(const Longhand *longhand, CssSpan *span, const Style *style,
                       const Style *parent, CssValue *value) {
    double fraction = 0;
    switch (longhand->syntax) {
    case LENGTH:
        return take_length(span, longhand->flags, &style->units, value);
    case LINE_WIDTH:
        return take_line_width(span, &style->units, value);
    case NUMBER:
        return take_number(span, longhand->flags, value);
    case FRACTION:
        if (!css_take_fraction(span, 1, &fraction))
            return false;
        value->amount = (float)CLAMP(fraction, 0, 1);
        return true;
    case RATIO:
        return take_ratio(span, value);
    case COLOR:
        return css_take_color(span, style->values[PROP_COLOR].color, &value->color);
    case FONT_SIZE:
        return take_font_size(span, parent, style->units, value);
    case FAMILY:
        return take_family(span, value);
    case WEIGHT:
        return take_weight(span, style_amount(parent, PROP_FONT_WEIGHT), value);
    case LINE_HEIGHT:
        value->is_relative = take_number(span, 0, value);
        return value->is_relative || take_font_length(span, &style->units, value);
    default:
        return false;
    }
}

bool longhand_read(const Longhand *longhand, CssSpan span, const Style *style, const Style *parent,
                   CssValue *value) {
    *value = (CssValue){0};
    bool is_word = css_peek(span)->type == CSS_IDENT;
    for (const Keyword *keyword = longhand->keywords; is_word && keyword && *keyword; keyword++) {
        if (css_is_word(span, keyword_names[*keyword])) {
            value->keyword = (uint16_t)*keyword;
            return true;
        }
    }
    return take_value(longhand, &span, style, parent, value) && css_done(span);
}

void style_append_value(GString *out, const Style *style, Property property) {
    const CssValue *value = &style->values[property];
    Syntax syntax = longhands[property].syntax;
    if (syntax >= CONTENT) {
        list_value_append(out, style, property);
    } else if (syntax == MATRIX) {
        TransformList list = style_transform(style, (int)property);
        css_append_transform(out, property_name(property), &list);
    } else if (syntax == COLOR && value->keyword != KW_AUTO) {
        color_append(out, style_color(style, (int)property));
    } else if (value->keyword) {
        g_string_append(out, keyword_names[value->keyword]);
    } else if (syntax == RATIO) {
        quantity_append(out, value->amount * value->percent, " / ");
        quantity_append(out, value->percent, "");
    } else if (syntax == LINE_HEIGHT) {
        quantity_append(out, value->amount * (value->is_relative ? style->font.size : 1), "px");
    } else if (property_is_length(property)) {
        quantity_append_length(out, (Quantity){QUANTITY_LENGTH, value->amount, value->percent,
                                               value->has_percent, value->least, value->most});
    } else {
        quantity_append(out, value->amount, "");
    }
}
