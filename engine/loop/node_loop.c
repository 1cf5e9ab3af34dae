#include "engine/loop/node_loop.h"

#include "engine/loop/job_queue.h"
#include "engine/loop/node_ports.h"
#include "engine/loop/node_timers.h"

#define SHORTEST_TIMER MILLISECOND
/* With more work than this between a timer's start and the timers phase, no machine is in time. */
#define RACE_WINDOW (8 * MILLISECOND)

/* A timer or an immediate. */
typedef struct {
    NodeTimer timer; /* an immediate uses only the link */
    Job job;
    NodeHandle handle; /* 0 once it is cancelled or has run */
    Nanos duration;
    Nanos cpu_time_at_start; /* while it may yet race an immediate; else NEVER */
    uint64_t batch;
    bool has_ref;
} Task;

struct NodeLoop {
    NodeLoopOptions options;
    Loop *core;
    Recorder *recorder;
    NodePhase phase;
    bool phase_is_in_trace;

    JobQueue ticks;
    bool is_unwinding; /* an exception has left the running callback */
    bool checkpoint_is_owed;
    bool main_is_module;

    GHashTable *tasks_by_handle;
    Task *running_timer;
    NodeTimers timers;
    GQueue immediates;
    uint64_t batch; /* of immediates: the one that runs, or ran last */
    NodeRefs refs;

    JobQueue io;
    Nanos idle_time;
    NodePorts ports;
    GArray *closing;
};

static bool is_stopped(const NodeLoop *loop) {
    return loop_is_stopped(loop->core);
}

static void drain_ticks(NodeLoop *loop) {
    for (Job job; !loop->is_unwinding && !is_stopped(loop) && job_queue_pop(&loop->ticks, &job);)
        loop_run_job(loop->core, &job);
}

static void drain_microtasks(NodeLoop *loop) {
    loop_drain_microtasks(loop->core);
    loop->is_unwinding = false; /* a microtask's exception gets no further than its queue */
}

static bool process_rejections(NodeLoop *loop) {
    return loop->options.process_rejections &&
           loop->options.process_rejections(loop->options.context);
}

/* Node's processTicksAndRejections. An exception unwinds past it, and leaves the rest queued. */
static void checkpoint(void *context) {
    NodeLoop *loop = context;
    do {
        drain_ticks(loop);
        if (loop->is_unwinding || is_stopped(loop))
            break;
        drain_microtasks(loop);
    } while (loop->ticks.count || process_rejections(loop));
    loop->checkpoint_is_owed = loop->is_unwinding;
    loop->is_unwinding = false;
}

void node_loop_queue_tick(NodeLoop *loop, Callback callback) {
    Job job = {callback, .kind = JOB_TICK};
    recorder_queue(loop->recorder, &job, 0, 0);
    job_queue_push(&loop->ticks, &job);
}

void node_loop_callback_threw(NodeLoop *loop) {
    loop->is_unwinding = true;
}

NodeLoop *node_loop_new(const NodeLoopOptions *options) {
    NodeLoop *loop = g_new0(NodeLoop, 1);
    loop->options = *options;
    loop->core = options->loop;
    loop->recorder = loop_recorder(options->loop);
    loop->tasks_by_handle = g_hash_table_new(NULL, NULL);
    node_timers_init(&loop->timers);
    node_ports_init(&loop->ports);
    loop->closing = g_array_new(FALSE, FALSE, sizeof(Job));
    loop_set_checkpoint(loop->core, checkpoint, loop);
    return loop;
}

static void free_task(Task *task) {
    callback_release(task->job.callback);
    g_free(task);
}

void node_loop_free(NodeLoop *loop) {
    g_list_free_full(g_hash_table_get_values(loop->tasks_by_handle), (GDestroyNotify)free_task);
    g_hash_table_unref(loop->tasks_by_handle);
    node_timers_clear(&loop->timers);
    job_queue_clear(&loop->ticks);
    job_queue_clear(&loop->io);
    node_ports_clear(&loop->ports);
    for (guint i = 0; i < loop->closing->len; i++)
        callback_release(g_array_index(loop->closing, Job, i).callback);
    g_array_unref(loop->closing);
    g_free(loop);
}

static void show_phase(NodeLoop *loop) {
    if (!loop->phase_is_in_trace)
        recorder_write(loop->recorder, (Record){.type = RECORD_PHASE, .kind = loop->phase}, NULL);
    loop->phase_is_in_trace = true;
}

