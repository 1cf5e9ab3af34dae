#include "engine/tests/handwritten.h"
#include "engine/tests/testing.h"

/* One letter for each vsync: "." idle, "P" presented, "d" dropped. */
static void assert_frames(const Trace *trace, const char *expected) {
    g_autoptr(GArray) frames = timeline_frames(trace, (TimeRange){0, NEVER, 0});
    g_autoptr(GString) letters = g_string_new("");
    FrameTotals sum = {0};
    for (size_t i = 0; i < frames->len; i++) {
        const FrameSpan *frame = &g_array_index(frames, FrameSpan, i);
        g_string_append_c(letters, ".Pd"[frame->outcome]);
        sum.presented += frame->totals.presented;
        sum.dropped += frame->totals.dropped;
    }
    assert_string_equal(letters->str, expected);
    FrameTotals totals = timeline_frame_totals(trace, NEVER);
    assert_int_equal(totals.presented, sum.presented);
    assert_int_equal(totals.dropped, sum.dropped);
}

static void want_frame(Trace *trace, double ms) {
    hand_write(trace, ms, (Record){.type = RECORD_WANT_FRAME}, NULL);
}

static void an_idle_page_drops_nothing_nor_does_one_prompt_write(void **state) {
    want_frame(*state, 35);
    hand_render(*state, 40, 40, false);
    trace_advance(*state, 80 * MILLISECOND);
    assert_frames(*state, "....P...");
}

static void a_long_task_drops_frames_only_while_one_is_wanted(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 1, 1, JOB_TIMEOUT, "work", 1);
    want_frame(trace, 25);
    hand_end(trace, 73, JOB_TIMEOUT);
    hand_render(trace, 73, 70, false);
    assert_frames(trace, "...ddddP");
    assert_int_equal(timeline_frame_totals(trace, 55 * MILLISECOND).dropped, 2);
}

static void a_frozen_page_drops_frames_without_writing_a_record(void **state) {
    want_frame(*state, 1);
    trace_advance(*state, 45 * MILLISECOND);
    assert_frames(*state, ".ddd");
}

static void records_that_arrive_late_correct_the_frames(void **state) {
    want_frame(*state, 1);
    trace_advance(*state, 45 * MILLISECOND);
    hand_render(*state, 10, 10, false);
    assert_frames(*state, ".P..");
}

static void a_render_step_may_take_a_vsync_just_after_the_next_has_passed(void **state) {
    want_frame(*state, 1);
    hand_render(*state, 50.01, 40, true);
    hand_render(*state, 60, 60, false);
    assert_frames(*state, ".dddPdP");
}

static void a_render_step_that_overruns_drops_nothing_if_no_frame_follows(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 10, 0, JOB_RENDER, NULL, 0);
    hand_end(trace, 25, JOB_RENDER);
    trace_advance(trace, 40 * MILLISECOND);
    assert_frames(trace, ".P..");
}

static void a_click_wants_a_frame_from_when_it_is_due(void **state) {
    Trace *trace = *state;
    hand_queue(trace, 0, 2, JOB_INPUT, "click", 0, 25);
    hand_begin(trace, 1, 1, JOB_TIMEOUT, "work", 1);
    trace_advance(trace, 60 * MILLISECOND);
    assert_frames(trace, "...ddd");
    assert_false(hand_moment(trace, 20)->wants_frame);
    assert_true(hand_moment(trace, 30)->wants_frame);
}

static void a_key_that_straddles_a_vsync_drops_nothing(void **state) {
    Trace *trace = *state;
    hand_queue(trace, 0, 1, JOB_INPUT, "keydown", 0, 29.5);
    hand_begin(trace, 30.5, 1, JOB_INPUT, "keydown", 0);
    hand_end(trace, 31, JOB_INPUT);
    hand_write(trace, 31, (Record){.type = RECORD_WANT_FRAME}, NULL);
    hand_render(trace, 40, 40, false);
    trace_advance(trace, 60 * MILLISECOND);
    assert_frames(trace, "....P.");
}

