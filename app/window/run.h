/* Runs a window from start to end, for commands. */
#pragma once

#include "app/page/options.h"

typedef struct {
    Trace *traces[2]; /* of the pages that were open at the end, or NULL; the caller's */
    /* The app's own swaps, and the vsyncs that passed without one while something was moving. */
    int64_t presented, missed;
} WindowResult;

/* Opens `count` of the options' targets from number `first` on, two at most; none opens the
   gallery. Returns when the user closes the window or the pages' time is up. Unless the command is
   interactive, that is as soon as they have ended, and their console is not printed.
   Returns the exit status, or -1 with an error. */
int window_run(const Options *options, size_t first, size_t count, WindowResult *result,
               GError **error);
