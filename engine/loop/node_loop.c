/* Node's event loop: libuv's phases, with ticks and microtasks after each callback. */
#include "engine/loop/node_queues.h"

/* With more work than this between a timer's start and the timers phase, no machine is in time. */
#define RACE_WINDOW (8 * MILLISECOND)
#define LONGEST_SLEEP (3600 * SECOND)

static bool is_alive(const NodeLoop *loop);
static Nanos start_time(NodeLoop *loop);
static void run_timers(NodeLoop *loop, Nanos now);
static void run_pending_callbacks(NodeLoop *loop);
static void poll_for_io(NodeLoop *loop);
static void run_immediates(NodeLoop *loop);
static void run_close_callbacks(NodeLoop *loop);

/* The body of uv_run in libuv 1.45 and later, where timers end a turn. Its idle and prepare phases,
   before the poll, run only Node's own code. */
static void turn(NodeLoop *loop) {
    run_pending_callbacks(loop);
    poll_for_io(loop);
    run_immediates(loop); /* the check phase */
    run_close_callbacks(loop);
    run_timers(loop, loop_beat(loop->core));
}

/* uv_run, which looks at the timers once before the first turn. */
static void run_until_done(NodeLoop *loop) {
    if (!is_alive(loop))
        return;
    run_timers(loop, start_time(loop));
    do
        turn(loop);
    while (is_alive(loop));
}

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

void node_loop_callback_threw(NodeLoop *loop) {
    loop->is_unwinding = true;
}

NodeLoop *node_loop_new(const NodeLoopOptions *options) {
    NodeLoop *loop = g_new0(NodeLoop, 1);
    loop->options = *options;
    loop->core = options->loop;
    loop->recorder = loop_recorder(options->loop);
    loop->tasks_by_handle = g_hash_table_new(NULL, NULL);
    node_timers_init(&loop->timers, loop->recorder);
    loop->timers.has_one_pass = options->has_one_timer_pass;
    node_ports_init(&loop->ports);
    loop->closing = g_array_new(FALSE, FALSE, sizeof(Job));
    loop_set_work_place(loop->core, place_in_any(NODE_PHASE_POLL));
    loop_set_checkpoint(loop->core, checkpoint, loop);
    return loop;
}

static bool has_runnable_job(const NodeLoop *loop) {
    return loop->refs.immediates || loop->closing->len || loop->ports.refs;
}

static bool is_alive(const NodeLoop *loop) {
    return !is_stopped(loop) && (has_runnable_job(loop) || loop->refs.timers || loop->peers ||
                                 loop_has_work(loop->core) || poller_keeps_alive(loop->poller));
}

/* In a flood of tasks, a phase enters the trace only with a task that does. */
static void enter(NodeLoop *loop, NodePhase phase, int64_t rank) {
    loop->rank = rank;
    if (is_stopped(loop))
        return;
    loop->phase = phase;
    loop->phase_is_in_trace = false;
    if (recorder_has_room(loop->recorder, JOB_IMMEDIATE))
        node_queues_show_phase(loop);
}

static void enter_phase(NodeLoop *loop, NodePhase phase) {
    g_assert(rank_of_next(phase, loop->rank) == loop->rank + 1); /* none is ever skipped */
    enter(loop, phase, loop->rank + 1);
}

static void begin_job(NodeLoop *loop, const Job *job, Nanos runnable_since) {
    if (job->id)
        node_queues_show_phase(loop);
    loop_run_task(loop->core, job, CHOICE_OLDEST, runnable_since);
}

static void end_job(NodeLoop *loop) {
    loop_checkpoint(loop->core);
    g_assert(!loop->ticks.count || loop->checkpoint_is_owed || is_stopped(loop));
    loop_end_task(loop->core);
}

static void run_job(NodeLoop *loop, const Job *job) {
    begin_job(loop, job, loop_now(loop->core));
    end_job(loop);
    callback_release(job->callback);
}

/* An interval starts again from when its callback began, before that callback's ticks run. */
static void run_timer(NodeLoop *loop, NodeTask *task) {
    bool repeats = task->timer.job.kind == JOB_INTERVAL;
    Nanos began = repeats ? node_task_start_time(loop) : 0;
    g_assert(!loop->running_timer && task->timer.due <= loop->timers.pass_time);
    loop->running_timer = task;
    begin_job(loop, &task->timer.job, task->timer.due);
    if (repeats && task->handle)
        node_task_start_timer(loop, task, began);
    else
        node_task_forget(loop, task);
    node_timers_end_callback(&loop->timers);
    /* After an exception Node goes straight on with the list, but it drains before another. */
    const NodeTimer *next =
        loop->is_unwinding ? node_timers_first(&loop->timers, task->duration) : NULL;
    loop->is_unwinding = next && next->due <= loop->timers.pass_time;
    end_job(loop);
    loop->running_timer = NULL;
    if (!task->timer.list)
        node_task_free(task);
}

