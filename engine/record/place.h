/* Where a job stands in its queue. Only a loop knows the rules that give it. A reader sorts by
   rank, then by order, and then by which job became ready first. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t rank;
    int64_t order;
    /* Jobs that share a number other than 0 move together, by one RECORD_RANK. */
    uint32_t list;
    /* If not 0, the rank comes round again at this distance, until the job has joined its queue. */
    uint8_t every;
    /* Among the jobs that have this, none is ready while one of a lower order is not due. */
    uint8_t waits_in_order;
} Place;

/* In a queue that is first in, first out. */
#define PLACE_AT_END ((Place){0})

/* The rank that `place` stands for once the loop has reached the rank `reached`. */
static inline int64_t place_rank(Place place, int64_t reached) {
    if (!place.every || place.rank > reached)
        return place.rank;
    return place.rank + ((reached - place.rank) / place.every + 1) * place.every;
}
