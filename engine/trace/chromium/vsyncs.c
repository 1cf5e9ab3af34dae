/* The vsyncs of the run, and which of them each render step was for. trace/frames.c then decides
   what was dropped, by the same rule as for the built-in host. */
#include "engine/trace/chromium/conversion.h"

#include "engine/base/bisect.h"

#include <math.h>

/* Beyond these, the gaps between vsyncs are not a display's. */
enum { SLOWEST_DISPLAY = 10, FASTEST_DISPLAY = 500 };

static PageVsync *nth(const Vsyncs *vsyncs, size_t index) {
    return &g_array_index(vsyncs->list, PageVsync, index);
}

static double find_rate(const Conversion *conversion) {
    g_autoptr(GArray) periods = g_array_new(false, false, sizeof(Nanos));
    const Event *previous = NULL;
    for (guint i = 0; i < conversion->events->list->len; i++) {
        const Event *event = events_get(conversion->events, i);
        if (event->type != EVENT_VSYNC || !page_owns(&conversion->page, event))
            continue;
        if (previous && event->number == previous->number + 1)
            g_array_append_vals(periods, &(Nanos){event->time - previous->time}, 1);
        previous = event;
    }
    g_array_sort(periods, compare_times);
    Nanos period = periods->len ? g_array_index(periods, Nanos, periods->len / 2) : 0;
    double hz = period ? round(100.0 * SECOND / (double)period) / 100 : 0;
    return hz >= SLOWEST_DISPLAY && hz <= FASTEST_DISPLAY ? hz : DEFAULT_HZ;
}

/* Chromium tells of no vsync that its compositor did not ask for, or was too busy to see. */
static void fill_up_to(Vsyncs *vsyncs, Nanos until, bool is_offered) {
    Nanos period = grid_time(1, vsyncs->hz);
    for (PageVsync last; (last = *nth(vsyncs, vsyncs->list->len - 1)).time + period <= until;) {
        PageVsync next = {last.time + period, last.number + 1, .is_offered = is_offered};
        g_array_append_val(vsyncs->list, next);
    }
}

/* The place of the latest one that has come by `time`. */
static size_t latest_at(const Vsyncs *vsyncs, Nanos time) {
    size_t after = 1;
    BISECT_WHILE(after, vsyncs->list->len, nth(vsyncs, after)->time <= time);
    return after - 1;
}

/* A draw with nothing new from the page's thread is the compositor's own. */
static void follow_compositor(Vsyncs *vsyncs, const Event *event, bool *listens, bool *has_news) {
    Nanos slack = grid_time(1, vsyncs->hz) / 2;
    if (event->type == EVENT_VSYNC || event->type == EVENT_LISTENS)
        fill_up_to(vsyncs, event->time - slack, *listens);
    PageVsync *last = nth(vsyncs, vsyncs->list->len - 1);
    if (event->type == EVENT_VSYNC) {
        PageVsync vsync = {event->time, (uint32_t)event->number, .is_offered = true};
        if (event->time - last->time < slack)
            *last = vsync;
        else
            g_array_append_val(vsyncs->list, vsync);
    } else if (event->type == EVENT_LISTENS) {
        *listens = event->number;
    } else if (event->type == EVENT_DRAW) {
        last->has_moved |= !*has_news;
        *has_news = false;
    }
    *has_news |= event->type == EVENT_ACTIVATION;
}

void vsyncs_find(Conversion *conversion) {
    const Page *page = &conversion->page;
    Vsyncs *vsyncs = &conversion->vsyncs;
    *vsyncs = (Vsyncs){g_array_new(false, false, sizeof(PageVsync)),
                       g_array_new(false, false, sizeof(Nanos)), .hz = find_rate(conversion)};
    g_array_append_vals(vsyncs->list, &(PageVsync){.time = page->start}, 1);
    bool listens = false, has_news = true, has_rendered = false;
    for (guint i = 0; i < conversion->events->list->len; i++) {
        const Event *event = events_get(conversion->events, i);
        if (event->time > page->end || !page_owns(page, event))
            continue;
        if (event->time < page->start) {
            listens = event->type == EVENT_LISTENS ? event->number : listens;
            continue;
        }
        follow_compositor(vsyncs, event, &listens, &has_news);
        listens |= event->type == EVENT_VSYNC && !has_rendered;
        /* Chromium holds back a loading page's first frame, whatever the page asks for. */
        has_rendered |= event->type == EVENT_RENDER;
        if (has_rendered && (event->type == EVENT_WANT_FRAME || event->type == EVENT_REQUEST_FRAME))
            g_array_append_val(vsyncs->wants, event->time);
    }
    fill_up_to(vsyncs, MIN(page->last_event, page->end), listens);
    fill_up_to(vsyncs, page->end, false);
}

void vsyncs_clear(Vsyncs *vsyncs) {
    g_clear_pointer(&vsyncs->list, g_array_unref);
    g_clear_pointer(&vsyncs->wants, g_array_unref);
}

/* A step that changes nothing has no commit to name its vsync. Chromium sends it with the vsync of
   the time at which it is both wanted and possible. */
Nanos vsyncs_take(Vsyncs *vsyncs, Nanos start, const Event *commit, Nanos previous_end) {
    const Nanos *wants = (const Nanos *)vsyncs->wants->data;
    size_t first_want = vsyncs->next_want;
    while (vsyncs->next_want < vsyncs->wants->len && wants[vsyncs->next_want] <= start)
        vsyncs->next_want++;
    Nanos sent = first_want < vsyncs->next_want ? MAX(wants[first_want], previous_end) : start;
    size_t latest = latest_at(vsyncs, start);
    size_t taken = MIN(MAX(latest_at(vsyncs, sent), vsyncs->next_free), latest);
    for (size_t i = vsyncs->next_free; commit && i <= latest; i++)
        if (nth(vsyncs, i)->number == commit->number)
            taken = i;
    vsyncs->next_free = taken + 1;
    nth(vsyncs, taken)->is_offered = true;
    return nth(vsyncs, taken)->time;
}
