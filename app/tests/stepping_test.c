/* Step mode in the real window, judged by the colours of the entries in its panels. */
#include "app/tests/live_screen.h"

#include "app/scene/trays.h"

#define STACK on_screen(landmark(LANDMARK_TRAY, TRAY_STACK))
#define MICROTASKS on_screen(landmark(LANDMARK_TRAY, TRAY_MICROTASKS))
#define TASKS on_screen(landmark(LANDMARK_TRAY, TRAY_TASKS))
#define TIMELINE on_screen(control(ACTION_STEP_TIMELINE))

enum { SMALLEST_ENTRY = 600 };

static const char three_callbacks[] = "setTimeout(function timer() { console.log('timer'); });\n"
                                      "queueMicrotask(function job() { console.log('job'); });\n";

static bool holds(Region region, Color color) {
    return screen_count(region, color >> 8) > SMALLEST_ENTRY;
}

static bool is_in_script(void) {
    const Theme *theme = theme_get(false);
    return holds(STACK, theme->task) && !holds(TIMELINE, theme->microtask);
}

static bool is_in_microtask(void) {
    const Theme *theme = theme_get(false);
    return holds(STACK, theme->microtask) && !holds(MICROTASKS, theme->microtask) &&
           holds(TASKS, theme->task);
}

static bool is_in_timer(void) {
    const Theme *theme = theme_get(false);
    return holds(STACK, theme->task) && !holds(TASKS, theme->task) &&
           holds(TIMELINE, theme->microtask);
}

/* Steps that are still to come are dimmed on the timeline. */
static bool is_over(void) {
    Color end = theme_phase_color(theme_get(false), PHASE_ENDED);
    Region tail = TIMELINE;
    tail = region_within(
        tail, (Region){tail.width * 9 / 10, tail.height / 2, tail.width / 10, tail.height / 2});
    return screen_count(tail, end >> 8) > 100;
}

static Program *open_steps(const char *target) {
    Program *app = desktop_open("open", "--steps", target);
    WAIT_UNTIL(is_in_script());
    xdotool("key", "End");
    WAIT_UNTIL(is_over());
    xdotool("key", "Home");
    WAIT_UNTIL(is_in_script());
    return app;
}

static void keys_mouse_and_play_move_the_cursor_both_ways(G_GNUC_UNUSED void **state) {
    const Theme *theme = theme_get(false);
    g_autoptr(Program) app = open_steps(scratch_write("three.js", three_callbacks));
    xdotool("key", "Right", "Right");
    WAIT_UNTIL(holds(MICROTASKS, theme->microtask) && holds(TASKS, theme->task));
    xdotool("key", "Left");
    WAIT_UNTIL(!holds(MICROTASKS, theme->microtask) && holds(TASKS, theme->task));
    xdotool("key", "Down");
    WAIT_UNTIL(is_in_microtask());
    xdotool("key", "s", "Next");
    WAIT_UNTIL(is_in_timer());
    desktop_click_color(TIMELINE, theme->microtask >> 8);
    WAIT_UNTIL(is_in_microtask());
    xdotool("mousedown", "1");
    desktop_point_at(region_within(TIMELINE, (Region){-20, -100, 0, 0})); /* a drag may stray */
    xdotool("mouseup", "1");
    WAIT_UNTIL(is_in_script());
    xdotool("key", "bracketright", "bracketright", "space");
    WAIT_UNTIL(is_over());
    desktop_quit(app);
    assert_status(app, 0);
    assert_string_equal(app->out, "job\ntimer\n");
}

static Region link_in(Region tray) {
    for (int step = 0; step < 100; step++) {
        const char *name = control(ACTION_GO_TO_STEP, step);
        Region link = is_on_screen(name) ? on_screen(name) : (Region){0};
        if (link.x > tray.x && link.y > tray.y && link.y < tray.y + tray.height)
            return link;
    }
    return (Region){0};
}

/* A chip that is pointed at has another colour. */
static void point_away(void) {
    desktop_point_at(on_screen(landmark(LANDMARK_TOOLBAR, 0)));
}

/* Differs for each control, and is 0 for none. The rest of the screen may still be moving. */
static int focus_ring_place(void) {
    int x, y;
    bool has_ring = screen_find(WHOLE_SCREEN, theme_get(false)->focus >> 8, &x, &y);
    return has_ring ? y * SCREEN_WIDTH + x : 0;
}

static void a_link_is_followed_by_mouse_or_key_and_the_arrows_go_on(G_GNUC_UNUSED void **state) {
    const Theme *theme = theme_get(false);
    g_autoptr(Program) app = open_steps(scratch_write("three.js", three_callbacks));
    xdotool("key", "Down");
    WAIT_UNTIL(is_in_microtask());
    WAIT_UNTIL(link_in(TASKS).width > 0);
    desktop_click(link_in(TASKS));
    point_away();
    WAIT_UNTIL(is_in_script() && holds(TASKS, theme->task) && !holds(MICROTASKS, theme->microtask));
    xdotool("key", "Down");
    WAIT_UNTIL(is_in_microtask());

    /* Tab comes to the stack after the toolbar, whose buttons do not concern this test. */
    for (int tabs = 0;
         !screen_count(region_within(STACK, (Region){0, 20, 3, 10}), theme->focus >> 8); tabs++) {
        assert_true(tabs < 40);
        int before = focus_ring_place();
        xdotool("key", "Tab");
        WAIT_UNTIL(focus_ring_place() != before);
    }
    xdotool("key", "Down");
    WAIT_UNTIL(is_on_screen(control(ACTION_TRAY_PICK)));
    xdotool("key", "Return");
    WAIT_UNTIL(is_in_script() && holds(MICROTASKS, theme->microtask));
    xdotool("key", "Down");
    WAIT_UNTIL(is_in_microtask());
    desktop_quit(app);
}

