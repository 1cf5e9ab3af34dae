/* The figures, from hand-written records: only these can say exactly how much CPU a page was given.
 */
#include "engine/tests/handwritten.h"
#include "engine/tests/testing.h"
#include "engine/trace/report/report.h"

#define ROW(report, list, Type, index) (&g_array_index((report)->list, Type, index))

static void want_frame(Trace *trace, double ms) {
    hand_write(trace, ms, (Record){.type = RECORD_WANT_FRAME}, NULL);
}

static void sample(Trace *trace, double ms, const char *stack) {
    hand_stack(trace, ms, (Record){.type = RECORD_SAMPLE}, stack);
}

/* "long-callback 9 page.js:7, machine 3 -" */
static void assert_drops(const Trace *trace, const char *expected) {
    g_autoptr(Report) report = report_new(trace);
    g_autoptr(GString) text = g_string_new("");
    int64_t frames = 0;
    for (size_t i = 0; i < report->drops->len; i++) {
        const Drop *drop = ROW(report, drops, Drop, i);
        g_string_append_printf(text, "%s%s %d %s", i ? ", " : "", drop_cause_names[drop->cause],
                               (int)drop->frames, drop->origin.source ? drop->origin.source : "-");
        frames += drop->frames;
    }
    assert_string_equal(text->str, expected);
    assert_int_equal(frames, report->frames.dropped);
}

/* A task from 1 to 101 ms, of which the page had the CPU for `cpu_ms`, and then a frame. */
static void write_stalled_task(Trace *trace, double cpu_ms) {
    want_frame(trace, 1);
    hand_begin(trace, 1, 1, JOB_TIMEOUT, "work", 3);
    Nanos cpu = nanos_from_ms(1 + cpu_ms);
    hand_write(trace, 101, (Record){.type = RECORD_END, .kind = JOB_TIMEOUT, .cpu_time = cpu},
               NULL);
    hand_write(trace, 101,
               (Record){.type = RECORD_BEGIN,
                        .kind = JOB_RENDER,
                        .cpu_time = cpu,
                        .runnable_since = 100 * MILLISECOND},
               NULL);
    hand_write(trace, 101, (Record){.type = RECORD_END, .kind = JOB_RENDER, .cpu_time = cpu}, NULL);
}

static void a_drop_is_blamed_on_the_most_sampled_line(void **state) {
    Trace *trace = *state;
    want_frame(trace, 1);
    hand_begin(trace, 1, 1, JOB_TIMEOUT, "work", 3);
    sample(trace, 20, "work:5");
    sample(trace, 60, "spin:7 work:6");
    sample(trace, 100, "spin:7 work:6");
    hand_end(trace, 101, JOB_TIMEOUT);
    hand_render(trace, 101, 100, false);
    assert_drops(trace, "long-callback 9 page.js:7");
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(report->longest_gap, 100 * MILLISECOND);
    assert_int_equal(report->longest_freeze, 100 * MILLISECOND);
    assert_int_equal(report->loop_delay.max, 100 * MILLISECOND);
    assert_int_equal(report->long_task_count, 1);
    assert_string_equal(ROW(report, long_tasks, LongTask, 0)->origin.source, "page.js:7");
}

/* The stall of a built-in leaves one sample, which must outweigh many short ones. */
static void hot_lines_weigh_samples_by_time_and_leave_short_tasks_out(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 0, 1, JOB_TIMEOUT, "brief", 1);
    sample(trace, 30, "brief:2");
    hand_end(trace, 30, JOB_TIMEOUT);
    hand_begin(trace, 100, 2, JOB_TIMEOUT, "work", 3);
    for (int ms = 104; ms <= 120; ms += 4)
        sample(trace, ms, "work:5");
    sample(trace, 200, "parse:7 work:6");
    hand_end(trace, 200, JOB_TIMEOUT);
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(report->hot_lines->len, 2);
    const HotLine *hottest = ROW(report, hot_lines, HotLine, 0);
    assert_string_equal(hottest->origin.source, "page.js:7");
    assert_int_equal(hottest->time, 80 * MILLISECOND);
    assert_int_equal(hottest->tenths, 800);
    assert_string_equal(hottest->callers[0].source, "page.js:6");
    assert_null(hottest->callers[1].source);
    assert_string_equal(ROW(report, long_tasks, LongTask, 0)->origin.source, "page.js:7");
}

