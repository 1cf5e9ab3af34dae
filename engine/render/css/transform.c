/* DEVIATION: there is no depth. What a 3D function does is seen from straight ahead, from afar. */
#include "engine/render/css/transform.h"

#include <string.h>

enum { MAX_NUMBERS = 16 };

typedef struct {
    const char *name;
    TransformStepKind kind;
    unsigned least;     /* of its arguments */
    const char *places; /* where each goes: to x, to y, to both, or with z, nowhere */
} Function;

static const Function functions[] = {
    {"translate", STEP_TRANSLATE, 1, "xy"},
    {"translateX", STEP_TRANSLATE, 1, "x"},
    {"translateY", STEP_TRANSLATE, 1, "y"},
    {"translateZ", STEP_TRANSLATE, 1, "z"},
    {"translate3d", STEP_TRANSLATE, 3, "xyz"},
    {"perspective", STEP_TRANSLATE, 1, "z"},
    {"scale", STEP_SCALE, 1, "by"},
    {"scaleX", STEP_SCALE, 1, "x"},
    {"scaleY", STEP_SCALE, 1, "y"},
    {"scaleZ", STEP_SCALE, 1, "z"},
    {"scale3d", STEP_SCALE, 3, "xyz"},
    {"rotate", STEP_ROTATE, 1, "x"},
    {"rotateZ", STEP_ROTATE, 1, "x"},
    {"rotateX", STEP_ROTATE_X, 1, "x"},
    {"rotateY", STEP_ROTATE_Y, 1, "x"},
    {"skew", STEP_SKEW, 1, "xy"},
    {"skewX", STEP_SKEW, 1, "x"},
    {"skewY", STEP_SKEW, 1, "y"},
};

static bool take_argument(CssSpan *span, const Units *units, char place, TransformStep *step) {
    Quantity value = {0};
    if (step->kind == STEP_TRANSLATE ? !css_take_length(span, units, &value)
        : step->kind == STEP_SCALE   ? !css_take_fraction(span, 1, &value.amount)
                                     : !css_take_degrees(span, &value.amount))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        if (place == 'b' || place == "xy"[axis]) {
            step->v[axis] = (float)value.amount;
            step->v[2 + axis] = (float)value.percent / 100;
        }
    }
    return value.least >= value.most;
}

static bool read_arguments(CssSpan span, const Function *function, bool has_commas,
                           const Units *units, TransformStep *step) {
    float neutral = function->kind == STEP_SCALE;
    *step = (TransformStep){function->kind, {neutral, neutral}};
    unsigned count = 0;
    do {
        if (!function->places[count] ||
            !take_argument(&span, units, function->places[count++], step))
            return false;
    } while (has_commas ? css_take_delim(&span, ',') : !css_done(span));
    return count >= function->least && css_done(span);
}

static bool take_numbers(CssSpan *span, unsigned count, bool has_commas, double numbers[]) {
    for (unsigned i = 0; i < count; i++)
        if ((i > 0 && has_commas && !css_take_delim(span, ',')) ||
            !css_take_number(span, &numbers[i]))
            return false;
    return true;
}

static TransformStep matrix_step(double a, double b, double c, double d, double e, double f) {
    return (TransformStep){STEP_MATRIX,
                           {(float)a, (float)b, (float)c, (float)d, (float)e, (float)f}};
}

static TransformStep rotation_step(const double axis[3], double degrees) {
    static const TransformStepKind kinds[] = {STEP_ROTATE_X, STEP_ROTATE_Y, STEP_ROTATE};
    for (int i = 0; i < 3; i++)
        if (axis[(i + 1) % 3] == 0 && axis[(i + 2) % 3] == 0)
            return (TransformStep){kinds[i],
                                   {(float)degrees * (float)((axis[i] > 0) - (axis[i] < 0))}};
    double size = hypot(hypot(axis[0], axis[1]), axis[2]);
    double x = axis[0] / size, y = axis[1] / size, z = axis[2] / size;
    double c = cos(degrees * G_PI / 180), s = sin(degrees * G_PI / 180);
    return matrix_step(c + x * x * (1 - c), x * y * (1 - c) + z * s, x * y * (1 - c) - z * s,
                       c + y * y * (1 - c), 0, 0);
}

