/* What the player says, in the chosen language. It has no words of its own. */
#pragma once

#include "engine/base/json_fields.h"

/* A new object, from the keys that the player uses to templates, in which it fills in each %s. */
json_t *player_words(void);
/* A new array: the name and meaning of each Term. */
json_t *player_terms(void);
