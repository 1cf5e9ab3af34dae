/* The picture of an <img> or a <canvas>. https://www.w3.org/TR/css-images-3/#the-object-fit */
#include "engine/render/image/shown_image.h"
#include "engine/render/paint/brush.h"

static Rect fitted(const Box *box, Rect content) {
    Keyword fit = style_keyword(box->style, PROP_OBJECT_FIT);
    NaturalSize natural = element_natural_size(box->node);
    if (fit == KW_FILL || !(natural.ratio > 0))
        return content;
    float as_high = content.height * natural.ratio;
    float width = fit == KW_COVER ? fmaxf(content.width, as_high) : fminf(content.width, as_high);
    if (natural.width > 0 && (fit == KW_NONE || (fit == KW_SCALE_DOWN && natural.width < width)))
        width = natural.width;
    return rect_centred(content, width, width / natural.ratio);
}

void paint_replaced(const Brush *brush) {
    const Shown *shown = brush->shown;
    const Box *box = shown->box;
    Image *image = box->is_replaced ? element_image(box->node) : NULL;
    Rect content = box_content_rect(box);
    if (!image || rect_is_empty(content))
        return;
    float radius = shown_least_radius(shown) - fmaxf(content.x, content.y);
    content.x += shown->rect.x;
    content.y += shown->rect.y;
    Rect tile = rect_snapped(fitted(box, content));
    DisplayBitmap bitmap = {.tile.rect = tile,
                            .id = image_paint(image, (Size){tile.width, tile.height})};
    if (bitmap.id)
        brush_bitmap(brush, content, fmaxf(radius, 0), &bitmap);
}