static bool read_function(const CssToken *call, const Units *units, TransformStep *step) {
    CssSpan span = css_inside(call);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (css_is_named(call, functions[i].name))
            return read_arguments(span, &functions[i], true, units, step);
    double n[MAX_NUMBERS], degrees;
    if (css_is_named(call, "matrix") && take_numbers(&span, 6, true, n))
        *step = matrix_step(n[0], n[1], n[2], n[3], n[4], n[5]);
    else if (css_is_named(call, "matrix3d") && take_numbers(&span, MAX_NUMBERS, true, n))
        *step = matrix_step(n[0], n[1], n[4], n[5], n[12], n[13]);
    else if (css_is_named(call, "rotate3d") && take_numbers(&span, 3, true, n) &&
             css_take_delim(&span, ',') && css_take_degrees(&span, &degrees))
        *step = rotation_step(n, degrees);
    else
        return false;
    return css_done(span);
}

static bool read_rotate(CssSpan span, TransformStep *step) {
    static const char *const axes[] = {"x", "y", "z", NULL};
    double axis[3] = {0}, degrees;
    int named = css_take_one_of(&span, axes);
    CssSpan rest = span;
    if (named < 0 && take_numbers(&rest, 3, false, axis))
        span = rest;
    else
        axis[named < 0 ? 2 : named] = 1;
    if (!css_take_degrees(&span, &degrees))
        return false;
    *step = rotation_step(axis, degrees);
    return css_done(span);
}

bool css_read_transform(const char *property, CssSpan value, const Units *units,
                        TransformList *list) {
    static const Function translate = {"", STEP_TRANSLATE, 1, "xyz"},
                          scale = {"", STEP_SCALE, 1, "byz"};
    *list = (TransformList){0};
    if (css_is_word(value, "none"))
        return true;
    if (!g_str_equal(property, "transform")) {
        list->count = 1;
        if (g_str_equal(property, "rotate"))
            return read_rotate(value, list->steps);
        return read_arguments(value, g_str_equal(property, "scale") ? &scale : &translate, false,
                              units, list->steps);
    }
    do {
        const CssToken *call = css_take(&value, CSS_FUNCTION);
        TransformStep step;
        if (!call || !read_function(call, units, &step))
            return false;
        transform_list_append(list, step);
    } while (!css_done(value));
    return true;
}

static void append_offset(GString *out, const float *v) {
    quantity_append_length(
        out, (Quantity){.amount = v[0], .percent = v[2] * 100, .has_percent = v[2] != 0});
}

void css_append_matrix(GString *out, Transform t) {
    const float numbers[] = {t.a, t.b, t.c, t.d, t.e, t.f};
    g_string_append(out, "matrix(");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        quantity_append(out, numbers[i], i + 1 < G_N_ELEMENTS(numbers) ? ", " : ")");
}

static void append_step(GString *out, const TransformStep *step, bool is_function) {
    static const char *const calls[] = {
        [STEP_TRANSLATE] = "translate(", [STEP_SCALE] = "scale(",      [STEP_ROTATE] = "rotate(",
        [STEP_ROTATE_X] = "rotateX(",    [STEP_ROTATE_Y] = "rotateY(", [STEP_SKEW] = "skew("};
    const float *v = step->v;
    const char *between = is_function ? ", " : " ";
    if (step->kind == STEP_MATRIX) {
        css_append_matrix(out, (Transform){v[0], v[1], v[2], v[3], v[4], v[5]});
        return;
    }
    if (is_function)
        g_string_append(out, calls[step->kind]);
    else if (step->kind == STEP_ROTATE_X || step->kind == STEP_ROTATE_Y)
        g_string_append(out, step->kind == STEP_ROTATE_X ? "x " : "y ");
    if (step->kind == STEP_TRANSLATE) {
        append_offset(out, v);
        if (v[1] != 0 || v[3] != 0)
            append_offset(g_string_append(out, between), v + 1);
    } else {
        bool scales = step->kind == STEP_SCALE;
        quantity_append(out, v[0], scales ? "" : "deg");
        if (v[1] != (scales ? v[0] : 0))
            quantity_append(g_string_append(out, between), v[1], scales ? "" : "deg");
    }
    g_string_append(out, is_function ? ")" : "");
}

void css_append_transform(GString *out, const char *property, const TransformList *list) {
    if (!list->count)
        g_string_append(out, "none");
    for (uint32_t i = 0; i < list->count; i++)
        append_step(g_string_append(out, i ? " " : ""), &list->steps[i],
                    g_str_equal(property, "transform"));
}
