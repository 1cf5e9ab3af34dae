/* The steps of a run, and what the step view has to know of the run as a whole. */
#pragma once

#include "engine/explain/steps.h"

enum { OUTLINE_LINES = 16, OUTLINE_PICTURE_HEIGHT = 240 };

typedef struct {
    size_t step; /* that prints it */
    char *text;  /* its start, on one line */
} PrintedLine;

typedef struct {
    Trace *trace;
    Steps *steps;

    PrintedLine lines[OUTLINE_LINES]; /* the console's first */
    size_t line_count;
    size_t printed; /* how many steps print */
    GArray *inputs; /* of size_t: the steps at which a click or a key is handled, in order */
    /* At any time in the run, so that no panel comes and goes between steps. */
    bool has_picture, has_workers;
    float picture_height; /* of the tallest content, up to OUTLINE_PICTURE_HEIGHT */
    bool has_queued[JOB_KIND_COUNT];

    size_t steps_read, records_read;
} Outline;

/* Keeps a reference to `trace`. */
Outline *outline_new(Trace *trace);
void outline_free(Outline *outline); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* Reads what has been appended to the trace. */
void outline_update(Outline *outline);

/* The step of the next input after `index`, or of the last before it. `index` if there is none. */
size_t outline_next_input(const Outline *outline, size_t index, bool forwards);
