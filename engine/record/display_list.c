#include "engine/record/display_list.h"

#include <string.h>

/* The header is followed by the size of all layers, so that a reader can go straight to items. */
typedef struct {
    DisplayHeader header;
    uint32_t layers_size;
} Start;

void display_list_begin(GByteArray *list, const DisplayHeader *header) {
    g_byte_array_set_size(list, 0);
    g_byte_array_append(list, (const guint8 *)&(Start){*header, 0}, sizeof(Start));
}

void display_list_begin_with(GByteArray *list, const DisplayHeader *header,
                             const GByteArray *layers) {
    g_byte_array_set_size(list, 0);
    g_byte_array_append(list, layers->data, layers->len);
    memcpy(list->data, header, sizeof *header);
}

void display_list_add_layer(GByteArray *list, const DisplayLayer *layer, const void *motion) {
    g_byte_array_append(list, (const guint8 *)layer, sizeof *layer);
    if (layer->motion_size)
        g_byte_array_append(list, motion, layer->motion_size);
    uint32_t size = list->len - (uint32_t)sizeof(Start);
    memcpy(list->data + offsetof(Start, layers_size), &size, sizeof size);
}

void display_list_add(GByteArray *list, const DisplayItem *item, const void *text) {
    g_byte_array_append(list, (const guint8 *)item, sizeof *item);
    if (item->text_size)
        g_byte_array_append(list, text, item->text_size);
    g_byte_array_append(list, (const guint8 *)"", 1);
}

bool display_list_open(DisplayReader *reader, const void *data, size_t size,
                       DisplayHeader *header) {
    Start start;
    if (size < sizeof start)
        return false;
    memcpy(&start, data, sizeof start);
    if (start.layers_size > size - sizeof start)
        return false;
    *header = start.header;
    const uint8_t *layers = (const uint8_t *)data + sizeof start;
    *reader = (DisplayReader){.next_layer = layers,
                              .layers_end = layers + start.layers_size,
                              .next = layers + start.layers_size,
                              .end = (const uint8_t *)data + size};
    return true;
}

bool display_list_next_layer(DisplayReader *reader, DisplayLayer *layer, const void **motion) {
    size_t left = (size_t)(reader->layers_end - reader->next_layer);
    if (left < sizeof *layer)
        return false;
    memcpy(layer, reader->next_layer, sizeof *layer);
    if (layer->motion_size > left - sizeof *layer)
        return false;
    *motion = reader->next_layer + sizeof *layer;
    reader->next_layer += sizeof *layer + layer->motion_size;
    return true;
}

bool display_list_next(DisplayReader *reader, DisplayItem *item, const char **text) {
    size_t left = (size_t)(reader->end - reader->next);
    if (left <= sizeof *item)
        return false;
    memcpy(item, reader->next, sizeof *item);
    *text = (const char *)reader->next + sizeof *item;
    if (item->text_size >= left - sizeof *item || (*text)[item->text_size] != '\0')
        return false;
    reader->next += sizeof *item + item->text_size + 1;
    return true;
}

bool display_item_details(const DisplayItem *item, const char *text, DisplayDetails *details) {
    size_t size = item->text_size;
    if (size > sizeof *details)
        return false;
    memcpy(details, text, size);
    if (item->type == DISPLAY_GRADIENT)
        return size > offsetof(DisplayGradient, stops) &&
               size == gradient_size(&details->gradient) &&
               details->gradient.shape <= GRADIENT_CONIC;
    return (item->type == DISPLAY_BITMAP && size == sizeof(DisplayBitmap)) ||
           (item->type == DISPLAY_SHADOW && size == sizeof(DisplayShadow));
}

/* A blur's deviation is half its radius, and nothing is seen three deviations away. */
static float blur_reach(float radius) {
    return 1.5F * fmaxf(radius, 0);
}

Rect display_item_extent(const DisplayItem *item, const char *text) {
    Rect rect = item->rect;
    if (item->type == DISPLAY_TEXT) { /* a generous guess, which saves shaping hidden text */
        float size = item->font.size;
        return rect_grown((Rect){rect.x, rect.y - size,
                                 rect.width > 0 ? rect.width : size * (float)item->text_size,
                                 size * 1.3F},
                          blur_reach(item->radius));
    }
    DisplayDetails details;
    if (item->type != DISPLAY_SHADOW || !display_item_details(item, text, &details) ||
        details.shadow.is_inset)
        return rect;
    rect.x += details.shadow.offset.x;
    rect.y += details.shadow.offset.y;
    return rect_grown(rect, details.shadow.spread + blur_reach(details.shadow.blur));
}