/* Only the first promise is rejected. */
static void a_full_tray_scrolls_and_opens(G_GNUC_UNUSED void **state) {
    const Theme *theme = theme_get(false);
    g_autoptr(Program) app =
        open_steps(scratch_write("full.js", "Promise.reject(1).catch(() => {});\n"
                                            "for (let i = 0; i < 40; i++) Promise.resolve(i);\n"
                                            "setTimeout(() => {}, 9);\n"));
    xdotool("key", "Down");
    WAIT_UNTIL(holds(STACK, theme->microtask));
    Region promises = on_screen(landmark(LANDMARK_TRAY, TRAY_PROMISES));
    WAIT_UNTIL(screen_count(promises, theme->good >> 8));
    assert_int_equal(screen_count(promises, theme->bad >> 8), 0);
    desktop_point_at(promises);
    xdotool("click", "--repeat", "30", "--delay", "1", "4");
    WAIT_UNTIL(screen_count(promises, theme->bad >> 8));

    desktop_click(on_screen(control(ACTION_OPEN_TRAY, TRAY_PROMISES)));
    WAIT_UNTIL(!is_on_screen(landmark(LANDMARK_TRAY, TRAY_STACK)));
    xdotool("key", "Escape");
    WAIT_UNTIL(holds(STACK, theme->microtask));
    desktop_quit(app);
}

static bool has_verdict(Color color) {
    return holds(WHOLE_SCREEN, color_mix(theme_get(false)->card, color, 0.14F));
}

static bool is_asking(void) {
    return is_on_screen(control(ACTION_REVEAL));
}

/* Of two lines, card A is always the second. */
static void a_guess_is_judged_at_the_step_that_decides_it(G_GNUC_UNUSED void **state) {
    const Theme *theme = theme_get(false);
    g_autoptr(Program) app = open_steps(scratch_write("three.js", three_callbacks));
    xdotool("key", "p");
    WAIT_UNTIL(is_asking());
    xdotool("key", "a", "b", "Return");
    WAIT_UNTIL(has_verdict(theme->bad) && is_in_microtask());
    xdotool("key", "p");
    WAIT_UNTIL(is_asking());
    xdotool("key", "a", "BackSpace", "b", "a", "Return");
    WAIT_UNTIL(has_verdict(theme->good) && is_in_timer());
    desktop_quit(app);
}

static void a_clicker_goes_from_one_quiz_to_the_next(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open("order");
    WAIT_UNTIL(is_asking());
    xdotool("key", "Next");
    WAIT_UNTIL(!is_asking());
    xdotool("key", "End");
    WAIT_UNTIL(is_over());
    xdotool("key", "Next");
    WAIT_UNTIL(is_asking());
    program_wait_for_output(app, "whistle");
    xdotool("key", "Right", "Left", "Left");
    program_wait_for_output(app, "whistle\npour\ndoors");
    desktop_quit(app);
}

static void clicks_and_answers_are_replayed_and_a_click_can_be_added(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(
        page_with("<button onclick='console.log(`click ${++n}`, n > 1 || confirm())'></button>"
                  "<script>let n = 0;</script>"));
    desktop_click_color(PAGE, BUTTON);
    WAIT_UNTIL(is_on_screen(control(ACTION_ANSWER)));
    xdotool("key", "Escape");
    program_wait_for_output(app, "click 1 false\n");
    xdotool("key", "F10");
    program_wait_for_output(app, "click 1 false\nclick 1 false\n");
    xdotool("key", "End");
    WAIT_UNTIL(is_over());
    desktop_click_color(PAGE, BUTTON);
    program_wait_for_output(app, "click 2");
    WAIT_UNTIL(holds(STACK, theme_get(false)->task) && screen_count(PAGE, BUTTON));
    desktop_quit(app);
    assert_string_equal(app->out, "click 1 false\nclick 1 false\nclick 1 false\nclick 2 true\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_mouse_and_play_move_the_cursor_both_ways),
        cmocka_unit_test(a_link_is_followed_by_mouse_or_key_and_the_arrows_go_on),
        cmocka_unit_test(a_full_tray_scrolls_and_opens),
        cmocka_unit_test(a_guess_is_judged_at_the_step_that_decides_it),
        cmocka_unit_test(a_clicker_goes_from_one_quiz_to_the_next),
        cmocka_unit_test(clicks_and_answers_are_replayed_and_a_click_can_be_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
