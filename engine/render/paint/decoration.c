#include "engine/render/paint/decoration.h"

#include "engine/render/css/background.h"
#include "engine/render/css/color.h"
#include "engine/render/css/shadow.h"
#include "engine/render/image/shown_image.h"

enum { EIGHTHS = 2 * SIDE_COUNT };

/* One of a box's rectangles, with its corners. */
typedef struct {
    Rect rect;
    float radii[CORNER_COUNT];
    bool is_ellipse;
} Shape;

static Shape shape_of(const Shown *shown, BackgroundArea area) {
    float edges[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++)
        edges[side] = (area >= AREA_PADDING ? shown->box->border[side] : 0) +
                      (area >= AREA_CONTENT ? shown->box->padding[side] : 0);
    Shape shape = {rect_snapped(rect_inside(shown->rect, edges)),
                   .is_ellipse = shown_is_ellipse(shown)};
    for (int corner = 0; corner < CORNER_COUNT; corner++)
        shape.radii[corner] =
            fmaxf(shown_radius(shown, (Corner)corner) -
                      fmaxf(edges[corner], edges[(corner + SIDE_COUNT - 1) % SIDE_COUNT]),
                  0);
    return shape;
}

/* A circle, stretched. Its details shrink by as much, so that they stay where they are. */
static void fill_ellipse(const Brush *brush, Rect rect, DisplayItem item, DisplayDetails details) {
    float side = sqrtf(rect.width * rect.height);
    Transform stretch = {.a = rect.width / side, .d = rect.height / side, .e = rect.x, .f = rect.y};
    if (item.type == DISPLAY_SHADOW) {
        details.shadow.offset.x /= stretch.a;
        details.shadow.offset.y /= stretch.d;
    } else {
        Rect *tile =
            item.type == DISPLAY_BITMAP ? &details.bitmap.tile.rect : &details.gradient.tile.rect;
        *tile = transform_bounds(transform_invert(stretch), *tile);
    }
    if (item.type == DISPLAY_GRADIENT)
        details.gradient.to_offset = transform_compose(details.gradient.to_offset,
                                                       (Transform){.a = stretch.a, .d = stretch.d});
    Shown stretched = *brush->shown;
    stretched.transform = transform_compose(stretched.transform, stretch);
    item.rect = (Rect){0, 0, side, side};
    item.radius = side / 2;
    brush_add(&(Brush){brush->list, &stretched}, item, &details);
}

/* One item for each radius that the corners have. */
static void fill_shape(const Brush *brush, Shape shape, DisplayItem item,
                       const DisplayDetails *details) {
    if (shape.is_ellipse && !rect_is_empty(shape.rect)) {
        fill_ellipse(brush, shape.rect, item, *details);
        return;
    }
    item.rect = shape.rect;
    unsigned painted = 0;
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        unsigned alike = 0;
        for (int eighth = 0; eighth < EIGHTHS; eighth++)
            alike |= (unsigned)(shape.radii[(eighth + 1) / 2 % CORNER_COUNT] == shape.radii[corner])
                     << eighth;
        item.radius = fminf(shape.radii[corner], fminf(shape.rect.width, shape.rect.height) / 2);
        item.hidden_eighths = (uint8_t)~alike;
        if (!(painted & alike))
            brush_add(brush, item, details);
        painted |= alike;
    }
}

/* Its CssShadows, the lowest first. */
static GArray *shadows_of(const Style *style, Property property) {
    GArray *shadows = g_array_new(FALSE, FALSE, sizeof(CssShadow));
    CssSpan list = style_list(style, (int)property);
    do {
        CssShadow shadow;
        if (css_read_shadow(css_take_until(&list, ','), style_color(style, PROP_COLOR), &shadow))
            g_array_prepend_val(shadows, shadow);
    } while (css_take_delim(&list, ','));
    return shadows;
}

