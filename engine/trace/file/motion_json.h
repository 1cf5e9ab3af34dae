/* A motion (record/motion.h) as JSON. */
#pragma once

#include "engine/base/json_fields.h"

/* From the bytes of motion_encode. JSON's null if they are damaged. */
json_t *motion_to_json(const void *data, size_t size);
/* Appends such bytes, or nothing for null. Returns the key of a value that is wrong, or NULL. */
const char *motion_from_json(const json_t *json, GByteArray *out);
