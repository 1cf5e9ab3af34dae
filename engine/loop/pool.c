#include "engine/loop/pool.h"

#include "engine/loop/heap.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { DEFAULT_THREADS = 4, MOST_THREADS = 1024 }; /* as in libuv */

struct Pool {
    uv_loop_t *uv;
    Clock *clock;
    Recorder *recorder;
    size_t unfinished;
    GQueue finished;

    GQueue waits; /* that have not been seen to end */
    GMutex ended_lock;
    GQueue ended; /* those of them that have, under the lock */
    atomic_bool has_ended;

    /* A virtual clock does the work at once and books the time that it would have taken. */
    Nanos *thread_free_at;
    int threads;
    Heap bookings;
    uint64_t sequence;
    Nanos run_for;
    Nanos too_late_at; /* in the thread's CPU time, while work is being done */
};

typedef struct Item {
    HeapEntry booking; /* the key is when it starts, and after that when it finishes */
    Nanos finish;
    WorkState state;
    bool needs_another_trip;
    uv_work_t request;
    Work work;
    Pool *pool;
    void (*wake)(void *loop); /* of a wait */
    void *loop;
} Item;

Pool *pool_new(uv_loop_t *uv, Clock *clock, Recorder *recorder, Nanos run_for) {
    Pool *pool = g_new0(Pool, 1);
    *pool = (Pool){
        .uv = uv, .clock = clock, .recorder = recorder, .run_for = run_for, .too_late_at = NEVER};
    g_mutex_init(&pool->ended_lock);
    return pool;
}

static void enter_state(Item *item, WorkState state, Nanos time) {
    item->state = state;
    /* Between two trips its callback is not ready, and must not be shown in a queue. */
    WorkState shown = state == WORK_FINISHED && item->needs_another_trip ? WORK_SUBMITTED : state;
    Record record = {.type = RECORD_WORK, .time = time, .id = item->work.job.id, .kind = shown};
    if (record.id)
        recorder_write_at(item->pool->recorder, record, item->work.name);
}

static void finish(Item *item) {
    item->pool->unfinished--;
    g_queue_push_tail(&item->pool->finished, item);
}

/* Its job is released first, which is what keeps wait_end from coming later. */
static void give_up_wait(Item *item, bool tells_trace) {
    Pool *pool = item->pool;
    Job job = item->work.job;
    callback_release(job.callback);
    g_mutex_lock(&pool->ended_lock);
    g_queue_remove(&pool->ended, item);
    g_mutex_unlock(&pool->ended_lock);
    if (g_queue_remove(&pool->waits, item)) {
        clock_hold(pool->clock, -1);
        pool->unfinished--;
    } else if (!g_queue_remove(&pool->finished, item)) {
        heap_remove(&pool->bookings, &item->booking);
        pool->unfinished--;
    }
    if (tells_trace && job.kind != JOB_NETWORK && item->state != WORK_FINISHED)
        enter_state(item, WORK_FINISHED, clock_now(pool->clock));
    if (tells_trace)
        recorder_cancel(pool->recorder, &job);
    g_free(item);
}

static void wait_for_threads(Pool *pool) {
    for (size_t i = 0; i < pool->bookings.count; i++)
        finish((Item *)pool->bookings.entries[i]);
    while (pool->unfinished)
        uv_run(pool->uv, UV_RUN_ONCE);
    heap_clear(&pool->bookings);
}

void pool_cancel_all(Pool *pool) {
    for (Item *item; (item = g_queue_peek_head(&pool->waits));)
        give_up_wait(item, true);
    wait_for_threads(pool);
    for (Item *item; (item = g_queue_pop_head(&pool->finished)); g_free(item)) {
        if (item->state != WORK_FINISHED)
            enter_state(item, WORK_FINISHED, clock_now(pool->clock));
        recorder_cancel(pool->recorder, &item->work.job);
        callback_release(item->work.job.callback);
    }
}

void pool_free(Pool *pool) {
    for (Item *item; (item = g_queue_peek_head(&pool->waits));)
        give_up_wait(item, false);
    wait_for_threads(pool);
    for (Item *item; (item = g_queue_pop_head(&pool->finished)); g_free(item))
        callback_release(item->work.job.callback);
    g_mutex_clear(&pool->ended_lock);
    g_free(pool->thread_free_at);
    g_free(pool);
}

static void take_trip(Item *item) {
    const Work *work = &item->work;
    work->run(work->job.callback.context);
    item->needs_another_trip =
        work->needs_another_trip && work->needs_another_trip(work->job.callback.context);
}

static void run_on_thread(uv_work_t *request) {
    Item *item = request->data;
    enter_state(item, WORK_STARTED, clock_peek(item->pool->clock));
    take_trip(item);
    enter_state(item, WORK_FINISHED, clock_peek(item->pool->clock));
}

static void back_from_thread(uv_work_t *request, int status) {
    (void)status;
    finish(request->data);
}

/* Like libuv's pool, the virtual one takes its size from the environment when it is first used. */
static Nanos *first_free_thread(Pool *pool) {
    if (!pool->threads) {
        const char *size = g_getenv("UV_THREADPOOL_SIZE");
        pool->threads = size ? CLAMP(atoi(size), 1, MOST_THREADS) : DEFAULT_THREADS;
        pool->thread_free_at = g_new0(Nanos, pool->threads);
    }
    Nanos *thread = pool->thread_free_at;
    for (int i = 1; i < pool->threads; i++)
        if (pool->thread_free_at[i] < *thread)
            thread = &pool->thread_free_at[i];
    return thread;
}

