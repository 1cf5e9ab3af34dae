/* The jobs that wait, sorted into their queues. */
#pragma once

#include "engine/trace/state.h"

/* Remembers the last sorting, and redoes only what differs in the next. It serves one trace. */
typedef struct Lineup Lineup;

Lineup *lineup_new(void);
void lineup_free(Lineup *lineup);

/* Fills in the moment's queues, `unlisted_tasks`, `next_due` and each worker's `ready`. Its time
   and its workers must be set. */
void lineup_describe(Lineup *lineup, const State *state, Moment *moment);
