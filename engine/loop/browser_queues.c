#include "engine/loop/browser_queues.h"

#define CLAMPED_DELAY (4 * MILLISECOND)
enum { FREE_TIMER_NESTING = 5, OVERTAKEN_TASKS_SEARCHED = 16 };
/* Within a rank: what is in line, then finished work, then timers, whose order is a time. That is
   how queues_gather will leave them. */
enum { ORDER_IN_LINE, ORDER_FINISHED_WORK };

BrowserLoop *browser_loop_new(const BrowserLoopOptions *options) {
    BrowserLoop *loop = g_new0(BrowserLoop, 1);
    loop->options = *options;
    loop->core = options->loop;
    loop->recorder = loop_recorder(options->loop);
    loop->input_at = loop->frame_wanted_at = NEVER;
    loop_set_work_place(loop->core, (Place){.rank = RANK_NORMAL, .order = ORDER_FINISHED_WORK});
    loop->frames.hz = options->hz > 0 ? options->hz : 60;
    loop->frames.is_offered = options->vsyncs_are_offered;
    for (HandleKind kind = 0; kind < HANDLE_KIND_COUNT; kind++)
        loop->tasks_by_handle[kind] = g_hash_table_new(NULL, NULL);
    return loop;
}

static Task *first_task(const Heap *heap) {
    return (Task *)heap_first(heap);
}

static void put_in_heap(Heap *heap, Task *task, int64_t key, uint64_t sequence) {
    task->entry = (HeapEntry){.key = key, .sequence = sequence};
    task->heap = heap;
    heap_insert(heap, &task->entry);
}

static void put_in_list(GQueue *list, Task *task) {
    task->link.data = task;
    task->list = list;
    g_queue_push_tail_link(list, &task->link);
}

static void take_out(Task *task) {
    if (task->heap)
        heap_remove(task->heap, &task->entry);
    if (task->list)
        g_queue_unlink(task->list, &task->link);
    task->heap = NULL;
    task->list = NULL;
}

static void free_task(BrowserLoop *loop, Task *task) {
    take_out(task);
    if (task->handle)
        g_hash_table_remove(loop->tasks_by_handle[task->handle_kind],
                            GUINT_TO_POINTER(task->handle));
    callback_release(task->job.callback);
    g_free(task);
}

static void drop_task(void *task, void *loop) {
    recorder_cancel(((BrowserLoop *)loop)->recorder, &((Task *)task)->job);
    free_task(loop, task);
}

static void drop_tasks(BrowserLoop *loop, bool keeps_input) {
    while (loop->frame_callbacks.length)
        drop_task(g_queue_peek_head(&loop->frame_callbacks), loop);
    while (loop->idle_callbacks.length)
        drop_task(g_queue_peek_head(&loop->idle_callbacks), loop);
    g_autoptr(GPtrArray) tasks = g_ptr_array_new();
    const Heap *heaps[] = {&loop->delayed, &loop->runnable};
    for (size_t heap = 0; heap < G_N_ELEMENTS(heaps); heap++)
        for (size_t i = 0; i < heaps[heap]->count; i++)
            if (!keeps_input || ((Task *)heaps[heap]->entries[i])->rank != RANK_INPUT)
                g_ptr_array_add(tasks, heaps[heap]->entries[i]);
    g_ptr_array_foreach(tasks, drop_task, loop);
}

void browser_loop_forget_page(BrowserLoop *loop) {
    loop_forget_work(loop->core);
    drop_tasks(loop, true);
    loop->frame_wanted_at = NEVER;
}

void browser_loop_free(BrowserLoop *loop) {
    drop_tasks(loop, false);
    heap_clear(&loop->delayed);
    heap_clear(&loop->runnable);
    for (HandleKind kind = 0; kind < HANDLE_KIND_COUNT; kind++)
        g_hash_table_unref(loop->tasks_by_handle[kind]);
    g_free(loop);
}

