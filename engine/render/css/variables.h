/* Custom properties and var(). Tables map names to text. */
#pragma once

#include <glib.h>

/* A new table: `inherited`, which may be NULL, overlaid with `declared`, whose own var()s are
   filled in. Those that refer to themselves or to nothing are left out. Empties `declared`. */
GHashTable *variables_compute(GHashTable *inherited, GHashTable *declared);

/* `text` with each var() filled in, which the caller frees. NULL if one has no value, or the
   result would be huge. `variables` may be NULL. */
char *variables_substitute(GHashTable *variables, const char *text);
