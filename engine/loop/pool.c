#include "engine/loop/pool.h"

#include "engine/loop/heap.h"
#include "engine/loop/job_queue.h"

#include <glib.h>

enum { POOL_THREADS = 4 };
#define VIRTUAL_IO_TIME MILLISECOND

struct Pool {
    uv_loop_t *uv;
    Clock *clock;
    Recorder *recorder;
    size_t unfinished;
    JobQueue finished;

    /* A virtual clock does the work at once and books the time that it would have taken. */
    Nanos thread_free_at[POOL_THREADS];
    Heap bookings;
    uint64_t sequence;
};

typedef struct {
    HeapEntry booking; /* the key is when it starts, and after that when it finishes */
    Nanos finish;
    WorkState state;
    uv_work_t request;
    Work work;
    Pool *pool;
} Item;

Pool *pool_new(uv_loop_t *uv, Clock *clock, Recorder *recorder) {
    Pool *pool = g_new0(Pool, 1);
    *pool = (Pool){.uv = uv, .clock = clock, .recorder = recorder};
    return pool;
}

static void enter_state(Item *item, WorkState state, Nanos time) {
    item->state = state;
    Record record = {.type = RECORD_WORK, .time = time, .id = item->work.job.id, .kind = state};
    if (record.id)
        recorder_write_at(item->pool->recorder, record, item->work.name);
}

static void finish(Item *item) {
    item->pool->unfinished--;
    job_queue_push(&item->pool->finished, &item->work.job);
    g_free(item);
}

void pool_free(Pool *pool) {
    for (size_t i = 0; i < pool->bookings.count; i++)
        finish((Item *)pool->bookings.entries[i]);
    while (pool->unfinished)
        uv_run(pool->uv, UV_RUN_ONCE);
    heap_clear(&pool->bookings);
    job_queue_clear(&pool->finished);
    g_free(pool);
}

static void run_on_thread(uv_work_t *request) {
    Item *item = request->data;
    enter_state(item, WORK_STARTED, clock_peek(item->pool->clock));
    item->work.run(item->work.job.callback.context);
    enter_state(item, WORK_FINISHED, clock_peek(item->pool->clock));
}

static void back_from_thread(uv_work_t *request, int status) {
    (void)status;
    finish(request->data);
}

static void book(Pool *pool, Item *item, Nanos now) {
    clock_pause(pool->clock);
    Nanos began = thread_cpu_time();
    item->work.run(item->work.job.callback.context);
    Nanos cost = item->work.computes ? thread_cpu_time() - began : VIRTUAL_IO_TIME;
    clock_resume(pool->clock);

    Nanos *thread = pool->thread_free_at;
    for (size_t i = 1; i < POOL_THREADS; i++)
        if (pool->thread_free_at[i] < *thread)
            thread = &pool->thread_free_at[i];
    item->booking = (HeapEntry){.key = MAX(now, *thread), .sequence = pool->sequence++};
    *thread = item->finish = item->booking.key + cost;
    heap_insert(&pool->bookings, &item->booking);
    pool_advance(pool);
}

void pool_start(Pool *pool, const Work *work) {
    Item *item = g_new0(Item, 1);
    *item = (Item){.work = *work, .pool = pool, .request.data = item};
    pool->unfinished++;
    recorder_queue(pool->recorder, &item->work.job, 0, NEVER);
    Nanos now = clock_now(pool->clock);
    enter_state(item, WORK_SUBMITTED, now);
    if (clock_is_real(pool->clock))
        uv_queue_work(pool->uv, &item->request, run_on_thread, back_from_thread);
    else
        book(pool, item, now);
}

size_t pool_count(const Pool *pool) {
    return pool->unfinished + pool->finished.count;
}

Nanos pool_next_finish(const Pool *pool) {
    const HeapEntry *first = heap_first(&pool->bookings);
    return pool->finished.count ? 0 : first ? first->key : NEVER;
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
    return job_queue_pop(&pool->finished, job);
}
