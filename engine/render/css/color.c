/* https://www.w3.org/TR/css-color-4/ */
#include "engine/render/css/color.h"

#include "engine/render/css/quantity.h"

#include <math.h>
#include <pango/pango.h>
#include <string.h>

enum { ALPHA = 3, CHANNELS };

/* Each from 0 to 1. */
static Color from_channels(const double channels[CHANNELS]) {
    Color color = 0;
    for (int i = 0; i < CHANNELS; i++)
        color = color << 8 | (Color)lround(fmin(fmax(channels[i], 0), 1) * 255);
    return color;
}

static void from_hsl(double c[]) {
    static const int offsets[] = {0, 8, 4};
    double hue = fmod(c[0], 360), lightness = CLAMP(c[2] / 100, 0, 1);
    double reach = CLAMP(c[1] / 100, 0, 1) * MIN(lightness, 1 - lightness);
    for (int i = 0; i < 3; i++) {
        double k = fmod(offsets[i] + hue / 30 + 12, 12);
        c[i] = lightness - reach * fmax(-1, fmin(fmin(k - 3, 9 - k), 1));
    }
}

static void from_rgb(double c[]) {
    for (int i = 0; i < 3; i++)
        c[i] /= 255;
}

static void multiply(const double matrix[3][3], double c[]) {
    const double before[] = {c[0], c[1], c[2]};
    for (int i = 0; i < 3; i++)
        c[i] = matrix[i][0] * before[0] + matrix[i][1] * before[1] + matrix[i][2] * before[2];
}

static void from_oklab(double c[]) {
    static const double to_cones[3][3] = {{1, 0.3963377774, 0.2158037573},
                                          {1, -0.1055613458, -0.0638541728},
                                          {1, -0.0894841775, -1.2914855480}};
    static const double to_light[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                          {-1.2684380046, 2.6097574011, -0.3413193965},
                                          {-0.0041960863, -0.7034186147, 1.7076147010}};
    multiply(to_cones, c);
    for (int i = 0; i < 3; i++)
        c[i] = c[i] * c[i] * c[i];
    multiply(to_light, c);
    for (int i = 0; i < 3; i++)
        c[i] = c[i] <= 0.0031308 ? c[i] * 12.92 : 1.055 * pow(c[i], 1 / 2.4) - 0.055;
}

static void from_oklch(double c[]) {
    double chroma = c[1], hue = c[2] * G_PI / 180;
    c[1] = chroma * cos(hue);
    c[2] = chroma * sin(hue);
    from_oklab(c);
}

typedef struct {
    const char *name;
    void (*to_srgb)(double channels[]);
    double wholes[CHANNELS]; /* what 100% means; 0 for a hue */
} Notation;

static const Notation notations[] = {
    {"rgb", from_rgb, {255, 255, 255, 1}},   {"rgba", from_rgb, {255, 255, 255, 1}},
    {"hsl", from_hsl, {0, 100, 100, 1}},     {"hsla", from_hsl, {0, 100, 100, 1}},
    {"oklab", from_oklab, {1, 0.4, 0.4, 1}}, {"oklch", from_oklch, {1, 0.4, 0, 1}},
};

static bool take_channel(CssSpan *span, double whole, double *channel) {
    *channel = 0;
    if (whole != 0)
        return css_take_word(span, "none") || css_take_fraction(span, whole, channel);
    /* A hue made from Date.now() is greater than any other number may be. */
    const CssToken *number = css_take(span, CSS_NUMBER);
    if (number && isfinite(number->number))
        *channel = number->number;
    return number || css_take_word(span, "none") || css_take_number(span, channel) ||
           css_take_degrees(span, channel);
}

static bool read_channels(CssSpan span, const Notation *notation, Color *color) {
    double channels[CHANNELS] = {[ALPHA] = 1};
    bool has_commas = css_item_count(span) > 1;
    for (int i = 0; i < CHANNELS && (i < ALPHA || !css_done(span)); i++) {
        if (i > 0 && (has_commas || i == ALPHA) && !css_take_delim(&span, has_commas ? ',' : '/'))
            return false;
        if (!take_channel(&span, notation->wholes[i], &channels[i]))
            return false;
    }
    notation->to_srgb(channels);
    *color = from_channels(channels);
    return css_done(span);
}

