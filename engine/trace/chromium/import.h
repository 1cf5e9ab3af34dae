/* Turns Chromium's Trace Event JSON into a trace. It is given what Chromium wrote, and whatever
   else is known of the run, in any order. Times here are CLOCK_MONOTONIC's, as Chromium's are. */
#pragma once

#include "engine/trace/trace.h"

/* What to ask Chromium to record, and nothing else. */
#define CHROMIUM_CATEGORIES                                                                        \
    "devtools.timeline,disabled-by-default-devtools.timeline,"                                     \
    "disabled-by-default-devtools.timeline.frame,disabled-by-default-devtools.timeline.stack,"     \
    "v8.execute,disabled-by-default-v8.cpu_profiler"

/* The most JSON that is read, counted after unpacking. */
#define CHROMIUM_MAX_BYTES ((size_t)1 << 30)

typedef struct ChromiumImport ChromiumImport;

ChromiumImport *chromium_import_new(void);
void chromium_import_free(ChromiumImport *import); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChromiumImport, chromium_import_free)

/* The next bytes of the JSON, cut anywhere. After an error the import can only be freed. */
bool chromium_import_feed(ChromiumImport *import, const char *bytes, size_t size, GError **error);

/* A document or a script. A document's inline scripts need no entries of their own. */
typedef struct {
    const char *url, *text;
    const char *name; /* for reports; by default the last part of `url` */
    /* Its source map's JSON, unless that is in a data: URL in `text`, and where the map was found.
     */
    const char *map, *map_url;
} ChromiumSource;

/* This and the next three copy what they are given. */
void chromium_import_source(ChromiumImport *import, const ChromiumSource *source);

/* Where a message comes from, counted from 0 as the protocol does. `url` may be NULL. */
typedef struct {
    const char *url;
    uint32_t line, column;
} ChromiumPlace;

void chromium_import_console(ChromiumImport *import, Nanos time, ConsoleLevel level,
                             ChromiumPlace place, const char *text);
/* `stack` may be NULL. */
void chromium_import_problem(ChromiumImport *import, Nanos time, ProblemKind kind,
                             ChromiumPlace place, const char *message, const char *stack);

/* What the page showed from `time` on, as a JPEG in base64. */
void chromium_import_screenshot(ChromiumImport *import, Nanos time, const char *base64);

/* Chromium's events do not tell of this. `id` is that of the worker's target. */
void chromium_import_worker_end(ChromiumImport *import, Nanos time, const char *id);

/* Whatever is zero is worked out from the events. */
typedef struct {
    TraceInfo info;      /* but for the host, the clock and the rate */
    const char *frame;   /* the id of the page's main frame */
    Nanos start, end;    /* by default the page's navigation, or else the first event; the last */
    Nanos loaded;        /* when scripted input began to count; by default the load event's end */
    float width, height; /* of the viewport, in CSS pixels */
    TraceEnd ending;
    RecordSink observer; /* sees each record */
} ChromiumRun;

/* Returns a trace that has ended, or NULL with an error that is a clause. Call it once. */
Trace *chromium_import_finish(ChromiumImport *import, const ChromiumRun *run, GError **error);

/* All of that for a profile that DevTools has saved, with or without gzip. */
Trace *chromium_profile_read(const char *bytes, size_t size, const ChromiumRun *run,
                             GError **error);
bool chromium_profile_is_packed(const char *bytes, size_t size);
