/* The stretches of a run that only repeat what it has shown, such as an animation's frames. A
   passage is a callback, or one step between callbacks. It repeats if it takes the same way through
   the code as one that came after the last new thing. */
#pragma once

#include "engine/explain/steps.h"

typedef struct {
    size_t first, count; /* of its steps */
    size_t before;       /* how many steps the earlier stretches hold */
} Stretch;

typedef struct Repeats Repeats;

Repeats *repeats_new(void);
void repeats_free(Repeats *repeats); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repeats, repeats_free)

/* Takes each step in turn. A passage with a step that `is_news` never repeats. */
void repeats_add(Repeats *repeats, const Step *step, bool is_news);

/* They are in order, and never touch. Only the last may still grow. */
size_t repeats_count(const Repeats *repeats);
Stretch repeats_get(const Repeats *repeats, size_t number);
/* How many steps they hold in all. */
size_t repeats_total(const Repeats *repeats);
/* The number of the first that ends after step `index`, or repeats_count. */
size_t repeats_find(const Repeats *repeats, size_t index);
/* The one that holds this step; its count is 0 if none does. */
Stretch repeats_around(const Repeats *repeats, size_t index);

/* Whether it starts a callback, or stands for a paint, a wait or the end. */
bool step_opens_passage(const Step *step);
