/* The user's files: finding them, keeping to the page's folder, and running them. */
#include "engine/base/error.h"
#include "engine/base/root.h"
#include "engine/host/host_private.h"
#include "engine/host/source_text.h"
#include "engine/host/translation.h"

char *host_resolve_url(Host *host, const char *base, const char *url, GError **error) {
    /* A page's folder is its site, so a URL that starts with one slash starts there. */
    bool is_rooted = url[0] == '/' && url[1] != '/';
    g_autofree char *root = g_strconcat(host->run->folder, "/", NULL);
    g_autofree char *base_uri = g_filename_to_uri(is_rooted ? root : base, NULL, error);
    if (!base_uri)
        return NULL;
    g_autoptr(GUri) parsed_base = g_uri_parse(base_uri, G_URI_FLAGS_NONE, NULL);
    g_autoptr(GUri) uri =
        g_uri_parse_relative(parsed_base, url + is_rooted, G_URI_FLAGS_PARSE_RELAXED, NULL);
    if (!uri) {
        error_set(error, "%s is not a valid URL.", url);
        return NULL;
    }
    const char *machine = g_uri_get_host(uri);
    if (!g_str_equal(g_uri_get_scheme(uri), "file") || (machine && *machine)) {
        error_set(error,
                  "%s cannot be downloaded for this use. Save the file in the page's folder and "
                  "use its name.",
                  url);
        return NULL;
    }
    return g_canonicalize_filename(g_uri_get_path(uri), "/");
}

void host_want_root(Host *host, const char *root) {
    if (host->run->options.wants_folder)
        host->run->options.wants_folder(root);
}

void host_note_read(Host *host, const char *path) {
    if (host->run->options.reads_file)
        host->run->options.reads_file(path);
}

bool host_may_read(Host *host, const char *path, GError **error) {
    if (root_allows(host->run->folder, path, error)) {
        host_note_read(host, path);
        return true;
    }
    g_autofree char *wider = root_widened(host->run->folder, path);
    if (wider && g_file_test(path, G_FILE_TEST_EXISTS))
        host_want_root(host, wider);
    return false;
}

const Source *host_add_source(Host *host, const char *path, const char *text) {
    return host_add_translated_source(host, path, text, NULL);
}

static const Source *read_source(Host *host, const char *path, GError **error) {
    if (run_find_source(host->run, path))
        return host_add_file(host, path, NULL);
    if (!host_may_read(host, path, error))
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    /* A pipe or a device might never end. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, "%s is not a regular file.", name);
        return NULL;
    }
    g_autofree char *text = source_text_read(path, name, error);
    return text ? host_add_file(host, path, text) : NULL;
}

const char *host_read_source(Host *host, const char *path, GError **error) {
    const Source *source = read_source(host, path, error);
    return source ? source->code : NULL;
}

static VmSource locate_text(Host *host, const char *path, unsigned line, const char *text,
                            size_t size) {
    const Source *source = run_find_source(host->run, path);
    return (VmSource){path, source ? source->name : path, line, text, size};
}

void host_run_script(Host *host, const char *path, unsigned line, const char *text, size_t size) {
    VmSource source = locate_text(host, path, line, text, size);
    host_enter_script(host);
    host_leave_script(host, vm_run_script(host->vm, &source));
    loop_checkpoint(host->loop);
}

void host_run_module(Host *host, const char *path, unsigned line, const char *text, size_t size) {
    VmSource source = locate_text(host, path, line, text, size);
    const Source *file = run_find_source(host->run, path);
    VmRef promise = 0;
    host_enter_script(host);
    bool started =
        vm_run_module(host->vm, &source, file && g_str_equal(file->code, text), &promise);
    if (started)
        host_call_hook(host, "moduleStarted", (VmValue[]){vm_value(promise)}, 1);
    vm_release(host->vm, promise);
    host_leave_script(host, started);
    loop_checkpoint(host->loop);
}

static void resolve_url(VmCall *call, void *context) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = host_resolve_url(context, vm_arg_string(call, 0, NULL),
                                             vm_arg_string(call, 1, NULL), &error);
    if (path)
        vm_return(call, vm_string(path));
    else
        vm_throw(call, "TypeError", "%s", error->message);
}

static void native_read_source(VmCall *call, void *context) {
    g_autoptr(GError) error = NULL;
    const char *path = vm_arg_string(call, 0, NULL);
    const Source *source = vm_arg_is_nullish(call, 1)
                               ? read_source(context, path, &error)
                               : host_add_source(context, path, vm_arg_string(call, 1, NULL));
    if (!source) {
        g_assert(error); /* only the reading can fail */
        vm_throw(call, "TypeError", "%s", error->message);
        return;
    }
    VmValue fields[] = {vm_string(source->path), vm_string(source->name), vm_string(source->code)};
    vm_return(call, vm_list(fields, G_N_ELEMENTS(fields)));
}

static void run_script(VmCall *call, void *context) {
    size_t size = 0;
    const char *text = vm_arg_string(call, 2, &size);
    (vm_arg_bool(call, 3) ? host_run_module : host_run_script)(
        context, vm_arg_string(call, 0, NULL), (unsigned)vm_arg_number(call, 1), text, size);
}

static void compile_function(VmCall *call, void *context) {
    Host *host = context;
    size_t size = 0;
    const char *body = vm_arg_string(call, 1, &size);
    VmSource source = locate_text(host, vm_arg_string(call, 2, NULL),
                                  (unsigned)vm_arg_number(call, 3), body, size);
    VmRef function = 0;
    if (vm_compile_function(host->vm, &source, vm_arg_string(call, 4, NULL),
                            vm_arg_string(call, 0, NULL), &function))
        vm_return(call, vm_value(function));
    vm_release(host->vm, function);
}

static void page_query(VmCall *call, void *host) {
    const char *query = host_run(host)->options.query;
    vm_return(call, vm_string(query ? query : ""));
}

void define_file_natives(Host *host) {
    static const VmFunction natives[] = {
        {"resolveUrl", resolve_url},           {"pageQuery", page_query},
        {"readSource", native_read_source},    {"runScript", run_script},
        {"compileFunction", compile_function},
    };
    vm_define(host->vm, natives, G_N_ELEMENTS(natives), host);
}
