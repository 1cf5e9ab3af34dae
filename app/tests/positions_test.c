/* The lines and names that come from inside SpiderMonkey. */
#include "app/tests/explained.h"

/* Each script is busy for ever, or for 200 ms, on the line that is named. */
static const struct {
    const char *script, *blamed;
} busy_scripts[] = {
    {"let count = 0;\n\n// for ever\nfor (;;) {\n  count++;\n}", "4"},
    {"let count = 0;\n/* now */ again: for (\n;;) count++;", "2"},
    {"let count = 0;\n{ for (; ; count++); }", "2"},
    {"function spin() {\n  for (;;);\n}\nspin();", "2"},
    {"for (;;) {\n  for (;;) {\n  }\n}", "2"},
    {"let count = 0;\ntry {\n  for (;;) count++;\n} finally {}", "3"},
    {"const end = performance.now() + 200;\nwhile (performance.now() < end);\nfor (;;) break;",
     "2"},
    {"(function down(n) { if (n) down(n - 1);\n  else for (;;); })(3000);", "2"},
    /* These follow a statement that makes no code. */
    {"let n = 0;\nif (n) {\n  n = 1;\n} else {\n  for (;;) n++;\n}", "5"},
    {"let n = 0;\nswitch (n) {\n  case 0:\n    for (;;) n++;\n}", "4"},
    {"let n = 0;\nouter:\nfor (;;) n++;", "3"},
    {"let n = 0;\n;\nfor (;;) n++;", "3"},
    {"let n = 0;\ndo {\n  for (;;) {\n    n++;\n  }\n} while (n);", "3"},
    /* These start in the first column, but are not bare. */
    {"let n = 0;\nfor (const one of {[Symbol.iterator]: () => ({next: Object})}) {\n  n++;\n}",
     "2"},
    /* These share even their column with the head of the bare loop. */
    {"let going = true;\nwhile (going);\nfor (;;) break;", "2"},
    {"let going = false;\nwhile (going);\nfor (;;);", "3"},
    {"Array.prototype.indexOf.call({length: 2 ** 50}, 1);\nfor (;;) break;", "1"},
    /* This is no loop. */
    {"while (true) `\nfor (;;)`;", "1"},
};

static void a_busy_loop_is_blamed_on_its_own_line(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(busy_scripts); i++) {
        const char *path = scratch_write("busy.js", busy_scripts[i].script);
        g_autoptr(Program) run =
            loopscope("measure", path, "--clock", "virtual", "--for", "100", "--json");
        g_autoptr(json_t) report = json_lines(run->out);
        const char *source = text_at(report, "0.long_tasks.0.source");
        if (!g_str_equal(source + strlen("busy.js:"), busy_scripts[i].blamed))
            fail_msg("%s is blamed in\n%s", source, busy_scripts[i].script);
    }
}

/* The names in the microtask queue when the script prints. */
static void assert_queued(const char *script, const char *expected) {
    g_autoptr(json_t) steps = explain("script.js", script, 0);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const json_t *queue = json_object_get(step, "microtasks");
        for (size_t j = 0; json_object_get(step, "log") && j < json_array_size(queue); j++)
            g_string_append_printf(names, "%s%s", j ? " " : "",
                                   text_at(json_array_get(queue, j), "name"));
    }
    assert_string_equal(names->str, expected);
}

static void a_job_has_the_name_that_the_user_knows(G_GNUC_UNUSED void **state) {
    assert_queued("Promise.resolve().finally(function fin() {});\n"
                  "Promise.reject().finally(function after() {}).catch(() => {});\n"
                  "Promise.resolve().then(function tied() {}.bind(null).bind(null));\n"
                  "Promise.resolve().finally(function both() {}.bind(null));\n"
                  "Array.fromAsync({length: 1});\n"
                  "console.log('now');",
                  "fin after tied both fromAsync");
    /* The job that passes the value on afterwards does not run fin. */
    assert_queued("Promise.resolve().finally(function fin() {});\n"
                  "Promise.resolve().then(() => console.log('now'));",
                  "finally (anonymous)");
    assert_queued("(function (onFinally) {\n"
                  "  Promise.resolve().then(function mine() { return onFinally; });\n"
                  "})(function other() {});\n"
                  "console.log('now');",
                  "mine");
}

