/* Writing to a terminal. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* A copy of a user's text that cannot steer a terminal: control characters, newlines and direction
   overrides are spelled out, as \x1b or \n. The caller frees it. */
char *terminal_safe(const char *text);
/* The same, but newlines and tabs are kept. */
char *terminal_safe_lines(const char *text);

/* One line on stdout, in which whatever could steer a terminal is a \u escape. */
void terminal_print_json(const json_t *json);

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_GREEN, STYLE_YELLOW } TextStyle;

/* The escape that starts a style: "" unless `stream` is a terminal and NO_COLOR is unset. */
const char *terminal_style(FILE *stream, TextStyle style);

/* As terminal_safe, but a step's sentence keeps the isolates around its names. */
char *terminal_safe_sentence(const char *sentence);
/* In cells. */
size_t terminal_width(const char *text);
