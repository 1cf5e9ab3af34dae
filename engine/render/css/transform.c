#include "engine/render/css/transform.h"

#include "engine/render/css/syntax.h"

#include <string.h>

static bool translate(const char *x, const char *y, const Units *units, CssTransform *out) {
    Quantity dx, dy;
    if (!quantity_parse_length(x, units, &dx) || !quantity_parse_length(y, units, &dy))
        return false;
    out->matrix = transform_translation((float)dx.amount, (float)dy.amount);
    out->per_width.x = (float)dx.percent / 100;
    out->per_height.y = (float)dy.percent / 100;
    return true;
}

static bool read_number(const char *text, float *number) {
    double value = 0;
    bool ok = quantity_parse_fraction(text, 1, &value);
    *number = (float)value;
    return ok;
}

static bool scale(const char *x, const char *y, Transform *out) {
    return read_number(x, &out->a) && read_number(y, &out->d);
}

static bool rotate(const char *angle, Transform *out) {
    double degrees;
    if (!quantity_parse_degrees(angle, &degrees))
        return false;
    *out = transform_rotation(degrees * G_PI / 180);
    return true;
}

static bool skew(const char *angle, float *slope) {
    double degrees = 0;
    bool ok = quantity_parse_degrees(angle, &degrees);
    *slope = (float)tan(degrees * G_PI / 180);
    return ok;
}

static bool one_argument(const char *name, const char *value, const Units *units,
                         CssTransform *out) {
    if (g_str_equal(name, "translatex") || g_str_equal(name, "translate"))
        return translate(value, "0", units, out);
    if (g_str_equal(name, "translatey"))
        return translate("0", value, units, out);
    if (g_str_equal(name, "translatez")) /* with no perspective, depth moves nothing */
        return quantity_parse_length(value, units, &(Quantity){0});
    if (g_str_equal(name, "rotate") || g_str_equal(name, "rotatez"))
        return rotate(value, &out->matrix);
    if (g_str_equal(name, "skewx") || g_str_equal(name, "skew"))
        return skew(value, &out->matrix.c);
    if (g_str_equal(name, "skewy"))
        return skew(value, &out->matrix.b);
    if (g_str_equal(name, "scale"))
        return scale(value, value, &out->matrix);
    if (g_str_equal(name, "scalex"))
        return scale(value, "1", &out->matrix);
    return g_str_equal(name, "scaley") && scale("1", value, &out->matrix);
}

bool css_transform_parse_function(const char *name, const char *arguments, const Units *units,
                                  CssTransform *transform) {
    g_auto(GStrv) parts = css_split(arguments, CSS_SPACES ",");
    *transform = (CssTransform){.matrix = TRANSFORM_IDENTITY};
    Transform *m = &transform->matrix;
    switch (g_strv_length(parts)) {
    case 1:
        return one_argument(name, parts[0], units, transform);
    case 2:
        if (g_str_equal(name, "skew"))
            return skew(parts[0], &m->c) && skew(parts[1], &m->b);
        if (g_str_equal(name, "scale"))
            return scale(parts[0], parts[1], m);
        return g_str_equal(name, "translate") && translate(parts[0], parts[1], units, transform);
    case 3:
        return g_str_equal(name, "translate3d") && translate(parts[0], parts[1], units, transform);
    case 6:
        return g_str_equal(name, "matrix") && scale(parts[0], parts[3], m) &&
               read_number(parts[1], &m->b) && read_number(parts[2], &m->c) &&
               read_number(parts[4], &m->e) && read_number(parts[5], &m->f);
    default:
        return false;
    }
}

static Point shifted(Point by, Transform matrix, Point inner) {
    matrix.e = by.x;
    matrix.f = by.y;
    return transform_point(matrix, inner);
}

bool css_transform_parse(const char *text, const Units *units, CssTransform *transform) {
    *transform = (CssTransform){.matrix = TRANSFORM_IDENTITY};
    const char *end = text + strlen(text);
    do {
        const char *open = strchr(text, '(');
        if (!open)
            return false;
        const char *close = css_find(open + 1, end, ")");
        g_autofree char *name = css_trimmed(text, open);
        g_autofree char *arguments = css_trimmed(open + 1, close);
        CssTransform next;
        if (!css_transform_parse_function(name, arguments, units, &next))
            return false;
        transform->per_width = shifted(transform->per_width, transform->matrix, next.per_width);
        transform->per_height = shifted(transform->per_height, transform->matrix, next.per_height);
        transform->matrix = transform_compose(transform->matrix, next.matrix);
        text = close + 1;
    } while (text < end);
    return true;
}

Transform css_transform_resolve(const CssTransform *transform, float width, float height) {
    Transform matrix = transform->matrix;
    matrix.e += transform->per_width.x * width + transform->per_height.x * height;
    matrix.f += transform->per_width.y * width + transform->per_height.y * height;
    return matrix;
}
