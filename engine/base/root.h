/* The one rule of which files a page may have. The page's process asks it, and so does the app
   whenever it acts for a page. A root is an absolute folder with its links resolved, and a path is
   absolute and need not exist. Any thread may call. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* False if `path`, or a link in it, leads out of the root or to something that the root hides. The
   error gives the --root that would work, if one would. */
bool root_allows(const char *root, const char *path, GError **error);
/* The whole of a regular file that the root allows, followed by a NUL. `size` may be NULL. */
char *root_read(const char *root, const char *path, size_t max_bytes, size_t *size, GError **error);
/* The narrowest root that holds this one and allows `path`, or NULL if there is none. */
char *root_widened(const char *root, const char *path);

/* "--root FOLDER", as a shell wants it. */
char *root_option(const char *root);

/* Whether it is the home folder or above it. Such a root hides some of what it holds. */
bool root_holds_home(const char *root);
/* Whether such a root hides this path inside it, by its name alone. */
bool root_hides(const char *root, const char *path);

/* Resolves the links in as much of `path` as exists. */
char *path_resolved(const char *path);
/* These two go by names alone. A folder is within itself. */
bool path_is_within(const char *path, const char *folder);
char *path_from(const char *folder, const char *path); /* such as "../lib.js" */
