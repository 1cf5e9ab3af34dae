/* Text that is in no file of the user's, kept in $XDG_DATA_HOME/loopscope/drafts: one JSON file
   each, as docs/your-code.md describes. */
#pragma once

#include "engine/record/run_info.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* It owns its strings. */
typedef struct {
    char *file;   /* its own; NULL until it has been written */
    char *path;   /* of what was edited, or where pasted code runs */
    char *lesson; /* "crunch/blocking", or NULL */
    char *base;   /* the checksum of the file as the edits began; NULL if there is no file */
    char *text;
    HostKind host;
    bool set_aside; /* replaced by other text, and so not restored unasked */
    int64_t time;   /* of the last change, in microseconds since 1970 */
    FILE *claim;    /* holds a lock while a window edits it */
} Draft;

void draft_free(Draft *draft); /* Accepts NULL. Leaves its file. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* Every Draft, newest first. A file that is damaged, or in a later format, is left as it is, and
   the error names the first such. The array is never NULL. */
GPtrArray *drafts_read(GError **error);

/* Makes this draft the caller's alone, until it is freed. Fails if another window has it. */
bool draft_claim(Draft *draft);
/* Replaces its file in one step, or makes one, and claims it. */
bool draft_write(Draft *draft, GError **error);
/* Call this once the text is safe elsewhere. */
void draft_delete(Draft *draft);
/* Moves its file to the folder `removed`, which is not read. */
bool draft_remove(const Draft *draft, GError **error);
