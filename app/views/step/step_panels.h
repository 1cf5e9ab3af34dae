/* The parts of the step view. Each draws cards inside `area`. */
#pragma once

#include "app/views/panels/panels.h"

/* What happens in the step, and why. */
void sentence_view(Ui *ui, Rect card, const ShownStep *step);
/* The calls, queues and promises, with entries on their way between them. Returns whether it had
   room for Node's ring. */
bool board_view(Ui *ui, Rect area, const ShownStep *step);
void ring_card(Ui *ui, Rect card, int pane);
/* The buttons that move the cursor, and the timeline of steps. */
void transport_view(Ui *ui, Rect area, const ShownStep *step);
/* The console's lines, shuffled, for the learner to put in order. */
void predict_view(Ui *ui, Rect area, const Outline *outline);
/* The guess, marked as far as the run has printed. */
void guess_view(Ui *ui, Rect area, const ShownStep *step);
/* A line on how the guess went. */
void verdict_view(Ui *ui, Rect area, const Outline *outline);

/* Words that an exported page has too. */

const char *tray_title(TrayKind kind);
/* "at 101.0 ms", after Node's phase if there is one. */
const char *clock_words(Ui *ui, const ShownStep *step);
/* NULL if the job is neither running nor in sight in a queue. */
const MomentJob *job_of(const Moment *moment, JobId id);
/* Where a job, which may be NULL, was registered. The brackets hold the link. */
const char *origin_words(Ui *ui, const MomentJob *job, const char *number);
