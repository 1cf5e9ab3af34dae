#include "engine/render/paint/scroll_bars.h"

#include "engine/render/paint/layering.h"

#define SHORTEST_THUMB 16.0F

bool find_scroll_bar(const Box *box, Axis axis, ScrollBar *bar) {
    Rect port = rect_grown(box_padding_rect(box), -2), range = wheel_range(box);
    float hidden = axis == AXIS_X ? range.width : range.height;
    if (hidden <= 0)
        return false;
    float track = axis == AXIS_X ? port.width : port.height;
    float length = fminf(fmaxf(track * track / (track + hidden), SHORTEST_THUMB), track);
    float rate = (track - length) / hidden;
    if (axis == AXIS_X)
        *bar = (ScrollBar){{port.x + rate * (box->scroll.x - range.x),
                            rect_bottom(port) - SCROLL_BAR_WIDTH, length, SCROLL_BAR_WIDTH},
                           {rate, 0}};
    else
        *bar = (ScrollBar){{rect_right(port) - SCROLL_BAR_WIDTH,
                            port.y + rate * (box->scroll.y - range.y), SCROLL_BAR_WIDTH, length},
                           {0, rate}};
    return true;
}
