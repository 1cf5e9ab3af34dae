#include "engine/host/worker_thread.h"

enum { WORKER_STACK_BYTES = 8 << 20 };

bool worker_thread_init(WorkerThread *thread, const WorkerThreadType *type, Host *parent,
                        VmCall *call) {
    Run *run = host_run(parent);
    int lane = ++run->lanes;
    if (lane > UINT8_MAX) {
        vm_throw(call, "RangeError", "A page in loopscope can start at most %d workers.",
                 UINT8_MAX);
        return false;
    }
    *thread = (WorkerThread){type, parent, lane, .host = host_new(run, parent, (uint8_t)lane)};
    g_mutex_init(&thread->lock);
    return true;
}

static void *live(void *context) {
    WorkerThread *thread = context;
    host_start_vm(thread->host);
    thread->type->run(thread);
    g_mutex_lock(&thread->lock);
    thread->host = NULL;
    g_mutex_unlock(&thread->lock);
    thread->type->finish(thread);
    return NULL;
}

void worker_thread_start(WorkerThread *thread) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    if (pthread_create(&thread->id, &attributes, live, thread) != 0)
        g_error("cannot start a worker: the system allows no more threads");
    pthread_attr_destroy(&attributes);
}

void worker_thread_begin(WorkerThread *thread, const char *label) {
    host_start_clock(thread->host);
    recorder_write_strings(host_recorder(thread->host), (Record){.type = RECORD_LANE}, 1, &label);
}

static bool run_is_over(Run *run) {
    g_mutex_lock(&run->lock);
    bool is_over = run->was_stopped;
    g_mutex_unlock(&run->lock);
    return is_over;
}

void worker_thread_end(WorkerThread *thread) {
    Recorder *recorder = host_recorder(thread->host);
    recorder_flush(recorder);
    /* One that the end of the page cuts short is shown as it was. */
    if (!loop_ran_out_of_time(host_loop(thread->host)) && !run_is_over(host_run(thread->host)))
        recorder_write(recorder, (Record){.type = RECORD_LANE, .flags = LANE_ENDED}, NULL);
}

bool worker_thread_post(WorkerThread *thread, Callback callback) {
    g_mutex_lock(&thread->lock);
    bool is_there = thread->host != NULL;
    if (is_there)
        loop_post(host_loop(thread->host), callback);
    g_mutex_unlock(&thread->lock);
    if (!is_there)
        callback_release(callback);
    return is_there;
}

static void do_nothing(G_GNUC_UNUSED void *context, G_GNUC_UNUSED uint64_t data) {}

void worker_thread_stop(WorkerThread *thread) {
    static const CallbackType nothing = {.run = do_nothing};
    g_mutex_lock(&thread->lock);
    if (thread->host) {
        host_stop(thread->host);
        /* With mail an idle loop counts as live again, so the page waits to hear of its end. */
        loop_post(host_loop(thread->host), (Callback){.type = &nothing});
    }
    g_mutex_unlock(&thread->lock);
}

void worker_thread_join(WorkerThread *thread) {
    worker_thread_stop(thread);
    pthread_join(thread->id, NULL);
    g_mutex_clear(&thread->lock);
}
