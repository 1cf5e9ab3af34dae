/* What the parts of the printed report are made of. */
#pragma once

#include "app/terminal/phrase.h"
#include "app/terminal/terminal.h"
#include "engine/trace/report/report.h"

#include <stdio.h>

enum { ROWS_SHOWN = 5 };

/* What a row of the summary starts with. */
typedef enum {
    ROW_CONTINUED,
    ROW_FRAMES,
    ROW_PARTIAL,
    ROW_FREEZE,
    ROW_BLOCK,
    ROW_INPUT,
    ROW_RUNS,
    ROW_ENDED,
    ROW_LOOP_DELAY,
    ROW_NEVER_PAINTED,
    ROW_REQUESTS,
    ROW_WAITING,
    ROW_ANSWERED,
    ROW_WINDOW,
    ROW_LABEL_COUNT
} RowLabel;

/* Padded to the longest label of the language. */
void print_label(FILE *out, RowLabel label);
#define print_row(out, label, ...)                                                                 \
    (print_label(out, label), phrase_print_line(out, "", __VA_ARGS__))
/* The text between this style's escapes, for the caller to free. It frees `text`. */
char *styled(FILE *out, TextStyle style, char *text);
/* A line with `before` and a translated sentence. */
void print_sentence(FILE *out, const char *before, const char *sentence);
void print_heading(FILE *out, const char *heading);
/* A line with the place and its code, or nothing if the place is unknown. */
void print_origin(FILE *out, Origin origin);
/* How many of `total` rows were not shown, if any. */
void print_rest(FILE *out, size_t total);
