/* The operating system's side of a page. A thread of its own starts the process, listens for its
   doorbell and reaps it, so that the caller waits for none of this. */
#pragma once

#include "app/page/protocol.h"

#include <glib.h>

typedef struct Child Child;

typedef struct {
    int error;  /* of libuv, if it could not be started */
    int signal; /* that ended it */
    int status;
} ChildEnd;

/* `fds` become PAGE_FD_LAUNCH and onwards; the caller keeps its own. `wake` may be NULL. It is
   called on the child's thread at each ring of the doorbell, and at the end. */
Child *child_start(const int fds[], void (*wake)(void *), void *context, GError **error);
/* False while the process exists. */
bool child_ended(Child *child, ChildEnd *end);
void child_kill(Child *child);
/* Kills it, stops calling `wake`, and lets its thread finish alone. Accepts NULL. */
void child_release(Child *child);

/* Kills every page that is left and waits until each is gone. For the end of the program. */
void children_finish(void);
