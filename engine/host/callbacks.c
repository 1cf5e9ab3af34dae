/* Every way into the user's code, and JavaScript functions as the loop's callbacks. */
#include "engine/host/host_private.h"
#include "engine/record/schema.h"

enum {
    SITE_LOOKUPS_AT_MOST = 1000,  /* a longer chain of `then`s is folded in the trace anyway */
    OPEN_TICKETS_AT_MOST = 50000, /* those whose promises never settle are kept for ever */
};

void host_enter_script(Host *host) {
    if (host->traces_lines)
        line_tracing_enter_script(host);
    loop_enter_script(host->loop);
}

/* As in Chromium, an error is reported before the microtasks that its callback left behind. */
void host_leave_script(Host *host, bool succeeded) {
    if (host->traces_lines)
        line_tracing_leave_script(host, succeeded);
    if (!succeeded)
        host_report_exception(host);
    loop_leave_script(host->loop);
}

void host_call(Host *host, VmRef function, VmValue self, const VmValue *args, size_t count) {
    VmRef outer = vm_enter_state(host->vm, function);
    host_enter_script(host);
    host_leave_script(host, vm_call(host->vm, function, self, args, count, NULL));
    vm_leave_state(host->vm, outer);
}

void host_require(Host *host, const char *path) {
    if (!vm_require(host->vm, path))
        host_report_exception(host);
}

void host_call_hook(Host *host, const char *name, const VmValue *args, size_t count) {
    VmRef outer = vm_enter_state(host->vm, 0);
    if (!vm_call_hook(host->vm, name, args, count))
        host_report_exception(host);
    vm_leave_state(host->vm, outer);
}

/* A callback's data is two references: what it calls, and one more. */
static uint64_t pair(VmRef function, VmRef other) {
    return (uint64_t)other << 32 | function;
}

static VmRef first(uint64_t data) {
    return (VmRef)data;
}

static VmRef second(uint64_t data) {
    return (VmRef)(data >> 32);
}

static void release_pair(void *host, uint64_t data) {
    vm_release(host_vm(host), first(data));
    vm_release(host_vm(host), second(data));
}

static void run_user_code(void *context, uint64_t data) {
    Host *host = context;
    VmRef outer = vm_enter_state(host->vm, first(data));
    VmRef state = second(data);
    if (state)
        vm_set_state(host->vm, state);
    host_enter_script(host);

    host_leave_script(host, vm_call_packed(host->vm, first(data)));
    if (state)
        vm_set_state(host->vm, 0);
    vm_leave_state(host->vm, outer);
}

static void run_embedded_code(void *context, uint64_t data) {
    Host *host = context;
    VmRef outer = vm_enter_state(host->vm, first(data));
    if (!vm_call_packed(host->vm, first(data)))
        host_report_exception(host);
    vm_leave_state(host->vm, outer);
}

static VmRef first_of(G_GNUC_UNUSED void *host, uint64_t data) {
    return first(data);
}

static VmRef second_of(G_GNUC_UNUSED void *host, uint64_t data) {
    return second(data);
}

static const CallbackType user_code = {run_user_code, release_pair, .subject = first_of};
static const CallbackType embedded_code = {run_embedded_code, release_pair, .subject = second_of};

Callback host_callback(Host *host, VmRef packed) {
    return (Callback){&user_code, host, packed};
}

Callback host_job(Host *host, VmRef job, VmRef shown) {
    return (Callback){&embedded_code, host, pair(job, shown)};
}

/* The two jobs that adopt a promise belong to the line whose callback returned it. */
static Site adopting_site(Host *host, JobKind kind) {
    Site site = host_locate(host);
    return site.line || kind != JOB_ADOPT ? site : recorder_running_job(host->recorder).site;
}

