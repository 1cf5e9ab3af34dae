/* Writes a file that may be too large to build in memory, without ever leaving half of one. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* `write` fills a file beside `path`, which then takes its place. A device, a pipe or a link is
   written through. */
bool whole_file_write(const char *path, void (*write)(FILE *file, const void *context),
                      const void *context, GError **error);
