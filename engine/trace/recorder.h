/* Writes one thread's records, and folds floods into counts so that the trace stays bounded. */
#pragma once

#include "engine/trace/record.h"

typedef struct Recorder Recorder;

/* Stamps `record` with the time and lane, and writes it. */
void recorder_write(Recorder *recorder, Record record, const void *data);
/* The same, with `count` strings as its data. */
void recorder_write_strings(Recorder *recorder, Record record, size_t count,
                            const char *const strings[]);

/* Bracket work that is not a queued job, such as JOB_LAYOUT or one <script>. `name` must last
   until the end. */
void recorder_begin(Recorder *recorder, JobKind kind, const char *name);
void recorder_end(Recorder *recorder);

/* A write of text to a node in the document. In a flood only recorder_fold_write is needed, so
   the selector and the old text are worked out only if it returns false. */
bool recorder_fold_write(Recorder *recorder, uint64_t node, const char *text, size_t size);
void recorder_text_write(Recorder *recorder, uint64_t node, const char *selector, const char *text,
                         const char *previous);

void recorder_console(Recorder *recorder, ConsoleLevel level, bool to_stderr, const char *text);
