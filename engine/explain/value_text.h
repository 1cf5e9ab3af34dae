/* Writes a recorded value on one line, as util.inspect does. */
#pragma once

#include "engine/explain/history.h"
#include "engine/explain/step_values.h"

typedef struct {
    const History *history;
    size_t since, point; /* objects are as they were at `point`; a change after `since` is news */
    GStringChunk *strings;
} ValueReader;

/* `encoded` is as in a record, and "" is no value. Sets `*is_changed`, which may be NULL, if an
   object in the text has news. */
Value value_read(const ValueReader *reader, const char *encoded, unsigned level, bool *is_changed);
/* The caller frees the array, of ValuePart. */
GArray *value_parts(const ValueReader *reader, Value value);
