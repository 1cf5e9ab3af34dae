/* A display list as JSON. Most of a frame is like the one before, so a number among the items says
   that the next so many are those at the same places in the previous picture. */
#include "engine/record/display_list.h"
#include "engine/trace/file/record_json.h"

#include <string.h>

static const char *const item_types[] = {
    [DISPLAY_BOX] = "box", [DISPLAY_TEXT] = "text", [DISPLAY_CONTROL] = "control"};
static const char *const families[] = {
    [FONT_SANS] = "sans", [FONT_SERIF] = "serif", [FONT_MONO] = "mono"};

static const JsonField header_fields[] = {
    {"width", FIELD_FLOATS, MEMBER(DisplayHeader, width)},
    {"height", FIELD_FLOATS, MEMBER(DisplayHeader, height)},
    {"background", FIELD_COLOR, MEMBER(DisplayHeader, background)},
    {0},
};

_Static_assert(sizeof(DisplayItem) == 88, "a new member of DisplayItem needs a row below");

static const JsonField item_fields[] = {
    {"type", FIELD_NAME, MEMBER(DisplayItem, type), NAMED_BY(item_types)},
    {"rect", FIELD_FLOATS, MEMBER(DisplayItem, rect)},
    {"transform", FIELD_FLOATS, MEMBER(DisplayItem, transform)},
    {"clip", FIELD_FLOATS, MEMBER(DisplayItem, clip)},
    {"color", FIELD_COLOR, MEMBER(DisplayItem, color)},
    {"border_color", FIELD_COLOR, MEMBER(DisplayItem, border_color)},
    {"border_width", FIELD_FLOATS, MEMBER(DisplayItem, border_width)},
    {"radius", FIELD_FLOATS, MEMBER(DisplayItem, radius)},
    {"hidden_eighths", FIELD_NUMBER, MEMBER(DisplayItem, hidden_eighths)},
    {"family", FIELD_NAME, MEMBER(DisplayItem, font.family), NAMED_BY(families)},
    {"size", FIELD_FLOATS, MEMBER(DisplayItem, font.size)},
    {"weight", FIELD_NUMBER, MEMBER(DisplayItem, font.weight)},
    {"italic", FIELD_FLAG, MEMBER(DisplayItem, font.italic), .mask = 1},
    {"right_to_left", FIELD_FLAG, MEMBER(DisplayItem, right_to_left), .mask = 1},
    {0},
};

static DisplayReader open_previous(const GByteArray *previous) {
    DisplayReader reader = {0};
    DisplayHeader header;
    display_list_open(&reader, previous->data, previous->len, &header);
    return reader;
}

static bool next_is_same(DisplayReader *previous, const uint8_t *item, size_t size) {
    const uint8_t *start = previous->next;
    DisplayItem old;
    const char *text = NULL;
    return display_list_next(previous, &old, &text) && (size_t)(previous->next - start) == size &&
           memcmp(start, item, size) == 0;
}

json_t *picture_to_json(const void *list, size_t size, const GByteArray *previous) {
    DisplayReader reader = {0};
    DisplayReader before = open_previous(previous);
    DisplayHeader header = {0};
    display_list_open(&reader, list, size, &header);
    json_t *items = json_array();
    DisplayItem item;
    const char *text = NULL;
    for (const uint8_t *start = reader.next; display_list_next(&reader, &item, &text);
         start = reader.next) {
        json_t *last = json_array_get(items, json_array_size(items) - 1);
        if (!next_is_same(&before, start, (size_t)(reader.next - start))) {
            json_t *json = json_put_fields(json_object(), item_fields, &item);
            if (*text)
                json_object_set_new(json, "text", json_text(text));
            json_array_append_new(items, json);
        } else if (json_is_integer(last)) {
            json_integer_set(last, json_integer_value(last) + 1);
        } else {
            json_array_append_new(items, json_integer(1));
        }
    }
    json_t *json = json_put_fields(json_object(), header_fields, &header);
    json_object_set_new(json, "items", items);
    return json;
}

static const char *add_items(const json_t *json, GByteArray *list, DisplayReader *before) {
    DisplayItem item;
    const char *text = NULL;
    if (json_is_integer(json)) {
        for (json_int_t left = json_integer_value(json); left > 0; left--) {
            if (!display_list_next(before, &item, &text))
                return "items";
            display_list_add(list, &item, text);
        }
        return NULL;
    }
    display_list_next(before, &item, &text);
    memset(&item, 0, sizeof item);
    const json_t *string = json_object_get(json, "text");
    const char *wrong = json_get_fields(json, item_fields, &item);
    item.text_size = (uint32_t)json_string_length(string);
    display_list_add(list, &item, json_string_value(string));
    return wrong;
}

const char *picture_from_json(const json_t *json, GByteArray *list, const GByteArray *previous) {
    DisplayReader before = open_previous(previous);
    DisplayHeader header = {0};
    const json_t *items = json_object_get(json, "items");
    const char *wrong =
        json_is_array(items) ? json_get_fields(json, header_fields, &header) : "items";
    display_list_begin(list, &header);
    for (size_t i = 0; !wrong && i < json_array_size(items); i++)
        wrong = add_items(json_array_get(items, i), list, &before);
    return wrong;
}
