#include "app/export/clicks.h"

#include "app/gfx/picture.h"
#include "engine/trace/compositor.h"
#include "engine/trace/moment.h"

#include <string.h>

/* A click fires as the button comes up. So the press comes before it, and nothing moves over a page
   that the click has frozen. */
#define PRESS_TIME (220 * MILLISECOND)
/* Where the pointer comes from, seen from the first click. */
static const Point ENTRANCE = {130, 62};

typedef struct {
    JobId id;
    Nanos time;
    Point point;
    bool is_placed;
} Click;

static bool is_queued_click(const TraceEntry *entry) {
    return entry->record.type == RECORD_QUEUED && entry->record.kind == JOB_INPUT &&
           g_str_equal(entry->data, input_name(INPUT_CLICK));
}

static void place_by_input(GArray *clicks, const TraceEntry *entry) {
    InputEvent event;
    if (entry->record.type != RECORD_INPUT || !entry->record.id ||
        entry->record.size < sizeof event)
        return;
    memcpy(&event, entry->data, sizeof event);
    for (guint i = clicks->len; i-- > 0;) {
        Click *click = &g_array_index(clicks, Click, i);
        if (click->id == entry->record.id) {
            click->point = (Point){event.x, event.y};
            click->is_placed = true;
            return;
        }
    }
}

static void place_by_selector(Click *click, Trace *trace, const char *selector) {
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, trace, click->time);
    Rect bounds = {0};
    click->is_placed = picture_find_control(moment_picture(moment), selector, &bounds);
    click->point = rect_centre(bounds);
}

static int compare_times(const void *left, const void *right) {
    const Click *a = left, *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

GArray *clicks_in_trace(Trace *trace, const PageOptions *page) {
    GArray *clicks = g_array_new(FALSE, FALSE, sizeof(Click));
    for (size_t i = trace_first(trace); i < trace_count(trace); i++) {
        const TraceEntry *entry = trace_entry(trace, i);
        if (is_queued_click(entry))
            g_array_append_vals(clicks,
                                &(Click){.id = entry->record.id, .time = entry->record.sent_at}, 1);
        place_by_input(clicks, entry);
    }
    g_autoptr(GPtrArray) selectors = g_ptr_array_new();
    for (size_t i = 0; i < page->input_count; i++)
        if (page->inputs[i].event.type == INPUT_CLICK)
            g_ptr_array_add(selectors, (void *)page->inputs[i].event.text);
    bool follows_script = !page->target->is_trace && clicks->len == selectors->len;
    for (guint i = clicks->len; i-- > 0;) {
        Click *click = &g_array_index(clicks, Click, i);
        if (!click->is_placed && follows_script)
            place_by_selector(click, trace, selectors->pdata[i]);
        if (!click->is_placed)
            g_array_remove_index(clicks, i);
    }
    g_array_sort(clicks, compare_times);
    return clicks;
}

/* How far `time` has come between two others, from 0 to 1. */
static float share(Nanos time, Nanos from, Nanos to) {
    return time >= to ? 1 : time <= from ? 0 : (float)(time - from) / (float)(to - from);
}

PagePointer clicks_pointer_at(const GArray *clicks, Nanos time) {
    const Click *last = NULL, *next = NULL;
    for (guint i = 0; i < clicks->len && !next; i++)
        *(g_array_index(clicks, Click, i).time <= time ? &last : &next) =
            &g_array_index(clicks, Click, i);
    if (!next)
        return last ? (PagePointer){.at = last->point, .opacity = 1} : (PagePointer){0};

    Nanos sets_out = MAX(next->time - CLICK_APPROACH, last ? last->time : 0);
    Nanos arrives = MAX(next->time - PRESS_TIME, (sets_out + next->time) / 2);
    Point to = next->point;
    Point from = last ? last->point : (Point){to.x + ENTRANCE.x, to.y + ENTRANCE.y};
    float way = share(time, sets_out, arrives);
    float eased = way * way * (3 - 2 * way);
    return (PagePointer){
        .at = {from.x + (to.x - from.x) * eased, from.y + (to.y - from.y) * eased},
        .opacity = last ? 1 : MIN(way * 4, 1),
        .press = share(time, arrives, next->time),
    };
}
