/* A browser's worker, and the mail between it and its parent. */
#include "engine/web/worker.h"

#include "engine/host/worker_thread.h"
#include "engine/vm/runtime.h"
#include "engine/web/canvas/canvases.h"

struct Worker {
    WorkerThread thread;
    Scope scope;
    Canvases canvases;
    Host *address; /* for its mail, which is only read while it lives */
    guint number;  /* among its parent's workers */
    char *path, *name;
    bool is_module, is_closing;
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

static Callback new_mail(Host *receiver, VmValue sender, VmCall *call) {
    static const CallbackType type = {open_mail, free_mail, .name = NULL};
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, 1, &size);
    Mail *mail = g_new(Mail, 1);
    *mail = (Mail){receiver, sender, g_bytes_new(bytes, size)};
    return (Callback){&type, mail, 0};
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
    g_strlcpy(name, run_find_source(host_run(worker->scope.host), worker->path)->name,
              JOB_NAME_SIZE);
}

static GMutex running_lock;
static GSList *running; /* the workers that have a loop */

static void set_running(Worker *worker, bool is_running) {
    g_mutex_lock(&running_lock);
    running = is_running ? g_slist_prepend(running, worker) : g_slist_remove(running, worker);
    g_mutex_unlock(&running_lock);
}

void workers_offer_frame(const Run *run, Nanos vsync, double hz) {
    g_mutex_lock(&running_lock);
    for (const GSList *each = running; each; each = each->next) {
        const Scope *scope = &((Worker *)each->data)->scope;
        if (host_run(scope->host) == run)
            browser_loop_offer_frame(scope->loop, vsync, hz);
    }
    g_mutex_unlock(&running_lock);
}

static void paint(void *context) {
    canvases_present(&((Worker *)context)->canvases);
}

static void run_worker(WorkerThread *thread) {
    static const CallbackType script = {run_script, NULL, .name = name_script};
    Worker *worker = (Worker *)thread;
    Host *host = thread->host;
    scope_start(
        &worker->scope, host,
        (BrowserLoopOptions){.vsyncs_are_offered = host_run(host)->options.run.vsync != VSYNC_GRID,
                             .paint = paint,
                             .context = worker});
    canvases_start(&worker->canvases, &worker->scope);
    set_running(worker, true);
    host_require(host, "engine/web/js/worker_scope.js");
    VmValue args[] = {vm_string(worker->path), vm_string(worker->name), vm_bool(worker->is_module)};
    host_call_hook(host, "startWorker", args, G_N_ELEMENTS(args));

    worker_thread_begin(
        thread, *worker->name ? worker->name : run_find_source(host_run(host), worker->path)->name);
    browser_loop_queue_task(worker->scope.loop, (Job){{&script, worker, 0}, .kind = JOB_SCRIPT},
                            RANK_NORMAL, 0);
    /* DEVIATION: Chromium's workers look for rejections after a task, not after each checkpoint. */
    while (!worker->is_closing && browser_loop_turn(worker->scope.loop))
        host_report_rejections(host);
    worker_thread_end(thread);
    set_running(worker, false);
}

static void finish_worker(WorkerThread *thread) {
    scope_finish(&((Worker *)thread)->scope);
}

void worker_free(void *pointer) {
    Worker *worker = pointer;
    worker_thread_join(&worker->thread);
    g_free(worker->path);
    g_free(worker->name);
    g_free(worker);
}

/* The script has been read by now, so the thread finds it among the run's sources. */
static void start_worker(VmCall *call, void *context) {
    static const WorkerThreadType type = {run_worker, finish_worker};
    Scope *scope = context;
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){.scope.self = worker, .number = scope->workers->len};
    if (!worker_thread_init(&worker->thread, &type, scope->host, call)) {
        g_free(worker);
        return;
    }
    worker->path = g_strdup(vm_arg_string(call, 0, NULL));
    worker->name = g_strdup(vm_arg_string(call, 1, NULL));
    worker->is_module = vm_arg_bool(call, 2);
    worker->address = worker->thread.host;
    worker_thread_start(&worker->thread);
    g_ptr_array_add(scope->workers, worker);
    vm_return(call, vm_number(worker->number));
}

static Worker *arg_worker(const Scope *scope, const VmCall *call) {
    return scope->workers->pdata[(guint)vm_arg_number(call, 0)];
}

static void send_mail(VmCall *call, void *context) {
    const Scope *scope = context;
    if (vm_arg_is_nullish(call, 0)) {
        Host *parent = scope->self->thread.parent;
        loop_post(host_loop(parent), new_mail(parent, vm_number(scope->self->number), call));
        vm_return(call, vm_bool(true));
        return;
    }
    Worker *worker = arg_worker(scope, call);
    Callback mail = new_mail(worker->address, VM_NULL_VALUE, call);
    vm_return(call, vm_bool(worker_thread_post(&worker->thread, mail)));
}

static void terminate_worker(VmCall *call, void *context) {
    worker_thread_stop(&arg_worker(context, call)->thread);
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
