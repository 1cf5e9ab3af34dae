/* A page's time. Each of its threads has a Clock, and they all tell the same time. */
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>

typedef enum {
    CLOCK_MODE_REAL,    /* the monotonic clock */
    CLOCK_MODE_VIRTUAL, /* the CPU time of the busiest thread, plus waits, which are skipped */
    CLOCK_MODE_PACED,   /* the same, but a wait really takes its time, for a user who is watching */
    CLOCK_MODE_MANUAL,  /* only waits and clock_advance move it; for tests */
} ClockMode;

typedef struct Clock Clock;

/* Reads 0 until clock_start. */
Clock *clock_new(ClockMode mode);
/* A clock for another thread, which counts as busy until that thread first sleeps. */
Clock *clock_fork(Clock *clock);
/* Forks go first. */
void clock_free(Clock *clock);
/* Called by the thread that will use the clock. The first call makes now time 0. */
void clock_start(Clock *clock);

bool clock_is_real(const Clock *clock);
/* CLOCK_MONOTONIC at time 0. */
Nanos clock_epoch(const Clock *clock);
Nanos clock_now(Clock *clock);
/* The time, for any thread. */
Nanos clock_peek(Clock *clock);
/* How much CPU the calling thread has had. Only a real clock can run ahead of it. */
Nanos clock_cpu_time(Clock *clock);

/* These do nothing to a real clock. While it is paused, work is free. Pauses nest. */
void clock_pause(Clock *clock);
void clock_resume(Clock *clock);
void clock_advance(Clock *clock, Nanos duration);

/* While a hold stands, waits take their real time, because something that cannot be hurried is on
   its way. `change` is 1 or -1. */
void clock_hold(Clock *clock, int change);

/* Not for a real clock. Returns at `deadline`, or sooner after clock_wake from any thread. */
void clock_sleep(Clock *clock, Nanos deadline);
void clock_wake(Clock *clock);
