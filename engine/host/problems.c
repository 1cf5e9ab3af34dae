/* Uncaught errors, rejected promises and warnings, on their way to JavaScript and to the trace. */
#include "engine/host/host_private.h"
#include "engine/host/source_hint.h"

enum { REPORTS_NESTED_AT_MOST = 8 };

static bool call_uncaught_hook(Host *host, VmRef error) {
    if (vm_call_hook(host->vm, "uncaught", (VmValue[]){vm_value(error)}, 1))
        return true;
    vm_release(host->vm, vm_take_exception(host->vm));
    return false;
}

void host_report_exception(Host *host) {
    static _Thread_local unsigned depth;
    VmRef error = vm_take_exception(host->vm);
    if (!error)
        return;
    /* The hook itself fails on a full stack, so the first such error waits for an empty one. */
    bool was_reported = depth++ <= REPORTS_NESTED_AT_MOST && call_uncaught_hook(host, error);
    depth--;
    if (was_reported || host->unreported_error)
        vm_release(host->vm, error);
    else
        host->unreported_error = error;
}

static void report_postponed_error(Host *host) {
    VmRef error = host->unreported_error;
    host->unreported_error = 0;
    if (!loop_is_stopped(host->loop) && !call_uncaught_hook(host, error))
        host_warn(host, "An error was thrown that could not be reported.");
    vm_release(host->vm, error);
}

void on_rejection(void *context, VmRef promise, bool is_handled) {
    Host *host = context;
    GArray *list = host->rejections;
    if (is_handled)
        line_tracing_tell(host, "handled", 0, promise);
    const Rejection *last = list->len ? &g_array_index(list, Rejection, list->len - 1) : NULL;
    /* Most are handled at once, and a flood of those must leave nothing behind. */
    if (is_handled && last && vm_same_value(host->vm, last->promise, promise)) {
        vm_release(host->vm, last->promise);
        vm_release(host->vm, last->state);
        vm_release(host->vm, promise);
        g_array_set_size(list, list->len - 1);
        return;
    }
    /* A browser queues its event now, and Node waits for the end of the checkpoint. */
    if (is_handled && host->run->options.run.host == HOST_BROWSER) {
        host_call_hook(host, "rejectionHandled", (VmValue[]){vm_value(promise)}, 1);
        vm_release(host->vm, promise);
        return;
    }
    Rejection rejection = {promise, vm_state(host->vm), .is_handled = is_handled};
    if (!is_handled && recorder_has_room(host->recorder, JOB_THEN))
        rejection.site = vm_caller_site(host->vm);
    g_array_append_val(list, rejection);
}

bool host_report_rejections(Host *host) {
    if (!host->rejections->len || loop_is_stopped(host->loop))
        return false;
    g_autoptr(GArray) list = host->rejections;
    host->rejections = g_array_new(FALSE, FALSE, sizeof(Rejection));
    VmValue *rows = g_new(VmValue, list->len);
    VmValue *cells = g_new(VmValue, (size_t)5 * list->len);
    for (size_t i = 0; i < list->len; i++) {
        const Rejection *rejection = &g_array_index(list, Rejection, i);
        VmValue *row = cells + 5 * i;
        row[0] = vm_value(rejection->promise);
        row[1] = vm_bool(rejection->is_handled);
        row[2] = vm_number(rejection->site.file);
        row[3] = vm_number(rejection->site.line);
        row[4] = vm_value(rejection->state);
        rows[i] = vm_list(row, 5);
    }
    host_call_hook(host, "rejections", (VmValue[]){vm_list(rows, list->len)}, 1);
    g_free(rows);
    g_free(cells);
    for (size_t i = 0; i < list->len; i++) {
        vm_release(host->vm, g_array_index(list, Rejection, i).promise);
        vm_release(host->vm, g_array_index(list, Rejection, i).state);
    }
    return true;
}

bool host_end_checkpoint(Host *host) {
    bool has_error = host->unreported_error != 0;
    if (has_error)
        report_postponed_error(host);
    bool has_rejections = !host->parent && host_report_rejections(host);
    host->site_lookups = 0;
    vm_end_checkpoint(host->vm);
    return has_error || has_rejections;
}

static void write_problem(Host *host, ProblemKind kind, Site site, const char *message,
                          const char *stack) {
    recorder_write_strings(host->recorder,
                           (Record){.type = RECORD_PROBLEM, .kind = kind, .site = site}, 2,
                           (const char *[]){message, stack});
}

void host_warn_at(Host *host, uint32_t line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    if (!loop_is_stopped(host->loop) && run_is_new_warning(host->run, message))
        write_problem(host, PROBLEM_WARNING,
                      line ? (Site){.file = 1, .line = line} : vm_caller_site(host->vm), message,
                      "");
}

static void warn(VmCall *call, void *context) {
    host_warn(context, "%s", vm_arg_string(call, 0, NULL));
}

static void report_error(VmCall *call, void *context) {
    Host *host = context;
    VmRef error = vm_arg_retain(call, 0);
    loop_enter_script(host->loop);
    host_call_hook(host, "uncaught", (VmValue[]){vm_value(error)}, 1);
    loop_leave_script(host->loop);
    vm_release(host->vm, error);
}

static void origin_of(VmCall *call, void *context) {
    Host *host = context;
    VmRef error = vm_arg_retain(call, 0);
    VmErrorOrigin origin = vm_error_origin(host->vm, error);
    vm_release(host->vm, error);
    const Source *source = run_source(host->run, origin.site.file);
    VmValue fields[] = {vm_number(origin.site.file), vm_number(origin.site.line),
                        vm_number(origin.column), vm_string(source ? source->path : ""),
                        vm_string(origin.stack)};
    vm_return(call, vm_list(fields, G_N_ELEMENTS(fields)));
    g_free(origin.stack);
}

static void file_text(VmCall *call, void *context) {
    const Source *source = run_source(host_run(context), (uint32_t)vm_arg_number(call, 0));
    vm_return(call, vm_string(source ? source->text : ""));
}

static void write_uncaught(VmCall *call, void *context) {
    Host *host = context;
    ProblemKind kind = vm_arg_bool(call, 0) ? PROBLEM_NEEDS_NODE : PROBLEM_UNCAUGHT;
    const char *message = vm_arg_string(call, 1, NULL);
    Site site = {(uint32_t)vm_arg_number(call, 2), (uint32_t)vm_arg_number(call, 3)};
    const Source *source = run_source(host->run, site.file);
    g_autofree char *hint =
        source ? source_hint(source->path, source->text, site.line, message) : NULL;
    g_autofree char *explained = g_strjoin("\n", message, hint, NULL);
    write_problem(host, kind, site, explained, vm_arg_string(call, 4, NULL));
    host->run->uncaught++;
}

static void forgive_uncaught(G_GNUC_UNUSED VmCall *call, void *context) {
    host_run(context)->uncaught--;
}

void define_problem_natives(Host *host) {
    static const VmFunction natives[] = {
        {"warn", warn},
        {"reportError", report_error},
        {"originOf", origin_of},
        {"textOfFile", file_text},
        {"writeUncaught", write_uncaught},
        {"forgiveUncaught", forgive_uncaught},
    };
    vm_define(host->vm, natives, G_N_ELEMENTS(natives), host);
}
