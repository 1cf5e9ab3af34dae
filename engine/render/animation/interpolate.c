#include "engine/render/animation/interpolate.h"

#include "engine/render/css/color.h"
#include "engine/render/css/shadow.h"
#include "engine/render/text.h"

/* DEVIATION: `display` is left out, since whether an element has animations depends on it. */
bool property_is_animatable(Property property) {
    return property != PROP_DISPLAY && property != PROP_DIRECTION && property != PROP_WILL_CHANGE &&
           !(property >= PROP_TRANSITION_PROPERTY && property <= PROP_ANIMATION_NAME);
}

static float mix(double from, double to, double share) {
    /* An easing can overshoot by any amount, and layout must be able to add lengths up. */
    return (float)CLAMP(from + (to - from) * share, -0x1p24, 0x1p24);
}

static Color mix_colors(Color from, Color to, double share) {
    return color_between(from, to, (float)CLAMP(share, 0, 1));
}

static bool set_from_text(Style *style, Property property, const char *text) {
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    return style_set(style, property, tokens, style);
}

static bool may_be_negative(Property property) {
    g_autoptr(CssTokens) tokens = css_tokenize(property_is_length(property) ? "-1px" : "-1", -1);
    return property_accepts(property, css_span(tokens));
}

static float keep_in_range(Property property, float amount) {
    if (property == PROP_OPACITY)
        return CLAMP(amount, 0, 1);
    if (property == PROP_FONT_WEIGHT)
        return CLAMP(amount, 1, 1000);
    if (property == PROP_FONT_SIZE)
        return CLAMP(amount, 0, TEXT_MAX_SIZE);
    if (property == PROP_Z_INDEX || property == PROP_ORDER)
        return floorf(amount + 0.5F);
    if (property >= PROP_BORDER_WIDTH && property < PROP_BORDER_STYLE)
        return amount > 0 ? fmaxf(floorf(amount), 1) : 0;
    return amount < 0 && !may_be_negative(property) ? 0 : amount;
}

static bool mix_amounts(Style *style, Property property, CssValue from, CssValue to, double share) {
    if (from.keyword || to.keyword ||
        (property == PROP_LINE_HEIGHT && from.is_relative != to.is_relative))
        return false;
    CssValue value = {.has_percent = from.has_percent || to.has_percent,
                      .is_relative = from.is_relative && to.is_relative,
                      .amount = mix(from.amount, to.amount, share),
                      .percent = mix(from.percent, to.percent, share)};
    /* DEVIATION: the bounds of a min() or a max() count only if both ends have some. */
    if (from.least < from.most && to.least < to.most) {
        value.least = mix(from.least, to.least, share);
        value.most = mix(from.most, to.most, share);
    }
    if (!value.has_percent)
        value.amount = keep_in_range(property, value.amount);
    else if (value.amount == 0)
        value.percent = keep_in_range(property, value.percent);
    style->values[property] = value;
    return true;
}

/* A list that is too short goes on with shadows that cast nothing. */
static bool read_shadow(const Style *style, Property property, unsigned index, CssShadow *shadow) {
    CssSpan list = style_list(style, property);
    if (index < css_item_count(list) &&
        css_read_shadow(css_item(list, index), style_color(style, PROP_COLOR), shadow))
        return true;
    *shadow = (CssShadow){0};
    return false;
}

static bool mix_shadows(GString *out, Property property, const Style *from, const Style *to,
                        double share) {
    for (unsigned i = 0;; i++) {
        CssShadow a, b;
        bool has_a = read_shadow(from, property, i, &a), has_b = read_shadow(to, property, i, &b);
        if (!has_a && !has_b)
            return true;
        if (has_a && has_b && a.shape.is_inset != b.shape.is_inset)
            return false;
        CssShadow mixed = {{.offset = {mix(a.shape.offset.x, b.shape.offset.x, share),
                                       mix(a.shape.offset.y, b.shape.offset.y, share)},
                            .blur = fmaxf(mix(a.shape.blur, b.shape.blur, share), 0),
                            .spread = mix(a.shape.spread, b.shape.spread, share),
                            .is_inset = a.shape.is_inset || b.shape.is_inset},
                           mix_colors(a.color, b.color, share)};
        css_append_shadow(g_string_append(out, i ? ", " : ""), &mixed, property == PROP_BOX_SHADOW);
    }
}

