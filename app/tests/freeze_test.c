/* What goes on while a page is frozen. Chromium 156, in a window, does the same in each case. */
#include "app/tests/footage.h"
#include "app/tests/json_lines.h"

#include "app/page/installation.h"
#include "app/page/page_process.h"
#include "engine/trace/compositor.h"
#include "engine/trace/file/trace_file.h"

#include <string.h>

static const char what_moves[] = CASES_DIR "/compositor/what-moves.html";
#define PAGE_ALONE "--view", "page", "--size", "640x360"
enum { LANE_HEIGHT = 30, COMPOSITOR_COLOR = 0xB5E061 };

/* It is frozen from 1 s to 5 s. */
static const char *what_moves_trace(void) {
    const char *trace = scratch_path("what-moves.json");
    if (!g_file_test(trace, G_FILE_TEST_EXISTS))
        footage_free(
            record("first.png", what_moves, PAGE_ALONE, "--for", "6000", "--trace", trace));
    return trace;
}

/* A letter for each lane: m if it differs between the two times, and a dash if not. */
static void assert_lanes(const char *from, const char *to, const char *expected) {
    g_autoptr(Footage) a = record("a.png", what_moves_trace(), PAGE_ALONE, "--at", from);
    g_autoptr(Footage) b = record("b.png", what_moves_trace(), PAGE_ALONE, "--at", to);
    g_autofree char *lanes = g_strnfill(strlen(expected), '-');
    for (int lane = 0; lanes[lane]; lane++)
        for (int x = 0, y = lane * LANE_HEIGHT + 12; x < a->width; x++)
            if (footage_pixel(a, 0, x, y) != footage_pixel(b, 0, x, y))
                lanes[lane] = 'm';
    assert_string_equal(lanes, expected);
}

static void what_moves_is_right_lane_for_lane(G_GNUC_UNUSED void **state) {
    assert_lanes("400", "900", "mmmmm-mmmm");
    assert_lanes("2000", "4000", "mm----mm-m");
    assert_lanes("5400", "5900", "mmmmmmmmmm");
}

static void the_trace_says_what_moves_and_what_ties_the_rest(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = trace_load(what_moves_trace(), "what-moves", NULL, NULL);
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, trace, 3 * SECOND);
    g_autoptr(GArray) movers = moment_movers(moment);
    g_autoptr(GString) said = g_string_new(NULL);
    for (guint i = 0; i < movers->len; i++) {
        const Mover *mover = &g_array_index(movers, Mover, i);
        g_string_append(said, mover_waits(mover) ? " -" : " +");
        if (mover->element)
            g_string_append_printf(said, "%s:%s", mover->element, mover->property);
        else
            g_string_append(said, mover->kind == MOVER_WORKER_CANVAS ? "canvas" : "other");
    }
    assert_string_equal(said->str,
                        " +#slide:transform +#fade:opacity +#eased:transform +#scripted:transform"
                        " +canvas -#walk:left -#grow:width -#mixed:width -other");
}

static void measure_calls_each_of_its_drops_partial(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("measure", what_moves_trace(), "--json");
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_between(number_at(lines, "0.frames.partial"), 237, number_at(lines, "0.frames.dropped"));
    g_autoptr(Program) words = loopscope("measure", what_moves_trace(), what_moves_trace());
    assert_contains(words->out, "of those dropped: the compositor still moved something");
    assert_contains(words->out, "Of those,");
}

static void a_freeze_that_drops_nothing_is_still_told(G_GNUC_UNUSED void **state) {
    enum { WARNING_COLOR = 0xFF9A57 };
    const char *page = scratch_write(
        "spinner.html",
        "<style>@keyframes turn { to { transform: rotate(1turn) } }</style>"
        "<p style='animation: turn 1s linear infinite; width: 9px'>|</p><script>setTimeout(() => {"
        "for (const end = Date.now() + 500; Date.now() < end;); }, 300);"
        "setTimeout(() => {}, 1500)</script>");
    g_autoptr(Program) run = loopscope("measure", page, "--clock", "virtual");
    assert_contains(run->out, " 0 dropped\n");
    assert_contains(run->out, "30 vsyncs passed in a freeze with no frame wanted");
    assert_contains(run->out, "The compositor moved something at 30 vsyncs");

    g_autoptr(Footage) before = record("before.png", page, "--at", "200");
    g_autoptr(Footage) after = record("after.png", page, "--at", "1000");
    Region status = in_video(control(ACTION_PAGE));
    status = (Region){status.x, status.y - 30, status.width, 26};
    assert_int_equal(footage_count_color(before, 0, status, WARNING_COLOR, 8), 0);
    assert_true(footage_count_color(after, 0, status, WARNING_COLOR, 8) > 20);
}

static void a_video_of_the_inspector_has_the_lane(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) still = record("c.png", what_moves_trace(), "--at", "3000");
    Region timeline = in_video(control(ACTION_TIMELINE));
    assert_true(footage_count_color(still, 0, timeline, COMPOSITOR_COLOR, 0) > timeline.width);
}

static void a_gif_makes_a_partial_frame_of_each_of_its_own(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "gif.html",
        /* One pixel, black and white by turns for 100 ms each. */
        "<img width=50 height=50 src='data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH/C05FVFNDQVB"
        "FMi4wAwEAAAAh+QQACgAAACwAAAAAAQABAAACAkQBACH5BAAKAAAALAAAAAABAAEAAAICTAEAOw=='>"
        "<script>onload = () => setTimeout(() => { requestAnimationFrame(() => {});"
        "for (const end = Date.now() + 1000; Date.now() < end;); }, 500)</script>");
    g_autoptr(Program) run = loopscope("measure", page, "--clock", "virtual", "--json");
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_between(number_at(lines, "0.frames.partial"), 9, 11);
}

