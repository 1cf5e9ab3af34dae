/* The real window, driven with the mouse and the keyboard, and judged by its pixels. */
#include "app/tests/live_screen.h"

#include "app/page/lesson.h"

enum { BOX = 0xFF7A45 };

static bool has_ink(Region region) {
    return screen_count(region, WHITE) < region.width * region.height;
}

/* It then has a red border. */
static bool is_frozen(int pane) {
    Region border = region_inset(page_in(pane), -2);
    border.height = 2;
    return screen_count(border, FROZEN) > 0;
}

static void wait_for_lesson(void) {
    WAIT_UNTIL(screen_count(page_in(0), BOX) && screen_count(page_in(1), BOX));
}

static void click_button(void) {
    desktop_click_color(PAGE, BUTTON);
}

/* A stretch of the row in which a lesson's label follows its Start button. */
static Region after_start(int pane, int distance, int width) {
    Region start = on_screen(element(pane, "#start"));
    return region_within(start, (Region){start.width + distance, 0, width, start.height});
}

static void the_label_appears_only_where_the_work_is_chunked(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open("crunch");
    wait_for_lesson();
    /* "Ready" and "Done!" end before the second of these, and "Crunching numbers…" does not. */
    const Region label[] = {after_start(0, 8, 80), after_start(1, 8, 80)};
    const Region long_label[] = {after_start(0, 110, 100), after_start(1, 110, 100)};
    guint ready = screen_hash(label[0]);
    desktop_click(on_screen(element(0, "#start")));

    bool appeared[2] = {false, false}, froze = false;
    gint64 start = g_get_monotonic_time();
    while (!appeared[1] || screen_hash(label[0]) == ready ||
           screen_hash(label[0]) != screen_hash(label[1])) {
        for (int pane = 0; pane < 2; pane++)
            appeared[pane] |= has_ink(long_label[pane]);
        froze |= is_frozen(0);
        wait_a_moment(start, "both labels to say Done!");
    }
    assert_false(appeared[0]);
    assert_true(froze);
    desktop_quit(app);
    assert_status(app, 0);
    assert_string_equal(app->out, "finished\nfinished\n");
}

/* Input is white among the entries that wait. */
static int waiting_input(void) {
    return screen_count(on_screen(landmark(LANDMARK_WAITING, 0)), WHITE);
}

static void clicks_wait_behind_endless_microtasks_until_restart(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open("starvation");
    wait_for_lesson();
    xdotool("key", "Next");
    program_wait_for_output(app, "timer");
    WAIT_UNTIL(is_frozen(0) && waiting_input() == 0);
    desktop_click(on_screen(element(0, "#ping")));
    program_wait_for_output(app, "ping");
    WAIT_UNTIL(waiting_input() > 200);
    xdotool("key", "F5");
    WAIT_UNTIL(!is_frozen(0) && waiting_input() == 0);
    desktop_quit(app);
    assert_string_equal(app->out, "timer\nping\n"); /* the right page's */
}

static void a_page_that_never_turns_is_offered_for_stopping(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(page_with("<button onclick='for (;;);'></button>"));
    click_button();
    WAIT_UNTIL(is_frozen(0));
    desktop_click(on_screen(control(ACTION_WAIT)));
    WAIT_UNTIL(!is_on_screen(control(ACTION_WAIT)));
    xdotool("key", "ctrl+period");
    WAIT_UNTIL(!is_frozen(0));
    desktop_quit(app);
    assert_status(app, 0);
}

