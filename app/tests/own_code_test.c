/* The user's own code in the real window: pasted, dropped, typed, saved and never lost. */
#include "app/editor/drafts.h"
#include "app/tests/desktop.h"
#include "app/tests/dragging.h"
#include "app/tests/places.h"
#include "app/views/panels/theme.h"
#include "engine/host/source_text.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

#define press(...) xdotool("key", __VA_ARGS__)

static char *contents_of(const char *path) {
    char *contents = NULL;
    g_file_get_contents(path, &contents, NULL, NULL);
    return contents;
}

static bool file_has(const char *path, const char *text) {
    g_autofree char *contents = contents_of(path);
    return g_strcmp0(contents, text) == 0;
}

static bool has_draft(const char *text) {
    g_autoptr(GPtrArray) drafts = drafts_read(NULL);
    for (guint i = 0; i < drafts->len; i++)
        if (g_str_equal(((Draft *)g_ptr_array_index(drafts, i))->text, text))
            return true;
    return false;
}

static bool clipboard_has(const char *text) {
    g_autoptr(Program) reader =
        program_run(.program = "xclip", .args = ARGS("-selection", "clipboard", "-out"),
                    .environment = ARGS(desktop_display()));
    return g_str_equal(reader->out, text);
}

/* Another program holds the text until the next one takes the clipboard. */
static void paste(const char *text) {
    static Program *owner;
    program_free(owner);
    owner = program_start(&(ProgramSetup){.program = "xclip",
                                          .args = ARGS("-selection", "clipboard", "-quiet"),
                                          .input = text,
                                          .environment = ARGS(desktop_display())});
    WAIT_UNTIL(clipboard_has(text));
    press("ctrl+v");
}

static Program *open_gallery(void) {
    return desktop_start((const char *[]){NULL}, false);
}

static void pasted_text_runs_as_what_it_is(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = open_gallery();
    paste("console.log('привіт سلام 😀');\r\n");
    program_wait_for_output(app, "привіт سلام 😀\n");
    paste("<p id=p>page</p><script>console.log(p.textContent)</script>");
    program_wait_for_output(app, "page\n");
    press("ctrl+e", "ctrl+a");
    paste("console.log(await 'module');");
    press("ctrl+Return");
    program_wait_for_output(app, "module\n");
    desktop_wait_for_title("pasted.mjs");
    press("ctrl+a");
    paste("console.log(this === window && 'script');");
    press("ctrl+Return");
    program_wait_for_output(app, "script\n");
    press("ctrl+a");
    paste("console.log('typed' as string);");
    press("ctrl+Return");
    program_wait_for_output(app, "typed\n");
    desktop_wait_for_title("pasted.ts");
    desktop_quit(app);
    assert_true(has_draft("console.log('привіт سلام 😀');\n"));
}

/* The line that has a red bar at its left, or 0. */
static int line_of_error(void) {
    Region gutter = on_screen(control(ACTION_CODE));
    gutter.width = 4;
    int x = 0, y = 0;
    Region first = on_screen(landmark(LANDMARK_CODE_CELL, 0));
    bool is_marked = screen_find(gutter, theme_get(false)->bad >> 8, &x, &y);
    return is_marked ? 1 + (y - first.y + first.height / 2) / first.height : 0;
}

static void a_bad_paste_is_explained_on_its_line(G_GNUC_UNUSED void **state) {
    static const char *const pastes[] = {"```js\nlet a;\n```\n", "\nconsole.log(“hi”);\n",
                                         "\nlet a: number;\nlet b: = 1;\n"};
    g_autoptr(Program) app = open_gallery();
    for (size_t i = 0; i < G_N_ELEMENTS(pastes); i++) {
        paste(pastes[i]);
        g_autofree char *site = g_strdup_printf("pasted.%s:%zu: ", i < 2 ? "js" : "ts", i + 1);
        program_wait_for_error(app, site);
        WAIT_UNTIL(line_of_error() == (int)i + 1);
    }
    desktop_quit(app);
    assert_non_null(strstr(app->err, "Line 1 is a Markdown fence"));
    assert_true(g_regex_match_simple("pasted.js:2: .*\n.*curly quotes", app->err, 0, 0));
    assert_non_null(strstr(app->err, "pasted.ts:3: Uncaught SyntaxError"));
}

