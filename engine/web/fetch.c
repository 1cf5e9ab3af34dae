/* Reads a file beside the page on the thread pool. */
#include "engine/web/scope.h"

typedef struct {
    Host *host;
    char *path, *caller;
    VmRef done;
    char *bytes; /* NULL if there is no such file */
    gsize size;
} Fetch;

static void read_file(void *context) {
    Fetch *fetch = context;
    /* A pipe or a device might never end. */
    if (g_file_test(fetch->path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(fetch->path, &fetch->bytes, &fetch->size, NULL);
}

static void deliver(void *context, G_GNUC_UNUSED uint64_t data) {
    const Fetch *fetch = context;
    VmValue body = fetch->bytes ? vm_bytes(fetch->bytes, fetch->size) : VM_NULL_VALUE;
    /* As the host's own job, so that microtasks run after each listener that it calls. */
    VmValue packed[] = {vm_value(fetch->done), VM_UNDEFINED_VALUE, body};
    Callback job = host_job(
        fetch->host, vm_retain(host_vm(fetch->host), vm_list(packed, G_N_ELEMENTS(packed))), 0);
    job.type->run(job.context, job.data);
    callback_release(job);
}

static void release(void *context, G_GNUC_UNUSED uint64_t data) {
    Fetch *fetch = context;
    vm_release(host_vm(fetch->host), fetch->done);
    g_free(fetch->bytes);
    g_free(fetch->path);
    g_free(fetch->caller);
    g_free(fetch);
}

static void name(void *context, G_GNUC_UNUSED uint64_t data, char text[JOB_NAME_SIZE]) {
    g_autofree char *file = g_path_get_basename(((Fetch *)context)->path);
    size_t used = (size_t)g_snprintf(text, JOB_NAME_SIZE, "%.16s ", ((Fetch *)context)->caller);
    g_utf8_strncpy(text + used, file, (JOB_NAME_SIZE - used - 1) / 4);
}

/* NULL, with an exception, if the page may not read it. */
static const char *arg_path(Host *host, VmCall *call) {
    const char *path = vm_arg_string(call, 0, NULL);
    g_autoptr(GError) error = NULL;
    if (host_may_read(host, path, &error))
        return path;
    vm_throw(call, "TypeError", "%s", error->message);
    return NULL;
}

static void fetch_file(VmCall *call, void *context) {
    static const CallbackType type = {deliver, release, .name = name};
    Host *host = ((Scope *)context)->host;
    const char *path = arg_path(host, call);
    if (!path)
        return;
    const char *caller = vm_arg_is_nullish(call, 2) ? "fetch" : vm_arg_string(call, 2, NULL);
    Fetch *fetch = g_new(Fetch, 1);
    *fetch = (Fetch){host, g_strdup(path), g_strdup(caller), .done = vm_arg_retain(call, 1)};
    loop_start_work(
        host_loop(host),
        &(Work){.name = "fetch", .run = read_file, .job = {{&type, fetch, 0}, .kind = JOB_IO}});
}

static void fetch_file_now(VmCall *call, void *context) {
    Host *host = ((Scope *)context)->host;
    Fetch fetch = {.path = (char *)arg_path(host, call)};
    if (!fetch.path)
        return;
    read_file(&fetch);
    clock_advance(host_clock(host), VIRTUAL_IO_TIME);
    vm_return(call, fetch.bytes ? vm_bytes(fetch.bytes, fetch.size) : VM_NULL_VALUE);
    g_free(fetch.bytes);
}

void define_fetch_natives(Scope *scope) {
    static const VmFunction natives[] = {{"fetchFile", fetch_file},
                                         {"fetchFileNow", fetch_file_now}};
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
}
