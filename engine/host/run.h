/* What the threads of one page share: its options, its files and its end. Any thread may call. */
#pragma once

#include "engine/base/source_map.h"
#include "engine/host/options.h"
#include "engine/record/recorder.h"

#include <glib.h>
#include <stdatomic.h>

/* A file of the user's. It lasts as long as the run. */
typedef struct Source {
    uint32_t id;
    char *path;
    char *name; /* from the main file's folder */
    char *text; /* as the user wrote it */
    char *code; /* what runs: `text` itself, or its translation */
    bool is_stepped_over;
    /* sources.c sets these once. */
    gsize has_sought_map;
    SourceMap *map;                  /* of `code`, or NULL */
    const struct Source **originals; /* one for each of the map's sources */
} Source;

typedef struct {
    EngineOptions options;  /* with the defaults filled in, and a sink that closes at the end */
    char *folder;           /* its root: see base/root.h */
    Nanos wall_epoch;       /* the date at time 0 */
    atomic_int uncaught;    /* errors that were reported and still stand */
    atomic_int steps;       /* of line tracing */
    atomic_int lanes;       /* workers started */
    atomic_bool has_exited; /* the last record is out */
    RecordSink sink;

    GMutex lock; /* guards the rest */
    GPtrArray *hosts, *sources;
    GHashTable *sources_by_path, *originals_by_path, *warnings;
    bool was_stopped;
    EndReason reason;
    char *message;
} Run;

Run *run_new(const EngineOptions *options);
void run_free(Run *run);

/* NULL if the run does not know it yet. */
const Source *run_find_source(Run *run, const char *path);
const Source *run_source(Run *run, uint32_t id);
/* Enters a file into the trace, unless its path is there already. `code` may be NULL. */
Source *run_add_file(Run *run, Recorder *recorder, const char *path, const char *text,
                     const char *code);
/* Enters a file that `bundle`'s source map leads to. It is only shown: run_find_source does not
 * find it. */
const Source *run_add_original(Run *run, Recorder *recorder, const Source *bundle, const char *path,
                               const char *text, bool is_third_party);
/* Whether it is in node_modules or on the network. */
bool run_is_package(const Run *run, const char *path);

/* True the first time that it is asked about `message`. */
bool run_is_new_warning(Run *run, const char *message);

/* Notes why the run ends, if nothing has said so before. `message` may be NULL. */
void run_set_end(Run *run, EndReason reason, const char *message);
/* Writes RECORD_EXIT, and returns `status` unless the way that the run ended overrules it. */
int run_exit(Run *run, Recorder *recorder, int status);
