#include "engine/loop/node_queues.h"

void node_task_free(NodeTask *task) {
    callback_release(task->timer.job.callback);
    g_free(task);
}

void node_loop_free(NodeLoop *loop) {
    g_list_free_full(g_hash_table_get_values(loop->tasks_by_handle),
                     (GDestroyNotify)node_task_free);
    g_hash_table_unref(loop->tasks_by_handle);
    node_timers_clear(&loop->timers);
    job_queue_clear(&loop->ticks);
    job_queue_clear(&loop->io);
    node_ports_clear(&loop->ports);
    poller_free(loop->poller);
    for (guint i = 0; i < loop->closing->len; i++)
        callback_release(g_array_index(loop->closing, Job, i).callback);
    g_array_unref(loop->closing);
    g_free(loop);
}

void node_queues_show_phase(NodeLoop *loop) {
    if (loop->phase_is_in_trace)
        return;
    loop->phase_is_in_trace = true;
    /* If the timers are to have another pass, their rank is still to come. */
    bool comes_again = loop->phase == NODE_PHASE_TIMERS && loop->timers_go_again;
    Place reached = {.rank = loop->rank - comes_again};
    recorder_write(loop->recorder,
                   (Record){.type = RECORD_PHASE, .kind = loop->phase, .place = reached}, NULL);
}

void node_queues_foresee_timers(NodeLoop *loop) {
    bool go_again = loop->phase == NODE_PHASE_TIMERS && node_timers_pass_repeats(&loop->timers);
    if (go_again == loop->timers_go_again)
        return;
    loop->timers_go_again = go_again;
    loop->phase_is_in_trace = false;
    if (recorder_has_room(loop->recorder, JOB_TIMEOUT))
        node_queues_show_phase(loop);
}

void node_loop_queue_tick(NodeLoop *loop, Callback callback) {
    Job job = {callback, .kind = JOB_TICK};
    recorder_queue(loop->recorder, &job, PLACE_AT_END, 0);
    job_queue_push(&loop->ticks, &job);
}

static NodeTask *find_task(const NodeLoop *loop, NodeHandle handle) {
    return g_hash_table_lookup(loop->tasks_by_handle, GUINT_TO_POINTER(handle));
}

static void set_ref(NodeLoop *loop, NodeTask *task, bool has_ref) {
    size_t *refs =
        task->timer.job.kind == JOB_IMMEDIATE ? &loop->refs.immediates : &loop->refs.timers;
    *refs += (size_t)(has_ref - task->has_ref);
    task->has_ref = has_ref;
}

bool node_loop_is_pending(const NodeLoop *loop, NodeHandle handle) {
    return find_task(loop, handle) != NULL;
}

void node_loop_set_ref(NodeLoop *loop, NodeHandle handle, bool has_ref) {
    NodeTask *task = find_task(loop, handle);
    if (task)
        set_ref(loop, task, has_ref);
}

NodeRefs node_loop_refs(const NodeLoop *loop) {
    return loop->refs;
}

void node_task_forget(NodeLoop *loop, NodeTask *task) {
    set_ref(loop, task, false);
    g_hash_table_remove(loop->tasks_by_handle, GUINT_TO_POINTER(task->handle));
    task->handle = 0;
}

void node_loop_cancel(NodeLoop *loop, NodeHandle handle) {
    NodeTask *task = find_task(loop, handle);
    if (!task)
        return;
    node_task_forget(loop, task);
    if (task->timer.job.kind == JOB_IMMEDIATE || task->timer.list)
        recorder_cancel(loop->recorder, &task->timer.job);
    if (task->timer.job.kind == JOB_IMMEDIATE)
        g_queue_unlink(&loop->immediates, &task->timer.link);
    node_timers_remove(&loop->timers, &task->timer);
    if (task != loop->running_timer)
        node_task_free(task);
}

