#include "engine/trace/store.h"

#include <string.h>

enum { CODE_SIZE = 120 };

const char *const drop_cause_names[CAUSE_COUNT] = {"long-callback", "microtasks", "outranked",
                                                   "render", "machine"};

Report *report_new_empty(void) {
    Report *report = g_new0(Report, 1);
    report->drops = g_array_new(false, true, sizeof(Drop));
    report->never_painted = g_array_new(false, true, sizeof(NeverPainted));
    report->long_tasks = g_array_new(false, true, sizeof(LongTask));
    report->inputs = g_array_new(false, true, sizeof(InputLatency));
    report->strings = g_string_chunk_new(1024);
    return report;
}

Report *report_new(const Trace *trace) {
    if (trace->saved_report)
        return report_from_json(trace->saved_report);
    Report *report = report_new_empty();
    report->duration = whole_microseconds(trace->now);
    report->frames = timeline_frame_totals(trace, NEVER);
    time_fold_report(&trace->time_fold, trace, report);
    text_fold_report(&trace->text_fold, trace, report);
    return report;
}

void report_free(Report *report) {
    if (!report)
        return;
    g_array_unref(report->drops);
    g_array_unref(report->never_painted);
    g_array_unref(report->long_tasks);
    g_array_unref(report->inputs);
    g_string_chunk_free(report->strings);
    g_free(report);
}

const char *report_keep(Report *report, const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? g_string_chunk_insert_const(report->strings, valid) : NULL;
}

Origin report_origin(Report *report, const Trace *trace, Site site) {
    g_autofree char *source = trace_site_text(trace, site);
    g_autofree char *code = trace_site_code(trace, site, CODE_SIZE);
    return (Origin){report_keep(report, source), report_keep(report, code)};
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
