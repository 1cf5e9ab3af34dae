/* One item draws a background with an even border. Other borders are put together from parts. */
#include "engine/render/paint/brush.h"

#include <string.h>

enum { MOST_DASHES = 500, CORNER_STEPS = 4 };

static void paint_side(const Brush *brush, Side side, float width, float radius) {
    const Style *style = brush->shown->box->style;
    Rect rect = brush->shown->rect;
    bool is_level = side == SIDE_TOP || side == SIDE_BOTTOM;
    rect.x += side == SIDE_RIGHT ? rect.width - width : 0;
    rect.y += side == SIDE_BOTTOM ? rect.height - width : 0;
    *(is_level ? &rect.height : &rect.width) = width;
    float *start = is_level ? &rect.x : &rect.y, *length = is_level ? &rect.width : &rect.height;
    *start += radius;
    *length -= 2 * radius;

    Keyword line = style_keyword(style, PROP_BORDER_STYLE + (int)side);
    float dash = line == KW_DOTTED ? width : 3 * width, step = 0;
    int count = line == KW_DOTTED || line == KW_DASHED
                    ? (int)fminf(*length / (dash * 1.8F) + 1, MOST_DASHES + 1)
                    : 1;
    if (count > 1 && count <= MOST_DASHES) {
        step = (*length - dash) / (float)(count - 1);
        *length = dash;
    }
    for (int i = 0; i < (step > 0 ? count : 1); i++) {
        brush_fill(brush, rect, line == KW_DOTTED ? width : 0,
                   style_color(style, PROP_BORDER_COLOR + (int)side));
        *start += step;
    }
}

/* Its half of each corner, or all of one that it has to itself. */
static void paint_corners(const Brush *brush, Side side, const float widths[SIDE_COUNT],
                          float radius) {
    Rect core = bounds_grown(bounds_snapped(brush->shown->rect), -radius);
    Color color = style_color(brush->shown->box->style, PROP_BORDER_COLOR + (int)side);
    float width = fminf(widths[side], radius), middle = radius - width / 2;
    for (int turn = -1; turn <= 1; turn += 2) {
        Side other = (Side)(((int)side + turn + SIDE_COUNT) % SIDE_COUNT);
        Position centre = {core.x + (side == SIDE_RIGHT || other == SIDE_RIGHT ? core.width : 0),
                           core.y +
                               (side == SIDE_BOTTOM || other == SIDE_BOTTOM ? core.height : 0)};
        float angle = ((float)side - 1) * (float)G_PI_2,
              sweep = (float)(turn * (widths[other] > 0 ? G_PI_4 : G_PI_2));
        Position from = {centre.x + middle * cosf(angle), centre.y + middle * sinf(angle)};
        for (int step = 0; step < CORNER_STEPS; step++) {
            angle += sweep / CORNER_STEPS;
            Position to = {centre.x + middle * cosf(angle), centre.y + middle * sinf(angle)};
            float taper = widths[other] > 0 ? 1 : 1 - (float)step / CORNER_STEPS;
            brush_line(brush, from, to, width * taper, color);
            from = to;
        }
    }
}

void paint_frame(const Brush *brush, Color background) {
    const Shown *shown = brush->shown;
    const Style *style = shown->box->style;
    float widths[SIDE_COUNT], radius = shown_radius(shown);
    memcpy(widths, shown->box->border, sizeof widths);
    if (shown->fragment) {
        bool rtl = style_is_rtl(style);
        widths[rtl ? SIDE_RIGHT : SIDE_LEFT] *= (float)shown->fragment->opens;
        widths[rtl ? SIDE_LEFT : SIDE_RIGHT] *= (float)shown->fragment->closes;
    }
    Keyword line = style_keyword(style, PROP_BORDER_STYLE);
    Color color = style_color(style, PROP_BORDER_COLOR);
    bool is_uniform = radius > 0 || (line != KW_DASHED && line != KW_DOTTED);
    for (int side = 1; side < SIDE_COUNT; side++)
        is_uniform &=
            widths[side] == widths[0] && style_color(style, PROP_BORDER_COLOR + side) == color;
    if (is_uniform) {
        bool is_native = shown->box->control && (line == KW_INSET || line == KW_OUTSET);
        brush_box(brush, shown->rect, radius, background,
                  is_native ? fminf(widths[0], 1) : widths[0], color);
        return;
    }
    brush_fill(brush, shown->rect, radius, background);
    for (Side side = SIDE_TOP; side < SIDE_COUNT; side++) {
        if (widths[side] == 0)
            continue;
        paint_side(brush, side, widths[side], radius);
        if (radius > 0)
            paint_corners(brush, side, widths, radius);
    }
}