static bool read_name(const CssToken *token, Color current, Color *color) {
    if (css_is_named(token, "transparent") || css_is_named(token, "currentcolor")) {
        *color = css_is_named(token, "transparent") ? 0 : current;
        return token->type == CSS_IDENT;
    }
    /* Pango knows CSS's names. It also takes "red2" and longer numbers, which CSS does not. */
    char name[sizeof "lightgoldenrodyellow"] = "#";
    bool is_hash = token->type == CSS_HASH;
    size_t size = g_strlcpy(name + is_hash, token->text, sizeof name - is_hash);
    PangoColor rgb;
    guint16 alpha;
    if ((is_hash ? size > strlen("rrggbbaa") : size >= sizeof name || strpbrk(name, "# 01234")) ||
        !pango_color_parse_with_alpha(&rgb, &alpha, name))
        return false;
    *color = from_channels(
        (double[]){rgb.red / 65535.0, rgb.green / 65535.0, rgb.blue / 65535.0, alpha / 65535.0});
    return true;
}

Color color_between(Color from, Color to, float share) {
    float first = (1 - share) * (float)(from & 0xFF), second = share * (float)(to & 0xFF);
    Color mixed = color_mix(from, to, second > 0 ? second / (first + second) : 0);
    return color_fade(mixed | 0xFF, (first + second) / 255);
}

// NOLINTBEGIN(misc-no-recursion): the tokenizer bounds the depth
/* DEVIATION: it mixes in sRGB, whichever space it names. */
static bool read_mix(CssSpan span, Color current, Color *color) {
    if (!css_take_word(&span, "in"))
        return false;
    css_take_until(&span, ',');
    Color colors[2];
    double shares[2] = {NAN, NAN};
    for (int i = 0; i < 2; i++) {
        if (!css_take_delim(&span, ','))
            return false;
        bool share_is_first = css_take_fraction(&span, 1, &shares[i]);
        if (!css_take_color(&span, current, &colors[i]))
            return false;
        if (!share_is_first)
            css_take_fraction(&span, 1, &shares[i]);
    }
    if (isnan(shares[0]))
        shares[0] = isnan(shares[1]) ? 0.5 : 1 - shares[1];
    if (isnan(shares[1]))
        shares[1] = 1 - shares[0];
    double total = shares[0] + shares[1];
    if (!css_done(span) || shares[0] < 0 || shares[1] < 0 || total == 0)
        return false;
    *color =
        color_fade(color_between(colors[0], colors[1], (float)(shares[1] / total)), (float)total);
    return true;
}

static bool read_function(const CssToken *call, Color current, Color *color) {
    CssSpan inside = css_inside(call);
    for (size_t i = 0; i < G_N_ELEMENTS(notations); i++)
        if (css_is_named(call, notations[i].name))
            return read_channels(inside, &notations[i], color);
    if (css_is_named(call, "color-mix"))
        return read_mix(inside, current, color);
    return css_is_named(call, "light-dark") && css_item_count(inside) == 2 &&
           css_take_color(&inside, current, color);
}

bool css_take_color(CssSpan *span, Color current, Color *color) {
    const CssToken *token = css_peek(*span);
    Color read;
    if (token->type == CSS_FUNCTION ? !read_function(token, current, &read)
                                    : (token->type != CSS_IDENT && token->type != CSS_HASH) ||
                                          !read_name(token, current, &read))
        return false;
    *color = read;
    css_next(span);
    return true;
}
// NOLINTEND(misc-no-recursion)

bool color_parse(const char *text, Color *color) {
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    CssSpan span = css_span(tokens);
    Color read;
    if (css_is_word(span, "currentcolor") || !css_take_color(&span, 0, &read) || !css_done(span))
        return false;
    *color = read;
    return true;
}

void color_append(GString *out, Color color) {
    unsigned alpha = color & 0xff;
    quantity_append(g_string_append(out, alpha == 0xff ? "rgb(" : "rgba("), color >> 24, ", ");
    quantity_append(out, color >> 16 & 0xff, ", ");
    quantity_append(out, color >> 8 & 0xff, "");
    if (alpha != 0xff) {
        /* Two decimals if they name this byte, otherwise three. */
        double brief = round(alpha / 2.55) / 100;
        g_string_append(out, ", ");
        quantity_append(out, lround(brief * 255) == alpha ? brief : round(alpha / 0.255) / 1000,
                        "");
    }
    g_string_append_c(out, ')');
}
