/* Which mode code opens in, in the real window, and what it prints meanwhile. */
#include "app/tests/live_screen.h"

#include "app/views/panels/theme.h"
#include "engine/trace/file/trace_file.h"

static const char quiz[] = "setTimeout(() => console.log('timer'), 1000);\n"
                           "Promise.reject(new Error('lost'));\n"
                           "console.log('script');\n";

static bool is_live(void) {
    return is_on_screen(control(ACTION_TIMELINE));
}

static bool is_stepping(void) {
    return is_on_screen(control(ACTION_STEP_TIMELINE));
}

/* The cursor is at the start if Home changes nothing. */
static void assert_at_first_step(void) {
    WAIT_UNTIL(is_stepping() && !is_on_screen(control(ACTION_STOP, .pane = EVERY_PANE)));
    /* The panels move while steps arrive. This makes sure of a picture that has them all. */
    Region speed = on_screen(control(ACTION_SPEED));
    guint usual_speed = screen_hash(speed);
    desktop_click(speed);
    WAIT_UNTIL(screen_hash(speed) != usual_speed);
    Region sentence = on_screen(landmark(LANDMARK_SENTENCE, 0));
    guint opened_at = screen_hash(sentence);
    xdotool("key", "End");
    WAIT_UNTIL(screen_hash(sentence) != opened_at);
    xdotool("key", "Home");
    WAIT_UNTIL(screen_hash(sentence) == opened_at);
}

static void a_quiz_opens_at_its_first_step_and_prints_once(G_GNUC_UNUSED void **state) {
    g_autofree char *page = g_strconcat("<script>", quiz, "</script>", NULL);
    const char *const targets[] = {scratch_write("quiz.js", quiz), scratch_write("quiz.html", page),
                                   "quiz.json"};
    g_autoptr(Program) saving = loopscope("explain", "quiz.js", "--trace", "quiz.json");
    assert_status(saving, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_autoptr(Program) app = desktop_open(targets[i]);
        program_wait_for_output(app, "timer\n");
        assert_at_first_step();
        desktop_quit(app);
        assert_status(app, 1);
        assert_string_equal(app->out, "script\ntimer\n");
        g_auto(GStrv) around_errors = g_strsplit(app->err, "Error: lost", -1);
        assert_int_equal(g_strv_length(around_errors), 2);
    }
}

static void each_save_is_judged_anew_until_the_user_chooses(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app =
        desktop_open(scratch_write("work.js", "console.log('slow'); setTimeout(() => {}, 1e6);"));
    program_wait_for_output(app, "slow\n");
    WAIT_UNTIL(is_live());
    scratch_write("work.js", "console.log('brief');");
    program_wait_for_output(app, "brief\n");
    WAIT_UNTIL(is_stepping());
    desktop_click(on_screen(control(ACTION_SET_MODE, .index = MODE_LIVE)));
    program_wait_for_output(app, "brief\nbrief\n");
    scratch_write("work.js", "setTimeout(() => console.log('kept'), 100);");
    program_wait_for_output(app, "kept\n");
    WAIT_UNTIL(is_live());
    desktop_quit(app);
    assert_string_equal(app->out, "slow\nbrief\nbrief\nkept\n");
}

static void a_timed_window_closes_with_all_its_lines(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write(
        "both.js", "console.log('once'); setTimeout(() => globalThis.process?.exit(7), 20);");
    g_autoptr(Program) app = program_run(.args = ARGS(script, "--for", "400", "--host", "both"),
                                         .environment = ARGS(desktop_display()));
    assert_status(app, 7);
    assert_string_equal(app->out, "once\nonce\n");
}

static void quitting_at_once_prints_the_script_and_nothing_early(G_GNUC_UNUSED void **state) {
    const char *script = "console.log('now');\n"
                         "setTimeout(() => { console.log('late'); process.exit(7); }, 29000);";
    g_autoptr(Program) app = desktop_open(scratch_write("late.cjs", script));
    desktop_quit(app);
    assert_status(app, 0);
    assert_string_equal(app->out, "now\n");
}

static void a_script_that_asks_for_the_real_clock_gets_it(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("real.js", "console.log('once');");
    g_autoptr(Program) app =
        program_run(.args = ARGS(script, "--clock", "real", "--for", "400", "--trace", "real.json"),
                    .environment = ARGS(desktop_display()));
    assert_status(app, 0);
    g_autoptr(Trace) trace = trace_load(scratch_path("real.json"), "real.json", NULL, NULL);
    assert_int_equal(trace_info(trace)->run.clock, CLOCK_KIND_REAL);
}

static void the_repeats_of_an_animation_can_be_shown(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app =
        desktop_open("--steps", scratch_write("ticking.js", "setInterval(() => {}, 500);"));
    Region button = on_screen(control(ACTION_SWITCH_REPEATS));
    Region timeline = on_screen(control(ACTION_STEP_TIMELINE));
    Color task = theme_get(false)->task >> 8;
    xdotool("key", "End");
    WAIT_UNTIL(!is_on_screen(control(ACTION_STOP, .pane = EVERY_PANE)) &&
               screen_count(timeline, task) > 2000);
    guint skipping = screen_hash(timeline);
    xdotool("key", "r");
    WAIT_UNTIL(screen_hash(timeline) != skipping);
    desktop_click(button);
    WAIT_UNTIL(screen_hash(timeline) == skipping);
    desktop_quit(app);
}

int main(void) {
    g_setenv("XDG_DATA_HOME", scratch_path("data"), TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiz_opens_at_its_first_step_and_prints_once),
        cmocka_unit_test(each_save_is_judged_anew_until_the_user_chooses),
        cmocka_unit_test(a_timed_window_closes_with_all_its_lines),
        cmocka_unit_test(quitting_at_once_prints_the_script_and_nothing_early),
        cmocka_unit_test(a_script_that_asks_for_the_real_clock_gets_it),
        cmocka_unit_test(the_repeats_of_an_animation_can_be_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
