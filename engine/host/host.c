/* The life of a host, and the watchdog's hold on it. */
#include "engine/base/embedded.h"
#include "engine/host/host_private.h"
#include "engine/host/network_natives.h"
#include "engine/host/translation.h"
#include "engine/host/url.h"
#include "engine/record/schema.h"

#include <string.h>

static Nanos now(void *context) {
    return clock_now(((Host *)context)->clock);
}

static Nanos cpu_time(void *context) {
    return clock_cpu_time(((Host *)context)->clock);
}

static Nanos wall_time(void *context) {
    return ((Host *)context)->run->wall_epoch + now(context);
}

Site host_locate(void *context) {
    Host *host = context;
    if (host->traces_lines)
        return line_tracing_locate(host);
    return host->vm ? vm_caller_site(host->vm) : (Site){0};
}

static void name_subject(void *host, VmRef subject, char name[JOB_NAME_SIZE]) {
    vm_name(host_vm(host), subject, name);
}

static void on_queued(void *host, JobId job, VmRef subject) {
    line_tracing_tell(host, "queued", job, subject);
}

static void on_begins(void *host, JobId job, VmRef subject) {
    line_tracing_tell(host, "starts", job, subject);
}

static void checkpoint(void *context) {
    Loop *loop = host_loop(context);
    /* Handing over rejections runs built-ins, which a page may have replaced with its own code. */
    do {
        loop_drain_microtasks(loop);
        host_end_checkpoint(context);
    } while (loop_has_microtasks(loop) && !loop_is_stopped(loop));
}

static ClockMode clock_mode(const EngineOptions *options) {
    if (options->run.clock == CLOCK_KIND_REAL)
        return CLOCK_MODE_REAL;
    return options->interactive ? CLOCK_MODE_PACED : CLOCK_MODE_VIRTUAL;
}

Host *host_new(Run *run, Host *parent, uint8_t lane) {
    const EngineOptions *options = &run->options;
    Host *host = g_new0(Host, 1);
    host->run = run;
    host->parent = parent;
    host->traces_lines = options->run.trace_lines && !parent;
    host->rejections = g_array_new(FALSE, FALSE, sizeof(Rejection));
    host->stack = g_byte_array_new();
    host->clock = parent ? clock_fork(parent->clock) : clock_new(clock_mode(options));
    host->recorder =
        recorder_new(&(RecorderOptions){.sink = options->sink,
                                        .lane = lane,
                                        .every_line = options->every_line,
                                        .now = now,
                                        .cpu_time = cpu_time,
                                        .locate = host_locate,
                                        .name_subject = name_subject,
                                        .queued = host->traces_lines ? on_queued : NULL,
                                        .begins = host->traces_lines ? on_begins : NULL,
                                        .context = host});
    host->loop = loop_new(&(LoopOptions){
        .clock = host->clock,
        .recorder = host->recorder,
        .parent = parent ? parent->loop : NULL,
        .run_for = options->run_for,
        .stays_open = options->interactive && options->run.host == HOST_BROWSER,
    });
    loop_set_checkpoint(host->loop, checkpoint, host);
    g_mutex_lock(&run->lock);
    g_ptr_array_add(run->hosts, host);
    if (run->was_stopped)
        loop_stop(host->loop);
    g_mutex_unlock(&run->lock);
    return host;
}

static bool on_interrupt(void *context) {
    Host *host = context;
    loop_beat(host->loop);
    host->site_lookups = 0;
    if (host->traces_lines)
        line_tracing_note_beat(host);
    bool goes_on = !loop_is_stopped(host->loop);
    /* A regular expression that never ends is seen only as it is stopped. */
    if (host->tracing.is_attached || host->skips_sample || (!goes_on && host->traces_lines))
        return goes_on;
    Record sample =
        vm_sample_stack(host->vm, g_byte_array_set_size(host->stack, 0), !host->traces_lines);
    sample.size = host->stack->len;
    if (sample.size)
        recorder_sample(host->recorder, sample, host->stack->data);
    return goes_on;
}

static void on_out_of_memory(void *context) {
    host_stop_at_limit(context, "The script asked for more memory than the page can have.");
}

/* On a virtual clock, loading loopscope's own code is not the page's work. */
static void pause_clock(void *context) {
    clock_pause(host_clock(context));
}

static void resume_clock(void *context) {
    clock_resume(host_clock(context));
}

/* A busy machine tends to take the CPU away just as a thread asks how much it has had. A beat that
   comes during that wait says nothing of where the page spends its time. */
static void native_now(VmCall *call, void *context) {
    Host *host = context;
    unsigned slow_readings = thread_slow_readings();
    vm_return(call, vm_number(nanos_to_ms(now(host))));
    if (thread_slow_readings() == slow_readings)
        return;
    host->skips_sample = true;
    vm_take_interrupt(host->vm);
    host->skips_sample = false;
}

/* A NUL would end the line for every reader of the trace, so it becomes its symbol. */
static char *with_visible_nuls(const char *text, size_t size) {
    GString *visible = g_string_new(text);
    for (const char *nul = text + strlen(text); nul < text + size; nul += 1 + strlen(nul + 1))
        g_string_append(g_string_append(visible, "␀"), nul + 1);
    return g_string_free(visible, FALSE);
}

