/* The parts of the step view. Each draws cards inside `area`. */
#pragma once

#include "app/views/panels/panels.h"

/* The step that is shown. There must be one. */
typedef struct {
    const Outline *outline;
    size_t index;
    const Moment *moment;
    int pane;
} ShownStep;

/* The call stack and every queue, with entries on their way between them. */
void board_view(Ui *ui, Rect area, const ShownStep *step);
/* The buttons that move the cursor, and the timeline of steps. */
void transport_view(Ui *ui, Rect area, const ShownStep *step);
/* The console's lines, shuffled, for the learner to put in order. */
void predict_view(Ui *ui, Rect area, const Outline *outline);
/* The guess, marked as far as the run has printed. */
void guess_view(Ui *ui, Rect area, const ShownStep *step);
/* A line on how the guess went. */
void verdict_view(Ui *ui, Rect area, const Outline *outline);
