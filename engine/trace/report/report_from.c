/* A trace's own reducers have seen all of it, so its records go through new ones. */
#include "engine/trace/report/report_from.h"

#include "engine/trace/report/reducers.h"

Report *report_new_from(const Trace *trace, Nanos from) {
    if (from == 0)
        return report_new(trace);
    if (trace_first(trace) > 0)
        return NULL;
    FrameTotals before = timeline_frame_totals(trace, from);
    g_autoptr(Trace) copy = report_new_trace(trace_info(trace));
    report_leave_out(copy, from, before.dropped);
    g_array_set_size(copy->pacings, 0);
    g_array_append_vals(copy->pacings, trace->pacings->data, trace->pacings->len);
    for (size_t i = 0; i < trace_count(trace); i++)
        trace_append(copy, &trace_entry(trace, i)->record, trace_entry(trace, i)->data);
    Report *report = report_new(copy);
    FrameTotals all = timeline_frame_totals(trace, NEVER);
    report->frames =
        (FrameTotals){all.presented - before.presented, all.dropped - before.dropped,
                      all.composited - before.composited, all.partial - before.partial};
    return report;
}
