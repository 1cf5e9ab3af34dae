/* What the files share that cut a trace into steps. A step opens with a cause, such as a line, and
   takes in its effects until the next one opens. */
#pragma once

#include "engine/explain/steps_private.h"

static inline bool is_output(const Record *record) {
    return record->type == RECORD_CONSOLE || record->type == RECORD_PROBLEM;
}

/* cut_rows.c */
OpenJob *cut_job_at(const Steps *steps, size_t depth);
size_t cut_count_unannounced(const Steps *steps);
const ThreadState *cut_thread_after(const Steps *steps, size_t records);
void cut_close(Steps *steps, Nanos until);
void cut_take_in(Steps *steps, const Stored *stored);
StepRow *cut_open(Steps *steps, StepType type, Site site, const Stored *stored);
bool cut_is_open_as(const Steps *steps, StepType type);
/* `stored` ends a silence, with something that could run from `runnable` on. */
void cut_tell_of_wait(Steps *steps, const Stored *stored, Nanos runnable);
/* An errand of the host's gets a step only once it does something that the page's author would
   recognise. */
StepRow *cut_announce(Steps *steps, StepType type, Site site, const Stored *stored);

/* cut_lines.c */
/* A step of whatever the call on top of the stack is running, as it was before `stored`. */
StepRow *cut_open_running_line(Steps *steps, Site site, const Stored *stored);
void cut_stay_untraced(Steps *steps, const Stored *stored);
/* Untraced code still gets a step for each line that prints, or that does something new. */
void cut_open_for_untraced_effect(Steps *steps, const Stored *stored);
/* Notes where the page's code is. */
void cut_follow_step(Steps *steps, const Stored *stored);
void cut_apply_step(Steps *steps, const Stored *stored);
/* In a trace with no values: the running line has not repeated, though the open step has. */
bool cut_fold_is_over(const Steps *steps);
