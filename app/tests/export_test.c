/* `export` and Share: what they write, and what they refuse to. export_pages.mjs opens the pages.
 */
#include "app/tests/desktop.h"
#include "app/tests/places.h"

#include <string.h>
#include <sys/stat.h>

static char *read_scratch(const char *name) {
    char *text = NULL;
    assert_true(g_file_get_contents(scratch_path(name), &text, NULL, NULL));
    return text;
}

static void the_pages_hold_in_chromium(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        program_run(.program = "node", .args = ARGS(SOURCE_DIR "/app/tests/export_pages.mjs",
                                                    LOOPSCOPE_PROGRAM, scratch_path("pages")));
    assert_status(run, 0);
}

static void a_quiz_of_50_lines_is_small(G_GNUC_UNUSED void **state) {
    const char *quiz = SOURCE_DIR "/app/tests/bench/programs/quiz.js";
    g_autoptr(Program) run = loopscope("export", quiz, "-o", "small.html");
    assert_status(run, 0);
    assert_string_equal(run->err, "");
    g_autofree char *page = read_scratch("small.html");
    assert_in_range(strlen(page), 1, 200000);
}

static void the_limit_on_steps_abridges_and_is_no_failure(G_GNUC_UNUSED void **state) {
    scratch_write("long.mjs", "for (let i = 0; i < 40000; i++) await 0;");
    g_autoptr(Program) run = loopscope("export", "long.mjs", "-o", "long.html");
    assert_status(run, 0);
    assert_contains(run->err, "The run is long, so its steps end before it does.");
}

static void assert_refused(const char *name, const char *reason) {
    g_autofree char *before = read_scratch(name);
    g_autoptr(Program) run = loopscope("export", "one.js", "-o", name);
    assert_status(run, 2);
    assert_contains(run->err, reason);
    g_autofree char *after = read_scratch(name);
    assert_string_equal(after, before);
}

static void it_replaces_only_an_earlier_export(G_GNUC_UNUSED void **state) {
    scratch_write("one.js", "console.log('first words')");
    g_autoptr(Program) first = loopscope("export", "one.js", "-o", "out.html");
    assert_status(first, 0);
    scratch_write("one.js", "console.log('second words')");
    assert_int_equal(chmod(scratch_path("out.html"), 0600), 0);
    g_autoptr(Program) second = loopscope("export", "one.js", "-o", "out.html");
    assert_status(second, 0);
    g_autofree char *page = read_scratch("out.html");
    assert_contains(page, "second words");
    struct stat file;
    assert_int_equal(stat(scratch_path("out.html"), &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);

    g_autofree char *edited = g_strconcat(page, "<p>Homework: exercise 2", NULL);
    scratch_write("out.html", edited);
    assert_refused("out.html", "has been edited since it was exported");
    scratch_write("mine.html", "<!doctype html><h1>Mine</h1>");
    assert_refused("mine.html", "is not an earlier export");
    scratch_write("notes.txt", "Mine");
    assert_refused("notes.txt", "should end in .html");
}

static void bad_usage_is_named(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) no_file = loopscope("export", "order");
    assert_status(no_file, 2);
    assert_contains(no_file->err, "-o FILE.html");
    g_autoptr(Program) both = loopscope("export", "--all", "order", "-o", "course");
    assert_status(both, 2);
    assert_contains(both->err, "cannot go with a target");
}

static void a_course_spares_an_index_of_the_users(G_GNUC_UNUSED void **state) {
    scratch_write("site/index.html", "<h1>My site</h1>");
    g_autoptr(Program) run = loopscope("export", "--all", "-o", "site");
    assert_status(run, 2);
    assert_contains(run->err, "site/index.html, which is not an earlier export");
    assert_false(g_file_test(scratch_path("site/crunch.html"), G_FILE_TEST_EXISTS));
}

