/* Translated words in a terminal's lines, which run left to right so that columns and code line up.
   In a right-to-left language a phrase is isolated as a whole, and so is each %s in it. */
#pragma once

#include "engine/base/language.h"

#include <glib.h>
#include <stdio.h>

/* The caller frees these. */
char *phrase_whole(const char *text);
char *phrase_new(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Phrases with commas between them. */
char *phrase_list(const GPtrArray *phrases);
/* `before`, the phrase and a newline. */
void phrase_print_line(FILE *out, const char *before, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* A line of loopscope's own on stderr. */
#define phrase_say(...) phrase_print_line(stderr, "loopscope: ", __VA_ARGS__)
/* The text, and spaces up to this many cells. */
void phrase_print_padded(FILE *out, const char *text, size_t width);
