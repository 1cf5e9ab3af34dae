#include "app/page/metronome.h"

#include "app/page/cadence.h"

struct Metronome {
    PageProcess *page;
    GThread *thread;

    GMutex lock; /* guards the rest */
    GCond changed;
    Cadence cadence;
    Beat beat;
    Nanos stalled_at; /* NEVER unless the page is lent */
    Nanos asleep_until;
    bool has_news, is_closing;
};

static void give_vsync_if_due(Metronome *metronome) {
    Nanos now = monotonic_time();
    if (!cadence_take(&metronome->cadence, now))
        return;
    if (now >= metronome->stalled_at)
        metronome->has_news |= page_process_poll(metronome->page);
    page_process_vsync(metronome->page, metronome->cadence.hz);
}

static void *keep_time(void *context) {
    Metronome *metronome = context;
    g_mutex_lock(&metronome->lock);
    while (!metronome->is_closing) {
        Nanos due = metronome->asleep_until = cadence_due(&metronome->cadence);
        g_cond_wait_until(&metronome->changed, &metronome->lock, due / MICROSECOND + 1);
        give_vsync_if_due(metronome);
    }
    g_mutex_unlock(&metronome->lock);
    return NULL;
}

/* A thread that will wake in time is left asleep, so that a swap costs no switch to it. */
static void unlock_after_change(Metronome *metronome) {
    if (cadence_due(&metronome->cadence) < metronome->asleep_until)
        g_cond_signal(&metronome->changed);
    g_mutex_unlock(&metronome->lock);
}

Metronome *metronome_new(PageProcess *page, double hz) {
    Metronome *metronome = g_new0(Metronome, 1);
    metronome->page = page;
    metronome->cadence.hz = hz;
    metronome->stalled_at = NEVER;
    g_mutex_init(&metronome->lock);
    g_cond_init(&metronome->changed);
    metronome->thread = g_thread_new("metronome", keep_time, metronome);
    return metronome;
}

void metronome_free(Metronome *metronome) {
    if (!metronome)
        return;
    g_mutex_lock(&metronome->lock);
    metronome->is_closing = true;
    g_cond_signal(&metronome->changed);
    g_mutex_unlock(&metronome->lock);
    g_thread_join(metronome->thread);
    g_cond_clear(&metronome->changed);
    g_mutex_clear(&metronome->lock);
    g_free(metronome);
}

void metronome_set(Metronome *metronome, Beat beat, double hz) {
    g_mutex_lock(&metronome->lock);
    metronome->beat = beat;
    metronome->cadence.hz = hz;
    if (beat == BEAT_TIMER)
        cadence_start_timer(&metronome->cadence, monotonic_time());
    else
        cadence_stop_timer(&metronome->cadence);
    if (beat == BEAT_ONCE)
        cadence_owe(&metronome->cadence);
    give_vsync_if_due(metronome);
    unlock_after_change(metronome);
}

void metronome_lend_page(Metronome *metronome, Nanos stalled_at) {
    g_mutex_lock(&metronome->lock);
    metronome->stalled_at = stalled_at;
    cadence_start_timer(&metronome->cadence, stalled_at);
    unlock_after_change(metronome);
}

bool metronome_reclaim_page(Metronome *metronome) {
    g_mutex_lock(&metronome->lock);
    if (metronome->beat != BEAT_TIMER && monotonic_time() < metronome->stalled_at)
        cadence_stop_timer(&metronome->cadence);
    metronome->stalled_at = NEVER;
    bool has_news = metronome->has_news;
    metronome->has_news = false;
    g_mutex_unlock(&metronome->lock);
    return has_news;
}
