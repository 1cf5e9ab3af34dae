/* Writes source text to the user's files. A crash leaves the old file or the new one, never half.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Keeps the file's line ends, byte order mark and permissions, and writes through a link. */
bool save_over(const char *path, const char *text, GError **error);

/* These write over nothing, and return the path of the new file. It has the name of `path`, with a
   number if need be, and is in `folder`. */
char *save_empty_file(const char *path, const char *folder, GError **error);
char *save_empty_folder(const char *path, const char *folder, GError **error);
char *save_as_new(const char *path, const char *text, const char *folder, GError **error);
/* Here it is the folder of `path` that is copied, with `text` in place of that file. */
char *save_with_folder(const char *path, const char *text, const char *folder, GError **error);
