/* Tracing lines changes no program's order: `explain` prints what `run` does for every ordering
   case, and its queues are true. An argument such as 'node/timer-*' picks cases by name. */
#include "app/tests/cases.h"
#include "app/tests/queue_rules.h"

#include <string.h>

static char *console_of(const json_t *steps) {
    GString *console = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        if (json_object_get(step, "log"))
            g_string_append_printf(console, "%s%s", text_at(step, "log"),
                                   json_object_get(step, "partial") ? "" : "\n");
    }
    return g_string_free(console, FALSE);
}

static void assert_well_formed(const json_t *step, size_t index, bool in_node) {
    assert_int_equal(number_at(step, "step"), index + 1);
    assert_true(g_str_has_suffix(text_at(step, "text"), "."));
    assert_true(*text_at(step, "phase"));
    assert_true(json_is_integer(json_at(step, "line")) || json_is_null(json_at(step, "line")));
    assert_true(json_is_array(json_at(step, "stack")));
    assert_true(json_is_array(json_at(step, "microtasks")));
    assert_true(json_is_array(json_at(step, "tasks")));
    assert_int_equal(json_is_array(json_object_get(step, "ticks")), in_node);
}

static void its_steps_print_the_same_lines(void **state) {
    const Case *one = *state;
    g_autoptr(Program) run = program_wait(case_start(one, ARGS("explain", "--json")));
    g_autoptr(json_t) steps = json_lines(run->out);
    for (size_t i = 0; i < json_array_size(steps); i++)
        assert_well_formed(json_array_get(steps, i), i, g_str_has_prefix(one->name, "node/"));
    const json_t *last = json_array_get(steps, json_array_size(steps) - 1);
    assert_string_equal(text_at(last, "type"), "end");
    assert_queues_are_true(steps);
    assert_tasks_are_in_running_order(steps);
    assert_promises_are_true(steps);

    g_autofree char *console = console_of(steps);
    if (!strstr(text_at(last, "text"), "step limit")) {
        assert_string_equal(console, one->expected);
        return;
    }
    /* Only the cases that are about floods get that far. */
    assert_true(g_regex_match_simple("endless|starves|immediate-loop", one->name, 0, 0));
    assert_status(run, 4);
    assert_true(g_str_has_prefix(one->expected, console));
}

int main(int argc, char **argv) {
    return cases_run("explain cases", cases_all(), its_steps_print_the_same_lines,
                     argc > 1 ? argv[1] : NULL);
}
