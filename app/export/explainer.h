/* When an explainer shows each step: one page's steps after the other's, each for as long as its
   sentence takes to read. A page that animates has hours of steps, so a run that would pass the
   limit is abridged: a callback that repeats is shown once after each new thing that happens. */
#pragma once

#include "app/scene/scene.h"

enum { LONGEST_EXPLAINER_MINUTES = 20 };

typedef struct Explainer Explainer;

Explainer *explainer_new(Trace *const traces[], size_t count);
void explainer_free(Explainer *explainer); /* Accepts NULL. */

size_t explainer_step_count(const Explainer *explainer);
size_t explainer_steps_left_out(const Explainer *explainer);
Nanos explainer_length(const Explainer *explainer);
/* Also gives the time on the page's clock of the step that is shown. */
StepCursor explainer_cursor_at(const Explainer *explainer, Nanos time, Nanos *page_time);
