#include "engine/host/translation.h"

#include "engine/base/source_kind.h"
#include "engine/host/asking.h"
#include "engine/host/host_private.h"

static void call_script(Host *host, const char *hook, const char *path, const char *text) {
    clock_pause(host->clock);
    host_require(host, "engine/host/js/modules/hooks.js");
    host_call_hook(host, hook, (VmValue[]){vm_string(path), vm_string(text)}, 2);
    clock_resume(host->clock);
}

const Source *host_add_file(Host *host, const char *path, const char *text) {
    const Source *known = run_find_source(host->run, path);
    /* One that failed is asked for again, since each VM has to be told why. */
    if (name_needs_translation(path) && (!known || known->code == known->text))
        call_script(host, "translate", path, known ? known->text : text);
    return host_add_source(host, path, text);
}

/* Most pages name no other script, and start without a look. */
static bool may_name_scripts(const char *text) {
    static const char *const words[] = {"import", "export", "require", "Worker", "src", "text/"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strstr(text, words[i]))
            return true;
    return false;
}

void host_translate_ahead(Host *host) {
    const EngineOptions *options = &host->run->options;
    if (options->is_unsaved && !name_is_html(options->path) &&
        !name_needs_translation(options->path) && !vm_parses_as_script(host->vm, options->text))
        call_script(host, "nameUnsavedText", options->path, options->text);
    if (name_needs_translation(options->path) ||
        (clock_is_real(host->clock) && may_name_scripts(options->text)))
        call_script(host, "translateAhead", options->path, options->text);
}

static void ask_esbuild(VmCall *call, void *host) {
    size_t size = 0;
    const char *text = vm_arg_string(call, 0, &size);
    g_autoptr(GBytes) question = g_bytes_new(text, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) answer = host_ask(host, DOOR_TRANSLATE, question, &error);
    if (answer)
        vm_return(call, vm_text(g_bytes_get_data(answer, NULL), g_bytes_get_size(answer)));
    else
        vm_throw(call, "Error", "%s", error->message);
}

/* The app works on several at once, and remembers the answers. */
static void prime_esbuild(VmCall *call, void *context) {
    Host *host = context;
    g_autoptr(GPtrArray) asked = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    for (size_t i = 0, size = 0; !vm_arg_is_nullish(call, i); i++) {
        const char *text = vm_arg_string(call, i, &size);
        g_autoptr(GBytes) bytes = g_bytes_new(text, size);
        g_ptr_array_add(asked, door_ask(host->run->options.door, DOOR_TRANSLATE, bytes,
                                        clock_now(host->clock)));
    }
    for (guint i = 0; i < asked->len && !loop_is_stopped(host->loop);)
        i += question_wait(asked->pdata[i], 50 * MILLISECOND);
}

static void add_translation(VmCall *call, void *host) {
    host_add_translated_source(host, vm_arg_string(call, 0, NULL), vm_arg_string(call, 1, NULL),
                               vm_arg_string(call, 2, NULL));
}

static void refuse_source(VmCall *call, void *host) {
    vm_refuse_file(host_vm(host), vm_arg_string(call, 0, NULL), vm_arg_string(call, 1, NULL),
                   (unsigned)vm_arg_number(call, 2));
}

static void needs_translation(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_bool(name_needs_translation(vm_arg_string(call, 0, NULL))));
}

static void rename_main(VmCall *call, void *host) {
    host_run(host)->options.path = g_intern_string(vm_arg_string(call, 0, NULL));
}

void define_translation_natives(Host *host) {
    static const VmFunction natives[] = {
        {"askEsbuild", ask_esbuild},
        {"primeEsbuild", prime_esbuild},
        {"addTranslation", add_translation},
        {"refuseSource", refuse_source},
        {"needsTranslation", needs_translation},
        {"renameMain", rename_main},
    };
    vm_define(host->vm, natives, G_N_ELEMENTS(natives), host);
}
