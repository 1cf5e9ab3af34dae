#include "app/page/interrupt.h"

#include "app/page/page_process.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction before[G_N_ELEMENTS(signals)];
static atomic_int pending;

static void note(int signal) {
    pending = signal;
    page_run_interrupt();
}

void interrupt_hold(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        sigaction(signals[i], NULL, &before[i]);
        bool under_nohup = signals[i] == SIGHUP && before[i].sa_handler == SIG_IGN;
        if (!under_nohup)
            sigaction(signals[i], &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART},
                      NULL);
    }
}

int interrupt_pending(void) {
    return pending;
}

void interrupt_release(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &before[i], NULL);
    if (!pending)
        return;
    signal(pending, SIG_DFL);
    raise(pending);
}
