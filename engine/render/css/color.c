#include "engine/render/css/color.h"

#include "engine/render/css/quantity.h"
#include "engine/render/css/syntax.h"

#include <math.h>
#include <pango/pango.h>
#include <string.h>

/* Each from 0 to 1. */
static Color from_channels(const double channels[4]) {
    Color color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (Color)lround(CLAMP(channels[i], 0, 1) * 255);
    return color;
}

static bool read_rgb(char **parts, double channels[3]) {
    for (int i = 0; i < 3; i++) {
        if (!quantity_parse_fraction(parts[i], 255, &channels[i]))
            return false;
        channels[i] /= 255;
    }
    return true;
}

/* https://www.w3.org/TR/css-color-4/#hsl-to-rgb */
static bool read_hsl(char **parts, double channels[3]) {
    g_autofree char *in_degrees = g_strconcat(parts[0], "deg", NULL);
    double hue, saturation, lightness;
    if (!(quantity_parse_degrees(in_degrees, &hue) || quantity_parse_degrees(parts[0], &hue) ||
          quantity_parse_fraction(parts[0], 0, &hue)) ||
        !quantity_parse_fraction(parts[1], 100, &saturation) ||
        !quantity_parse_fraction(parts[2], 100, &lightness))
        return false;
    lightness = CLAMP(lightness / 100, 0, 1);
    double reach = CLAMP(saturation / 100, 0, 1) * MIN(lightness, 1 - lightness);
    static const int offsets[] = {0, 8, 4};
    for (int i = 0; i < 3; i++) {
        double k = fmod(offsets[i] + fmod(hue, 360) / 30 + 12, 12);
        channels[i] = lightness - reach * fmax(-1, fmin(fmin(k - 3, 9 - k), 1));
    }
    return true;
}

static bool parse_function(const char *text, Color *color) {
    static const char *const names[] = {"rgb", "rgba", "hsl", "hsla"};
    g_autofree char *arguments = NULL;
    for (size_t i = 0; !arguments && i < G_N_ELEMENTS(names); i++)
        arguments = css_function_arguments(text, names[i]);
    if (!arguments)
        return false;
    g_auto(GStrv) parts = css_split(arguments, CSS_SPACES ",/");
    unsigned count = g_strv_length(parts);
    double channels[4] = {[3] = 1};
    if (count < 3 || count > 4 || !(*text == 'r' ? read_rgb : read_hsl)(parts, channels) ||
        (count == 4 && !quantity_parse_fraction(parts[3], 1, &channels[3])))
        return false;
    *color = from_channels(channels);
    return true;
}

bool color_parse(const char *text, Color *color) {
    if (strcmp(text, "transparent") == 0) {
        *color = 0;
        return true;
    }
    if (strchr(text, '('))
        return parse_function(text, color);
    /* Pango knows CSS's names. It also takes "dark red" and "red2", which CSS does not. */
    PangoColor rgb;
    guint16 alpha;
    bool plausible =
        *text == '#' ? strlen(text) <= strlen("#rrggbbaa") : !strpbrk(text, " 0123456789");
    if (!plausible || !pango_color_parse_with_alpha(&rgb, &alpha, text))
        return false;
    *color = from_channels(
        (double[]){rgb.red / 65535.0, rgb.green / 65535.0, rgb.blue / 65535.0, alpha / 65535.0});
    return true;
}

bool color_parse_gradient(const char *text, Color *mean) {
    g_autofree char *name = g_strndup(text, strcspn(text, "("));
    g_autofree char *arguments = css_function_arguments(text, name);
    if (!arguments || !g_str_has_suffix(name, "-gradient"))
        return false;
    g_auto(GStrv) words = css_split(arguments, "," CSS_SPACES);
    uint64_t sums[3] = {0}, alphas = 0, count = 0;
    for (char **word = words; *word; word++) {
        Color stop;
        if (!color_parse(*word, &stop))
            continue;
        for (int i = 0; i < 3; i++)
            sums[i] += (uint64_t)(stop >> (24 - 8 * i) & 0xFF) * (stop & 0xFF);
        alphas += stop & 0xFF;
        count++;
    }
    *mean = (Color)(alphas / MAX(count, 1));
    for (int i = 0; i < 3; i++)
        *mean |= (Color)(sums[i] / MAX(alphas, 1)) << (24 - 8 * i);
    return count > 0;
}

void color_append(GString *out, Color color) {
    unsigned alpha = color & 0xff;
    g_string_append_printf(out, "%s(%u, %u, %u", alpha == 0xff ? "rgb" : "rgba", color >> 24,
                           color >> 16 & 0xff, color >> 8 & 0xff);
    if (alpha != 0xff) {
        /* Two decimals if they name this byte, otherwise three. */
        double brief = round(alpha / 2.55) / 100;
        g_string_append(out, ", ");
        quantity_append(out, lround(brief * 255) == alpha ? brief : round(alpha / 0.255) / 1000,
                        "");
    }
    g_string_append_c(out, ')');
}