/* How many steps have `words` in their sentence. */
static unsigned count_steps_saying(const json_t *steps, const char *words) {
    unsigned count = 0;
    for (size_t i = 0; i < json_array_size(steps); i++)
        count += strstr(text_at(json_array_get(steps, i), "text"), words) != NULL;
    return count;
}

static void a_for_await_pauses_at_its_head(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("script.js",
                                      "async function main() {\n"
                                      "  for await (const item of [1, 2]) {\n"
                                      "    console.log(item);\n"
                                      "  }\n"
                                      "}\n"
                                      "main();\n",
                                      0);
    assert_int_equal(count_steps_saying(steps, "main() pauses"), 3);
    assert_int_equal(count_steps_saying(steps, "main() pauses at line 2"), 3);
}

static void an_async_generator_awaits_on_its_own_line(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("script.js",
                                      "async function* g() {\n"
                                      "  await null;\n"
                                      "  await {then: (resolve) => resolve()};\n"
                                      "}\n"
                                      "g().next();\n",
                                      0);
    assert_int_equal(number_at(assert_told(steps, "await already has its value, null"), "line"), 2);
    assert_int_equal(number_at(assert_told(steps, "await finds the promise still pending"), "line"),
                     3);
    assert_int_equal(count_steps_saying(steps, "goes on from line 3"), 1);
    assert_int_equal(count_steps_saying(steps, "Line 5"), 2);
}

static void a_built_in_that_resumes_a_generator_keeps_its_own_line(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("script.js",
                                      "async function* g() {\n"
                                      "  await null;\n"
                                      "}\n"
                                      "Array.fromAsync(g());\n",
                                      0);
    assert_int_equal(number_at(assert_told(steps, "The built-in fromAsync uses"), "line"), 4);
}

/* Each padding moves the callback's last traced step by one. */
static void tracing_may_end_at_any_step_of_a_generators_await(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) script = g_string_new("async function* g() { await null; }\n"
                                             "for (let i = 0; i < 500; i++) {\n  g().next();\n}\n");
    for (int padding = 0; padding < 12; padding++) {
        g_autoptr(json_t) steps =
            explain("script.js", g_string_prepend(script, "globalThis.a = 0;\n")->str, 0);
        assert_int_equal(count_steps_saying(steps, "the program is done"), 1);
    }
}

static void a_delegation_pauses_once_for_the_value_and_once_to_yield(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("script.js",
                                      "async function* inner() { yield 1; }\n"
                                      "async function* outer() { yield* inner(); }\n"
                                      "outer().next();\n",
                                      0);
    assert_int_equal(count_steps_saying(steps, "outer() pauses"), 1);
    assert_int_equal(count_steps_saying(steps, "outer() yields 1"), 1);
    assert_int_equal(count_steps_saying(steps, "callback"), 0);
}

static void an_arrow_that_ends_in_a_brace_keeps_its_step(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain("script.js", "const make = () =>\n  globalThis.made = {};\nmake();\n", 0);
    assert_int_equal(number_at(assert_told(steps, "make() returns {}"), "line"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_loop_is_blamed_on_its_own_line),
        cmocka_unit_test(a_job_has_the_name_that_the_user_knows),
        cmocka_unit_test(a_for_await_pauses_at_its_head),
        cmocka_unit_test(an_async_generator_awaits_on_its_own_line),
        cmocka_unit_test(a_built_in_that_resumes_a_generator_keeps_its_own_line),
        cmocka_unit_test(tracing_may_end_at_any_step_of_a_generators_await),
        cmocka_unit_test(a_delegation_pauses_once_for_the_value_and_once_to_yield),
        cmocka_unit_test(an_arrow_that_ends_in_a_brace_keeps_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
