/* https://www.w3.org/TR/css-images-4/#gradients */
#include "engine/render/css/background.h"
#include "engine/render/css/color.h"

#include <string.h>

/* Stands for a size of nothing, which could not be divided by. */
static const float tiny = 1.0F / 64;
enum { STOPS_FOR_A_HINT = 7 };

/* Each of these three takes what comes before the stops, and returns the pixels or degrees from
   offset 0 to 1; or NAN. */

static float take_linear(CssSpan *span, Size tile, Transform *to_offset) {
    static const char *const sides[] = {"left", "top", "right", "bottom", NULL};
    double degrees = 180;
    if (css_take_word(span, "to")) {
        float toward[2] = {0};
        for (int side; (side = css_take_one_of(span, sides)) >= 0;) {
            if (toward[side % 2] != 0)
                return NAN;
            toward[side % 2] = side < 2 ? -1 : 1;
        }
        if (toward[0] == 0 && toward[1] == 0)
            return NAN;
        degrees = atan2f(toward[0] * tile.height, -toward[1] * tile.width) * 180 / G_PI;
    } else {
        css_take_degrees(span, &degrees);
    }
    float x = (float)sin(degrees * G_PI / 180), y = (float)-cos(degrees * G_PI / 180);
    float length = fabsf(tile.width * x) + fabsf(tile.height * y);
    float start = 0.5F - (tile.width * x + tile.height * y) / 2 / length;
    *to_offset = (Transform){x / length, -y / length, y / length, x / length, start, 0};
    return length;
}

static bool take_centre(CssSpan *span, Size tile, Point *centre) {
    Quantity position[2];
    *centre = (Point){tile.width / 2, tile.height / 2};
    if (!css_take_word(span, "at"))
        return true;
    if (!css_take_position(span, position))
        return false;
    *centre = (Point){quantity_resolve(position[0], tile.width),
                      quantity_resolve(position[1], tile.height)};
    return true;
}

typedef enum { FARTHEST_CORNER, CLOSEST_CORNER, FARTHEST_SIDE, CLOSEST_SIDE } Reach;

static Size radii_reaching(Reach reach, bool is_circle, Point centre, Size tile) {
    float (*choose)(float, float) =
        reach == CLOSEST_CORNER || reach == CLOSEST_SIDE ? fminf : fmaxf;
    float x = choose(fabsf(centre.x), fabsf(tile.width - centre.x));
    float y = choose(fabsf(centre.y), fabsf(tile.height - centre.y));
    if (!is_circle)
        return reach >= FARTHEST_SIDE ? (Size){x, y}
                                      : (Size){x * (float)G_SQRT2, y * (float)G_SQRT2};
    float radius = reach >= FARTHEST_SIDE ? choose(x, y) : hypotf(x, y);
    return (Size){radius, radius};
}

static float take_radial(CssSpan *span, Size tile, Transform *to_offset) {
    static const char *const shapes[] = {"ellipse", "circle", NULL};
    static const char *const reaches[] = {"farthest-corner", "closest-corner", "farthest-side",
                                          "closest-side", NULL};
    int shape = css_take_one_of(span, shapes), reach = css_take_one_of(span, reaches), count = 0;
    Quantity lengths[2];
    while (reach < 0 && count < 2 && css_take_length(span, NULL, &lengths[count]))
        count++;
    shape = shape < 0 ? css_take_one_of(span, shapes) : shape;
    Point centre;
    if (!take_centre(span, tile, &centre) ||
        (count == 1 && (shape == 0 || lengths[0].has_percent)) || (count == 2 && shape == 1))
        return NAN;
    Size radii = count ? (Size){quantity_resolve(lengths[0], tile.width),
                                quantity_resolve(lengths[count - 1], tile.height)}
                       : radii_reaching((Reach)MAX(reach, 0), shape == 1, centre, tile);
    float x = fmaxf(radii.width, tiny), y = fmaxf(radii.height, tiny);
    *to_offset = (Transform){1 / x, 0, 0, 1 / y, -centre.x / x, -centre.y / y};
    return x;
}

static float take_conic(CssSpan *span, Size tile, Transform *to_offset) {
    double degrees = 0;
    Point centre;
    if ((css_take_word(span, "from") && !css_take_degrees(span, &degrees)) ||
        !take_centre(span, tile, &centre))
        return NAN;
    *to_offset = transform_compose(transform_rotation(-degrees * G_PI / 180),
                                   transform_translation(-centre.x, -centre.y));
    return 360;
}

