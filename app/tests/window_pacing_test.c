/* The swap is the page's rendering opportunity. A busy machine only makes frames late, so these
   tests look for a stretch at the right rate, and hold that the whole run was never faster. */
#include "app/tests/json_lines.h"
#include "app/tests/live_screen.h"

#include "engine/base/nanos.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define WITH_VSYNC SOURCE_DIR "/app/tests/with-vsync.sh"
static const char app_path[] = LOOPSCOPE_PROGRAM;

/* Prints its mean rate and ends, once five frames in a row have come at about `hz`. */
static const char *script_that_waits_for(int hz) {
    g_autofree char *script =
        g_strdup_printf("const times = [];"
                        "requestAnimationFrame(function frame(time) {"
                        "  const rate = frames => 1000 * frames / (time - times.at(-1 - frames));"
                        "  if (times.push(time) > 30 && Math.abs(rate(5) / %d - 1) < 0.15)"
                        "    console.log('mean', rate(times.length - 1));"
                        "  else requestAnimationFrame(frame);"
                        "});",
                        hz);
    return scratch_write("rate.js", script);
}

static void check_rate(const Program *run, const char *vsync, int hz) {
    assert_status(run, 0);
    assert_contains(run->out, vsync);
    g_autoptr(Program) replay = loopscope("run", "rate.json");
    assert_contains(replay->out, "mean ");
    assert_in_range(strtol(replay->out + strlen("mean "), NULL, 10), 1, hz * 11 / 10);
}

#define MEASURE(hz)                                                                                \
    "measure", script_that_waits_for(hz), "--window", "--json", "--trace", "rate.json"

static void frames_come_at_the_rate_of_the_display(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) slow =
        program_run(.program = WITH_VSYNC, .args = ARGS("30", app_path, MEASURE(30)));
    check_rate(slow, "\"vsync\": \"display\", \"refresh_hz\": 30", 30);
    g_autoptr(Program) usual =
        program_run(.program = WITH_VSYNC, .args = ARGS("60", app_path, MEASURE(60)));
    check_rate(usual, "\"vsync\": \"display\", \"refresh_hz\": 60", 60);
}

static void where_swaps_do_not_block_a_timer_paces_them(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = program_run(.args = ARGS(MEASURE(20), "--hz", "20"),
                                         .environment = ARGS(desktop_display()));
    check_rate(run, "\"vsync\": \"timer\", \"refresh_hz\": 20", 20);
}

static void hz_sets_the_rate_on_a_display_with_another(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        program_run(.program = WITH_VSYNC, .args = ARGS("30", app_path, MEASURE(75), "--hz", "75"));
    check_rate(run, "\"vsync\": \"timer\", \"refresh_hz\": 75", 75);
}

static void a_lesson_gets_the_rate_that_it_asks_for(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        program_run(.program = WITH_VSYNC, .args = ARGS("144", app_path, "measure", "animation/raf",
                                                        "--window", "--for", "200"));
    assert_contains(run->out, "real clock, 60 Hz vsync from a timer\n");
}

#define ON_STAND_IN(...) ARGS(desktop_display(), "LD_PRELOAD=" DISPLAY_STAND_IN, __VA_ARGS__)

/* The whole run lies within the first swap. */
static void a_covered_window_hides_no_drop(G_GNUC_UNUSED void **state) {
    scratch_write("cover", "");
    const char *page = scratch_write(
        "freeze.js",
        "requestAnimationFrame(function frame() { requestAnimationFrame(frame); });"
        "setTimeout(() => { for (const end = Date.now() + 500; Date.now() < end;); }, 100);");
    g_autoptr(Program) run =
        program_run(.args = ARGS("measure", page, "--window", "--json", "--for", "800"),
                    .environment = ON_STAND_IN("DISPLAY_COVER=cover"));
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_string_equal(text_at(lines, "0.vsync"), "timer");
    /* Of 30 and 48. */
    assert_between(number_at(lines, "0.frames.dropped"), 15, 49);
    assert_between(number_at(lines, "0.frames.wanted"), 24, 49);
}

static void a_report_says_that_the_window_was_covered_for_a_part(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "part.js", "let count = 0; requestAnimationFrame(function frame() {"
                   "  requestAnimationFrame(frame); if (++count === 20) throw 1; });");
    g_autoptr(Program) run = program_start(
        &(ProgramSetup){.args = ARGS("measure", page, "--window", "--json", "--for", "3000"),
                        .environment = ON_STAND_IN("DISPLAY_COVER=later")});
    /* The page's error tells that it has had some frames. */
    program_wait_for_error(run, "Uncaught");
    scratch_write("later", "");
    g_autoptr(json_t) lines = json_lines(program_wait(run)->out);
    assert_string_not_equal(text_at(lines, "0.pacing.0.vsync"), text_at(lines, "0.pacing.1.vsync"));
}

static void wayland_is_told_the_app_id(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = program_run(.program = WITH_VSYNC,
                                         .args = ARGS("60", "env", "WAYLAND_DEBUG=1", app_path,
                                                      scratch_write("empty.js", ""), "--for", "1"));
    assert_contains(run->err, "set_app_id(\"loopscope\")");
}

static Nanos cpu_time_of(pid_t process) {
    clockid_t clock = 0;
    struct timespec time;
    assert_true(process > 0 && clock_getcpuclockid(process, &clock) == 0);
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static Nanos cpu_time_in_a_second(pid_t app) {
    Nanos before = cpu_time_of(app) + cpu_time_of(child_of(app));
    g_usleep(G_USEC_PER_SEC);
    return cpu_time_of(app) + cpu_time_of(child_of(app)) - before;
}

static void with_nothing_moving_app_and_page_sleep(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app =
        desktop_open(page_with("<button></button><script>setTimeout(() => {}, 1e9);"
                               "document.body.animate({ opacity: [0, 1] }, 500)</script>"));
    WAIT_UNTIL(screen_count(PAGE, BUTTON));
    WAIT_UNTIL(cpu_time_in_a_second(app->pid) < SECOND / 50);
    desktop_quit(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_come_at_the_rate_of_the_display),
        cmocka_unit_test(where_swaps_do_not_block_a_timer_paces_them),
        cmocka_unit_test(hz_sets_the_rate_on_a_display_with_another),
        cmocka_unit_test(a_lesson_gets_the_rate_that_it_asks_for),
        cmocka_unit_test(a_covered_window_hides_no_drop),
        cmocka_unit_test(a_report_says_that_the_window_was_covered_for_a_part),
        cmocka_unit_test(wayland_is_told_the_app_id),
        cmocka_unit_test(with_nothing_moving_app_and_page_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