void paint_box_shadows(const Brush *brush, bool inset) {
    const Style *style = brush->shown->box->style;
    if (!style_has_list(style, PROP_BOX_SHADOW))
        return;
    Shape shape = shape_of(brush->shown, inset ? AREA_PADDING : AREA_BORDER);
    g_autoptr(GArray) shadows = shadows_of(style, PROP_BOX_SHADOW);
    for (unsigned i = 0; i < shadows->len; i++) {
        const CssShadow *shadow = &g_array_index(shadows, CssShadow, i);
        DisplayItem item = {
            .type = DISPLAY_SHADOW, .color = shadow->color, .text_size = sizeof shadow->shape};
        if (shadow->shape.is_inset == inset)
            fill_shape(brush, shape, item, &(DisplayDetails){.shadow = shadow->shape});
    }
}

void paint_text_shadows(const Brush *brush, DisplayItem line, const char *text) {
    const Style *style = brush->shown->box->style;
    if (!style_has_list(style, PROP_TEXT_SHADOW))
        return;
    g_autoptr(GArray) shadows = shadows_of(style, PROP_TEXT_SHADOW);
    for (unsigned i = 0; i < shadows->len; i++) {
        const CssShadow *shadow = &g_array_index(shadows, CssShadow, i);
        DisplayItem item = line;
        item.rect.x += shadow->shape.offset.x;
        item.rect.y += shadow->shape.offset.y;
        item.radius = shadow->shape.blur;
        item.color = shadow->color;
        brush_add(brush, item, text);
    }
}

static CssSpan layer_item(const Style *style, Property property, unsigned layer) {
    return css_item(style_list(style, (int)property), layer);
}

static BackgroundArea layer_area(const Style *style, Property property, unsigned layer) {
    CssSpan item = layer_item(style, property, layer);
    BackgroundArea area = AREA_BORDER;
    css_take_background_area(&item, &area);
    return area;
}

/* https://www.w3.org/TR/css-images-3/#default-sizing */
static Size tile_size(const BackgroundSize *size, NaturalSize natural, Size area) {
    float width = size->has_length[0] ? quantity_resolve(size->lengths[0], area.width) : NAN;
    float height = size->has_length[1] ? quantity_resolve(size->lengths[1], area.height) : NAN;
    if (isnan(width) && isnan(height) && !size->covers && !size->is_contained) {
        width = natural.width > 0 ? natural.width : NAN;
        height = natural.height > 0 ? natural.height : NAN;
    }
    if (!(natural.ratio > 0))
        return (Size){isnan(width) ? area.width : width, isnan(height) ? area.height : height};
    if (isnan(width) && isnan(height))
        width = (size->covers ? fmaxf : fminf)(area.width, area.height * natural.ratio);
    return (Size){isnan(width) ? height * natural.ratio : width,
                  isnan(height) ? width / natural.ratio : height};
}

static DisplayTile place_tile(const Style *style, unsigned layer, NaturalSize natural, Rect area) {
    CssSpan size_item = layer_item(style, PROP_BACKGROUND_SIZE, layer);
    CssSpan position_item = layer_item(style, PROP_BACKGROUND_POSITION, layer);
    CssSpan repeat_item = layer_item(style, PROP_BACKGROUND_REPEAT, layer);
    BackgroundSize asked;
    Quantity position[2] = {0};
    bool repeats[2] = {0};
    css_take_background_size(&size_item, &asked);
    css_take_position(&position_item, position);
    css_take_background_repeat(&repeat_item, repeats);
    Size size = tile_size(&asked, natural, (Size){area.width, area.height});
    return (DisplayTile){{area.x + quantity_resolve(position[0], area.width - size.width),
                          area.y + quantity_resolve(position[1], area.height - size.height),
                          size.width, size.height},
                         repeats[0],
                         repeats[1]};
}

