/* Where step mode stands in a run. A plain value: zero is the first step, at rest. */
#pragma once

#include "app/scene/trail.h"

/* At the usual speed, how long a step is shown, and for how much of that its entries move. */
#define STEP_DWELL (1600 * MILLISECOND)
#define STEP_TRAVEL (450 * MILLISECOND)

typedef struct {
    int pane; /* which page is shown, if there are two */
    size_t index;
    /* Entries move from where step `from` has them. The share of that time still to go is
       `travel`: 1 as they set off, 0 at rest. */
    size_t from;
    float travel;

    Stride stride;
    bool playing, shows_repeats;
    int speed;        /* each one more doubles it */
    StepRange zoomed; /* the places that the timeline shows; a count of 0 is all of them */
} StepCursor;

Trail step_cursor_trail(const StepCursor *cursor, const Outline *outline);
/* Sets off for a step, even a skipped one, or for the last. The timeline keeps it in view. */
void step_cursor_go_along(StepCursor *cursor, size_t index, const Trail *trail);
/* The same in a run of `total` steps, of which none is skipped. */
void step_cursor_go(StepCursor *cursor, size_t index, size_t total);
/* Lets time pass for the entries on their way. */
void step_cursor_travel(StepCursor *cursor, Nanos elapsed);

/* Makes it faster or slower. Past either end it stays there, or `wraps` to the other. */
void step_cursor_change_speed(StepCursor *cursor, int change, bool wraps);
double step_cursor_speed(const StepCursor *cursor);
Nanos step_cursor_dwell(const StepCursor *cursor);

/* These count in places, and `total` is the length of the trail. */

StepRange step_cursor_shown(const StepCursor *cursor, size_t total);
/* The place at a share of the timeline's width. */
size_t step_cursor_place_at(const StepCursor *cursor, double share, size_t total);
/* Shows `factor` times fewer places, and keeps `anchor` where it is. */
void step_cursor_zoom(StepCursor *cursor, double factor, size_t anchor, size_t total);
/* Moves the timeline along by a share of its width. */
void step_cursor_pan(StepCursor *cursor, double share, size_t total);
