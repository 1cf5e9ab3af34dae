/* The step view's links, terms and wrapped editor, in the real window. */
#include "app/tests/live_screen.h"

#include "app/views/panels/glossary.h"

#define PRINTED landmark(LANDMARK_PRINTED, 0)
#define TIP landmark(LANDMARK_TIP, 0)

/* Goes on, a step at a time, to the next step that prints. Returns how many it took. */
static int step_to_print(void) {
    int taken = 0;
    do {
        /* Once the terms have come and gone, the step has been drawn. */
        xdotool("key", "Right", "t");
        WAIT_UNTIL(is_on_screen(control(ACTION_DISMISS)));
        xdotool("key", "t");
        WAIT_UNTIL(!is_on_screen(control(ACTION_DISMISS)));
        assert_true(++taken < 20);
    } while (!is_on_screen(PRINTED));
    return taken;
}

/* A number that changes as the focus moves. */
static int place_of_focus(void) {
    int x = 0, y = 0;
    screen_find(WHOLE_SCREEN, theme_get(false)->focus >> 8, &x, &y);
    return y * SCREEN_WIDTH + x;
}

static bool has_focus(const char *name) {
    Region around = on_screen(name);
    Region ring = {around.x + around.width / 2, around.y - 3, 1, 2};
    return screen_count(ring, theme_get(false)->focus >> 8) > 0;
}

static void after_a_link_by_mouse_or_by_key_the_arrows_still_step(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(
        "open", "--steps",
        scratch_write("links.js", "console.log('one');\nlet a = 1;\nconsole.log('two');\n"));
    program_wait_for_output(app, "two\n");
    on_screen(landmark(LANDMARK_SENTENCE, 0));
    const char *link = control(ACTION_GO_TO_STEP, step_to_print());
    xdotool("key", "End");
    desktop_click(on_screen(link));
    WAIT_UNTIL(is_on_screen(PRINTED));
    xdotool("key", "Right");
    WAIT_UNTIL(is_on_screen(link) && !is_on_screen(PRINTED));

    for (int presses = 0; !has_focus(link); presses++) {
        int before = place_of_focus();
        assert_true(presses < 60);
        xdotool("key", "Tab");
        WAIT_UNTIL(place_of_focus() != before);
    }
    xdotool("key", "Return");
    WAIT_UNTIL(is_on_screen(PRINTED));
    xdotool("key", "Right");
    WAIT_UNTIL(is_on_screen(link) && !is_on_screen(PRINTED));
    desktop_quit(app);
}

static void a_term_is_explained_by_the_pointer_and_by_a_key(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(page_with("<button></button>"));
    desktop_point_at(on_screen(landmark(LANDMARK_TERM, TERM_ANIMATION_FRAME)));
    WAIT_UNTIL(is_on_screen(TIP));
    xdotool("key", "F2");
    WAIT_UNTIL(is_on_screen(control(ACTION_DISMISS)) && !is_on_screen(TIP));
    xdotool("key", "Escape");
    WAIT_UNTIL(!is_on_screen(control(ACTION_DISMISS)));
    desktop_quit(app);
}

static void a_click_in_a_wrapped_row_puts_the_caret_there(G_GNUC_UNUSED void **state) {
    g_autofree char *zeros = g_strnfill(150, '0');
    g_autofree char *source = g_strdup_printf("console.log(/^0+x0+$/.test('%s'));\n", zeros);
    g_autoptr(Program) app = desktop_open("open", "--steps", scratch_write("wrapped.js", source));
    program_wait_for_output(app, "false\n");
    on_screen(landmark(LANDMARK_SENTENCE, 0));
    Region cell = on_screen(landmark(LANDMARK_CODE_CELL, 0));
    Region aim = region_within(cell, (Region){10 * cell.width, cell.height, 1, cell.height});
    desktop_click(aim);
    Region caret = on_screen(landmark(LANDMARK_CARET, 0));
    assert_true(ABS(caret.x - aim.x) <= cell.width && ABS(caret.y - aim.y) <= 1);
    xdotool("key", "x", "ctrl+Return");
    program_wait_for_output(app, "true\n");
    desktop_quit(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_link_by_mouse_or_by_key_the_arrows_still_step),
        cmocka_unit_test(a_term_is_explained_by_the_pointer_and_by_a_key),
        cmocka_unit_test(a_click_in_a_wrapped_row_puts_the_caret_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
