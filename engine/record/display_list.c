#include "engine/record/display_list.h"

#include <string.h>

void display_list_begin(GByteArray *list, const DisplayHeader *header) {
    g_byte_array_set_size(list, 0);
    g_byte_array_append(list, (const guint8 *)header, sizeof *header);
}

void display_list_add(GByteArray *list, const DisplayItem *item, const char *text) {
    g_byte_array_append(list, (const guint8 *)item, sizeof *item);
    if (item->text_size)
        g_byte_array_append(list, (const guint8 *)text, item->text_size);
    g_byte_array_append(list, (const guint8 *)"", 1);
}

bool display_list_open(DisplayReader *reader, const void *data, size_t size,
                       DisplayHeader *header) {
    if (size < sizeof *header)
        return false;
    memcpy(header, data, sizeof *header);
    *reader = (DisplayReader){(const uint8_t *)data + sizeof *header, (const uint8_t *)data + size};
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