static Task *new_task(Job job, Rank rank) {
    Task *task = g_new(Task, 1);
    *task = (Task){.job = job, .rank = rank};
    return task;
}

static Handle give_handle(BrowserLoop *loop, Task *task, HandleKind kind) {
    task->handle_kind = kind;
    task->handle = ++loop->last_handle[kind];
    g_hash_table_insert(loop->tasks_by_handle[kind], GUINT_TO_POINTER(task->handle), task);
    return task->handle;
}

static Task *find_task(const BrowserLoop *loop, HandleKind kind, Handle handle) {
    return g_hash_table_lookup(loop->tasks_by_handle[kind], GUINT_TO_POINTER(handle));
}

void browser_loop_cancel(BrowserLoop *loop, HandleKind kind, Handle handle) {
    Task *task = find_task(loop, kind, handle);
    if (!task || (!task->heap && !task->list))
        return;
    recorder_cancel(loop->recorder, &task->job);
    take_out(task);
    if (task != loop->running)
        free_task(loop, task);
}

static void put_in_line(BrowserLoop *loop, Task *task, Nanos now) {
    task->in_line_since = now;
    put_in_heap(&loop->runnable, task, task->rank, loop->sequence++);
}

static void put_in_waiting(BrowserLoop *loop, Task *task) {
    /* A message that is on its way shares no timer's wake-up. */
    Nanos leeway = task->job.kind == JOB_MESSAGE ? 0 : policy_leeway(task->rank, task->interval);
    put_in_heap(&loop->delayed, task, task->due + leeway, loop->sequence++);
}

/* A task with leeway may fall due and still wait for a more precise one, which stands before it. */
static Place place_of(const BrowserLoop *loop, const Task *task) {
    if (task->heap == &loop->delayed)
        return (Place){.rank = task->rank, .order = task->entry.key, .waits_in_order = true};
    return (Place){.rank = task->rank, .order = ORDER_IN_LINE};
}

/* For a task that the trace already knows. */
static void join_line(BrowserLoop *loop, Task *task, Nanos now) {
    take_out(task);
    put_in_line(loop, task, now);
    recorder_ready(loop->recorder, &task->job, place_of(loop, task));
}

/* A task with no delay joins the line at once, so it can beat a timer that fell due earlier in the
   same task: that one is noticed only at the start of the next turn. */
static Task *schedule(BrowserLoop *loop, Task *task, Nanos due) {
    task->due = due ? due : loop_now(loop->core);
    if (due)
        put_in_waiting(loop, task);
    else
        put_in_line(loop, task, task->due);
    if (task->job.id)
        recorder_ready(loop->recorder, &task->job, place_of(loop, task));
    else
        recorder_queue(loop->recorder, &task->job, place_of(loop, task), due);
    return task;
}

void browser_loop_queue_task(BrowserLoop *loop, Job job, Rank rank, Nanos due) {
    schedule(loop, new_task(job, rank), due);
}

Handle browser_loop_post_task(BrowserLoop *loop, Job job, Rank rank, Nanos due) {
    return give_handle(loop, schedule(loop, new_task(job, rank), due), HANDLE_TASK);
}

void browser_loop_set_rank(BrowserLoop *loop, Handle handle, Rank rank) {
    Task *task = find_task(loop, HANDLE_TASK, handle);
    if (!task || !task->heap)
        return;
    task->rank = rank;
    if (task->heap == &loop->runnable) {
        take_out(task);
        put_in_heap(&loop->runnable, task, rank, task->entry.sequence);
    }
    recorder_move(loop->recorder, &task->job, place_of(loop, task));
}

/* https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
   DEVIATION: as in Chromium, the nesting level carries into a timer's microtasks. */
static Nanos nest_timer(Task *timer, unsigned callers_nesting, Nanos delay) {
    timer->timer_nesting = MIN(callers_nesting, FREE_TIMER_NESTING) + 1;
    return callers_nesting > FREE_TIMER_NESTING ? MAX(delay, CLAMPED_DELAY) : delay;
}

