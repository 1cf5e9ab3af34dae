/* When animations get their frames, and how long a page runs when one is all that it has left. */
#include "app/tests/json_lines.h"

static const char *page_with(const char *animation, const char *script) {
    g_autofree char *text = g_strdup_printf(
        "<style>@keyframes walk { to { left: 99px } } @keyframes spin { to { rotate: 1turn } }"
        "</style><p id=box style='position: relative; left: 0; animation: %s'>box</p>"
        "<script>%s</script>",
        animation, script);
    return scratch_write("page.html", text);
}

static void run_and_explain_end_with_the_scripts(G_GNUC_UNUSED void **state) {
    const char *page = page_with("walk 1s linear infinite, spin 1s infinite",
                                 "setTimeout(() => console.log(box.offsetLeft > 40), 500)");
    g_autoptr(Program) run = loopscope("run", "--clock", "virtual", page);
    assert_status(run, 0);
    assert_string_equal(run->out, "true\n");
    g_autoptr(Program) explained = loopscope("explain", page);
    assert_contains(explained->out, "so the program is done");
}

static void a_run_waits_for_what_a_script_can_hear(G_GNUC_UNUSED void **state) {
    const char *page = page_with("spin 100s infinite",
                                 "box.onanimationiteration = ({ elapsedTime }) => {"
                                 "  console.log(elapsedTime);"
                                 "  if (elapsedTime > 100) box.style.animationIterationCount = 3;"
                                 "};"
                                 "box.onanimationend = () => console.log('end');");
    g_autoptr(Program) run = loopscope("run", "--clock", "virtual", page);
    assert_status(run, 0);
    assert_string_equal(run->out, "100\n200\nend\n");
}

static double frames_wanted(const char *animation) {
    g_autoptr(Program) run = loopscope("measure", "--clock", "virtual", "--json", "--for", "2000",
                                       page_with(animation, "setTimeout(() => {}, 1000)"));
    assert_status(run, 0);
    g_autoptr(json_t) lines = json_lines(run->out);
    return number_at(lines, "0.frames.wanted");
}

static void measure_counts_only_the_frames_that_the_page_must_make(G_GNUC_UNUSED void **state) {
    assert_between(frames_wanted("walk 1s infinite"), 100, 120);
    assert_between(frames_wanted("spin 1s infinite"), 2, 4);
}

static void the_compositors_animation_ends_in_the_frame_of_its_end(G_GNUC_UNUSED void **state) {
    const char *page = page_with(
        "none", "(async () => {"
                "  for (const duration of [50, 100, 110, 300]) {"
                "    const fade = box.animate({ opacity: 0 }, duration);"
                "    await fade.finished;"
                "    console.log(Math.round(document.timeline.currentTime - fade.startTime));"
                "  }"
                "})()");
    g_autoptr(Program) run = loopscope("run", "--clock", "virtual", page);
    assert_string_equal(run->out, "50\n100\n117\n300\n");
}

/* A vsync may pass while the page loads, so the time need not be 0. */
static void the_timeline_starts_again_with_a_reload(G_GNUC_UNUSED void **state) {
    const char *page =
        page_with("none", "const time = document.timeline.currentTime;"
                          "console.log(time >= 0, time <= performance.now());"
                          "if (!sessionStorage.seen) setTimeout(() => location.reload(), 302);"
                          "sessionStorage.seen = true;");
    g_autoptr(Program) run = loopscope("run", "--clock", "virtual", page);
    assert_string_equal(run->out, "true true\ntrue true\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_and_explain_end_with_the_scripts),
        cmocka_unit_test(a_run_waits_for_what_a_script_can_hear),
        cmocka_unit_test(measure_counts_only_the_frames_that_the_page_must_make),
        cmocka_unit_test(the_compositors_animation_ends_in_the_frame_of_its_end),
        cmocka_unit_test(the_timeline_starts_again_with_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
