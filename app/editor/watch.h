/* Says when files may have changed, however they were saved: in place, by a rename, or through a
   link. It watches their folders, on a thread of its own. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Watch Watch;

/* `wake` is called on that thread, and never once watch_free has returned. */
Watch *watch_new(void (*wake)(void *context), void *context);
void watch_free(Watch *watch);

/* Every change from when this returns is seen. Adding a file again costs little. */
bool watch_add(Watch *watch, const char *path, GError **error);
/* Forgets every file. */
void watch_clear(Watch *watch);

/* Whether a file has changed since the last call, and has then been left alone for a moment: an
   editor may save in several steps. */
bool watch_take_change(Watch *watch);
