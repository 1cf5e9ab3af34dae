/* The sandbox of a page's process. docs/limits.md says what it promises. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* For good, and before the process has a second thread: Landlock holds only for the thread that
   asks and for those that it starts. The process may then read its root, the files and folders in
   `fonts`, and the system's libraries and data. What this kernel cannot enforce is left out. */
bool confine(const char *root, const char *const *fonts, GError **error);

/* Sentences that say what this kernel cannot enforce, or NULL if there is nothing. */
const char *confinement_shortfall(void);
