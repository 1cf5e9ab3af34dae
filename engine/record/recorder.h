/* Writes one thread's records, and folds floods into counts so that the trace stays bounded. */
#pragma once

#include "engine/record/job.h"

typedef struct Recorder Recorder;

typedef struct {
    RecordSink sink;
    uint8_t lane;
    bool every_line; /* see EngineOptions */
    Nanos (*now)(void *context);
    Nanos (*cpu_time)(void *context);
    Site (*locate)(void *context); /* the running line of user code; optional */
    /* For callbacks that have a subject. The last two are optional: `queued` follows each record
       that registers the job or makes it ready, and `begins` its start, with no id if it is folded.
     */
    void (*name_subject)(void *context, uint32_t subject, char name[JOB_NAME_SIZE]);
    void (*queued)(void *context, JobId job, uint32_t subject);
    void (*begins)(void *context, JobId job, uint32_t subject);
    void *context;
} RecorderOptions;

Recorder *recorder_new(const RecorderOptions *options);
void recorder_free(Recorder *recorder);

/* The page's own reader, which sees each record after the sink has. It may write none. */
void recorder_set_reader(Recorder *recorder, RecordSink reader);

/* Stamps `record` with the time and lane, and writes it. */
void recorder_write(Recorder *recorder, Record record, const void *data);
/* The same, with `count` strings as its data. */
void recorder_write_strings(Recorder *recorder, Record record, size_t count,
                            const char *const strings[]);
/* The only call here that another thread may make. `record` brings its own time. */
void recorder_write_at(const Recorder *recorder, Record record, const char *text);

/* False during a flood of this kind of job, when nothing about it should be looked up. */
bool recorder_has_room(const Recorder *recorder, JobKind kind);
/* Renews the room every 16 ms. */
void recorder_advance(Recorder *recorder, Nanos time);
/* Renews it now. */
void recorder_make_room(Recorder *recorder);
/* Writes out what has been folded so far. */
void recorder_flush(Recorder *recorder);

/* A job's life. Queueing gives it an id, and the running line as its site unless it has one.
   `due` is as in RECORD_QUEUED; 0 means now. */
void recorder_queue(Recorder *recorder, Job *job, Place place, Nanos due);
void recorder_ready(Recorder *recorder, const Job *job, Place place);
void recorder_move(Recorder *recorder, const Job *job, Place place);
/* Moves every job of place.list. */
void recorder_move_list(Recorder *recorder, Place place);
void recorder_cancel(Recorder *recorder, const Job *job);
void recorder_begin_job(Recorder *recorder, const Job *job, Choice choice, Nanos runnable_since);
/* Begins work that was never queued, such as JOB_LAYOUT or a listener. */
void recorder_begin_callback(Recorder *recorder, JobKind kind, Callback callback, Site site);
/* The same, for work with a fixed `name`, which must last until the end. */
void recorder_begin(Recorder *recorder, JobKind kind, const char *name);
void recorder_end(Recorder *recorder);
/* The id of the outermost job that is running. */
JobId recorder_running_task(const Recorder *recorder);
/* The innermost job that is running; all zero if none is. */
Job recorder_running_job(const Recorder *recorder);
/* Grows whenever this thread writes a record. */
uint64_t recorder_count(const Recorder *recorder);

/* A write of text to a node in the document. In a flood only recorder_fold_write is needed, so
   the selector and the old text are worked out only if it returns false. */
bool recorder_fold_write(Recorder *recorder, uint64_t node, const char *text, size_t size);
void recorder_text_write(Recorder *recorder, uint64_t node, const char *selector, const char *text,
                         const char *previous);
void recorder_text_revealed(Recorder *recorder, uint64_t node, const char *selector,
                            const char *text);

void recorder_console(Recorder *recorder, ConsoleLevel level, bool to_stderr, const char *text);
/* Adds the type and the CPU time. */
void recorder_sample(Recorder *recorder, Record sample, const void *stack);
/* Counts one, which has just ended, toward a RECORD_FORCED_LAYOUTS. */
void recorder_forced_layout(Recorder *recorder, Site site, Site write, Nanos time);
