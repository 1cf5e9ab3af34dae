#include "engine/host/run.h"

#include "engine/base/root.h"

#include <stdlib.h>

enum { STATUS_STOPPED = 4, WARNINGS_AT_MOST = 1000 };

static void write_until_exit(void *context, const Record *record, const void *data) {
    Run *run = context;
    if (record->type == RECORD_EXIT)
        run->has_exited = true;
    else if (atomic_load_explicit(&run->has_exited, memory_order_relaxed))
        return;
    run->sink.write(run->sink.context, record, data);
}

static void free_source(void *pointer) {
    Source *source = pointer;
    source_map_free(source->map);
    g_free(source->originals);
    g_free(source->path);
    g_free(source->name);
    if (source->code != source->text)
        g_free(source->code);
    g_free(source->text);
    g_free(source);
}

Run *run_new(const EngineOptions *options) {
    Run *run = g_new0(Run, 1);
    run->options = *options;
    run->sink = options->sink;
    run->options.sink = (RecordSink){write_until_exit, run};
    run->options.width = options->width > 0 ? options->width : 800;
    run->options.height = options->height > 0 ? options->height : 600;
    g_autofree char *beside = g_path_get_dirname(options->path);
    run->folder = path_resolved(options->folder ? options->folder : beside);
    run->options.folder = run->folder;
    /* Whole milliseconds, so that Date and performance.now() tick together in every run. */
    run->wall_epoch = g_get_real_time() / 1000 * MILLISECOND;
    g_mutex_init(&run->lock);
    run->hosts = g_ptr_array_new();
    run->sources = g_ptr_array_new_with_free_func(free_source);
    run->sources_by_path = g_hash_table_new(g_str_hash, g_str_equal);
    run->originals_by_path = g_hash_table_new(g_str_hash, g_str_equal);
    run->warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return run;
}

void run_free(Run *run) {
    g_hash_table_unref(run->warnings);
    g_hash_table_unref(run->originals_by_path);
    g_hash_table_unref(run->sources_by_path);
    g_ptr_array_unref(run->sources);
    g_ptr_array_unref(run->hosts);
    g_mutex_clear(&run->lock);
    g_free(run->message);
    g_free(run->folder);
    g_free(run);
}

const Source *run_find_source(Run *run, const char *path) {
    g_mutex_lock(&run->lock);
    const Source *source = g_hash_table_lookup(run->sources_by_path, path);
    g_mutex_unlock(&run->lock);
    return source;
}

const Source *run_source(Run *run, uint32_t id) {
    g_mutex_lock(&run->lock);
    const Source *source = id && id <= run->sources->len ? run->sources->pdata[id - 1] : NULL;
    g_mutex_unlock(&run->lock);
    return source;
}

static char *name_of(const Run *run, const char *path) {
    g_autofree char *folder = g_path_get_dirname(run->options.path);
    g_autofree char *name = *path == '/' ? path_from(folder, path) : g_strdup(path);
    return g_utf8_make_valid(name, -1);
}

/* By what its path adds to the main file's, since a page may itself lie in a package. */
bool run_is_package(const Run *run, const char *path) {
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == run->options.path[i]; i++)
        shared = path[i] == '/' ? i : shared;
    return g_str_has_prefix(path, "http") || strstr(path + shared, "/node_modules/");
}

/* With the lock held. */
static Source *add_source(Run *run, GHashTable *table, const char *path, const char *text,
                          bool is_third_party) {
    Source *source = g_new(Source, 1);
    *source =
        (Source){run->sources->len + 1, g_strdup(path), name_of(run, path), .text = g_strdup(text)};
    source->code = source->text;
    source->is_stepped_over =
        (is_third_party || run_is_package(run, path)) && !run->options.run.steps_into_packages;
    g_ptr_array_add(run->sources, source);
    g_hash_table_insert(table, source->path, source);
    return source;
}

static void write_source(Recorder *recorder, const Source *source, uint32_t bundle) {
    recorder_write_strings(recorder,
                           (Record){.type = RECORD_SOURCE,
                                    .site.file = source->id,
                                    .id = bundle,
                                    .flags = source->is_stepped_over ? SOURCE_STEPPED_OVER : 0},
                           2, (const char *[]){source->name, source->text});
}

Source *run_add_file(Run *run, Recorder *recorder, const char *path, const char *text,
                     const char *code) {
    g_mutex_lock(&run->lock);
    Source *source = g_hash_table_lookup(run->sources_by_path, path);
    bool is_new = !source;
    if (is_new)
        source = add_source(run, run->sources_by_path, path, text, false);
    if (is_new && code)
        source->code = g_strdup(code);
    g_mutex_unlock(&run->lock);
    if (is_new)
        write_source(recorder, source, 0);
    return source;
}

const Source *run_add_original(Run *run, Recorder *recorder, const Source *bundle, const char *path,
                               const char *text, bool is_third_party) {
    g_mutex_lock(&run->lock);
    const Source *source = g_hash_table_lookup(run->originals_by_path, path);
    bool is_new = !source || !g_str_equal(source->text, text);
    if (is_new)
        source = add_source(run, run->originals_by_path, path, text, is_third_party);
    g_mutex_unlock(&run->lock);
    if (is_new)
        write_source(recorder, source, bundle->id);
    return source;
}

bool run_is_new_warning(Run *run, const char *message) {
    g_mutex_lock(&run->lock);
    bool is_new = g_hash_table_size(run->warnings) < WARNINGS_AT_MOST &&
                  g_hash_table_add(run->warnings, g_strdup(message));
    g_mutex_unlock(&run->lock);
    return is_new;
}

void run_set_end(Run *run, EndReason reason, const char *message) {
    g_mutex_lock(&run->lock);
    if (!run->was_stopped) {
        run->was_stopped = true;
        run->reason = reason;
        run->message = g_strdup(message);
    }
    g_mutex_unlock(&run->lock);
}

int run_exit(Run *run, Recorder *recorder, int status) {
    run_set_end(run, END_DONE, NULL);
    if (run->reason == END_LIMIT || run->reason == END_CRASHED)
        status = STATUS_STOPPED;
    recorder_flush(recorder);
    const char *message = run->message;
    recorder_write_strings(recorder,
                           (Record){.type = RECORD_EXIT, .kind = run->reason, .status = status},
                           message != NULL, &message);
    return status;
}
