/* Bullets, numbers, and the triangle of a <summary>. */
#include "engine/render/layout/marker.h"
#include "engine/render/paint/brush.h"

#include <string.h>

/* It is the quarter of a box that lies between one side and the middle. */
static void paint_triangle(const Brush *brush, Rect square, Side base, Color color) {
    float size = square.width, depth = size * sqrtf(3) / 2;
    Rect whole = {base == SIDE_RIGHT ? rect_right(square) - 2 * depth : square.x, square.y,
                  base == SIDE_TOP ? size : 2 * depth, base == SIDE_TOP ? 2 * depth : size};
    brush_stretched(brush, whole,
                    (DisplayItem){.color = color, .hidden_eighths = (uint8_t) ~(3U << 2 * base)});
}

/* Where it and its gap are, with the baseline for `y`. */
static Rect find_room(const Shown *shown) {
    const Box *box = shown->box;
    bool is_inside = marker_is_inside(box);
    float width = marker_width(box);
    Rect around =
        is_inside ? rect_inside(rect_inside(shown->rect, box->border), box->padding) : shown->rect;
    float start = style_is_rtl(box->style) ? rect_right(around) - (is_inside ? width : 0)
                                           : around.x - (is_inside ? 0 : width);
    float baseline =
        isnan(box->first_baseline) ? line_heights(box->style).above : box->first_baseline;
    return (Rect){start, roundf(shown->rect.y + baseline), width, shown->rect.height};
}

void paint_marker(const Brush *brush) {
    const Box *box = brush->shown->box;
    Keyword type = marker_type(box);
    if (type == KW_NONE)
        return;
    bool rtl = style_is_rtl(box->style);
    Color color = style_color(box->style, PROP_COLOR);
    Rect room = find_room(brush->shown);
    if (type == KW_DECIMAL) {
        g_autofree char *text = marker_number(box);
        brush_add(brush,
                  (DisplayItem){.type = DISPLAY_TEXT,
                                .rect = room,
                                .color = color,
                                .font = box->style->font,
                                .text_size = (uint32_t)strlen(text),
                                .right_to_left = rtl},
                  text);
        return;
    }
    float size = marker_symbol_size(box);
    bool is_triangle = type == KW_DISCLOSURE_CLOSED || type == KW_DISCLOSURE_OPEN;
    float inward = is_triangle || marker_is_inside(box) ? 0 : size;
    Rect square = {rtl ? rect_right(room) - inward - size : room.x + inward, room.y - size, size,
                   size};
    if (is_triangle) {
        paint_triangle(brush, square,
                       type == KW_DISCLOSURE_OPEN ? SIDE_TOP
                       : rtl                      ? SIDE_RIGHT
                                                  : SIDE_LEFT,
                       color);
        return;
    }
    square.y -= roundf(size * 0.4F);
    brush_box(brush, square, type == KW_SQUARE ? 0 : size, type == KW_CIRCLE ? 0 : color,
              type == KW_CIRCLE ? 1 : 0, color);
}
