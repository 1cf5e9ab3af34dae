/* Code in node_modules is stepped over, and its time is its caller's. */
#include "app/tests/explained.h"

static int write_package(G_GNUC_UNUSED void **state) {
    scratch_write(
        "node_modules/kit/index.js",
        "exports.each = (list, visit) => { for (const item of list) visit(item); };\n"
        "exports.later = async (value) => { await null; return value; };\n"
        "exports.wait = function wait(ms, depth = 0) {\n"
        "  if (depth) return wait(ms, depth - 1);\n"
        "  for (const end = Date.now() + ms; Date.now() < end;);\n"
        "};\n"
        "exports.waitLater = (ms) => setTimeout(exports.wait, 0, ms);\n"
        "const next = (n) => n + 1;\n"
        "exports.count = (most) => { for (let n = 0; n < most;) n = next(n); };\n"
        "exports.fail = function fail() { throw new Error('no'); };\n"
        "exports.soon = (work) => setTimeout(function flush() { work(); });\n"
        "const steps = [\n"
        "  () => { for (const end = Date.now() + 100; Date.now() < end;); },\n"
        "  () => { for (const end = Date.now() + 100; Date.now() < end;); },\n"
        "  () => { for (const end = Date.now() + 100; Date.now() < end;); }];\n"
        "exports.toil = (work) => setTimeout(() => [...steps, work].forEach((f) => f()));\n");
    return 0;
}

#define USES_KIT "const kit = require('./node_modules/kit/index.js');\n"

static const char callbacks[] = USES_KIT "kit.each([1], function show(item) {\n"
                                         "  console.log(item);\n"
                                         "});\n"
                                         "kit.later(2).then(console.log);\n"
                                         "kit.soon(function tidy() {});\n";

static void callbacks_are_stepped_and_the_packages_jobs_show(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("main.cjs", callbacks, 0);
    assert_null(find_step(steps, "file", "node_modules"));
    const json_t *step = assert_told(steps, "prints “1”");
    assert_int_equal(json_array_size(json_at(step, "stack")), 2);
    assert_string_equal(text_at(step, "stack.0.variables.item"), "1");
    step = assert_told(steps, "A package has more to do");
    assert_int_equal(number_at(step, "line"), 5);
    assert_int_equal(json_array_size(json_at(step, "microtasks")), 1);
    assert_told(steps, "A package uses this");
    assert_told(steps, "the timer callback flush. That calls tidy()");
    assert_contains(text_at(assert_told(steps, "tidy() is done"), "text"), "still on the stack");
    assert_contains(text_at(assert_told(steps, "The script is done"), "text"), "now empty");
}

static void an_option_steps_into_them(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("explain", scratch_write("main.cjs", callbacks), "--json", "--step-packages");
    g_autoptr(json_t) steps = json_lines(run->out);
    const json_t *step = assert_told(steps, "prints “1”");
    assert_string_equal(text_at(step, "stack.1.file"), "node_modules/kit/index.js");
}

static void a_page_inside_a_package_is_the_users_own(G_GNUC_UNUSED void **state) {
    scratch_write("node_modules/demo/part.cjs", "console.log('part');");
    g_autoptr(json_t) steps = explain("node_modules/demo/main.cjs", "require('./part.cjs');", 0);
    assert_told(steps, "Line 1 of part.cjs prints");
}

static void stepping_goes_on_after_a_package_has_waited_for_the_clock(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("main.cjs", USES_KIT "kit.wait(100);\nconst after = 1;\n", 0);
    assert_true(number_at(assert_told(steps, "after is now 1"), "time_ms") >= 99);
}

static void a_flood_of_its_calls_finishes_untraced(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("main.cjs",
                                      USES_KIT "kit.count(1e7);\n"
                                               "setTimeout(() => { const after = 1; });\n",
                                      0);
    assert_told(steps, "too long to follow");
    assert_told(steps, "after is now 1");
}

static void assert_blamed(const char *script, const char *option, const char *expected) {
    g_autoptr(Program) run = loopscope("measure", scratch_write("main.cjs", script), "--clock",
                                       "virtual", "--json", option);
    g_autoptr(json_t) report = json_lines(run->out);
    assert_string_equal(text_at(report, "0.long_tasks.0.source"), expected);
}

static void its_time_counts_against_the_line_that_called_it(G_GNUC_UNUSED void **state) {
    assert_blamed(USES_KIT "\nkit.wait(200);", NULL, "main.cjs:3");
    assert_blamed(USES_KIT "\nkit.wait(200, 100);", NULL, "main.cjs:3");
    assert_blamed(USES_KIT "kit.waitLater(200);", NULL, "node_modules/kit/index.js:5");
    assert_blamed(USES_KIT "kit.toil(() => kit.wait(150));", NULL, "node_modules/kit/index.js:16");
    assert_blamed(USES_KIT "kit.wait(200);", "--step-packages", "node_modules/kit/index.js:5");
}

/* The watchdog's beat comes while the file is compiled, and is heard by the first code to run. */
static void no_sample_stands_below_a_files_end(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 50000; i++)
        g_string_append_printf(text, "function f%d(a) { return a; } ", i);
    scratch_write("node_modules/kit/large.js", text->str);
    g_autoptr(Program) run = loopscope("run", scratch_write("main.cjs", "require('kit/large.js');"),
                                       "--trace", scratch_path("large.json"));
    assert_status(run, 0);
    g_autoptr(json_t) saved = json_load_file(scratch_path("large.json"), 0, NULL);
    const json_t *records = json_at(saved, "loopscope.records");
    assert_true(json_array_size(records) > 0);
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *top = json_array_get(json_object_get(json_array_get(records, i), "stack"), 0);
        assert_true(json_integer_value(json_object_get(top, "line")) <= 1);
    }
}

static void an_errors_stack_keeps_its_calls(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("run", scratch_write("main.cjs", USES_KIT "kit.fail();"));
    assert_contains(run->err, "at fail (node_modules/kit/index.js:10:");
    assert_contains(run->err, "main.cjs:2:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callbacks_are_stepped_and_the_packages_jobs_show),
        cmocka_unit_test(an_option_steps_into_them),
        cmocka_unit_test(a_page_inside_a_package_is_the_users_own),
        cmocka_unit_test(stepping_goes_on_after_a_package_has_waited_for_the_clock),
        cmocka_unit_test(a_flood_of_its_calls_finishes_untraced),
        cmocka_unit_test(its_time_counts_against_the_line_that_called_it),
        cmocka_unit_test(no_sample_stands_below_a_files_end),
        cmocka_unit_test(an_errors_stack_keeps_its_calls),
    };
    return cmocka_run_group_tests(tests, write_package, NULL);
}