/* Two lists of one shape, which differ only in their lengths or fractions. */
static bool mix_tokens(GString *out, CssSpan from, CssSpan to, double share) {
    while (!css_done(from) && !css_done(to)) {
        CssSpan one = css_next(&from), other = css_next(&to);
        const CssToken *a = one.at, *b = other.at;
        Quantity start, end;
        g_string_append_c(out, ' ');
        if (css_take_length(&one, NULL, &start) && css_take_length(&other, NULL, &end)) {
            start.amount = mix(start.amount, end.amount, share);
            start.percent = mix(start.percent, end.percent, share);
            start.has_percent |= end.has_percent;
            quantity_append_length(out, start);
        } else if (a->type != b->type || a->mark != b->mark || !g_str_equal(a->text, b->text)) {
            return false;
        } else if (a->type == CSS_DIMENSION) {
            quantity_append(out, fmaxf(mix(a->number, b->number, share), 0), a->text);
        } else if (a->type == CSS_FUNCTION) {
            g_string_append_printf(out, "%s(", a->text);
            if (!mix_tokens(out, css_inside(a), css_inside(b), share))
                return false;
            g_string_append_c(out, ')');
        } else if (a->number == b->number) {
            css_append_text(out, one);
        } else {
            return false;
        }
    }
    return css_done(from) && css_done(to);
}

static bool mix_lists(Style *style, Property property, const Style *from, const Style *to,
                      double share) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool mixes = false;
    if (property == PROP_BOX_SHADOW || property == PROP_TEXT_SHADOW)
        mixes = mix_shadows(text, property, from, to, share);
    else if (property == PROP_BACKGROUND_POSITION || property == PROP_BACKGROUND_SIZE ||
             property == PROP_GRID_TEMPLATE_COLUMNS || property == PROP_GRID_TEMPLATE_ROWS)
        mixes = mix_tokens(text, style_list(from, property), style_list(to, property), share);
    return mixes && set_from_text(style, property, text->str);
}

static bool mix_smoothly(Style *style, Property property, const Style *from, const Style *to,
                         double share) {
    if (property >= PROP_TRANSLATE) {
        TransformList start = style_transform(from, property), end = style_transform(to, property);
        TransformList mixed = transform_list_mix(&start, &end, share);
        style_set_transform(style, property, &mixed);
        return true;
    }
    if ((int)property >= PROP_FIRST_LIST)
        return mix_lists(style, property, from, to, share);
    CssValue start = from->values[property], end = to->values[property];
    if (property == PROP_VISIBILITY && (start.keyword == KW_VISIBLE || end.keyword == KW_VISIBLE)) {
        CssValue between = {.keyword = KW_VISIBLE};
        style->values[property] = share <= 0 ? start : share >= 1 ? end : between;
        return true;
    }
    if (!property_is_color(property) || start.keyword == KW_AUTO || end.keyword == KW_AUTO)
        return mix_amounts(style, property, start, end, share);
    style->values[property] = (CssValue){
        .color = mix_colors(style_color(from, property), style_color(to, property), share)};
    return true;
}

bool style_mix(Style *style, Property property, const Style *from, const Style *to, double share) {
    bool is_same = style_same(from, to, property);
    if (!is_same && mix_smoothly(style, property, from, to, share))
        return true;
    const Style *nearer = share < 0.5 ? from : to;
    if (nearer != style)
        style_copy_property(style, property, nearer);
    return is_same;
}
