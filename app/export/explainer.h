/* When a video shows each step, one page's steps after the other's. */
#pragma once

#include "app/scene/scene.h"

enum { LONGEST_EXPLAINER_MINUTES = 20 };

typedef struct Explainer Explainer;

/* Each step stays for as long as its sentence takes to read. A page that animates has hours of
   steps, so a run that would pass the limit leaves out what repeats. */
Explainer *explainer_new(Trace *const traces[], size_t count);
/* A short film of a brief script, at the pace of Play. Where time is short it keeps to the steps
   that start or queue a callback or print, and then hurries. `length` may be 0. */
Explainer *explainer_new_tour(Trace *const traces[], size_t count, Nanos length);
void explainer_free(Explainer *explainer); /* Accepts NULL. */

size_t explainer_step_count(const Explainer *explainer);
size_t explainer_steps_left_out(const Explainer *explainer);
Nanos explainer_length(const Explainer *explainer);
/* For one page: when the first step from this index on is shown, or else the explainer's length. */
Nanos explainer_time_of_step(const Explainer *explainer, size_t index);
/* Also gives the time on the page's clock of the step that is shown. */
StepCursor explainer_cursor_at(const Explainer *explainer, Nanos time, Nanos *page_time);
