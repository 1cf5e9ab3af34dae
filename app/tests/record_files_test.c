/* `record` writes a whole file or none, whatever it is called and whatever goes wrong. */
#include "app/tests/footage.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define EARLIER "an earlier video"
#define SMALL "--size", "160x90"

static const char *page(void) {
    return scratch_write("page.html", "<p>Hello");
}

/* In a folder that holds nothing else. */
static const char *earlier_file(const char *name) {
    static int count;
    g_autofree char *path = g_strdup_printf("out-%d/%s", ++count, name);
    return scratch_write(path, EARLIER);
}

static void assert_only_the_earlier_file(const char *path) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_string_equal(text, EARLIER);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    assert_non_null(g_dir_read_name(files));
    assert_null(g_dir_read_name(files));
}

/* Temporary files go beside the output, where they would be noticed. */
static Program *start_recording(const char *output, const char *path_entry, const char *length) {
    g_autofree char *folder = g_path_get_dirname(output);
    g_autofree char *temporary = g_strconcat("TMPDIR=", folder, NULL);
    return program_start(
        &(ProgramSetup){.args = ARGS("record", page(), SMALL, "--for", length, "-o", output),
                        .environment = ARGS(temporary, path_entry, places_environment())});
}

static void assert_fails(const char *name, const char *path_entry, const char *message) {
    const char *output = earlier_file(name);
    g_autoptr(Program) run = program_wait(start_recording(output, path_entry, "500"));
    assert_status(run, 2);
    assert_contains(run->err, message);
    assert_only_the_earlier_file(output);
}

static void any_name_will_do(G_GNUC_UNUSED void **state) {
    for (const char *const *name = ARGS("my talk: part 1.mp4", "-y.webm", "pipe:1.gif",
                                        "100%d 'відео' $x.mp4", "-%d.png");
         *name; name++) {
        scratch_write(*name, EARLIER);
        g_autoptr(Program) run = loopscope("record", page(), SMALL, "--for", "100", "-o", *name);
        assert_status(run, 0);
        g_autofree char *decodable = g_strconcat("renamed", strrchr(*name, '.'), NULL);
        assert_int_equal(rename(scratch_path(*name), scratch_path(decodable)), 0);
        g_autoptr(Footage) footage = footage_decode(scratch_path(decodable));
        assert_int_equal(footage->width, 160);
    }
}

static void a_link_keeps_pointing_at_the_video(G_GNUC_UNUSED void **state) {
    const char *file = earlier_file("real.mp4");
    assert_int_equal(symlink(file, scratch_path("link.mp4")), 0);
    g_autoptr(Program) run = loopscope("record", page(), SMALL, "--for", "100", "-o", "link.mp4");
    assert_status(run, 0);
    assert_true(g_file_test(scratch_path("link.mp4"), G_FILE_TEST_IS_SYMLINK));
    g_autoptr(Footage) footage = footage_decode(file);
    assert_int_equal(footage->count, 6);
}

static void only_a_video_needs_ffmpeg(G_GNUC_UNUSED void **state) {
    assert_fails("a.mp4", "PATH=/nowhere", "needs the ffmpeg program");
    g_autoptr(Program) still =
        program_wait(start_recording(earlier_file("a.png"), "PATH=/nowhere", "100"));
    assert_status(still, 0);
}