static void dropped_files_run(G_GNUC_UNUSED void **state) {
    const char *first = scratch_write("мій код.js", "console.log('first');");
    const char *second = scratch_write("b.cjs", "console.log(typeof process);");
    g_autoptr(Program) app = open_gallery();
    desktop_drop(ARGS(first));
    desktop_wait_for_title(".js - loopscope");
    program_wait_for_output(app, "first\n");
    desktop_drop(ARGS(scratch_write("notes.txt", "")));
    desktop_drop(ARGS(scratch_write("a.js", ""), second));
    program_wait_for_output(app, "first\nobject\n");
    desktop_quit(app);
    assert_status(app, 0);
}

/* It prints `word`, after this many bytes of comment. */
static char *long_script(size_t size, const char *word) {
    g_autofree char *lines = g_strnfill(size, 'x');
    for (size_t i = 0; i < size; i += 80)
        lines[i] = '\n';
    return g_strdup_printf("/*%s*/ console.log('%s');", lines, word);
}

static void dropped_text_is_kept_as_it_is(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = open_gallery();
    desktop_drop_text("\r\nconsole.log(JSON.stringify(`é\r\n\r\n\r\nb`));\r\n\r\nnull.x");
    program_wait_for_output(app, "\"é\\n\\n\\nb\"\n");
    program_wait_for_error(app, "pasted.js:7: ");
    g_autofree char *large = long_script(200000, "large");
    desktop_drop_text(large);
    program_wait_for_output(app, "large\n");
    desktop_quit(app);
    assert_string_equal(app->out, "\"é\\n\\n\\nb\"\nlarge\n");
    assert_true(has_draft("\nconsole.log(JSON.stringify(`é\n\n\nb`));\n\nnull.x"));
    assert_true(has_draft(large));
}

/* xclip sends more than a megabyte in pieces. */
static void a_large_paste_runs_and_one_over_the_limit_is_told(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = open_gallery();
    g_autofree char *too_large = long_script(SOURCE_MAX_BYTES, "too large");
    paste(too_large);
    WAIT_UNTIL(is_on_screen(landmark(LANDMARK_TOAST, 0)));
    assert_true(clipboard_has(too_large));
    g_autofree char *large = long_script(1500000, "large");
    paste(large);
    program_wait_for_output(app, "large\n");
    desktop_quit(app);
    assert_string_equal(app->out, "large\n");
}

static void keys_select_copy_undo_run_and_save(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("keys.js", "console.log('é😀');\r\n");
    g_autoptr(Program) app = desktop_open(path);
    press("ctrl+e", "End", "Left", "Left", "Left", "shift+Left", "ctrl+x");
    WAIT_UNTIL(clipboard_has("😀"));
    press("Left", "ctrl+v", "ctrl+v", "ctrl+z");
    xdotool("type", "x?");
    press("ctrl+z", "ctrl+shift+z", "ctrl+Return");
    program_wait_for_output(app, "😀x?é\n");
    assert_true(file_has(path, "console.log('é😀');\r\n"));
    press("ctrl+s");
    WAIT_UNTIL(file_has(path, "console.log('😀x?é');\r\n"));
    desktop_quit(app);
    assert_false(has_draft("console.log('😀x?é');\n"));
}

/* Both count from 0. */
static Region code_cell(int row, int column) {
    Region cell = on_screen(landmark(LANDMARK_CODE_CELL, 0));
    return region_within(cell,
                         (Region){column * cell.width, row * cell.height, cell.width, cell.height});
}

/* A busy machine may make two single clicks of it, or be slow to copy. */
static bool double_click_selects(const char *word) {
    desktop_click(code_cell(2, 20));
    desktop_point_at(code_cell(0, 3));
    xdotool("click", "--repeat", "2", "--delay", "1", "1", "key", "ctrl+c", "sleep", "0.3");
    return clipboard_has(word);
}

