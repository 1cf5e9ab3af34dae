/* The parts of the live view. Each draws inside `area`. */
#pragma once

#include "app/views/panels/panels.h"

/* These two return the height that they took. */
float stack_view(Ui *ui, Rect area, int pane);
float waiting_view(Ui *ui, Rect area, int pane);
/* The host's loop as a ring, beside its queues. */
void loop_view(Ui *ui, Rect area, int pane);
void timeline_view(Ui *ui, Rect area, int pane);
/* Takes the timeline's place while the view is paused. */
void flame_view(Ui *ui, Rect area, int pane);
float timeline_height(const Ui *ui, int pane);
/* What a flood has folded into counts, or else how much time the timeline shows. */
void remarks_view(Ui *ui, Rect area, int pane);

/* Appends to an array of Chip, where like chips in a row become one with a count. */
void add_chip(GArray *chips, Chip chip);
/* Appends chips for a queue, one for each run of like jobs. Returns how many jobs have none. */
int64_t add_queue_chips(Ui *ui, GArray *chips, const Moment *moment, QueueKind queue);
void add_job_chip(Ui *ui, GArray *chips, const MomentJob *job, QueueKind queue);
/* The requests that are out, which add_queue_chips passes over. */
void add_request_chips(Ui *ui, GArray *chips, const Moment *moment);
