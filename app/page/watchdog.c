#include "app/page/watchdog.h"

#include "engine/base/memory.h"

#include <glib.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

/* How long the engine has to end by itself after --for. */
#define GRACE_PERIOD (200 * MILLISECOND)
/* A sleeping page is still looked at now and then, since pool jobs work without a record. */
#define QUIET_PERIOD (200 * MILLISECOND)
#define SHORTEST_PERIOD (MILLISECOND / 2)
/* More than a page can touch: checks come so often that this rate would only reach the limit. */
enum { FASTEST_GROWTH_BYTES_PER_NANOSECOND = 10 };
enum { IDLE_PULSES_BEFORE_QUIET = 2 };

struct Watchdog {
    Launch *launch;
    Engine *engine;
    int alarm;
    atomic_bool quiet;
    int idle_pulses;
    Nanos next_pulse, next_memory_check, hard_end; /* on CLOCK_MONOTONIC */
};

Watchdog *watchdog_new(Launch *launch) {
    Watchdog *watchdog = g_new0(Watchdog, 1);
    watchdog->launch = launch;
    resident_bytes(); /* while /proc is still in reach */
    watchdog->alarm = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    watchdog->hard_end = NEVER;
    return watchdog;
}

void watchdog_rouse(Watchdog *watchdog) {
    if (watchdog->quiet && atomic_exchange(&watchdog->quiet, false))
        eventfd_write(watchdog->alarm, 1);
}

/* The app writes the RECORD_EXIT, as the ring may be full or in another thread's hands. The bell
   tells it now: taking a large process apart is slow. */
static G_GNUC_NORETURN void end_process(Watchdog *watchdog, Verdict verdict) {
    watchdog->launch->verdict = (int)verdict;
    eventfd_write(PAGE_FD_DOORBELL, 1);
    _exit(0);
}

static void check_memory(Watchdog *watchdog, Nanos now) {
    int64_t room = ((int64_t)watchdog->launch->max_memory_mb << 20) - resident_bytes();
    if (room < 0)
        end_process(watchdog, VERDICT_MEMORY);
    watchdog->next_memory_check =
        now + MAX(room / FASTEST_GROWTH_BYTES_PER_NANOSECOND, SHORTEST_PERIOD);
}

static void pulse(Watchdog *watchdog, Nanos now) {
    Launch *launch = watchdog->launch;
    watchdog->next_pulse = now + ENGINE_PULSE_PERIOD;
    if (!launch->started)
        return;
    /* Raised first, so that a record written just after an idle pulse rings the alarm. */
    watchdog->quiet = watchdog->idle_pulses >= IDLE_PULSES_BEFORE_QUIET;
    if (engine_pulse(watchdog->engine)) {
        watchdog->quiet = false;
        watchdog->idle_pulses = 0;
    } else if (watchdog->idle_pulses < IDLE_PULSES_BEFORE_QUIET) {
        watchdog->idle_pulses++;
    }
    if (watchdog->quiet)
        watchdog->next_pulse = now + QUIET_PERIOD;
    launch->now = engine_now(watchdog->engine);
    if (launch->run_for && launch->now >= launch->run_for)
        watchdog->hard_end = MIN(watchdog->hard_end, now + GRACE_PERIOD);
}

static void obey(Engine *engine, const ControlMessage *message) {
    switch (message->type) {
    case CONTROL_VSYNC:
        engine_offer_frame(engine, message->time, message->hz);
        break;
    case CONTROL_INPUT:
        engine_send_input(engine, message->id, message->time, &message->event);
        break;
    case CONTROL_ANSWER:
        engine_answer_dialog(engine, message->answer);
        break;
    case CONTROL_CANCEL:
        engine_answer_dialog(engine, NULL);
        break;
    }
}

static void wait_until(Watchdog *watchdog, Nanos deadline) {
    Nanos delay = MAX(deadline - monotonic_time(), 0);
    struct timespec timeout = {.tv_sec = delay / SECOND, .tv_nsec = delay % SECOND};
    struct pollfd sources[] = {{.fd = PAGE_FD_CONTROL, .events = POLLIN},
                               {.fd = watchdog->alarm, .events = POLLIN}};
    if (ppoll(sources, G_N_ELEMENTS(sources), &timeout, NULL) <= 0)
        return;
    if (sources[0].revents) {
        ControlMessage message;
        if (recv(PAGE_FD_CONTROL, &message, sizeof message, 0) <= 0)
            end_process(watchdog, VERDICT_NONE); /* the app has gone */
        obey(watchdog->engine, &message);
    }
    if (sources[1].revents) {
        eventfd_t rings = 0;
        eventfd_read(watchdog->alarm, &rings);
        watchdog->idle_pulses = 0;
        watchdog->next_pulse = MIN(watchdog->next_pulse, monotonic_time() + ENGINE_PULSE_PERIOD);
    }
}

static void *watch(void *context) {
    Watchdog *watchdog = context;
    for (;;) {
        Nanos now = monotonic_time();
        if (now >= watchdog->hard_end)
            end_process(watchdog, VERDICT_TIME);
        if (now >= watchdog->next_memory_check)
            check_memory(watchdog, now);
        if (now >= watchdog->next_pulse)
            pulse(watchdog, now);
        Nanos deadline = MIN(watchdog->next_pulse, watchdog->hard_end);
        wait_until(watchdog,
                   watchdog->quiet ? deadline : MIN(deadline, watchdog->next_memory_check));
    }
    return NULL;
}

void watchdog_start(Watchdog *watchdog, Engine *engine) {
    watchdog->engine = engine;
    g_thread_unref(g_thread_new("watchdog", watch, watchdog));
}