static void another_encoder_stands_in_for_a_missing_one(G_GNUC_UNUSED void **state) {
    const struct {
        const char *name, *lacking, *remark, *codec;
    } builds[] = {
        {"a.mp4", "libx264|libopenh264", "no working libx264, so libvpx-vp9 makes", "=vp9\n"},
        {"a.mp4", "libx264|libopenh264|libvpx-vp9", "browsers do not play", "=mpeg4\n"},
        {"a.webm", "libvpx-vp9", "no working libvpx-vp9, so libvpx makes", "=vp8\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        const char *output = earlier_file(builds[i].name);
        g_autoptr(Program) run = program_wait(
            start_recording(output, path_with_ffmpeg_lacking(builds[i].lacking), "500"));
        assert_status(run, 0);
        assert_contains(run->err, builds[i].remark);
        g_autoptr(Footage) video = footage_decode(output);
        assert_contains(video->facts, builds[i].codec);
        assert_int_equal(video->count, 30);
        assert_true(footage_count_color(video, 29, in_video(control(ACTION_PAGE)), 0xFFFFFF, 8) >
                    1000);
    }
}

static void with_no_encoder_the_page_is_not_even_run(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        program_run(.args = ARGS("record", page(), "-o", "none.mp4", "--trace", "none.json"),
                    .environment = ARGS(path_with_ffmpeg_lacking("lib*|mpeg4")));
    assert_status(run, 2);
    assert_contains(run->err, "no working encoder for .mp4 files (libx264, libopenh264, ");
    assert_contains(run->err, "Unknown encoder 'libx264'");
    assert_false(g_file_test(scratch_path("none.json"), G_FILE_TEST_EXISTS));
}

static void ffmpeg_may_die_at_any_point(G_GNUC_UNUSED void **state) {
    assert_fails("a.mp4", path_with_ffmpeg_script("echo 'Out of luck' >&2; exit 1"),
                 "ffmpeg failed: Out of luck");
    assert_fails("a.webm", path_with_ffmpeg_script("head -c 50000 >&3; kill -KILL $$"),
                 "ffmpeg died: Killed");
    assert_fails("a.mp4", path_with_ffmpeg_script("head -c 50000 >&3"),
                 "before the video was complete");
    /* With only its last frame unread, which had long been sent. */
    assert_fails("a.mp4",
                 path_with_ffmpeg_script("head -c $((29 * 160 * 90 * 3 / 2)) >&3; sleep 1"),
                 "before the video was complete");
    assert_fails("a.gif", path_with_ffmpeg_script("\"$real\" \"$@\"; exit 3"), "status 3");
    assert_fails("a.mp4", path_with_ffmpeg_script("cat >/dev/null"), "ffmpeg wrote nothing");
}

static void a_full_disk_is_named(G_GNUC_UNUSED void **state) {
    for (const char *const *name = ARGS("a.mp4", "a.webm", "a.gif"); *name; name++)
        assert_fails(*name, path_with_ffmpeg_script("exec \"$real\" \"$@\" 3>/dev/full"),
                     "No space left on device");
    assert_fails("a.mp4", path_with_ffmpeg_script("ulimit -f 1; exec \"$real\" \"$@\""),
                 "File too large");
    for (const char *const *name = ARGS("full.mp4", "full.png"); *name; name++) {
        assert_int_equal(symlink("/dev/full", scratch_path(*name)), 0);
        g_autoptr(Program) run = loopscope("record", page(), SMALL, "--for", "100", "-o", *name);
        assert_status(run, 2);
        assert_contains(run->err, "No space left on device");
    }
}

static pid_t read_pid(const char *path) {
    g_autofree char *text = NULL;
    bool is_whole = g_file_get_contents(path, &text, NULL, NULL) && g_str_has_suffix(text, "\n");
    return is_whole ? (pid_t)g_ascii_strtoll(text, NULL, 10) : 0;
}

/* An orphan stays a zombie where nothing reaps it, and a zombie has no program. */
static bool is_running(pid_t pid) {
    g_autofree char *program = g_strdup_printf("/proc/%d/exe", pid);
    return access(program, F_OK) == 0;
}

static void a_signal_leaves_nothing_behind(G_GNUC_UNUSED void **state) {
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    const char *path_entry = path_with_ffmpeg_script("echo $$ >pid; exec \"$real\" \"$@\"");
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        unlink(scratch_path("pid"));
        const char *output = earlier_file("a.mp4");
        g_autoptr(Program) run = start_recording(output, path_entry, "3600000");
        WAIT_UNTIL(read_pid(scratch_path("pid")));
        kill(run->pid, signals[i]);
        assert_status(program_wait(run), 128 + signals[i]);
        if (signals[i] != SIGKILL)
            assert_contains(run->err, "a.mp4 was not written: interrupted");
        WAIT_UNTIL(!is_running(read_pid(scratch_path("pid"))));
        assert_only_the_earlier_file(output);
    }
}

