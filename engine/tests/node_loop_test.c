/* Node's loop, on a clock that only the tests move. */
#include "engine/loop/node_loop.h"
#include "engine/tests/rig.h"

static struct {
    NodeLoop *loop;
    NodeHandle last_handle;
    unsigned count;
} page;

static void tick(const char *word, Body *body) {
    node_loop_queue_tick(page.loop, saying(word, body));
}

static NodeHandle immediate(const char *word, Body *body) {
    node_loop_set_immediate(page.loop, ++page.last_handle, saying(word, body));
    return page.last_handle;
}

static NodeHandle timer(int ms, const char *word, Body *body) {
    node_loop_set_timer(page.loop, ++page.last_handle, saying(word, body), ms * MILLISECOND, false);
    return page.last_handle;
}

static void fail_in_callback(void) {
    node_loop_callback_threw(page.loop);
}

/* A letter for each phase that the trace shows. The caller frees it. */
static char *phases(void) {
    GString *letters = g_string_new(NULL);
    for (size_t i = 0; i < trace_count(rig.trace); i++) {
        const Record *record = &trace_entry(rig.trace, i)->record;
        if (record->type == RECORD_PHASE)
            g_string_append_c(letters, "MTPOCXE"[record->kind]);
    }
    return g_string_free(letters, FALSE);
}

static int set_up(G_GNUC_UNUSED void **state) {
    rig_start(HOST_NODE, 0);
    memset(&page, 0, sizeof page);
    page.loop = node_loop_new(&(NodeLoopOptions){.loop = rig.loop, .clock = rig.clock});
    return 0;
}

static int tear_down(G_GNUC_UNUSED void **state) {
    node_loop_free(page.loop);
    rig_finish();
    return 0;
}

static const char *run(Body *script) {
    node_loop_run_main(page.loop, saying("main", script));
    return rig.log->str;
}

static void queue_both(void) {
    microtask("micro", NULL);
    tick("tick", NULL);
}

static void queue_nested(void) {
    microtask("outer", queue_both);
    tick("first", queue_both);
}

static void all_ticks_and_all_microtasks_take_turns(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(queue_nested), "main first tick outer micro micro tick");
}

static void queue_for_each_phase(void) {
    timer(1, "timer", NULL);
    node_loop_queue_close(page.loop, saying("close", NULL));
    immediate("immediate", NULL);
    block(5);
}

static void read_then_queue(void) {
    read_file("read", queue_for_each_phase);
}

static void a_turn_goes_poll_check_close_timers(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(read_then_queue), "main read immediate close timer");
    g_autofree char *letters = phases();
    assert_string_equal(letters, "MTPOCXT");
    assert_int_equal(count_records(RECORD_RACE), 0);
}

static void start_as_module(void) {
    node_loop_main_is_module(page.loop, true);
    queue_for_each_phase();
    queue_both();
}

static void a_module_runs_as_a_microtask_of_the_poll_phase(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(start_as_module), "main micro tick immediate close timer");
}

static void race(void) {
    immediate("immediate", NULL);
    timer(1, "timer", NULL);
}

static void the_timer_wins_the_race_and_the_trace_marks_it(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(race), "main timer immediate");
    assert_int_equal(count_records(RECORD_RACE), 1);
}

static void race_and_block(void) {
    race();
    block(40);
}

static void an_overdue_timer_is_in_no_race(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(race_and_block), "main timer immediate");
    assert_int_equal(count_records(RECORD_RACE), 0);
}

static void set_timers_far_apart(void) {
    timer(10, "A", queue_both);
    timer(15, "B", NULL);
    block(100);
    timer(10, "C", NULL);
    block(100);
}

static void a_due_list_is_drained_before_the_next(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(set_timers_far_apart), "main A tick micro C B");
}

static void drift(void) {
    block(0.001);
}

static void clear_first(void) {
    node_loop_cancel(page.loop, 1);
}

static void beat_until_timeout(void) {
    node_loop_set_timer(page.loop, ++page.last_handle, saying("beat", drift), 100 * MILLISECOND,
                        true);
    block(0.3);
    timer(300, "stop", clear_first);
}

