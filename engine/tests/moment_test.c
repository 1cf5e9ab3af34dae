#include "engine/tests/handwritten.h"
#include "engine/tests/testing.h"

static const char *queue_at(Trace *trace, double ms, QueueKind queue) {
    return hand_names(&hand_moment(trace, ms)->queues[queue]);
}

static void a_timer_joins_the_tasks_when_it_falls_due_even_in_a_frozen_page(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 0, 1, JOB_SCRIPT, "page.js", 1);
    hand_queue(trace, 1, 2, JOB_TIMEOUT, "late", 2, 50);
    hand_queue(trace, 1, 3, JOB_TIMEOUT, "soon", 3, 20);
    assert_string_equal(queue_at(trace, 10, QUEUE_TIMERS), "soon late");
    assert_string_equal(queue_at(trace, 10, QUEUE_TASKS), "");
    assert_int_equal(hand_moment(trace, 10)->next_due, 20 * MILLISECOND);
    assert_string_equal(queue_at(trace, 30, QUEUE_TASKS), "soon");
    hand_queue(trace, 60, 4, JOB_TIMEOUT, "zero", 4, 60);
    assert_string_equal(queue_at(trace, 60, QUEUE_TASKS), "zero soon late");
    assert_int_equal(hand_moment(trace, 60)->main.busy_for, 60 * MILLISECOND);
}

static void tasks_stand_by_rank_and_keep_their_age_when_it_changes(void **state) {
    Trace *trace = *state;
    const char *names[] = {"a", "b", "c"};
    const uint8_t ranks[] = {5, 1, 3};
    for (size_t i = 0; i < 3; i++) {
        Record record = {.type = RECORD_QUEUED, .id = i + 1, .kind = JOB_POST_TASK};
        record.place.rank = ranks[i];
        hand_write(trace, 1, record, names[i]);
    }
    hand_write(trace, 2, (Record){.type = RECORD_RANK, .id = 1, .place.rank = 1}, NULL);
    hand_write(trace, 3, (Record){.type = RECORD_CANCELLED, .id = 2}, NULL);
    assert_string_equal(queue_at(trace, 1, QUEUE_TASKS), "b c a");
    assert_string_equal(queue_at(trace, 2, QUEUE_TASKS), "a b c");
    assert_string_equal(queue_at(trace, 3, QUEUE_TASKS), "a c");
}

static void a_then_is_not_queued_before_its_promise_settles(void **state) {
    Trace *trace = *state;
    hand_queue(trace, 1, 1, JOB_THEN, "", 9, HAND_NEVER);
    hand_queue(trace, 1, 2, JOB_AWAIT, "singer", 12, 1);
    hand_write(trace, 2, (Record){.type = RECORD_READY, .id = 1, .kind = JOB_THEN}, "encore");
    assert_int_equal(hand_moment(trace, 1)->queues[QUEUE_NOT_READY].total, 1);
    assert_string_equal(queue_at(trace, 1, QUEUE_MICROTASKS), "singer");
    assert_string_equal(queue_at(trace, 2, QUEUE_MICROTASKS), "singer encore");
}

static void queue_at_place(Trace *trace, JobId id, const char *name, Place place) {
    hand_write(trace, 1,
               (Record){.type = RECORD_QUEUED, .id = id, .kind = JOB_TIMEOUT, .place = place},
               name);
}

static void places_come_round_again_and_a_list_moves_as_one(void **state) {
    Trace *trace = *state;
    hand_write(trace, 1, (Record){.type = RECORD_PHASE, .place.rank = 3}, NULL);
    queue_at_place(trace, 1, "recurs", (Place){.rank = 1, .every = 5});
    queue_at_place(trace, 2, "a", (Place){.rank = 4, .list = 7});
    queue_at_place(trace, 3, "b", (Place){.rank = 4, .list = 7});
    queue_at_place(trace, 4, "late", (Place){.rank = 9});
    assert_string_equal(queue_at(trace, 1, QUEUE_TASKS), "a b recurs late");
    hand_write(trace, 2, (Record){.type = RECORD_RANK, .place = {.rank = 8, .list = 7}}, NULL);
    assert_string_equal(queue_at(trace, 2, QUEUE_TASKS), "recurs a b late");
    hand_write(trace, 3, (Record){.type = RECORD_PHASE, .place.rank = 6}, NULL);
    assert_string_equal(queue_at(trace, 3, QUEUE_TASKS), "a b late recurs");
}

