/* The page's room, in the real window: its viewport, the dividers, and a panel that fills it. */
#include "app/tests/live_screen.h"

#include <stdlib.h>

static const char SIZE_TELLER[] =
    "<button style='position: fixed; right: 0; bottom: 0'></button><script>"
    "(onresize = () => console.log('size', innerWidth, innerHeight))();"
    "onclick = e => console.log('click', e.target.localName);</script>";

#define divider(which) on_screen(control(ACTION_DIVIDER, .index = (which)))

static void drag(Region from, int across, int down) {
    g_autofree char *x = g_strdup_printf("%d", across), *y = g_strdup_printf("%d", down);
    desktop_point_at(from);
    xdotool("mousedown", "1", "mousemove_relative", "--", x, y, "mouseup", "1");
}

static void wait_for_size(Program *app, Region page) {
    g_autofree char *line = g_strdup_printf("size %d %d\n", page.width, page.height);
    program_wait_for_output(app, line);
}

static void a_set_viewport_is_shown_whole_and_takes_clicks(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(page_with(SIZE_TELLER), "--viewport", "1600x1200");
    desktop_click_color(PAGE, BUTTON);
    program_wait_for_output(app, "click");
    assert_in_range(PAGE.width * 3 - PAGE.height * 4 + 6, 0, 12);
    desktop_click(on_screen(control(ACTION_LIST_VIEWPORTS)));
    desktop_click(on_screen(control(ACTION_SET_VIEWPORT, .index = 1)));
    program_wait_for_output(app, "size 390");
    desktop_quit(app);
    assert_string_equal(app->out, "size 1600 1200\nclick button\nsize 390 844\n");
}

static void every_command_takes_a_viewport(G_GNUC_UNUSED void **state) {
    const char *page = page_with(SIZE_TELLER);
    g_autoptr(Program) run = program_run(.args = ARGS("run", page, "--viewport", "320x200"));
    assert_string_equal(run->out, "size 320 200\n");
    g_autoptr(Program) refused = program_run(.args = ARGS("run", page, "--viewport", "wide"));
    assert_contains(refused->err, "--viewport: expected WIDTHxHEIGHT");
}

static void a_divider_moves_is_remembered_and_goes_back(G_GNUC_UNUSED void **state) {
    const char *page = page_with(SIZE_TELLER);
    g_autoptr(Program) first = desktop_open(page);
    Region usual = PAGE;
    assert_true(usual.height > 400);
    wait_for_size(first, usual);
    drag(divider(DIVIDER_PAGE_WIDTH), 200, 0);
    WAIT_UNTIL(abs(PAGE.width - usual.width - 200) <= 1);
    Region wide = PAGE;
    wait_for_size(first, wide);
    desktop_quit(first);

    g_autoptr(Program) second = desktop_start(ARGS(page), true);
    wait_for_size(second, wide);
    desktop_point_at(divider(DIVIDER_PAGE_WIDTH));
    xdotool("click", "--repeat", "2", "--delay", "1", "1");
    wait_for_size(second, usual);
    desktop_quit(second);
}

static void no_drag_loses_a_panel_or_a_divider(G_GNUC_UNUSED void **state) {
    /* A resize listener would add a lane to the timeline, and so move its divider. */
    const char *page = page_with("<p>Hello</p>");
    g_autoptr(Program) app = desktop_open(page, page);
    Region usual = PAGE;
    drag(divider(DIVIDER_PAGE_HEIGHT), 0, 2000);
    WAIT_UNTIL(PAGE.height > usual.height + 20);
    Region timeline = on_screen(control(ACTION_TIMELINE));
    assert_true(divider(DIVIDER_PAGE_HEIGHT).y + 80 < divider(DIVIDER_TIMELINE).y);
    Region gap = divider(DIVIDER_TIMELINE);
    gap.width /= 2; /* A panel's corner, with its button, lies in the middle. */
    drag(gap, 0, -2000);
    WAIT_UNTIL(on_screen(control(ACTION_TIMELINE)).height > timeline.height + 100);
    assert_true(divider(DIVIDER_PAGE_HEIGHT).y + 80 < divider(DIVIDER_TIMELINE).y);
    assert_true(PAGE.height > 40 && on_screen(control(ACTION_CODE)).height > 40);
    desktop_quit(app);
}

static void a_line_of_the_console_grows_when_that_fills_the_window(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open("--steps", scratch_write("one.js", "console.log(1);\n"));
    const char *printed = landmark(LANDMARK_PRINTED, 0);
    on_screen(landmark(LANDMARK_SENTENCE, 0));
    xdotool("key", "Right");
    Region usual = on_screen(printed);
    xdotool("key", "shift+F8", "shift+F8");
    WAIT_UNTIL(is_on_screen(printed) && on_screen(printed).height >= 2 * usual.height - 2);
    desktop_quit(app);
}

static void any_panel_fills_the_window(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(page_with(SIZE_TELLER));
    desktop_point_at(PAGE);
    desktop_click(on_screen(control(ACTION_FILL_WINDOW, .index = PANEL_PAGE)));
    WAIT_UNTIL(PAGE.width > 1200 && !is_on_screen(control(ACTION_CODE)));
    wait_for_size(app, PAGE);
    const PanelKind others[] = {PANEL_CODE, PANEL_CONSOLE, PANEL_QUEUES, PANEL_TIMELINE};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        xdotool("key", "shift+F8");
        on_screen(control(ACTION_FILL_WINDOW, .index = others[i]));
        assert_false(is_on_screen(control(ACTION_PAGE)));
    }
    assert_true(on_screen(control(ACTION_TIMELINE)).height > 500);
    xdotool("key", "F8");
    WAIT_UNTIL(is_on_screen(control(ACTION_CODE)) && is_on_screen(control(ACTION_PAGE)));
    desktop_quit(app);
}

static void steps_go_on_in_a_panel_that_fills_the_window(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app =
        desktop_open("--steps", scratch_write("two.js", "console.log(1);\nconsole.log(2);\n"));
    const char *sentence = landmark(LANDMARK_SENTENCE, 0);
    on_screen(sentence);
    desktop_point_at(on_screen(control(ACTION_CODE)));
    on_screen(control(ACTION_FILL_WINDOW, .index = PANEL_CODE));
    xdotool("key", "F8");
    WAIT_UNTIL(!is_on_screen(sentence));
    Region code = on_screen(control(ACTION_CODE));
    assert_true(code.width > 1200);
    xdotool("key", "Right");
    on_screen(landmark(LANDMARK_EXPRESSION, 0));
    xdotool("key", "Escape");
    on_screen(sentence);
    desktop_quit(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_viewport_is_shown_whole_and_takes_clicks),
        cmocka_unit_test(every_command_takes_a_viewport),
        cmocka_unit_test(a_divider_moves_is_remembered_and_goes_back),
        cmocka_unit_test(no_drag_loses_a_panel_or_a_divider),
        cmocka_unit_test(a_line_of_the_console_grows_when_that_fills_the_window),
        cmocka_unit_test(any_panel_fills_the_window),
        cmocka_unit_test(steps_go_on_in_a_panel_that_fills_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
