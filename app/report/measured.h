/* What `measure` makes of its pages: a terminal report, a CSV file and a plot. */
#pragma once

#include "engine/base/words.h"
#include "engine/trace/report/report.h"

#include <stdio.h>

typedef struct {
    char *name; /* for a heading or a row */
    Trace *trace;
    Report *report;
    bool in_window;
    int64_t window_presented, window_missed; /* the app's own swaps */
} Measured;

void measured_print(FILE *out, const Measured *page);
void measured_print_comparison(FILE *out, const Measured *pages, size_t count);
bool measured_write_csv(const char *path, const Measured *pages, size_t count, GError **error);
bool measured_write_plot(const char *path, const Measured *pages, size_t count, GError **error);

/* "browser loop, real clock, 60 Hz vsync from a timer". The caller frees it. */
char *measured_conditions(const Measured *page);
