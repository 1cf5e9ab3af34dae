/* The code that a handout shows: each file that a state points into, cut into coloured pieces. Of a
   long file it keeps the lines around those that run. */
#pragma once

#include "app/export/handout/parts.h"

Sources *sources_new(void);
void sources_free(Sources *sources); /* Accepts NULL. */

/* Gives a state its file and line. A site with no line stays in `*file`, which is updated. */
void sources_put_site(Sources *sources, Trace *trace, Site site, uint32_t *file, json_t *state);
/* A new array. A state's "file" is a place in it. */
json_t *sources_to_json(const Sources *sources);
