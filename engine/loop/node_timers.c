#include "engine/loop/node_timers.h"

struct TimerList {
    HeapEntry
        entry; /* the key is when to look at it: clearing its first timer does not move that */
    Nanos duration;
    Nanos head_start; /* the most that any of its timers got */
    GQueue timers;
    /* In the trace, for those that no pass has found due yet. Its order is the key that the list
       will have by then, or NEVER while there are none. */
    Place place;
    bool is_recorded;
};

void node_timers_init(NodeTimers *timers, Recorder *recorder) {
    *timers = (NodeTimers){.recorder = recorder,
                           .lists_by_duration =
                               g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free)};
}

void node_timers_clear(NodeTimers *timers) {
    g_hash_table_unref(timers->lists_by_duration);
    heap_clear(&timers->lists);
}

static void schedule_list(NodeTimers *timers, TimerList *list, Nanos time) {
    list->entry = (HeapEntry){.key = time, .sequence = timers->sequence++};
    heap_insert(&timers->lists, &list->entry);
}

static void move_list(NodeTimers *timers, TimerList *list, Nanos key) {
    bool moves = list->place.order != key && key != NEVER;
    list->place.order = key;
    if (moves && list->is_recorded)
        recorder_move_list(timers->recorder, list->place);
}

static void drop_list(NodeTimers *timers, TimerList *list) {
    heap_remove(&timers->lists, &list->entry);
    g_hash_table_remove(timers->lists_by_duration, &list->duration);
}

/* Node counts whole milliseconds, so timers that are set together start together, unless a
   millisecond happens to end between them.
   DEVIATION: here that millisecond begins with the first of them, so chance does not part them. */
Nanos node_timers_start_time(NodeTimers *timers, Nanos now) {
    if (now >= timers->millisecond_end)
        timers->millisecond_end = now + MILLISECOND;
    Nanos start = timers->millisecond_end - MILLISECOND;
    timers->head_start = now - start;
    timers->last_reading = start;
    return start;
}

void node_timers_add(NodeTimers *timers, NodeTimer *timer, Nanos start, Nanos duration) {
    TimerList *list = g_hash_table_lookup(timers->lists_by_duration, &duration);
    if (!list) {
        list = g_new0(TimerList, 1);
        list->duration = duration;
        list->place = place_in_any(NODE_PHASE_TIMERS);
        list->place.order = NEVER;
        list->place.list = list_of_timers(timers->sequence);
        g_hash_table_insert(timers->lists_by_duration, &list->duration, list);
        schedule_list(timers, list, start + duration);
    }
    timers->alarm = MIN(timers->alarm, start + duration);
    list->head_start = MAX(list->head_start, timers->head_start);
    *timer =
        (NodeTimer){.link.data = timer, .list = list, .due = start + duration, .job = timer->job};
    g_queue_push_tail_link(&list->timers, &timer->link);
    if (list->place.order == NEVER)
        list->place.order = timer->due;
    recorder_queue(timers->recorder, &timer->job, list->place, timer->due);
    list->is_recorded |= timer->job.id != 0;
}

static void unlink_timer(NodeTimer *timer) {
    g_queue_unlink(&timer->list->timers, &timer->link);
    timer->list = NULL;
}

void node_timers_remove(NodeTimers *timers, NodeTimer *timer) {
    TimerList *list = timer->list;
    if (!list)
        return;
    unlink_timer(timer);
    if (!list->timers.length)
        drop_list(timers, list);
}

/* Sleeping off the head start keeps an idle loop from running a timer early. */
Nanos node_timers_wake_time(const NodeTimers *timers) {
    const TimerList *first = (const TimerList *)heap_first(&timers->lists);
    return first ? first->entry.key + first->head_start : NEVER;
}

bool node_timers_all_repeat(const NodeTimers *timers) {
    for (size_t i = 0; i < timers->lists.count; i++) {
        const TimerList *list = (const TimerList *)timers->lists.entries[i];
        for (const GList *link = list->timers.head; link; link = link->next)
            if (((const NodeTimer *)link->data)->job.kind != JOB_INTERVAL)
                return false;
    }
    return true;
}

static void put_in_line(NodeTimers *timers, NodeTimer *timer) {
    if (!timer->is_in_line)
        recorder_ready(timers->recorder, &timer->job,
                       (Place){.rank = timers->pass_rank, .order = timer->list->entry.key});
    timer->is_in_line = true;
}

static void put_due_timers_in_line(HeapEntry *entry, void *context) {
    NodeTimers *timers = context;
    TimerList *list = (TimerList *)entry;
    GList *link = list->timers.head;
    for (; link && ((NodeTimer *)link->data)->due <= timers->pass_time; link = link->next)
        put_in_line(timers, link->data);
    move_list(timers, list, link ? ((NodeTimer *)link->data)->due : NEVER);
}

void node_timers_begin_pass(NodeTimers *timers, Nanos now, int64_t rank) {
    timers->pass_time = timers->last_reading = now;
    timers->pass_rank = rank;
    timers->pass_is_over = false;
    timers->alarm = NEVER;
    timers->millisecond_end = 0;
    heap_visit(&timers->lists, now, put_due_timers_in_line, timers);
}

/* A list keeps its place while it has due timers, even ones that fell due after another list's. */
static NodeTimer *first_due(NodeTimers *timers) {
    for (TimerList *list; (list = (TimerList *)heap_first(&timers->lists)) &&
                          list->entry.key <= timers->pass_time;) {
        NodeTimer *timer = g_queue_peek_head(&list->timers);
        if (!timer) {
            drop_list(timers, list);
        } else if (timer->due > timers->pass_time) {
            heap_remove(&timers->lists, &list->entry);
            schedule_list(timers, list, timer->due);
            move_list(timers, list, timer->due);
        } else {
            return timer;
        }
    }
    return NULL;
}

NodeTimer *node_timers_take_due(NodeTimers *timers) {
    NodeTimer *timer = first_due(timers);
    timers->pass_is_over = !timer;
    if (!timer)
        return NULL;
    put_in_line(timers, timer);
    unlink_timer(timer);
    return timer;
}

void node_timers_end_callback(NodeTimers *timers) {
    timers->pass_is_over = !first_due(timers);
    const HeapEntry *first = heap_first(&timers->lists);
    timers->alarm = first ? MAX(first->key, timers->last_reading + MILLISECOND) : NEVER;
}

/* Node sets the alarm before the last callback's ticks and microtasks run. If one of those sets a
   timer, that reads the clock, and Node 20's libuv may find the alarm due within the same phase.
   Node 24's collects what is due before it runs any. */
bool node_timers_pass_repeats(const NodeTimers *timers) {
    return !timers->has_one_pass && timers->pass_is_over && timers->alarm <= timers->last_reading;
}

NodeTimer *node_timers_first(const NodeTimers *timers, Nanos duration) {
    TimerList *list = g_hash_table_lookup(timers->lists_by_duration, &duration);
    return list ? g_queue_peek_head(&list->timers) : NULL;
}
