/* --type, --key and --scroll, in each command and in a lesson. controls_test compares the events
   themselves with Chromium's. */
#include "app/tests/footage.h"

#include "app/page/lesson.h"

#define run(...) loopscope("run", "--clock", "virtual", __VA_ARGS__)

static const char *form_page(void) {
    return scratch_write("form/page.html",
                         "<body style='height: 3000px'><form id=f><input id=q autofocus></form>\n"
                         "<script>\n"
                         "f.onsubmit = (e) => { e.preventDefault(); console.log(q.value); };\n"
                         "onscroll = () => console.log(scrollY);\n"
                         "</script>");
}

static void text_keys_and_scrolls_arrive_in_time_order(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) typed =
        run(form_page(), "--scroll", "-100@2500", "--key", "enter@1500", "--type", "Zoë@a.b!😀x@100",
            "--key", "Backspace@1400", "--scroll", "400@2000");
    assert_status(typed, 0);
    assert_string_equal(typed->out, "Zoë@a.b!😀\n400\n300\n");
    assert_string_equal(typed->err, "");
}

static void keys_are_those_of_a_us_keyboard(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "keys.html", "<input autofocus><script>onkeydown = (e) => console.log(e.key, e.code, "
                     "e.keyCode, +e.ctrlKey, +e.shiftKey, e.isTrusted);"
                     "oninput = (e) => console.log(e.target.value)</script>");
    g_autoptr(Program) pressed =
        run(page, "--type", "?@100", "--key", "Ctrl+K@300", "--key", "F2@500");
    assert_string_equal(pressed->out, "Shift ShiftLeft 16 0 1 true\n? Slash 191 0 1 true\n?\n"
                                      "Control ControlLeft 17 1 0 true\nk KeyK 75 1 0 true\n"
                                      "F2 F2 113 0 0 true\n");
}

static void a_listener_can_cancel_a_scroll(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "wheel.html", "<body style='height: 3000px'><script>onscroll = () => console.log(scrollY);"
                      "addEventListener('wheel', (e) => e.deltaY > 200 && e.preventDefault(),"
                      "{ passive: false })</script>");
    g_autoptr(Program) scrolled = run(page, "--scroll", "300@200", "--scroll", "100@600");
    assert_string_equal(scrolled->out, "100\n");
}

static void input_that_cannot_be_made_is_named(G_GNUC_UNUSED void **state) {
    const char *const cases[][3] = {{"--key", "Entr@0", "'Entr' is no key"},
                                    {"--key", "Shift+@0", "'Shift+' is no key"},
                                    {"--type", "@0", "typing needs a text"},
                                    {"--type", "a\033@0", "U+001B"},
                                    {"--type", "ada", "TEXT@MS"},
                                    {"--type", "ada@example.com", "last @ of TEXT@MS"},
                                    {"--scroll", "down@0", "not 'down'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) refused = run(form_page(), cases[i][0], cases[i][1]);
        assert_status(refused, 2);
        assert_contains(refused->err, cases[i][2]);
    }
    g_autoptr(Program) in_node = run(scratch_write("a.cjs", ""), "--type", "a@0");
    assert_status(in_node, 2);
    assert_contains(in_node->err, "a.cjs would run in Node");
    g_autoptr(Program) no_focus = run(scratch_write("blur.html", "<input>"), "--type", "ab@0");
    assert_contains(no_focus->err, "Nothing has the focus");
}

static void they_are_stepped(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) stepped = loopscope("explain", form_page(), "--type", "mine@100", "--key",
                                           "Enter@900", "--scroll", "257@1200");
    assert_status(stepped, 0);
    assert_contains(stepped->out, "mine");
    assert_contains(stepped->out, "257");
}

static void a_lesson_has_them_and_a_variant_its_own(G_GNUC_UNUSED void **state) {
    form_page();
    scratch_write("form/lesson.json",
                  "{\"title\": \"T\", \"summary\": \"S\", \"look_for\": \"L\", \"variants\": ["
                  "{\"name\": \"own\", \"label\": \"Own\", \"file\": \"page.html\","
                  " \"typing\": [{\"text\": \"a\", \"at_ms\": 100}]}],"
                  "\"typing\": [{\"text\": \"shared\", \"at_ms\": 100}],"
                  "\"keys\": [{\"key\": \"Enter\", \"at_ms\": 900}],"
                  "\"scrolls\": [{\"pixels\": 250, \"at_ms\": 500}]}");
    Lesson *lesson = lesson_read(scratch_path("form"), NULL);
    assert_non_null(lesson);
    const GArray *script = lesson->variants[0].inputs;
    g_autoptr(GString) told = g_string_new(NULL);
    for (guint i = 0; i < script->len; i++) {
        const ScriptedInput *input = &g_array_index(script, ScriptedInput, i);
        g_string_append_printf(told, "%s %s@%g, ", input_name(input->event.type), input->event.text,
                               nanos_to_ms(input->time));
    }
    assert_string_equal(told->str, "keydown a@100, input a@100, keyup a@140, wheel @500, "
                                   "keydown Enter@900, keyup Enter@940, ");
    lesson_free(lesson);
}

static void a_video_shows_keys_and_scrolls_during_a_freeze(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "frozen.html", "<body style='margin: 0'><div style='height: 300px; background: #f00'></div>"
                       "<div style='height: 900px; background: #00f'></div><script>"
                       "setTimeout(() => { for (;;); }, 300)</script>");
    g_autoptr(Footage) video =
        record("frozen.mp4", page, "--view", "page", "--size", "320x180", "--fps", "10", "--for",
               "1800", "--key", "Enter@700", "--scroll", "400@1200");
    assert_int_equal(footage_difference(video, 4, video, 6, footage_whole(video)), 0);
    assert_true(footage_difference(video, 6, video, 11, footage_whole(video)) > 50);
    assert_true(colors_are_alike(footage_pixel(video, 11, 20, 20), 0xFF0000, 30));
    assert_true(colors_are_alike(footage_pixel(video, 17, 20, 20), 0x0000FF, 30));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_keys_and_scrolls_arrive_in_time_order),
        cmocka_unit_test(keys_are_those_of_a_us_keyboard),
        cmocka_unit_test(a_listener_can_cancel_a_scroll),
        cmocka_unit_test(input_that_cannot_be_made_is_named),
        cmocka_unit_test(they_are_stepped),
        cmocka_unit_test(a_lesson_has_them_and_a_variant_its_own),
        cmocka_unit_test(a_video_shows_keys_and_scrolls_during_a_freeze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