static void write_lesson(const char *folder, const char *title) {
    g_autofree char *script = g_build_filename(folder, "a.js", NULL);
    g_autofree char *description = g_build_filename(folder, "lesson.json", NULL);
    g_autofree char *text =
        g_strdup_printf("{\"title\": \"%s\", \"summary\": \"One line\", \"look_for\": \"Look.\","
                        " \"variants\": [{\"name\": \"a\", \"label\": \"A\", \"file\": \"a.js\"}]}",
                        title);
    scratch_write(script, "console.log(1); throw new Error('part of the lesson')");
    scratch_write(description, text);
}

/* An installation of its own has a course that is short. */
static void a_course_has_an_index_that_leads_to_each_lesson(G_GNUC_UNUSED void **state) {
    write_lesson("prefix/share/loopscope/lessons/first", "Bundled & <b>");
    write_lesson("data/loopscope/lessons/index", "My own");
    const char *program = scratch_write("prefix/bin/loopscope", "");
    g_autoptr(Program) copy =
        program_run(.program = "install", .args = ARGS(LOOPSCOPE_PROGRAM, program));
    assert_status(copy, 0);
    for (int round = 0; round < 2; round++) {
        g_autoptr(Program) run =
            program_run(.program = program, .args = ARGS("export", "--all", "-o", "new/course"));
        assert_status(run, 0);
    }
    g_autofree char *index = read_scratch("new/course/index.html");
    assert_contains(index, "href=\"first.html\"><strong><bdi>Bundled &amp; &lt;b&gt;<");
    assert_contains(index, "href=\"index.1.html\"><strong><bdi>My own<");
    g_autofree char *own = read_scratch("new/course/index.1.html");
    assert_contains(own, "<title>My own</title>");
    g_autofree char *bundled = read_scratch("new/course/first.html");
    assert_contains(bundled, "\"index\":\"index.html\"");
}

static void a_saved_trace_is_exported_as_it_is(G_GNUC_UNUSED void **state) {
    const char *trace = SOURCE_DIR "/app/tests/traces/format-1-node.json";
    g_autoptr(Program) run = loopscope("export", trace, "-o", "saved.html");
    assert_status(run, 0);
    g_autofree char *page = read_scratch("saved.html");
    assert_contains(page, "\"says\":");
}

static void share_saves_what_the_user_did(G_GNUC_UNUSED void **state) {
    scratch_write("keys.html", "<body style='background: #0f0'>Press a key<script>\n"
                               "onkeydown = (event) => console.log('pressed', event.key);\n"
                               "console.log('ready');\n</script>");
    g_autofree char *folders =
        g_strdup_printf("XDG_DOCUMENTS_DIR=\"%s\"\n", scratch_path("Documents"));
    scratch_write("config/user-dirs.dirs", folders);
    g_autoptr(Program) app = desktop_open("keys.html");
    program_wait_for_output(app, "ready");
    desktop_click_color(WHOLE_SCREEN, 0x00FF00);
    xdotool("key", "q");
    program_wait_for_output(app, "pressed q");
    desktop_click(on_screen(control(ACTION_SHARE)));
    program_wait_for_error(app, "Documents/keys-loopscope.html");
    desktop_quit(app);
    assert_status(app, 0);
    g_autofree char *page = read_scratch("Documents/keys-loopscope.html");
    assert_contains(page, "\"text\":\"pressed q\"");
    assert_contains(page, "\"sheets\":[\"iVBOR");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pages_hold_in_chromium),
        cmocka_unit_test(a_quiz_of_50_lines_is_small),
        cmocka_unit_test(the_limit_on_steps_abridges_and_is_no_failure),
        cmocka_unit_test(it_replaces_only_an_earlier_export),
        cmocka_unit_test(bad_usage_is_named),
        cmocka_unit_test(a_course_spares_an_index_of_the_users),
        cmocka_unit_test(a_course_has_an_index_that_leads_to_each_lesson),
        cmocka_unit_test(a_saved_trace_is_exported_as_it_is),
        cmocka_unit_test(share_saves_what_the_user_did),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
