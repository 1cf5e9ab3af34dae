#include "app/tests/explained.h"

#include <string.h>

static const char concert[] = "console.log('doors');\n"
                              "setTimeout(function lights() { console.log('lights'); });\n"
                              "setTimeout(function encore() { console.log('encore'); }, 50);\n"
                              "const ready = Promise.resolve().then(function band() {\n"
                              "  console.log('band');\n"
                              "});\n"
                              "ready.then(function bow() { console.log('bow'); });\n"
                              "async function singer() {\n"
                              "  await null;\n"
                              "  sing('é → ♪');\n"
                              "}\n"
                              "function sing(song) {\n"
                              "  console.log(song);\n"
                              "}\n"
                              "singer();\n";

/* "band:4 singer:9" */
static void assert_entries(const json_t *step, const char *key, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(json_at(step, key)); i++) {
        const json_t *entry = json_array_get(json_at(step, key), i);
        g_string_append_printf(text, "%s%s:%g", i ? " " : "", text_at(entry, "name"),
                               number_at(entry, "line"));
    }
    assert_string_equal(text->str, expected);
}

static void queues_hold_what_is_ready_with_the_line_that_registered_it(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("concert.js", concert, 0);
    const json_t *band = find_step(steps, "log", "band");
    assert_string_equal(text_at(band, "phase"), "microtasks");
    assert_int_equal(number_at(band, "line"), 5);
    assert_entries(band, "stack", "band:5");
    assert_entries(band, "microtasks", "singer:9");
    assert_entries(band, "tasks", "lights:2");

    const json_t *song = find_step(steps, "log", "♪");
    assert_entries(song, "stack", "sing:13 singer:10");
    assert_entries(song, "microtasks", "bow:7");
    assert_entries(find_step(steps, "log", "lights"), "tasks", "");
    assert_entries(find_step(steps, "text", "its delay has passed"), "tasks", "encore:3");
}

static void a_message_that_waited_in_its_port_keeps_its_line(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("port.js",
                                      "const {port1, port2} = new MessageChannel();\n"
                                      "port1.onmessage = function got() {};\n"
                                      "port2.postMessage(1);\n"
                                      "port2.postMessage(2);\n"
                                      "setTimeout(() => console.log('timer'));\n",
                                      0);
    assert_entries(find_step(steps, "log", "timer"), "tasks", "got:4");
}

static void a_sentence_says_why(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("concert.js", concert, 0);
    assert_told(steps,
                "The promise ready is still pending, so the then callback bow has to wait for it.");
    assert_told(steps, "The stack is empty, so the first microtask runs: then calls band with "
                       "undefined. The timer callback lights waits until no microtask is left.");
    assert_told(steps, "The then callback bow was waiting for it, and joins the microtask queue.");
    assert_told(steps, "singer() resumes at its await on line 9, with null.");
    assert_told(steps, "Line 13 prints “é → ♪”.");
    assert_null(find_step(steps, "text", "“}”"));
}

static void a_wait_begins_when_the_last_callback_ends(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("wait.js", "setTimeout(() => {}, 200);", 0);
    assert_true(number_at(assert_told(steps, "sleeps for 200 ms"), "time_ms") ==
                number_at(find_step(steps, "type", "finish"), "time_ms"));
}

static void the_text_has_the_same_steps_and_no_escapes(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = program_run(.args = ARGS("explain", "-"),
                                         .input = "queueMicrotask(() => console.log('a\\x1b[2J'))");
    assert_status(run, 0);
    assert_contains(run->out,
                    "\n5  microtask  Line 1 prints “a [2J”.\n              > a\\x1b[2J\n");
    assert_null(strchr(run->out, '\033'));
}

static void node_adds_ticks_and_hides_its_wrapper(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("ticks.cjs",
                                      "Promise.resolve().then(function later() {});\n"
                                      "process.nextTick(function sooner() {});\n"
                                      "console.log('main');\n",
                                      0);
    const json_t *main = find_step(steps, "log", "main");
    assert_int_equal(number_at(main, "line"), 3);
    assert_entries(main, "stack", "(script):3");
    assert_entries(main, "ticks", "sooner:2");
    assert_entries(main, "microtasks", "later:1");
    assert_told(steps, "The then callback later waits until the nextTick queue is empty.");
}

