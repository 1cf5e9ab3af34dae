/* The words in a video: captions, and the sentences of an explainer. */
#include "app/tests/footage.h"

#include <stdlib.h>
#include <string.h>

static void a_caption_is_shown_from_its_moment_on(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("plain.html", "<body style='background:#20c040'>");
    g_autoptr(Footage) video =
        record("caption.mp4", page, "--view", "page", "--size", "640x360", "--fps", "10", "--for",
               "800", "--caption", "@600", "--caption", "سلام, світе@400", "--caption",
               "<b>%s</b> 'a':\\n %{pts} @ $(x)@200");
    Region all = footage_whole(video);
    for (size_t frame = 0; frame < 8; frame += 2) {
        bool has_caption = frame == 2 || frame == 4;
        assert_int_equal(footage_difference(video, frame, video, frame + 1, all), 0);
        assert_int_equal(footage_difference(video, 0, video, frame, all) > 500, has_caption);
    }
    /* Markup that had been obeyed would leave less to see. */
    assert_true(footage_difference(video, 0, video, 2, all) >
                2 * footage_difference(video, 0, video, 4, all));
}

static void a_caption_of_two_lines_gets_room_for_both(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("quiet.js", "");
    g_autofree char *letters = g_strnfill(100, 'm');
    g_autofree char *caption = g_strconcat(letters, "@100", NULL);
    g_autoptr(Footage) before = record("before.png", script, "--at", "0", "--caption", caption);
    g_autoptr(Footage) after = record("after.png", script, "--at", "100", "--caption", caption);
    Region upper_line = in_video(landmark(LANDMARK_CAPTIONS, 0));
    upper_line.height = upper_line.height * 2 / 5;
    assert_int_equal(
        footage_count_color(before, 0, upper_line, footage_pixel(before, 0, 0, 719), 0),
        upper_line.width * upper_line.height);
    assert_true(footage_difference(before, 0, after, 0, upper_line) > 3000);
}

/* The lower half of a lesson's page, where its box moves. */
static Region track_of_box(int pane) {
    Region page = region_inset(in_video(control(ACTION_PAGE, .pane = pane)), 4);
    return region_within(page, (Region){0, page.height / 2, page.width, page.height / 2});
}

static void a_lesson_needs_no_other_option(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) video = record("crunch.mp4", "crunch", "--size", "640x360", "--fps", "10");
    assert_int_equal(video->count, 60);
    Region left = track_of_box(0), right = track_of_box(1);
    Region caption = in_video(landmark(LANDMARK_CAPTIONS, 0));
    assert_int_equal(footage_difference(video, 20, video, 22, left), 0);
    assert_true(footage_difference(video, 20, video, 22, right) > 0);
    assert_int_equal(footage_difference(video, 1, video, 9, caption), 0);
    assert_true(footage_difference(video, 9, video, 10, caption) > 100);
}

static void an_explainer_holds_each_step_while_it_is_read(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("quiz.js", "queueMicrotask(() => console.log(2));\n"
                                                  "console.log(1);\n");
    g_autoptr(Program) explain = loopscope("explain", script, "--json");
    g_auto(GStrv) steps = g_strsplit(g_strchomp(explain->out), "\n", -1);
    g_autoptr(Footage) video =
        record("steps.mp4", script, "--steps", "--size", "640x360", "--fps", "4");
    Region sentence = in_video(landmark(LANDMARK_SENTENCE, 0));
    size_t shown = 1, since = 0;
    for (size_t frame = 1; frame < video->count; frame++) {
        if (footage_difference(video, frame - 1, video, frame, sentence) < 30)
            continue;
        assert_true(frame - since >= 4);
        since = frame;
        shown++;
    }
    assert_int_equal(shown, g_strv_length(steps));
    assert_true(video->count > 8 * shown);
}

