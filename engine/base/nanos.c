#include "engine/base/nanos.h"

Nanos read_clock(clockid_t id) {
    struct timespec time = {0};
    clock_gettime(id, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

Nanos monotonic_time(void) {
    return read_clock(CLOCK_MONOTONIC);
}

Nanos thread_cpu_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}