static void a_window_has_only_the_vsyncs_that_it_sent(void **state) {
    (void)state;
    g_autoptr(Trace) trace = hand_trace_with((TraceInfo){.run.vsync = VSYNC_DISPLAY});
    const Record vsync = {.type = RECORD_VSYNC};
    hand_write(trace, 3, vsync, NULL);
    want_frame(trace, 501);
    hand_write(trace, 500, vsync, NULL); /* behind the page's last record */
    hand_render(trace, 502, 500, true);
    for (int ms = 510; ms <= 540; ms += 10)
        hand_write(trace, ms, vsync, NULL);
    hand_render(trace, 540.1, 530, false);
    assert_frames(trace, ".PddP");
    g_autoptr(GArray) frames = timeline_frames(trace, (TimeRange){0, NEVER, 0});
    assert_int_equal(g_array_index(frames, FrameSpan, 0).end, 13 * MILLISECOND);
}

static void a_month_of_waiting_fills_no_more_than_its_pixels(void **state) {
    (void)state;
    g_autoptr(Trace) trace = hand_trace_with((TraceInfo){.run.hz = 60});
    const Nanos month = SECOND * 30 * 24 * 3600;
    want_frame(trace, nanos_to_ms(month) - 1001);
    hand_write(trace, nanos_to_ms(month), (Record){.type = RECORD_EXIT}, NULL);
    g_autoptr(GArray) frames = timeline_frames(trace, (TimeRange){0, month, month / 100});
    assert_in_range(frames->len, 100, 201);
    assert_int_equal(g_array_index(frames, FrameSpan, frames->len - 1).outcome, FRAME_DROPPED);
    assert_int_equal(timeline_frame_totals(trace, month).dropped, 60);
}

static void short_jobs_merge_by_pixel_and_a_long_one_stands_alone(void **state) {
    Trace *trace = *state;
    for (int ms = 0; ms < 1000; ms++) {
        hand_begin(trace, ms, 0, JOB_MESSAGE, "chunk", 1);
        hand_end(trace, ms + 0.25, JOB_MESSAGE);
    }
    hand_begin(trace, 1000, 0, JOB_INPUT, "click", 0);
    trace_advance(trace, 3 * SECOND);
    g_autoptr(GArray) spans =
        timeline_spans(trace, 0, TRACK_TASKS, (TimeRange){0, 3 * SECOND, 100 * MILLISECOND});
    assert_int_equal(spans->len, 11);
    assert_int_equal(g_array_index(spans, Span, 3).count, 100);
    assert_int_equal(g_array_index(spans, Span, 3).busy, 25 * MILLISECOND);
    const Span *click = &g_array_index(spans, Span, 10);
    assert_string_equal(click->name, "click");
    assert_true(click->running);
    assert_int_equal(click->end, 3 * SECOND);
}

static void folded_jobs_fill_the_time_since_the_last_recorded_one(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 0, 0, JOB_SCRIPT, "page.js", 1);
    hand_begin(trace, 1, 0, JOB_THEN, "again", 1);
    hand_end(trace, 2, JOB_THEN);
    for (int ms = 4; ms <= 8; ms += 4)
        hand_write(trace, ms, (Record){.type = RECORD_FOLD, .kind = JOB_THEN, .count = 50}, NULL);
    g_autoptr(GArray) spans = timeline_spans(trace, 0, TRACK_MICROTASKS, (TimeRange){0, 9e6, 1e7});
    assert_int_equal(spans->len, 1);
    assert_int_equal(g_array_index(spans, Span, 0).count, 101);
    assert_int_equal(g_array_index(spans, Span, 0).busy, 7 * MILLISECOND);
}

