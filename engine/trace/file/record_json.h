/* A record as it stands in a saved trace. docs/trace-format.md lists the keys. */
#pragma once

#include "engine/base/json_fields.h"
#include "engine/trace/trace.h"

/* A picture refers to the one before, so `picture` carries that from one call to the next. */
json_t *record_to_json(const TraceEntry *entry, GByteArray *picture);
/* Fills in `record` and its `data`. Returns the key of a value that is wrong, or NULL. */
const char *record_from_json(const json_t *json, Record *record, GByteArray *data,
                             GByteArray *picture);

json_t *picture_to_json(const void *list, size_t size, const GByteArray *previous);
const char *picture_from_json(const json_t *json, GByteArray *list, const GByteArray *previous);
