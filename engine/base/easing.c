#include "engine/base/easing.h"

#include <glib.h>
#include <math.h>

static double through_points(const float *numbers, size_t points, double input) {
    if (points < 2)
        return points ? numbers[1] : input;
    size_t first = 0;
    while (first + 2 < points && numbers[2 * (first + 1)] <= input)
        first++;
    const float *from = numbers + 2 * first, *to = from + 2;
    if (from[0] == to[0])
        return to[1];
    return from[1] + (input - from[0]) / (to[0] - from[0]) * (to[1] - from[1]);
}

/* One coordinate of a curve from 0 to 1. */
static double bezier_at(double first, double second, double t) {
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

static double along_bezier(const float *numbers, double input) {
    double x1 = numbers[0], y1 = numbers[1], x2 = numbers[2], y2 = numbers[3];
    /* Past either end it follows the tangent there. */
    if (input <= 0)
        return x1 > 0 ? input * y1 / x1 : x2 > 0 ? input * y2 / x2 : 0;
    if (input >= 1)
        return 1 + (input - 1) * (x2 < 1 ? (1 - y2) / (1 - x2) : x1 < 1 ? (1 - y1) / (1 - x1) : 0);
    double low = 0, high = 1;
    for (int halving = 0; halving < 30; halving++) {
        double middle = (low + high) / 2;
        *(bezier_at(x1, x2, middle) < input ? &low : &high) = middle;
    }
    return bezier_at(y1, y2, (low + high) / 2);
}

static double by_steps(const float *numbers, double input, bool is_before) {
    double steps = numbers[0];
    bool at_start = numbers[1] != 0, at_end = numbers[2] != 0;
    double jumps = steps - 1 + at_start + at_end;
    double step = floor(input * steps) + at_start;
    if (is_before && fmod(input * steps, 1) == 0)
        step--;
    if (input >= 0)
        step = fmax(step, 0);
    if (input <= 1)
        step = fmin(step, jumps);
    return step / jumps;
}

double easing_apply(const Easing *easing, double input, bool is_before) {
    double output = input;
    if (easing->kind == EASING_LINEAR)
        output = through_points(easing->numbers, MIN(easing->count, EASING_MAX_NUMBERS) / 2, input);
    else if (easing->kind == EASING_BEZIER && easing->count == 4)
        output = along_bezier(easing->numbers, input);
    else if (easing->kind == EASING_STEPS && easing->count == 3)
        output = by_steps(easing->numbers, input, is_before);
    return isfinite(output) ? output : input;
}
