/* What a page's process is given of the user's system, apart from its root. */
#pragma once

#include <glib.h>

/* The caller frees it. */
GStrv provisions_environment(void);

/* Paths with a NUL after each: the fonts, and fontconfig's settings and caches. The first call
   takes some milliseconds, and renews a stale cache, which a page could not. */
const GString *provisions_fonts(void);
