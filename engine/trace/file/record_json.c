#include "engine/trace/file/record_json.h"

#include "engine/record/input.h"
#include "engine/record/schema.h"

#include <string.h>

static const char *const input_types[INPUT_TYPE_COUNT] = {
    [INPUT_MOUSE_MOVE] = "mouse-move", [INPUT_WHEEL] = "wheel",       [INPUT_RESIZE] = "resize",
    [INPUT_MOUSE_DOWN] = "mouse-down", [INPUT_MOUSE_UP] = "mouse-up", [INPUT_CLICK] = "click",
    [INPUT_KEY_DOWN] = "key-down",     [INPUT_KEY_UP] = "key-up",     [INPUT_TEXT] = "text",
    [INPUT_REQUEST] = "request",
};

static const JsonField call_fields[] = {
    {"file", FIELD_NUMBER, MEMBER(Site, file)},
    {"line", FIELD_NUMBER, MEMBER(Site, line)},
    {0},
};

static const JsonField input_fields[] = {
    {"event", FIELD_NAME, MEMBER(InputEvent, type), NAMED_BY(input_types)},
    {"button", FIELD_NUMBER, MEMBER(InputEvent, button)},
    {"shift", FIELD_FLAG, MEMBER(InputEvent, modifiers), .mask = MODIFIER_SHIFT},
    {"ctrl", FIELD_FLAG, MEMBER(InputEvent, modifiers), .mask = MODIFIER_CTRL},
    {"alt", FIELD_FLAG, MEMBER(InputEvent, modifiers), .mask = MODIFIER_ALT},
    {"meta", FIELD_FLAG, MEMBER(InputEvent, modifiers), .mask = MODIFIER_META},
    {"repeat", FIELD_FLAG, MEMBER(InputEvent, repeat), .mask = 1},
    {"x", FIELD_FLOATS, MEMBER(InputEvent, x)},
    {"y", FIELD_FLOATS, MEMBER(InputEvent, y)},
    {"delta_x", FIELD_FLOATS, MEMBER(InputEvent, delta_x)},
    {"delta_y", FIELD_FLOATS, MEMBER(InputEvent, delta_y)},
    {"code", FIELD_CHARS, MEMBER(InputEvent, code)},
    {"text", FIELD_CHARS, MEMBER(InputEvent, text)},
    {0},
};

static json_t *stack_to_json(const TraceEntry *entry) {
    Call calls[STACK_MAX_CALLS];
    size_t count = record_stack(&entry->record, entry->data, calls);
    json_t *stack = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *call = json_pack("{so}", "name", json_text(calls[i].name));
        json_array_append_new(stack, json_put_fields(call, call_fields, &calls[i].site));
    }
    return stack;
}

static json_t *items_to_json(const TraceEntry *entry, unsigned named) {
    json_t *items = json_array();
    const char *end = entry->data + entry->record.size;
    unsigned index = 0;
    for (const char *text = entry->data; text < end; text += strlen(text) + 1)
        if (index++ >= named)
            json_array_append_new(items, json_text(text));
    return items;
}

static void keep_picture(GByteArray *picture, const void *data, size_t size) {
    g_byte_array_append(g_byte_array_set_size(picture, 0), data, (guint)size);
}

json_t *record_to_json(const TraceEntry *entry, GByteArray *picture) {
    const Record *record = &entry->record;
    json_t *json = json_put_fields(json_object(), record_common_fields, record);
    json_put_fields(json, record_rows[record->type].fields, record);
    const char *const *keys = record_rows[record->type].strings;
    unsigned named = 0;
    for (; keys[named]; named++) {
        const char *text = record_string(record, entry->data, named);
        if (*text)
            json_object_set_new(json, keys[named], json_text(text));
    }
    switch (record_rows[record->type].data) {
    case DATA_ITEMS:
        json_object_set_new(json, "items", items_to_json(entry, named));
        break;
    case DATA_STACK:
        json_object_set_new(json, "stack", stack_to_json(entry));
        break;
    case DATA_INPUT:
        json_put_fields(json, input_fields, entry->data);
        break;
    case DATA_PICTURE:
        if (!record->size)
            break;
        json_object_set_new(json, "picture", picture_to_json(entry->data, record->size, picture));
        keep_picture(picture, entry->data, record->size);
        break;
    case DATA_STRINGS:
    case DATA_MESSAGE:
        break;
    }
    return json;
}

/* Returns whether it is a string, or missing. */
static bool add_text(const json_t *json, GByteArray *data) {
    const char *text = json_is_string(json) ? json_string_value(json) : "";
    g_byte_array_append(data, (const uint8_t *)text, (guint)strlen(text) + 1);
    return !json || json_is_string(json);
}

static const char *add_string(const json_t *object, const char *key, GByteArray *data) {
    return add_text(json_object_get(object, key), data) ? NULL : key;
}

static const char *items_from_json(const json_t *items, GByteArray *data) {
    bool is_right = !items || json_is_array(items);
    for (size_t i = 0; is_right && i < json_array_size(items); i++)
        is_right = add_text(json_array_get(items, i), data);
    return is_right ? NULL : "items";
}

static const char *stack_from_json(const json_t *stack, GByteArray *data) {
    const char *wrong = json_is_array(stack) ? NULL : "stack";
    for (size_t i = 0; !wrong && i < json_array_size(stack); i++) {
        Site site = {0};
        wrong = json_get_fields(json_array_get(stack, i), call_fields, &site);
        g_byte_array_append(data, (const uint8_t *)&site, sizeof site);
        wrong = wrong ? wrong : add_string(json_array_get(stack, i), "name", data);
    }
    return wrong;
}

static const char *data_from_json(const json_t *json, RecordType type, GByteArray *data,
                                  GByteArray *picture) {
    const json_t *list = json_object_get(json, "picture");
    const char *wrong = NULL;
    DataKind kind = record_rows[type].data;
    if (kind == DATA_STACK)
        return stack_from_json(json_object_get(json, "stack"), data);
    if (kind == DATA_INPUT) {
        InputEvent event = {0};
        wrong = json_get_fields(json, input_fields, &event);
        g_byte_array_append(data, (const uint8_t *)&event, sizeof event);
    } else if (kind == DATA_PICTURE && list) {
        wrong = picture_from_json(list, data, picture);
        keep_picture(picture, data->data, data->len);
    }
    for (const char *const *key = record_rows[type].strings; !wrong && *key; key++)
        wrong = add_string(json, *key, data);
    return wrong || kind != DATA_ITEMS ? wrong
                                       : items_from_json(json_object_get(json, "items"), data);
}

const char *record_from_json(const json_t *json, Record *record, GByteArray *data,
                             GByteArray *picture) {
    *record = (Record){0};
    g_byte_array_set_size(data, 0);
    const char *wrong = json_get_fields(json, record_common_fields, record);
    wrong = wrong ? wrong : json_get_fields(json, record_rows[record->type].fields, record);
    wrong = wrong ? wrong : data_from_json(json, record->type, data, picture);
    record->size = data->len;
    return wrong;
}
