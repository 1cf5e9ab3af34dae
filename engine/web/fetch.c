/* Reads a file beside the page on the thread pool. */
#include "engine/web/scope.h"

typedef struct {
    Host *host;
    char *path;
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
    host_call(fetch->host, fetch->done, VM_UNDEFINED_VALUE, &body, 1);
}

static void release(void *context, G_GNUC_UNUSED uint64_t data) {
    Fetch *fetch = context;
    vm_release(host_vm(fetch->host), fetch->done);
    g_free(fetch->bytes);
    g_free(fetch->path);
    g_free(fetch);
}

static void name(void *context, G_GNUC_UNUSED uint64_t data, char text[JOB_NAME_SIZE]) {
    g_autofree char *file = g_path_get_basename(((Fetch *)context)->path);
    g_strlcpy(text, "fetch ", JOB_NAME_SIZE);
    g_utf8_strncpy(text + strlen(text), file, (JOB_NAME_SIZE - sizeof "fetch ") / 4);
}

static void fetch_file(VmCall *call, void *context) {
    static const CallbackType type = {deliver, release, name};
    Host *host = ((Scope *)context)->host;
    const char *path = vm_arg_string(call, 0, NULL);
    g_autoptr(GError) error = NULL;
    if (!host_may_read(host, path, &error)) {
        vm_throw(call, "TypeError", "%s", error->message);
        return;
    }
    Fetch *fetch = g_new(Fetch, 1);
    *fetch = (Fetch){host, g_strdup(path), .done = vm_arg_retain(call, 1)};
    loop_start_work(
        host_loop(host),
        &(Work){.name = "fetch", .run = read_file, .job = {{&type, fetch, 0}, .kind = JOB_IO}});
}

void define_fetch_natives(Scope *scope) {
    static const VmFunction natives[] = {{"fetchFile", fetch_file}};
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
}
