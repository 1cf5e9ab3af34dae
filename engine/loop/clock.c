#include "engine/loop/clock.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

/* How often a sleeping thread looks at the CPU time of the busy ones. */
#define WATCH_PERIOD (250 * MICROSECOND)

typedef struct {
    ClockMode mode;
    _Atomic Nanos epoch;
    _Atomic Nanos latest;     /* the furthest that any thread has got */
    _Atomic Nanos next_alarm; /* the earliest deadline of a sleeping thread */
    GMutex lock;              /* guards `clocks` and their sleep */
    GCond changed;
    GPtrArray *clocks;
    int holds;
} SharedTime;

struct Clock {
    SharedTime *shared;
    clockid_t cpu_clock;
    _Atomic Nanos offset; /* the time, less the thread's CPU time unless it is paused */
    atomic_int pauses;
    bool asleep, woken;
    Nanos deadline;
};

static Clock *join(SharedTime *shared) {
    Clock *clock = g_new0(Clock, 1);
    clock->shared = shared;
    clock->pauses = shared->mode == CLOCK_MODE_MANUAL ? 2 : 1; /* clock_start undoes one */
    g_mutex_lock(&shared->lock);
    g_ptr_array_add(shared->clocks, clock);
    g_mutex_unlock(&shared->lock);
    return clock;
}

Clock *clock_new(ClockMode mode) {
    SharedTime *shared = g_new0(SharedTime, 1);
    shared->mode = mode;
    shared->next_alarm = NEVER;
    shared->clocks = g_ptr_array_new();
    g_mutex_init(&shared->lock);
    g_cond_init(&shared->changed);
    return join(shared);
}

Clock *clock_fork(Clock *clock) {
    return join(clock->shared);
}

void clock_free(Clock *clock) {
    SharedTime *shared = clock->shared;
    g_mutex_lock(&shared->lock);
    g_ptr_array_remove(shared->clocks, clock);
    bool was_last = shared->clocks->len == 0;
    g_cond_broadcast(&shared->changed);
    g_mutex_unlock(&shared->lock);
    g_free(clock);
    if (!was_last)
        return;
    g_ptr_array_unref(shared->clocks);
    g_cond_clear(&shared->changed);
    g_mutex_clear(&shared->lock);
    g_free(shared);
}

void clock_start(Clock *clock) {
    Nanos unset = 0;
    atomic_compare_exchange_strong(&clock->shared->epoch, &unset, monotonic_time());
    pthread_getcpuclockid(pthread_self(), &clock->cpu_clock);
    clock_resume(clock);
}

bool clock_is_real(const Clock *clock) {
    return clock->shared->mode == CLOCK_MODE_REAL;
}

Nanos clock_epoch(const Clock *clock) {
    return clock->shared->epoch;
}

static Nanos real_now(const Clock *clock) {
    Nanos epoch = atomic_load_explicit(&clock->shared->epoch, memory_order_relaxed);
    return epoch ? monotonic_time() - epoch : 0;
}

/* Returns the latest time, which is `time` unless another thread is ahead. */
static Nanos publish(SharedTime *shared, Nanos time) {
    Nanos latest = shared->latest;
    while (latest < time && !atomic_compare_exchange_weak(&shared->latest, &latest, time))
        continue;
    return MAX(latest, time);
}

/* A thread that runs ahead of a sleeper's alarm waits for it to get up, so that a slow wake-up on a
   busy machine takes no page time. */
static void let_sleepers_wake(Clock *clock, Nanos now) {
    SharedTime *shared = clock->shared;
    clock_pause(clock);
    g_mutex_lock(&shared->lock);
    g_cond_broadcast(&shared->changed);
    while (shared->next_alarm <= now)
        g_cond_wait(&shared->changed, &shared->lock);
    g_mutex_unlock(&shared->lock);
    clock_resume(clock);
}

Nanos clock_now(Clock *clock) {
    if (clock_is_real(clock))
        return real_now(clock);
    Nanos own = clock->offset + (clock->pauses ? 0 : thread_cpu_time());
    Nanos now = publish(clock->shared, own);
    if (now > own)
        clock->offset += now - own;
    if (now >= clock->shared->next_alarm)
        let_sleepers_wake(clock, now);
    return now;
}

