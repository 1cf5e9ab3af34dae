#include "engine/loop/loop.h"

#include "engine/loop/job_queue.h"

#include <glib.h>
#include <stdatomic.h>
#include <sys/timerfd.h>
#include <unistd.h>

struct Loop {
    LoopOptions options;
    JobQueue microtasks;
    Pool *pool;
    Place work_place;
    void (*checkpoint)(void *context);
    void *checkpoint_context;
    Nanos ring_at;
    Nanos (*ring)(void *context, Nanos now);
    void *ring_context;
    unsigned script_depth;
    bool in_checkpoint, out_of_time;
    atomic_bool stopped, asleep;

    /* libuv's timers count whole milliseconds, so a timerfd ends each sleep. */
    uv_loop_t uv;
    uv_async_t wake;
    uv_poll_t alarm;
    int alarm_fd;

    Loop *root;
    GMutex lock; /* the root's guards these fields of every loop */
    JobQueue inbox;
    bool is_live;      /* something may still run here without help from outside */
    size_t live_loops; /* the root's count */
    atomic_bool has_mail;
};

static void on_wake(uv_async_t *handle) {
    (void)handle;
}

/* Setting the timer again clears it, and every sleep does. */
static void on_alarm(uv_poll_t *handle, int status, int events) {
    (void)handle, (void)status, (void)events;
}

/* With the lock held. */
static void set_live(Loop *loop, bool is_live) {
    loop->root->live_loops += (size_t)(is_live - loop->is_live);
    loop->is_live = is_live;
    if (!loop->root->live_loops && loop != loop->root)
        loop_wake(loop->root);
}

static void drain(void *loop) {
    loop_drain_microtasks(loop);
}

Loop *loop_new(const LoopOptions *options) {
    Loop *loop = g_new0(Loop, 1);
    loop->options = *options;
    if (!options->run_for)
        loop->options.run_for = NEVER;
    loop->ring_at = NEVER;
    loop_set_checkpoint(loop, drain, loop);

    loop->alarm_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (loop->alarm_fd < 0 || uv_loop_init(&loop->uv) ||
        uv_async_init(&loop->uv, &loop->wake, on_wake))
        g_error("cannot start an event loop: too many files are open");
    uv_poll_init(&loop->uv, &loop->alarm, loop->alarm_fd);
    uv_poll_start(&loop->alarm, UV_READABLE, on_alarm);
    loop->pool = pool_new(&loop->uv, options->clock, options->recorder, loop->options.run_for);

    g_mutex_init(&loop->lock);
    loop->root = options->parent ? options->parent->root : loop;
    g_mutex_lock(&loop->root->lock);
    set_live(loop, true);
    g_mutex_unlock(&loop->root->lock);
    return loop;
}

void loop_free(Loop *loop) {
    g_mutex_lock(&loop->root->lock);
    set_live(loop, false);
    g_mutex_unlock(&loop->root->lock);
    uv_close((uv_handle_t *)&loop->alarm, NULL);
    pool_free(loop->pool);
    job_queue_clear(&loop->microtasks);
    job_queue_clear(&loop->inbox);
    uv_close((uv_handle_t *)&loop->wake, NULL);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    uv_loop_close(&loop->uv);
    close(loop->alarm_fd);
    g_mutex_clear(&loop->lock);
    g_free(loop);
}

Nanos loop_now(Loop *loop) {
    return clock_now(loop->options.clock);
}

Recorder *loop_recorder(const Loop *loop) {
    return loop->options.recorder;
}

void loop_run_task(Loop *loop, const Job *job, Choice choice, Nanos runnable_since) {
    g_assert(loop->script_depth == 0 && !loop->in_checkpoint);
    recorder_begin_job(loop->options.recorder, job, choice, runnable_since);
    job->callback.type->run(job->callback.context, job->callback.data);
    g_assert(loop->script_depth == 0);
}

void loop_end_task(Loop *loop) {
    recorder_end(loop->options.recorder);
}

void loop_run_job(Loop *loop, const Job *job) {
    g_assert(loop->script_depth == 0);
    recorder_begin_job(loop->options.recorder, job, CHOICE_NONE, 0);
    job->callback.type->run(job->callback.context, job->callback.data);
    recorder_end(loop->options.recorder);
    callback_release(job->callback);
}

void loop_queue_microtask(Loop *loop, Job job) {
    if (job.id)
        recorder_ready(loop->options.recorder, &job, PLACE_AT_END);
    else
        recorder_queue(loop->options.recorder, &job, PLACE_AT_END, 0);
    job_queue_push(&loop->microtasks, &job);
}

void loop_drain_microtasks(Loop *loop) {
    for (Job job; !loop_is_stopped(loop) && job_queue_pop(&loop->microtasks, &job);)
        loop_run_job(loop, &job);
}

bool loop_has_microtasks(const Loop *loop) {
    return loop->microtasks.count > 0;
}

void loop_set_checkpoint(Loop *loop, void (*checkpoint)(void *context), void *context) {
    loop->checkpoint = checkpoint;
    loop->checkpoint_context = context;
}

/* https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script */
void loop_checkpoint(Loop *loop) {
    if (loop->script_depth || loop->in_checkpoint || loop_is_stopped(loop))
        return;
    loop->in_checkpoint = true;
    loop->checkpoint(loop->checkpoint_context);
    loop->in_checkpoint = false;
}

void loop_enter_script(Loop *loop) {
    loop->script_depth++;
}

void loop_leave_script(Loop *loop) {
    loop->script_depth--;
}