static void the_collector_is_named_only_if_it_took_most_of_a_task(void **state) {
    Trace *trace = *state;
    for (int i = 0; i < 2; i++) {
        Record collected = {.type = RECORD_SAMPLE,
                            .sample.collecting = (40 + i * 20) * MILLISECOND};
        hand_begin(trace, i * 100, 1, JOB_TIMEOUT, "work", 3);
        hand_stack(trace, i * 100 + 100, collected, "work:5");
        hand_end(trace, i * 100 + 100, JOB_TIMEOUT);
    }
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(ROW(report, long_tasks, LongTask, 0)->work, WORK_SCRIPT);
    assert_int_equal(ROW(report, long_tasks, LongTask, 1)->work, WORK_GARBAGE);
}

static void one_long_layout_beside_a_short_one_is_no_thrashing(void **state) {
    Trace *trace = *state;
    static const int layouts[][2] = {{85, 5}, {45, 45}};
    for (int i = 0; i < 2; i++) {
        hand_begin(trace, i * 100, 1, JOB_TIMEOUT, "work", 3);
        for (int k = 0; k < 2; k++) {
            Record forced = {.type = RECORD_FORCED_LAYOUTS, .site = AT_LINE(5), .count = 1};
            forced.forced.time = layouts[i][k] * MILLISECOND;
            hand_write(trace, i * 100 + 95, forced, NULL);
        }
        hand_end(trace, i * 100 + 100, JOB_TIMEOUT);
    }
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(ROW(report, long_tasks, LongTask, 0)->work, WORK_FORCED_LAYOUT);
    assert_int_equal(ROW(report, long_tasks, LongTask, 1)->work, WORK_THRASHING);
}

static void without_samples_it_is_blamed_on_the_line_that_registered_it(void **state) {
    write_stalled_task(*state, 100);
    assert_drops(*state, "long-callback 9 page.js:3");
}

static void a_short_task_that_lost_the_cpu_is_not_blamed(void **state) {
    write_stalled_task(*state, 2);
    assert_drops(*state, "machine 9 -");
    g_autoptr(Report) report = report_new(*state);
    assert_int_equal(report->long_task_count, 0);
}

static void a_long_task_is_blamed_only_for_the_cpu_that_it_got(void **state) {
    write_stalled_task(*state, 40);
    assert_drops(*state, "long-callback 3 page.js:3, machine 6 -");
}

static void a_cpu_that_was_only_shared_is_noted_in_the_scripts_row(void **state) {
    write_stalled_task(*state, 60);
    assert_drops(*state, "long-callback 9 page.js:3");
    g_autoptr(Report) report = report_new(*state);
    assert_int_equal(ROW(report, drops, Drop, 0)->machine, 40 * MILLISECOND);
}

static void a_stall_in_a_long_task_gets_a_row_of_its_own(void **state) {
    want_frame(*state, 1);
    hand_begin(*state, 1, 1, JOB_TIMEOUT, "work", 3);
    sample(*state, 201, "work:4");
    Record end = {.type = RECORD_END, .kind = JOB_TIMEOUT, .cpu_time = 201 * MILLISECOND};
    hand_write(*state, 261, end, NULL);
    hand_render(*state, 261, 260, false);
    assert_drops(*state, "long-callback 19 page.js:4, machine 6 -");
}

