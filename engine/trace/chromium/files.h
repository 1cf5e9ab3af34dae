/* From Chromium's URLs and positions to the user's files and lines, through source maps. */
#pragma once

#include "engine/trace/chromium/events.h"
#include "engine/trace/chromium/import.h"

Files *files_new(void);
void files_free(Files *files);

void files_add(Files *files, const ChromiumSource *source);
/* A script with this URL is only a part of its text. */
void files_note_document(Files *files, const char *url);
/* What a profile holds if it was saved with its sources: in a script's event, and beside them. */
void files_read_script(Files *files, const json_t *data);
void files_read_metadata(Files *files, JsonSlice metadata);

/* Makes the page file 1. Nothing may be added after this, and nothing located before. */
void files_start(Files *files, const char *page_url, bool steps_into_packages);

typedef struct {
    Site site;
    uint32_t column;
    bool is_users; /* and not a package's, a translator's or unknown */
} Location;

Location files_locate(Files *files, Position position);
/* The first of these that is the user's, or else the last. */
Site files_locate_stack(Files *files, const Position *stack, size_t count);
/* What the user called the function that starts there. It lasts as long as `files` and `name`. */
const char *files_function_name(Files *files, Position start, const char *name);

/* A RECORD_SOURCE for each file that has been located, and a warning for each bad map. */
void files_write(const Files *files, RecordSink sink);
