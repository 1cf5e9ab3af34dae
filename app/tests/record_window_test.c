/* Record and the still, in the real window. */
#include "app/tests/desktop.h"
#include "app/tests/footage.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GREEN = 0x20C040, BLUE = 0x0000FF };
enum { RECORDING = 0xFF5C6C, PROGRESS = 0x3ECB96, TOAST = 0xE9ECF4 };

#define PAGE control(ACTION_PAGE)
#define TOOLBAR on_screen(landmark(LANDMARK_TOOLBAR, 0))

static char *videos, *pictures, *usual_path;

static int use_new_folders(G_GNUC_UNUSED void **state) {
    static int count;
    videos = g_strdup_printf("%s/my videos %d", scratch_folder(), ++count);
    pictures = g_strdup_printf("%s/my pictures %d", scratch_folder(), count);
    g_autofree char *text =
        g_strdup_printf("XDG_VIDEOS_DIR=\"%s\"\nXDG_PICTURES_DIR=\"%s\"\n", videos, pictures);
    scratch_write("config/user-dirs.dirs", text);
    usual_path = g_strdup(g_getenv("PATH"));
    desktop_display();
    return 0;
}

static int restore_path(G_GNUC_UNUSED void **state) {
    g_setenv("PATH", usual_path, TRUE);
    g_free(usual_path);
    g_free(videos);
    g_free(pictures);
    return 0;
}

static void use_ffmpeg_script(const char *script) {
    g_setenv("PATH", usual_path, TRUE);
    g_setenv("PATH", path_with_ffmpeg_script(script) + strlen("PATH="), TRUE);
}

/* One that has been written, or NULL. */
static const char *file_in(const char *folder, const char *ending) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat file;
        if (g_str_has_suffix(name, ending) && stat(path, &file) == 0 && file.st_size > 0)
            return g_intern_string(path);
    }
    return NULL;
}

static int count_files(const char *folder) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (files && g_dir_read_name(files))
        count++;
    return count;
}

/* A point that the pointer, in the middle of the page, leaves in view. */
static Region beside_pointer(Region page) {
    return region_within(page, (Region){page.width / 4, page.height / 2, 1, 1});
}

static void wait_for_page(uint32_t color) {
    WAIT_UNTIL(screen_count(beside_pointer(on_screen(PAGE)), color));
}

static bool shows_page(const Footage *footage, size_t frame, uint32_t color) {
    return footage_count_color(footage, frame, beside_pointer(in_video(PAGE)), color, 8);
}

/* It is green until it is clicked. A small window makes a small video. */
static Program *open_page(void) {
    const char *page = scratch_write(
        "page.html", "<body style='margin:0'><div id=box style='height:600px; background:#20c040'>"
                     "</div><script>box.onclick = () => box.style.background = 'blue';</script>");
    Program *app = desktop_open(page, "--size", "640x360");
    wait_for_page(GREEN);
    return app;
}

static void click_page(void) {
    desktop_click(on_screen(PAGE));
    wait_for_page(BLUE);
}

static Program *open_page_and_record(void) {
    Program *app = open_page();
    xdotool("key", "F9");
    WAIT_UNTIL(screen_count(TOOLBAR, RECORDING));
    return app;
}

static void a_take_shows_what_the_user_did_and_is_encoded_afterwards(G_GNUC_UNUSED void **state) {
    use_ffmpeg_script("touch encoding; exec \"$real\" \"$@\"");
    gint64 before_start = g_get_monotonic_time();
    g_autoptr(Program) app = open_page_and_record();
    gint64 after_start = g_get_monotonic_time();
    click_page();
    xdotool("key", "F5");
    wait_for_page(GREEN);
    assert_false(g_file_test(scratch_path("encoding"), G_FILE_TEST_EXISTS));
    gint64 before_stop = g_get_monotonic_time();
    xdotool("key", "F9");
    WAIT_UNTIL(!screen_count(TOOLBAR, RECORDING));
    gint64 after_stop = g_get_monotonic_time();
    WAIT_UNTIL(file_in(videos, ".mp4"));
    desktop_quit(app);
    assert_status(app, 0);
    assert_contains(app->err, file_in(videos, ".mp4"));
    assert_int_equal(count_files(videos), 1);

    g_autoptr(Footage) video = footage_decode(file_in(videos, ".mp4"));
    assert_contains(video->facts, "\nwidth=640\nheight=360\n");
    assert_in_range(video->count + 2, (before_stop - after_start) * 60 / G_USEC_PER_SEC / 2,
                    (after_stop - before_start) * 60 / G_USEC_PER_SEC + 4);
    assert_true(shows_page(video, 0, GREEN));
    size_t clicked = 0;
    while (!shows_page(video, clicked, BLUE))
        clicked++;
    Region pointer = {region_middle_x(in_video(PAGE)), region_middle_y(in_video(PAGE)), 8, 12};
    assert_true(footage_count_color(video, clicked, pointer, BLUE, 60) < 70);
    assert_true(shows_page(video, video->count - 1, GREEN));
    assert_int_equal(
        footage_count_color(video, clicked, in_video(landmark(LANDMARK_TOOLBAR, 0)), RECORDING, 30),
        0);
}

