/* The steps of a run, and what the step view has to know of the run as a whole. */
#pragma once

#include "app/scene/demand.h"
#include "app/scene/repeats.h"

enum { OUTLINE_LINES = 16, OUTLINE_PICTURE_HEIGHT = 240 };

typedef struct {
    size_t step; /* that prints it */
    char *text;  /* its start, on one line */
} PrintedLine;

typedef struct {
    size_t first, count;
} StepRange;

typedef struct {
    Trace *trace;
    Steps *steps;

    PrintedLine lines[OUTLINE_LINES]; /* the console's first */
    size_t line_count;
    size_t printed; /* how many steps print */
    /* Lists of steps, as size_t in order: those that print or report, those at which a click or a
       key is handled, and those that open a passage. */
    GArray *outputs, *inputs, *passages;
    Repeats *repeats;
    GHashTable *names; /* that outline_passage_name has found */
    /* At any time in the run, so that no panel comes and goes between steps. */
    bool has_picture;
    float picture_height; /* of the tallest content, up to OUTLINE_PICTURE_HEIGHT */
    Demand demand;

    size_t steps_read, records_read;
} Outline;

/* Keeps a reference to `trace`. */
Outline *outline_new(Trace *trace);
void outline_free(Outline *outline); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* Reads what has been appended to the trace. */
void outline_update(Outline *outline);

/* How many steps of one of its lists come before step `index`. */
size_t outline_count_before(const GArray *list, size_t index);
/* The callback, paint or wait that a step belongs to, with what follows it up to the next. */
StepRange outline_passage(const Outline *outline, size_t index);
/* What to call the passage that opens at this step. It lasts as long as the outline. */
const char *outline_passage_name(const Outline *outline, size_t first);

/* The step of the next input after `index`, or of the last before it. `index` if there is none. */
size_t outline_next_input(const Outline *outline, size_t index, bool forwards);
