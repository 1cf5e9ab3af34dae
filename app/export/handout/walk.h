/* Goes through a run's steps, and keeps what the step view would show at each. A long run loses the
   steps that repeat, and then its latest. */
#pragma once

#include "app/export/handout/parts.h"

typedef struct Walk Walk;

/* Borrows the outline, which has all its steps. */
Walk *walk_new(Studio studio, const Outline *outline, GError **error);
void walk_free(Walk *walk); /* Accepts NULL. */

/* Takes one step. Returns whether there are more. */
bool walk_advance(Walk *walk);
bool walk_lacks_pictures(const Walk *walk);
/* Gives a run its "steps", and its "prediction" if it prints lines that differ. */
void walk_put(Walk *walk, json_t *run);
