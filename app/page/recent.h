/* The files and lessons that were last opened in a window. $XDG_STATE_HOME/loopscope/recent has a
   file: URI on each line, newest first. */
#pragma once

#include <glib.h>

/* The absolute paths of those that are still there. */
GPtrArray *recent_read(void);
/* Nothing depends on the list, so a failure to write it goes unsaid. */
void recent_add(const char *path);