static bool is_last_step_blue(void) {
    xdotool("key", "End");
    return screen_count(WHOLE_SCREEN, BLUE) > 1000;
}

static void a_take_follows_the_steps_and_survives_closing(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "later.html", "<p>Hello<script>setTimeout(() => { document.body.style.background = 'blue';"
                      "console.log('blue'); }, 100);</script>");
    g_autoptr(Program) app = desktop_open(page, "--steps", "--size", "640x360");
    program_wait_for_output(app, "blue");
    xdotool("key", "F9");
    WAIT_UNTIL(screen_count(TOOLBAR, RECORDING));
    WAIT_UNTIL(is_last_step_blue());
    desktop_quit(app);
    assert_status(app, 0);
    assert_non_null(file_in(videos, ".mp4"));
    g_autoptr(Footage) video = footage_decode(file_in(videos, ".mp4"));
    assert_int_equal(footage_count_color(video, 0, footage_whole(video), BLUE, 8), 0);
    assert_true(footage_count_color(video, video->count - 1, footage_whole(video), BLUE, 8) > 1000);
}

static void a_still_is_the_screen_and_replaces_no_file(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = open_page();
    enum { NAMES_TAKEN = 300 };
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    for (int second = 0; second < NAMES_TAKEN; second++) {
        g_autoptr(GDateTime) time = g_date_time_add_seconds(now, second);
        g_autofree char *name = g_date_time_format(time, "/loopscope-%Y-%m-%d-%H%M%S.png");
        g_autofree char *path = g_strconcat(strrchr(pictures, '/') + 1, name, NULL);
        scratch_write(path, "an earlier picture");
    }
    click_page();
    Region window = on_screen(PLACE_OF_PICTURE), spot = beside_pointer(on_screen(PAGE));
    xdotool("key", "F12");
    WAIT_UNTIL(file_in(pictures, "-2.png"));
    WAIT_UNTIL(screen_count(on_screen(landmark(LANDMARK_TOAST, 0)), TOAST) > 1000);
    desktop_quit(app);
    assert_int_equal(count_files(pictures), NAMES_TAKEN + 1);
    assert_contains(app->err, file_in(pictures, "-2.png"));
    g_autoptr(Footage) still = footage_decode(file_in(pictures, "-2.png"));
    assert_contains(still->facts, "\nwidth=640\nheight=360\n");
    assert_int_equal(footage_pixel(still, 0, spot.x - window.x, spot.y - window.y), BLUE);
}

/* The app has ended. */
static void assert_kept_as_a_trace(const Program *app, const char *cause) {
    g_setenv("PATH", usual_path, TRUE);
    const char *trace = file_in(videos, ".json");
    assert_non_null(trace);
    assert_int_equal(count_files(videos), 1);
    assert_contains(app->err, cause);
    assert_contains(app->err, trace);
    g_autoptr(Footage) still = record("again.png", trace, "--size", "640x360");
    assert_true(shows_page(still, 0, BLUE));
}

static void assert_take_fails(const char *cause) {
    g_autoptr(Program) app = open_page_and_record();
    click_page();
    xdotool("key", "F9");
    WAIT_UNTIL(file_in(videos, ".json"));
    desktop_quit(app);
    assert_status(app, 0);
    assert_kept_as_a_trace(app, cause);
}

static void without_ffmpeg_a_take_is_kept_as_a_trace(G_GNUC_UNUSED void **state) {
    g_autofree char *program = g_find_program_in_path("xdotool");
    assert_int_equal(symlink(program, scratch_path("xdotool")), 0);
    g_setenv("PATH", scratch_folder(), TRUE);
    assert_take_fails("needs the ffmpeg program");
}

static void use_ffmpeg_lacking(const char *encoders) {
    g_setenv("PATH", path_with_ffmpeg_lacking(encoders) + strlen("PATH="), TRUE);
}

