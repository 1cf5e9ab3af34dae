/* The installed files that are made from the program's own tables, so that they cannot go stale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The build runs `loopscope GENERATE_ARGUMENT FOLDER`. */
#define GENERATE_ARGUMENT "--internal-generate"

/* Writes loopscope.1, loopscope.bash and the theme folder icons/hicolor into `folder`. */
bool generated_files_write(const char *folder, GError **error);

/* The caller frees these. */
char *manual_page_text(void);
char *completion_text(void);
