/* The line, the kind of work and the remedy that `measure` gives for real pages. */
#include "app/tests/json_lines.h"

#include <string.h>

#define measure(...) loopscope("measure", "--clock", "virtual", __VA_ARGS__)

enum { RUNS = 3 };

/* Line 1 is `setup`, and `work` starts on line 3, in a task of its own. */
static const char *page_of(const char *setup, const char *work) {
    g_autofree char *html = g_strdup_printf("<p id=label>Idle</p><div id=list></div><script>%s\n"
                                            "setTimeout(function work() {\n%s\n}, 100);</script>",
                                            setup, work);
    return scratch_write("page.html", html);
}

static const json_t *last_task(const json_t *lines) {
    const json_t *tasks = json_at(lines, "0.long_tasks");
    assert_true(json_array_size(tasks) > 0);
    return json_array_get(tasks, json_array_size(tasks) - 1);
}

#define FOR_150_MS "for (const end = performance.now() + 150; performance.now() < end;) {\n"
#define ROWS "list.innerHTML = '<p>a row of words</p>'.repeat(300);"
#define THRASHING                                                                                  \
    "let width = 200;\n" FOR_150_MS "  list.style.width = 200 + (++width % 99) + 'px';\n"          \
    "  list.title = width;\n  width += list.offsetHeight & 0;\n  width++;\n}"

static const struct {
    const char *setup, *work, *line, *kind; /* no kind where the collector's share may vary */
} slow_lines[] = {
    {"const text = '[' + '1.2345678901234567e-300,'.repeat(5e5) + '0]';",
     "label.textContent = 'Parsing';\nJSON.parse(text);\nlabel.textContent = 'Done';", "4",
     "built-in"},
    {"const words = Array.from({length: 30000}, (_, i) => 'w' + i);",
     "let found = 0;\n" FOR_150_MS "  const word = 'w' + (29999 - found);\n"
     "  if (words.indexOf(word) >= 0) found++;\n}",
     "6", "script"},
    {"const text = 'ab '.repeat(1e5);",
     FOR_150_MS "  const before = 1;\n  text.toUpperCase();\n  const after = 2;\n}", "5", NULL},
    /* The query is quick, so a loop that read the clock would share its time with that. */
    {"list.innerHTML = '<p>a row of words</p>'.repeat(5000);",
     "for (let i = 0; i < 12000; i++) {\n  const before = 1;\n"
     "  list.querySelector('p + p ~ b');\n}",
     "5", "dom"},
    {"const numbers = Array.from({length: 1e6}, Math.random);",
     "const unique = new Set(numbers);\nlabel.textContent = unique.size;", "3", NULL},
    {"",
     FOR_150_MS "  const text = new Intl.NumberFormat('de').format(1);\n  label.title = text;\n}",
     "4", "script"},
    {ROWS, THRASHING, "7", "layout-thrashing"},
};

static void time_in_a_call_belongs_to_the_line_that_made_it(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(slow_lines) * RUNS; i++) {
        size_t row = i / RUNS;
        g_autoptr(Program) run =
            measure(page_of(slow_lines[row].setup, slow_lines[row].work), "--json");
        g_autoptr(json_t) lines = json_lines(run->out);
        const json_t *task = last_task(lines);
        if (!g_str_equal(text_at(task, "source") + strlen("page.html:"), slow_lines[row].line) ||
            !json_is_false(json_at(task, "approximate")) ||
            (slow_lines[row].kind && !g_str_equal(text_at(task, "work"), slow_lines[row].kind)))
            fail_msg("%s\ngives %s", slow_lines[row].work, json_dumps(task, 0));
    }
}

static void a_regular_expression_that_never_ends_is_named(G_GNUC_UNUSED void **state) {
    const char *page =
        page_of("", "console.log('checking');\n/^(a+)+$/.test('a'.repeat(60) + 'b');");
    g_autoptr(Program) run = measure(page, "--for", "900", "--json");
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_string_equal(text_at(last_task(lines), "source"), "page.html:4");
}

static void a_loop_of_plain_script_is_known_roughly_and_says_so(G_GNUC_UNUSED void **state) {
    const char *page = page_of("let sum = 0;", "for (;;) {\n  sum += 1;\n  sum %= 7;\n}");
    g_autoptr(Program) run = measure(page, "--for", "600");
    assert_contains(run->out, "    near page.html:3  for (;;) {\n");
    assert_contains(run->out, "“Near”: ");
}

static void
a_callback_is_not_blamed_exactly_on_the_built_in_that_loops(G_GNUC_UNUSED void **state) {
    const char *page = page_of("const ids = Array.from({length: 3000}, (_, i) => 'k' + i);",
                               "ids.reduce((all, id) => {\n  const seen = true;\n"
                               "  return {...all, [id]: seen};\n}, {});");
    g_autoptr(Program) run = measure(page, "--json");
    g_autoptr(json_t) lines = json_lines(run->out);
    const json_t *task = last_task(lines);
    assert_true(json_is_true(json_at(task, "approximate")) ||
                g_str_equal(text_at(task, "source"), "page.html:5"));
}

static void two_functions_of_a_minified_line_get_a_row_each(G_GNUC_UNUSED void **state) {
    g_autofree char *name = g_strnfill(300, 'a');
    g_autofree char *setup = g_strdup_printf(
        "var %s;function one(){const e=performance.now()+99;while(performance.now()<e);}"
        "var %s;function two(){const f=performance.now()+99;while(performance.now()<f);}",
        name, name);
    g_autoptr(Program) run = measure(page_of(setup, "one(); setTimeout(two);"));
    assert_contains(run->out, "Long tasks");
    assert_null(strstr(run->out, "2 of up to"));
}