static void book(Pool *pool, Item *item, Nanos now) {
    Nanos *thread = first_free_thread(pool);
    item->booking = (HeapEntry){.key = MAX(now, *thread), .sequence = pool->sequence++};
    clock_pause(pool->clock);
    Nanos began = thread_cpu_time();
    if (pool->run_for != NEVER)
        pool->too_late_at = began + pool->run_for - item->booking.key;
    take_trip(item);
    pool->too_late_at = NEVER;
    Nanos cost = item->work.computes ? thread_cpu_time() - began : item->work.io_time;
    clock_resume(pool->clock);

    *thread = item->finish = item->booking.key + cost;
    heap_insert(&pool->bookings, &item->booking);
    pool_advance(pool);
}

static void submit(Pool *pool, Item *item) {
    pool->unfinished++;
    Nanos now = clock_now(pool->clock);
    enter_state(item, WORK_SUBMITTED, now);
    if (clock_is_real(pool->clock))
        uv_queue_work(pool->uv, &item->request, run_on_thread, back_from_thread);
    else
        book(pool, item, now);
}

void pool_start(Pool *pool, const Work *work, Place place) {
    Item *item = g_new0(Item, 1);
    *item = (Item){.work = *work, .pool = pool, .request.data = item};
    if (!work->io_time)
        item->work.io_time = VIRTUAL_IO_TIME;
    recorder_queue(pool->recorder, &item->work.job, place, NEVER);
    submit(pool, item);
}

Wait *pool_start_wait(Pool *pool, const Work *work, Place place, void (*wake)(void *), void *loop) {
    Item *item = g_new(Item, 1);
    *item = (Item){.work = *work, .pool = pool, .state = WORK_STARTED, .wake = wake, .loop = loop};
    recorder_queue(pool->recorder, &item->work.job, place, NEVER);
    item->booking = (HeapEntry){.key = clock_now(pool->clock), .sequence = pool->sequence++};
    /* A request is on no thread, so the trace hears only of its end. */
    if (work->job.kind != JOB_NETWORK)
        enter_state(item, WORK_STARTED, item->booking.key);
    pool->unfinished++;
    g_queue_push_tail(&pool->waits, item);
    clock_hold(pool->clock, 1);
    return item;
}

void wait_end(Wait *wait, Nanos delay) {
    Pool *pool = wait->pool;
    void (*wake)(void *) = wait->wake;
    void *loop = wait->loop;
    wait->booking.key += delay;
    /* From this thread, so that the trace has it while the loop's is frozen. */
    if (clock_is_real(pool->clock))
        enter_state(wait, WORK_FINISHED, clock_peek(pool->clock));
    g_mutex_lock(&pool->ended_lock);
    g_queue_push_tail(&pool->ended, wait);
    pool->has_ended = true;
    g_mutex_unlock(&pool->ended_lock);
    wake(loop);
}

static void take_ended_waits(Pool *pool) {
    g_mutex_lock(&pool->ended_lock);
    for (Item *item; (item = g_queue_pop_head(&pool->ended));) {
        g_queue_remove(&pool->waits, item);
        clock_hold(pool->clock, -1);
        if (item->state == WORK_FINISHED)
            finish(item);
        else
            heap_insert(&pool->bookings, &item->booking);
    }
    pool->has_ended = false;
    g_mutex_unlock(&pool->ended_lock);
}

static Item *find_wait(const Pool *pool, const void *job_context) {
    const GList *lists[] = {pool->waits.head, pool->finished.head};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const GList *link = lists[i]; link; link = link->next)
            if (((Item *)link->data)->work.job.callback.context == job_context)
                return link->data;
    for (size_t i = 0; i < pool->bookings.count; i++)
        if (((Item *)pool->bookings.entries[i])->work.job.callback.context == job_context)
            return (Item *)pool->bookings.entries[i];
    return NULL;
}

void pool_cancel_wait(Pool *pool, const void *job_context) {
    Item *item = find_wait(pool, job_context);
    if (item)
        give_up_wait(item, true);
}

bool pool_work_is_too_late(const Pool *pool) {
    return pool->too_late_at != NEVER && thread_cpu_time() > pool->too_late_at;
}

size_t pool_count(const Pool *pool) {
    return pool->unfinished + pool->finished.length;
}

Nanos pool_next_finish(const Pool *pool) {
    const HeapEntry *first = heap_first(&pool->bookings);
    return pool->finished.length ? 0 : first ? first->key : NEVER;
}

void pool_advance(Pool *pool) {
    if (pool->has_ended)
        take_ended_waits(pool);
    for (HeapEntry *first; (first = heap_first(&pool->bookings));) {
        Nanos now = clock_now(pool->clock);
        if (first->key > now)
            return;
        Item *item = (Item *)first;
        heap_remove(&pool->bookings, first);
        enter_state(item, item->state + 1, now);
        if (item->state == WORK_FINISHED) {
            finish(item);
        } else {
            first->key = item->finish;
            heap_insert(&pool->bookings, first);
        }
    }
}

bool pool_take_finished(Pool *pool, Job *job) {
    for (Item *item; (item = g_queue_pop_head(&pool->finished)); submit(pool, item)) {
        if (!item->needs_another_trip) {
            *job = item->work.job;
            g_free(item);
            return true;
        }
    }
    return false;
}
