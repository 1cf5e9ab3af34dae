/* The figures of a run. The reducer behind them sees every record as it is appended, so they are
   the same for a live page, a saved trace and one whose oldest detail has gone. */
#pragma once

#include "engine/trace/timeline.h"

#include <jansson.h>

#define LONG_TASK_TIME (50 * MILLISECOND)
enum { REPORT_FORMAT = 1, REPORT_MAX_ROWS = 10000, REPORT_MAX_CALLERS = 6 };

typedef enum {
    CAUSE_LONG_CALLBACK, /* one callback took most of the gap */
    CAUSE_MICROTASKS,    /* many did, with no break */
    CAUSE_OUTRANKED,     /* the policy ran other tasks first */
    CAUSE_RENDER,        /* layout and paint */
    CAUSE_MACHINE,       /* the page was not given the CPU */
    CAUSE_RELOAD,        /* the page was ended and started afresh */
    CAUSE_COUNT
} DropCause;

extern const char *const drop_cause_names[CAUSE_COUNT];

/* What most of a script's time went to. */
typedef enum {
    WORK_SCRIPT,
    WORK_BUILT_IN, /* single calls that took long */
    WORK_DOM,
    WORK_FORCED_LAYOUT,
    WORK_THRASHING, /* several of those */
    WORK_GARBAGE,
    WORK_KIND_COUNT
} WorkKind;

extern const char *const work_names[WORK_KIND_COUNT];

/* Where the time went: the line that had most of it, else the line that registered the callback. */
typedef struct {
    const char *source; /* "page.html:12", or NULL */
    const char *code;   /* that line, or NULL. A long one is quoted from the column on */
    int64_t column;     /* from 1; 0 if unknown */
    bool is_rough;      /* the time went to code near that place */
} Origin;

typedef struct {
    Nanos start;
    int64_t frames;
    int cause;     /* DropCause */
    Nanos machine; /* of the gap, how long the page waited for the CPU */
    Origin origin;
    int work; /* WorkKind */
} Drop;

typedef struct {
    const char *selector;
    const char *text; /* the last that no frame showed */
    int64_t count;
    Origin origin;
} NeverPainted;

/* A task or render step, with its microtasks. */
typedef struct {
    Nanos start, duration, machine;
    const char *kind, *name; /* of the job, and the callback's or event's */
    Origin origin;
    int work; /* WorkKind */
} LongTask;

typedef struct {
    const char *source, *function;
} Caller;

/* A line's time in long tasks, with that of the built-ins and packages that it called. */
typedef struct {
    Origin origin;
    const char *function;
    Nanos time;
    int64_t tenths;                     /* of a percent of those tasks */
    Caller callers[REPORT_MAX_CALLERS]; /* the usual ones, up to the first with no source */
} HotLine;

typedef struct {
    Origin origin, write; /* the read, and what had usually changed the page before it */
    int64_t count;
    Nanos time;
} ForcedLayouts;

typedef struct {
    const char *type;
    Nanos sent, delay;
    Nanos processing;   /* NEVER if it was still waiting at the end */
    Nanos presentation; /* up to the end of the next render step; NEVER if none came */
} InputLatency;

/* The sum of the parts that it has. */
Nanos input_latency_total(const InputLatency *input);

/* How long a callback would wait, were one to fall due every 10 ms. A stall counts once, and the
   maximum is the longest time for which the loop did not turn. */
typedef struct {
    Nanos p50, p99, max;
} LoopDelay;

typedef struct {
    const char *method, *path;
    int64_t status; /* 0 if it got no answer */
    Nanos start;
    Nanos wait;     /* until its handler started, or else its connection or the run ended */
    Nanos duration; /* until its response ended; NEVER if it did not */
    bool was_handled;
    Origin origin;  /* the line that ran for much of its wait, if one did */
    Nanos held_for; /* how long that ran */
} RequestFigures;

/* A line, and the requests that waited while it ran. */
typedef struct {
    Origin origin;
    int64_t requests;
    Nanos longest_wait, total_wait;
} Holdup;

typedef struct {
    Nanos p50, p90, p99, max;
} Percentiles;

/* Times are whole microseconds. */
typedef struct {
    Nanos duration;
    FrameTotals frames;
    int64_t dropped_by_cause[CAUSE_COUNT];
    Nanos longest_gap;    /* between two frames, while one was wanted */
    Nanos longest_freeze; /* the longest task or render step, or else run of drops */
    /* In time order, and REPORT_MAX_ROWS long at most. */
    GArray *drops, *never_painted, *long_tasks, *inputs, *requests;
    GArray *hot_lines, *forced_layouts;                        /* largest first */
    int64_t long_task_count, input_count, never_painted_count; /* listed or not */
    int64_t writes_unexamined; /* a flood to many nodes at once was only counted */
    LoopDelay loop_delay;
    /* These are of every request, listed or not. */
    GArray *holdups; /* the most waiting first */
    int64_t request_count, requests_unanswered;
    int64_t requests_unexamined; /* too many were open at once, so these were only counted */
    Percentiles request_wait, request_duration;
    GStringChunk *strings;
} Report;

/* As trace_new, for a trace that reports can be made of. */
Trace *report_new_trace(const TraceInfo *info);
/* Takes over the report that was saved with the trace, which then stands. Accepts NULL. */
void report_restore(Trace *trace, json_t *saved);

/* The figures up to the trace's now. The report does not refer to the trace. */
Report *report_new(const Trace *trace);
void report_free(Report *report); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

double report_dropped_percent(const Report *report);

/* What `measure --json` prints: docs/measuring.md lists the keys. A new reference. */
json_t *report_to_json(const Report *report, const TraceInfo *info);
/* Reads that back. What is missing or of the wrong type is left zero. */
Report *report_from_json(const json_t *json);
/* "display", "timer" or "virtual". */
const char *report_vsync_name(const RunInfo *run);
