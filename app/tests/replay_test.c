/* What step mode takes over from a live run. */
#include "app/tests/program.h"

#include "app/window/replay.h"
#include "engine/trace/file/trace_file.h"

static Trace *run_for_ten_seconds(const char *script) {
    const char *saved = scratch_path("run.json");
    g_autoptr(Program) run = loopscope("run", scratch_write("page.js", script), "--clock",
                                       "virtual", "--for", "10000", "--trace", saved);
    assert_status(run, 0);
    return trace_load(saved, "run.json", NULL, NULL);
}

static void add(Replay *replay, int ms, InputType type) {
    ScriptedInput input = {ms * MILLISECOND, {.type = type}};
    g_array_append_val(replay->inputs, input);
}

static void assert_inputs(const Replay *replay, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < replay->inputs->len; i++) {
        const ScriptedInput *input = &g_array_index(replay->inputs, ScriptedInput, i);
        g_string_append_printf(text, "%s%s@%g", i ? " " : "", input_name(input->event.type),
                               nanos_to_ms(input->time));
    }
    assert_string_equal(text->str, expected);
}

static void only_what_led_up_to_a_click_or_key_is_replayed(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) live = run_for_ten_seconds("setTimeout(() => {}, 9500);");
    g_auto(Replay) done = replay_new((Size){500, 300});
    add(&done, 1, INPUT_MOUSE_MOVE);
    add(&done, 2, INPUT_RESIZE);
    add(&done, 3, INPUT_RESIZE);
    g_auto(Replay) script = replay_new((Size){800, 600});
    replay_inherit(&script, &done, live);
    assert_inputs(&script, "");
    assert_int_equal(script.viewport.width, 800);

    add(&done, 9000, INPUT_CLICK);
    add(&done, 9100, INPUT_WHEEL);
    replay_inherit(&script, &done, live);
    assert_inputs(&script, "resize@3 click@9000");
    assert_int_equal(script.viewport.width, 500);
}

static void a_long_wait_on_a_busy_page_is_cut(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) live = run_for_ten_seconds("setInterval(() => {}, 5);");
    g_auto(Replay) done = replay_new((Size){0});
    add(&done, 9000, INPUT_CLICK);
    add(&done, 9250, INPUT_KEY_DOWN);
    g_auto(Replay) script = replay_new((Size){0});
    replay_inherit(&script, &done, live);
    assert_inputs(&script, "click@3000 keydown@3250");
}

static void a_new_click_replaces_the_inputs_after_it(G_GNUC_UNUSED void **state) {
    g_auto(Replay) script = replay_new((Size){0});
    add(&script, 100, INPUT_KEY_DOWN);
    add(&script, 300, INPUT_KEY_UP);
    replay_click_instead(&script, 200 * MILLISECOND, (Point){0});
    assert_inputs(&script, "keydown@100 mousedown@200 click@200");
}

static void
the_users_clicks_go_before_the_options_and_those_before_the_lessons(G_GNUC_UNUSED void **state) {
    g_auto(Replay) lesson = replay_new((Size){0});
    add(&lesson, 1000, INPUT_CLICK);
    const LessonVariant variant = {.inputs = lesson.inputs, .duration = 4 * SECOND};
    const Target target = {.variant = &variant};
    const ScriptedInput option = {2 * SECOND, {.type = INPUT_CLICK}};
    for (int givers = 1; givers <= 3; givers++) {
        g_auto(Replay) script = replay_new((Size){0});
        if (givers == 3)
            add(&script, 3000, INPUT_CLICK);
        PageOptions run = {&target, .inputs = &option, .input_count = givers >= 2};
        replay_prepare(&script, &run);
        assert_int_equal(run.input_count, 1);
        assert_int_equal(run.inputs[0].time, givers * SECOND);
        assert_int_equal(run.run_for, run.inputs[0].time + 3 * SECOND);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_led_up_to_a_click_or_key_is_replayed),
        cmocka_unit_test(a_long_wait_on_a_busy_page_is_cut),
        cmocka_unit_test(a_new_click_replaces_the_inputs_after_it),
        cmocka_unit_test(the_users_clicks_go_before_the_options_and_those_before_the_lessons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
