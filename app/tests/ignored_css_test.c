/* Where the warnings about CSS show, and where they do not. */
#include "app/tests/stepped_run.h"

#include "app/views/panels/panels.h"

#define SAID "Unsupported CSS is ignored: @font-face (line 2); filter (line 3); zoom (line 4)."

static const char *page_path(void) {
    return scratch_write("page.html", "<style>\n@font-face {}\np { filter: blur(1px) }</style>\n"
                                      "<p id=p><script>console.log('a\\nb\\nc');\n"
                                      "setTimeout(() => { p.style.zoom = 2 }, 100)</script>");
}

static void the_terminal_gets_one_line_for_a_run_and_for_its_trace(G_GNUC_UNUSED void **state) {
    page_path();
    g_autoptr(Program) run = loopscope("run", "page.html", "--trace", "run.json");
    assert_status(run, 0);
    assert_string_equal(run->err, "page.html: warning: " SAID "\n");
    g_autoptr(Program) again = loopscope("run", "run.json");
    assert_string_equal(again->err, run->err);
}

static void no_step_tells_of_them(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("explain", page_path(), "--json");
    assert_status(run, 0);
    assert_null(g_strrstr(run->out, "font-face"));
}

static float console_room(const Scene *scene, const Moment *moment) {
    Ui *ui = ui_new();
    scene_draw(ui, scene);
    float height = console_height(ui, 400, 0, moment);
    ui_free(ui);
    return height;
}

static void the_console_gets_one_row_but_not_in_a_video(G_GNUC_UNUSED void **state) {
    Outline *outline = outline_of(page_path());
    g_autofree Moment *end = g_new(Moment, 1);
    moment_at(end, outline->trace, NEVER);
    assert_int_equal(end->ignored_css_count, 3);
    assert_int_equal(end->console_count, 1);
    Scene scene = scene_of(outline, 1280, 720);
    scene.has_controls = false;
    float in_video = console_room(&scene, end);
    scene.has_controls = true;
    assert_float_equal(console_room(&scene, end) - in_video, console_text("", 0, 400).line_height,
                       0);
    scene.draws_pointer = true;
    assert_float_equal(console_room(&scene, end), in_video, 0);
    outline_free(outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terminal_gets_one_line_for_a_run_and_for_its_trace),
        cmocka_unit_test(no_step_tells_of_them),
        cmocka_unit_test(the_console_gets_one_row_but_not_in_a_video),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
