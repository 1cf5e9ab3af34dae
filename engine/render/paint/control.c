/* Checkboxes, radio buttons, sliders, arrows and progress bars, in Chromium's colours. */
#include "engine/dom/controls.h"
#include "engine/render/layout/select.h"
#include "engine/render/paint/brush.h"

#define ACCENT 0x0075FFFFU
#define DISABLED 0xCDCDCDFFU
#define RIM 0x767676FFU
#define TRACK 0xEFEFEFFFU
#define TRACK_RIM 0xB2B2B2FFU
#define WHITE 0xFFFFFFFFU
#define SLIDER_HEIGHT 8.0F

static Color accent_of(const Box *box) {
    if (dom_is_disabled(box->node))
        return DISABLED;
    return style_keyword(box->style, PROP_ACCENT_COLOR) == KW_AUTO
               ? ACCENT
               : style_color(box->style, PROP_ACCENT_COLOR);
}

static void paint_tick(const Brush *brush, Rect square) {
    float size = square.width;
    Point foot = {square.x + 0.42F * size, square.y + 0.7F * size};
    brush_line(brush, (Point){foot.x - 0.17F * size, foot.y - 0.17F * size}, foot, size / 6, WHITE);
    brush_line(brush, foot, (Point){foot.x + 0.34F * size, foot.y - 0.41F * size}, size / 6, WHITE);
}

static void paint_toggle(const Brush *brush) {
    const Box *box = brush->shown->box;
    Rect rect = brush->shown->rect;
    float size = roundf(fminf(rect.width, rect.height));
    Rect square = {roundf(rect.x + (rect.width - size) / 2),
                   roundf(rect.y + (rect.height - size) / 2), size, size};
    float radius = box->control == CONTROL_RADIO ? size : 2;
    if (!(box->node->state & DOM_CHECKED)) {
        brush_box(brush, square, radius, WHITE, 1, dom_is_disabled(box->node) ? DISABLED : RIM);
    } else if (box->control == CONTROL_RADIO) {
        brush_box(brush, square, radius, WHITE, 1, accent_of(box));
        brush_fill(brush, rect_grown(square, -roundf(size / 5)), radius, accent_of(box));
    } else {
        brush_fill(brush, square, radius, accent_of(box));
        paint_tick(brush, square);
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

static void paint_range(const Brush *brush) {
    const Box *box = brush->shown->box;
    Rect room = rect_inside(rect_inside(brush->shown->rect, box->border), box->padding);
    DomRange range = dom_range(box->node);
    double part = range.max > range.min ? (range.value - range.min) / (range.max - range.min) : 0;
    bool rtl = style_is_rtl(box->style);
    float along = (room.width - DOM_RANGE_THUMB) * (float)fmin(fmax(part, 0), 1);
    Rect thumb = rect_centred(room, DOM_RANGE_THUMB, DOM_RANGE_THUMB);
    thumb.x = rtl ? rect_right(room) - along - thumb.width : room.x + along;
    if (control_is_native(box)) {
        Rect track = rect_centred(room, fmaxf(room.width - 2, 0), SLIDER_HEIGHT);
        brush_box(brush, track, SLIDER_HEIGHT, TRACK, 1, TRACK_RIM);
        brush_fill(brush, (rtl ? cut_right : cut_left)(&track, along + thumb.width / 2),
                   SLIDER_HEIGHT, accent_of(box));
    }
    brush_fill(brush, thumb, thumb.width, accent_of(box));
}

static void paint_arrow(const Brush *brush) {
    const Box *box = brush->shown->box;
    Point middle = rect_centre(select_arrow_room(box));
    Point tip = {roundf(brush->shown->rect.x + middle.x),
                 roundf(brush->shown->rect.y + middle.y) + 2};
    Color color = style_color(box->style, PROP_COLOR);
    brush_line(brush, (Point){tip.x - 3.5F, tip.y - 4}, tip, 2, color);
    brush_line(brush, tip, (Point){tip.x + 3.5F, tip.y - 4}, 2, color);
}

void paint_control(const Brush *brush) {
    const Box *box = brush->shown->box;
    if (box->control == CONTROL_PROGRESS)
        paint_progress(brush);
    else if (box->control == CONTROL_RANGE)
        paint_range(brush);
    else if (select_has_arrow(box))
        paint_arrow(brush);
    else if (box->control >= CONTROL_CHECKBOX && control_is_native(box))
        paint_toggle(brush);
}
