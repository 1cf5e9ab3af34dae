#include "engine/host/network_natives.h"

#include "engine/host/asking.h"
#include "engine/host/network.h"
#include "engine/host/source_text.h"

enum { ARG_METHOD, ARG_URL, ARG_HEADERS, ARG_DECODES, ARG_BODY, ARG_DONE, ARG_NAME };

/* Its job has one reference, and the handle that can abort it has another, so that
   no later request takes its address. */
typedef struct {
    Host *host;
    Question *question;
    VmRef done;
    char name[JOB_NAME_SIZE];
} Request;

static DoorKind kind_of(VmCall *call) {
    return *vm_arg_string(call, ARG_METHOD, NULL) ? DOOR_HTTP : DOOR_LOOKUP;
}

static GBytes *encode(VmCall *call) {
    size_t size = 0;
    const void *body = vm_arg_bytes(call, ARG_BODY, &size);
    g_autoptr(GVariant) request = g_variant_ref_sink(g_variant_new(
        "(sssb@ay)", vm_arg_string(call, ARG_METHOD, NULL), vm_arg_string(call, ARG_URL, NULL),
        vm_arg_string(call, ARG_HEADERS, NULL), vm_arg_bool(call, ARG_DECODES),
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, body, size, 1)));
    return g_variant_get_data_as_bytes(request);
}

/* The caller owns the list. */
static VmRef decode(Host *host, GBytes *answer, const GError *error) {
    if (!answer) {
        VmValue parts[] = {vm_number(0), vm_string("ECANCELED"), vm_string(error->message)};
        return vm_retain(host_vm(host), vm_list(parts, G_N_ELEMENTS(parts)));
    }
    g_autoptr(GVariant) reply =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(NETWORK_REPLY), answer, false));
    g_autoptr(GVariant) body = NULL;
    guint16 status = 0;
    const char *text = NULL, *headers = NULL;
    g_variant_get(reply, NETWORK_REPLY_PARTS, &status, &text, &headers, &body);
    size_t size = g_variant_get_size(body);
    VmValue parts[] = {vm_number(status), vm_string(text), vm_string(headers),
                       vm_bytes(size ? g_variant_get_data(body) : "", size)};
    return vm_retain(host_vm(host), vm_list(parts, G_N_ELEMENTS(parts)));
}

static void deliver(void *context, G_GNUC_UNUSED uint64_t data) {
    Request *request = context;
    Host *host = request->host;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) answer = question_answer(request->question, &error);
    VmRef reply = decode(host, answer, error);
    VmValue parts[] = {vm_value(request->done), VM_UNDEFINED_VALUE, vm_value(reply)};
    VmRef packed = vm_retain(host_vm(host), vm_list(parts, G_N_ELEMENTS(parts)));
    vm_release(host_vm(host), reply);
    /* In a browser, microtasks run after each listener that it calls. */
    Callback job = host_run(host)->options.run.host == HOST_NODE ? host_callback(host, packed)
                                                                 : host_job(host, packed, 0);
    job.type->run(job.context, job.data);
    callback_release(job);
}

static void release(void *context, G_GNUC_UNUSED uint64_t data) {
    Request *request = context;
    question_free(request->question);
    vm_release(host_vm(request->host), request->done);
    g_rc_box_release(request);
}

static void name(void *request, G_GNUC_UNUSED uint64_t data, char text[JOB_NAME_SIZE]) {
    g_strlcpy(text, ((Request *)request)->name, JOB_NAME_SIZE);
}

static void end_wait(void *wait, Nanos delay) {
    wait_end(wait, delay);
}

/* NULL, with an exception, if the app will not send it. The receipt is waited for, so that an
   answer that the app has at hand comes after its delay, however busy the machine is. */
static Question *hand_over(Host *host, VmCall *call) {
    clock_pause(host_clock(host));
    g_autoptr(GBytes) bytes = encode(call);
    Question *question =
        door_ask(host_run(host)->options.door, kind_of(call), bytes, clock_now(host_clock(host)));
    g_autoptr(GError) error = NULL;
    if (!question_wait_for_receipt(question, &error)) {
        vm_throw(call, "TypeError", "%s", error->message);
        g_clear_pointer(&question, question_free);
    }
    clock_resume(host_clock(host));
    return question;
}

static void start_request(VmCall *call, void *context) {
    static const CallbackType type = {deliver, release, .name = name};
    Host *host = context;
    Question *question = hand_over(host, call);
    if (!question)
        return;
    Request *request = g_rc_box_new(Request);
    *request = (Request){host, question, .done = vm_arg_retain(call, ARG_DONE)};
    g_autofree char *ascii = g_str_to_ascii(vm_arg_string(call, ARG_NAME, NULL), "C");
    g_strlcpy(request->name, ascii, sizeof request->name);
    /* Node looks a name up on its thread pool, but needs no thread for a socket. */
    bool is_lookup = kind_of(call) == DOOR_LOOKUP;
    Wait *wait = loop_start_wait(
        host_loop(host),
        &(Work){.name = is_lookup ? "getaddrinfo" : "request",
                .job = {{&type, request, 0}, .kind = is_lookup ? JOB_IO : JOB_NETWORK}});
    question_listen(question, end_wait, wait);
    VmRef handle = vm_new_external(host_vm(host), g_rc_box_acquire(request), g_rc_box_release);
    vm_return(call, vm_value(handle));
    vm_release(host_vm(host), handle);
}

static void abort_request(VmCall *call, void *host) {
    loop_cancel_wait(host_loop(host), vm_arg_external(call, 0));
}

static void request_now(VmCall *call, void *host) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = encode(call);
    g_autoptr(GBytes) answer = host_ask(host, kind_of(call), bytes, &error);
    if (!answer) {
        vm_throw(call, "TypeError", "%s", error->message);
        return;
    }
    VmRef reply = decode(host, answer, NULL);
    vm_return(call, vm_value(reply));
    vm_release(host_vm(host), reply);
}

static void source_text(VmCall *call, G_GNUC_UNUSED void *host) {
    size_t size = 0;
    const char *bytes = vm_arg_bytes(call, 1, &size);
    g_autoptr(GError) error = NULL;
    g_autofree char *text =
        source_text_from_bytes(vm_arg_string(call, 0, NULL), size ? bytes : "", size, &error);
    if (text)
        vm_return(call, vm_string(text));
    else
        vm_throw(call, "TypeError", "%s", error->message);
}

void network_define_natives(Host *host) {
    static const VmFunction natives[] = {
        {"startRequest", start_request},
        {"abortRequest", abort_request},
        {"requestNow", request_now},
        {"sourceText", source_text},
    };
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), host);
}
