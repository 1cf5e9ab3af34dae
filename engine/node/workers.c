#include "engine/node/workers.h"

#include "engine/host/worker_thread.h"
#include "engine/node/atomics.h"
#include "engine/node/mailboxes.h"
#include "engine/node/node.h"

typedef struct {
    WorkerThread thread;
    Node *node;
    char *label;
    Mailbox orders;  /* its own, in which the first letter says what to run */
    Mailbox reports; /* its parent's */
} Worker;

static void run_worker(WorkerThread *thread) {
    Worker *worker = (Worker *)thread;
    Host *host = thread->host;
    worker->node = node_new(host, true);
    host_require(host, "engine/node/js/worker/scope.js");
    VmValue args[] = {vm_number(thread->lane), vm_number(worker->orders),
                      vm_number(worker->reports)};
    host_call_hook(host, "becomeWorker", args, G_N_ELEMENTS(args));
    worker_thread_begin(thread, worker->label);
    /* As in Node, one that is terminated before it has started has not failed. */
    int status = loop_is_stopped(host_loop(host)) ? 0 : node_run(worker->node, worker->label);
    node_close(worker->node);
    loop_forget_work(host_loop(host));
    worker_thread_end(thread);
    /* When the page's time is up, that is no end of the worker's own. */
    if (!loop_ran_out_of_time(host_loop(host)))
        mailbox_send_exit(worker->reports, status);
}

static void finish_worker(WorkerThread *thread) {
    node_free(((Worker *)thread)->node);
}

static void free_worker(void *pointer) {
    Worker *worker = pointer;
    worker_thread_join(&worker->thread);
    g_free(worker->label);
    g_free(worker);
}

static void start_worker(VmCall *call, void *context) {
    static const WorkerThreadType type = {run_worker, finish_worker};
    NodeWorkers *parent = context;
    Worker *worker = g_new0(Worker, 1);
    if (!worker_thread_init(&worker->thread, &type, parent->host, call)) {
        g_free(worker);
        return;
    }
    worker->label = g_strdup(vm_arg_string(call, 0, NULL));
    worker->orders = (Mailbox)vm_arg_number(call, 1);
    worker->reports = (Mailbox)vm_arg_number(call, 2);
    mailbox_claim(worker->orders, worker->thread.host);
    g_ptr_array_add(parent->started, worker);
    worker_thread_start(&worker->thread);
    vm_return(call, vm_number(worker->thread.lane));
}

static void stop_worker(VmCall *call, void *context) {
    const GPtrArray *started = ((NodeWorkers *)context)->started;
    for (guint i = 0; i < started->len; i++) {
        WorkerThread *thread = started->pdata[i];
        if (thread->lane == (uint8_t)vm_arg_number(call, 0))
            worker_thread_stop(thread);
    }
}

void node_workers_init(NodeWorkers *workers, Host *host) {
    static const VmFunction natives[] = {{"nodeStartWorker", start_worker},
                                         {"nodeStopWorker", stop_worker}};
    *workers = (NodeWorkers){host, g_ptr_array_new_with_free_func(free_worker)};
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), workers);
    node_define_mailbox_natives(host);
    node_define_atomics_natives(host);
}

void node_workers_end(NodeWorkers *workers) {
    g_clear_pointer(&workers->started, g_ptr_array_unref);
    mailboxes_close_all(workers->host);
}
