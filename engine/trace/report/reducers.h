/* The running reducers behind report.h. Each sees a record just before the state does. */
#pragma once

#include "engine/trace/report/report.h"
#include "engine/trace/store.h"

enum { TALLY_SITES = 16, DELAY_BUCKETS = 1024 };

/* The most frequent of a stream of sites, in constant space. */
typedef struct {
    Site sites[TALLY_SITES];
    int64_t counts[TALLY_SITES];
} SiteTally;

/* What the page's thread did with a stretch of time. */
typedef struct {
    Nanos wall, cpu;
    Nanos unread;  /* the wall time since the CPU clock was last read */
    Nanos stalled; /* lost in long stretches, as opposed to a CPU that is shared */
    Nanos in_jobs; /* the rest was spent asleep, or in folded tasks */
    Nanos rendering;
    Nanos callback, longest_callback; /* the running one, and the longest so far */
    Nanos microtasks, longest_microtasks;
    Site callback_site, longest_site; /* where those callbacks were registered */
    SiteTally samples;
} Effort;

typedef struct {
    Drop drop;
    Nanos end;
    Site site;
} DropRow;

typedef struct {
    LongTask task;
    char name[JOB_NAME_SIZE];
    Site site;
} LongTaskRow;

typedef struct {
    InputLatency input;
    char type[JOB_NAME_SIZE];
} InputRow;

/* Everything here is about time: drops, long tasks, input and loop delay. */
typedef struct {
    Nanos time, read_at, cpu_read;
    Effort gap;       /* while a frame was wanted, since the last render step began */
    Effort late_gap;  /* the one before, while the fate of its last vsync is open */
    Nanos late_until; /* by when that vsync has ended; 0 if there is none */
    Effort turn;      /* since the outermost job began */
    GArray *drops, *long_tasks, *inputs; /* of rows; each may be one longer than a report lists */
    size_t inputs_presented;
    int64_t dropped, dropped_by_cause[CAUSE_COUNT], long_task_count, input_count;
    Nanos drops_from, drops_to, longest_drops, longest_turn;
    Nanos next_probe;
    int64_t probes[DELAY_BUCKETS];
    Nanos longest_in_bucket[DELAY_BUCKETS];
} TimeReducer;

void time_reducer_init(TimeReducer *reducer);
void time_reducer_clear(TimeReducer *reducer);
/* The trace's frames have seen the record already. */
void time_reducer_apply(TimeReducer *reducer, const Trace *trace, const Stored *stored);
void time_reducer_report(const TimeReducer *running, const Trace *trace, Report *report);

/* Text that was written and never painted. */
typedef struct {
    GHashTable *unpainted; /* the nodes written since the last commit */
    GHashTable *rows;      /* by node and site */
    GPtrArray *in_order;   /* owns the rows */
    int64_t count, unexamined;
} TextReducer;

void text_reducer_init(TextReducer *reducer);
void text_reducer_clear(TextReducer *reducer);
void text_reducer_apply(TextReducer *reducer, const Stored *stored);
void text_reducer_report(const TextReducer *running, const Trace *trace, Report *report);

/* For building a report. */
Report *report_new_empty(void);
const char *report_keep(Report *report, const char *text); /* NULL stays NULL */
Origin report_origin(Report *report, const Trace *trace, Site site);

static inline Nanos whole_microseconds(Nanos time) {
    return time == NEVER ? NEVER : (time + MICROSECOND / 2) / MICROSECOND * MICROSECOND;
}
