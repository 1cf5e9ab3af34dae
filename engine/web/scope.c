#include "engine/web/scope.h"

#include "engine/record/schema.h"
#include "engine/vm/runtime.h"

static void return_handle(VmCall *call, Handle handle) {
    vm_return(call, vm_number(handle));
}

static Handle arg_handle(const VmCall *call, size_t index) {
    return (Handle)(int64_t)vm_arg_number(call, index);
}

static Nanos arg_due(const Scope *scope, const VmCall *call, size_t index) {
    double delay = MIN(vm_arg_number(call, index), G_MAXUINT32);
    return delay > 0 ? loop_now(host_loop(scope->host)) + nanos_from_ms(delay) : 0;
}

/* Two arguments: the job, and what it is named after. */
static Callback arg_job(const Scope *scope, VmCall *call, size_t index) {
    return host_job(scope->host, vm_arg_retain(call, index), vm_arg_retain(call, index + 1));
}

/* A site travels through JavaScript as one number. */
static void message_site(VmCall *call, void *context) {
    Host *host = ((Scope *)context)->host;
    bool is_kept = recorder_has_room(loop_recorder(host_loop(host)), JOB_MESSAGE);
    Site site = is_kept ? vm_caller_site(host_vm(host)) : (Site){0};
    vm_return(call, vm_number((double)((uint64_t)site.file << 32 | site.line)));
}

static Site arg_site(const VmCall *call, size_t index) {
    double number = vm_arg_number(call, index);
    uint64_t packed = number > 0 ? (uint64_t)number : 0;
    return (Site){packed >> 32, (uint32_t)packed};
}

static void set_timer(VmCall *call, void *context) {
    Scope *scope = context;
    Callback callback = host_callback(scope->host, vm_arg_retain(call, 0));
    return_handle(call,
                  browser_loop_set_timer(scope->loop, callback, (int32_t)vm_arg_number(call, 1),
                                         vm_arg_bool(call, 2)));
}

static void cancel(VmCall *call, void *context) {
    browser_loop_cancel(((Scope *)context)->loop, (HandleKind)vm_arg_number(call, 0),
                        arg_handle(call, 1));
}

static void queue_task(VmCall *call, void *context) {
    Scope *scope = context;
    JobKind kind = record_kind_named(RECORD_QUEUED, vm_arg_string(call, 0, NULL));
    Job job = {arg_job(scope, call, 1), .kind = kind, .site = arg_site(call, 4)};
    browser_loop_queue_task(scope->loop, job, RANK_NORMAL, arg_due(scope, call, 3));
}

static Rank arg_rank(const VmCall *call, size_t index) {
    return policy_rank((Priority)vm_arg_number(call, index), vm_arg_bool(call, index + 1));
}

static void post_task(VmCall *call, void *context) {
    Scope *scope = context;
    Job job = {arg_job(scope, call, 0),
               .kind = vm_arg_bool(call, 3) ? JOB_CONTINUATION : JOB_POST_TASK};
    return_handle(
        call, browser_loop_post_task(scope->loop, job, arg_rank(call, 2), arg_due(scope, call, 4)));
}

static void post_event(VmCall *call, void *context) {
    Scope *scope = context;
    Job job = {arg_job(scope, call, 0), .kind = JOB_EVENT};
    return_handle(call,
                  browser_loop_post_task(scope->loop, job, RANK_NORMAL, arg_due(scope, call, 2)));
}

static void set_priority(VmCall *call, void *context) {
    browser_loop_set_rank(((Scope *)context)->loop, arg_handle(call, 0), arg_rank(call, 1));
}

static void run_frame_callback(void *context, uint64_t function) {
    Scope *scope = context;
    VmValue time = vm_number(nanos_to_ms(browser_loop_frame_time(scope->loop) - scope->origin));
    host_call(scope->host, (VmRef)function, VM_UNDEFINED_VALUE, &time, 1);
}

static void release_frame_callback(void *context, uint64_t function) {
    vm_release(host_vm(((Scope *)context)->host), (VmRef)function);
}

static VmRef frame_callback_of(G_GNUC_UNUSED void *context, uint64_t function) {
    return (VmRef)function;
}

static void request_animation_frame(VmCall *call, void *context) {
    static const CallbackType type = {run_frame_callback, release_frame_callback,
                                      .subject = frame_callback_of};
    Scope *scope = context;
    return_handle(call, browser_loop_request_animation_frame(
                            scope->loop, (Callback){&type, scope, vm_arg_retain(call, 0)}));
}

static void request_idle(VmCall *call, void *context) {
    Scope *scope = context;
    return_handle(call, browser_loop_request_idle(scope->loop, arg_job(scope, call, 0),
                                                  nanos_from_ms(vm_arg_number(call, 2))));
}

static void idle_deadline(VmCall *call, void *context) {
    const BrowserLoop *loop = ((Scope *)context)->loop;
    vm_return(call, browser_loop_is_idle(loop)
                        ? vm_number(nanos_to_ms(browser_loop_idle_deadline(loop)))
                        : VM_NULL_VALUE);
}

static void time_origin(VmCall *call, void *context) {
    vm_return(call, vm_number(nanos_to_ms(((Scope *)context)->origin)));
}

static void define_natives(Scope *scope) {
    static const VmFunction natives[] = {
        {"setTimer", set_timer},
        {"cancel", cancel},
        {"postEvent", post_event},
        {"queueTask", queue_task},
        {"postTask", post_task},
        {"setPriority", set_priority},
        {"requestAnimationFrame", request_animation_frame},
        {"requestIdle", request_idle},
        {"idleDeadline", idle_deadline},
        {"messageSite", message_site},
        {"timeOrigin", time_origin},
    };
    scope->origin = loop_now(host_loop(scope->host));
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
    define_fetch_natives(scope);
    define_broadcast_natives(scope);
    define_worker_natives(scope);
}

void scope_start(Scope *scope, Host *host, BrowserLoopOptions options) {
    options.loop = host_loop(host);
    options.hz = host_run(host)->options.run.hz;
    scope->host = host;
    scope->loop = browser_loop_new(&options);
    scope->workers = g_ptr_array_new_with_free_func(worker_free);
    define_natives(scope);
}

void scope_start_afresh(Scope *scope) {
    close_broadcast_channels(scope);
    g_ptr_array_set_size(scope->workers, 0);
    browser_loop_forget_page(scope->loop);
    host_replace_vm(scope->host);
    define_natives(scope);
}

void scope_finish(Scope *scope) {
    close_broadcast_channels(scope);
    g_ptr_array_unref(scope->workers);
    browser_loop_free(scope->loop);
    host_free(scope->host);
}
