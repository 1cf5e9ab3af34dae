/* The names that reports and saved traces use. They are promised for ever: add, never change. */
#pragma once

#include "engine/base/words.h"
#include "engine/record/record.h"
#include "engine/record/run_info.h"

extern const char *const host_names[HOST_CHROMIUM + 1];
extern const char *const clock_names[CLOCK_KIND_VIRTUAL + 1];
extern const char *const choice_names[CHOICE_COUNT];
extern const char *const node_phase_names[NODE_PHASE_COUNT];
extern const char *const promise_state_names[PROMISE_REJECTED + 1];
extern const char *const end_reason_names[END_CRASHED + 1];
