/* The budgets of `measure`, --from, --runs, and pages that did not end well. */
#include "app/tests/json_lines.h"

#include <string.h>

#define measure(...) loopscope("measure", "--clock", "virtual", __VA_ARGS__)
#define SPIN "const spin = (ms) => { for (ms += performance.now(); performance.now() < ms;); };\n"

static void the_slowest_key_is_a_headline_and_has_a_gate(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("lag.html", "<input id=q autofocus><script>" SPIN
                                                 "q.oninput = (e) => e.data == 'b' && spin(300);"
                                                 "</script>");
    g_autoptr(Program) run =
        measure(page, "--type", "abc@500", "--max-input", "250", "--trace", "lag.json");
    assert_status(run, 3);
    assert_contains(run->out, "  Slowest input ");
    assert_contains(run->err, "over --max-input 250");
    g_autoptr(Program) within = loopscope("measure", "lag.json", "--max-input", "600", "--json");
    assert_status(within, 0);
    g_autoptr(json_t) lines = json_lines(within->out);
    assert_between(number_at(lines, "0.slowest_input_ms"), 300, 600);

    g_autoptr(Program) untouched = measure(page, "--max-input", "250");
    assert_contains(untouched->err, "--max-input checked nothing");
}

static void input_that_changes_nothing_is_not_slow(G_GNUC_UNUSED void **state) {
    const char *page =
        scratch_write("still.html", "<p>Text<script>setTimeout(() => {}, 5000)</script>");
    g_autoptr(Program) run = measure(page, "--key", "Escape@500", "--scroll", "-10@1500", "--click",
                                     "p@2500", "--max-input", "200");
    assert_status(run, 0);
    assert_string_equal(run->err, "");
}

static void a_key_that_is_never_handled_fails_the_gate(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("stuck.js", "setTimeout(() => { for (;;); }, 100)");
    g_autoptr(Program) run = measure(page, "--key", "a@200", "--for", "900", "--max-input", "200");
    assert_status(run, 3);
}

static void input_that_the_end_leaves_out_is_named(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("short.html", "<input autofocus>");
    g_autoptr(Program) cut = measure(page, "--key", "a@0", "--type", "bc@5000", "--for", "2000");
    assert_contains(cut->err, "ended before its input at 5000 ms");
    g_autoptr(Program) whole = measure(page, "--key", "a@0", "--for", "2000");
    assert_string_equal(whole->err, "");
}

static void a_freeze_that_drops_nothing_is_pointed_out(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("late.js", SPIN "setTimeout(() => spin(300), 600)");
    g_autoptr(Program) run =
        measure(page, "--from", "500", "--max-dropped", "2", "--trace", "late.json");
    assert_status(run, 0);
    assert_contains(run->err, "--max-freeze MS catches that");
    g_autoptr(Program) both =
        loopscope("measure", "late.json", "--max-dropped", "2", "--max-freeze", "100");
    assert_status(both, 3);
}

static void from_leaves_out_the_loading(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "load.html",
        "<p id=p></p><script>" SPIN "const work = (ms) => { p.textContent = ms; spin(ms); "
        "p.textContent = 'done' + ms; };\n"
        "setTimeout(work, 0, 500); setTimeout(work, 2000, 150);</script>");
    g_autoptr(Program) whole = measure(page, "--max-freeze", "400", "--trace", "load.json");
    assert_status(whole, 3);
    g_autoptr(Program) later = loopscope("measure", "load.json", "--max-freeze", "400", "--from",
                                         "1900", "--json", "--csv", "load.csv");
    assert_status(later, 0);
    g_autoptr(json_t) lines = json_lines(later->out);
    assert_int_equal(number_at(lines, "0.from_ms"), 1900);
    assert_int_equal(number_at(lines, "0.totals.long_tasks"), 1);
    assert_int_equal(number_at(lines, "0.totals.never_painted"), 1);
    assert_string_equal(text_at(lines, "0.never_painted.0.text"), "150");
    double dropped = number_at(lines, "0.frames.dropped");
    assert_between(dropped, 7, 14);
    assert_int_equal(number_at(lines, "0.drops.0.frames"), dropped);
    g_autofree char *csv = NULL;
    assert_true(g_file_get_contents(scratch_path("load.csv"), &csv, NULL, NULL));
    g_auto(GStrv) between = g_strsplit(csv, ",dropped,", -1);
    assert_int_equal(g_strv_length(between) - 1, dropped);

    g_autoptr(Program) past = loopscope("measure", "load.json", "--from", "9000");
    assert_status(past, 2);
    assert_contains(past->err, "leaves nothing to measure");
}