static void a_long_explainer_leaves_out_what_repeats(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("ticking.js", "setInterval(() => {}, 10);\n"
                                                     "setTimeout(() => console.log(1), 2995);\n");
    g_autoptr(Program) explain = loopscope("explain", script, "--json", "--for", "5000");
    g_auto(GStrv) steps = g_strsplit(g_strchomp(explain->out), "\n", -1);
    g_autoptr(Program) run = loopscope("record", script, "--steps", "--for", "5000", "--size",
                                       "160x90", "--fps", "1", "-o", "abridged.mp4");
    assert_status(run, 0);
    assert_contains(run->err, "steps that repeat are left out");
    long shown = g_strv_length(steps) - strtol(strpbrk(run->err, "123456789"), NULL, 10);
    assert_in_range(shown, 10, 60);
    g_autoptr(Footage) video = footage_decode(scratch_path("abridged.mp4"));
    assert_in_range(video->count, shown, 10 * shown);
}

static size_t count_sentences(const Footage *video) {
    Region sentence = in_video(landmark(LANDMARK_SENTENCE, 0));
    size_t count = 1;
    for (size_t frame = 1; frame < video->count; frame++)
        count += footage_difference(video, frame - 1, video, frame, sentence) >= 30;
    return count;
}

static void a_brief_lesson_is_seen_to_happen(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) video =
        record("phases.mp4", "node-phases", "--size", "480x270", "--fps", "1");
    assert_in_range(video->count, 20, 75);
    assert_true(count_sentences(video) >= 20);
    g_autoptr(Footage) timed =
        record("timed.mp4", "node-ticks", "--size", "480x270", "--fps", "2", "--for", "6000");
    assert_int_equal(timed->count, 12);
    assert_true(count_sentences(timed) >= 6);
}

static void a_still_of_a_brief_lesson_is_a_frame_of_its_video(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) first = record("first.png", "call-stack", "--at", "0");
    g_autoptr(Footage) later =
        record("later.png", "call-stack", "--at", "5500", "--trace", "t.json");
    g_autoptr(Footage) again = record("again.png", "t.json", "--at", "5500");
    Region sentence = in_video(landmark(LANDMARK_SENTENCE, 0));
    assert_true(footage_difference(first, 0, later, 0, sentence) > 100);
    assert_int_equal(footage_difference(later, 0, again, 0, footage_whole(later)), 0);
}

static void equal_consoles_are_not_marked_as_different_in_steps(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("same.js", "console.log('same');");
    g_autoptr(Footage) both = record("both.png", script, "--steps", "--host", "both");
    g_autoptr(Footage) alone = record("alone.png", script, "--steps", "--host", "node");
    Region whole = footage_whole(both);
    Region lower_left = {0, whole.height / 2, whole.width / 3, whole.height / 2};
    assert_int_equal(footage_difference(both, 0, alone, 0, lower_left), 0);
}

static void a_long_explainer_may_leave_out_prints_too(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("chatty.js", "setInterval(() => console.log(1), 10);");
    g_autoptr(Program) run = loopscope("record", script, "--steps", "--for", "5000", "--size",
                                       "160x90", "--fps", "1", "-o", "chatty.mp4");
    assert_status(run, 0);
    assert_contains(run->err, "steps that repeat are left out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_caption_is_shown_from_its_moment_on),
        cmocka_unit_test(a_caption_of_two_lines_gets_room_for_both),
        cmocka_unit_test(a_lesson_needs_no_other_option),
        cmocka_unit_test(an_explainer_holds_each_step_while_it_is_read),
        cmocka_unit_test(a_long_explainer_leaves_out_what_repeats),
        cmocka_unit_test(a_long_explainer_may_leave_out_prints_too),
        cmocka_unit_test(equal_consoles_are_not_marked_as_different_in_steps),
        cmocka_unit_test(a_brief_lesson_is_seen_to_happen),
        cmocka_unit_test(a_still_of_a_brief_lesson_is_a_frame_of_its_video),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
