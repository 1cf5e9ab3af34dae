/* The HTML files of an export. Each begins with a checksum of the rest, so that one that has been
   edited is known to be the user's. */
#pragma once

#include "app/page/lesson.h"
#include "engine/base/json_fields.h"

/* Fails if `path` holds anything but an export as it was written. */
bool document_may_replace(const char *path, GError **error);

/* Both check that first. */
bool document_save_player(const char *title, const json_t *handout, const char *path,
                          GError **error);
/* A list of these Lessons, which links to each by document_name_of. */
bool document_save_index(const GPtrArray *lessons, const char *path, GError **error);

#define DOCUMENT_INDEX "index.html"
/* A lesson's file in a course. The caller frees it. */
char *document_name_of(const GPtrArray *lessons, size_t index);