/* A page with a list, whose thread is held by a dialog until the test lets it go. */
typedef struct {
    PageProcess *process;
    Moment moment;
} Held;

static const Moment *look(Held *page) {
    page_process_poll(page->process);
    moment_at(&page->moment, page_process_trace(page->process), NEVER);
    return &page->moment;
}

static Held *hold(const char *setup, const char *after_dialog) {
    g_autofree char *text = g_strdup_printf(
        "<body style='margin:0'><div id=list style='height:100px; overflow:auto'>"
        "<div style='height:2000px'>Row</div></div><script>"
        "const hear = (event) => console.log(event.type, event.cancelable, list.scrollTop);"
        "list.onscroll = hear; %s;"
        "requestAnimationFrame(() => setTimeout(() => {"
        "  alert(); console.log('thaw', list.scrollTop); %s;"
        "  setTimeout(() => requestAnimationFrame(() => setTimeout(console.log, 0, 'end')), 300);"
        "}));</script>",
        setup, after_dialog);
    Target *target = target_from_file(scratch_write("list.html", text), NULL);
    Held *page = g_new0(Held, 1);
    page->process = page_process_start(&(PageOptions){.target = target, .interactive = true}, NULL);
    target_free(target);
    WAIT_UNTIL(look(page)->dialog.open);
    for (int turn = 0; turn < 2; turn++)
        page_process_send_input(page->process,
                                &(InputEvent){INPUT_WHEEL, .x = 20, .y = 20, .delta_y = 120});
    return page;
}

static int shown_position(Held *page) {
    g_auto(Composition) composition = composition_of(moment_picture(look(page)));
    float position = 0;
    for (size_t i = 1; i < composition.layer_count; i++)
        position += composition.layers[i].scroll.y;
    return (int)position;
}

static bool has_finished(const Moment *moment) {
    return moment->console_count &&
           g_str_equal(moment->console[moment->console_count - 1].text, "end");
}

/* Frees the page. */
static void release(Held *page, const char *expected, int position) {
    page_process_answer_dialog(page->process, "");
    WAIT_UNTIL(has_finished(look(page)));
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i + 1 < page->moment.console_count; i++)
        g_string_append_printf(lines, "%s%s", i ? "; " : "", page->moment.console[i].text);
    assert_string_equal(lines->str, expected);
    assert_int_equal(shown_position(page), position);
    assert_int_equal(page->moment.scroll_count + page->moment.wheel_waits, 0);
    page_process_free(page->process);
    g_free(page);
}

static void the_wheel_scrolls_a_frozen_page_which_hears_of_it_later(G_GNUC_UNUSED void **state) {
    Held *page = hold("list.addEventListener('wheel', hear, { passive: true })", "");
    assert_int_equal(shown_position(page), 240);
    assert_true(trace_save(page_process_trace(page->process), scratch_path("wheel.json"), NULL));
    release(page, "thaw 0; wheel false 240; scroll false 240", 240);

    g_autoptr(Trace) saved = trace_load(scratch_path("wheel.json"), "wheel", NULL, NULL);
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, saved, NEVER);
    assert_int_equal(moment->scroll_count, 1);
    assert_float_equal(moment->scrolls[0].position.y, 240, 0);
}

static void the_distance_is_added_to_a_scripts_own(G_GNUC_UNUSED void **state) {
    release(hold("list.onscroll = null", "list.scrollTop = 1000"), "thaw 0", 1240);
}

static void a_listener_on_the_window_or_one_that_has_gone_is_no_bar(G_GNUC_UNUSED void **state) {
    Held *page = hold("onwheel = hear; list.onwheel = hear; list.onwheel = null", "");
    assert_int_equal(shown_position(page), 240);
    release(page, "thaw 0; wheel false 240; scroll false 240", 240);
}

static void the_wheel_waits_for_a_listener_that_is_not_passive(G_GNUC_UNUSED void **state) {
    static const char *const setups[] = {
        "list.addEventListener('wheel', hear)",
        "addEventListener('wheel', hear, { passive: false })",
        "list.setAttribute('onwheel', 'hear(event)')",
        "list.innerHTML = '<div style=height:2000px onwheel=hear(event)></div>'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++) {
        Held *page = hold(setups[i], "");
        assert_int_equal(shown_position(page), 0);
        assert_true(page->moment.wheel_waits);
        release(page, "thaw 0; wheel true 0; scroll false 240", 240);
    }
    release(hold("list.onwheel = (event) => event.preventDefault()", ""), "thaw 0", 0);
}

int main(void) {
    installation_use_program(LOOPSCOPE_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_moves_is_right_lane_for_lane),
        cmocka_unit_test(the_trace_says_what_moves_and_what_ties_the_rest),
        cmocka_unit_test(measure_calls_each_of_its_drops_partial),
        cmocka_unit_test(a_freeze_that_drops_nothing_is_still_told),
        cmocka_unit_test(a_video_of_the_inspector_has_the_lane),
        cmocka_unit_test(a_gif_makes_a_partial_frame_of_each_of_its_own),
        cmocka_unit_test(the_wheel_scrolls_a_frozen_page_which_hears_of_it_later),
        cmocka_unit_test(the_distance_is_added_to_a_scripts_own),
        cmocka_unit_test(a_listener_on_the_window_or_one_that_has_gone_is_no_bar),
        cmocka_unit_test(the_wheel_waits_for_a_listener_that_is_not_passive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
