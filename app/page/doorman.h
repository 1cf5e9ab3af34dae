/* The app's side of a page's door (engine/host/door.h). It listens and answers on threads of its
   own, and ends when the page's end of the socket closes. */
#pragma once

#include "app/page/page_process.h"

/* Returns the page's end for the caller to close, or -1 with an error. */
int doorman_start(const PageOptions *options, const RunInfo *run, GError **error);
/* Waits for the doormen of pages that have gone. For the end of the program. */
void doormen_finish(void);
