/* The browser's loop, on a clock that only the tests move. */
#include "engine/loop/browser_loop.h"
#include "engine/tests/rig.h"

static struct {
    BrowserLoop *loop;
    Handle handle;
    unsigned count, paints, long_tasks;
    Rank rank;
} page;

static Handle timer(int ms, const char *word, Body *body) {
    return browser_loop_set_timer(page.loop, saying(word, body), ms, false);
}

static Handle task(Rank rank, const char *word, Body *body) {
    return browser_loop_post_task(page.loop, (Job){saying(word, body), .kind = JOB_POST_TASK}, rank,
                                  0);
}

static Handle frame(const char *word, Body *body) {
    return browser_loop_request_animation_frame(page.loop, saying(word, body));
}

static void click_at(double ms, Body *body) {
    browser_loop_queue_task(page.loop, (Job){saying("click", body), .kind = JOB_INPUT}, RANK_INPUT,
                            nanos_from_ms(ms));
}

static void say_time(void) {
    g_autofree char *time = g_strdup_printf("%.0f", now_ms());
    say(time);
}

static void paint(G_GNUC_UNUSED void *context) {
    say("paint");
    page.paints++;
}

static void note_long_task(G_GNUC_UNUSED void *context, G_GNUC_UNUSED Nanos start,
                           G_GNUC_UNUSED Nanos duration) {
    page.long_tasks++;
}

static int set_up(G_GNUC_UNUSED void **state) {
    rig_start(HOST_BROWSER, 10 * SECOND);
    memset(&page, 0, sizeof page);
    page.loop = browser_loop_new(
        &(BrowserLoopOptions){.loop = rig.loop, .paint = paint, .long_task = note_long_task});
    return 0;
}

static int tear_down(G_GNUC_UNUSED void **state) {
    browser_loop_free(page.loop);
    rig_finish();
    return 0;
}

static const char *run(Body *script) {
    task(RANK_NORMAL, "", script);
    while (browser_loop_turn(page.loop))
        continue;
    return rig.log->str;
}

static void queue_microtask(void) {
    microtask("micro", NULL);
}

static void queue_one_of_each(void) {
    frame("frame", NULL);
    timer(0, "timer", NULL);
    microtask("outer", queue_microtask);
    microtask("sibling", NULL);
}

static void microtasks_drain_then_tasks_run_then_a_frame_is_painted(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(queue_one_of_each), "outer sibling micro timer frame paint");
    assert_false(loop_ran_out_of_time(rig.loop));
}

static void set_timers_due_together(void) {
    timer(5, "first", queue_microtask);
    timer(5, "second", NULL);
}

static void a_microtask_runs_between_two_timers_due_together(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(set_timers_due_together), "first micro second");
}

static void dispatch_from_script(void) {
    loop_enter_script(rig.loop);
    queue_microtask();
    loop_checkpoint(rig.loop);
    say("dispatched");
    loop_leave_script(rig.loop);
    loop_checkpoint(rig.loop);
    say("returned");
}

static void no_checkpoint_happens_while_a_script_is_on_the_stack(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(dispatch_from_script), "dispatched micro returned");
}

static void chain_timers(void) {
    say_time();
    if (++page.count < 9)
        timer(0, "", chain_timers);
}

static void the_seventh_nested_timer_waits_4_ms(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(chain_timers), "0 0 0 0 0 0 0 4 8");
}

static void overtake_a_due_timer(void) {
    timer(50, "overdue", NULL);
    block(60);
    timer(0, "new", NULL);
}

static void a_new_timer_without_delay_beats_an_overdue_one(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(overtake_a_due_timer), "new overdue");
}

static void cancel_timer(void) {
    browser_loop_cancel(page.loop, HANDLE_TIMER, page.handle);
}

static void set_doomed_timer(void) {
    timer(5, "first", cancel_timer);
    page.handle = timer(5, "doomed", NULL);
    timer(5, "last", cancel_timer);
}

static void a_timer_can_clear_another_that_is_already_due(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(set_doomed_timer), "first last");
}

static void beat(void) {
    say_time();
    if (++page.count == 2)
        block(35);
    if (page.count == 5)
        cancel_timer();
}

static void set_interval(void) {
    page.handle = browser_loop_set_timer(page.loop, saying("", beat), 10, true);
}

static void an_interval_fires_once_after_a_stall_and_rejoins_its_grid(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(set_interval), "10 20 55 60 70");
}

static void cancel_and_request(void) {
    browser_loop_cancel(page.loop, HANDLE_FRAME, page.handle);
    frame("next", say_time);
    queue_microtask();
}

static void request_frames(void) {
    frame("first", cancel_and_request);
    page.handle = frame("doomed", NULL);
    frame("last", say_time);
}

static void a_frame_runs_the_callbacks_that_were_there_at_its_start(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(request_frames), "first micro last 17 paint next 33 paint");
}

static void post_every_rank(void) {
    task(policy_rank(PRIORITY_BACKGROUND, false), "background", NULL);
    timer(0, "timer", NULL);
    task(policy_rank(PRIORITY_USER_VISIBLE, false), "visible", NULL);
    Handle raised = task(RANK_BACKGROUND, "raised", NULL);
    task(policy_rank(PRIORITY_USER_VISIBLE, true), "continuation", NULL);
    task(policy_rank(PRIORITY_USER_BLOCKING, false), "blocking", NULL);
    browser_loop_set_rank(page.loop, raised, RANK_BLOCKING);
}

static void tasks_go_by_rank_and_keep_their_age_when_it_changes(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(post_every_rank),
                        "raised blocking continuation timer visible background");
}