/* In a flood of tasks, a phase enters the trace only with a task that does. */
static void enter_phase(NodeLoop *loop, NodePhase phase) {
    if (is_stopped(loop))
        return;
    loop->phase = phase;
    loop->phase_is_in_trace = false;
    if (recorder_has_room(loop->recorder, JOB_IMMEDIATE))
        show_phase(loop);
}

static void begin_job(NodeLoop *loop, const Job *job, Nanos runnable_since) {
    if (job->id)
        show_phase(loop);
    recorder_begin_job(loop->recorder, job, CHOICE_OLDEST, runnable_since);
    job->callback.type->run(job->callback.context, job->callback.data);
}

static void end_job(NodeLoop *loop) {
    loop_checkpoint(loop->core);
    recorder_end(loop->recorder);
}

static void run_job(NodeLoop *loop, const Job *job) {
    begin_job(loop, job, loop_now(loop->core));
    end_job(loop);
    callback_release(job->callback);
}

static Job queued_job(NodeLoop *loop, JobKind kind, Callback callback) {
    Job job = {callback, .kind = kind};
    recorder_queue(loop->recorder, &job, 0, 0);
    return job;
}

static Task *find_task(const NodeLoop *loop, NodeHandle handle) {
    return g_hash_table_lookup(loop->tasks_by_handle, GUINT_TO_POINTER(handle));
}

static void set_ref(NodeLoop *loop, Task *task, bool has_ref) {
    size_t *refs = task->job.kind == JOB_IMMEDIATE ? &loop->refs.immediates : &loop->refs.timers;
    *refs += (size_t)(has_ref - task->has_ref);
    task->has_ref = has_ref;
}

bool node_loop_is_pending(const NodeLoop *loop, NodeHandle handle) {
    return find_task(loop, handle) != NULL;
}

void node_loop_set_ref(NodeLoop *loop, NodeHandle handle, bool has_ref) {
    Task *task = find_task(loop, handle);
    if (task)
        set_ref(loop, task, has_ref);
}

NodeRefs node_loop_refs(const NodeLoop *loop) {
    return loop->refs;
}

static void forget_task(NodeLoop *loop, Task *task) {
    set_ref(loop, task, false);
    g_hash_table_remove(loop->tasks_by_handle, GUINT_TO_POINTER(task->handle));
    task->handle = 0;
}

void node_loop_cancel(NodeLoop *loop, NodeHandle handle) {
    Task *task = find_task(loop, handle);
    if (!task)
        return;
    forget_task(loop, task);
    if (task->job.kind == JOB_IMMEDIATE || task->timer.list)
        recorder_cancel(loop->recorder, &task->job);
    if (task->job.kind == JOB_IMMEDIATE)
        g_queue_unlink(&loop->immediates, &task->timer.link);
    node_timers_remove(&loop->timers, &task->timer);
    if (task != loop->running_timer)
        free_task(task);
}

static Task *new_task(NodeLoop *loop, NodeHandle handle, JobKind kind, Callback callback) {
    node_loop_cancel(loop, handle);
    Task *task = g_new(Task, 1);
    *task = (Task){.job = {callback, .kind = kind}, .handle = handle};
    g_hash_table_insert(loop->tasks_by_handle, GUINT_TO_POINTER(handle), task);
    set_ref(loop, task, true);
    return task;
}

static Nanos timer_start_time(NodeLoop *loop) {
    return node_timers_start_time(&loop->timers, loop_now(loop->core));
}

static void start_timer(NodeLoop *loop, Task *task, Nanos start) {
    node_timers_add(&loop->timers, &task->timer, start, task->duration);
    recorder_queue(loop->recorder, &task->job, 0, task->timer.due);
    bool may_race = task->job.id && task->duration == SHORTEST_TIMER;
    task->cpu_time_at_start = may_race ? clock_cpu_time(loop->options.clock) : NEVER;
}

void node_loop_set_timer(NodeLoop *loop, NodeHandle handle, Callback callback, Nanos duration,
                         bool repeats) {
    Task *task = new_task(loop, handle, repeats ? JOB_INTERVAL : JOB_TIMEOUT, callback);
    task->duration = duration;
    start_timer(loop, task, timer_start_time(loop));
}

/* An interval starts again from when its callback began, before that callback's ticks run. */
static void run_timer(NodeLoop *loop, Task *task) {
    bool repeats = task->job.kind == JOB_INTERVAL;
    Nanos began = repeats ? timer_start_time(loop) : 0;
    loop->running_timer = task;
    begin_job(loop, &task->job, task->timer.due);
    if (repeats && task->handle)
        start_timer(loop, task, began);
    else
        forget_task(loop, task);
    node_timers_end_callback(&loop->timers);
    /* After an exception Node goes straight on with the list, but it drains before another. */
    const NodeTimer *next =
        loop->is_unwinding ? node_timers_first(&loop->timers, task->duration) : NULL;
    loop->is_unwinding = next && next->due <= loop->timers.pass_time;
    end_job(loop);
    loop->running_timer = NULL;
    if (!task->timer.list)
        free_task(task);
}

