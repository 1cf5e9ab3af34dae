#include "engine/render/paint/brush.h"

static Color faded(Color color, const Shown *shown) {
    if (shown->wash.amount > 0 && color & 0xFF)
        color =
            (color_mix(color, shown->wash.backdrop, shown->wash.amount) & ~0xFFU) | (color & 0xFF);
    return color_fade(color, shown->opacity);
}

void brush_add(const Brush *brush, DisplayItem item, const char *text) {
    const Shown *shown = brush->shown;
    item.transform = shown->transform;
    item.clip = shown->clip.rect;
    item.color = faded(item.color, shown);
    item.border_color = faded(item.border_color, shown);
    if (item.type != DISPLAY_CONTROL && !((item.color | item.border_color) & 0xFF))
        return;
    if (item.type == DISPLAY_TEXT ||
        rect_overlaps(transform_bounds(item.transform, item.rect), item.clip))
        display_list_add(brush->list, &item, text);
}

static bool reaches_round_corner(const Shown *shown, Rect rect) {
    const Clip *clip = &shown->clip;
    if (clip->radius == 0 || !transform_is_upright(shown->transform))
        return false;
    Rect core = rect_grown(clip->rounded, -clip->radius);
    rect = transform_bounds(shown->transform, rect);
    return (rect.x < core.x || rect.x + rect.width > core.x + core.width) &&
           (rect.y < core.y || rect.y + rect.height > core.y + core.height);
}

void brush_box(const Brush *brush, Rect rect, float radius, Color fill, float border_width,
               Color border) {
    rect = rect_snapped(rect);
    Shown swapped = *brush->shown;
    if (radius == 0 && border_width == 0 && reaches_round_corner(&swapped, rect)) {
        /* An item's clip is square, but a round shape through a square clip looks the same. */
        swapped.clip.rect =
            rect_intersect(swapped.clip.rect, transform_bounds(swapped.transform, rect));
        swapped.transform = TRANSFORM_IDENTITY;
        rect = swapped.clip.rounded;
        radius = swapped.clip.radius;
    }
    if (rect.width > 0 && rect.height > 0)
        brush_add(&(Brush){brush->list, &swapped},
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