static void without_libx264_a_take_is_still_a_video(G_GNUC_UNUSED void **state) {
    use_ffmpeg_lacking("libx264");
    g_autoptr(Program) app = open_page_and_record();
    click_page();
    desktop_quit(app);
    assert_contains(app->err, "has no working libx264, so ");
    assert_non_null(file_in(videos, ".mp4"));
    g_autoptr(Footage) video = footage_decode(file_in(videos, ".mp4"));
    assert_true(shows_page(video, video->count - 1, BLUE));
}

static void with_no_encoder_the_user_hears_of_it_at_the_start(G_GNUC_UNUSED void **state) {
    use_ffmpeg_lacking("lib*|mpeg4");
    g_autoptr(Program) app = open_page_and_record();
    WAIT_UNTIL(is_on_screen(landmark(LANDMARK_TOAST, 0)));
    assert_true(screen_count(TOOLBAR, RECORDING));
    click_page();
    desktop_quit(app);
    assert_kept_as_a_trace(app, "kept only as a trace: this ffmpeg has no working encoder");
}

static void an_ffmpeg_that_comes_during_a_take_makes_its_video(G_GNUC_UNUSED void **state) {
    use_ffmpeg_lacking("lib*|mpeg4");
    g_autoptr(Program) app = open_page_and_record();
    WAIT_UNTIL(is_on_screen(landmark(LANDMARK_TOAST, 0)));
    use_ffmpeg_script("exec \"$real\" \"$@\"");
    desktop_quit(app);
    assert_contains(app->err, "kept only as a trace");
    assert_non_null(file_in(videos, ".mp4"));
}

static void on_a_full_disk_a_take_is_kept_as_a_trace(G_GNUC_UNUSED void **state) {
    use_ffmpeg_script("exec \"$real\" \"$@\" 3>/dev/full");
    assert_take_fails("No space left on device");
}

static void the_encoding_can_be_cancelled(G_GNUC_UNUSED void **state) {
    use_ffmpeg_script("touch stalled; exec sleep 600");
    g_autoptr(Program) app = open_page_and_record();
    click_page();
    xdotool("key", "F9");
    WAIT_UNTIL(g_file_test(scratch_path("stalled"), G_FILE_TEST_EXISTS));
    WAIT_UNTIL(screen_count(TOOLBAR, PROGRESS));
    xdotool("key", "shift+F9");
    WAIT_UNTIL(!screen_count(TOOLBAR, PROGRESS));
    desktop_quit(app);
    assert_kept_as_a_trace(app, "cancelled");
}

static void an_interrupt_keeps_the_take_as_a_trace(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = open_page_and_record();
    click_page();
    kill(app->pid, SIGINT);
    assert_status(program_wait(app), 128 + SIGINT);
    assert_kept_as_a_trace(app, "interrupted");
}

#define window_test(name) cmocka_unit_test_setup_teardown(name, use_new_folders, restore_path)

static void a_covered_window_does_not_hold_up_the_encoding(G_GNUC_UNUSED void **state) {
    use_ffmpeg_script("case $* in *rawvideo*) touch cover; sleep 3;; esac; exec \"$real\" \"$@\"");
    const char *const settings[][2] = {
        {"LD_PRELOAD", DISPLAY_STAND_IN}, {"DISPLAY_COVER", "cover"}, {"LOOPSCOPE_LOG_SWAPS", "1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    g_autoptr(Program) app = open_page_and_record();
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_unsetenv(settings[i][0]);
    click_page();
    xdotool("key", "F9");
    gint64 stopped = g_get_monotonic_time();
    WAIT_UNTIL(file_in(videos, ".mp4"));
    gint64 seconds = (g_get_monotonic_time() - stopped) / G_USEC_PER_SEC;
    unlink(scratch_path("cover"));
    desktop_quit(app);

    /* One finds the cover, one may answer the key, and one shows the news. */
    g_auto(GStrv) between_stalls = g_regex_split_simple("swap \\d+ \\d{7} ", app->err, 0, 0);
    assert_in_range(g_strv_length(between_stalls) - 1, 1, 3 + seconds / 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        window_test(a_take_shows_what_the_user_did_and_is_encoded_afterwards),
        window_test(a_covered_window_does_not_hold_up_the_encoding),
        window_test(a_take_follows_the_steps_and_survives_closing),
        window_test(a_still_is_the_screen_and_replaces_no_file),
        window_test(without_ffmpeg_a_take_is_kept_as_a_trace),
        window_test(an_ffmpeg_that_comes_during_a_take_makes_its_video),
        window_test(without_libx264_a_take_is_still_a_video),
        window_test(with_no_encoder_the_user_hears_of_it_at_the_start),
        window_test(on_a_full_disk_a_take_is_kept_as_a_trace),
        window_test(the_encoding_can_be_cancelled),
        window_test(an_interrupt_keeps_the_take_as_a_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