static void a_streams_ticks_are_nodes_own_and_a_scripts_are_not(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("stream.cjs",
                                      "const stream = new (require('stream').PassThrough)();\n"
                                      "stream.on('close', function closed() {});\n"
                                      "stream.destroy();\n"
                                      "process.nextTick(console.log, 'mine');\n"
                                      "stream.write('a', function refused() {});\n",
                                      0);
    assert_told(steps, "Line 3 leaves work to Node, which puts a tick of its own, closeStream, in");
    assert_told(steps, "runs: Node's own tick closeStream. That calls closed");
    assert_told(steps, "Line 4 puts log in the nextTick queue.");
    assert_told(steps, "Line 5 puts refused in the nextTick queue.");
}

static void a_module_that_awaits_is_still_the_script(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("awaits.mjs",
                                      "(async () => { await 0; console.log('inner'); })();\n"
                                      "await 0;\n"
                                      "setTimeout(() => console.log('timer'));\n"
                                      "console.log('outer');\n",
                                      0);
    assert_entries(find_step(steps, "log", "inner"), "stack", "(anonymous):1");
    assert_entries(find_step(steps, "log", "inner"), "microtasks", "(script):2");
    assert_entries(find_step(steps, "log", "outer"), "stack", "(script):4");
    assert_entries(find_step(steps, "log", "timer"), "stack", "(anonymous):3");
    assert_told(steps, "the rest of the script joins the microtask queue.");
}

static void a_long_loop_folds_and_what_follows_it_is_still_told(G_GNUC_UNUSED void **state) {
    const char *const counts[] = {"100", "1e6"};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *script = g_strdup_printf("let sum = 0;\n"
                                                  "for (let i = 0; i < %s; i++) {\n"
                                                  "  sum += i;\n"
                                                  "}\n"
                                                  "console.log('summed');\n"
                                                  "setTimeout(function after() {});\n",
                                                  counts[i]);
        g_autoptr(json_t) steps = explain("loop.js", script, 0);
        assert_between(json_array_size(steps), 10, 30);
        assert_non_null(find_step(steps, "type", "loop"));
        assert_int_equal(number_at(find_step(steps, "log", "summed"), "line"), 5);
        assert_told(steps, "Line 6 sets a timer with no delay, so after joins the task queue.");
    }
}

static void untraced_code_is_not_said_to_do_more_than_is_known(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("untraced.js",
                                      "for (let i = 0; i < 1e5; i++);\n"
                                      "new Promise(function start(resolve) {\n"
                                      "  setTimeout(() => resolve());\n"
                                      "}).then(function done() {});\n",
                                      0);
    assert_told(
        steps,
        "Line 3 leaves a promise settled, so the then callback done joins the microtask queue.");
}

static void an_endless_program_ends_at_the_step_limit(G_GNUC_UNUSED void **state) {
    const char *const scripts[] = {"while (true) {}", "(function f() { queueMicrotask(f); })()"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autoptr(Program) run = program_run(.args = ARGS("explain", "-"), .input = scripts[i]);
        assert_status(run, 4);
        assert_true(g_str_has_suffix(run->out, "so the explanation ends here.\n"));
        assert_contains(run->out, "still running at the step limit of 50,000 steps");
    }
}

static void an_error_is_told_where_it_belongs(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) syntax = explain("syntax.js", "let x = ;", 1);
    assert_contains(text_at(syntax, "0.text"), "turns to the script. Nothing has caught an error");
    assert_contains(text_at(syntax, "0.error"), "SyntaxError");

    g_autoptr(json_t) fatal = explain("fatal.cjs",
                                      "process.on('exit', function innocent() {});\n"
                                      "throw new Error('fatal');\n",
                                      1);
    assert_null(strstr(text_at(find_step(fatal, "error", "fatal"), "text"), "innocent"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queues_hold_what_is_ready_with_the_line_that_registered_it),
        cmocka_unit_test(a_message_that_waited_in_its_port_keeps_its_line),
        cmocka_unit_test(a_sentence_says_why),
        cmocka_unit_test(a_wait_begins_when_the_last_callback_ends),
        cmocka_unit_test(the_text_has_the_same_steps_and_no_escapes),
        cmocka_unit_test(node_adds_ticks_and_hides_its_wrapper),
        cmocka_unit_test(a_streams_ticks_are_nodes_own_and_a_scripts_are_not),
        cmocka_unit_test(a_module_that_awaits_is_still_the_script),
        cmocka_unit_test(a_long_loop_folds_and_what_follows_it_is_still_told),
        cmocka_unit_test(untraced_code_is_not_said_to_do_more_than_is_known),
        cmocka_unit_test(an_endless_program_ends_at_the_step_limit),
        cmocka_unit_test(an_error_is_told_where_it_belongs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