static void post_urgent_work(void) {
    task(RANK_BLOCKING, "blocking", NULL);
    frame("frame", NULL);
}

static void click_during_a_long_task(void) {
    timer(0, "timer", NULL);
    click_at(20, post_urgent_work);
    block(60);
}

static void input_goes_first_and_lifts_the_next_frame(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(click_during_a_long_task), "click frame paint blocking timer");
    assert_int_equal(page.long_tasks, 1);
}

static void work_in_chunks(void) {
    block(5);
    browser_loop_request_frame(page.loop);
    if (now_ms() < 1000)
        task(page.rank, "", work_in_chunks);
}

static void ordinary_chunks_let_every_frame_through(G_GNUC_UNUSED void **state) {
    page.rank = RANK_NORMAL;
    run(work_in_chunks);
    assert_in_range(page.paints, 60, 61);
    assert_int_equal(page.long_tasks, 0);
}

static void continuations_let_a_frame_through_every_100_ms(G_GNUC_UNUSED void **state) {
    page.rank = RANK_CONTINUATION;
    run(work_in_chunks);
    assert_in_range(page.paints, 10, 11);
}

static void chain_microtasks(void) {
    block(1);
    loop_beat(rig.loop);
    microtask("", chain_microtasks);
}

static void starve(void) {
    timer(0, "timer", NULL);
    frame("frame", NULL);
    click_at(20, NULL);
    chain_microtasks();
}

static void endless_microtasks_starve_everything_until_time_is_up(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(starve), "");
    assert_true(loop_ran_out_of_time(rig.loop));
    assert_int_equal(now_ms(), 10000);
}

static void say_time_remaining(void) {
    double left = nanos_to_ms(browser_loop_idle_deadline(page.loop)) - now_ms();
    g_autofree char *text = g_strdup_printf("%.0f", left);
    say(browser_loop_is_idle(page.loop) ? text : "late");
}

static void request_idle(void) {
    browser_loop_request_idle(page.loop, saying("idle", say_time_remaining), 0);
}

static void idle_around_a_timer(void) {
    request_idle();
    task(RANK_BACKGROUND, "background", NULL);
    timer(20, "timer", request_idle);
}

static void an_idle_period_ends_at_the_next_timer_or_after_50_ms(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(idle_around_a_timer), "background idle 20 timer idle 50");
}

static void stay_busy(void) {
    block(10);
    if (now_ms() < 100)
        task(RANK_NORMAL, "", stay_busy);
    else
        say("done");
}

static void idle_on_a_busy_page(void) {
    request_idle();
    browser_loop_request_idle(page.loop, saying("impatient", say_time_remaining), 30 * MILLISECOND);
    stay_busy();
}

static void a_busy_page_runs_only_idle_callbacks_that_time_out(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(idle_on_a_busy_page), "impatient late done idle 50");
}

static void read_and_set_timers(void) {
    read_file("read", say_time);
    timer(0, "sooner", NULL);
    timer(2, "later", NULL);
}

static void work_on_the_pool_comes_back_as_a_task(G_GNUC_UNUSED void **state) {
    assert_string_equal(run(read_and_set_timers), "sooner read 1 later");
}

static unsigned rounds;

static bool is_due(G_GNUC_UNUSED void *context, JobKind part) {
    return part != JOB_RESIZE_OBSERVERS || rounds++ < 2;
}

static void say_part(G_GNUC_UNUSED void *context, JobKind part) {
    say(job_kinds[part].name);
    if (part == JOB_ANIMATIONS)
        microtask("microtask", NULL);
    if (part == JOB_SCROLL)
        frame("rAF", NULL);
}

static void say_layout(G_GNUC_UNUSED void *context) {
    say("layout");
}

static void the_parts_of_a_render_step_come_in_the_standards_order(G_GNUC_UNUSED void **state) {
    browser_loop_free(page.loop);
    page.loop = browser_loop_new(&(BrowserLoopOptions){.loop = rig.loop,
                                                       .part_is_due = is_due,
                                                       .run_part = say_part,
                                                       .update_style_and_layout = say_layout,
                                                       .paint = paint});
    browser_loop_request_frame(page.loop);
    while (browser_loop_turn(page.loop))
        continue;
    assert_string_equal(rig.log->str,
                        "resize scroll media-queries animations microtask rAF layout "
                        "resize-observers layout resize-observers layout resize-loop-error layout "
                        "intersections paint");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(microtasks_drain_then_tasks_run_then_a_frame_is_painted),
        TEST(a_microtask_runs_between_two_timers_due_together),
        TEST(no_checkpoint_happens_while_a_script_is_on_the_stack),
        TEST(the_seventh_nested_timer_waits_4_ms),
        TEST(a_new_timer_without_delay_beats_an_overdue_one),
        TEST(a_timer_can_clear_another_that_is_already_due),
        TEST(an_interval_fires_once_after_a_stall_and_rejoins_its_grid),
        TEST(a_frame_runs_the_callbacks_that_were_there_at_its_start),
        TEST(tasks_go_by_rank_and_keep_their_age_when_it_changes),
        TEST(input_goes_first_and_lifts_the_next_frame),
        TEST(ordinary_chunks_let_every_frame_through),
        TEST(continuations_let_a_frame_through_every_100_ms),
        TEST(endless_microtasks_starve_everything_until_time_is_up),
        TEST(an_idle_period_ends_at_the_next_timer_or_after_50_ms),
        TEST(a_busy_page_runs_only_idle_callbacks_that_time_out),
        TEST(work_on_the_pool_comes_back_as_a_task),
        TEST(the_parts_of_a_render_step_come_in_the_standards_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
