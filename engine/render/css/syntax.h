/* Cuts CSS text into its parts. "Top level" means outside strings and brackets. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A copy, which the caller frees, with comments blanked. Line breaks stay where they were. */
char *css_without_comments(const char *text);

/* The first of the characters `stops` at the top level, or `end`. */
const char *css_find(const char *start, const char *end, const char *stops);

/* A copy without white space at either end. */
char *css_trimmed(const char *start, const char *end);

#define CSS_SPACES " \t\n\r\f"
/* The trimmed, non-empty parts between top-level separators, for g_strfreev. */
char **css_split(const char *text, const char *separators);

/* For "name(arguments)", the arguments, which the caller frees. Otherwise NULL. */
char *css_function_arguments(const char *text, const char *name);

/* One "name: value" as it was written. */
typedef struct {
    char *name;  /* in lower case, unless it is a custom property */
    char *value; /* NULL if there was no colon, or a nested rule; `name` is then what was there */
    bool important;
    const char *position; /* in the text that was read */
} CssEntry;

/* The CssEntries of a block without comments. The array owns their strings. */
GArray *css_read_entries(const char *start, const char *end);

static inline bool css_is_custom_property(const char *name) {
    return name[0] == '-' && name[1] == '-';
}