static void a_tasks_bar_leaves_out_its_microtasks(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 0, 0, JOB_INPUT, "click", 0);
    for (int ms = 0; ms <= 1000; ms += 1000) {
        hand_begin(trace, ms, 0, JOB_LISTENER, "listener", 1);
        hand_end(trace, ms + 2, JOB_LISTENER);
        hand_begin(trace, ms + 3, 0, JOB_THEN, "again", 1);
        hand_end(trace, ms + 4, JOB_THEN);
        hand_write(trace, ms + 1000, (Record){.type = RECORD_FOLD, .kind = JOB_THEN, .count = 9},
                   NULL);
    }
    TimeRange range = {0, 3 * SECOND, 0};
    g_autoptr(GArray) running = timeline_spans(trace, 0, TRACK_TASKS, range);
    assert_false(g_array_index(running, Span, running->len - 1).running);
    hand_end(trace, 2000, JOB_INPUT);

    g_autoptr(GArray) tasks = timeline_spans(trace, 0, TRACK_TASKS, range);
    assert_int_equal(tasks->len, 2);
    const Span *first = &g_array_index(tasks, Span, 0), *second = first + 1;
    assert_int_equal(first->end, 3 * MILLISECOND);
    assert_int_equal(second->start, 1000 * MILLISECOND);
    assert_int_equal(second->end, 1003 * MILLISECOND);
    assert_string_equal(second->name, "click");
    assert_int_equal(first->count + second->count, 1);
    g_autoptr(GArray) turns = timeline_spans(trace, 0, TRACK_TURNS, range);
    assert_int_equal(g_array_index(turns, Span, 0).busy, 2 * SECOND);
}

static void frame_events_get_their_row_once_a_listener_hears_of_one(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 10, 0, JOB_RENDER, NULL, 0);
    hand_begin(trace, 10, 0, JOB_RESIZE, NULL, 0);
    hand_end(trace, 11, JOB_RESIZE);
    hand_begin(trace, 12, 0, JOB_SCROLL, NULL, 0);
    hand_begin(trace, 13, 0, JOB_LISTENER, "scrolled", 1);
    hand_end(trace, 15, JOB_LISTENER);
    hand_end(trace, 15, JOB_SCROLL);
    hand_end(trace, 16, JOB_RENDER);
    assert_false(timeline_has(trace, TRACK_FRAME_EVENTS, 12 * MILLISECOND));
    assert_true(timeline_has(trace, TRACK_FRAME_EVENTS, 13 * MILLISECOND));
    assert_false(timeline_has(trace, TRACK_OBSERVERS, NEVER));
    assert_int_equal(hand_moment(trace, 14)->main.phase, PHASE_FRAME_EVENTS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HAND_SCENARIO(an_idle_page_drops_nothing_nor_does_one_prompt_write),
        HAND_SCENARIO(a_long_task_drops_frames_only_while_one_is_wanted),
        HAND_SCENARIO(a_frozen_page_drops_frames_without_writing_a_record),
        HAND_SCENARIO(records_that_arrive_late_correct_the_frames),
        HAND_SCENARIO(a_render_step_may_take_a_vsync_just_after_the_next_has_passed),
        HAND_SCENARIO(a_render_step_that_overruns_drops_nothing_if_no_frame_follows),
        HAND_SCENARIO(a_click_wants_a_frame_from_when_it_is_due),
        HAND_SCENARIO(a_key_that_straddles_a_vsync_drops_nothing),
        HAND_SCENARIO(a_window_has_only_the_vsyncs_that_it_sent),
        HAND_SCENARIO(a_month_of_waiting_fills_no_more_than_its_pixels),
        HAND_SCENARIO(short_jobs_merge_by_pixel_and_a_long_one_stands_alone),
        HAND_SCENARIO(folded_jobs_fill_the_time_since_the_last_recorded_one),
        HAND_SCENARIO(a_tasks_bar_leaves_out_its_microtasks),
        HAND_SCENARIO(frame_events_get_their_row_once_a_listener_hears_of_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
