/* Everything that one run of a page has said. Views, reports and videos read nothing else.
   A trace belongs to one thread; only trace_sink may be used from several. */
#pragma once

#include "engine/record/record.h"
#include "engine/record/run_info.h"

#include <glib.h>

/* Past this the oldest records go. Totals, sources and the state from then on stay exact. */
#define TRACE_MAX_BYTES ((size_t)256 << 20)
/* A console line or a message is cut here, since the latest ones are never dropped. */
#define TRACE_MAX_MESSAGE_BYTES ((size_t)256 << 10)

typedef struct Trace Trace;

typedef struct {
    RunInfo run;
    const char *target; /* as the user named it: "page.html", "crunch/blocking" */
    const char *title;  /* the lesson's; by default `target` */
    const char *label;  /* the variant's, such as "One long task"; by default `target` */
    size_t max_bytes;   /* by default TRACE_MAX_BYTES */
} TraceInfo;

/* Copies `info`. The caller holds the one reference. */
Trace *trace_new(const TraceInfo *info);
Trace *trace_ref(Trace *trace);
void trace_unref(Trace *trace); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_unref)

const TraceInfo *trace_info(const Trace *trace);

/* Copies both. A time before the last record's is moved up to it; a RECORD_VSYNC keeps the time
   that it was given in `swap_time`. Ignores a record that makes no sense, a CONSOLE_OVERFLOW line,
   and anything after RECORD_EXIT. */
void trace_append(Trace *trace, const Record *record, const void *data);
/* Appends under a lock, for an engine in this process. Borrows `trace`. */
RecordSink trace_sink(Trace *trace);

/* Says that the page's clock has reached `time`, though a frozen or sleeping page writes nothing.
   Records from before `time` may still follow. Does nothing once the run has ended. */
void trace_advance(Trace *trace, Nanos time);
/* The trace describes the time from its start, which is 0 until records go, up to its now. */
Nanos trace_start(const Trace *trace);
Nanos trace_now(const Trace *trace);
/* When the load event was over, or NEVER. */
Nanos trace_loaded(const Trace *trace);

typedef struct {
    Record record;
    const char *data; /* never NULL, aligned for any type, and followed by a NUL */
} TraceEntry;

/* Records keep their numbers for ever. Those from trace_first up to trace_count are still held. */
size_t trace_first(const Trace *trace);
size_t trace_count(const Trace *trace);
/* NULL if it is not held. Valid until the next append. */
const TraceEntry *trace_entry(const Trace *trace, size_t index);
/* How many records had been written by `time`, its own included. At least trace_first. */
size_t trace_count_at(const Trace *trace, Nanos time);

typedef struct {
    uint32_t file;
    const char *name, *text;
    uint64_t bundle; /* the file that was made from it, or 0 */
    bool is_stepped_over;
} TraceSource;

/* These last as long as the trace. NULL if there is none. File 1 is the page itself. */
const TraceSource *trace_source(const Trace *trace, uint32_t file);
/* 1, unless that is a bundle: then the last of the user's files in it, as its entry usually is. */
uint32_t trace_home_file(const Trace *trace);
const TraceSource *trace_nth_source(const Trace *trace, size_t index);
/* "page.html:12", or NULL if the site is unknown. The caller frees it, and the next. */
char *trace_site_text(const Trace *trace, Site site);
/* That line without its indentation, cut with "…" at about `size` bytes; NULL if there is none. */
char *trace_site_code(const Trace *trace, Site site, size_t size);
/* The same from shortly before a column on, behind a "…". */
char *trace_column_code(const Trace *trace, Site site, uint32_t column, size_t size);

typedef struct {
    EndReason reason;
    int status;
    const char *message; /* may be "" */
} TraceEnd;

/* NULL while the page runs. */
const TraceEnd *trace_end(const Trace *trace);
