/* The window as a desktop app: what it remembers, and what it lives through. */
#include "app/tests/live_screen.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { DARK_GROUND = 0x0F1219, LIGHT_GROUND = 0xE6E9F0 };

static bool has_bad_news(void) {
    const char *notice = landmark(LANDMARK_NOTICE, 0);
    return is_on_screen(notice) && screen_count(on_screen(notice), FROZEN) > 0;
}

static void size_scale_and_theme_are_remembered(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) first = desktop_start(NULL, false);
    assert_int_equal(screen_pixel(2, 2), DARK_GROUND);
    xdotool("key", "ctrl+t", "ctrl+equal");
    xdotool("getwindowfocus", "windowsize", "--sync", "1000", "600");
    WAIT_UNTIL(screen_pixel(2, 2) == LIGHT_GROUND);
    desktop_quit(first);

    g_autoptr(Program) second = desktop_start(NULL, true);
    Region window = on_screen(PLACE_OF_PICTURE);
    assert_true(window.width == 1000 && window.height == 600);
    WAIT_UNTIL(screen_pixel(window.x, window.y) == LIGHT_GROUND);
    assert_int_equal(screen_pixel(window.x - 1, window.y - 1), 0);
    desktop_quit(second);
    g_autofree char *saved = NULL;
    g_file_get_contents(scratch_path("config/loopscope/settings.ini"), &saved, NULL, NULL);
    assert_contains(saved, "scale=1.125");
}

static void it_has_its_icon_and_class(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_start(NULL, false);
    g_autoptr(Program) properties =
        program_run(.program = "xprop", .args = ARGS("-name", "loopscope"),
                    .environment = ARGS(desktop_display(), "LC_ALL=C.UTF-8"));
    desktop_quit(app);
    assert_contains(properties->out, "WM_CLASS(STRING) = \"loopscope\", \"loopscope\"");
    assert_contains(properties->out, "Icon (128 x 128)");
}

static void a_run_is_saved_on_ctrl_c_and_plays_again(G_GNUC_UNUSED void **state) {
    const char *trace = scratch_path("run.json");
    g_autoptr(Program) live = desktop_open(
        page_with("<button></button><script>console.log('hi')</script>"), "--trace", trace);
    WAIT_UNTIL(screen_count(PAGE, BUTTON));
    kill(live->pid, SIGINT);
    assert_status(program_wait(live), 128 + SIGINT);
    g_autoptr(Program) saved = desktop_open(trace);
    WAIT_UNTIL(screen_count(PAGE, BUTTON));
    desktop_quit(saved);
    assert_string_equal(saved->out, "hi\n");
}

static void an_error_is_shown_and_the_window_lives_until_its_time(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("broken.js", "\nlet = = 1;");
    g_autoptr(Program) app = desktop_open(script);
    WAIT_UNTIL(screen_count(on_screen(control(ACTION_CODE)), FROZEN) > 0 && has_bad_news());
    desktop_quit(app);
    assert_status(app, 1);
    assert_contains(app->err, "broken.js:2: ");
    g_autoptr(Program) timed = program_run(.args = ARGS(script, "--for", "300", "--host", "both"),
                                           .environment = ARGS(desktop_display()));
    assert_status(timed, 1);
}

static void a_crash_is_told_before_an_offer_of_a_folder(G_GNUC_UNUSED void **state) {
    scratch_write("site/lib.js", "");
    g_autoptr(Program) app =
        desktop_open(scratch_write("site/demo/page.html", "Hi<script src=../lib.js></script>"));
    on_screen(control(ACTION_WIDEN_ROOT));
    pid_t page = child_of(app->pid);
    assert_true(page > 0);
    kill(page, SIGKILL);
    WAIT_UNTIL(has_bad_news());
    desktop_quit(app);
}

static void a_crashed_page_keeps_its_picture_and_restarts(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(page_with("<button onclick='console.log(`alive`)'>"));
    WAIT_UNTIL(screen_count(PAGE, BUTTON));
    assert_false(has_bad_news());
    pid_t page = child_of(app->pid);
    assert_true(page > 0);
    kill(page, SIGKILL);
    WAIT_UNTIL(has_bad_news());
    assert_true(screen_count(PAGE, BUTTON) > 0);

    xdotool("key", "F5");
    WAIT_UNTIL(!is_on_screen(landmark(LANDMARK_NOTICE, 0)) && screen_count(PAGE, BUTTON));
    desktop_click_color(PAGE, BUTTON);
    program_wait_for_output(app, "alive");
    desktop_quit(app);
    assert_status(app, 0);
    assert_contains(app->err, "The page was killed");
}

static int count_entries(pid_t process, const char *folder) {
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, folder);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    int count = 0;
    while (g_dir_read_name(entries))
        count++;
    return count;
}

static long resident_kb(pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process);
    g_autofree char *status = NULL;
    assert_true(g_file_get_contents(path, &status, NULL, NULL));
    return strtol(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL, 10);
}

/* Most of these pages are replaced while they load. The last is seen to run. */
static void restart_fifty_times(Program *app, int round) {
    g_autofree char *word = g_strdup_printf("round %d.", round);
    g_autofree char *script = g_strdup_printf("console.log('%s')", word);
    xdotool("key", "--repeat", "49", "--delay", "4", "F5");
    scratch_write("round.js", script);
    xdotool("key", "F5");
    program_wait_for_output(app, word);
}

static void restarts_leave_memory_and_descriptors_flat(G_GNUC_UNUSED void **state) {
    scratch_write("round.js", "");
    g_autoptr(Program) app = desktop_open(page_with("<script src=round.js></script>"));
    restart_fifty_times(app, 0);
    int descriptors = count_entries(app->pid, "fd");
    G_GNUC_UNUSED long memory_kb = resident_kb(app->pid);
    for (int round = 1; round <= 10; round++)
        restart_fifty_times(app, round);
    WAIT_UNTIL(count_entries(app->pid, "fd") <= descriptors);
#ifndef __SANITIZE_ADDRESS__ /* which holds on to freed memory, and finds leaks itself */
    assert_in_range(resident_kb(app->pid), 0, memory_kb + 4096);
#endif
    desktop_quit(app);
    assert_status(app, 0);
}

static void with_no_display_it_says_so(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = loopscope("crunch");
    assert_status(app, 2);
    assert_contains(app->err, "there is no display");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_scale_and_theme_are_remembered),
        cmocka_unit_test(it_has_its_icon_and_class),
        cmocka_unit_test(a_run_is_saved_on_ctrl_c_and_plays_again),
        cmocka_unit_test(an_error_is_shown_and_the_window_lives_until_its_time),
        cmocka_unit_test(a_crash_is_told_before_an_offer_of_a_folder),
        cmocka_unit_test(a_crashed_page_keeps_its_picture_and_restarts),
        cmocka_unit_test(restarts_leave_memory_and_descriptors_flat),
        cmocka_unit_test(with_no_display_it_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
