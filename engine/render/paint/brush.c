#include "engine/render/paint/brush.h"

static Color faded(Color color, float opacity) {
    return (color & ~0xFFU) | (Color)lroundf((float)(color & 0xFF) * opacity);
}

void brush_add(const Brush *brush, DisplayItem item, const char *text) {
    const Shown *shown = brush->shown;
    item.transform = shown->transform;
    item.clip = shown->clip;
    item.color = faded(item.color, shown->opacity);
    item.border_color = faded(item.border_color, shown->opacity);
    if (item.type != DISPLAY_CONTROL && !((item.color | item.border_color) & 0xFF))
        return;
    if (item.type == DISPLAY_TEXT || bounds_overlap(affine_bounds(item.transform, item.rect), item.clip))
        display_list_add(brush->list, &item, text);
}

void brush_box(const Brush *brush, Rect rect, float radius, Color fill, float border_width, Color border) {
    float x = roundf(rect.x), y = roundf(rect.y);
    rect = (Rect){x, y, roundf(rect.x + rect.width) - x, roundf(rect.y + rect.height) - y};
    if (rect.width > 0 && rect.height > 0)
        brush_add(brush, (DisplayItem){.type = DISPLAY_BOX, .rect = rect, .color = fill,
                                       .radius = fminf(radius, fminf(rect.width, rect.height) / 2),
                                       .border_width = border_width,
                                       .border_color = border_width > 0 ? border : 0}, "");
}