static void a_list_has_moved_in_every_later_moment_and_no_earlier_one(void **state) {
    Trace *trace = *state;
    queue_at_place(trace, 1, "a", (Place){.rank = 1, .list = 7});
    queue_at_place(trace, 2, "b", (Place){.rank = 2});
    hand_write(trace, 2, (Record){.type = RECORD_RANK, .place = {.rank = 3, .list = 7}}, NULL);
    for (int ms = 3; ms < 6000; ms++)
        hand_write(trace, ms, (Record){.type = RECORD_PHASE, .place.rank = ms}, NULL);
    for (int ms = 5501; ms > 0; ms -= 500)
        assert_string_equal(queue_at(trace, ms, QUEUE_TASKS), ms > 1 ? "b a" : "a b");
    for (int ms = 1; ms < 6000; ms += 500)
        assert_string_equal(queue_at(trace, ms, QUEUE_TASKS), ms > 1 ? "b a" : "a b");
}

static void the_running_line_is_the_latest_sample_or_else_the_callback(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 0, 1, JOB_TIMEOUT, "work", 7);
    hand_stack(trace, 4, (Record){.type = RECORD_SAMPLE}, "crunch:4 work:8");
    hand_begin(trace, 6, 2, JOB_THEN, "after", 20);
    hand_end(trace, 7, JOB_THEN);
    hand_end(trace, 9, JOB_TIMEOUT);
    assert_int_equal(hand_moment(trace, 1)->main.line.line, 7);
    const ThreadMoment *thread = &hand_moment(trace, 5)->main;
    assert_int_equal(thread->phase, PHASE_TASK);
    assert_int_equal(thread->line.line, 4);
    assert_int_equal(thread->stack_count, 2);
    assert_string_equal(thread->stack[1].name, "work");
    assert_string_equal(hand_moment(trace, 6)->main.stack[0].name, "after");
    assert_int_equal(hand_moment(trace, 8)->main.phase, PHASE_MICROTASKS);
    assert_int_equal(hand_moment(trace, 8)->main.stack_count, 0);
    assert_false(hand_moment(trace, 9)->active);
}

static void microtasks_go_on_after_one_that_was_sampled(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 0, 1, JOB_TIMEOUT, "work", 7);
    hand_begin(trace, 1, 2, JOB_THEN, "again", 9);
    hand_stack(trace, 2, (Record){.type = RECORD_SAMPLE}, "again:8");
    hand_end(trace, 3, JOB_THEN);
    hand_end(trace, 9, JOB_TIMEOUT);
    assert_int_equal(hand_moment(trace, 5)->main.phase, PHASE_MICROTASKS);
}

static void a_flood_of_microtasks_keeps_an_exact_count(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 0, 1, JOB_INPUT, "click", 0);
    hand_begin(trace, 1, 2, JOB_THEN, "again", 3);
    hand_end(trace, 2, JOB_THEN);
    for (int ms = 4; ms <= 8; ms += 4)
        hand_write(trace, ms,
                   (Record){.type = RECORD_FOLD, .kind = JOB_THEN, .count = 5000, .waiting = 2},
                   NULL);
    const Moment *moment = hand_moment(trace, 9);
    assert_int_equal(moment->main.phase, PHASE_MICROTASKS);
    assert_int_equal(moment->main.microtasks_this_turn, 10001);
    assert_int_equal(moment->main.jobs_folded, 10000);
    assert_int_equal(moment->queues[QUEUE_MICROTASKS].total, 2);
    assert_true(moment->main.is_in_flood);
    assert_false(hand_moment(trace, 3)->main.is_in_flood);
}

static void the_dom_differs_from_the_screen_until_a_commit(void **state) {
    Trace *trace = *state;
    hand_text(trace, 1, 2, "#label|Working|Ready");
    hand_text(trace, 2, 5, "#label|Done|Working");
    hand_text(trace, 2, 6, "#other|Same|Same");
    hand_write(trace, 3, (Record){.type = RECORD_COMMIT}, "picture");
    hand_write(trace, 4, (Record){.type = RECORD_COMMIT}, NULL);
    const Moment *moment = hand_moment(trace, 2);
    assert_int_equal(moment->unpainted_count, 1);
    assert_string_equal(moment->unpainted[0].dom, "Done");
    assert_string_equal(moment->unpainted[0].screen, "Ready");
    assert_null(moment->picture);
    moment = hand_moment(trace, 4);
    assert_int_equal(moment->unpainted_count, 0);
    assert_string_equal(moment->picture, "picture");
}

