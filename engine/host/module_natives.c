/* What js/modules needs in order to find a module's file and run it. */
#include "engine/base/root.h"
#include "engine/host/host_private.h"
#include "engine/host/source_text.h"

#include <sys/stat.h>

static void look_up_file(VmCall *call, void *context) {
    const Run *run = host_run(context);
    const char *path = vm_arg_string(call, 0, NULL);
    const char *kind = "missing";
    g_autofree char *real = NULL;
    struct stat file;
    if (g_str_equal(path, run->options.path)) {
        kind = "file";
    } else if (!root_allows(run->folder, path, NULL)) {
        kind = "refused";
    } else if (stat(path, &file) == 0) {
        kind = S_ISDIR(file.st_mode) ? "folder" : "file";
        real = path_resolved(path);
    }
    vm_return(call, vm_list((VmValue[]){vm_string(kind), vm_string(real ? real : path)}, 2));
}

static void read_text(VmCall *call, void *context) {
    const char *path = vm_arg_string(call, 0, NULL);
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    g_autofree char *bytes =
        root_read(host_run(context)->folder, path, SOURCE_MAX_BYTES, &size, &error);
    g_autofree char *text = bytes ? source_text_from_bytes(path, bytes, size, &error) : NULL;
    if (bytes)
        host_note_read(context, path);
    if (text)
        vm_return(call, vm_string(text));
    else
        vm_throw(call, "TypeError", "%s", error->message);
}

/* Tells of nothing outside the root but a package that a wider root would allow. */
static void why_package_is_refused(VmCall *call, void *context) {
    g_autofree char *path = g_canonicalize_filename(vm_arg_string(call, 0, NULL), "/");
    g_autofree char *wider = strstr(path, "/node_modules/") && g_file_test(path, G_FILE_TEST_IS_DIR)
                                 ? root_widened(host_run(context)->folder, path)
                                 : NULL;
    g_autoptr(GError) error = NULL;
    if (wider && !host_may_read(context, path, &error))
        vm_return(call, vm_string(error->message));
}

static void run_module(VmCall *call, void *context) {
    Vm *vm = host_vm(context);
    VmSource source = {vm_arg_string(call, 0, NULL), vm_arg_string(call, 1, NULL), .line = 1};
    source.text = vm_arg_string(call, 2, &source.size);
    VmRef promise = 0;
    if (vm_run_module(vm, &source, true, &promise))
        vm_return(call, vm_value(promise));
    vm_release(vm, promise);
}

static void uncharged(VmCall *call, void *context) {
    clock_pause(host_clock(context));
    vm_forward_call(call, 0, 1, 1);
    clock_resume(host_clock(context));
}

void define_module_natives(Host *host) {
    static const VmFunction natives[] = {
        {"lookUpFile", look_up_file},
        {"readText", read_text},
        {"whyPackageIsRefused", why_package_is_refused},
        {"runModule", run_module},
        {"uncharged", uncharged},
    };
    vm_define(host->vm, natives, G_N_ELEMENTS(natives), host);
}
