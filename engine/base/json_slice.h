/* Finds its way through JSON text without parsing it. Jansson's tree of a whole large trace would
   take ten times the file's size, so it is given one record at a time. */
#pragma once

#include "engine/base/json_fields.h"

/* Some text. `start` is NULL if there is none. */
typedef struct {
    const char *start, *end;
} JsonSlice;

/* Whether `text` holds one array or object whose brackets and strings all close. */
bool json_slice_is_whole(JsonSlice text);
/* The value of a member of `object`. */
JsonSlice json_slice_member(JsonSlice object, const char *key);
/* Takes the next item off `array`, which then no longer starts with its bracket. */
JsonSlice json_slice_take_item(JsonSlice *array);
/* A new reference, or NULL. */
json_t *json_slice_parse(JsonSlice value);
