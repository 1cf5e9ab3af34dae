/* What the threads of one page share: its options, its files and its end. Any thread may call. */
#pragma once

#include "engine/host/options.h"
#include "engine/record/recorder.h"

#include <glib.h>
#include <stdatomic.h>

/* A file of the user's. It lasts as long as the run. */
typedef struct {
    uint32_t id;
    char *path;
    char *name; /* within the page's folder */
    char *text;
} Source;

typedef struct {
    EngineOptions options; /* with the defaults filled in, and a sink that closes at the end */
    char *folder;          /* as it was given, and with links resolved */
    char *real_folder;
    Nanos wall_epoch;       /* the date at time 0 */
    atomic_int uncaught;    /* errors that were reported and still stand */
    atomic_int steps;       /* of line tracing */
    atomic_int lanes;       /* workers started */
    atomic_bool has_exited; /* the last record is out */
    RecordSink sink;

    GMutex lock; /* guards the rest */
    GPtrArray *hosts, *sources;
    GHashTable *sources_by_path, *warnings;
    bool was_stopped;
    EndReason reason;
    char *message;
} Run;

Run *run_new(const EngineOptions *options);
void run_free(Run *run);

/* NULL if the run does not know it yet. */
const Source *run_find_source(Run *run, const char *path);
const Source *run_source(Run *run, uint32_t id);
/* Enters a file into the trace, unless its path is there already. */
const Source *run_add_source(Run *run, Recorder *recorder, const char *path, const char *text);

/* True the first time that it is asked about `message`. */
bool run_is_new_warning(Run *run, const char *message);

/* Notes why the run ends, if nothing has said so before. `message` may be NULL. */
void run_set_end(Run *run, EndReason reason, const char *message);
/* Writes RECORD_EXIT, and returns `status` unless the way that the run ended overrules it. */
int run_exit(Run *run, Recorder *recorder, int status);