/* The vsyncs from 10 to 100 ms were wanted, and one frame came of them. */
static void a_late_frame_that_takes_the_first_missed_vsync_drops_as_many(void **state) {
    want_frame(*state, 1);
    hand_begin(*state, 1, 1, JOB_TIMEOUT, "work", 3);
    hand_end(*state, 101, JOB_TIMEOUT);
    hand_render(*state, 101, 10, false);
    hand_write(*state, 103, (Record){.type = RECORD_EXIT}, NULL);
    assert_drops(*state, "long-callback 9 page.js:3");
}

static void a_frame_that_catches_up_saves_the_last_of_them(void **state) {
    want_frame(*state, 1);
    hand_begin(*state, 1, 1, JOB_TIMEOUT, "work", 3);
    hand_end(*state, 101, JOB_TIMEOUT);
    hand_render(*state, 101, 10, true);
    hand_render(*state, 102, 100, true);
    hand_render(*state, 110, 110, false);
    assert_drops(*state, "long-callback 8 page.js:3");
}

static void a_page_that_was_woken_late_is_not_blamed(void **state) {
    Trace *trace = *state;
    want_frame(trace, 1);
    hand_write(
        trace, 52,
        (Record){.type = RECORD_BEGIN, .kind = JOB_RENDER, .runnable_since = 50 * MILLISECOND},
        NULL);
    assert_drops(trace, "machine 4 -");
}

static void many_microtasks_and_many_tasks_are_told_apart(void **state) {
    Trace *trace = *state;
    want_frame(trace, 1);
    hand_begin(trace, 1, 1, JOB_TIMEOUT, "work", 3);
    for (int ms = 1; ms < 51; ms++) {
        hand_begin(trace, ms, 0, JOB_THEN, "next", 4);
        hand_end(trace, ms + 1, JOB_THEN);
    }
    hand_end(trace, 51, JOB_TIMEOUT);
    hand_render(trace, 51, 50, true);
    for (int ms = 52; ms < 102; ms++) {
        hand_begin(trace, ms, 0, JOB_CONTINUATION, "", 8);
        hand_end(trace, ms + 1, JOB_CONTINUATION);
    }
    hand_render(trace, 102, 100, false);
    assert_drops(trace, "microtasks 4 page.js:4, outranked 4 page.js:8");
}

/* As when keys come faster than their listener is done. Queueing fewer is no remedy. */
static void several_long_callbacks_are_not_a_matter_of_rank(void **state) {
    Trace *trace = *state;
    want_frame(trace, 1);
    for (int ms = 1; ms < 181; ms += 60) {
        hand_begin(trace, ms, 0, JOB_TIMEOUT, "work", 3);
        hand_end(trace, ms + 60, JOB_TIMEOUT);
    }
    hand_render(trace, 181, 180, false);
    assert_drops(trace, "long-callback 17 page.js:3");
}

static void a_gap_with_a_reload_in_it_is_blamed_on_that(void **state) {
    Trace *trace = *state;
    want_frame(trace, 1);
    hand_begin(trace, 1, 1, JOB_RELOAD, "reload", 5);
    hand_end(trace, 2, JOB_RELOAD);
    hand_begin(trace, 40, 2, JOB_TIMEOUT, "start", 9);
    hand_end(trace, 51, JOB_TIMEOUT);
    hand_render(trace, 51, 50, false);
    assert_drops(trace, "reload 4 page.js:5");
}

static void a_slow_layout_is_blamed_on_rendering(void **state) {
    Trace *trace = *state;
    want_frame(trace, 1);
    hand_begin(trace, 10, 0, JOB_RENDER, "", 0);
    sample(trace, 10, "bystander:5");
    hand_begin(trace, 10, 0, JOB_LAYOUT, "", 0);
    hand_end(trace, 44, JOB_LAYOUT);
    want_frame(trace, 44);
    hand_end(trace, 44, JOB_RENDER);
    hand_render(trace, 44, 40, false);
    assert_drops(trace, "render 2 -");
}

