/* What a window showed while it was being recorded: one Scene for each swap, to be drawn again
   later. It keeps alive the traces that those scenes need. */
#pragma once

#include "app/export/film.h"

typedef struct Take Take;

Take *take_new(void);
void take_free(Take *take); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Take, take_free)

/* Says that `scene` was on a screen of `hz` vsyncs a second from `time` on. */
void take_add(Take *take, const Scene *scene, Nanos time, double hz);
/* From the first scene's time to the last one's. */
Nanos take_length(const Take *take);

/* These need at least one scene. */

/* At the size of the last scene. It borrows the take. */
Film take_film(const Take *take);
/* Each trace that was shown, once, in the order of their first showing. Borrowed. */
const GPtrArray *take_traces(const Take *take);