void loop_set_work_place(Loop *loop, Place place) {
    loop->work_place = place;
}

void loop_start_work(Loop *loop, const Work *work) {
    pool_start(loop->pool, work, loop->work_place);
}

static void wake(void *loop) {
    loop_wake(loop);
}

Wait *loop_start_wait(Loop *loop, const Work *work) {
    return pool_start_wait(loop->pool, work, loop->work_place, wake, loop);
}

void loop_cancel_wait(Loop *loop, const void *job_context) {
    pool_cancel_wait(loop->pool, job_context);
}

bool loop_still_wants_work(const Loop *loop) {
    return !loop_is_stopped(loop) && !pool_work_is_too_late(loop->pool);
}

bool loop_has_work(const Loop *loop) {
    return pool_count(loop->pool) > 0;
}

bool loop_expects_more(Loop *loop) {
    g_mutex_lock(&loop->root->lock);
    bool has_company = loop->inbox.count > 0 || loop->root->live_loops > (size_t)loop->is_live;
    g_mutex_unlock(&loop->root->lock);
    return has_company || loop_has_work(loop) || loop->options.stays_open;
}

static void read_mail(Loop *loop) {
    g_mutex_lock(&loop->root->lock);
    JobQueue mail = loop->inbox;
    loop->inbox = (JobQueue){0};
    loop->has_mail = false;
    g_mutex_unlock(&loop->root->lock);
    for (Job job; job_queue_pop(&mail, &job); callback_release(job.callback))
        job.callback.type->run(job.callback.context, job.callback.data);
    job_queue_clear(&mail);
}

void loop_poll(Loop *loop) {
    /* First, because it uses up a wake-up, and the mail that goes with one must not be missed. */
    if (loop_has_work(loop) && clock_is_real(loop->options.clock))
        uv_run(&loop->uv, UV_RUN_NOWAIT);
    pool_advance(loop->pool);
    if (atomic_load_explicit(&loop->has_mail, memory_order_acquire))
        read_mail(loop);
}

bool loop_take_finished(Loop *loop, Job *job) {
    return pool_take_finished(loop->pool, job);
}

void loop_forget_work(Loop *loop) {
    pool_cancel_all(loop->pool);
    while (loop->has_mail)
        read_mail(loop);
}

static void sleep_in_libuv(Loop *loop, Nanos deadline) {
    struct itimerspec alarm = {0};
    if (deadline != NEVER) {
        Nanos at = clock_epoch(loop->options.clock) + deadline;
        alarm.it_value = (struct timespec){at / SECOND, at % SECOND};
    }
    timerfd_settime(loop->alarm_fd, TFD_TIMER_ABSTIME, &alarm, NULL);
    uv_run(&loop->uv, UV_RUN_ONCE);
}

/* Called by a loop that has nothing of its own to wait for. */
static bool all_loops_are_done(Loop *loop) {
    g_mutex_lock(&loop->root->lock);
    set_live(loop, loop->inbox.count > 0);
    bool done = loop == loop->root && !loop->live_loops;
    g_mutex_unlock(&loop->root->lock);
    return done;
}

bool loop_expects_nothing(Loop *loop) {
    return loop->ring_at == NEVER && !loop_has_work(loop) && !loop->options.stays_open &&
           all_loops_are_done(loop);
}

bool loop_sleep(Loop *loop, Nanos deadline) {
    recorder_flush(loop->options.recorder);
    if (deadline == NEVER && loop_expects_nothing(loop))
        return false;
    deadline = MIN(deadline, loop->ring_at);
    deadline = MIN(deadline, MIN(pool_next_finish(loop->pool), loop->options.run_for));
    if (loop_is_stopped(loop) || loop->has_mail || deadline <= loop_now(loop))
        return true;
    loop->asleep = true;
    if (clock_is_real(loop->options.clock))
        sleep_in_libuv(loop, deadline);
    else
        clock_sleep(loop->options.clock, deadline);
    loop->asleep = false;
    return true;
}

Nanos loop_beat(Loop *loop) {
    Nanos now = loop_now(loop);
    if (now >= loop->ring_at)
        loop->ring_at = loop->ring(loop->ring_context, now);
    recorder_advance(loop->options.recorder, now);
    pool_advance(loop->pool);
    if (now >= loop->options.run_for && !loop_is_stopped(loop))
        loop->stopped = loop->out_of_time = true;
    return now;
}

void loop_set_alarm(Loop *loop, Nanos due, Nanos (*ring)(void *context, Nanos now), void *context) {
    loop->ring_at = due;
    loop->ring = ring;
    loop->ring_context = context;
}

bool loop_ran_out_of_time(const Loop *loop) {
    return loop->out_of_time;
}

void loop_post(Loop *loop, Callback callback) {
    g_mutex_lock(&loop->root->lock);
    job_queue_push(&loop->inbox, &(Job){.callback = callback});
    loop->has_mail = true;
    set_live(loop, true);
    loop_wake(loop);
    g_mutex_unlock(&loop->root->lock);
}

void loop_wake(Loop *loop) {
    if (clock_is_real(loop->options.clock))
        uv_async_send(&loop->wake);
    else
        clock_wake(loop->options.clock);
}

void loop_stop(Loop *loop) {
    loop->stopped = true;
    loop_wake(loop);
}

bool loop_is_stopped(const Loop *loop) {
    return atomic_load_explicit(&loop->stopped, memory_order_relaxed);
}

bool loop_is_asleep(const Loop *loop) {
    return loop->asleep;
}
