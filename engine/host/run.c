#include "engine/host/run.h"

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
    g_free(source->path);
    g_free(source->name);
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
    run->folder = options->folder ? g_strdup(options->folder) : g_path_get_dirname(options->path);
    run->real_folder = realpath(run->folder, NULL);
    run->options.folder = run->folder;
    /* Whole milliseconds, so that Date and performance.now() tick together in every run. */
    run->wall_epoch = g_get_real_time() / 1000 * MILLISECOND;
    g_mutex_init(&run->lock);
    run->hosts = g_ptr_array_new();
    run->sources = g_ptr_array_new_with_free_func(free_source);
    run->sources_by_path = g_hash_table_new(g_str_hash, g_str_equal);
    run->warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return run;
}

void run_free(Run *run) {
    g_hash_table_unref(run->warnings);
    g_hash_table_unref(run->sources_by_path);
    g_ptr_array_unref(run->sources);
    g_ptr_array_unref(run->hosts);
    g_mutex_clear(&run->lock);
    g_free(run->message);
    free(run->real_folder);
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

static char *name_within(const char *folder, const char *path) {
    const char *name = g_str_has_prefix(path, folder) ? path + strlen(folder) : path;
    return g_utf8_make_valid(name + (*name == '/'), -1);
}

const Source *run_add_source(Run *run, Recorder *recorder, const char *path, const char *text) {
    g_mutex_lock(&run->lock);
    Source *source = g_hash_table_lookup(run->sources_by_path, path);
    bool is_new = !source;
    if (is_new) {
        source = g_new(Source, 1);
        *source = (Source){run->sources->len + 1, g_strdup(path), name_within(run->folder, path),
                           g_strdup(text)};
        g_ptr_array_add(run->sources, source);
        g_hash_table_insert(run->sources_by_path, source->path, source);
    }
    g_mutex_unlock(&run->lock);
    if (is_new)
        recorder_write_strings(recorder, (Record){.type = RECORD_SOURCE, .site.file = source->id},
                               2, (const char *[]){source->name, source->text});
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