/* An immediate waits for the coming check phase, and a 1 ms timer for this one or the next. */
static void mark_race(NodeLoop *loop) {
    const Task *immediate = g_queue_peek_head(&loop->immediates);
    Task *timer = (Task *)node_timers_first(&loop->timers, SHORTEST_TIMER);
    if (!timer || timer->cpu_time_at_start == NEVER)
        return;
    if (immediate && immediate->job.id &&
        clock_cpu_time(loop->options.clock) - timer->cpu_time_at_start < RACE_WINDOW) {
        Record race = {.type = RECORD_RACE, .id = timer->job.id, .rival = immediate->job.id};
        const char *why = "The timer goes first only if its 1 ms has passed when the loop reaches "
                          "the timers phase; otherwise the immediate does.";
        recorder_write_strings(loop->recorder, race, 1, &why);
    }
    timer->cpu_time_at_start = NEVER;
}

static void run_due_timers(NodeLoop *loop) {
    for (NodeTimer *due; !is_stopped(loop) && (due = node_timers_take_due(&loop->timers));)
        run_timer(loop, (Task *)due);
}

static void run_timers(NodeLoop *loop, Nanos now) {
    enter_phase(loop, NODE_PHASE_TIMERS);
    node_timers_begin_pass(&loop->timers, now);
    if (node_timers_wake_time(&loop->timers) == NEVER)
        return;
    mark_race(loop);
    run_due_timers(loop);
    while (node_timers_pass_repeats(&loop->timers) && !is_stopped(loop)) {
        node_timers_begin_pass(&loop->timers, loop_beat(loop->core));
        run_due_timers(loop);
    }
}

void node_loop_set_immediate(NodeLoop *loop, NodeHandle handle, Callback callback) {
    Task *task = new_task(loop, handle, JOB_IMMEDIATE, callback);
    task->batch = loop->batch + 1;
    task->timer.link.data = task;
    recorder_queue(loop->recorder, &task->job, 0, 0);
    task->timer.due = task->job.id ? loop_now(loop->core) : NEVER;
    g_queue_push_tail_link(&loop->immediates, &task->timer.link);
}

static Task *next_immediate(NodeLoop *loop) {
    Task *task = g_queue_peek_head(&loop->immediates);
    return task && task->batch <= loop->batch && !is_stopped(loop) ? task : NULL;
}

/* Immediates that are set meanwhile wait for the next turn, unless the last one throws: Node then
   resumes the batch, finds it empty and takes the next. */
static void run_immediates(NodeLoop *loop, Nanos now) {
    enter_phase(loop, NODE_PHASE_CHECK);
    if (loop->checkpoint_is_owed)
        loop_checkpoint(loop->core);
    loop->batch++;
    for (Task *task; (task = next_immediate(loop));) {
        g_queue_unlink(&loop->immediates, &task->timer.link);
        forget_task(loop, task);
        begin_job(loop, &task->job, MIN(task->timer.due, now));
        if (loop->is_unwinding && !next_immediate(loop))
            loop->batch++;
        end_job(loop);
        free_task(task);
    }
}

uint32_t node_loop_new_port(NodeLoop *loop) {
    return ++loop->ports.made;
}

void node_loop_queue_message(NodeLoop *loop, uint32_t port, bool has_ref, Callback callback) {
    Job job = queued_job(loop, JOB_MESSAGE, callback);
    node_ports_add(&loop->ports, port, has_ref, &job);
}

static bool has_runnable_job(const NodeLoop *loop) {
    return loop->refs.immediates || loop->closing->len || loop->ports.refs;
}

static bool is_alive(const NodeLoop *loop) {
    return !is_stopped(loop) &&
           (has_runnable_job(loop) || loop->refs.timers || loop_has_work(loop->core));
}