static void timers_that_are_set_together_start_together(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(beat_until_timeout), "main beat beat stop");
    assert_true(now_ms() >= 300.3);
}

static void set_without_refs(void) {
    node_loop_set_ref(page.loop, timer(10, "early", NULL), false);
    node_loop_set_ref(page.loop, timer(30, "late", NULL), false);
    timer(20, "kept", NULL);
}

static void a_timer_without_a_ref_runs_only_while_the_loop_lives(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(set_without_refs), "main early kept");
    assert_true(node_loop_run_before_exit(page.loop, saying("revive", read_then_queue)));
    assert_false(node_loop_run_before_exit(page.loop, saying("again", NULL)));
}

static void set_immediates(void) {
    immediate("doomed", NULL);
    immediate("outer", queue_for_each_phase);
    immediate("sibling", NULL);
    clear_first();
}

static void a_nested_immediate_waits_for_the_next_turn(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(set_immediates), "main outer sibling close timer immediate");
}

static void queue_and_throw(void) {
    tick("tick", NULL);
    fail_in_callback();
}

static void set_throwing_timers(void) {
    timer(5, "thrower", queue_and_throw);
    timer(5, "last", queue_and_throw);
    timer(6, "other", NULL);
    block(10);
}

static void an_exception_skips_the_drain_within_a_list(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(set_throwing_timers), "main thrower last tick tick other");
}

static void echo(void) {
    if (++page.count < 1500)
        node_loop_queue_message(page.loop, 1, true, saying("", echo));
}

static void expect_a_thousand(void) {
    assert_int_equal(page.count, 1001);
}

static void flood_a_port(void) {
    node_loop_new_port(page.loop);
    echo();
    immediate("immediate", expect_a_thousand);
}

static void a_port_delivers_a_thousand_messages_a_turn(G_GNUC_UNUSED void **state) {
    assert_contains(run(flood_a_port), "immediate");
    assert_int_equal(page.count, 1500);
}

static void post_to_a_new_port(void) {
    node_loop_queue_message(page.loop, node_loop_new_port(page.loop), true,
                            saying("message", NULL));
    immediate("immediate", NULL);
}

static void read_then_post(void) {
    read_file("read", post_to_a_new_port);
}

static void a_port_made_in_the_poll_phase_waits_for_the_next(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(read_then_post), "main read immediate message");
}

static void set_timers_slowly(void) {
    immediate("immediate", NULL);
    timer(1, "A", NULL);
    block(2);
    timer(1, "B", NULL);
}

static void set_them_from_a_tick(void) {
    tick("tick", set_timers_slowly);
}

static void start_with_a_timer(void) {
    timer(1, "timer", page.count++ ? set_timers_slowly : set_them_from_a_tick);
}

static void only_the_last_drain_can_prolong_the_timers_phase(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(start_with_a_timer), "main timer tick A immediate B");
    g_string_truncate(rig.log, 0);
    assert_string_equal(run(start_with_a_timer), "main timer immediate A B");
}

static void set_another_immediate(void) {
    if (++page.count < 50000)
        immediate("", set_another_immediate);
}

static void a_flood_of_turns_is_folded(G_GNUC_UNUSED void **state) {
    run(set_another_immediate);
    assert_int_equal(page.count, 50000);
    assert_in_range(trace_count(rig.trace), 300, 5000);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(all_ticks_and_all_microtasks_take_turns),
        TEST(a_turn_goes_poll_check_close_timers),
        TEST(a_module_runs_as_a_microtask_of_the_poll_phase),
        TEST(the_timer_wins_the_race_and_the_trace_marks_it),
        TEST(an_overdue_timer_is_in_no_race),
        TEST(a_due_list_is_drained_before_the_next),
        TEST(timers_that_are_set_together_start_together),
        TEST(a_timer_without_a_ref_runs_only_while_the_loop_lives),
        TEST(a_nested_immediate_waits_for_the_next_turn),
        TEST(an_exception_skips_the_drain_within_a_list),
        TEST(a_port_delivers_a_thousand_messages_a_turn),
        TEST(a_port_made_in_the_poll_phase_waits_for_the_next),
        TEST(only_the_last_drain_can_prolong_the_timers_phase),
        TEST(a_flood_of_turns_is_folded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