VmTicket on_promise_registered(void *context) {
    Host *host = context;
    if (host->tracing.is_attached && host->tracing.open_tickets < OPEN_TICKETS_AT_MOST) {
        Job job = {.kind = JOB_THEN,
                   .site = adopting_site(host, recorder_running_job(host->recorder).kind)};
        line_tracing_note_registration(host);
        if (job.site.line && recorder_has_room(host->recorder, JOB_THEN)) {
            recorder_queue(host->recorder, &job, PLACE_AT_END, NEVER);
            host->tracing.open_tickets++;
        }
        line_tracing_tell(host, "registered", job.id, 0);
        return (VmTicket){job.site, job.id};
    }
    line_tracing_tell(host, "registered", 0, 0);
    if (!recorder_has_room(host->recorder, JOB_THEN) || host->site_lookups++ > SITE_LOOKUPS_AT_MOST)
        return (VmTicket){0};
    return (VmTicket){.site = host_locate(host)};
}

void on_promise_job(void *context, const VmPromiseJob *job) {
    Host *host = context;
    line_tracing_note_promise_job(host, job);
    if (!job->function)
        return;
    host->tracing.open_tickets -= job->ticket.id != 0;
    Site site = job->ticket.site;
    if (host->tracing.is_attached && !site.line && job->kind == JOB_ADOPT)
        site = adopting_site(host, JOB_ADOPT);
    loop_queue_microtask(host->loop,
                         (Job){.callback = {&user_code, host, pair(job->function, job->state)},
                               .id = job->ticket.id,
                               .site = site,
                               .kind = job->kind});
}

static void queue_cleanup(void *context, uint64_t function) {
    host_call_hook(context, "queueCleanup", (VmValue[]){vm_value(first(function))}, 1);
}

/* No JavaScript may run during a collection, so the task is queued at the loop's next turn. */
void on_cleanup(void *context, VmRef function) {
    static const CallbackType later = {queue_cleanup, release_pair, .name = NULL};
    loop_post(host_loop(context), (Callback){&later, context, function});
}

static void queue_microtask(VmCall *call, void *context) {
    Host *host = context;
    Callback callback = {&user_code, host, pair(vm_arg_retain(call, 0), vm_state(host->vm))};
    loop_queue_microtask(host->loop, (Job){callback, .kind = JOB_MICROTASK});
}

static void queue_job(VmCall *call, void *context) {
    JobKind kind = record_kind_named(RECORD_QUEUED, vm_arg_string(call, 0, NULL));
    Callback job = host_job(context, vm_arg_retain(call, 1), vm_arg_retain(call, 2));
    loop_queue_microtask(host_loop(context), (Job){job, .kind = kind});
}

static void invoke(VmCall *call, void *context) {
    Host *host = context;
    Callback named = host_callback(host, vm_arg_retain(call, 0));
    Site site = {0};
    if (recorder_has_room(host->recorder, JOB_LISTENER))
        site = vm_function_site(host->vm, first(named.data));
    recorder_begin_callback(host->recorder, JOB_LISTENER, named, site);
    host_enter_script(host);
    host_leave_script(host, vm_forward_call(call, 0, 1, 2));
    recorder_end(host->recorder);
    callback_release(named);
    loop_checkpoint(host->loop);
}

static void as_script(VmCall *call, void *context) {
    host_enter_script(context);
    host_leave_script(context, vm_forward_call(call, 0, 1, 2));
    loop_checkpoint(host_loop(context));
}

/* For embedded code that the loop has called, where a real host would have returned to the loop. */
static void drain_queues(G_GNUC_UNUSED VmCall *call, void *context) {
    Host *host = context;
    VmRef outer = vm_enter_state(host->vm, 0);
    vm_set_state(host->vm, 0);
    host_leave_script(host, true);
    loop_checkpoint(host->loop);
    host_enter_script(host);
    vm_leave_state(host->vm, outer);
}

void define_callback_natives(Host *host) {
    static const VmFunction natives[] = {
        {"queueMicrotask", queue_microtask},
        {"queueJob", queue_job},
        {"invoke", invoke},
        {"asScript", as_script},
        {"drainQueues", drain_queues},
    };
    vm_define(host->vm, natives, G_N_ELEMENTS(natives), host);
}
