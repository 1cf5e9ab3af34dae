/* SpiderMonkey gives the head of `for (;;)` no line, and reports the statement before it. Samples
   are taken at loop heads, so they would blame that statement for the whole loop. */
#pragma once

#include <glib.h>

/* Maps the last line of code before each such loop to the loop's own. The caller owns it. */
GHashTable *bare_loops_find(const char *text);
/* The line to give a sample that the engine took at `line`. */
guint bare_loops_correct(GHashTable *loops, guint line);