/* Sleeps only if no later phase has anything to run. A timer without a ref still ends the sleep. */
static void poll_for_io(NodeLoop *loop) {
    enter_phase(loop, NODE_PHASE_POLL);
    if (!has_runnable_job(loop) && !node_ports_have_messages(&loop->ports) && is_alive(loop)) {
        show_phase(loop);
        Nanos fell_asleep = loop_now(loop->core);
        loop_sleep(loop->core, node_timers_wake_time(&loop->timers));
        loop->idle_time += loop_beat(loop->core) - fell_asleep;
    }
    loop_poll(loop->core);
    for (Job job; loop_take_finished(loop->core, &job);) {
        recorder_ready(loop->recorder, &job, 0);
        job_queue_push(&loop->io, &job);
    }
    node_ports_begin_pass(&loop->ports);
    for (Job job; !is_stopped(loop) && job_queue_pop(&loop->io, &job);)
        run_job(loop, &job);
    for (Job job; !is_stopped(loop) && node_ports_take(&loop->ports, &job);) {
        run_job(loop, &job);
        /* An exception ends the port's turn. */
        if (loop->checkpoint_is_owed)
            loop->ports.allowance = 0;
    }
}

Nanos node_loop_idle_time(const NodeLoop *loop) {
    return loop->idle_time;
}

void node_loop_queue_close(NodeLoop *loop, Callback callback) {
    Job job = queued_job(loop, JOB_CLOSE, callback);
    g_array_append_val(loop->closing, job);
}

/* libuv keeps closing handles on a stack, so the newest goes first. */
static void run_close_callbacks(NodeLoop *loop) {
    enter_phase(loop, NODE_PHASE_CLOSE);
    for (guint left = loop->closing->len; left && !is_stopped(loop); left--) {
        Job job = g_array_index(loop->closing, Job, left - 1);
        g_array_remove_index(loop->closing, left - 1);
        run_job(loop, &job);
    }
}

static void finish_turn(NodeLoop *loop, Nanos now) {
    run_immediates(loop, now);
    run_close_callbacks(loop);
    run_timers(loop, loop_beat(loop->core));
}

/* uv_run of libuv 1.45 and later, where timers end a turn. Only sockets, which a page does not
   have, defer a callback to the pending phase. */
static void turn(NodeLoop *loop) {
    enter_phase(loop, NODE_PHASE_PENDING);
    poll_for_io(loop);
    finish_turn(loop, loop_now(loop->core));
}

/* What the timers phase before the first turn takes as now, which decides the race between
   setTimeout(0) and setImmediate. libuv's time is cut to whole milliseconds, so there the timer
   wins if the system's millisecond has changed. On a virtual clock starting the loop takes 1 ms, so
   the timer always wins. */
static Nanos start_time(NodeLoop *loop) {
    Clock *clock = loop->options.clock;
    clock_advance(clock, SHORTEST_TIMER);
    Nanos now = loop_beat(loop->core);
    if (!clock_is_real(clock))
        return now;
    return now + MILLISECOND - 1 - (clock_epoch(clock) + now) % MILLISECOND;
}

/* Node opens stdout at its first use, which takes long enough to decide that race. */
void node_loop_open_output(NodeLoop *loop) {
    if (loop->phase == NODE_PHASE_MAIN && clock_is_real(loop->options.clock) &&
        node_timers_first(&loop->timers, SHORTEST_TIMER))
        g_usleep(SHORTEST_TIMER / 1000);
}

static void run_until_done(NodeLoop *loop) {
    if (!is_alive(loop))
        return;
    run_timers(loop, start_time(loop));
    do
        turn(loop);
    while (is_alive(loop));
}

static void run_outside_the_phases(NodeLoop *loop, NodePhase phase, Job job) {
    enter_phase(loop, phase);
    Nanos now = loop_beat(loop->core);
    if (!is_stopped(loop)) {
        show_phase(loop);
        recorder_queue(loop->recorder, &job, 0, 0);
        begin_job(loop, &job, now);
        if (job.kind == JOB_SCRIPT)
            loop->is_unwinding = false;
        if (job.kind == JOB_SCRIPT && loop->main_is_module)
            drain_microtasks(loop);
        end_job(loop);
    }
    callback_release(job.callback);
}

void node_loop_main_is_module(NodeLoop *loop) {
    loop->main_is_module = true;
}

void node_loop_run_main(NodeLoop *loop, Callback script) {
    run_outside_the_phases(loop, NODE_PHASE_MAIN, (Job){script, .kind = JOB_SCRIPT});
    if (!loop->main_is_module) {
        run_until_done(loop);
        return;
    }
    finish_turn(loop, loop_now(loop->core));
    while (is_alive(loop))
        turn(loop);
}

bool node_loop_run_before_exit(NodeLoop *loop, Callback listeners) {
    node_loop_run_exit(loop, listeners);
    bool was_revived = is_alive(loop);
    run_until_done(loop);
    return was_revived;
}

void node_loop_run_exit(NodeLoop *loop, Callback listeners) {
    run_outside_the_phases(loop, NODE_PHASE_EXIT, (Job){listeners, .kind = JOB_EVENT});
}
