/* A progress bar on stderr. These write nothing unless that is a terminal. */
#pragma once

/* `share` goes from 0 to 1. */
void progress_show(const char *activity, double share);
/* Call before anything else is printed. */
void progress_hide(void);
