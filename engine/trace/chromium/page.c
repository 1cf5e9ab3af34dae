/* Finds the inspected page among the browser's processes, and follows it from one to the next. */
#include "engine/trace/chromium/conversion.h"

#include "engine/base/error.h"
#include "engine/record/bitmap.h"

enum { MOST_STAYS = 256, LONGEST_RUN_MINUTES = 60 };

static int outermost_first(const void *a, const void *b) {
    const Event *first = a, *second = b;
    if (first->time != second->time)
        return first->time < second->time ? -1 : 1;
    if (first->end != second->end)
        return first->end > second->end ? -1 : 1;
    return first->type - second->type;
}

/* Of a recording of the whole browser, the process whose scripts ran longest. */
static uint32_t busiest_process(const Events *events) {
    g_autoptr(GHashTable) times = g_hash_table_new(NULL, NULL);
    uint32_t busiest = 0;
    size_t most = 0;
    for (guint i = 0; i < events->list->len; i++) {
        const Event *event = events_get(events, i);
        if (event->end == NEVER || (event->type != EVENT_CALL && event->type != EVENT_SCRIPT &&
                                    event->type != EVENT_MICROTASKS))
            continue;
        void *key = GUINT_TO_POINTER(event->process);
        size_t time = GPOINTER_TO_SIZE(g_hash_table_lookup(times, key)) + event->cpu + 1;
        g_hash_table_insert(times, key, GSIZE_TO_POINTER(time));
        busiest = time > most ? event->process : busiest;
        most = MAX(most, time);
    }
    return busiest;
}

static const char *find_frame(const Events *events, uint32_t process) {
    for (guint i = 0; i < events->list->len; i++) {
        const Event *event = events_get(events, i);
        if (process ? event->type == EVENT_NAVIGATION && event->process == process
                    : event->type == EVENT_INSPECTED)
            return event->name;
    }
    return NULL;
}

static Stay *last_stay(const Page *page) {
    return page->stays->len ? &g_array_index(page->stays, Stay, page->stays->len - 1) : NULL;
}

static void move_to(Page *page, const Events *events, uint32_t process, Nanos time) {
    Stay *before = last_stay(page);
    if ((before && before->process == process) || page->stays->len == MOST_STAYS)
        return;
    /* On Linux a process has the id of its first thread. */
    Stay stay = {process, process, before ? time : 0, .to = NEVER};
    for (guint i = 0; i < events->list->len; i++) {
        const Event *event = events_get(events, i);
        if (event->type == EVENT_PAGE_THREAD && event->process == process)
            stay.thread = event->thread;
    }
    if (before)
        before->to = time;
    g_array_append_val(page->stays, stay);
}

/* The run starts with the first document that is not blank. */
static void follow_frame(Page *page, const Events *events, const Event *event) {
    const char *url = event->stack_count ? events_stack(events, event)->url : "about:blank";
    move_to(page, events, event->process, event->time);
    if (page->url && !g_str_equal(page->url, "about:blank"))
        return;
    page->url = url;
    page->start = event->time;
    page->loaded = NEVER;
}

static void read_event(Page *page, const Events *events, const Event *event) {
    if (event->type == EVENT_INSPECTED || event->type == EVENT_NAVIGATION) {
        follow_frame(page, events, event);
    } else if (event->type == EVENT_LAYER_TREE) {
        g_hash_table_add(page->trees, GUINT_TO_POINTER(event->tree));
    } else if (event->type == EVENT_LOAD) {
        page->loaded = MIN(page->loaded, event->time);
    } else if (event->type == EVENT_VIEWPORT &&
               bitmap_size_is_allowed((double)event->number, event->tree)) {
        page->width = (float)event->number;
        page->height = (float)event->tree;
    } else if (event->type == EVENT_WORKER && page->workers->len < UINT8_MAX) {
        Stay worker = {event->process, (uint32_t)event->number, event->time, .to = NEVER};
        worker.script = event->stack_count ? *events_stack(events, event) : (Position){0};
        g_array_append_val(page->workers, worker);
    }
}

/* V8 holds up the page while its profiler starts, for longer the more code there is. That is not
   the page's doing, so the run starts after it. */
static Nanos after_profiler_starts(const Page *page, const Events *events) {
    for (guint i = 0; i < events->list->len; i++) {
        const Event *event = events_get(events, i);
        const Stay *stay = page->stays->len ? &g_array_index(page->stays, Stay, 0) : NULL;
        if (stay && event->type == EVENT_PROFILER_START && event->end != NEVER &&
            event->process == stay->process && event->thread == stay->thread)
            return MAX(event->end, page->start);
    }
    return page->start;
}

static void find_times(Page *page, const Events *events, const ChromiumRun *run) {
    Nanos first = NEVER;
    for (guint i = 0; i < events->list->len; i++) {
        const Event *event = events_get(events, i);
        if (event->type >= EVENT_PAGE_THREAD || !page_owns(page, event))
            continue;
        first = MIN(first, event->time);
        page->last_event = MAX(page->last_event, event->end == NEVER ? event->time : event->end);
    }
    page->start = page->url || first == NEVER ? page->start : first;
    page->start = run->start ? run->start : after_profiler_starts(page, events);
    page->end = MAX(run->end ? run->end : page->last_event, page->start);
    page->loaded = run->loaded ? run->loaded : page->loaded;
    /* The recording began on a page that had loaded long before. */
    if (!run->start && page->loaded == NEVER)
        page->loaded = page->start;
}

bool page_find(Page *page, Events *events, const ChromiumRun *run, GError **error) {
    *page = (Page){.stays = g_array_new(false, false, sizeof(Stay)),
                   .workers = g_array_new(false, false, sizeof(Stay)),
                   .trees = g_hash_table_new(NULL, NULL),
                   .loaded = NEVER};
    g_array_sort(events->list, outermost_first);
    const char *frame = run->frame ? events_keep(events, run->frame) : find_frame(events, 0);
    uint32_t busiest = frame ? 0 : busiest_process(events);
    if (busiest) {
        move_to(page, events, busiest, 0);
        frame = find_frame(events, busiest);
    }
    for (guint i = 0; i < events->list->len; i++) {
        const Event *event = events_get(events, i);
        if (event->name == frame)
            read_event(page, events, event);
    }
    find_times(page, events, run);
    page->url = page->url ? page->url : "";
    page->width = run->width > 0 ? run->width : page->width;
    page->height = run->height > 0 ? run->height : page->height;
    if (!run->frame && !page->last_event)
        error_set(error, "this is not a loopscope trace, nor a profile of a page. Record one in "
                         "the Performance panel of Chromium's DevTools");
    else if (page->end - page->start > (Nanos)LONGEST_RUN_MINUTES * 60 * SECOND)
        error_set(error, "the profile lasts more than %d minutes", LONGEST_RUN_MINUTES);
    else
        return true;
    return false;
}

void page_clear(Page *page) {
    g_clear_pointer(&page->stays, g_array_unref);
    g_clear_pointer(&page->workers, g_array_unref);
    g_clear_pointer(&page->trees, g_hash_table_unref);
}

bool page_owns(const Page *page, const Event *event) {
    if (event->tree && g_hash_table_size(page->trees) &&
        !g_hash_table_contains(page->trees, GUINT_TO_POINTER(event->tree)))
        return false;
    for (guint i = 0; i < page->stays->len; i++) {
        const Stay *stay = &g_array_index(page->stays, Stay, i);
        if (event->time < stay->to)
            return event->process == stay->process;
    }
    return false;
}
