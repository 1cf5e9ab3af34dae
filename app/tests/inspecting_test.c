/* Pausing the view on a long task. */
#include "app/scene/inspection.h"
#include "app/tests/json_lines.h"
#include "app/tests/live_screen.h"
#include "engine/tests/handwritten.h"

static void sample(Trace *trace, double ms, uint16_t flags, const char *stack) {
    hand_stack(trace, ms, (Record){.type = RECORD_SAMPLE, .flags = flags}, stack);
}

static void it_pauses_on_the_line_with_the_most_time(void **state) {
    Trace *trace = *state;
    hand_begin(trace, 0, 1, JOB_TIMEOUT, "brief", 1);
    hand_end(trace, 49, JOB_TIMEOUT);
    hand_begin(trace, 100, 2, JOB_TIMEOUT, "work", 3);
    sample(trace, 104, 0, "work:4");
    sample(trace, 108, 0, "work:4");
    sample(trace, 170, 0, "parse:7 work:5");
    sample(trace, 200, SAMPLE_ROUGH, "work:6");
    hand_end(trace, 200, JOB_TIMEOUT);

    g_autoptr(GArray) tasks = long_tasks_between(trace, 0, SECOND);
    assert_int_equal(tasks->len, 1);
    const Span *task = &g_array_index(tasks, Span, 0);
    Inspection inspection = inspection_new(trace, task->start, task->end);
    assert_int_equal(hand_moment(trace, nanos_to_ms(inspection.time))->main.line.line, 7);
    g_autofree char *exact = inspection_place(trace, &inspection);
    assert_true(g_str_has_prefix(exact, "at ") && g_str_has_suffix(exact, ":7"));
    inspection.time = 200 * MILLISECOND;
    g_autofree char *rough = inspection_place(trace, &inspection);
    assert_true(g_str_has_prefix(rough, "near ") && g_str_has_suffix(rough, ":6"));
    inspection.time = 101 * MILLISECOND;
    assert_null(inspection_place(trace, &inspection));

    g_autoptr(GArray) heat = g_array_new(false, false, sizeof(HeatOfLine));
    heat_add(heat, trace, task->start, task->end);
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < heat->len; i++) {
        const HeatOfLine *line = &g_array_index(heat, HeatOfLine, i);
        g_string_append_printf(text, "%u: %s%g, ", line->site.line, line->rough ? "near " : "",
                               nanos_to_ms(line->time));
    }
    assert_string_equal(text->str, "4: 8, 7: 62, 6: near 30, ");
}

static void a_click_shows_the_page_as_it_was_and_escape_returns(G_GNUC_UNUSED void **state) {
    const char *page = page_with("<button id=go></button><script>setTimeout(() => {"
                                 "for (const end = Date.now() + 300; Date.now() < end;);"
                                 "go.remove(); }, 500)</script>");
    g_autoptr(Program) run =
        loopscope("measure", page, "--clock", "virtual", "--json", "--trace", "run.json");
    g_autoptr(json_t) lines = json_lines(run->out);
    const json_t *tasks = json_at(lines, "0.long_tasks");
    int start = (int)number_at(json_array_get(tasks, json_array_size(tasks) - 1), "start_ms");
    const char *task = control(ACTION_INSPECT, start), *chart = control(ACTION_FLAME_CHART);

    g_autoptr(Program) app = desktop_open("run.json");
    on_screen(task);
    WAIT_UNTIL(!is_on_screen(element(0, "#go")));
    desktop_click(on_screen(task));
    WAIT_UNTIL(is_on_screen(chart) && screen_count(PAGE, BUTTON));
    xdotool("key", "Escape");
    WAIT_UNTIL(!is_on_screen(chart) && !screen_count(PAGE, BUTTON));

    desktop_click(on_screen(task));
    desktop_click(on_screen(control(ACTION_RESUME)));
    WAIT_UNTIL(!is_on_screen(chart));
    desktop_quit(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HAND_SCENARIO(it_pauses_on_the_line_with_the_most_time),
        cmocka_unit_test(a_click_shows_the_page_as_it_was_and_escape_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