/* An immediate waits for the coming check phase, and a 1 ms timer for this one or the next. */
static void mark_race(NodeLoop *loop) {
    const NodeTask *immediate = g_queue_peek_head(&loop->immediates);
    NodeTask *timer = (NodeTask *)node_timers_first(&loop->timers, SHORTEST_TIMER);
    if (!timer || timer->cpu_time_at_start == NEVER)
        return;
    if (immediate && immediate->timer.job.id &&
        clock_cpu_time(loop->options.clock) - timer->cpu_time_at_start < RACE_WINDOW) {
        Record race = {
            .type = RECORD_RACE, .id = timer->timer.job.id, .rival = immediate->timer.job.id};
        const char *why = "The timer goes first only if its 1 ms has passed when the loop reaches "
                          "the timers phase; otherwise the immediate does.";
        recorder_write_strings(loop->recorder, race, 1, &why);
    }
    timer->cpu_time_at_start = NEVER;
}

static void run_due_timers(NodeLoop *loop) {
    for (NodeTimer *due; !is_stopped(loop) && (due = node_timers_take_due(&loop->timers));)
        run_timer(loop, (NodeTask *)due);
}

static void run_timers(NodeLoop *loop, Nanos now) {
    enter_phase(loop, NODE_PHASE_TIMERS);
    if (is_stopped(loop))
        return;
    node_timers_begin_pass(&loop->timers, now, loop->rank);
    mark_race(loop);
    run_due_timers(loop);
    while (node_timers_pass_repeats(&loop->timers) && !is_stopped(loop)) {
        node_timers_begin_pass(&loop->timers, loop_beat(loop->core), loop->rank);
        node_queues_foresee_timers(loop);
        run_due_timers(loop);
    }
}

static void run_socket_jobs(NodeLoop *loop, SocketJob *(*take)(NodePoller *poller)) {
    for (SocketJob *next; (next = take(loop->poller));) {
        begin_job(loop, &next->job, next->since);
        end_job(loop);
        callback_release(next->job.callback);
    }
}

static void run_pending_callbacks(NodeLoop *loop) {
    enter_phase(loop, NODE_PHASE_PENDING);
    if (poller_begin_deferred(loop->poller, false))
        run_socket_jobs(loop, poller_take_deferred);
}

static void deliver_messages(NodeLoop *loop) {
    for (Job job; !is_stopped(loop) && node_ports_take(&loop->ports, &job);) {
        run_job(loop, &job);
        if (!loop->checkpoint_is_owed)
            continue;
        /* An exception ends the port's turn. */
        loop->ports.allowance = 0;
        recorder_move_list(
            loop->recorder,
            place_of_message(loop, rank_of_next(NODE_PHASE_POLL, loop->rank), loop->ports.visited));
    }
}

/* Intervals without a ref would go on for ever, as every HTTP server's own does. */
static bool only_idle_servers_are_left(NodeLoop *loop) {
    return poller_only_listens(loop->poller) && !loop->refs.timers &&
           node_timers_all_repeat(&loop->timers) && loop_expects_nothing(loop->core);
}

static void sleep_in_poll(NodeLoop *loop) {
    node_queues_show_phase(loop);
    poller_drop_ports(loop->poller);
    Nanos fell_asleep = loop_now(loop->core);
    Nanos deadline = node_timers_wake_time(&loop->timers);
    /* With no deadline at all, a loop takes it that nothing more can come. */
    if (poller_awaits_outside(loop->poller))
        deadline = MIN(deadline, fell_asleep + LONGEST_SLEEP);
    bool can_wake = !only_idle_servers_are_left(loop) && loop_sleep(loop->core, deadline);
    if (!can_wake)
        poller_stall(loop->poller);
    loop->idle_time += loop_beat(loop->core) - fell_asleep;
    /* DEVIATION: Node would sleep for ever. */
    if (!can_wake && !is_stopped(loop))
        loop->options.on_deserted(loop->options.context);
}

/* Sleeps only if no later phase has anything to run. A timer without a ref still ends the sleep. */
static void poll_for_io(NodeLoop *loop) {
    enter_phase(loop, NODE_PHASE_POLL);
    node_ports_await_pass(&loop->ports);
    bool has_messages = node_ports_have_messages(&loop->ports);
    bool has_news = poller_arm(loop->poller, has_messages) || has_messages;
    if (!has_news && !has_runnable_job(loop) && is_alive(loop))
        sleep_in_poll(loop);
    poller_collect(loop->poller);
    loop_poll(loop->core);
    for (Job job; loop_take_finished(loop->core, &job);) {
        poller_note_untimed_wake(loop->poller);
        Place place = {.rank = loop->rank, .order = poller_order_of_port(loop->poller, 0)};
        recorder_ready(loop->recorder, &job, place);
        job_queue_push(&loop->io, &job);
    }
    if (loop->io.count || node_ports_have_messages(&loop->ports))
        run_socket_jobs(loop, poller_take_early);
    node_ports_begin_pass(&loop->ports);
    for (Job job; !is_stopped(loop) && job_queue_pop(&loop->io, &job);)
        run_job(loop, &job);
    deliver_messages(loop);
    node_ports_end_pass(&loop->ports);
    run_socket_jobs(loop, poller_take);
    while (poller_begin_deferred(loop->poller, true))
        run_socket_jobs(loop, poller_take_deferred);
}

