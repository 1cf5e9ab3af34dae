/* Sums up the requests. The log keeps only the latest, so each is counted as it ends. */
#include "engine/trace/report/reducers.h"

#include <string.h>

typedef struct {
    RequestFigures figures;
    const char *text;
    Site site;
} RequestRow;

typedef struct {
    Holdup holdup;
    Site site;
} HoldupRow;

void request_reducer_init(RequestReducer *reducer) {
    *reducer = (RequestReducer){.rows = g_array_new(false, false, sizeof(RequestRow)),
                                .holdups = g_array_new(false, false, sizeof(HoldupRow)),
                                .texts = g_string_chunk_new(1024)};
}

void request_reducer_clear(RequestReducer *reducer) {
    g_array_unref(reducer->rows);
    g_array_unref(reducer->holdups);
    g_string_chunk_free(reducer->texts);
}

static void add_holdup(GArray *holdups, Site site, Nanos wait) {
    guint i = 0;
    while (i < holdups->len && !site_equal(g_array_index(holdups, HoldupRow, i).site, site))
        i++;
    if (i == REPORT_MAX_ROWS)
        return;
    if (i == holdups->len)
        g_array_append_vals(holdups, &(HoldupRow){.site = site}, 1);
    Holdup *holdup = &g_array_index(holdups, HoldupRow, i).holdup;
    holdup->requests++;
    holdup->longest_wait = MAX(holdup->longest_wait, wait);
    holdup->total_wait = MIN(holdup->total_wait + wait, TIME_LIMIT);
}

/* `request` may be a copy, which lacks its text. */
static void count_request(RequestReducer *reducer, const Request *request, const char *text,
                          Nanos now) {
    RequestFigures figures = {
        .status = request->status,
        .start = whole_microseconds(request->arrived),
        .wait = whole_microseconds(request_wait(request, now)),
        .duration = request->status ? whole_microseconds(request_duration(request, now)) : NEVER,
        .held_for = whole_microseconds(request->held_for),
        .was_handled = request->started != NEVER,
    };
    histogram_add(&reducer->waits, figures.wait, 1);
    if (request->status)
        histogram_add(&reducer->durations, figures.duration, 1);
    else
        reducer->unanswered++;
    if (request->held_by.line)
        add_holdup(reducer->holdups, request->held_by, figures.wait);
    if (reducer->count++ >= REPORT_MAX_ROWS)
        return;
    RequestRow row = {figures, g_string_chunk_insert_const(reducer->texts, text), request->held_by};
    g_array_append_val(reducer->rows, row);
}

void request_reducer_apply(RequestReducer *reducer, const Trace *trace) {
    const Request *request = trace->requests.changed;
    if (request && request->ended != NEVER)
        count_request(reducer, request, request->text, request->ended);
}

static void count_open_requests(RequestReducer *reducer, const Trace *trace) {
    const RequestLog *log = &trace->requests;
    for (size_t i = 0, count = request_log_count_at(log, trace->now); i < count; i++) {
        Request request = *request_log_nth(log, i);
        if (request.ended != NEVER)
            continue;
        if (request.started == NEVER)
            request_log_blame(log, &request, trace->now);
        count_request(reducer, &request, request_log_nth(log, i)->text, trace->now);
    }
}

static int by_arrival(const void *a, const void *b) {
    Nanos first = ((const RequestRow *)a)->figures.start;
    Nanos second = ((const RequestRow *)b)->figures.start;
    return (first > second) - (first < second);
}

static int heaviest_first(const void *a, const void *b) {
    Nanos first = ((const HoldupRow *)a)->holdup.total_wait;
    Nanos second = ((const HoldupRow *)b)->holdup.total_wait;
    return (first < second) - (first > second);
}

static Percentiles percentiles_of(const Histogram *histogram) {
    return (Percentiles){histogram_percentile(histogram, 0.5), histogram_percentile(histogram, 0.9),
                         histogram_percentile(histogram, 0.99), histogram_percentile(histogram, 1)};
}

void request_reducer_report(const RequestReducer *running, const Trace *trace, Report *report) {
    g_autofree RequestReducer *reducer = g_memdup2(running, sizeof *running);
    reducer->rows = g_array_copy(running->rows);
    reducer->holdups = g_array_copy(running->holdups);
    reducer->texts = g_string_chunk_new(1024);
    count_open_requests(reducer, trace);
    g_array_sort(reducer->rows, by_arrival);
    for (guint i = 0; i < reducer->rows->len; i++) {
        RequestRow row = g_array_index(reducer->rows, RequestRow, i);
        g_auto(GStrv) parts = g_strsplit(row.text, " ", 2);
        row.figures.method = report_keep(report, parts[0] ? parts[0] : "");
        row.figures.path = report_keep(report, parts[0] && parts[1] ? parts[1] : "");
        row.figures.origin = report_origin(report, trace, row.site);
        g_array_append_val(report->requests, row.figures);
    }
    g_array_sort(reducer->holdups, heaviest_first);
    for (guint i = 0; i < reducer->holdups->len; i++) {
        HoldupRow row = g_array_index(reducer->holdups, HoldupRow, i);
        row.holdup.origin = report_origin(report, trace, row.site);
        g_array_append_val(report->holdups, row.holdup);
    }
    report->request_count = reducer->count + trace->requests.ignored;
    report->requests_unanswered = reducer->unanswered;
    report->requests_unexamined = trace->requests.ignored;
    report->request_wait = percentiles_of(&reducer->waits);
    report->request_duration = percentiles_of(&reducer->durations);
    request_reducer_clear(reducer);
}
