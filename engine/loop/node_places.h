/* How Node's loop numbers its places. Each phase that it enters has the next rank. */
#pragma once

#include "engine/record/job_kinds.h"
#include "engine/record/place.h"

enum { PHASES_PER_TURN = NODE_PHASE_CLOSE - NODE_PHASE_TIMERS + 1 };

/* Whichever run of this phase comes first once the job is ready. */
static inline Place place_in_any(NodePhase phase) {
    return (Place){.rank = phase, .every = PHASES_PER_TURN};
}

/* The rank of the next run of this phase, for a loop that has reached `rank`. */
static inline int64_t rank_of_next(NodePhase phase, int64_t rank) {
    return place_rank(place_in_any(phase), rank);
}

/* Place.list, for jobs that may have to move together. */
enum { LIST_OF_IMMEDIATES = 1 };

static inline uint32_t list_of_timers(uint64_t number) {
    return (uint32_t)(2 * number + 2);
}

static inline uint32_t list_of_port(uint32_t number) {
    return 2 * number + 1;
}