static void print(VmCall *call, void *context) {
    ConsoleLevel level = record_kind_named(RECORD_CONSOLE, vm_arg_string(call, 0, NULL));
    size_t size = 0;
    const char *text = vm_arg_string(call, 2, &size);
    g_autofree char *visible = strlen(text) < size ? with_visible_nuls(text, size) : NULL;
    recorder_console(host_recorder(context), level, vm_arg_bool(call, 1), visible ? visible : text);
}

static void random_bytes(VmCall *call, G_GNUC_UNUSED void *context) {
    size_t size = (size_t)vm_arg_number(call, 0);
    g_autofree char *bytes = g_malloc0(size);
    uv_random(NULL, NULL, bytes, size, 0, NULL);
    vm_return(call, vm_bytes(bytes, size));
}

static void processor_count(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_number(g_get_num_processors()));
}

void host_start_vm(Host *host) {
    static const VmFunction natives[] = {
        {"now", native_now},
        {"print", print},
        {"randomBytes", random_bytes},
        {"processorCount", processor_count},
    };
    Vm *vm = vm_new(&(VmHooks){.promise_registered = on_promise_registered,
                               .promise_job = on_promise_job,
                               .rejection = on_rejection,
                               .cleanup = on_cleanup,
                               .interrupted = on_interrupt,
                               .out_of_memory = on_out_of_memory,
                               .wall_time = wall_time,
                               .cpu_time = cpu_time,
                               .embedded_file = embedded_file,
                               .begin_embedded = pause_clock,
                               .end_embedded = resume_clock,
                               .step = on_step,
                               .record = on_tracers_record,
                               .has_recorded = has_recorded_since_step,
                               .context = host},
                    host->parent ? host->parent->vm : NULL);
    g_autofree char *fault = host->parent ? NULL : vm_check_itself(vm);
    g_mutex_lock(&host->run->lock);
    host->vm = vm;
    g_mutex_unlock(&host->run->lock);
    if (fault) {
        hosts_stop(host->run, END_CRASHED, fault);
        vm_stop(vm);
    }
    vm_define(vm, natives, G_N_ELEMENTS(natives), host);
    define_callback_natives(host);
    define_problem_natives(host);
    define_file_natives(host);
    define_module_natives(host);
    define_translation_natives(host);
    url_define_natives(vm);
    network_define_natives(host);
    host_require(host, "engine/host/js/builtins.js");
    host_require(host, "engine/host/js/locales.js");
    if (!host->traces_lines)
        host_require(host, "engine/vm/js/slow_calls.js");
}

void host_replace_vm(Host *host) {
    g_mutex_lock(&host->run->lock);
    Vm *old = g_steal_pointer(&host->vm);
    g_mutex_unlock(&host->run->lock);
    vm_free(old);
    host->unreported_error = 0;
    g_array_set_size(host->rejections, 0);
    line_tracing_forget_vm(host);
    host_start_vm(host);
    host_add_file(host, host->run->options.path, host->run->options.text);
}

void host_start_clock(Host *host) {
    clock_start(host->clock);
}

void host_free(Host *host) {
    g_mutex_lock(&host->run->lock);
    g_ptr_array_remove(host->run->hosts, host);
    g_mutex_unlock(&host->run->lock);
    loop_free(host->loop);
    vm_free(host->vm);
    recorder_free(host->recorder);
    clock_free(host->clock);
    g_byte_array_unref(host->stack);
    g_array_unref(host->rejections);
    g_free(host);
}

Run *host_run(Host *host) {
    return host->run;
}

Vm *host_vm(Host *host) {
    return host->vm;
}

Loop *host_loop(Host *host) {
    return host->loop;
}

Clock *host_clock(Host *host) {
    return host->clock;
}

Recorder *host_recorder(Host *host) {
    return host->recorder;
}

static void stop_with_lock_held(Host *host) {
    loop_stop(host->loop);
    if (host->vm)
        vm_interrupt(host->vm, true);
}

void host_stop(Host *host) {
    g_mutex_lock(&host->run->lock);
    stop_with_lock_held(host);
    g_mutex_unlock(&host->run->lock);
}

void hosts_stop(Run *run, EndReason reason, const char *message) {
    run_set_end(run, reason, message);
    g_mutex_lock(&run->lock);
    for (guint i = 0; i < run->hosts->len; i++)
        stop_with_lock_held(run->hosts->pdata[i]);
    g_mutex_unlock(&run->lock);
}

void host_stop_at_limit(Host *host, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    hosts_stop(host->run, END_LIMIT, message);
    vm_stop(host->vm);
}

bool hosts_pulse(Run *run) {
    bool any_is_busy = false;
    g_mutex_lock(&run->lock);
    for (guint i = 0; i < run->hosts->len; i++) {
        Host *host = run->hosts->pdata[i];
        if (!host->vm || loop_is_asleep(host->loop))
            continue;
        any_is_busy = true;
        /* Only an urgent interrupt breaks into a regular expression. */
        Nanos limit = run->options.run_for;
        vm_interrupt(host->vm, limit && clock_peek(host->clock) >= limit);
    }
    g_mutex_unlock(&run->lock);
    return any_is_busy;
}
