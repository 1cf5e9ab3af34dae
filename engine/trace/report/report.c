#include "engine/trace/report/reducers.h"

#include <string.h>

enum { CODE_SIZE = 120 };

const char *const drop_cause_names[CAUSE_COUNT] = {"long-callback", "microtasks", "outranked",
                                                   "render",        "machine",    "reload"};

Report *report_new_empty(void) {
    Report *report = g_new0(Report, 1);
    report->drops = g_array_new(false, true, sizeof(Drop));
    report->never_painted = g_array_new(false, true, sizeof(NeverPainted));
    report->long_tasks = g_array_new(false, true, sizeof(LongTask));
    report->inputs = g_array_new(false, true, sizeof(InputLatency));
    report->requests = g_array_new(false, true, sizeof(RequestFigures));
    report->holdups = g_array_new(false, true, sizeof(Holdup));
    report->hot_lines = g_array_new(false, true, sizeof(HotLine));
    report->forced_layouts = g_array_new(false, true, sizeof(ForcedLayouts));
    report->strings = g_string_chunk_new(1024);
    return report;
}

typedef struct {
    TimeReducer time;
    TextReducer text;
    RequestReducer requests;
    json_t *saved; /* in place of those, if a file lacked the oldest records */
} Reducers;

static void apply_reducers(void *context, const Trace *trace, const Stored *stored) {
    Reducers *reducers = context;
    time_reducer_apply(&reducers->time, trace, stored);
    if (stored_record(stored)->time < reducers->time.from)
        return;
    text_reducer_apply(&reducers->text, trace, stored);
    request_reducer_apply(&reducers->requests, trace);
}

static void free_reducers(void *context) {
    Reducers *reducers = context;
    time_reducer_clear(&reducers->time);
    text_reducer_clear(&reducers->text);
    request_reducer_clear(&reducers->requests);
    json_decref(reducers->saved);
    g_free(reducers);
}

Trace *report_new_trace(const TraceInfo *info) {
    Reducers *reducers = g_new0(Reducers, 1);
    time_reducer_init(&reducers->time);
    text_reducer_init(&reducers->text);
    request_reducer_init(&reducers->requests);
    Trace *trace = trace_new(info);
    trace->follower = (Follower){apply_reducers, free_reducers, reducers};
    return trace;
}

static Reducers *reducers_of(const Trace *trace) {
    g_assert(trace->follower.apply == apply_reducers);
    return trace->follower.context;
}

void report_leave_out(Trace *trace, Nanos from, int64_t dropped) {
    TimeReducer *time = &reducers_of(trace)->time;
    time->from = time->next_probe = from;
    time->dropped = dropped;
}

void report_restore(Trace *trace, json_t *saved) {
    reducers_of(trace)->saved = saved;
}

Report *report_new(const Trace *trace) {
    const Reducers *reducers = reducers_of(trace);
    if (reducers->saved)
        return report_from_json(reducers->saved);
    Report *report = report_new_empty();
    report->duration = whole_microseconds(trace->now);
    report->frames = timeline_frame_totals(trace, NEVER);
    time_reducer_report(&reducers->time, trace, report);
    text_reducer_report(&reducers->text, trace, report);
    request_reducer_report(&reducers->requests, trace, report);
    return report;
}

void report_free(Report *report) {
    if (!report)
        return;
    g_array_unref(report->drops);
    g_array_unref(report->never_painted);
    g_array_unref(report->long_tasks);
    g_array_unref(report->inputs);
    g_array_unref(report->requests);
    g_array_unref(report->holdups);
    g_array_unref(report->hot_lines);
    g_array_unref(report->forced_layouts);
    g_string_chunk_free(report->strings);
    g_free(report);
}

const char *report_keep(Report *report, const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? g_string_chunk_insert_const(report->strings, valid) : NULL;
}

bool report_line_is_long(const Trace *trace, Site site) {
    g_autofree char *code = trace_site_code(trace, site, CODE_SIZE + 1);
    return code && strlen(code) > CODE_SIZE;
}

Origin report_spot(Report *report, const Trace *trace, Spot spot) {
    g_autofree char *source = trace_site_text(trace, spot.site);
    g_autofree char *code = spot.column > CODE_SIZE / 2 && report_line_is_long(trace, spot.site)
                                ? trace_column_code(trace, spot.site, spot.column, CODE_SIZE)
                                : trace_site_code(trace, spot.site, CODE_SIZE);
    return (Origin){report_keep(report, source), report_keep(report, code), spot.column,
                    source && spot.is_rough};
}

Origin report_origin(Report *report, const Trace *trace, Site site) {
    return report_spot(report, trace, (Spot){.site = site});
}

double report_dropped_percent(const Report *report) {
    double wanted = (double)report->frames.presented + (double)report->frames.dropped;
    return wanted > 0 ? 100 * (double)report->frames.dropped / wanted : 0;
}

const char *report_vsync_name(const RunInfo *run) {
    if (run->vsync == VSYNC_DISPLAY)
        return "display";
    return run->clock == CLOCK_KIND_VIRTUAL ? "virtual" : "timer";
}

Nanos input_latency_total(const InputLatency *input) {
    return input->delay + (input->processing == NEVER ? 0 : input->processing) +
           (input->presentation == NEVER ? 0 : input->presentation);
}
