/* Requests, from their records to the log and the report. */
#include "engine/tests/testing.h"

#include "engine/tests/handwritten.h"
#include "engine/trace/file/trace_file.h"
#include "engine/trace/report/report.h"
#include "engine/trace/request_log.h"

#include <glib/gstdio.h>

static void arrive(Trace *trace, double ms, uint64_t id, double due_ms, const char *text) {
    Record record = {.type = RECORD_REQUEST, .id = id, .due = nanos_from_ms(due_ms)};
    hand_write(trace, ms, record, text);
}

static void note(Trace *trace, double ms, uint64_t id, RequestEvent event) {
    Record record = {.type = RECORD_REQUEST, .kind = event, .id = id};
    record.http_status = event == REQUEST_ANSWERED ? 200 : 0;
    hand_write(trace, ms, record, event == REQUEST_ANSWERED ? "ok" : NULL);
}

static void serve(Trace *trace, double ms, uint64_t id) {
    note(trace, ms, id, REQUEST_STARTS);
    note(trace, ms + 1, id, REQUEST_ANSWERED);
}

/* A callback from line 1 that is sampled at `calls` every 4 ms. */
static void work(Trace *trace, int from_ms, int to_ms, const char *calls) {
    hand_begin(trace, from_ms, 0, JOB_TIMEOUT, "work", 1);
    for (int ms = from_ms + 4; calls && ms < to_ms; ms += 4)
        hand_stack(trace, ms, (Record){.type = RECORD_SAMPLE}, calls);
    hand_end(trace, to_ms, JOB_TIMEOUT);
}

static const RequestFigures *row(const Report *report, size_t index) {
    assert_true(index < report->requests->len);
    return &g_array_index(report->requests, RequestFigures, index);
}

static void a_request_waits_is_handled_and_is_answered(void **state) {
    Trace *trace = *state;
    arrive(trace, 1, 1, 50, "GET /late");
    arrive(trace, 10, 2, 10, "GET /early");
    note(trace, 30, 2, REQUEST_STARTS);
    note(trace, 40, 2, REQUEST_ANSWERED);
    const RequestLog *log = trace_requests(trace);
    assert_int_equal(request_log_count_at(log, 49 * MILLISECOND), 1);
    assert_int_equal(request_log_count_at(log, 50 * MILLISECOND), 2);
    const Request *early = request_log_nth(log, 0);
    assert_string_equal(early->text, "GET /early");
    assert_int_equal(request_stage(early, 9 * MILLISECOND), STAGE_TO_COME);
    assert_int_equal(request_stage(early, 29 * MILLISECOND), STAGE_WAITING);
    assert_int_equal(request_stage(early, 30 * MILLISECOND), STAGE_HANDLED);
    assert_int_equal(request_stage(early, 40 * MILLISECOND), STAGE_ANSWERED);
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(report->request_count, 1); /* the other has not come yet */
    assert_int_equal(row(report, 0)->wait, 20 * MILLISECOND);
    assert_int_equal(row(report, 0)->duration, 30 * MILLISECOND);
}

static void the_line_that_ran_during_the_wait_is_blamed(void **state) {
    Trace *trace = *state;
    arrive(trace, 0, 1, 520, "GET /");
    work(trace, 0, 500, "earlier:2");
    work(trace, 500, 560, "brief:3");
    work(trace, 560, 700, "long:4 handle:9");
    serve(trace, 700, 1);
    g_autoptr(Report) report = report_new(trace);
    assert_string_equal(row(report, 0)->origin.source, "page.js:4");
    assert_int_equal(row(report, 0)->held_for, 140 * MILLISECOND);
    assert_int_equal(report->holdups->len, 1);
    assert_int_equal(g_array_index(report->holdups, Holdup, 0).longest_wait, 180 * MILLISECOND);
}