static void the_mouse_and_the_keys_reach_the_page(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(
        page_with("<button id=b></button><input id=field><script>"
                  "b.onclick = e => { console.log('click', e.clientX, e.clientY); field.focus(); };"
                  "onkeydown = e => console.log(e.code, e.key, e.shiftKey);"
                  "field.onchange = () => console.log('value', field.value);"
                  "onwheel = e => console.log('wheel', e.deltaY);</script>"));
    WAIT_UNTIL(screen_count(PAGE, BUTTON));
    desktop_click(region_within(PAGE, (Region){20, 30, 0, 0}));
    xdotool("key", "a", "Left", "question", "Return");
    program_wait_for_output(app, "value");
    xdotool("click", "5");
    program_wait_for_output(app, "wheel");
    desktop_quit(app);
    assert_contains(app->out, "click 20 30\nKeyA a false\nArrowLeft ArrowLeft false\n"
                              "ShiftLeft Shift true\nSlash ? true\nEnter Enter false\n"
                              "value ?a\nwheel 100\n");
}

static void answer_when_asked(const char *const *keys) {
    const char *ok = control(ACTION_ANSWER, .index = 1);
    WAIT_UNTIL(is_on_screen(ok));
    desktop_xdotool(keys);
    WAIT_UNTIL(!is_on_screen(ok));
}

static void dialogs_block_the_page_until_they_are_answered(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(page_with(
        "<button id=b></button><script>const asks = [() => alert('a'), () => confirm('b'),"
        "() => confirm('c'), () => prompt('d', 'kept'), () => prompt('e', 'replaced')];"
        "b.onclick = () => console.log('answer', asks.shift()());</script>"));
    const char *const *answers[] = {ARGS("key", "Return"), ARGS("key", "Return"),
                                    ARGS("key", "Escape"), ARGS("key", "Return"),
                                    ARGS("key", "h", "space", "x", "BackSpace", "i", "Return")};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        click_button();
        answer_when_asked(answers[i]);
    }
    program_wait_for_output(app, "h i");
    desktop_quit(app);
    assert_contains(app->out,
                    "answer undefined\nanswer true\nanswer false\nanswer kept\nanswer h i\n");
}

static void a_script_for_node_moves_there_in_one_click(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app =
        desktop_open(scratch_write("tick.js", "process.nextTick(() => console.log('tick'));"));
    desktop_click(on_screen(control(ACTION_RUN_IN_NODE)));
    program_wait_for_output(app, "tick");
    desktop_quit(app);
    assert_status(app, 0);
    assert_contains(app->err, "tick.js:1: ");
}

static void a_page_gets_the_folder_above_in_one_click(G_GNUC_UNUSED void **state) {
    scratch_write("site/lib.js", "console.log('was read')");
    g_autoptr(Program) app =
        desktop_open(scratch_write("site/demo/page.html", "<script src=../lib.js></script>"));
    desktop_click(on_screen(control(ACTION_WIDEN_ROOT)));
    program_wait_for_output(app, "was read");
    WAIT_UNTIL(!is_on_screen(control(ACTION_WIDEN_ROOT)));
    desktop_quit(app);
    assert_status(app, 0);
}

static void a_clicker_goes_from_the_gallery_through_a_lesson(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_start(NULL, false);
    const Lesson *second = g_ptr_array_index(lessons_all(), 1);
    xdotool("key", "Next", "Right"); /* the second comes before the pages have loaded */
    desktop_wait_for_title("Crunching");
    program_wait_for_output(app, "finished\nfinished\n");
    for (size_t i = 2; i < lesson_find("crunch")->variant_count; i++)
        xdotool("key", "Next", "Next");
    xdotool("key", "Next");
    desktop_wait_for_title(second->title);
    xdotool("key", "Prior");
    desktop_wait_for_title("Crunching");
    desktop_quit(app);
    assert_status(app, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_label_appears_only_where_the_work_is_chunked),
        cmocka_unit_test(clicks_wait_behind_endless_microtasks_until_restart),
        cmocka_unit_test(a_page_that_never_turns_is_offered_for_stopping),
        cmocka_unit_test(the_mouse_and_the_keys_reach_the_page),
        cmocka_unit_test(dialogs_block_the_page_until_they_are_answered),
        cmocka_unit_test(a_script_for_node_moves_there_in_one_click),
        cmocka_unit_test(a_page_gets_the_folder_above_in_one_click),
        cmocka_unit_test(a_clicker_goes_from_the_gallery_through_a_lesson),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