static NodeTask *new_task(NodeLoop *loop, NodeHandle handle, JobKind kind, Callback callback) {
    node_loop_cancel(loop, handle);
    NodeTask *task = g_new(NodeTask, 1);
    *task = (NodeTask){.timer.job = {callback, .kind = kind}, .handle = handle};
    g_hash_table_insert(loop->tasks_by_handle, GUINT_TO_POINTER(handle), task);
    set_ref(loop, task, true);
    return task;
}

Nanos node_task_start_time(NodeLoop *loop) {
    return node_timers_start_time(&loop->timers, loop_now(loop->core));
}

void node_task_start_timer(NodeLoop *loop, NodeTask *task, Nanos start) {
    node_timers_add(&loop->timers, &task->timer, start, task->duration);
    bool may_race = task->timer.job.id && task->duration == SHORTEST_TIMER;
    task->cpu_time_at_start = may_race ? clock_cpu_time(loop->options.clock) : NEVER;
}

void node_loop_set_timer(NodeLoop *loop, NodeHandle handle, Callback callback, Nanos duration,
                         bool repeats) {
    NodeTask *task = new_task(loop, handle, repeats ? JOB_INTERVAL : JOB_TIMEOUT, callback);
    task->duration = duration;
    Nanos start = node_task_start_time(loop);
    node_queues_foresee_timers(loop);
    node_task_start_timer(loop, task, start);
}

void node_loop_set_immediate(NodeLoop *loop, NodeHandle handle, Callback callback) {
    NodeTask *task = new_task(loop, handle, JOB_IMMEDIATE, callback);
    task->batch = loop->batch + 1;
    task->timer.link.data = task;
    Place place = {.rank = rank_of_next(NODE_PHASE_CHECK, loop->rank), .list = LIST_OF_IMMEDIATES};
    recorder_queue(loop->recorder, &task->timer.job, place, 0);
    task->timer.due = task->timer.job.id ? loop_now(loop->core) : NEVER;
    g_queue_push_tail_link(&loop->immediates, &task->timer.link);
}

uint32_t node_loop_new_port(NodeLoop *loop) {
    return ++loop->ports.made;
}

void node_loop_queue_message(NodeLoop *loop, uint32_t port, bool has_ref, Callback callback) {
    Job job = {callback, .kind = JOB_MESSAGE};
    bool is_in_time = loop->phase == NODE_PHASE_POLL && node_ports_pass_reaches(&loop->ports, port);
    int64_t rank = is_in_time ? loop->rank : rank_of_next(NODE_PHASE_POLL, loop->rank);
    poller_note_message(loop->poller);
    recorder_queue(loop->recorder, &job, place_of_message(loop, rank, port), 0);
    node_ports_add(&loop->ports, port, has_ref, &job);
}

bool node_loop_message_is_first(const NodeLoop *loop) {
    return loop->ports.visit_is_new;
}

void node_loop_set_port_ref(NodeLoop *loop, uint32_t port, bool has_ref) {
    node_ports_set_ref(&loop->ports, port, has_ref);
}

void node_loop_set_peers(NodeLoop *loop, size_t count) {
    loop->peers = count;
}

void node_loop_queue_close(NodeLoop *loop, Callback callback) {
    Job job = {callback, .kind = JOB_CLOSE};
    Place place = {.rank = rank_of_next(NODE_PHASE_CLOSE, loop->rank), .order = -++loop->closings};
    recorder_queue(loop->recorder, &job, place, 0);
    g_array_append_val(loop->closing, job);
}

void node_queues_abandon(NodeLoop *loop) {
    g_autoptr(GList) handles = g_hash_table_get_keys(loop->tasks_by_handle);
    for (const GList *handle = handles; handle; handle = handle->next)
        node_loop_cancel(loop, GPOINTER_TO_UINT(handle->data));
    while (node_ports_have_messages(&loop->ports)) {
        node_ports_begin_pass(&loop->ports);
        for (Job job; node_ports_take(&loop->ports, &job); callback_release(job.callback))
            recorder_cancel(loop->recorder, &job);
    }
    for (guint i = 0; i < loop->closing->len; i++)
        recorder_cancel(loop->recorder, &g_array_index(loop->closing, Job, i));
    recorder_flush(loop->recorder);
}