static void
a_long_call_that_is_not_watched_never_blames_the_next_line_exactly(G_GNUC_UNUSED void **state) {
    const char *page =
        page_of("let power = 3n;", "power **= 500000n;\nlabel.textContent = 'Done';");
    g_autoptr(Program) run = measure(page, "--json");
    g_autoptr(json_t) lines = json_lines(run->out);
    const json_t *task = last_task(lines);
    assert_true(json_is_true(json_at(task, "approximate")));
    assert_string_equal(text_at(task, "work"), "script");
}

static void a_minified_line_is_quoted_at_its_column(G_GNUC_UNUSED void **state) {
    g_autofree char *name = g_strnfill(300, 'a');
    g_autofree char *setup = g_strdup_printf(
        "var %s=1;function hot(){const e=performance.now()+200;while(performance.now()<e);}", name);
    g_autoptr(Program) run = measure(page_of(setup, "hot();"), "--json");
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_contains(text_at(last_task(lines), "code"), "while(performance.now()<e)");
    assert_string_equal(text_at(lines, "0.hot_lines.0.function"), "hot");
    assert_between(number_at(lines, "0.hot_lines.0.column"), 340, 430);
}

static void the_hottest_line_is_printed_with_its_callers(G_GNUC_UNUSED void **state) {
    const char *page = page_of("function spin(end) { while (performance.now() < end); }",
                               "const spend = (ms) => spin(performance.now() + ms);\nspend(300);");
    g_autoptr(Program) run = measure(page);
    assert_contains(run->out, " in spin\n    page.html:1  ");
    assert_contains(run->out, "      called from page.html:3 in spend\n"
                              "      called from page.html:4 in work\n");
}

static void thrashing_names_the_read_and_the_write_and_wants_no_worker(G_GNUC_UNUSED void **state) {
    const char *page = page_of(ROWS, THRASHING);
    g_autoptr(Program) run = measure(page, "--json", "--trace", "thrashing.json");
    g_autoptr(json_t) lines = json_lines(run->out);
    const json_t *layouts = json_at(lines, "0.forced_layouts.0");
    assert_string_equal(text_at(layouts, "source"), "page.html:7");
    assert_string_equal(text_at(layouts, "write_source"), "page.html:5");
    assert_between(number_at(layouts, "total_ms"), 75, 1000);

    g_autoptr(Program) printed = measure("thrashing.json");
    assert_contains(printed->out, "Do all the reads first");
    assert_null(strstr(printed->out, "Worker"));
}

static void every_forced_layout_is_counted_and_no_clean_read(G_GNUC_UNUSED void **state) {
    const char *page = page_of("", "for (let i = 0; i < 2000; i++) {\n"
                                   "  label.style.width = i + 'px';\n"
                                   "  label.offsetWidth;\n  label.offsetHeight;\n}");
    g_autoptr(Program) run = measure(page, "--json");
    g_autoptr(json_t) lines = json_lines(run->out);
    assert_int_equal(json_array_size(json_at(lines, "0.forced_layouts")), 1);
    assert_int_equal(number_at(lines, "0.forced_layouts.0.count"), 2000);
}

static void the_collector_is_named_when_it_takes_the_time(G_GNUC_UNUSED void **state) {
    const char *page = page_of("const kept = Array.from({length: 5e5}, (_, i) => ({i}));",
                               FOR_150_MS "  new ArrayBuffer(3e7);\n}");
    g_autoptr(Program) run = measure(page);
    assert_contains(run->out, "Most of it went to garbage collection.");
}

static void a_built_in_that_is_watched_behaves_as_before(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write(
        "same.js",
        "const {split, replace} = String.prototype;\n"
        "console.log(split.name, replace.length, 'prototype' in split, 'a-b'.split('-'));\n"
        "console.log([1, 2, 3].splice(1), JSON.parse.length, new Set('aa').size);\n"
        "console.log(String(split).includes('[native code]'));\n"
        "try { JSON.parse('{') } catch (error) { console.log(error.name) }");
    g_autoptr(Program) run = loopscope("run", script, "--host", "node");
    assert_string_equal(run->out, "split 2 false [ 'a', 'b' ]\n[ 2, 3 ] 2 1\ntrue\nSyntaxError\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_in_a_call_belongs_to_the_line_that_made_it),
        cmocka_unit_test(a_regular_expression_that_never_ends_is_named),
        cmocka_unit_test(a_loop_of_plain_script_is_known_roughly_and_says_so),
        cmocka_unit_test(a_long_call_that_is_not_watched_never_blames_the_next_line_exactly),
        cmocka_unit_test(a_callback_is_not_blamed_exactly_on_the_built_in_that_loops),
        cmocka_unit_test(two_functions_of_a_minified_line_get_a_row_each),
        cmocka_unit_test(a_minified_line_is_quoted_at_its_column),
        cmocka_unit_test(the_hottest_line_is_printed_with_its_callers),
        cmocka_unit_test(thrashing_names_the_read_and_the_write_and_wants_no_worker),
        cmocka_unit_test(every_forced_layout_is_counted_and_no_clean_read),
        cmocka_unit_test(the_collector_is_named_when_it_takes_the_time),
        cmocka_unit_test(a_built_in_that_is_watched_behaves_as_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