static void the_console_holds_lines_problems_and_what_was_folded(void **state) {
    Trace *trace = *state;
    hand_write(trace, 1, (Record){.type = RECORD_CONSOLE}, "one");
    hand_write(trace, 1, (Record){.type = RECORD_CONSOLE, .flags = CONSOLE_OVERFLOW}, "lost");
    hand_write(trace, 2, (Record){.type = RECORD_FOLD, .fold = FOLD_CONSOLE, .count = 9}, "ten");
    hand_write(trace, 3, (Record){.type = RECORD_PROBLEM, .site = AT_LINE(4)}, "Error: no|at f");
    const Moment *moment = hand_moment(trace, 3);
    assert_int_equal(moment->console_count, 3);
    assert_int_equal(moment->console_total, 11);
    assert_int_equal(moment->console[1].folded, 8);
    assert_string_equal(moment->error.text, "Error: no");
    assert_string_equal(moment->error.stack, "at f");
}

static void a_message_is_cut_at_256_kb_between_two_characters(void **state) {
    g_autofree char *line = g_strnfill(TRACE_MAX_MESSAGE_BYTES, 'x');
    hand_write(*state, 1, (Record){.type = RECORD_CONSOLE}, line);
    line[TRACE_MAX_MESSAGE_BYTES - 4] = '\0';
    g_autofree char *longer = g_strconcat(line, "яяx", NULL), *cut = g_strconcat(line, "…", NULL);
    hand_write(*state, 2, (Record){.type = RECORD_CONSOLE}, longer);
    const Moment *moment = hand_moment(*state, 2);
    assert_int_equal(strlen(moment->console[0].text), TRACE_MAX_MESSAGE_BYTES);
    assert_true(g_str_has_suffix(moment->console[0].text, "x"));
    assert_true(g_str_equal(moment->console[1].text, cut));
}

static void a_dialog_is_open_until_its_job_ends(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 1, 0, JOB_DIALOG, "prompt", 1);
    hand_write(trace, 1, (Record){.type = RECORD_DIALOG, .kind = DIALOG_PROMPT}, "Name?|Ada");
    hand_end(trace, 5, JOB_DIALOG);
    assert_true(hand_moment(trace, 2)->dialog.open);
    assert_string_equal(hand_moment(trace, 2)->dialog.answer, "Ada");
    assert_false(hand_moment(trace, 5)->dialog.open);
}

static void a_busy_worker_leaves_the_page_idle_but_active(void **state) {
    Trace *trace = *state;
    hand_write(trace, 1, (Record){.type = RECORD_LANE, .lane = 1}, "worker.js");
    hand_write(trace, 2, (Record){.type = RECORD_BEGIN, .lane = 1, .kind = JOB_MESSAGE}, "sum");
    const Moment *moment = hand_moment(trace, 5);
    assert_int_equal(moment->main.phase, PHASE_IDLE);
    assert_string_equal(moment->workers[0].name, "worker.js");
    assert_int_equal(moment->workers[0].busy_for, 3 * MILLISECOND);
    assert_true(moment->active);
}

static void time_never_runs_backwards_and_stops_at_the_end(void **state) {
    Trace *trace = *state;
    hand_write(trace, 5, (Record){.type = RECORD_LOADED}, NULL);
    hand_write(trace, 4, (Record){.type = RECORD_EXIT, .kind = END_LIMIT, .status = 4}, "memory");
    hand_write(trace, 6, (Record){.type = RECORD_CONSOLE}, "too late");
    const Moment *moment = hand_moment(trace, 100);
    assert_int_equal(moment->time, 5 * MILLISECOND);
    assert_string_equal(moment->end->message, "memory");
    assert_int_equal(moment->console_count, 0);
    assert_null(hand_moment(trace, 1)->end);
}

