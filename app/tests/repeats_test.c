/* What stepping skips in a run that repeats itself, on the traces of real runs. */
#include "app/tests/program.h"

#include "app/views/shell/shell.h"
#include "engine/trace/file/trace_file.h"

/* The line of `turn` runs in one frame only. */
static const char animation[] = "<button id=go>Go</button><script>\n"
                                "let frames = 0;\n"
                                "go.onclick = () => {};\n"
                                "function turn() { go.textContent = 'Turned'; }\n"
                                "requestAnimationFrame(function move() {\n"
                                "  go.style.marginLeft = ++frames + 'px';\n"
                                "  if (frames === 100) turn();\n"
                                "  requestAnimationFrame(move);\n"
                                "});\n"
                                "setInterval(() => console.log('tick'), 700);\n"
                                "</script>\n";
enum { LINE_OF_TURN = 4 };

static Outline *outline_from(const char *const *args) {
    g_autoptr(Program) run = program_run(.args = args);
    assert_status(run, 0);
    g_autoptr(Trace) trace = trace_load(scratch_path("run.json"), "run.json", NULL, NULL);
    assert_non_null(trace);
    return outline_new(trace);
}
#define outline_of(...) outline_from(ARGS("explain", "--trace", "run.json", __VA_ARGS__))

static int run_animation(void **state) {
    *state = outline_of(scratch_write("animation.html", animation), "--for", "3000", "--click",
                        "#go@400", "--click", "#go@1000");
    return 0;
}

static int free_animation(void **state) {
    outline_free(*state);
    return 0;
}

static bool is_skipped(const Outline *outline, size_t index) {
    return repeats_around(outline->repeats, index).count > 0;
}

static void a_walk_meets_all_that_is_new_and_little_else(void **state) {
    const Outline *outline = *state;
    Trail trail = trail_of(outline, true);
    size_t total = steps_count(outline->steps), walked = 1, prints = 0, clicks = 0, turns = 0;
    for (size_t index = 0, next = 0; index + 1 < total; index = next, walked++) {
        next = trail_move(&trail, index, STRIDE_LINE, true);
        assert_false(is_skipped(outline, next));
        assert_int_equal(trail_move(&trail, next, STRIDE_LINE, false), index);
        assert_int_equal(trail_step(&trail, trail_place(&trail, next)), next);
        const Step *step = steps_get(outline->steps, next);
        prints += step->output > 0;
        clicks += outline_next_input(outline, next - 1, true) == next;
        turns += step->site.line == LINE_OF_TURN && step->time > SECOND;
    }
    assert_int_equal(prints, 4);
    assert_int_equal(clicks, 2);
    assert_true(turns > 0);
    assert_int_equal(walked + repeats_total(outline->repeats), total);
    assert_true(walked < total / 4);
    assert_int_equal(trail_place(&trail, total - 1), trail.length - 1);
}

static void longer_strides_pass_over_the_gaps_too(void **state) {
    const Outline *outline = *state;
    Trail trail = trail_of(outline, true);
    size_t last = steps_count(outline->steps) - 1;
    for (Stride stride = STRIDE_CALLBACK; stride <= STRIDE_FRAME; stride++)
        for (size_t index = 0; (index = trail_move(&trail, index, stride, true)) < last;) {
            assert_false(is_skipped(outline, index));
            assert_int_equal(steps_get(outline->steps, index)->type,
                             stride == STRIDE_FRAME ? STEP_TYPE_PAINT : STEP_TYPE_START);
        }
}

static void a_skipped_step_can_be_gone_to_and_left(void **state) {
    const Outline *outline = *state;
    Stretch gap = repeats_get(outline->repeats, 0);
    size_t inside = steps_move(outline->steps, gap.first + gap.count / 2, STRIDE_CALLBACK, true);
    StepCursor cursor = {0};
    Trail trail = step_cursor_trail(&cursor, outline);
    step_cursor_go_along(&cursor, inside, &trail);
    assert_int_equal(cursor.index, inside);
    assert_int_equal(trail_move(&trail, inside, STRIDE_LINE, true), inside + 1);
    assert_int_equal(trail_move(&trail, inside, STRIDE_LINE, false), gap.first - 1);
    assert_int_equal(trail_step(&trail, trail_place(&trail, inside)), gap.first + gap.count);

    cursor.shows_repeats = true;
    trail = step_cursor_trail(&cursor, outline);
    assert_int_equal(trail.length, steps_count(outline->steps));
    assert_int_equal(trail_move(&trail, inside, STRIDE_LINE, false), inside - 1);
}

static bool offers_repeats(const Outline *outline, size_t index) {
    Scene scene = {1280,
                   720,
                   .mode = MODE_STEP,
                   .panes[0].trace = outline->trace,
                   .pane_count = 1,
                   .step.index = index,
                   .has_controls = true};
    Ui *ui = ui_new();
    scene_draw(ui, &scene);
    bool has_button = ui_find_hit(ui, (Action){.kind = ACTION_SWITCH_REPEATS});
    ui_free(ui);
    return has_button;
}

static void a_few_turns_and_turns_that_print_are_all_shown(void **state) {
    assert_true(offers_repeats(*state, repeats_get(((Outline *)*state)->repeats, 0).first));
    g_autoptr(Outline) few = outline_of(scratch_write(
        "few.mjs", "for (let i = 0; i < 5; i++)\n  await new Promise(r => setTimeout(r, 10));"));
    assert_int_equal(repeats_total(few->repeats), 0);
    assert_false(offers_repeats(few, 0));
    g_autoptr(Outline) printing = outline_of(
        scratch_write("print.js", "setInterval(() => console.log(1), 10)"), "--for", "500");
    assert_int_equal(repeats_total(printing->repeats), 0);
}

static void an_interval_is_one_gap(G_GNUC_UNUSED void **state) {
    g_autoptr(Outline) outline = outline_of(
        scratch_write("count.cjs", "let n = 0;\nsetInterval(() => n++, 100);"), "--for", "9050");
    assert_int_equal(repeats_count(outline->repeats), 1);
    assert_true(repeats_total(outline->repeats) > steps_count(outline->steps) * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_meets_all_that_is_new_and_little_else),
        cmocka_unit_test(longer_strides_pass_over_the_gaps_too),
        cmocka_unit_test(a_skipped_step_can_be_gone_to_and_left),
        cmocka_unit_test(a_few_turns_and_turns_that_print_are_all_shown),
        cmocka_unit_test(an_interval_is_one_gap),
    };
    return cmocka_run_group_tests(tests, run_animation, free_animation);
}
