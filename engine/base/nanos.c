#include "engine/base/nanos.h"

Nanos read_clock(clockid_t id) {
    struct timespec time = {0};
    clock_gettime(id, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

Nanos monotonic_time(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static _Thread_local unsigned slow_readings;

unsigned thread_slow_readings(void) {
    return slow_readings;
}

/* A true reading takes a system call, which a loop that asks for the time would be charged for. The
   monotonic clock takes none, and so soon after a reading the thread has hardly been set aside. */
Nanos thread_cpu_time(void) {
    static const Nanos reading_lasts = 20 * MICROSECOND;
    static _Thread_local Nanos reading, read_at, latest;
    Nanos now = monotonic_time();
    if (now - read_at >= reading_lasts) {
        read_at = now;
        reading = read_clock(CLOCK_THREAD_CPUTIME_ID);
        slow_readings += monotonic_time() - now >= reading_lasts;
    }
    Nanos time = reading + (now - read_at);
    return latest = time > latest ? time : latest;
}
