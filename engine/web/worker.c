/* A worker: a thread with its own VM, loop and lane, and the mail between it and its parent. */
#include "engine/web/scope.h"

#include "engine/vm/runtime.h"

#include <pthread.h>

enum { WORKER_STACK_BYTES = 8 << 20 };

struct Worker {
    Scope scope;
    Host *parent;
    guint number; /* among its parent's workers */
    pthread_t thread;
    char *path, *name;
    bool is_module, is_closing;

    GMutex lock;
    Host *host; /* NULL once the thread is ending */
};

typedef struct {
    Host *receiver;
    VmValue sender;
    GBytes *bytes;
} Mail;

static void open_mail(void *context, G_GNUC_UNUSED uint64_t data) {
    const Mail *mail = context;
    VmValue args[] = {mail->sender,
                      vm_bytes(g_bytes_get_data(mail->bytes, NULL), g_bytes_get_size(mail->bytes))};
    host_call_hook(mail->receiver, "mail", args, G_N_ELEMENTS(args));
}

static void free_mail(void *context, G_GNUC_UNUSED uint64_t data) {
    g_bytes_unref(((Mail *)context)->bytes);
    g_free(context);
}

static void post(Host *receiver, VmValue sender, VmCall *call, size_t index) {
    static const CallbackType type = {open_mail, free_mail, NULL};
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, index, &size);
    Mail *mail = g_new(Mail, 1);
    *mail = (Mail){receiver, sender, g_bytes_new(bytes, size)};
    loop_post(host_loop(receiver), (Callback){&type, mail, 0});
}

static void run_script(void *context, G_GNUC_UNUSED uint64_t data) {
    const Worker *worker = context;
    Host *host = worker->scope.host;
    const char *text = host_read_source(host, worker->path, NULL);
    (worker->is_module ? host_run_module : host_run_script)(host, worker->path, 1, text,
                                                            strlen(text));
}

static void name_script(void *context, G_GNUC_UNUSED uint64_t data, char name[JOB_NAME_SIZE]) {
    const Worker *worker = context;
    g_strlcpy(name, run_find_source(host_run(worker->parent), worker->path)->name, JOB_NAME_SIZE);
}

static void *run_worker(void *context) {
    static const CallbackType script = {run_script, NULL, name_script};
    Worker *worker = context;
    Host *host = worker->host;
    host_start_vm(host);
    scope_start(&worker->scope, host, (BrowserLoopOptions){0});
    host_require(host, "engine/web/js/worker_scope.js");
    VmValue args[] = {vm_string(worker->path), vm_string(worker->name), vm_bool(worker->is_module)};
    host_call_hook(host, "startWorker", args, G_N_ELEMENTS(args));

    host_start_clock(host);
    const char *label =
        *worker->name ? worker->name : run_find_source(host_run(host), worker->path)->name;
    recorder_write_strings(host_recorder(host), (Record){.type = RECORD_LANE}, 1, &label);
    browser_loop_queue_task(worker->scope.loop, (Job){{&script, worker, 0}, .kind = JOB_SCRIPT},
                            RANK_NORMAL, 0);
    /* DEVIATION: Chromium's workers look for rejections after a task, not after each checkpoint. */
    while (!worker->is_closing && browser_loop_turn(worker->scope.loop))
        host_report_rejections(host);
    recorder_flush(host_recorder(host));

    g_mutex_lock(&worker->lock);
    worker->host = NULL;
    g_mutex_unlock(&worker->lock);
    scope_finish(&worker->scope);
    return NULL;
}

static void stop_worker(Worker *worker) {
    g_mutex_lock(&worker->lock);
    if (worker->host)
        host_stop(worker->host);
    g_mutex_unlock(&worker->lock);
}

void worker_free(void *pointer) {
    Worker *worker = pointer;
    stop_worker(worker);
    pthread_join(worker->thread, NULL);
    g_mutex_clear(&worker->lock);
    g_free(worker->path);
    g_free(worker->name);
    g_free(worker);
}

/* The script has been read by now, so the thread finds it among the run's sources. */
static void start_worker(VmCall *call, void *context) {
    Scope *scope = context;
    Run *run = host_run(scope->host);
    int lane = ++run->lanes;
    if (lane > UINT8_MAX) {
        vm_throw(call, "RangeError", "A page in loopscope can start at most %d workers.",
                 UINT8_MAX);
        return;
    }
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){.scope.self = worker,
                       .parent = scope->host,
                       .number = scope->workers->len,
                       .path = g_strdup(vm_arg_string(call, 0, NULL)),
                       .name = g_strdup(vm_arg_string(call, 1, NULL)),
                       .is_module = vm_arg_bool(call, 2),
                       .host = host_new(run, scope->host, (uint8_t)lane)};
    g_mutex_init(&worker->lock);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    if (pthread_create(&worker->thread, &attributes, run_worker, worker) != 0)
        g_error("cannot start a worker: the system allows no more threads");
    pthread_attr_destroy(&attributes);
    g_ptr_array_add(scope->workers, worker);
    vm_return(call, vm_number(worker->number));
}

static Worker *arg_worker(const Scope *scope, const VmCall *call) {
    return scope->workers->pdata[(guint)vm_arg_number(call, 0)];
}

static void send_mail(VmCall *call, void *context) {
    const Scope *scope = context;
    if (vm_arg_is_nullish(call, 0)) {
        post(scope->self->parent, vm_number(scope->self->number), call, 1);
        vm_return(call, vm_bool(true));
        return;
    }
    Worker *worker = arg_worker(scope, call);
    g_mutex_lock(&worker->lock);
    if (worker->host)
        post(worker->host, VM_NULL_VALUE, call, 1);
    vm_return(call, vm_bool(worker->host != NULL));
    g_mutex_unlock(&worker->lock);
}

static void terminate_worker(VmCall *call, void *context) {
    stop_worker(arg_worker(context, call));
}

static void close_worker(G_GNUC_UNUSED VmCall *call, void *context) {
    ((Scope *)context)->self->is_closing = true;
}

static void import_script(VmCall *call, void *context) {
    Host *host = ((Scope *)context)->host;
    const Source *source = run_find_source(host_run(host), vm_arg_string(call, 0, NULL));
    vm_run_script(host_vm(host),
                  &(VmSource){source->path, source->name, 1, source->text, strlen(source->text)});
}

void define_worker_natives(Scope *scope) {
    static const VmFunction natives[] = {
        {"startWorker", start_worker},         {"sendMail", send_mail},
        {"terminateWorker", terminate_worker}, {"closeWorker", close_worker},
        {"importScript", import_script},
    };
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
}
