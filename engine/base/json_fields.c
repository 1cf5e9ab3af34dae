#include "engine/base/json_fields.h"

#include "engine/base/nanos.h"

#include <float.h>
#include <math.h>
#include <string.h>

json_t *json_text(const char *text) {
    json_t *json = json_string(text);
    g_autofree char *valid = json ? NULL : g_utf8_make_valid(text, -1);
    return json ? json : json_string(valid);
}

static int64_t load_integer(const void *value, size_t size) {
    if (size == sizeof(int64_t))
        return *(const int64_t *)value;
    if (size == sizeof(uint32_t))
        return *(const uint32_t *)value;
    return size == sizeof(uint16_t) ? *(const uint16_t *)value : *(const uint8_t *)value;
}

/* Returns whether it fits. */
static bool store_integer(void *value, size_t size, int64_t number) {
    if (size == sizeof(int64_t))
        *(int64_t *)value = number;
    else if (size == sizeof(uint32_t))
        *(uint32_t *)value = (uint32_t)number;
    else if (size == sizeof(uint16_t))
        *(uint16_t *)value = (uint16_t)number;
    else
        *(uint8_t *)value = (uint8_t)number;
    return load_integer(value, size) == number;
}

static const char *name_at(const JsonField *field, size_t index) {
    return *(const char *const *)((const char *)field->names + index * field->name_stride);
}

int field_find_name(const JsonField *field, const char *name) {
    for (size_t i = 0; name && i < field->name_count; i++)
        if (g_strcmp0(name_at(field, i), name) == 0)
            return (int)i;
    return -1;
}

static json_t *float_to_json(float number) {
    if (!isfinite(number))
        return json_integer(0);
    return number == floorf(number) && fabsf(number) < 1e9F ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

static json_t *floats_to_json(const float *numbers, size_t count) {
    if (count == 1)
        return float_to_json(*numbers);
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, float_to_json(numbers[i]));
    return array;
}

static bool is_zero(const char *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static json_t *field_to_json(const JsonField *field, const void *value) {
    if (field->type != FIELD_NAME && is_zero(value, field->size))
        return NULL;
    if (field->type == FIELD_FLOATS)
        return floats_to_json(value, field->size / sizeof(float));
    if (field->type == FIELD_CHARS) {
        g_autofree char *text = g_strndup(value, field->size - 1);
        return json_text(text);
    }
    int64_t number = load_integer(value, field->size);
    if (field->type == FIELD_NAME)
        return json_string(name_at(field, (size_t)number < field->name_count ? number : 0));
    if (field->type == FIELD_FLAG)
        return number & field->mask ? json_true() : NULL;
    if (field->type == FIELD_COLOR)
        return json_sprintf("#%08x", (unsigned)number);
    return number == NEVER ? json_null() : json_integer(number);
}

json_t *json_put_fields(json_t *object, const JsonField *fields, const void *from) {
    for (const JsonField *field = fields; field->key; field++) {
        json_t *json = field_to_json(field, (const char *)from + field->offset);
        if (json)
            json_object_set_new_nocheck(object, field->key, json);
    }
    return object;
}

static bool floats_from_json(const json_t *json, float *numbers, size_t count) {
    if (count > 1 && json_array_size(json) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        const json_t *number = count > 1 ? json_array_get(json, i) : json;
        if (!json_is_number(number))
            return false;
        numbers[i] = (float)CLAMP(json_number_value(number), -FLT_MAX, FLT_MAX);
    }
    return true;
}

static bool field_from_json(const JsonField *field, const json_t *json, void *value) {
    const char *text = json_string_value(json);
    guint64 color = 0;
    int place = 0;
    switch (field->type) {
    case FIELD_NUMBER:
        return (json_is_integer(json) || json_is_null(json)) &&
               store_integer(value, field->size,
                             json_is_null(json) ? NEVER : json_integer_value(json));
    case FIELD_NAME:
        place = field_find_name(field, text);
        return place >= 0 && store_integer(value, field->size, place);
    case FIELD_FLAG:
        *(uint8_t *)value |= json_is_true(json) ? field->mask : 0;
        return json_is_boolean(json);
    case FIELD_FLOATS:
        return floats_from_json(json, value, field->size / sizeof(float));
    case FIELD_COLOR:
        return text && *text == '#' &&
               g_ascii_string_to_unsigned(text + 1, 16, 0, UINT32_MAX, &color, NULL) &&
               store_integer(value, field->size, (int64_t)color);
    default:
        return text && g_strlcpy(value, text, field->size) < field->size;
    }
}

const char *json_get_fields(const json_t *object, const JsonField *fields, void *to) {
    for (const JsonField *field = fields; field->key; field++) {
        const json_t *json = json_object_get(object, field->key);
        if (json ? !field_from_json(field, json, (char *)to + field->offset)
                 : field->type == FIELD_NAME)
            return field->key;
    }
    return NULL;
}

bool fields_check(const JsonField *fields, void *in) {
    for (const JsonField *field = fields; field->key; field++) {
        void *value = (char *)in + field->offset;
        if (field->type == FIELD_NAME &&
            (size_t)load_integer(value, field->size) >= field->name_count)
            return false;
        if (!field->most)
            continue;
        int64_t number = load_integer(value, field->size);
        if (number != NEVER || !field->may_be_never)
            store_integer(value, field->size, CLAMP(number, field->least, field->most));
    }
    return true;
}
