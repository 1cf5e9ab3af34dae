/* A state's table of waiting jobs, as state.c changes it. Readers and checkpoints use state.h. */
#pragma once

#include "engine/trace/state.h"

/* NULL if no such job waits. */
Pending *pending_find(const State *state, uint8_t lane, JobId id);
/* Replaces a job of the same id. */
Pending *pending_add(State *state, const Stored *stored, Nanos due);
/* `pending` may be NULL. Others may then change their slots. */
void pending_remove(State *state, Pending *pending);

/* A reloaded page leaves reactions behind whose promises will never settle. */
void pending_forget_reactions(State *state);

void pending_apply_ready(State *state, const Stored *stored);
void pending_apply_rank(State *state, const Stored *stored);
void pending_apply_work(State *state, const Stored *stored);
