/* Binary search over anything that is in order and has indexes. */
#pragma once

#include <stddef.h>

/* Has the effect of `while (index < end && condition) index++`, in logarithmic time. `index` is a
   size_t variable that `condition` reads. Once `condition` is false, it must be false for all later
   indexes. */
#define BISECT_WHILE(index, end, condition)                                                        \
    do {                                                                                           \
        size_t bisect_low = (index), bisect_high = (end);                                          \
        while (bisect_low < bisect_high) {                                                         \
            (index) = bisect_low + (bisect_high - bisect_low) / 2;                                 \
            if (condition)                                                                         \
                bisect_low = (index) + 1;                                                          \
            else                                                                                   \
                bisect_high = (index);                                                             \
        }                                                                                          \
        (index) = bisect_low;                                                                      \
    } while (0)
