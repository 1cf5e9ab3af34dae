/* When an explainer shows each step: one page's steps after the other's, each for as long as its
   sentence takes to read. */
#pragma once

#include "app/views/scene.h"

typedef struct Explainer Explainer;

Explainer *explainer_new(Trace *const traces[], size_t count);
void explainer_free(Explainer *explainer); /* Accepts NULL. */

size_t explainer_step_count(const Explainer *explainer);
Nanos explainer_length(const Explainer *explainer);
/* Also gives the time on the page's clock of the step that is shown. */
StepCursor explainer_cursor_at(const Explainer *explainer, Nanos time, Nanos *page_time);