Handle browser_loop_set_timer(BrowserLoop *loop, Callback callback, int32_t delay_ms,
                              bool repeats) {
    Task *timer =
        new_task((Job){callback, .kind = repeats ? JOB_INTERVAL : JOB_TIMEOUT}, RANK_NORMAL);
    Nanos delay = nest_timer(timer, loop->running ? loop->running->timer_nesting : 0,
                             MAX(delay_ms, 0) * MILLISECOND);
    timer->interval = delay;
    schedule(loop, timer, delay ? loop_now(loop->core) + delay : 0);
    return give_handle(loop, timer, HANDLE_TIMER);
}

static void rearm_interval(BrowserLoop *loop, Task *timer, Nanos now) {
    timer->interval = nest_timer(timer, timer->timer_nesting, timer->interval);
    timer->job.id = 0;
    schedule(loop, timer,
             timer->interval ? policy_next_interval(timer->due, now, timer->interval) : 0);
}

void browser_loop_request_frame(BrowserLoop *loop) {
    /* The frame that is being made will show the change. */
    if (loop->is_before_paint || loop->frames.is_wanted)
        return;
    frame_source_request(&loop->frames, loop_now(loop->core));
    recorder_write(loop->recorder, (Record){.type = RECORD_WANT_FRAME}, NULL);
}

void browser_loop_request_next_frame(BrowserLoop *loop) {
    loop->wants_next_frame = loop->is_before_paint;
    browser_loop_request_frame(loop);
}

void browser_loop_request_frame_at(BrowserLoop *loop, Nanos time) {
    loop->frame_wanted_at = time;
    Nanos latest = browser_loop_latest_vsync(loop);
    if (time == NEVER || time < latest)
        return;
    /* Half way between two vsyncs, so that a loop that wakes a little late still gets its frame. */
    double hz = loop->frames.hz;
    loop->frame_wanted_at =
        latest + grid_time(grid_number(time - latest, hz), hz) + grid_time(1, hz) / 2;
}

Handle browser_loop_request_animation_frame(BrowserLoop *loop, Callback callback) {
    Task *task = new_task((Job){callback, .kind = JOB_ANIMATION_FRAME}, RANK_NORMAL);
    recorder_queue(loop->recorder, &task->job, PLACE_AT_END, 0);
    put_in_list(&loop->frame_callbacks, task);
    browser_loop_request_frame(loop);
    return give_handle(loop, task, HANDLE_FRAME);
}

void browser_loop_offer_frame(BrowserLoop *loop, Nanos vsync, double hz) {
    if (frame_source_offer(&loop->frames, vsync, hz))
        loop_wake(loop->core);
}

Nanos browser_loop_frame_time(const BrowserLoop *loop) {
    return loop->frames.taken;
}

Nanos browser_loop_latest_vsync(const BrowserLoop *loop) {
    Nanos now = loop_now(loop->core);
    Nanos known = MIN(frame_source_latest_vsync(&loop->frames, now), now);
    return known + grid_time(grid_number(now - known, loop->frames.hz), loop->frames.hz);
}

Nanos browser_loop_animation_time(BrowserLoop *loop) {
    if (!loop->has_animation_time) {
        Nanos vsync = loop->is_before_paint ? loop->frames.taken : browser_loop_latest_vsync(loop);
        loop->animation_time = MAX(loop->animation_time, vsync);
        loop->has_animation_time = true;
    }
    return loop->animation_time;
}

bool browser_loop_has_more_to_do(const BrowserLoop *loop) {
    return loop->delayed.count || loop->runnable.count || loop->frame_callbacks.length ||
           loop->idle_callbacks.length || loop_expects_more(loop->core);
}

Handle browser_loop_request_idle(BrowserLoop *loop, Callback callback, Nanos timeout) {
    Task *task = new_task((Job){callback, .kind = JOB_IDLE}, RANK_NORMAL);
    task->due = timeout ? loop_now(loop->core) + timeout : NEVER;
    put_in_list(&loop->idle_callbacks, task);
    if (timeout)
        put_in_waiting(loop, task);
    recorder_queue(loop->recorder, &task->job, place_of(loop, task), task->due);
    return give_handle(loop, task, HANDLE_IDLE);
}

