#include "engine/render/paint/brush.h"

void brush_add(const Brush *brush, DisplayItem item, const void *text) {
    const Shown *shown = brush->shown;
    item.transform = shown->transform;
    item.clip = shown->clip.rect;
    item.layer = shown->layer;
    item.group = shown->group;
    if (item_is_drawn(&item) && !((item.color | item.border_color) & 0xFF))
        return;
    if (item.type == DISPLAY_TEXT ||
        rect_overlaps(transform_bounds(item.transform, display_item_extent(&item, text)),
                      rect_intersect(item.clip, shown->clip.kept)))
        display_list_add(brush->list, &item, text);
}

void brush_box(const Brush *brush, Rect rect, float radius, Color fill, float border_width,
               Color border) {
    rect = rect_snapped(rect);
    if (rect.width > 0 && rect.height > 0)
        brush_add(brush,
                  (DisplayItem){.type = DISPLAY_BOX,
                                .rect = rect,
                                .color = fill,
                                .radius = fminf(radius, fminf(rect.width, rect.height) / 2),
                                .border_width = border_width,
                                .border_color = border_width > 0 ? border : 0},
                  "");
}

void brush_stretched(const Brush *brush, Rect rect, DisplayItem item) {
    rect = rect_snapped(rect);
    float side = sqrtf(rect.width * rect.height);
    if (!(side > 0))
        return;
    Shown stretched = *brush->shown;
    stretched.transform = transform_compose(
        stretched.transform,
        (Transform){.a = rect.width / side, .d = rect.height / side, .e = rect.x, .f = rect.y});
    item.type = DISPLAY_BOX;
    item.rect = (Rect){0, 0, side, side};
    item.radius *= side;
    brush_add(&(Brush){brush->list, &stretched}, item, "");
}

static DisplayItem shape_item(DisplayItemType type, Rect rect, float radius, Color color,
                              size_t details_size) {
    rect = rect_snapped(rect);
    return (DisplayItem){.type = (uint8_t)type,
                         .rect = rect,
                         .radius = fminf(radius, fminf(rect.width, rect.height) / 2),
                         .color = color,
                         .text_size = (uint32_t)details_size};
}

void brush_bitmap(const Brush *brush, Rect rect, float radius, const DisplayBitmap *bitmap) {
    brush_add(brush, shape_item(DISPLAY_BITMAP, rect, radius, OPAQUE, sizeof *bitmap), bitmap);
}

void brush_line(const Brush *brush, Point from, Point to, float width, Color color) {
    float dx = to.x - from.x, dy = to.y - from.y, half = width / 2;
    Shown turned = *brush->shown;
    turned.transform = transform_compose(
        transform_compose(turned.transform, transform_translation(from.x, from.y)),
        transform_rotation(atan2f(dy, dx)));
    brush_add(&(Brush){brush->list, &turned},
              (DisplayItem){.type = DISPLAY_BOX,
                            .rect = {-half, -half, hypotf(dx, dy) + width, width},
                            .color = color,
                            .radius = half},
              "");
}