/* Task n runs from n ms for half of one, prints its number, and queues task n + 3. */
static void write_relay(Trace *trace, int tasks) {
    hand_queue(trace, 0, 1000000, JOB_TIMEOUT, "distant", 1, 1e9);
    hand_write(trace, 0, (Record){.type = RECORD_COMMIT}, "first picture");
    for (int n = 1; n <= tasks; n++) {
        char name[16];
        g_snprintf(name, sizeof name, "%d", n);
        hand_begin(trace, n, (JobId)n, JOB_MESSAGE, name, 2);
        hand_write(trace, n, (Record){.type = RECORD_CONSOLE}, name);
        g_snprintf(name, sizeof name, "%d", n + 3);
        hand_queue(trace, n, (JobId)n + 3, JOB_MESSAGE, name, 2, n);
        hand_end(trace, n + 0.5, JOB_MESSAGE);
    }
}

static void assert_relay_at(Trace *trace, int n) {
    g_autofree char *waiting = g_strdup_printf("%d %d %d", n + 1, n + 2, n + 3);
    const Moment *moment = hand_moment(trace, n + 0.25);
    assert_string_equal(hand_names(&moment->queues[QUEUE_TASKS]), waiting);
    assert_string_equal(hand_names(&moment->queues[QUEUE_TIMERS]), "distant");
    assert_string_equal(moment->console[moment->console_count - 1].text, moment->main.open[0].name);
    assert_string_equal(moment->picture, "first picture");
    assert_int_equal(moment->main.jobs_run[GROUP_TASK], n);
}

static void scrubbing_in_either_direction_gives_the_same_moments(void **state) {
    write_relay(*state, 3000);
    for (int n = 3000; n > 3; n -= 37)
        assert_relay_at(*state, n);
    for (int n = 4; n < 3000; n += 53)
        assert_relay_at(*state, n);
}

static void a_full_trace_loses_its_oldest_detail_but_no_state_or_total(void **state) {
    (void)state;
    g_autoptr(Trace) trace = hand_trace_with((TraceInfo){.max_bytes = 1 << 20});
    write_relay(trace, 30000);
    assert_in_range(trace_count(trace) - trace_first(trace), 1000, (1 << 20) / sizeof(Record));
    assert_null(trace_entry(trace, 0));
    assert_string_equal(trace_source(trace, 1)->name, "page.js");
    assert_relay_at(trace, 30000);
    assert_relay_at(trace, (int)nanos_to_ms(trace_start(trace)) + 1);
    assert_int_equal(hand_moment(trace, 0)->time, trace_start(trace));
    g_autoptr(GArray) spans = timeline_spans(trace, 0, TRACK_TASKS, (TimeRange){0, NEVER, 0});
    const Span *oldest = &g_array_index(spans, Span, 0);
    assert_true(oldest->end >= trace_start(trace));
    assert_int_equal(oldest->count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HAND_SCENARIO(a_timer_joins_the_tasks_when_it_falls_due_even_in_a_frozen_page),
        HAND_SCENARIO(tasks_stand_by_rank_and_keep_their_age_when_it_changes),
        HAND_SCENARIO(a_then_is_not_queued_before_its_promise_settles),
        HAND_SCENARIO(places_come_round_again_and_a_list_moves_as_one),
        HAND_SCENARIO(a_list_has_moved_in_every_later_moment_and_no_earlier_one),
        HAND_SCENARIO(the_running_line_is_the_latest_sample_or_else_the_callback),
        HAND_SCENARIO(microtasks_go_on_after_one_that_was_sampled),
        HAND_SCENARIO(a_flood_of_microtasks_keeps_an_exact_count),
        HAND_SCENARIO(the_dom_differs_from_the_screen_until_a_commit),
        HAND_SCENARIO(the_console_holds_lines_problems_and_what_was_folded),
        HAND_SCENARIO(a_message_is_cut_at_256_kb_between_two_characters),
        HAND_SCENARIO(a_dialog_is_open_until_its_job_ends),
        HAND_SCENARIO(a_busy_worker_leaves_the_page_idle_but_active),
        HAND_SCENARIO(time_never_runs_backwards_and_stops_at_the_end),
        HAND_SCENARIO(scrubbing_in_either_direction_gives_the_same_moments),
        HAND_SCENARIO(a_full_trace_loses_its_oldest_detail_but_no_state_or_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
