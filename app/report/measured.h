/* What `measure` makes of its pages: a terminal report, a CSV file and a plot. */
#pragma once

#include "engine/base/words.h"
#include "engine/trace/report/report.h"

#include <stdio.h>

/* From the best to the worst. */
typedef enum { ENDED_DONE, ENDED_TIME, ENDED_ERROR, ENDED_STOPPED } Ending;

/* What a gate can hold a run to: a count of frames, and two times. */
typedef enum { FIGURE_DROPPED, FIGURE_FREEZE, FIGURE_INPUT, FIGURE_COUNT } Figure;

typedef struct {
    int64_t least, median, most;
} Spread;

/* Of several runs of one page. */
typedef struct {
    int count, reported; /* the second counts from 1 */
    int cut_short;       /* threw, or were stopped */
    Spread spreads[FIGURE_COUNT];
} Runs;

typedef struct {
    char *name; /* for a heading or a row */
    Trace *trace;
    Report *report;
    Nanos from; /* the report leaves out what came before */
    Runs runs;  /* all zero after a single one */
    bool in_window;
    int64_t window_presented, window_missed; /* the app's own swaps */
} Measured;

/* How a page failed, in English that is still to be translated. */
typedef struct {
    const char *cell, *sentence, *warning; /* for the comparison, the report and the plot */
} Failure;

Ending measured_ending(const Measured *page);
/* NULL if its figures are those of a whole run. */
const Failure *measured_failure(const Measured *page);
/* -1 for FIGURE_INPUT if it got none. */
int64_t measured_figure(const Measured *page, Figure figure);
/* Adds `ended`, `slowest_input_ms`, and where they apply `from_ms` and `runs`. */
void measured_add_json(json_t *json, const Measured *page);
/* The lines of a report's summary that tell the same. */
void measured_print_outcome(FILE *out, const Measured *page);

void measured_print(FILE *out, const Measured *page);
void measured_print_comparison(FILE *out, const Measured *pages, size_t count);
bool measured_write_csv(const char *path, const Measured *pages, size_t count, GError **error);
bool measured_write_plot(const char *path, const Measured *pages, size_t count, GError **error);

/* "browser loop, real clock, 60 Hz vsync from a timer". The caller frees it. */
char *measured_conditions(const Measured *page);
