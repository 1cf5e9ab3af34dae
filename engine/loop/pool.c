#include "engine/loop/pool.h"

#include "engine/loop/heap.h"

#include <glib.h>
#include <stdlib.h>

enum { DEFAULT_THREADS = 4, MOST_THREADS = 1024 }; /* as in libuv */
#define VIRTUAL_IO_TIME MILLISECOND

struct Pool {
    uv_loop_t *uv;
    Clock *clock;
    Recorder *recorder;
    size_t unfinished;
    GQueue finished;

    /* A virtual clock does the work at once and books the time that it would have taken. */
    Nanos *thread_free_at;
    int threads;
    Heap bookings;
    uint64_t sequence;
    Nanos run_for;
    Nanos too_late_at; /* in the thread's CPU time, while work is being done */
};

typedef struct {
    HeapEntry booking; /* the key is when it starts, and after that when it finishes */
    Nanos finish;
    WorkState state;
    bool needs_another_trip;
    uv_work_t request;
    Work work;
    Pool *pool;
} Item;

Pool *pool_new(uv_loop_t *uv, Clock *clock, Recorder *recorder, Nanos run_for) {
    Pool *pool = g_new0(Pool, 1);
    *pool = (Pool){
        .uv = uv, .clock = clock, .recorder = recorder, .run_for = run_for, .too_late_at = NEVER};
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

void pool_free(Pool *pool) {
    for (size_t i = 0; i < pool->bookings.count; i++)
        finish((Item *)pool->bookings.entries[i]);
    while (pool->unfinished)
        uv_run(pool->uv, UV_RUN_ONCE);
    heap_clear(&pool->bookings);
    for (Item *item; (item = g_queue_pop_head(&pool->finished)); g_free(item))
        callback_release(item->work.job.callback);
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