Nanos node_loop_idle_time(const NodeLoop *loop) {
    return loop->idle_time;
}

static NodeTask *next_immediate(NodeLoop *loop) {
    NodeTask *task = g_queue_peek_head(&loop->immediates);
    return task && task->batch <= loop->batch && !is_stopped(loop) ? task : NULL;
}

/* Immediates that are set meanwhile wait for the next turn, unless the last one throws: Node then
   resumes the batch, finds it empty and takes the next. */
static void run_immediates(NodeLoop *loop) {
    Nanos now = loop_now(loop->core);
    if (loop->checkpoint_is_owed) {
        /* The rank is not reached yet, since an immediate that is set here is still in time. */
        enter(loop, NODE_PHASE_CHECK, loop->rank);
        loop_checkpoint(loop->core);
    }
    enter_phase(loop, NODE_PHASE_CHECK);
    loop->batch++;
    for (NodeTask *task; (task = next_immediate(loop));) {
        g_queue_unlink(&loop->immediates, &task->timer.link);
        node_task_forget(loop, task);
        begin_job(loop, &task->timer.job, MIN(task->timer.due, now));
        if (loop->is_unwinding && !next_immediate(loop)) {
            loop->batch++;
            recorder_move_list(loop->recorder,
                               (Place){.rank = loop->rank, .list = LIST_OF_IMMEDIATES});
        }
        end_job(loop);
        node_task_free(task);
    }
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

/* Node opens stdout at its first use, which takes long enough to decide that race.
   DEVIATION: here a sleep stands in for that work. */
void node_loop_open_output(NodeLoop *loop) {
    if (loop->phase == NODE_PHASE_MAIN && clock_is_real(loop->options.clock) &&
        node_timers_first(&loop->timers, SHORTEST_TIMER))
        g_usleep(SHORTEST_TIMER / 1000);
}

static void run_outside_the_phases(NodeLoop *loop, NodePhase phase, Job job) {
    /* If the loop turns again, it starts with the timers once more. */
    enter(loop, phase, loop->rank - loop->rank % PHASES_PER_TURN);
    Nanos now = loop_beat(loop->core);
    if (!is_stopped(loop)) {
        node_queues_show_phase(loop);
        recorder_queue(loop->recorder, &job, (Place){.rank = loop->rank}, 0);
        begin_job(loop, &job, now);
        if (job.kind == JOB_SCRIPT)
            loop->is_unwinding = false;
        if (job.kind == JOB_SCRIPT && loop->main_is_module)
            drain_microtasks(loop);
        end_job(loop);
    }
    callback_release(job.callback);
}

void node_loop_main_is_polled(NodeLoop *loop) {
    enter(loop, NODE_PHASE_MAIN, NODE_PHASE_POLL);
}

void node_loop_main_is_module(NodeLoop *loop, bool in_poll_phase) {
    loop->main_is_module = true;
    if (in_poll_phase)
        node_loop_main_is_polled(loop);
}

void node_loop_run_main(NodeLoop *loop, Callback script) {
    run_outside_the_phases(loop, NODE_PHASE_MAIN, (Job){script, .kind = JOB_SCRIPT});
    if (loop->rank != NODE_PHASE_POLL) {
        run_until_done(loop);
        return;
    }
    /* The rest of the turn in whose poll phase it ran. */
    run_immediates(loop);
    run_close_callbacks(loop);
    run_timers(loop, loop_beat(loop->core));
    while (is_alive(loop))
        turn(loop);
}

bool node_loop_run_before_exit(NodeLoop *loop, Callback listeners) {
    run_outside_the_phases(loop, NODE_PHASE_EXIT, (Job){listeners, .kind = JOB_EVENT});
    bool was_revived = is_alive(loop);
    run_until_done(loop);
    return was_revived;
}

void node_loop_run_exit(NodeLoop *loop, Callback listeners) {
    run_outside_the_phases(loop, NODE_PHASE_EXIT, (Job){listeners, .kind = JOB_EVENT});
    /* A script that was cut short keeps its queues, which show what it never got to. */
    if (!is_stopped(loop))
        node_queues_abandon(loop);
}
