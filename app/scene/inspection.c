#include "app/scene/inspection.h"

#include "engine/base/language.h"
#include "engine/trace/report/report.h"

static Nanos length_of(Slice slice) {
    return slice.end - slice.start;
}

static HeatOfLine *heat_of(GArray *heat, Site site) {
    size_t i = 0;
    while (i < heat->len && !site_equal(g_array_index(heat, HeatOfLine, i).site, site))
        i++;
    if (i == heat->len)
        g_array_append_vals(heat, &(HeatOfLine){.site = site}, 1);
    return &g_array_index(heat, HeatOfLine, i);
}

void heat_add(GArray *heat, const Trace *trace, Nanos from, Nanos to) {
    g_autoptr(GArray) slices = samples_between(trace, from, to);
    for (size_t i = 0; i < slices->len; i++) {
        Slice slice = g_array_index(slices, Slice, i);
        const TraceEntry *sample = trace_entry(trace, slice.record);
        Call calls[STACK_MAX_CALLS];
        if (record_stack(&sample->record, sample->data, calls) == 0)
            continue;
        HeatOfLine *line = heat_of(heat, record_running_site(&sample->record, calls));
        line->time += length_of(slice);
        line->rough += sample->record.flags & SAMPLE_ROUGH ? length_of(slice) : 0;
        if (length_of(slice) > length_of(line->longest))
            line->longest = slice;
    }
}

Inspection inspection_new(const Trace *trace, Nanos from, Nanos to) {
    g_autoptr(GArray) heat = g_array_new(false, false, sizeof(HeatOfLine));
    heat_add(heat, trace, from, to);
    HeatOfLine hottest = {.longest.end = from + (to - from) / 2};
    for (size_t i = 0; i < heat->len; i++)
        if (g_array_index(heat, HeatOfLine, i).time > hottest.time)
            hottest = g_array_index(heat, HeatOfLine, i);
    return (Inspection){from, to, hottest.longest.end};
}

char *inspection_place(const Trace *trace, const Inspection *inspection) {
    g_autoptr(GArray) slices = samples_between(trace, inspection->from, inspection->to);
    for (size_t i = 0; i < slices->len; i++) {
        Slice slice = g_array_index(slices, Slice, i);
        const TraceEntry *sample = trace_entry(trace, slice.record);
        Call calls[STACK_MAX_CALLS];
        if (slice.end != inspection->time || !record_stack(&sample->record, sample->data, calls))
            continue;
        g_autofree char *line = trace_site_text(trace, record_running_site(&sample->record, calls));
        bool is_rough = sample->record.flags & SAMPLE_ROUGH;
        return line ? language_format(is_rough ? C_("line", "near %s") : C_("line", "at %s"), line)
                    : NULL;
    }
    return NULL;
}

GArray *long_tasks_between(const Trace *trace, Nanos from, Nanos to) {
    static const Track tracks[] = {TRACK_TURNS, TRACK_RENDER};
    GArray *tasks = g_array_new(false, false, sizeof(Span));
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        TimeRange range = {from, to, LONG_TASK_TIME / 2};
        g_autoptr(GArray) spans = timeline_spans(trace, 0, tracks[i], range);
        for (size_t k = 0; k < spans->len; k++) {
            Span span = g_array_index(spans, Span, k);
            span.end = MIN(span.end, to);
            if (span.count == 1 && span.end - span.start >= LONG_TASK_TIME)
                g_array_append_val(tasks, span);
        }
    }
    return tasks;
}
