/* Keeps code in its order where its names and strings run from right to left. */
#pragma once

#include "app/gfx/text.h"

/* A text with Unicode's invisible directional marks added to its spans of code. Each such span
   then runs from left to right, and leaves the words around it in place. Inside it, each name and
   each string runs its own way, as does a span that is known to be one token. */
typedef struct {
    GString *text;
    GArray *origins; /* of uint32_t: each byte's place in the original. NULL if nothing was added */
} Directed;

/* `valid` is the text of `text`, as valid UTF-8. */
Directed directed_new(const char *valid, const Text *text);
void directed_clear(Directed *directed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Directed, directed_clear)

/* Whether it starts with a quotation mark of any language, after any end of an isolate. */
bool closes_quotation(const char *text);
/* The text's first letter decides. */
bool begins_right_to_left(const char *text);
/* A copy of someone's own words in which, among right-to-left letters, the brackets of f() or a[]
   stay after their name. The caller frees it. */
char *with_calls_whole(const char *words);
/* The text with its direction and its side settled. In a right-to-left language, words that have
   such a letter run that way. Code never does. */
Text text_in_language(const Text *text);

/* From a byte of the original to one of the directed text, and back. */
uint32_t directed_byte(const Directed *directed, uint32_t original);
uint32_t directed_origin(const Directed *directed, uint32_t byte);
