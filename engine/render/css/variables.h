/* Custom properties and var(). */
#pragma once

#include "engine/dom/css_tokens.h"

/* A new table from names to text: `inherited`, which may be NULL, overlaid with the CssTokens in
   `declared`, whose own var()s are filled in. Those that refer to themselves or to nothing are
   left out. Empties `declared`. */
GHashTable *variables_compute(GHashTable *inherited, GHashTable *declared);

/* `value` with each var() filled in. NULL if one has no value, or the result would be huge.
   `variables` may be NULL. */
CssTokens *variables_substitute(GHashTable *variables, CssSpan value);