static bool take_offset(CssSpan *span, GradientShape shape, float whole, float *offset) {
    Quantity at = {0};
    if (!(shape == GRADIENT_CONIC && css_take_degrees(span, &at.amount)) &&
        !css_take_length(span, NULL, &at))
        return false;
    *offset = quantity_resolve(at, whole) / whole;
    return true;
}

/* A hint is a position with no colour, where the colours around it are half mixed. */
typedef struct {
    float offsets[GRADIENT_MAX_STOPS];
    Color colors[GRADIENT_MAX_STOPS];
    bool is_hint[GRADIENT_MAX_STOPS];
    size_t count;
} Stops;

static bool take_stop(CssSpan *span, GradientShape shape, float whole, Color current,
                      Stops *stops) {
    Color color = 0;
    bool is_hint = !css_take_color(span, current, &color);
    float offsets[2] = {NAN, NAN};
    size_t count = 0;
    while (count < (is_hint ? 1U : 2U) && take_offset(span, shape, whole, &offsets[count]))
        count++;
    if (is_hint && (!count || !stops->count || stops->is_hint[stops->count - 1] || css_done(*span)))
        return false;
    for (size_t i = 0; i < MAX(count, 1); i++) {
        if (stops->count == GRADIENT_MAX_STOPS)
            return false;
        stops->offsets[stops->count] = offsets[i];
        stops->colors[stops->count] = color;
        stops->is_hint[stops->count++] = is_hint;
    }
    return true;
}

/* A few stops along the curve that the hint at `index` asks for. */
static void add_curve(const Stops *stops, size_t index, DisplayGradient *gradient) {
    float start = stops->offsets[index - 1], length = stops->offsets[index + 1] - start;
    float middle = CLAMP((stops->offsets[index] - start) / fmaxf(length, 1e-6F), 0.001F, 0.999F);
    for (int i = 1; i <= STOPS_FOR_A_HINT; i++) {
        float share = (float)i / (STOPS_FOR_A_HINT + 1);
        float at = powf(share, logf(middle) / logf(0.5F));
        if (gradient->stop_count + stops->count - index < GRADIENT_MAX_STOPS)
            gradient->stops[gradient->stop_count++] =
                (GradientStop){start + at * length, color_between(stops->colors[index - 1],
                                                                  stops->colors[index + 1], share)};
    }
}

/* DEVIATION: colours mix in sRGB, whichever space is named. */
static void skip_color_space(CssSpan *span) {
    if (css_take_word(span, "in") && css_take(span, CSS_IDENT) &&
        (css_take_word(span, "shorter") || css_take_word(span, "longer")))
        css_take_word(span, "hue");
}

bool css_read_gradient(CssSpan item, Size tile, Color current, DisplayGradient *gradient) {
    static const struct {
        const char *names[2];
        float (*take)(CssSpan *span, Size tile, Transform *to_offset);
    } kinds[] = {
        [GRADIENT_LINEAR] = {{"linear-gradient", "repeating-linear-gradient"}, take_linear},
        [GRADIENT_RADIAL] = {{"radial-gradient", "repeating-radial-gradient"}, take_radial},
        [GRADIENT_CONIC] = {{"conic-gradient", "repeating-conic-gradient"}, take_conic}};
    CssSpan span;
    size_t found = 0;
    while (!css_take_function(&item, kinds[found / 2].names[found % 2], &span))
        if (++found == 2 * G_N_ELEMENTS(kinds))
            return false;
    *gradient = (DisplayGradient){.shape = (uint8_t)(found / 2), .repeats = (uint8_t)(found % 2)};
    const CssToken *first = span.at;
    skip_color_space(&span);
    float whole = kinds[gradient->shape].take(
        &span, (Size){fmaxf(tile.width, tiny), fmaxf(tile.height, tiny)}, &gradient->to_offset);
    skip_color_space(&span);
    if (isnan(whole) || (span.at != first && !css_take_delim(&span, ',')))
        return false;

    Stops stops = {0};
    do {
        if (!take_stop(&span, gradient->shape, whole, current, &stops))
            return false;
    } while (css_take_delim(&span, ','));
    if (!css_done(span) || !css_done(item))
        return false;
    css_spread_positions(stops.offsets, stops.count, 1);
    for (size_t i = 0; i < stops.count; i++) {
        if (stops.is_hint[i])
            add_curve(&stops, i, gradient);
        else
            gradient->stops[gradient->stop_count++] =
                (GradientStop){stops.offsets[i], stops.colors[i]};
    }
    return true;
}
