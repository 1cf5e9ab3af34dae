/* Sums time by line: that of long tasks, and that of forced layouts. */
#include "engine/trace/report/reducers.h"

#include <string.h>

enum { MOST_PLACES = 4096 };

bool majority_vote(Nanos *lead, bool agrees, Nanos weight) {
    *lead += agrees ? weight : -weight;
    bool takes_over = !agrees && *lead <= 0;
    *lead = ABS(*lead);
    return takes_over;
}

static void set_call(NamedSite *to, const Call *call) {
    to->site = call->site;
    g_strlcpy(to->name, call->name, sizeof to->name);
}

LineTime line_time_of_sample(const Stored *stored, Nanos time) {
    const Record *record = stored_record(stored);
    Call calls[STACK_MAX_CALLS];
    size_t count = record_stack(record, stored->data, calls);
    LineTime line = {.column = record->sample.column,
                     .time = time,
                     .rough = record->flags & SAMPLE_ROUGH ? time : 0,
                     .lead = time};
    if (count == 0)
        return line;
    size_t own = 0;
    while (own + 1 < count && !site_equal(calls[own].site, record_running_site(record, calls)))
        own++;
    set_call(&line.call, &calls[own]);
    for (size_t i = own + 1, kept = 0; i < count && kept < REPORT_MAX_CALLERS; i++)
        /* A function that calls itself is listed once. */
        if (!site_equal(calls[i].site, calls[i - 1].site) ||
            !g_str_equal(calls[i].name, calls[i - 1].name))
            set_call(&line.callers[kept++], &calls[i]);
    return line;
}

static void merge(LineTime *into, const LineTime *line) {
    bool agrees = true;
    for (size_t i = 0; i < REPORT_MAX_CALLERS; i++)
        agrees &= site_equal(into->callers[i].site, line->callers[i].site);
    into->time += line->time;
    into->rough += line->rough;
    if (majority_vote(&into->lead, agrees, line->lead))
        memcpy(into->callers, line->callers, sizeof into->callers);
}

void line_times_add(GArray *lines, const LineTime *line) {
    for (size_t i = 0; i < lines->len; i++) {
        LineTime *known = &g_array_index(lines, LineTime, i);
        if (site_equal(known->call.site, line->call.site) && known->column == line->column) {
            merge(known, line);
            return;
        }
    }
    if (lines->len < MOST_PLACES)
        g_array_append_vals(lines, line, 1);
}

static int longest_first(const void *a, const void *b) {
    Nanos first = ((const LineTime *)a)->time, second = ((const LineTime *)b)->time;
    return (first < second) - (first > second);
}

/* A minified line holds many functions, each of which gets a row. */
static bool share_a_row(const Trace *trace, const LineTime *a, const LineTime *b) {
    return site_equal(a->call.site, b->call.site) &&
           (!report_line_is_long(trace, a->call.site) ||
            (*a->call.name && g_str_equal(a->call.name, b->call.name)));
}

/* Each row has the column of its longest place. */
static GArray *merge_into_rows(const GArray *lines, const Trace *trace) {
    g_autoptr(GArray) places = g_array_copy((GArray *)lines);
    g_array_sort(places, longest_first);
    GArray *rows = g_array_new(false, false, sizeof(LineTime));
    for (size_t i = 0; i < places->len; i++) {
        const LineTime *place = &g_array_index(places, LineTime, i);
        size_t row = 0;
        while (row < rows->len && !share_a_row(trace, &g_array_index(rows, LineTime, row), place))
            row++;
        if (row < rows->len)
            merge(&g_array_index(rows, LineTime, row), place);
        else
            g_array_append_vals(rows, place, 1);
    }
    g_array_sort(rows, longest_first);
    return rows;
}

void line_times_report(const GArray *lines, Nanos whole, const Trace *trace, Report *report) {
    g_autoptr(GArray) rows = merge_into_rows(lines, trace);
    for (size_t i = 0; i < rows->len; i++) {
        const LineTime *line = &g_array_index(rows, LineTime, i);
        Spot spot = {line->call.site, line->column, line->rough * 2 > line->time};
        HotLine hot = {.origin = report_spot(report, trace, spot),
                       .function = report_keep(report, line->call.name),
                       .time = whole_microseconds(line->time),
                       .tenths = (int64_t)(1000.0 * (double)line->time /
                                               (double)MAX(whole, MAX(line->time, 1)) +
                                           0.5)};
        for (size_t k = 0; k < REPORT_MAX_CALLERS && line->callers[k].site.line; k++)
            hot.callers[k] = (Caller){report_origin(report, trace, line->callers[k].site).source,
                                      report_keep(report, line->callers[k].name)};
        if (hot.time > 0 && hot.origin.source)
            g_array_append_val(report->hot_lines, hot);
    }
}

void forced_layouts_add(GArray *rows, const Record *record) {
    size_t i = 0;
    while (i < rows->len && !site_equal(g_array_index(rows, LayoutRow, i).site, record->site))
        i++;
    if (i == MOST_PLACES)
        return;
    if (i == rows->len)
        g_array_append_vals(rows, &(LayoutRow){.site = record->site}, 1);
    LayoutRow *row = &g_array_index(rows, LayoutRow, i);
    row->count = MIN(row->count + record->count, TIME_LIMIT);
    row->time = MIN(row->time + record->forced.time, TIME_LIMIT);
    if (majority_vote(&row->lead, site_equal(row->write, record->forced.write), record->count))
        row->write = record->forced.write;
}

static int slowest_layouts_first(const void *a, const void *b) {
    Nanos first = ((const ForcedLayouts *)a)->time, second = ((const ForcedLayouts *)b)->time;
    return (first < second) - (first > second);
}

void forced_layouts_report(const GArray *rows, const Trace *trace, Report *report) {
    for (size_t i = 0; i < rows->len; i++) {
        const LayoutRow *row = &g_array_index(rows, LayoutRow, i);
        ForcedLayouts layouts = {report_origin(report, trace, row->site),
                                 report_origin(report, trace, row->write), row->count,
                                 whole_microseconds(row->time)};
        g_array_append_val(report->forced_layouts, layouts);
    }
    g_array_sort(report->forced_layouts, slowest_layouts_first);
}
