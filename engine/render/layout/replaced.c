/* https://www.w3.org/TR/CSS22/visudet.html#inline-replaced-width
   https://www.w3.org/TR/css-sizing-4/#aspect-ratio */
#include "engine/render/layout/replaced.h"

#include "engine/render/image/shown_image.h"
#include "engine/render/layout/layout.h"
#include "engine/render/layout/table.h"

#include <string.h>

#define USUAL_SIZE ((Extent){300, 150})
#define LARGEST_SIZE 1e7F

bool replaced_is(const DomNode *element) {
    if (element->tag != GUMBO_TAG_IMG)
        return element->tag == GUMBO_TAG_CANVAS || element->tag == GUMBO_TAG_SVG;
    const char *alt = dom_attribute(element, "alt");
    return !element_image_is_broken(element) || !alt || !*alt;
}

static float size_attribute(const DomNode *element, const char *name, float otherwise) {
    const char *text = dom_attribute(element, name);
    char *end = NULL;
    gint64 size = text ? g_ascii_strtoll(text, &end, 10) : 0;
    return end == text || size < 0 || *end == '%' ? otherwise : fminf((float)size, LARGEST_SIZE);
}

static Extent size_in_attributes(const DomNode *element) {
    return (Extent){size_attribute(element, "width", 0), size_attribute(element, "height", 0)};
}

static float ratio_of(Extent size) {
    return size.width > 0 && size.height > 0 ? size.width / size.height : NAN;
}

static float view_box_ratio(const DomNode *svg) {
    const char *at = dom_attribute(svg, "viewBox");
    at = at ? at : dom_attribute(svg, "viewbox");
    float numbers[4] = {0};
    for (size_t i = 0; at && i < G_N_ELEMENTS(numbers); i++) {
        char *end;
        numbers[i] = (float)fmin(fmax(g_ascii_strtod(at, &end), 0), LARGEST_SIZE);
        at = end + strspn(end, DOM_SPACE ",");
    }
    return ratio_of((Extent){numbers[2], numbers[3]});
}

/* An inline <svg> gets the size in its attributes through its style. */
static NaturalSize natural_size(const DomNode *element) {
    if (element->tag != GUMBO_TAG_SVG)
        return element_natural_size(element);
    float ratio = ratio_of(size_in_attributes(element));
    return (NaturalSize){.ratio = fmaxf(isnan(ratio) ? view_box_ratio(element) : ratio, 0)};
}

Extent replaced_size(const Box *box) {
    NaturalSize natural = natural_size(box->node);
    Extent size = {fminf(natural.width, LARGEST_SIZE), fminf(natural.height, LARGEST_SIZE)};
    bool is_scalable = box->node->tag == GUMBO_TAG_SVG ||
                       (box->node->tag == GUMBO_TAG_IMG && element_image(box->node));
    return is_scalable && size.width == 0 ? USUAL_SIZE : size;
}

bool replaced_has_only_ratio(const Box *box) {
    NaturalSize natural = box->is_replaced ? natural_size(box->node) : (NaturalSize){0};
    return natural.ratio > 0 && natural.width == 0 && natural.height == 0;
}

/* An image that has not loaded keeps its place by its attributes. */
static float natural_ratio(const Box *box) {
    float ratio = natural_size(box->node).ratio;
    return ratio > 0 ? ratio : ratio_of(size_in_attributes(box->node));
}

/* Width over height, of the box without `edges`. */
typedef struct {
    float value;
    Extent edges;
} Ratio;

static bool may_have_ratio(const Box *box) {
    return box->is_replaced || style_keyword(box->style, PROP_ASPECT_RATIO) != KW_AUTO;
}

static Ratio find_ratio(const Box *box) {
    Extent edges = {box_edges(box, AXIS_X), box_edges(box, AXIS_Y)};
    float own = style_length(box->style, PROP_ASPECT_RATIO, NAN);
    if (!(own > 0) || box->kind == BOX_TABLE || table_is_cell(box))
        return (Ratio){box->is_replaced ? natural_ratio(box) : NAN, edges};
    return (Ratio){own, style_keyword(box->style, PROP_BOX_SIZING) == KW_BORDER_BOX ? (Extent){0}
                                                                                    : edges};
}

static float within_reason(float size) {
    return size > LARGEST_SIZE ? LARGEST_SIZE : snapped(size);
}

float ratio_height(const Box *box, float width) {
    if (!may_have_ratio(box))
        return NAN;
    Ratio ratio = find_ratio(box);
    return within_reason((width - ratio.edges.width) / ratio.value) + ratio.edges.height;
}

static float width_at(Ratio ratio, float height) {
    return within_reason((height - ratio.edges.height) * ratio.value) + ratio.edges.width;
}

float ratio_width_for(const Box *box, float height) {
    Ratio ratio = find_ratio(box);
    if (isnan(ratio.value) || isnan(height))
        return NAN;
    return width_at(ratio, clamp_to(box_limits(box, AXIS_Y, NAN), height));
}

float ratio_width(const Box *box, float container_height) {
    if (!may_have_ratio(box))
        return NAN;
    return ratio_width_for(box, box_length(box, PROP_HEIGHT, AXIS_Y, container_height));
}

Widths ratio_width_limits(const Box *box, float container_height) {
    Ratio ratio = may_have_ratio(box) ? find_ratio(box) : (Ratio){.value = NAN};
    if (isnan(ratio.value))
        return (Widths){0, INFINITY};
    Widths heights = box_limits(box, AXIS_Y, container_height);
    return (Widths){width_at(ratio, heights.min), width_at(ratio, heights.max)};
}