bool browser_loop_is_idle(const BrowserLoop *loop) {
    return loop->running && loop->running->rank == RANK_IDLE;
}

Nanos queues_next_due(const BrowserLoop *loop) {
    return loop->delayed.count ? first_task(&loop->delayed)->due : NEVER;
}

Nanos browser_loop_idle_deadline(const BrowserLoop *loop) {
    return MIN(loop->idle_until,
               MIN(queues_next_due(loop), frame_source_expected_at(&loop->frames)));
}

/* https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm */
bool queues_start_idle_callback(BrowserLoop *loop, Nanos now, Nanos *wake_at) {
    Task *task = g_queue_peek_head(&loop->idle_callbacks);
    if (!task || loop->runnable.count)
        return false;
    /* While a frame is expected, the only idle time is what its predecessor leaves over. */
    if (loop->frames.is_wanted && !frame_source_rendered_this_vsync(&loop->frames, now))
        return false;
    if (now >= loop->idle_until) {
        loop->idle_until = policy_idle_deadline(now, queues_next_due(loop),
                                                frame_source_expected_at(&loop->frames));
        loop->last_idle_of_period = loop->last_handle[HANDLE_IDLE];
    }
    if (now >= loop->idle_until)
        return false; /* the window's vsync is late, and will wake us */
    if (task->handle > loop->last_idle_of_period) {
        *wake_at = MIN(*wake_at, loop->idle_until);
        return false;
    }
    task->rank = RANK_IDLE;
    join_line(loop, task, now);
    return true;
}

void queues_gather(BrowserLoop *loop, Nanos now) {
    loop_poll(loop->core);
    for (Job job; loop_take_finished(loop->core, &job);) {
        Task *task = new_task(job, RANK_NORMAL);
        task->due = now;
        join_line(loop, task, now);
    }
    while (queues_next_due(loop) <= now)
        join_line(loop, first_task(&loop->delayed), now);
    if (loop->frame_wanted_at <= now) {
        loop->frame_wanted_at = NEVER;
        browser_loop_request_frame(loop);
    }
}

static bool overtakes_a_task(const Heap *runnable) {
    for (size_t i = 1; i < MIN(runnable->count, OVERTAKEN_TASKS_SEARCHED); i++)
        if (runnable->entries[i]->sequence < runnable->entries[0]->sequence)
            return true;
    return false;
}

Next queues_choose(const BrowserLoop *loop, Nanos now) {
    Nanos frame_at = frame_source_ready_at(&loop->frames);
    const Task *task = first_task(&loop->runnable);
    return policy_choose(&(Candidates){
        .now = now,
        .task_rank = task ? task->rank : RANK_IDLE,
        .task_since = task ? task->in_line_since : NEVER,
        .task_overtakes = overtakes_a_task(&loop->runnable),
        .frame_since = frame_at <= now ? frame_at : NEVER,
        .last_frame = loop->last_frame,
        .input_at = loop->input_at,
    });
}

Task *queues_first_task(const BrowserLoop *loop) {
    return first_task(&loop->runnable);
}

Task *queues_first_frame_callback(BrowserLoop *loop, Handle last) {
    Task *task = g_queue_peek_head(&loop->frame_callbacks);
    return task && task->handle <= last ? task : NULL;
}

void queues_take(BrowserLoop *loop, Task *task, Nanos now) {
    g_assert(!loop->running);
    loop->running = task;
    loop->running_job = task->job;
    take_out(task);
    if (task->job.kind == JOB_INTERVAL)
        rearm_interval(loop, task, now);
}

void queues_release_running(BrowserLoop *loop) {
    Task *task = g_steal_pointer(&loop->running);
    if (!task->heap)
        free_task(loop, task);
}