static void several_runs_report_the_median_and_the_spread(G_GNUC_UNUSED void **state) {
    const char *page =
        scratch_write("varied.js", SPIN "setTimeout(() => spin(60 + 100 * Math.random()), 600)");
    g_autoptr(Program) run =
        measure(page, "--from", "500", "--runs", "3", "--json", "--trace", "median.json");
    assert_status(run, 0);
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_int_equal(json_array_size(lines), 1);
    assert_int_equal(number_at(lines, "0.runs.count"), 3);
    double median = number_at(lines, "0.runs.longest_freeze_ms.median");
    assert_between(number_at(lines, "0.runs.longest_freeze_ms.min"), 60, median - 1e-9);
    assert_between(number_at(lines, "0.runs.longest_freeze_ms.max"), median + 1e-9, 300);
    assert_true(number_at(lines, "0.longest_freeze_ms") == median);
    g_autoptr(Program) saved = loopscope("measure", "median.json", "--from", "500", "--json");
    g_autoptr(json_t) again = json_lines(saved->out);
    assert_true(number_at(again, "0.longest_freeze_ms") == median);
}

static void a_page_that_threw_or_was_stopped_does_not_win(G_GNUC_UNUSED void **state) {
    const char *good = scratch_write("good.js", SPIN "spin(60)");
    const char *broken = scratch_write("broken.js", "spinn(60)");
    const char *endless = scratch_write("endless.js", "setInterval(() => {}, 100)");
    const char *greedy = scratch_write(
        "greedy.js", "for (const kept = []; ;) kept.push(new Uint8Array(1e7).fill(1));");
    g_autoptr(Program) run = measure(good, broken, endless, "--json", "--for", "2000");
    assert_status(run, 1);
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_string_equal(text_at(lines, "0.ended"), "done");
    assert_string_equal(text_at(lines, "1.ended"), "error");
    assert_string_equal(text_at(lines, "2.ended"), "time");
    g_autoptr(Program) stopped = measure(greedy, "--json", "--max-memory", "200", "--runs", "3");
    assert_status(stopped, 4);
    g_autoptr(json_t) once = json_lines(stopped->out);
    assert_string_equal(text_at(once, "0.ended"), "stopped");
    assert_int_equal(number_at(once, "0.runs.count"), 1);

    g_autoptr(Program) table = measure(good, broken);
    assert_contains(table->out, "It threw an error, so these figures");
    assert_true(g_regex_match_simple("^  broken.js +[\\d.]+ m?s( +-)+ +threw an error$", table->out,
                                     G_REGEX_MULTILINE, 0));
}

static const char *copy_page(const char *path, const char *name) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return scratch_write(name, text);
}

/* The original measures a bar and sizes it, 200 times over, after each search. */
static void a_slow_search_fails_the_gate_and_its_fix_passes(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int id = 1; id <= 5000; id++)
        g_string_append_printf(
            rows,
            "%c{\"id\": %d, \"name\": \"Customer %d\", \"email\": \"c@example.com\","
            "\"city\": \"West\", \"joined\": \"2020-01-02\", \"spent\": %d}",
            id == 1 ? '[' : ',', id, id, id * 37 % 10000);
    scratch_write("customers.json", g_string_append_c(rows, ']')->str);
    const char *pages[] = {
        copy_page(SOURCE_DIR "/app/tests/gates/customers-fixed.html", "fixed.html"),
        copy_page(SOURCE_DIR "/app/tests/pages/customers.html", "original.html")};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autoptr(Program) run = measure(pages[i], "--type", "cus@1500", "--from", "1500", "--for",
                                         "2500", "--max-freeze", "200", "--max-input", "200");
        assert_status(run, i ? 3 : 0);
        assert_contains(run->out, "Slowest input");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_slowest_key_is_a_headline_and_has_a_gate),
        cmocka_unit_test(input_that_changes_nothing_is_not_slow),
        cmocka_unit_test(a_key_that_is_never_handled_fails_the_gate),
        cmocka_unit_test(input_that_the_end_leaves_out_is_named),
        cmocka_unit_test(a_freeze_that_drops_nothing_is_pointed_out),
        cmocka_unit_test(from_leaves_out_the_loading),
        cmocka_unit_test(several_runs_report_the_median_and_the_spread),
        cmocka_unit_test(a_page_that_threw_or_was_stopped_does_not_win),
        cmocka_unit_test(a_slow_search_fails_the_gate_and_its_fix_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
