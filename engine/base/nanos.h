/* The one unit of time, and the machine's clocks. */
#pragma once

#include <stdint.h>
#include <time.h>

/* Nanoseconds. As an instant it counts from the start of the page, on the page's clock. */
typedef int64_t Nanos;

#define MICROSECOND ((Nanos)1000)
#define MILLISECOND ((Nanos)1000000)
#define SECOND ((Nanos)1000000000)
#define NEVER INT64_MAX

Nanos read_clock(clockid_t id);
/* CLOCK_MONOTONIC, which all processes share. */
Nanos monotonic_time(void);
Nanos thread_cpu_time(void);
/* How often this thread has lost the CPU in the system call of a thread_cpu_time. */
unsigned thread_slow_readings(void);

static inline double nanos_to_ms(Nanos time) {
    return (double)time / MILLISECOND;
}

static inline Nanos nanos_from_ms(double ms) {
    return (Nanos)(ms * MILLISECOND);
}

/* Without a window, vsyncs lie on an exact grid: number 0 is at time 0. */
static inline Nanos grid_time(int64_t number, double hz) {
    return (Nanos)((double)number * SECOND / hz);
}

/* The number of the latest vsync at or before `time`. */
static inline int64_t grid_number(Nanos time, double hz) {
    int64_t next = (int64_t)((double)time * hz / SECOND) + 1;
    while (grid_time(next, hz) > time)
        next--;
    return next;
}
