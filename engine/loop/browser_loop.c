/* The browser's event loop: a task, the microtask checkpoint, and sometimes the render step. The
   numbers are those of the standard's steps. Steps that are left out concern what a page here
   cannot have, such as view transitions or full screen. */
#include "engine/loop/browser_queues.h"

#define LONG_TASK (50 * MILLISECOND)

static void run_task(BrowserLoop *loop, Task *task, Choice choice, Nanos now);
static void perform_microtask_checkpoint(BrowserLoop *loop);
static void end_task(BrowserLoop *loop);
static void update_the_rendering(BrowserLoop *loop, Choice choice, Nanos now);
static void run_animation_frame_callbacks(BrowserLoop *loop, Nanos now);
static void lay_out_until_sizes_settle(BrowserLoop *loop);
static bool run_part(BrowserLoop *loop, JobKind part);
static void run_hook(BrowserLoop *loop, void (*hook)(void *context));
static void begin_frame(BrowserLoop *loop, Choice choice);
static void end_frame(BrowserLoop *loop);
static void report_long_task(BrowserLoop *loop, Nanos start);
static Nanos wake_time(const BrowserLoop *loop, Next next, Nanos now);

/* https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model */
bool browser_loop_turn(BrowserLoop *loop) {
    Nanos now = loop_beat(loop->core);
    if (loop_is_stopped(loop->core))
        return false;
    queues_gather(loop, now);
    loop->has_animation_time = false;

    /* 2.1: choose a queue. Rendering waits its turn as a task does, and policy.c ranks them. */
    Next next = queues_choose(loop, now);
    if (next.kind == NEXT_NOTHING) {
        /* 5: with nothing to run, start an idle period, or else sleep. */
        Nanos wake_at = wake_time(loop, next, now);
        if (!queues_start_idle_callback(loop, now, &wake_at))
            return loop_sleep(loop->core, wake_at);
        next = (Next){.kind = NEXT_TASK, .choice = CHOICE_IDLE};
    }

    if (next.kind == NEXT_TASK) {
        run_task(loop, queues_first_task(loop), next.choice, now); /* 2.3 to 2.6 */
        perform_microtask_checkpoint(loop);                        /* 2.8 */
        end_task(loop);
    } else {
        update_the_rendering(loop, next.choice, now);
    }
    report_long_task(loop, now); /* 4.3 */
    return true;
}

/* https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering */
static void update_the_rendering(BrowserLoop *loop, Choice choice, Nanos now) {
    const BrowserLoopOptions *page = &loop->options;
    begin_frame(loop, choice); /* 1 */
    run_hook(loop, page->deliver_merged_input);
    run_part(loop, JOB_RESIZE);              /* 8 */
    run_part(loop, JOB_SCROLL);              /* 9 */
    run_part(loop, JOB_MEDIA_QUERIES);       /* 10 */
    run_hook(loop, page->update_animations); /* 11 */
    run_part(loop, JOB_ANIMATIONS);
    run_animation_frame_callbacks(loop, now); /* 14 */
    lay_out_until_sizes_settle(loop);         /* 16 */
    run_part(loop, JOB_INTERSECTIONS);        /* 19 */
    /* The trace must have every write before the paint that shows it. */
    recorder_flush(loop->recorder);
    run_hook(loop, page->paint); /* 22 */
    end_frame(loop);
}

/* Microtasks run after each one. Callbacks that are requested meanwhile wait for the next frame. */
static void run_animation_frame_callbacks(BrowserLoop *loop, Nanos now) {
    Handle last = loop->last_handle[HANDLE_FRAME];
    for (Task *task;
         !loop_is_stopped(loop->core) && (task = queues_first_frame_callback(loop, last));) {
        run_task(loop, task, CHOICE_NONE, now);
        perform_microtask_checkpoint(loop);
        end_task(loop);
    }
}

/* It ends, because each round reports only elements that lie deeper in the tree. */
static void lay_out_until_sizes_settle(BrowserLoop *loop) {
    const BrowserLoopOptions *page = &loop->options;
    do
        run_hook(loop, page->update_style_and_layout);
    while (run_part(loop, JOB_RESIZE_OBSERVERS));
    /* A listener of the error may change the page once more. */
    if (run_part(loop, JOB_RESIZE_LOOP_ERROR))
        run_hook(loop, page->update_style_and_layout);
}

static bool run_part(BrowserLoop *loop, JobKind part) {
    const BrowserLoopOptions *page = &loop->options;
    if (!page->part_is_due || loop_is_stopped(loop->core) ||
        !page->part_is_due(page->context, part))
        return false;
    recorder_begin(loop->recorder, part, job_kinds[part].label);
    page->run_part(page->context, part);
    perform_microtask_checkpoint(loop);
    recorder_end(loop->recorder);
    return true;
}

static void run_task(BrowserLoop *loop, Task *task, Choice choice, Nanos now) {
    Nanos runnable_since = MIN(task->due, now);
    queues_take(loop, task, now);
    loop_run_task(loop->core, &loop->running_job, choice, runnable_since);
}

/* However many are added meanwhile: that is how a chain of promises starves a page. */
static void perform_microtask_checkpoint(BrowserLoop *loop) {
    loop_checkpoint(loop->core);
    g_assert(!loop_has_microtasks(loop->core) || loop_is_stopped(loop->core));
}

static void end_task(BrowserLoop *loop) {
    loop_end_task(loop->core);
    if (loop->running_job.kind == JOB_INPUT) {
        loop->input_at = loop_now(loop->core);
        browser_loop_request_frame(loop);
    }
    queues_release_running(loop);
}

static void run_hook(BrowserLoop *loop, void (*hook)(void *context)) {
    if (hook && !loop_is_stopped(loop->core))
        hook(loop->options.context);
}

static void begin_frame(BrowserLoop *loop, Choice choice) {
    g_assert(loop->frames.is_wanted && !loop->is_before_paint && !loop->running);
    recorder_begin_job(loop->recorder, &(Job){.kind = JOB_RENDER}, choice,
                       frame_source_take(&loop->frames));
    loop->is_before_paint = true;
}

static void end_frame(BrowserLoop *loop) {
    loop->is_before_paint = false;
    if (loop->frame_callbacks.length || loop->wants_next_frame)
        browser_loop_request_next_frame(loop);
    recorder_end(loop->recorder);

    loop->last_frame = loop_now(loop->core);
    frame_source_finish(&loop->frames, loop->last_frame);
    loop->input_at = NEVER;
    loop->idle_until = 0;
}

static void report_long_task(BrowserLoop *loop, Nanos start) {
    Nanos duration = loop_now(loop->core) - start;
    if (duration >= LONG_TASK && loop->options.long_task)
        loop->options.long_task(loop->options.context, start, duration);
}

static Nanos wake_time(const BrowserLoop *loop, Next next, Nanos now) {
    /* A window sends its vsync when it will, but the page must not end while it waits for one. */
    Nanos frame_at =
        loop->frames.is_wanted ? MIN(frame_source_ready_at(&loop->frames), now + SECOND) : NEVER;
    return MIN(MIN(frame_at, loop->frame_wanted_at), MIN(next.held_until, queues_next_due(loop)));
}
