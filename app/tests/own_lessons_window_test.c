/* The user's lessons in the real window: dropped, chosen, saved, and found again. */
#include "app/page/own_lessons.h"
#include "app/tests/desktop.h"
#include "app/tests/dragging.h"
#include "app/tests/places.h"

#define press(...) xdotool("key", __VA_ARGS__)
#define shelved(number) control(ACTION_OPEN_SHELVED, .index = (number))

static Program *open_gallery(bool keeps_recent) {
    return desktop_start((const char *[]){NULL}, keeps_recent);
}

static void write_lesson(const char *name, const char *title, const char *file) {
    g_autofree char *path = g_strdup_printf("data/loopscope/lessons/%s/lesson.json", name);
    g_autofree char *script = g_strdup_printf("data/loopscope/lessons/%s/a.html", name);
    g_autofree char *text =
        g_strdup_printf("{\"title\": \"%s\", \"summary\": \"\", \"look_for\": \"\", \"variants\": "
                        "[{\"name\": \"a\", \"label\": \"A\", \"file\": \"%s\"}]}",
                        title, file);
    scratch_write(script,
                  "<p>Text<script>onkeydown = (event) => console.log(event.key);"
                  "requestAnimationFrame(() => setTimeout(() => console.log('painted')))</script>");
    scratch_write(path, text);
}

static void a_dropped_lesson_opens_and_is_recent_next_time(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = open_gallery(false);
    desktop_drop(ARGS(CASES_DIR "/my-lesson"));
    desktop_wait_for_title("Breakfast");
    desktop_quit(app);
    g_autoptr(Program) again = open_gallery(true);
    desktop_click(on_screen(shelved(0)));
    desktop_wait_for_title("Breakfast");
    desktop_quit(again);
}

static void open_walks_through_folders(G_GNUC_UNUSED void **state) {
    enum { SCRIPTS = 20 };
    for (int i = 1; i < SCRIPTS; i++) {
        g_autofree char *name = g_strdup_printf("course/week/t%d.js", i);
        scratch_write(name, "");
    }
    scratch_write("course/week/a.txt", "");
    scratch_write("course/week/s p.js", "console.log('chosen')");
    g_autoptr(Program) app = open_gallery(false);
    desktop_click(on_screen(control(ACTION_OPEN_FILE)));
    on_screen(control(ACTION_GO_TO_PLACE));
    xdotool("type", "Cou\rwe\r");
    /* No folder on the way has as many entries, so this picture is of the last. */
    on_screen(control(ACTION_CHOOSE, .index = SCRIPTS - 1));
    desktop_click(on_screen(control(ACTION_CHOOSE)));
    program_wait_for_output(app, "chosen\n");
    WAIT_UNTIL(!is_on_screen(control(ACTION_GO_TO_PLACE)));
    press("ctrl+o");
    on_screen(control(ACTION_GO_TO_PLACE));
    xdotool("type", CASES_DIR "/my-lesson\r");
    desktop_wait_for_title("Breakfast");
    desktop_quit(app);
}

static void the_clicker_walks_the_library_and_edits_show(G_GNUC_UNUSED void **state) {
    write_lesson("a", "Broken", "gone.js");
    write_lesson("b", "First", "a.html");
    write_lesson("c", "Second", "a.html");
    g_autoptr(Program) app = open_gallery(false);
    desktop_click(on_screen(shelved(2)));
    on_screen(landmark(LANDMARK_TOAST, 0));
    desktop_click(on_screen(shelved(0)));
    desktop_wait_for_title("First");
    program_wait_for_output(app, "painted\n");
    /* A click gives the page the keys, but not the clicker's. */
    desktop_click(on_screen(control(ACTION_PAGE)));
    press("Right");
    program_wait_for_output(app, "ArrowRight\n");
    press("Next");
    desktop_wait_for_title("Second");
    write_lesson("c", "Renamed", "a.html");
    desktop_wait_for_title("Renamed");
    press("Next");
    on_screen(shelved(1));
    desktop_quit(app);
}

static void text_in_no_file_is_saved_as_a_lesson(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = open_gallery(false);
    desktop_drop_text("console.log('dropped');\n");
    program_wait_for_output(app, "dropped\n");
    desktop_click(on_screen(control(ACTION_NEW_LESSON)));
    on_screen(control(ACTION_SAVE_LESSON));
    xdotool("type", "Stop or play?\tOne line\tPress [P]");
    desktop_click(on_screen(control(ACTION_SET_QUIZ, .index = 1)));
    press("Return");
    desktop_wait_for_title("Stop or play?");
    press("ctrl+shift+s");
    desktop_click(on_screen(control(ACTION_SAVE_LESSON)));
    const char *copy = scratch_path("data/loopscope/lessons/stop-or-play-2");
    WAIT_UNTIL(folder_is_lesson(copy));
    desktop_quit(app);
    const Lesson *lesson = lesson_open(copy, NULL);
    assert_string_equal(lesson->summary, "One line");
    assert_string_equal(lesson->look_for, "Press [P]");
    assert_true(lesson->quiz);
    g_autoptr(Program) run = loopscope("run", "stop-or-play");
    assert_string_equal(run->out, "dropped\n");
}

static void a_saved_lesson_makes_the_clicks_again(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "tea.html", "<button id=boil>Boil</button><button id=pour>Pour</button><script>"
                    "onclick = (event) => console.log(event.target.id)</script>");
    g_autoptr(Program) app = desktop_open(page);
    desktop_click(on_screen(element(0, "#pour")));
    program_wait_for_output(app, "pour\n");
    desktop_click(on_screen(element(0, "#boil")));
    program_wait_for_output(app, "boil\n");
    press("ctrl+shift+s");
    desktop_click(on_screen(control(ACTION_SAVE_LESSON)));
    WAIT_UNTIL(folder_is_lesson(scratch_path("data/loopscope/lessons/tea")));
    desktop_quit(app);
    g_autoptr(Program) run = loopscope("run", "tea", "--clock", "virtual");
    assert_string_equal(run->out, "pour\nboil\n");
}

static void the_clicker_clicks_whatever_the_script_selects(G_GNUC_UNUSED void **state) {
    scratch_write("cards/a.html", "<p class=card>Card</p><button id=other>Other</button><script>"
                                  "onclick = (event) => console.log(event.target.className)"
                                  "</script>");
    scratch_write("cards/lesson.json",
                  "{\"title\": \"Cards\", \"summary\": \"\", \"look_for\": \"\", \"variants\": "
                  "[{\"name\": \"a\", \"label\": \"A\", \"file\": \"a.html\"}], "
                  "\"clicks\": [{\"selector\": \".card\", \"at_ms\": 100}]}");
    g_autoptr(Program) app = desktop_open(scratch_path("cards"));
    on_screen(element(0, "#other"));
    press("Next");
    program_wait_for_output(app, "card\n");
    desktop_quit(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_lesson_opens_and_is_recent_next_time),
        cmocka_unit_test(open_walks_through_folders),
        cmocka_unit_test(the_clicker_walks_the_library_and_edits_show),
        cmocka_unit_test(text_in_no_file_is_saved_as_a_lesson),
        cmocka_unit_test(a_saved_lesson_makes_the_clicks_again),
        cmocka_unit_test(the_clicker_clicks_whatever_the_script_selects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
