/* The running reducers behind report.h. Each sees a record just before the state does. */
#pragma once

#include "engine/trace/report/histogram.h"
#include "engine/trace/report/report.h"
#include "engine/trace/store.h"

enum { TALLY_SITES = 16 };

typedef struct {
    Site site;
    uint32_t column;
    bool is_rough;
} Spot;

/* Keeps the majority of a stream in constant space. Returns whether this choice takes the lead. */
bool majority_vote(Nanos *lead, bool agrees, Nanos weight);

typedef struct {
    Site site;
    char name[JOB_NAME_SIZE];
} NamedSite;

/* Time at one column of a line. */
typedef struct {
    NamedSite call, callers[REPORT_MAX_CALLERS];
    uint32_t column;
    Nanos time, rough;
    Nanos lead; /* of these callers */
} LineTime;

/* Its site is unknown if the sample has no stack. */
LineTime line_time_of_sample(const Stored *stored, Nanos time);
void line_times_add(GArray *lines, const LineTime *line);
void line_times_report(const GArray *lines, Nanos whole, const Trace *trace, Report *report);

typedef struct {
    Site site, write;
    int64_t count, lead; /* of this write */
    Nanos time;
} LayoutRow;

void forced_layouts_add(GArray *rows, const Record *record);
void forced_layouts_report(const GArray *rows, const Trace *trace, Report *report);

typedef struct {
    Site site;
    uint32_t column;
    Nanos time;
    Nanos lead;       /* of this column */
    Nanos exact_lead; /* the time that is surely its own, less the rough */
} Tally;

/* What the page's thread did with a stretch of time. */
typedef struct {
    Nanos wall, cpu;
    Nanos unread;  /* the wall time since the CPU clock was last read */
    Nanos stalled; /* lost in long stretches, as opposed to a CPU that is shared */
    Nanos in_jobs; /* the rest was spent asleep, or in folded tasks */
    Nanos rendering;
    Nanos callback, longest_callback; /* the running one, and the longest so far */
    Nanos in_long_callbacks;          /* before the running one */
    Nanos microtasks, longest_microtasks;
    Site callback_site, longest_site; /* where those callbacks were registered */
    Tally lines[TALLY_SITES];         /* those with the most time */
    Nanos on_lines, collecting, in_dom, in_long_calls;
    Nanos forced, longest_forced; /* layouts */
    bool has_reload;
    Site reload_site; /* where the page asked for that */
} Effort;

void effort_add_line(Effort *effort, const LineTime *line);
void effort_add_sample(Effort *effort, const Record *sample, Nanos time);
void effort_add_layouts(Effort *effort, const Record *layouts);
Spot effort_spot(const Effort *effort);
WorkKind effort_work(const Effort *effort);

typedef struct {
    Drop drop;
    Nanos end;
    Spot spot;
} DropRow;

typedef struct {
    LongTask task;
    char name[JOB_NAME_SIZE];
    Spot spot;
} LongTaskRow;

typedef struct {
    InputLatency input;
    char type[JOB_NAME_SIZE];
} InputRow;

/* Everything here is about time: drops, long tasks, input and loop delay. */
typedef struct {
    Nanos from; /* what came before is left out */
    Nanos time, read_at, cpu_read;
    Effort gap;       /* while a frame was wanted, since the last render step began */
    Effort late_gap;  /* the one before, while the fate of its last vsync is open */
    Nanos late_until; /* by when that vsync has ended; 0 if there is none */
    Effort turn;      /* since the outermost job began */
    GArray *drops, *long_tasks, *inputs; /* of rows; each may be one longer than a report lists */
    GArray *turn_lines, *hot_lines;      /* of LineTime */
    GArray *forced_layouts;              /* of LayoutRow */
    Nanos sampled_until, in_long_tasks;
    LineTime unsampled; /* a callback's stretch with no sample, until the CPU clock is read */
    size_t inputs_presented;
    int64_t dropped, dropped_by_cause[CAUSE_COUNT], long_task_count, input_count;
    Nanos drops_from, drops_to, longest_drops, longest_turn;
    Nanos next_probe;
    Histogram probes;
} TimeReducer;

void time_reducer_init(TimeReducer *reducer);
void time_reducer_clear(TimeReducer *reducer);
/* The trace's frames have seen the record already. */
void time_reducer_apply(TimeReducer *reducer, const Trace *trace, const Stored *stored);
void time_reducer_report(const TimeReducer *running, const Trace *trace, Report *report);

/* Text that was written and never painted. */
typedef struct {
    GHashTable *unpainted; /* the nodes whose text no vsync has shown yet */
    Nanos committed_at;    /* NEVER once a vsync has shown the last commit */
    GHashTable *rows;      /* by node and site */
    GPtrArray *in_order;   /* owns the rows */
    int64_t count, unexamined;
} TextReducer;

void text_reducer_init(TextReducer *reducer);
void text_reducer_clear(TextReducer *reducer);
void text_reducer_apply(TextReducer *reducer, const Trace *trace, const Stored *stored);
void text_reducer_report(const TextReducer *running, const Trace *trace, Report *report);

/* The requests that are over. */
typedef struct {
    GArray *rows, *holdups;
    GStringChunk *texts;
    int64_t count, unanswered;
    Histogram waits, durations;
} RequestReducer;

void request_reducer_init(RequestReducer *reducer);
void request_reducer_clear(RequestReducer *reducer);
/* The trace's log of requests has seen the record already. */
void request_reducer_apply(RequestReducer *reducer, const Trace *trace);
void request_reducer_report(const RequestReducer *running, const Trace *trace, Report *report);

/* Before any record: has the reducers pass over the time before `from`, with its drops. */
void report_leave_out(Trace *trace, Nanos from, int64_t dropped);

/* For building a report. */
Report *report_new_empty(void);
const char *report_keep(Report *report, const char *text); /* NULL stays NULL */
Origin report_origin(Report *report, const Trace *trace, Site site);
Origin report_spot(Report *report, const Trace *trace, Spot spot);
/* Whether it is too long to be quoted whole. */
bool report_line_is_long(const Trace *trace, Site site);

static inline Nanos whole_microseconds(Nanos time) {
    return time == NEVER ? NEVER : (time + MICROSECOND / 2) / MICROSECOND * MICROSECOND;
}
