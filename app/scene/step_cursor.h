/* Where step mode stands in a run. A plain value: zero is the first step, at rest. */
#pragma once

#include "engine/explain/steps.h"

/* At the usual speed, how long a step is shown, and for how much of that its entries move. */
#define STEP_DWELL (1600 * MILLISECOND)
#define STEP_TRAVEL (450 * MILLISECOND)

typedef struct {
    size_t first, count;
} StepRange;

typedef struct {
    int pane; /* which page is shown, if there are two */
    size_t index;
    /* Entries move from where step `from` has them. The share of that time still to go is
       `travel`: 1 as they set off, 0 at rest. */
    size_t from;
    float travel;

    Stride stride;
    bool playing;
    int speed;        /* each one more doubles it */
    StepRange zoomed; /* what the timeline shows; a count of 0 is the whole run */
} StepCursor;

/* `total` is the number of steps in the run so far. */

/* Sets off for a step, or for the last. The timeline keeps it in view. */
void step_cursor_go(StepCursor *cursor, size_t index, size_t total);
void step_cursor_move(StepCursor *cursor, const Steps *steps, Stride stride, bool forwards);
/* Lets time pass for the entries on their way. */
void step_cursor_travel(StepCursor *cursor, Nanos elapsed);

/* Makes it faster or slower. Past either end it stays there, or `wraps` to the other. */
void step_cursor_change_speed(StepCursor *cursor, int change, bool wraps);
double step_cursor_speed(const StepCursor *cursor);
Nanos step_cursor_dwell(const StepCursor *cursor);

StepRange step_cursor_shown(const StepCursor *cursor, size_t total);
/* The step at a share of the timeline's width. */
size_t step_cursor_step_at(const StepCursor *cursor, double share, size_t total);
/* Shows `factor` times fewer steps, and keeps step `anchor` where it is. */
void step_cursor_zoom(StepCursor *cursor, double factor, size_t anchor, size_t total);
/* Moves the timeline along by a share of its width. */
void step_cursor_pan(StepCursor *cursor, double share, size_t total);
