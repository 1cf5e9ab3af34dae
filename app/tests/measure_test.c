/* Figures are checked on the virtual clock, which a busy machine cannot disturb. */
#include "app/tests/footage.h"
#include "app/tests/json_lines.h"

#include <signal.h>
#include <string.h>

#define measure(...) loopscope("measure", "--clock", "virtual", __VA_ARGS__)

/* It freezes for 300 ms when its button is clicked. */
static const char *freezing_page(const char *name) {
    return scratch_write(name, "<button id=go>Go</button><p id=label>Idle</p>\n"
                               "<script>\n"
                               "go.onclick = function work() {\n"
                               "  label.textContent = '=1+\"1\"\\x1b[2J';\n"
                               "  const end = performance.now() + 300;\n"
                               "  -0; while (performance.now() < end);\n"
                               "  label.textContent = 'Done';\n"
                               "};\n"
                               "</script>\n");
}

/* Under a sanitizer, loading the page can be slow enough to get rows too. */
static void keep_last_row(json_t *rows) {
    while (json_array_size(rows) > 1)
        json_array_remove(rows, 0);
}

static void json_has_every_key_of_a_freeze(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = measure(freezing_page("page.html"), "--click", "#go@500", "--json");
    assert_status(run, 0);
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_int_equal(json_array_size(lines), 1);
    const json_t *report = json_array_get(lines, 0);
    keep_last_row(json_at(report, "drops"));
    keep_last_row(json_at(report, "long_tasks"));
    const char *const texts[][2] = {
        {"target", "page.html"},
        {"host", "browser"},
        {"clock", "virtual"},
        {"vsync", "virtual"},
        {"drops.0.cause", "long-callback"},
        {"drops.0.source", "page.html:6"},
        {"never_painted.0.selector", "#label"},
        {"never_painted.0.text", "=1+\"1\"\x1b[2J"},
        {"never_painted.0.source", "page.html:4"},
        {"long_tasks.0.source", "page.html:6"},
        {"inputs.0.type", "click"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_string_equal(text_at(report, texts[i][0]), texts[i][1]);
    const struct {
        const char *path;
        double low, high;
    } numbers[] = {
        {"format", 1, 1},
        {"refresh_hz", 60, 60},
        {"duration_ms", 800, 1300},
        {"frames.wanted", 19, 33},
        {"frames.presented", 1, 3},
        {"frames.dropped", 17, 30},
        {"frames.dropped_percent", 80, 97},
        {"frames.longest_gap_ms", 283, 400},
        {"drops.0.start_ms", 500, 900},
        {"drops.0.frames", 17, 21},
        {"never_painted.0.count", 1, 1},
        {"long_tasks.0.start_ms", 500, 900},
        {"long_tasks.0.duration_ms", 300, 400},
        {"inputs.0.delay_ms", 0, 50},
        {"inputs.0.processing_ms", 300, 400},
        {"inputs.0.presentation_ms", 0, 100},
        {"loop_delay_ms.p50", 0, 50},
        {"loop_delay_ms.p99", 280, 400},
        {"loop_delay_ms.max", 300, 400},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        assert_between(number_at(report, numbers[i].path), numbers[i].low, numbers[i].high);
    assert_null(json_object_get(report, "window"));
}

static void the_report_names_the_line_and_the_remedy(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = measure(freezing_page("page.html"), "--click", "#go@500");
    assert_contains(run->out, "browser loop, virtual clock, 60 Hz vsync on a virtual grid\n");
    assert_contains(run->out, "long-callback: one callback held the loop\n"
                              "    page.html:6  -0; while (performance.now() < end);\n");
    assert_contains(run->out, "Split the work");
    assert_contains(run->out, "“=1+\"1\"\\x1b[2J” in #label\n    page.html:4");
    assert_contains(run->out, " in its listeners + ");
    assert_null(strchr(run->out, '\033'));
}

static void an_idle_page_and_a_prompt_write_drop_nothing(G_GNUC_UNUSED void **state) {
    const char *page =
        scratch_write("calm.js", "setTimeout(() => { document.body.append('a') }, 500);"
                                 "setTimeout(() => {}, 1000);");
    g_autoptr(Program) run = measure(page, "--json", "--hz", "10");
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_int_equal(number_at(lines, "0.frames.dropped"), 0);
    assert_between(number_at(lines, "0.frames.presented"), 1, 2);
    assert_int_equal(json_array_size(json_at(lines, "0.never_painted")), 0);
}

static void a_budget_that_is_passed_gives_status_3(G_GNUC_UNUSED void **state) {
    const char *page = freezing_page("page.html");
    g_autoptr(Program) saved = measure(page, "--click", "#go@500", "--trace", "t.json", "--json");
    g_autoptr(json_t) lines = json_lines(saved->out);
    int dropped = (int)number_at(lines, "0.frames.dropped");
    g_autofree char *enough = g_strdup_printf("%d", dropped);
    g_autofree char *too_few = g_strdup_printf("%d", dropped - 1);

    g_autoptr(Program) within = measure("t.json", "--max-dropped", enough, "--max-freeze", "900");
    assert_status(within, 0);
    g_autoptr(Program) drops = measure("t.json", "--max-dropped", too_few, "--json");
    assert_status(drops, 3);
    assert_contains(drops->err, "over --max-dropped");
    assert_string_equal(drops->out, saved->out);
    g_autoptr(Program) freezes = measure("t.json", "--max-freeze", "250");
    assert_status(freezes, 3);
    assert_contains(freezes->err, "over --max-freeze 250");
}

static void csv_has_a_row_for_each_vsync_and_no_formula(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = measure(freezing_page("=\"a\",b.html"), "--click", "#go@500", "--json",
                                     "--csv", "frames.csv");
    g_autoptr(json_t) lines = json_lines(run->out);
    g_autofree char *csv = NULL;
    assert_true(g_file_get_contents(scratch_path("frames.csv"), &csv, NULL, NULL));
    assert_contains(csv, ",dropped,,long-callback,\"'=\"\"a\"\",b.html:6\",\"'-0; while (");
    g_auto(GStrv) rows = g_strsplit(csv, "\r\n", -1);
    assert_string_equal(rows[0], "target,vsync,time_ms,outcome,frame_time_ms,cause,source,code");
    int count = 0, dropped = 0, presented = 0;
    for (char **row = rows + 1; **row; row++) {
        g_autofree char *start = g_strdup_printf("\"'=\"\"a\"\",b.html\",%d,", count++);
        assert_true(g_str_has_prefix(*row, start));
        dropped += strstr(*row, ",dropped,") != NULL;
        presented += strstr(*row, ",presented,") != NULL;
    }
    assert_int_equal(dropped, number_at(lines, "0.frames.dropped"));
    assert_int_equal(presented, number_at(lines, "0.frames.presented"));
    double vsyncs = number_at(lines, "0.duration_ms") * 60 / 1000;
    assert_between(count, vsyncs - 1, vsyncs + 1);
}

static void several_pages_get_a_table_and_a_card_each(G_GNUC_UNUSED void **state) {
    enum { DROPPED_RED = 0xFF5C6C };
    const char *calm = scratch_write("calm.html", "<button id=go>Go</button>");
    g_autoptr(Program) run =
        measure(freezing_page("page.html"), calm, "--click", "#go@500", "--plot", "plot.png");
    assert_status(run, 0);
    assert_true(g_regex_match_simple("Side by side\n.*\n  Page +Time +presented +dropped.*\n"
                                     "  page.html .* [12]\\d \\(\\d+%\\) .*\n  calm.html .*\n$",
                                     run->out, 0, 0));
    g_autoptr(Footage) plot = footage_decode(scratch_path("plot.png"));
    Region upper = {0, 0, plot->width, plot->height / 2};
    Region lower = {plot->width * 3 / 4, plot->height / 2, plot->width / 4, plot->height / 2};
    assert_true(footage_count_color(plot, 0, upper, DROPPED_RED, 2) > 20000);
    assert_int_equal(footage_count_color(plot, 0, lower, DROPPED_RED, 2), 0);
}

static void node_reports_loop_delay_and_long_callbacks(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("block.cjs", "setTimeout(function block() {\n"
                                                    "  const end = Date.now() + 200;\n"
                                                    "  while (Date.now() < end);\n"
                                                    "}, 500);\n");
    g_autoptr(Program) json = measure(script, "--json", "--max-freeze", "150");
    assert_status(json, 3);
    g_autoptr(json_t) lines = json_lines(json->out);
    assert_string_equal(text_at(lines, "0.host"), "node");
    assert_int_equal(number_at(lines, "0.frames.wanted"), 0);
    assert_between(number_at(lines, "0.loop_delay_ms.max"), 198, 300);
    assert_between(number_at(lines, "0.loop_delay_ms.p50"), 0, 1);

    g_autoptr(Program) text = measure(script);
    assert_contains(text->out, "Long callbacks");
    assert_contains(text->out, "block.cjs:3  while (Date.now() < end);");
    assert_null(strstr(text->out, "Frames"));
}

static void a_page_that_is_denied_the_cpu_is_not_blamed(G_GNUC_UNUSED void **state) {
    const char *script =
        scratch_write("smooth.js", "let start;\n"
                                   "requestAnimationFrame(function draw(now) {\n"
                                   "  if (!start) console.log('moving');\n"
                                   "  const gap = now - (start ?? now);\n"
                                   "  start = now;\n"
                                   "  if (gap < 450) requestAnimationFrame(draw);\n"
                                   "});\n");
    g_autoptr(Program) run =
        program_start(&(ProgramSetup){.args = ARGS("run", script, "--trace", "stalled.json")});
    program_wait_for_output(run, "moving");
    pid_t page = child_of(run->pid);
    /* It ends at its first long gap, which a very busy machine may have given it already. */
    if (page > 0 && kill(page, SIGSTOP) == 0) {
        g_usleep(600 * 1000);
        kill(page, SIGCONT);
    }
    assert_status(program_wait(run), 0);
    g_autoptr(Program) measured = loopscope("measure", "stalled.json", "--json");
    g_autoptr(json_t) lines = json_lines(measured->out);
    assert_string_equal(text_at(lines, "0.vsync"), "timer");
    assert_true(number_at(lines, "0.frames.dropped_by_cause.machine") >= 20);
}

static void a_window_runs_the_page_to_its_end_and_counts_its_own_swaps(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("frames.js", "let left = 30;\n"
                                                  "(function draw() {\n"
                                                  "  if (left--) requestAnimationFrame(draw);\n"
                                                  "})();\n");
    g_autoptr(Program) run =
        program_run(.program = SOURCE_DIR "/app/tests/with-vsync.sh",
                    .args = ARGS("60", (LOOPSCOPE_PROGRAM), "measure", page, "--window", "--json",
                                 "--trace", "window.json"));
    assert_status(run, 0);
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_string_equal(text_at(lines, "0.vsync"), "display");
    assert_int_equal(number_at(lines, "0.frames.presented"), 30);
    /* On a busy machine a swap stalls, and the page goes on without it. */
    assert_true(number_at(lines, "0.window.presented") >= 10);
    assert_true(number_at(lines, "0.window.missed") >= 0);

    g_autoptr(Program) reopened = loopscope("measure", "window.json", "--json");
    g_autoptr(json_t) again = json_lines(reopened->out);
    json_object_del(json_array_get(lines, 0), "window");
    assert_true(json_equal(lines, again));

    g_autoptr(Program) no_display = loopscope("measure", page, "--window");
    assert_status(no_display, 2);
    assert_contains(no_display->err, "no display");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_every_key_of_a_freeze),
        cmocka_unit_test(the_report_names_the_line_and_the_remedy),
        cmocka_unit_test(an_idle_page_and_a_prompt_write_drop_nothing),
        cmocka_unit_test(a_budget_that_is_passed_gives_status_3),
        cmocka_unit_test(csv_has_a_row_for_each_vsync_and_no_formula),
        cmocka_unit_test(several_pages_get_a_table_and_a_card_each),
        cmocka_unit_test(node_reports_loop_delay_and_long_callbacks),
        cmocka_unit_test(a_page_that_is_denied_the_cpu_is_not_blamed),
        cmocka_unit_test(a_window_runs_the_page_to_its_end_and_counts_its_own_swaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
