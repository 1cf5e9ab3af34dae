/* Checkboxes, radio buttons and progress bars, in Chromium's colours. */
#include "engine/render/paint/brush.h"

#define ACCENT 0x0075FFFFU
#define DISABLED 0xCDCDCDFFU
#define RIM 0x767676FFU
#define TRACK 0xEFEFEFFFU
#define TRACK_RIM 0xB2B2B2FFU
#define WHITE 0xFFFFFFFFU

static Color accent_of(const Box *box) {
    if (dom_is_disabled(box->node))
        return DISABLED;
    return style_keyword(box->style, PROP_ACCENT_COLOR) == KW_AUTO ? ACCENT : style_color(box->style, PROP_ACCENT_COLOR);
}

/* A white line between two points, which are fractions of `square`. */
static void paint_stroke(const Brush *brush, Rect square, Position from, Position to) {
    float dx = (to.x - from.x) * square.width, dy = (to.y - from.y) * square.width;
    float half = square.width * 0.08F;
    Shown turned = *brush->shown;
    turned.transform = affine_product(turned.transform, affine_translation(square.x + from.x * square.width, square.y + from.y * square.width));
    turned.transform = affine_product(turned.transform, affine_rotation(atan2f(dy, dx)));
    brush_add(&(Brush){brush->list, &turned},
              (DisplayItem){.type = DISPLAY_BOX, .rect = {-half, -half, hypotf(dx, dy) + 2 * half, 2 * half}, .color = WHITE}, "");
}

static void paint_toggle(const Brush *brush) {
    const Box *box = brush->shown->box;
    Rect rect = brush->shown->rect;
    float size = roundf(fminf(rect.width, rect.height));
    Rect square = {roundf(rect.x + (rect.width - size) / 2), roundf(rect.y + (rect.height - size) / 2), size, size};
    float radius = box->control == CONTROL_RADIO ? size : 2;
    if (!(box->node->state & DOM_CHECKED)) {
        brush_box(brush, square, radius, WHITE, 1, dom_is_disabled(box->node) ? DISABLED : RIM);
    } else if (box->control == CONTROL_RADIO) {
        brush_box(brush, square, radius, WHITE, 1, accent_of(box));
        brush_fill(brush, bounds_grown(square, -roundf(size / 5)), radius, accent_of(box));
    } else {
        brush_fill(brush, square, radius, accent_of(box));
        paint_stroke(brush, square, (Position){0.25F, 0.53F}, (Position){0.42F, 0.7F});
        paint_stroke(brush, square, (Position){0.42F, 0.7F}, (Position){0.76F, 0.29F});
    }
}

static void paint_progress(const Brush *brush) {
    const Box *box = brush->shown->box;
    Rect track = brush->shown->rect;
    track.y += track.height / 4;
    track.height /= 2;
    brush_box(brush, track, track.height, TRACK, 1, TRACK_RIM);

    const char *value = dom_attribute(box->node, "value"), *max = dom_attribute(box->node, "max");
    double whole = max ? g_ascii_strtod(max, NULL) : 1;
    Rect bar = track;
    if (value) {
        bar.width *= (float)fmin(fmax(g_ascii_strtod(value, NULL) / (whole > 0 ? whole : 1), 0), 1);
        bar.x += style_is_rtl(box->style) ? track.width - bar.width : 0;
    } else {
        /* DEVIATION: without a value it stands still, where Chromium's sweeps to and fro. */
        bar.width /= 5;
        bar.x += 2 * bar.width;
    }
    brush_fill(brush, bar, track.height, accent_of(box));
}

void paint_control(const Brush *brush) {
    if (brush->shown->box->control == CONTROL_PROGRESS)
        paint_progress(brush);
    else
        paint_toggle(brush);
}
