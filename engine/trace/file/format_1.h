/* Format 1 does not say where a job stands in its queue. A whole file does tell in which order its
   jobs ran, so that order gives their places. */
#pragma once

#include "engine/base/json_slice.h"
#include "engine/record/record.h"

typedef struct {
    GHashTable *turns; /* from the id of each job that begins */
    int64_t last_turn; /* of the task that was placed last */
} Format1;

Format1 format_1_read(JsonSlice records);
void format_1_clear(Format1 *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Format1, format_1_clear)

/* Gives the file's next record the place that it would have today. */
void format_1_upgrade(Format1 *file, Record *record);
