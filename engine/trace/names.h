/* The names that reports and saved traces use. They are promised for ever: add, never change. */
#pragma once

#include "engine/trace/timeline.h"

extern const char *const host_names[HOST_NODE + 1];
extern const char *const clock_names[CLOCK_KIND_VIRTUAL + 1];
extern const char *const job_kind_names[JOB_KIND_COUNT];
extern const char *const frame_outcome_names[FRAME_DROPPED + 1];
extern const char *const choice_names[CHOICE_COUNT];
extern const char *const node_phase_names[NODE_PHASE_COUNT];
extern const char *const end_reason_names[END_CRASHED + 1];

enum { COUNT_TEXT_SIZE = 32 };
/* "1,234,567". Returns `text`. */
const char *count_text(int64_t count, char text[COUNT_TEXT_SIZE]);

/* Its place in `names`, or -1. `name` may be NULL. */
int name_find(const char *const *names, size_t count, const char *name);