/* The image of `source` is placed in `area`, and fills `shape`. */
static void paint_layer(const Brush *brush, const Box *source, unsigned layer, Rect area,
                        Shape shape) {
    const Style *style = source->style;
    CssSpan value = layer_item(style, PROP_BACKGROUND_IMAGE, layer);
    const char *url = css_take_url(&value);
    Image *image = url ? document_image(source->node->document, url) : NULL;
    DisplayTile tile = place_tile(style, layer, image_natural_size(image), area);
    Size size = {tile.rect.width, tile.rect.height};
    if (rect_is_empty(tile.rect) || rect_is_empty(shape.rect))
        return;
    DisplayDetails details = {.bitmap = {tile, .id = image_paint(image, size)}};
    DisplayItem item = {
        .type = DISPLAY_BITMAP, .color = OPAQUE, .text_size = sizeof details.bitmap};
    if (!details.bitmap.id) {
        if (!css_read_gradient(value, size, style_color(style, PROP_COLOR), &details.gradient))
            return;
        details.gradient.tile = tile;
        item.type = DISPLAY_GRADIENT;
        item.text_size = gradient_size(&details.gradient);
    }
    fill_shape(brush, shape, item, &details);
}

static unsigned layer_count(const Style *style) {
    return css_item_count(style_list(style, PROP_BACKGROUND_IMAGE));
}

bool has_background_layers(const Box *box) {
    for (CssSpan shadows = style_list(box->style, PROP_BOX_SHADOW); !css_done(shadows);)
        if (css_is_word(css_next(&shadows), "inset"))
            return true;
    return style_has_list(box->style, PROP_BACKGROUND_IMAGE) ||
           style_has_list(box->style, PROP_BACKGROUND_CLIP);
}

void paint_background_layers(const Brush *brush, Color color) {
    const Shown *shown = brush->shown;
    const Style *style = shown->box->style;
    if (!shown->box->node || shown->box == canvas_source(shown->box->node->document))
        return;
    for (unsigned layer = layer_count(style); layer-- > 0; color = 0) {
        BackgroundArea clip = layer_area(style, PROP_BACKGROUND_CLIP, layer);
        if (clip == AREA_TEXT)
            continue;
        Shape shape = shape_of(shown, clip);
        fill_shape(brush, shape, (DisplayItem){.type = DISPLAY_BOX, .color = color},
                   &(DisplayDetails){0});
        paint_layer(brush, shown->box, layer,
                    shape_of(shown, layer_area(style, PROP_BACKGROUND_ORIGIN, layer)).rect, shape);
    }
}

/* DEVIATION: text that a gradient should fill has one colour, between its first and its last. */
Color text_fill(const Box *box, Color color) {
    for (const DomNode *node = box->node; node && node->render; node = node->parent) {
        const Style *style = ((const Box *)node->render)->style;
        if (!style_has_list(style, PROP_BACKGROUND_CLIP) ||
            layer_area(style, PROP_BACKGROUND_CLIP, 0) != AREA_TEXT)
            continue;
        DisplayGradient fill;
        if (css_read_gradient(layer_item(style, PROP_BACKGROUND_IMAGE, 0), (Size){1, 1}, color,
                              &fill))
            return color_between(fill.stops[0].color, fill.stops[fill.stop_count - 1].color, 0.5F);
        return color | 0xFF;
    }
    return color;
}

/* https://www.w3.org/TR/css-backgrounds-3/#special-backgrounds */
const Box *canvas_source(const DomDocument *document) {
    const Box *root = box_of(dom_document_element(document));
    return root && (style_color(root->style, PROP_BACKGROUND_COLOR) & 0xFF ||
                    style_has_list(root->style, PROP_BACKGROUND_IMAGE))
               ? root
               : box_of(dom_body(document));
}

void paint_canvas_images(const Brush *root, const Box *source, Rect viewport) {
    const Style *style = source->style;
    Shown still = {
        .box = root->shown->box, .transform = TRANSFORM_IDENTITY, .clip = {viewport, viewport}};
    for (unsigned layer = layer_count(style); layer-- > 0;) {
        if (css_is_word(layer_item(style, PROP_BACKGROUND_ATTACHMENT, layer), "fixed"))
            paint_layer(&(Brush){root->list, &still}, source, layer, viewport,
                        (Shape){.rect = viewport});
        else
            paint_layer(
                root, source, layer,
                shape_of(root->shown, layer_area(style, PROP_BACKGROUND_ORIGIN, layer)).rect,
                (Shape){.rect = rect_snapped(root->shown->clip.kept)});
    }
}
