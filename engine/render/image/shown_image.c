#include "engine/render/image/image.h"

Image *element_image(const DomNode *element) {
    return element->image;
}

bool element_image_is_broken(const DomNode *element) {
    return element->image_is_broken;
}

Image *document_image(DomDocument *document, const char *url) {
    return document->find_image ? document->find_image(document->changed_context, url) : NULL;
}

NaturalSize image_natural_size(const Image *image) {
    return image ? image->natural : (NaturalSize){0};
}

static float canvas_side(const DomNode *canvas, const char *name, float otherwise) {
    const char *text = dom_attribute(canvas, name);
    char *end = NULL;
    int64_t value = text ? g_ascii_strtoll(text, &end, 10) : -1;
    return end != text && value >= 0 && value <= INT32_MAX ? (float)value : otherwise;
}

NaturalSize element_natural_size(const DomNode *element) {
    if (element->tag != GUMBO_TAG_CANVAS)
        return image_natural_size(element_image(element));
    float width = canvas_side(element, "width", 300);
    float height = canvas_side(element, "height", 150);
    return (NaturalSize){width, height, height > 0 ? width / height : 0};
}
