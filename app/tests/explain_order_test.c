/* The queues of `explain` are in running order, and hold each job that takes a turn. */
#include "app/tests/explained.h"
#include "app/tests/queue_rules.h"

#include <string.h>

#define BUSY                                                                                       \
    "function busy(ms) { for (const end = performance.now() + ms; performance.now() < end;); }\n"

static json_t *explain_truly(const char *name, const char *script) {
    json_t *steps = explain(name, script, 0);
    assert_queues_are_true(steps);
    assert_tasks_are_in_running_order(steps);
    return steps;
}

/* The names in a queue, at the step that prints "now". */
static void assert_queue(const char *name, const char *script, const char *queue,
                         const char *expected) {
    g_autoptr(json_t) steps = explain_truly(name, script);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        if (g_strcmp0(json_string_value(json_object_get(step, "log")), "now") != 0)
            continue;
        const json_t *jobs = json_at(step, queue);
        for (size_t j = 0; j < json_array_size(jobs); j++)
            g_string_append_printf(names, "%s%s", j ? " " : "",
                                   text_at(json_array_get(jobs, j), "name"));
    }
    assert_string_equal(names->str, expected);
}

static void jobs_with_none_of_the_pages_code_are_listed_and_stepped(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain_truly("finally.js", "Promise.resolve().finally(function fin() {});\n"
                                    "Promise.resolve().then(function b() {});\n");
    size_t starts = 0;
    for (size_t i = 0; i < json_array_size(steps); i++)
        starts += g_str_equal(text_at(json_array_get(steps, i), "type"), "start");
    /* The script, fin and b; then one job that gives the value back, and two that pass it on. */
    assert_int_equal(starts, 6);
    assert_queue("generator.js",
                 "async function* g() { yield 1; yield 2; }\n"
                 "const it = g();\n"
                 "it.next();\n"
                 "it.next();\n"
                 "Promise.resolve().then(function b() { console.log('now'); });\n",
                 "microtasks", "g");
}

static void
a_long_timer_stands_behind_precise_ones_that_fell_due_later(G_GNUC_UNUSED void **state) {
    assert_queue("leeway.js",
                 BUSY "setTimeout(function long() {}, 33);\n"
                      "busy(3);\n"
                      "setTimeout(function precise() {}, 31);\n"
                      "busy(45);\n"
                      "console.log('now');\n",
                 "tasks", "precise long");
}

static void a_timer_that_waits_for_a_precise_one_is_not_shown_as_ready(G_GNUC_UNUSED void **state) {
    assert_queue("held.js",
                 BUSY "Array.from({length: 70}, () => setTimeout(() => {}, 1000));\n"
                      "setTimeout(function long() {}, 32);\n"
                      "busy(8);\n"
                      "setTimeout(function precise() {}, 31);\n"
                      "busy(24);\n"
                      "scheduler.postTask(() => console.log('now'), {priority: 'background'});\n",
                 "tasks", "");
}

static void node_drains_a_list_of_timers_before_the_next(G_GNUC_UNUSED void **state) {
    assert_queue("lists.cjs",
                 BUSY "setImmediate(function immediate() {});\n"
                      "setTimeout(function a() {}, 10);\n"
                      "setTimeout(function b() {}, 15);\n"
                      "busy(20);\n"
                      "setTimeout(function c() {}, 10);\n"
                      "busy(20);\n"
                      "console.log('now');\n",
                 "tasks", "a c b immediate");
}

static void node_polls_for_io_and_then_port_by_port(G_GNUC_UNUSED void **state) {
    assert_queue("ports.cjs",
                 BUSY "const a = new MessageChannel(), b = new MessageChannel();\n"
                      "a.port1.on('message', function first() { a.port1.close(); });\n"
                      "b.port1.on('message', function second() { b.port1.close(); });\n"
                      "b.port2.postMessage(0);\n"
                      "a.port2.postMessage(0);\n"
                      "require('fs').stat(__filename, function io() {});\n"
                      "require('fs').readFile(__filename, function needsMoreTrips() {});\n"
                      "busy(20);\n"
                      "setTimeout(() => console.log('now'));\n",
                 "tasks", "io first second");
}

static void ticks_that_an_error_left_behind_are_not_denied(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope(
        "explain",
        scratch_write("left.cjs", "process.on('uncaughtException', () => {});\n"
                                  "setImmediate(() => { process.nextTick(() => {}); throw 1; });\n"
                                  "setImmediate(function second() {});\n"));
    assert_contains(
        run->out,
        "for later and the loop is in its check phase, so it takes the immediate callback second");
}

static void a_finished_node_run_has_nothing_left_waiting(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain_truly("closed.cjs", "const {port1} = new MessageChannel();\n"
                                    "process.on('exit', () => setImmediate(() => {}));\n"
                                    "port1.close();\n");
    const json_t *last = json_array_get(steps, json_array_size(steps) - 1);
    assert_int_equal(json_array_size(json_at(last, "tasks")), 0);
    assert_contains(text_at(last, "text"), "Nothing is left to keep the event loop alive");
}

static void past_the_traces_limit_the_first_step_says_what_was_dropped(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        program_run(.program = "sh",
                    .args = ARGS(
                        "-c", "\"$0\" explain \"$1\" --json | head -n 4 | cut -c 1-1000",
                        (LOOPSCOPE_PROGRAM),
                        scratch_write("flood.js",
                                      "const s = 'x'.repeat(200000);\n"
                                      "for (let i = 0; i < 1300; i++) console.log(i + s);\n")));
    const char *second = strchr(run->out, '\n');
    assert_non_null(second);
    g_autoptr(json_t) first = json_loadb(run->out, (size_t)(second - run->out), 0, NULL);
    assert_contains(text_at(first, "text"), "are dropped");
    g_autofree char *next_line = g_strdup_printf("\"%.0fxxx", number_at(first, "dropped_lines"));
    assert_contains(second, next_line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_with_none_of_the_pages_code_are_listed_and_stepped),
        cmocka_unit_test(a_long_timer_stands_behind_precise_ones_that_fell_due_later),
        cmocka_unit_test(a_timer_that_waits_for_a_precise_one_is_not_shown_as_ready),
        cmocka_unit_test(node_drains_a_list_of_timers_before_the_next),
        cmocka_unit_test(node_polls_for_io_and_then_port_by_port),
        cmocka_unit_test(ticks_that_an_error_left_behind_are_not_denied),
        cmocka_unit_test(a_finished_node_run_has_nothing_left_waiting),
        cmocka_unit_test(past_the_traces_limit_the_first_step_says_what_was_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
