/* What `record` shows: chosen panels, tall sizes, the title, the theme and an explainer's pace. */
#include "app/tests/footage.h"

static Region panel(PanelKind kind, int pane) {
    return in_video(landmark(LANDMARK_PANEL, (int)kind * MAX_PANES + pane));
}

static const char *quiz(void) {
    return scratch_write(
        "quiz.js", "setTimeout(() => console.log('timeout'), 0);\n"
                   "Promise.resolve().then(() => console.log('a')).then(() => console.log('b'));\n"
                   "(async () => { await null; console.log('c'); })();\n"
                   "console.log('sync');\n");
}

static void assert_above(Region upper, Region lower) {
    assert_in_range(lower.y - upper.y - upper.height, 0, 40);
    assert_int_equal(upper.width, lower.width);
}

static void one_panel_fills_the_frame(G_GNUC_UNUSED void **state) {
    footage_free(record("live.png", quiz(), "--view", "code"));
    assert_true(panel(PANEL_CODE, 0).width > 1200 && panel(PANEL_CODE, 0).height > 680);
    footage_free(record("step.png", quiz(), "--steps", "--view", "queues"));
    assert_true(panel(PANEL_QUEUES, 0).width > 1200 && panel(PANEL_QUEUES, 0).height > 680);
}

static void two_panels_share_the_frame(G_GNUC_UNUSED void **state) {
    footage_free(record("two.png", "crunch/blocking", "--view", "timeline,page", "--at", "100"));
    Region page = panel(PANEL_PAGE, 0), timeline = panel(PANEL_TIMELINE, 0);
    assert_above(page, timeline);
    assert_true(page.width > 1200 && page.height + timeline.height > 670);
}

static void a_portrait_stacks_its_panels_in_large_type(G_GNUC_UNUSED void **state) {
    footage_free(record("tall.png", quiz(), "--steps", "--size", "1080x1920"));
    assert_above(panel(PANEL_SENTENCE, 0), panel(PANEL_CODE, 0));
    assert_above(panel(PANEL_CODE, 0), panel(PANEL_QUEUES, 0));
    assert_above(panel(PANEL_QUEUES, 0), panel(PANEL_CONSOLE, 0));
    assert_true(in_video(landmark(LANDMARK_CODE_CELL, 0)).width >= 15);
}

static void a_portrait_has_no_console_if_nothing_is_printed(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("quiet.html", "<p>Hello");
    footage_free(record("quiet.png", page, "--size", "540x960"));
    assert_above(panel(PANEL_QUEUES, 0), panel(PANEL_TIMELINE, 0));
}

static void a_title_and_a_theme_are_drawn(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) one = record("one.png", quiz(), "--view", "code", "--title", "Why?");
    g_autoptr(Footage) other = record("other.png", quiz(), "--view", "code", "--title", "How so");
    assert_true(footage_difference(one, 0, other, 0, in_video(landmark(LANDMARK_TOOLBAR, 0))) > 99);
    assert_int_equal(footage_difference(one, 0, other, 0, panel(PANEL_CODE, 0)), 0);
    g_autoptr(Footage) light = record("light.png", quiz(), "--theme", "light");
    assert_true((footage_pixel(light, 0, 0, 0) & 0xFF) > 200);
    assert_true((footage_pixel(one, 0, 0, 0) & 0xFF) < 60);
}

static void a_lessons_captions_can_be_left_out(G_GNUC_UNUSED void **state) {
    footage_free(record("with.png", "crunch", "--at", "100"));
    Region above_captions = panel(PANEL_TIMELINE, 0);
    footage_free(record("bare.png", "crunch", "--at", "100", "--no-lesson-captions"));
    Region timeline = panel(PANEL_TIMELINE, 0);
    assert_true(above_captions.y + above_captions.height < 690);
    assert_true(timeline.y + timeline.height > 700);
}

static void a_view_that_cannot_be_shown_is_refused(G_GNUC_UNUSED void **state) {
    for (const char *const *view = ARGS("cod", "code,", "", "all,code", "sentence"); *view;
         view++) {
        g_autoptr(Program) run = loopscope("record", quiz(), "--view", *view, "-o", "no.png");
        assert_status(run, 2);
        assert_contains(run->err, "--view");
    }
}

static void four_lines_are_explained_in_about_a_minute(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) video =
        record("quiz.mp4", quiz(), "--steps", "--size", "160x90", "--fps", "1");
    assert_in_range(video->count, 45, 80);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_panel_fills_the_frame),
        cmocka_unit_test(two_panels_share_the_frame),
        cmocka_unit_test(a_portrait_stacks_its_panels_in_large_type),
        cmocka_unit_test(a_portrait_has_no_console_if_nothing_is_printed),
        cmocka_unit_test(a_title_and_a_theme_are_drawn),
        cmocka_unit_test(a_lessons_captions_can_be_left_out),
        cmocka_unit_test(a_view_that_cannot_be_shown_is_refused),
        cmocka_unit_test(four_lines_are_explained_in_about_a_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
