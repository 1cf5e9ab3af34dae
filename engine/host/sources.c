/* Makes a source file known to the trace and to the VM, with the files that it was made from. */
#include "engine/base/error.h"
#include "engine/host/host_private.h"
#include "engine/host/source_text.h"

#include <string.h>

static VmFile file_for_vm(const Source *source, const char *text) {
    return (VmFile){source->id, source->name, text, source->is_stepped_over};
}

static char *read_text(Host *host, const char *path, GError **error) {
    if (!host_may_read(host, path, error))
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, "there is no file %s", name);
        return NULL;
    }
    return source_text_read(path, name, error);
}

static char *path_of_original(Host *host, const char *base, const MapSource *original,
                              GError **error) {
    const char *url = original->url;
    const char *path = map_source_project_path(original);
    if (path)
        return g_canonicalize_filename(path + strspn(path, "/"), host->run->folder);
    if (!original->text)
        return host_resolve_url(host, base, url, error);
    char *resolved = host_resolve_url(host, base, url, NULL);
    return resolved ? resolved : g_build_filename(host->run->folder, url, NULL);
}

/* The text of one that is stepped over is not worth a warning. */
static char *text_of_original(Host *host, const char *path, const MapSource *original,
                              GError **error) {
    bool is_needed = original->lines_used && !map_source_is_third_party(original) &&
                     !run_is_package(host->run, path);
    GError **told = is_needed ? error : NULL;
    char *text = original->text ? source_text_from_bytes(original->url, original->text,
                                                         strlen(original->text), told)
                                : read_text(host, path, told);
    if (!text || !is_needed)
        return text || is_needed ? text : g_strdup("");
    if (original->lines_used <= source_line_of(text, text + strlen(text)) + 1)
        return text;
    error_set(error, "%s has fewer lines than it says, so it may be out of date", original->url);
    g_free(text);
    return NULL;
}

/* Nothing enters the trace unless all of them can be had. */
static const Source **add_originals(Host *host, const Source *bundle, const SourceMap *map,
                                    const char *base, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < map->sources->len; i++) {
        const MapSource *original = &g_array_index(map->sources, MapSource, i);
        char *path = path_of_original(host, base, original, error);
        char *text = path ? text_of_original(host, path, original, error) : NULL;
        g_ptr_array_add(paths, path);
        g_ptr_array_add(texts, text);
        if (!text)
            return NULL;
    }
    const Source **originals = g_new(const Source *, paths->len);
    for (guint i = 0; i < paths->len; i++)
        originals[i] =
            run_add_original(host->run, host->recorder, bundle, paths->pdata[i], texts->pdata[i],
                             map_source_is_third_party(&g_array_index(map->sources, MapSource, i)));
    return originals;
}

/* A map that is not here is no error, since people copy a library without it. */
static void read_map(Host *host, Source *source, const char *url, GError **error) {
    bool is_inline = g_str_has_prefix(url, "data:");
    if (!is_inline &&
        (*source->path != '/' || g_str_has_prefix(url, "http:") || g_str_has_prefix(url, "https:")))
        return;
    g_autofree char *path =
        is_inline ? g_strdup(source->path) : host_resolve_url(host, source->path, url, error);
    if (!path || (!is_inline && !g_file_test(path, G_FILE_TEST_EXISTS)))
        return;
    g_autofree char *json =
        is_inline ? source_map_from_data_url(url, error) : read_text(host, path, error);
    g_autoptr(SourceMap) map =
        json ? source_map_parse(json, strlen(json), source->code, error) : NULL;
    if (!map || map->sources->len == 0)
        return;
    if (source->code != source->text && map->sources->len == 1)
        source->originals = g_memdup2(&source, sizeof(Source *));
    else
        source->originals = add_originals(host, source, map, path, error);
    source->map = source->originals ? g_steal_pointer(&map) : NULL;
}

/* A package that is stepped over keeps its own lines, and its map costs no time. */
static void find_map(Host *host, Source *source) {
    bool is_translated = source->code != source->text;
    if (!is_translated && source->is_stepped_over)
        return;
    g_autofree char *url = source_map_url(source->code);
    g_autoptr(GError) error = NULL;
    if (!url)
        return;
    clock_pause(host->clock);
    read_map(host, source, url, &error);
    if (error)
        host_warn(host, "The source map of %s is ignored: %s%s", source->name, error->message,
                  g_str_has_suffix(error->message, ".") ? "" : ".");
    clock_resume(host->clock);
}

const Source *host_add_translated_source(Host *host, const char *path, const char *text,
                                         const char *code) {
    Source *source = run_add_file(host->run, host->recorder, path, text, code);
    if (g_once_init_enter(&source->has_sought_map)) {
        find_map(host, source);
        g_once_init_leave(&source->has_sought_map, 1);
    }
    g_autoptr(GArray) originals = g_array_new(FALSE, FALSE, sizeof(VmFile));
    for (guint i = 0; source->map && i < source->map->sources->len; i++) {
        VmFile original = file_for_vm(source->originals[i], source->originals[i]->text);
        g_array_append_val(originals, original);
    }
    VmFile file = file_for_vm(source, source->code);
    vm_name_file(host->vm, &file, source->map, (const VmFile *)originals->data);
    return source;
}
