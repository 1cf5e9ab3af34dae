/* Runs a page to its end, for commands that have no window to keep moving. */
#include "app/page/page_process.h"

#include "engine/trace/trace.h"

#include <semaphore.h>
#include <signal.h>

/* After news, more is likely. A nap lets it gather, where the doorbell would cost the page a system
   call for every few records. */
#define NAP MILLISECOND

static sem_t news;
static volatile sig_atomic_t interrupted;

static void post(G_GNUC_UNUSED void *unused) {
    sem_post(&news);
}

void page_run_interrupt(void) {
    interrupted = true;
    sem_post(&news);
}

static void follow(PageProcess *page) {
    while (!page_process_ended(page)) {
        Nanos started = monotonic_time();
        if (interrupted)
            page_process_stop(page);
        else if (!page_process_poll(page))
            sem_wait(&news);
        else if (!page_process_ended(page) && monotonic_time() - started < NAP)
            g_usleep(NAP / MICROSECOND);
    }
}

int page_run_to_end(const PageOptions *options, Trace **trace, GError **error) {
    sem_init(&news, 0, 0);
    PageOptions waking = *options;
    waking.wake = post;

    int status = -1;
    *trace = NULL;
    PageProcess *page = page_process_start(&waking, error);
    if (page) {
        follow(page);
        status = page_process_exit_status(page);
        *trace = options->without_trace ? NULL : trace_ref(page_process_trace(page));
        page_process_free(page);
    }
    return status;
}