/* With the lock held. Returns whether any thread is awake. */
static bool follow_busy_threads(SharedTime *shared) {
    bool any = false;
    for (guint i = 0; i < shared->clocks->len; i++) {
        Clock *clock = shared->clocks->pdata[i];
        any |= !clock->asleep || clock->woken;
        /* Pausing changes both fields, so a reading counts only if they held still around it. */
        Nanos offset = clock->offset;
        if (clock->asleep || clock->pauses)
            continue;
        Nanos cpu = read_clock(clock->cpu_clock);
        if (!clock->pauses && clock->offset == offset)
            publish(shared, offset + cpu);
    }
    return any;
}

Nanos clock_peek(Clock *clock) {
    if (clock_is_real(clock))
        return real_now(clock);
    g_mutex_lock(&clock->shared->lock);
    follow_busy_threads(clock->shared);
    g_mutex_unlock(&clock->shared->lock);
    return clock->shared->latest;
}

Nanos clock_cpu_time(Clock *clock) {
    return clock_is_real(clock) ? thread_cpu_time() : clock_now(clock);
}

void clock_pause(Clock *clock) {
    if (!clock_is_real(clock) && clock->pauses++ == 0)
        clock->offset += thread_cpu_time();
}

void clock_resume(Clock *clock) {
    if (clock_is_real(clock))
        return;
    if (clock->pauses == 1)
        clock->offset -= thread_cpu_time();
    clock->pauses--;
}

void clock_advance(Clock *clock, Nanos duration) {
    clock->offset += duration;
}

static void update_alarm(SharedTime *shared) {
    Nanos alarm = NEVER;
    for (guint i = 0; i < shared->clocks->len; i++) {
        const Clock *clock = shared->clocks->pdata[i];
        if (clock->asleep)
            alarm = MIN(alarm, clock->deadline);
    }
    shared->next_alarm = alarm;
    g_cond_broadcast(&shared->changed);
}

static void wait_for_change(SharedTime *shared, Nanos at_most) {
    g_cond_wait_until(&shared->changed, &shared->lock,
                      g_get_monotonic_time() + at_most / MICROSECOND + 1);
}

void clock_hold(Clock *clock, int change) {
    g_mutex_lock(&clock->shared->lock);
    clock->shared->holds += change;
    g_cond_broadcast(&clock->shared->changed);
    g_mutex_unlock(&clock->shared->lock);
}

static bool is_paced(const SharedTime *shared) {
    return shared->mode == CLOCK_MODE_PACED || shared->holds > 0;
}

/* Every thread is asleep, and this one's alarm is the first. */
static void skip_to(SharedTime *shared, Nanos alarm) {
    if (is_paced(shared)) {
        Nanos from = shared->latest;
        Nanos began = monotonic_time();
        wait_for_change(shared, MIN(alarm - from, SECOND));
        alarm = MIN(alarm, from + monotonic_time() - began);
    }
    publish(shared, alarm);
}

void clock_sleep(Clock *clock, Nanos deadline) {
    SharedTime *shared = clock->shared;
    clock_pause(clock);
    publish(shared, clock->offset);
    g_mutex_lock(&shared->lock);
    clock->asleep = true;
    clock->deadline = deadline;
    update_alarm(shared);
    for (;;) {
        bool others_are_busy = follow_busy_threads(shared);
        if (clock->woken || shared->latest >= deadline)
            break;
        bool is_first = deadline == shared->next_alarm;
        if (others_are_busy && deadline != NEVER)
            wait_for_change(shared, WATCH_PERIOD);
        else if (!others_are_busy && is_first && (deadline != NEVER || is_paced(shared)))
            skip_to(shared, deadline);
        else
            g_cond_wait(&shared->changed, &shared->lock);
    }
    clock->asleep = clock->woken = false;
    clock->offset = shared->latest;
    update_alarm(shared);
    g_mutex_unlock(&shared->lock);
    clock_resume(clock);
}

void clock_wake(Clock *clock) {
    g_mutex_lock(&clock->shared->lock);
    clock->woken = true;
    g_cond_broadcast(&clock->shared->changed);
    g_mutex_unlock(&clock->shared->lock);
}
