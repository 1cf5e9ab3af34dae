/* Runs a page in the installed Chromium. */
#pragma once

#include "app/page/page_process.h"

/* Returns the trace once the run is over and the browser has gone, or NULL with an error. The
   observer sees the console as it comes, and all else at the end. Signals that interrupt.h holds
   back end the run. */
Trace *chromium_run(const PageOptions *options, GError **error);
