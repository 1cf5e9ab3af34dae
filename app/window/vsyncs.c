/* Joins the window's swaps, the pacer that judges them, and the pages' metronomes. */
#include "app/window/window.h"

#include "engine/trace/pacing.h"

#include <stdio.h>

/* Pages side by side are there to be compared, so a rate that one asks for goes for both. */
static double asked_hz(const Window *window) {
    double hz = window->options->hz;
    for (size_t i = 0; hz == 0 && i < window->scene.pane_count; i++)
        hz = options_page(window->options, window->pages[i].target).run.hz;
    return hz;
}

PagePace window_page_pace(const Window *window) {
    return pacer_page_pace(&window->pacer, asked_hz(window));
}

static void tell_trace(const Window *window, OpenPage *page, PagePace pace) {
    Nanos now = page_process_now(page->process);
    if (page->pace.is_own_rate)
        page->own_rate_until = now;
    Nanos since =
        MAX(page_process_time_at(page->process, window->pacer.since), page->own_rate_until);
    page->is_pace_final = page_process_ended(page->process);
    bool has_changed = pace.vsync != page->pace.vsync || pace.hz != page->pace.hz;
    if (has_changed && (since < now || !page->is_pace_final))
        trace_set_pacing(page_process_trace(page->process), (Pacing){since, pace.vsync, pace.hz});
    page->pace = pace;
}

void window_pace_page(Window *window, OpenPage *page, bool wants) {
    if (!page->metronome)
        return;
    PagePace pace = window_page_pace(window);
    Beat beat = BEAT_NONE;
    if (wants && !pace.is_by_swaps)
        beat = BEAT_TIMER;
    else if (wants && window->has_swapped)
        beat = BEAT_ONCE;
    metronome_set(page->metronome, beat, pace.hz);
    if (!page->is_pace_final)
        tell_trace(window, page, pace);
}

/* In the form that the pacer's tests read. */
static void log_swap(const Pacer *pacer, Swap swap) {
    Nanos gap = pacer->presented ? swap.began - pacer->last.ended : 0;
    fprintf(stderr, "%sswap %" PRId64 " %" PRId64 " %" PRId64 "\n",
            pacer->swaps_since_rest ? "" : "rest\n", gap / MICROSECOND,
            (swap.ended - swap.began) / MICROSECOND, swap.waited / MICROSECOND);
}

void window_swap(Window *window) {
    OpenPage *pages = window->pages, *end = pages + window->scene.pane_count;
    Nanos stalled_at = monotonic_time() + pacer_patience(&window->pacer);
    for (OpenPage *page = pages; page < end; page++)
        if (page->metronome)
            metronome_lend_page(page->metronome, stalled_at);
    Swap swap = surface_swap(window->surface);
    for (OpenPage *page = pages; page < end; page++)
        if (page->metronome)
            page->has_news |= metronome_reclaim_page(page->metronome);
    if (g_getenv("LOOPSCOPE_LOG_SWAPS"))
        log_swap(&window->pacer, swap);
    pacer_swapped(&window->pacer, swap);
    /* It takes a few swaps to be sure that the window is back in view. */
    if (window->pacer.is_covered && window->pacer.stalls == 0)
        window_redraw(window);
}
