#include "engine/render/css/spelling.h"

#include "engine/render/css/color.h"
#include "engine/render/css/shorthand.h"

#include <math.h>
#include <string.h>

typedef struct {
    bool has_names;   /* whose case counts */
    bool has_lengths; /* so that a bare 0 is one */
} Spelling;

/* The C library takes longer over this than all the rest of a write to a style does. */
void css_append_number(GString *out, double number) {
    if (number == 0 && !signbit(number)) {
        g_string_append_c(out, '0');
        return;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double size = fabs(number), scale = 1;
    int decimals = 0;
    for (; size >= 1e-4 && size * scale < 1e5; decimals++)
        scale *= 10;
    double scaled = size * scale, rounded = floor(scaled + 0.5);
    if (!(size >= 1e-4) || rounded >= 1e6 || fabs(scaled - rounded) > 0.499) {
        g_string_append(out, g_ascii_formatd(text, sizeof text, "%g", number));
        return;
    }
    unsigned digits = (unsigned)rounded;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char *end = text + sizeof text, *at = end;
    for (; digits || decimals >= 0; digits /= 10) {
        *--at = (char)('0' + digits % 10);
        if (--decimals == 0)
            *--at = '.';
    }
    if (number < 0)
        *--at = '-';
    g_string_append_len(out, at, end - at);
}

static bool spell_specified(GString *out, const CssToken *token, const void *context) {
    const Spelling *spelling = context;
    CssSpan span = {token, token + token->size};
    Color color;
    const char *url = css_take_url(&span);
    bool has_capitals = false;
    for (const char *letter = token->text; *letter; letter++)
        has_capitals |= g_ascii_isupper(*letter);
    g_autofree char *lowered = has_capitals ? g_ascii_strdown(token->text, -1) : NULL;
    const char *lower = lowered ? lowered : token->text;
    if (url && !strpbrk(url, "\"\\\n")) {
        g_string_append_printf(out, "url(\"%s\")", url);
    } else if (token->type != CSS_IDENT && !css_is_named(token, "color-mix") &&
               css_take_color(&span, 0, &color)) {
        color_append(out, color);
    } else if (token->type == CSS_NUMBER && token->number == 0 && spelling->has_lengths) {
        g_string_append(out, "0px");
    } else if (token->type >= CSS_NUMBER && token->type <= CSS_DIMENSION &&
               isfinite(token->number) && !memchr(token->source, '\\', token->source_size)) {
        css_append_number(out, token->number);
        g_string_append(out, token->type == CSS_PERCENTAGE ? "%" : lower);
    } else if (token->type == CSS_IDENT && !spelling->has_names && !css_is_custom_property(lower) &&
               strlen(lower) == token->source_size) {
        g_string_append(out, lower);
    } else if (css_has_inside(token) &&
               spelling->has_lengths != g_str_has_prefix(lower, "translate")) {
        css_append_tidy(out, (CssSpan){token, token + token->size}, spell_specified,
                        &(Spelling){spelling->has_names, !spelling->has_lengths});
    } else {
        return false;
    }
    return true;
}

bool css_append_specified(GString *out, const char *name, CssSpan value) {
    if (css_is_custom_property(name) || css_calls(value, "var"))
        return false;
    g_auto(Expansion) longhands = {0};
    Spelling spelling = {
        .has_names = !css_list_longhands(name, &longhands) || g_str_has_prefix(name, "font") ||
                     g_str_has_prefix(name, "grid") || g_str_has_prefix(name, "animation")};
    if (longhands.count) {
        Property first = longhands.parts[0].property;
        spelling.has_lengths = property_is_length(first) || first == PROP_BOX_SHADOW ||
                               first == PROP_TEXT_SHADOW || first == PROP_TRANSLATE;
    }
    css_append_tidy(out, value, spell_specified, &spelling);
    return true;
}