static void the_mouse_selects_words_and_lines(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(scratch_write("mouse.js", "console.log(1);\n2;\n3;\n"));
    program_wait_for_output(app, "1\n");
    WAIT_UNTIL(double_click_selects("console"));
    desktop_point_at(code_cell(0, 20));
    xdotool("mousedown", "1");
    desktop_point_at(code_cell(1, 20));
    xdotool("mouseup", "1");
    press("ctrl+c");
    WAIT_UNTIL(clipboard_has("\n2;"));
    desktop_quit(app);
}

static void a_saved_file_reloads(G_GNUC_UNUSED void **state) {
    scratch_write("site/app.js", "console.log('one');");
    const char *page = scratch_write("site/index.html", "<script src=app.js></script>");
    g_autoptr(Program) app = desktop_open(page);
    program_wait_for_output(app, "one\n");
    assert_int_equal(
        g_rename(scratch_write("site/new", "console.log('renamed');"), scratch_path("site/app.js")),
        0);
    program_wait_for_output(app, "renamed\n");
    FILE *file = fopen(page, "we");
    assert_non_null(file);
    fputs("<script>console.log('in place')</script>", file);
    fclose(file);
    program_wait_for_output(app, "in place\n");
    desktop_quit(app);
}

static void edits_survive_a_crash_a_close_and_a_change_on_disk(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("kept.js", "console.log(1);");
    g_autoptr(Program) crashed = desktop_open(path);
    press("ctrl+e", "End", "Left", "Left", "2");
    WAIT_UNTIL(has_draft("console.log(12);"));
    kill(crashed->pid, SIGKILL);
    program_wait(crashed);

    g_autoptr(Program) closed = desktop_open(path);
    press("ctrl+e", "End", "Left", "Left", "3", "ctrl+q");
    program_wait(closed);

    g_autoptr(Program) app = desktop_open(path);
    scratch_write("kept.js", "console.log('theirs');");
    WAIT_UNTIL(screen_count(WHOLE_SCREEN, theme_get(false)->warning >> 8));
    press("ctrl+Return");
    program_wait_for_output(app, "123\n");
    press("ctrl+s");
    WAIT_UNTIL(file_has(path, "console.log(123);"));
    desktop_quit(app);
    assert_true(has_draft("console.log('theirs');"));
}

static void a_lesson_is_saved_as_a_copy(G_GNUC_UNUSED void **state) {
    const char *lesson = SOURCE_DIR "/demos/crunch/blocking.html";
    g_autofree char *before = contents_of(lesson);
    g_autofree char *edited = g_strconcat(before, "x", NULL);
    g_autofree char *folders = g_strdup_printf("XDG_DOCUMENTS_DIR=\"%s\"\n", scratch_folder());
    scratch_write("config/user-dirs.dirs", folders);
    g_autoptr(Program) app = desktop_open("crunch/blocking");
    press("ctrl+e", "ctrl+End", "x", "ctrl+s");
    desktop_wait_for_title("blocking.html");
    desktop_quit(app);
    assert_true(file_has(scratch_path("loopscope/crunch/blocking.html"), edited));
    assert_true(file_has(lesson, before));
}

int main(void) {
    g_setenv("XDG_DATA_HOME", scratch_path("data"), TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pasted_text_runs_as_what_it_is),
        cmocka_unit_test(a_bad_paste_is_explained_on_its_line),
        cmocka_unit_test(dropped_files_run),
        cmocka_unit_test(dropped_text_is_kept_as_it_is),
        cmocka_unit_test(a_large_paste_runs_and_one_over_the_limit_is_told),
        cmocka_unit_test(keys_select_copy_undo_run_and_save),
        cmocka_unit_test(the_mouse_selects_words_and_lines),
        cmocka_unit_test(a_saved_file_reloads),
        cmocka_unit_test(edits_survive_a_crash_a_close_and_a_change_on_disk),
        cmocka_unit_test(a_lesson_is_saved_as_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