static void no_line_is_blamed_for_a_wait_that_it_did_not_fill(void **state) {
    Trace *trace = *state;
    arrive(trace, 0, 1, 0, "GET /idle");
    work(trace, 0, 20, "brief:3");
    serve(trace, 500, 1);
    arrive(trace, 600, 2, 600, "GET /crowd");
    for (int ms = 600; ms < 700; ms++)
        work(trace, ms, ms + 1, NULL);
    serve(trace, 700, 2);
    g_autoptr(Report) report = report_new(trace);
    assert_null(row(report, 0)->origin.source);
    assert_null(row(report, 1)->origin.source);
    assert_int_equal(report->holdups->len, 0);
}

static void those_without_an_answer_are_reported_as_such(void **state) {
    Trace *trace = *state;
    arrive(trace, 0, 1, 0, "GET /hangs");
    note(trace, 1, 1, REQUEST_STARTS);
    arrive(trace, 2, 2, 2, "GET /gone");
    note(trace, 5, 2, REQUEST_DROPPED);
    arrive(trace, 10, 3, 10, "GET /stuck");
    work(trace, 10, 110, "spin:5");
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(report->requests_unanswered, 3);
    assert_true(row(report, 0)->was_handled && row(report, 0)->duration == NEVER);
    assert_false(row(report, 1)->was_handled);
    assert_int_equal(row(report, 2)->wait, 100 * MILLISECOND);
    assert_string_equal(row(report, 2)->origin.source, "page.js:5");
}

static void events_that_make_no_sense_change_nothing(void **state) {
    Trace *trace = *state;
    serve(trace, 0, 7);
    arrive(trace, 2, 1, 2, "");
    arrive(trace, 3, 1, 3, "GET /twice");
    serve(trace, 4, 1);
    serve(trace, 6, 1);
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(report->request_count, 1);
    assert_string_equal(row(report, 0)->path, "");
    assert_int_equal(row(report, 0)->duration, 3 * MILLISECOND);
}

static void a_flood_is_bounded_and_its_totals_outlast_saving(G_GNUC_UNUSED void **state) {
    enum { COUNT = REQUESTS_KEPT + 5000 };
    g_autoptr(Trace) trace = hand_trace_with((TraceInfo){.max_bytes = 1 << 20});
    for (int i = 0; i < COUNT; i++) {
        double ms = 100.0 * i;
        arrive(trace, ms, i + 1, ms, "GET /");
        serve(trace, ms + (i == COUNT - 1 ? 90 : i % 20 ? 2 : 40), i + 1);
    }
    assert_true(trace_requests(trace)->requests->len <= REQUESTS_KEPT);
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("requests-XXXXXX.json", &path, NULL), NULL);
    assert_true(trace_save(trace, path, NULL));
    g_autoptr(Trace) saved = trace_load(path, "saved", NULL, NULL);
    g_unlink(path);
    for (int i = 0; i < 2; i++) {
        g_autoptr(Report) report = report_new(i ? saved : trace);
        assert_int_equal(report->request_count, COUNT);
        assert_int_equal(report->requests->len, REPORT_MAX_ROWS);
        assert_int_equal(row(report, 0)->status, 200);
        assert_int_equal(report->request_wait.p90, 2 * MILLISECOND);
        assert_int_equal(report->request_wait.p99, 40 * MILLISECOND);
        assert_int_equal(report->request_wait.max, 90 * MILLISECOND);
    }
}

static void too_many_open_at_once_are_only_counted(void **state) {
    Trace *trace = *state;
    for (int i = 0; i < REQUESTS_KEPT + 3; i++)
        arrive(trace, 1, i + 1, 1, "GET /");
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(report->request_count, REQUESTS_KEPT + 3);
    assert_int_equal(report->requests_unexamined, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HAND_SCENARIO(a_request_waits_is_handled_and_is_answered),
        HAND_SCENARIO(the_line_that_ran_during_the_wait_is_blamed),
        HAND_SCENARIO(no_line_is_blamed_for_a_wait_that_it_did_not_fill),
        HAND_SCENARIO(those_without_an_answer_are_reported_as_such),
        HAND_SCENARIO(events_that_make_no_sense_change_nothing),
        cmocka_unit_test(a_flood_is_bounded_and_its_totals_outlast_saving),
        HAND_SCENARIO(too_many_open_at_once_are_only_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
