/* "Did you mean": the known word nearest to a mistyped one. */
#pragma once

#include <glib.h>

typedef struct {
    const char *word; /* as it was typed; the rest starts as zero */
    char *best;
    size_t distance;
} Suggestion;

/* Keeps a copy of `candidate` if it is near the word, and nearer than those offered before. */
void suggestion_offer(Suggestion *suggestion, const char *candidate);
/* Frees it, and returns "Did you mean 'BEST'?", or else a copy of `otherwise`. */
char *suggestion_finish(Suggestion *suggestion, const char *otherwise);
