#include "engine/render/css/motion_values.h"

#include "engine/render/css/quantity.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    EasingKind kind;
    uint16_t count;
    float numbers[4];
} named_easings[] = {
    {"linear", EASING_LINEAR, 0, {0}},
    {"ease", EASING_BEZIER, 4, {0.25F, 0.1F, 0.25F, 1}},
    {"ease-in", EASING_BEZIER, 4, {0.42F, 0, 1, 1}},
    {"ease-out", EASING_BEZIER, 4, {0, 0, 0.58F, 1}},
    {"ease-in-out", EASING_BEZIER, 4, {0.42F, 0, 0.58F, 1}},
    {"step-start", EASING_STEPS, 3, {1, 1, 0}},
    {"step-end", EASING_STEPS, 3, {1, 0, 1}},
};

static bool read_bezier(CssSpan span, Easing *easing) {
    *easing = (Easing){.kind = EASING_BEZIER, .count = 4};
    for (int i = 0; i < 4; i++) {
        double number;
        if ((i > 0 && !css_take_delim(&span, ',')) || !css_take_number(&span, &number) ||
            (i % 2 == 0 && (number < 0 || number > 1)))
            return false;
        easing->numbers[i] = (float)number;
    }
    return css_done(span);
}

static bool read_steps(CssSpan span, Easing *easing) {
    enum { AT_START = 1, AT_END = 2 };
    static const char *const names[] = {"jump-none", "jump-start", "jump-end", "jump-both",
                                        "start",     "end",        NULL};
    static const int jumps_of[] = {0, AT_START, AT_END, AT_START | AT_END, AT_START, AT_END};
    double count;
    if (!css_take_number(&span, &count))
        return false;
    int jumps = AT_END;
    if (css_take_delim(&span, ',')) {
        int index = css_take_one_of(&span, names);
        if (index < 0)
            return false;
        jumps = jumps_of[index];
    }
    *easing =
        (Easing){EASING_STEPS, 3, {(float)count, jumps & AT_START ? 1 : 0, jumps & AT_END ? 1 : 0}};
    return css_done(span) && count == floor(count) && count >= (jumps ? 1 : 2);
}

static bool add_point(Easing *easing, double input, double output) {
    if (easing->count == EASING_MAX_NUMBERS)
        return false;
    easing->numbers[easing->count++] = (float)input;
    easing->numbers[easing->count++] = (float)output;
    return true;
}

/* https://drafts.csswg.org/css-easing-2/#linear-easing-function-parsing */
static bool read_linear(CssSpan span, Easing *easing) {
    *easing = (Easing){.kind = EASING_LINEAR};
    do {
        double output;
        if (!css_take_number(&span, &output))
            return false;
        int inputs = 0;
        for (const CssToken *input; inputs < 2 && (input = css_take(&span, CSS_PERCENTAGE));
             inputs++)
            if (!add_point(easing, CLAMP(input->number / 100, -1e6, 1e6), output))
                return false;
        if (!inputs && !add_point(easing, NAN, output))
            return false;
    } while (css_take_delim(&span, ','));
    css_spread_positions(easing->numbers, easing->count / 2, 2);
    return css_done(span) && easing->count >= 4;
}

bool css_take_easing(CssSpan *span, Easing *easing) {
    for (size_t i = 0; i < G_N_ELEMENTS(named_easings); i++) {
        if (css_take_word(span, named_easings[i].name)) {
            *easing =
                (Easing){.kind = (uint16_t)named_easings[i].kind, .count = named_easings[i].count};
            memcpy(easing->numbers, named_easings[i].numbers, sizeof named_easings[i].numbers);
            return true;
        }
    }
    CssSpan rest = *span, inside;
    bool ok = css_take_function(&rest, "cubic-bezier", &inside) ? read_bezier(inside, easing)
              : css_take_function(&rest, "steps", &inside)
                  ? read_steps(inside, easing)
                  : css_take_function(&rest, "linear", &inside) && read_linear(inside, easing);
    if (ok)
        *span = rest;
    return ok;
}

bool css_take_iterations(CssSpan *span, double *iterations) {
    CssSpan rest = *span;
    double count = INFINITY;
    if (!css_take_word(&rest, "infinite") && (!css_take_number(&rest, &count) || count < 0))
        return false;
    *iterations = count;
    *span = rest;
    return true;
}

bool css_take_play_direction(CssSpan *span, PlayDirection *direction) {
    for (size_t i = 0; i < G_N_ELEMENTS(play_direction_names); i++) {
        if (css_take_word(span, play_direction_names[i])) {
            *direction = (PlayDirection)i;
            return true;
        }
    }
    return false;
}

bool css_take_fill_mode(CssSpan *span, FillMode *fill) {
    for (size_t i = 0; i < G_N_ELEMENTS(fill_mode_names); i++) {
        if (css_take_word(span, fill_mode_names[i])) {
            *fill = (FillMode)i;
            return true;
        }
    }
    return false;
}

bool css_take_play_state(CssSpan *span, bool *is_paused) {
    *is_paused = css_take_word(span, "paused");
    return *is_paused || css_take_word(span, "running");
}
