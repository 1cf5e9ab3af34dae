#include "engine/node/atomics.h"

#include "engine/vm/runtime.h"

#include <math.h>

/* A thread that waits gets up this often, so that the trace has a sample of the line. */
#define LAP (4 * MILLISECOND)
/* A virtual clock skips the rest of a longer wait at once. */
#define SAMPLED_FOR (10 * SECOND)

typedef struct {
    const void *cell;
    Clock *clock;
    atomic_bool is_notified;
} Waiter;

static GMutex lock;
static GCond notified;
static GQueue waiters; /* oldest first */

static bool holds(const void *cell, const void *expected, size_t size) {
    union {
        int32_t narrow;
        int64_t wide;
    } value = {.wide = 0};
    if (size == sizeof value.narrow)
        value.narrow = atomic_load((_Atomic int32_t *)cell);
    else
        value.wide = atomic_load((_Atomic int64_t *)cell);
    return memcmp(&value, expected, size) == 0;
}

static void sleep_a_lap(Host *host, const Waiter *waiter, Nanos began, Nanos deadline) {
    Nanos now = clock_now(waiter->clock);
    if (!clock_is_real(waiter->clock)) {
        Nanos limit = host_run(host)->options.run_for;
        Nanos lap_end = now - began < SAMPLED_FOR ? now + LAP : limit ? limit : NEVER;
        clock_sleep(waiter->clock, MIN(deadline, lap_end));
        return;
    }
    g_mutex_lock(&lock);
    if (!waiter->is_notified)
        g_cond_wait_until(&notified, &lock,
                          g_get_monotonic_time() + MIN(deadline - now, LAP) / MICROSECOND + 1);
    g_mutex_unlock(&lock);
}

static void block(Host *host, const Waiter *waiter, double timeout_ms) {
    Loop *loop = host_loop(host);
    Nanos began = loop_now(loop);
    Nanos deadline = timeout_ms < G_MAXUINT32 ? began + nanos_from_ms(timeout_ms) : NEVER;
    while (!waiter->is_notified && loop_now(loop) < deadline && !loop_is_stopped(loop)) {
        sleep_a_lap(host, waiter, began, deadline);
        vm_interrupt(host_vm(host), false);
        vm_take_interrupt(host_vm(host));
    }
    /* The sleep may have used up a wake-up that was meant for the loop. */
    loop_wake(loop);
}

static void wait_on_cell(VmCall *call, void *host) {
    size_t size = 0;
    const void *expected = vm_arg_bytes(call, 2, &size);
    Waiter waiter = {vm_arg_shared_bytes(call, 0, (size_t)vm_arg_number(call, 1), size),
                     .clock = host_clock(host)};
    if (!waiter.cell || (size != sizeof(int32_t) && size != sizeof(int64_t)))
        return;
    g_mutex_lock(&lock);
    bool is_equal = holds(waiter.cell, expected, size);
    if (is_equal)
        g_queue_push_tail(&waiters, &waiter);
    g_mutex_unlock(&lock);
    if (is_equal)
        block(host, &waiter, vm_arg_number(call, 3));
    g_mutex_lock(&lock);
    g_queue_remove(&waiters, &waiter);
    g_mutex_unlock(&lock);
    vm_return(call, vm_string(!is_equal ? "not-equal" : waiter.is_notified ? "ok" : "timed-out"));
}

static void notify_cell(VmCall *call, G_GNUC_UNUSED void *host) {
    const void *cell = vm_arg_shared_bytes(call, 0, (size_t)vm_arg_number(call, 1), 1);
    double most = floor(vm_arg_number(call, 2));
    unsigned woken = 0;
    g_mutex_lock(&lock);
    for (const GList *link = waiters.head; link && woken < most; link = link->next) {
        Waiter *waiter = link->data;
        if (waiter->cell != cell || waiter->is_notified)
            continue;
        waiter->is_notified = true;
        clock_wake(waiter->clock);
        woken++;
    }
    g_cond_broadcast(&notified);
    g_mutex_unlock(&lock);
    vm_return(call, vm_number(woken));
}

void node_define_atomics_natives(Host *host) {
    static const VmFunction natives[] = {{"nodeWait", wait_on_cell}, {"nodeNotify", notify_cell}};
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), host);
}