static void a_page_that_is_still_frozen_is_reported_up_to_now(void **state) {
    Trace *trace = *state;
    want_frame(trace, 1);
    hand_begin(trace, 1, 1, JOB_TIMEOUT, "work", 3);
    hand_queue(trace, 30, 2, JOB_INPUT, "click", 0, 30);
    trace_advance(trace, 205 * MILLISECOND);
    assert_drops(trace, "long-callback 19 page.js:3");
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(report->longest_freeze, 204 * MILLISECOND);
    assert_int_equal(ROW(report, inputs, InputLatency, 0)->delay, 175 * MILLISECOND);
    assert_int_equal(ROW(report, inputs, InputLatency, 0)->processing, NEVER);
}

static void input_latency_has_three_parts(void **state) {
    Trace *trace = *state;
    hand_write(trace, 12,
               (Record){.type = RECORD_BEGIN, .kind = JOB_INPUT, .runnable_since = 5 * MILLISECOND},
               "click");
    hand_end(trace, 15, JOB_INPUT);
    hand_render(trace, 20, 20, false);
    g_autoptr(Report) report = report_new(trace);
    const InputLatency *click = ROW(report, inputs, InputLatency, 0);
    assert_string_equal(click->type, "click");
    assert_int_equal(click->delay, 7 * MILLISECOND);
    assert_int_equal(click->processing, 3 * MILLISECOND);
    assert_int_equal(click->presentation, 6 * MILLISECOND);
}

static void only_text_that_no_frame_showed_is_listed(void **state) {
    Trace *trace = *state;
    hand_text(trace, 1, 2, "#label|Working|Waiting");
    hand_text(trace, 2, 2, "#label|Still working|Working");
    hand_text(trace, 3, 4, "#label|Done|Still working");
    hand_text(trace, 4, 5, "#count|1|0");
    hand_render(trace, 10, 10, false);
    hand_text(trace, 12, 5, "#count|2|1");
    hand_render(trace, 20, 20, false);
    g_autoptr(Report) report = report_new(trace);
    assert_int_equal(report->never_painted->len, 1);
    const NeverPainted *lost = ROW(report, never_painted, NeverPainted, 0);
    assert_string_equal(lost->text, "Still working");
    assert_string_equal(lost->origin.source, "page.js:2");
    assert_int_equal(lost->count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HAND_SCENARIO(a_drop_is_blamed_on_the_most_sampled_line),
        HAND_SCENARIO(hot_lines_weigh_samples_by_time_and_leave_short_tasks_out),
        HAND_SCENARIO(the_collector_is_named_only_if_it_took_most_of_a_task),
        HAND_SCENARIO(one_long_layout_beside_a_short_one_is_no_thrashing),
        HAND_SCENARIO(without_samples_it_is_blamed_on_the_line_that_registered_it),
        HAND_SCENARIO(a_short_task_that_lost_the_cpu_is_not_blamed),
        HAND_SCENARIO(a_long_task_is_blamed_only_for_the_cpu_that_it_got),
        HAND_SCENARIO(a_cpu_that_was_only_shared_is_noted_in_the_scripts_row),
        HAND_SCENARIO(a_stall_in_a_long_task_gets_a_row_of_its_own),
        HAND_SCENARIO(a_late_frame_that_takes_the_first_missed_vsync_drops_as_many),
        HAND_SCENARIO(a_frame_that_catches_up_saves_the_last_of_them),
        HAND_SCENARIO(a_page_that_was_woken_late_is_not_blamed),
        HAND_SCENARIO(many_microtasks_and_many_tasks_are_told_apart),
        HAND_SCENARIO(several_long_callbacks_are_not_a_matter_of_rank),
        HAND_SCENARIO(a_gap_with_a_reload_in_it_is_blamed_on_that),
        HAND_SCENARIO(a_slow_layout_is_blamed_on_rendering),
        HAND_SCENARIO(a_page_that_is_still_frozen_is_reported_up_to_now),
        HAND_SCENARIO(input_latency_has_three_parts),
        HAND_SCENARIO(only_text_that_no_frame_showed_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
