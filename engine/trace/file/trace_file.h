/* A trace as Trace Event JSON, which other viewers open too. See docs/trace-format.md. */
#pragma once

#include "engine/trace/trace.h"

enum { TRACE_FILE_FORMAT = 3 };
#define TRACE_FILE_START "{\"traceEvents\":"

/* Replaces `path` only once the whole file has been written. */
bool trace_save(const Trace *trace, const char *path, GError **error);
/* Also reads a profile that Chromium's DevTools has saved.
   The run has ended in what comes back, even if it had not when it was saved. `observer`, which may
   be NULL, sees each record. Returns NULL with an error that begins with `name`. */
Trace *trace_load(const char *path, const char *name, const RecordSink *observer, GError **error);
