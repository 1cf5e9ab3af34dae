/* A row of states, each stored as what differs from the one before. A state is a JSON object. A
   change has the keys whose values are new, and null for one that has gone. A list becomes the
   number of items that it keeps from its start, and then the places of the others in `parts`, which
   holds each item once. player/states.js reads this. */
#pragma once

#include "engine/base/json_fields.h"

typedef struct Differences Differences;

Differences *differences_new(void);
void differences_free(Differences *differences); /* Accepts NULL. */

/* Takes over `state`. */
void differences_add(Differences *differences, json_t *state);
/* About how many bytes they take so far. */
size_t differences_size(const Differences *differences);
/* A new object with "parts" and "changes". */
json_t *differences_to_json(const Differences *differences);