static void an_interrupted_page_keeps_its_trace(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("endless.js", "setTimeout(() => { for (;;); }); null.x");
    const char *output = earlier_file("a.mp4");
    g_autoptr(Program) run = program_start(&(ProgramSetup){
        .args = ARGS("record", script, "--for", "3600000", "--trace", "t.json", "-o", output)});
    WAIT_UNTIL(lseek(run->err_fd, 0, SEEK_END) > 0);
    kill(run->pid, SIGINT);
    assert_status(program_wait(run), 128 + SIGINT);
    assert_only_the_earlier_file(output);
    g_autoptr(Program) again = loopscope("record", "t.json", SMALL, "--for", "100", "-o", "t.mp4");
    assert_status(again, 1);
    assert_contains(again->err, "TypeError");
    g_autoptr(Footage) footage = footage_decode(scratch_path("t.mp4"));
    assert_int_equal(footage->count, 6);
}

static void a_terminal_gets_a_progress_bar(G_GNUC_UNUSED void **state) {
    page();
    const char *command = "'" LOOPSCOPE_PROGRAM "' record page.html --size 160x90 -o bar.mp4";
    g_autoptr(Program) terminal =
        program_run(.program = "script", .args = ARGS("-qec", command, "/dev/null"));
    assert_status(terminal, 0);
    assert_contains(terminal->out, "\rEncoding [");
    assert_true(g_str_has_suffix(terminal->out, " \r"));
    g_autoptr(Program) piped = program_run(.program = "sh", .args = ARGS("-c", command));
    assert_string_equal(piped->err, "");
}

static void options_that_make_no_sense_are_refused(G_GNUC_UNUSED void **state) {
    const char *ticking = scratch_write("ticking.js", "setInterval(() => {}, 10)");
    const struct {
        const char *const *args, *message;
    } cases[] = {
        {ARGS("record", page()), "-o FILE"},
        {ARGS("record", page(), "-o", "no.avi"), ".mp4, .webm, .gif or .png"},
        {ARGS("record", page(), "-o", "missing/no.mp4"), "No such file or directory"},
        {ARGS("record", page(), "-o", "no.mp4", "--at", "5"), "--at"},
        {ARGS("record", page(), "-o", "no.png", "--at", "5", "--for", "4"), "after the end"},
        {ARGS("record", page(), "-o", "no.gif", "--fps", "60"), "50 frames a second"},
        {ARGS("record", page(), "-o", "no.mp4", "--size", "4000x3000"), "3840x2160"},
        {ARGS("record", page(), "-o", "no.mp4", "--view", "timeline", "--steps"), "--steps"},
        {ARGS("record", ticking, "-o", "no.mp4", "--view", "page", "--host", "node"), "no page"},
        {ARGS("record", ticking, "-o", "no.mp4", "--steps", "--for", "50", "--speed", "0.02"),
         "limit is 20"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) run = program_run(.args = cases[i].args);
        assert_status(run, 2);
        assert_contains(run->err, cases[i].message);
    }
    assert_false(g_file_test(scratch_path("no.mp4"), G_FILE_TEST_EXISTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_name_will_do),
        cmocka_unit_test(a_link_keeps_pointing_at_the_video),
        cmocka_unit_test(only_a_video_needs_ffmpeg),
        cmocka_unit_test(another_encoder_stands_in_for_a_missing_one),
        cmocka_unit_test(with_no_encoder_the_page_is_not_even_run),
        cmocka_unit_test(ffmpeg_may_die_at_any_point),
        cmocka_unit_test(a_full_disk_is_named),
        cmocka_unit_test(a_signal_leaves_nothing_behind),
        cmocka_unit_test(an_interrupted_page_keeps_its_trace),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(options_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
