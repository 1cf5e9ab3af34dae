/* The queues that `explain` shows are true of the conformance generator's programs, in both hosts.
   Two arguments choose other seeds: the first, and how many. */
#include "app/tests/cases.h"
#include "app/tests/queue_rules.h"

static void its_queues_are_true(void **state) {
    g_autoptr(Program) run = program_wait(case_start(*state, ARGS("explain", "--json")));
    g_autoptr(json_t) steps = json_lines(run->out);
    assert_string_equal(text_at(json_array_get(steps, json_array_size(steps) - 1), "type"), "end");
    assert_queues_are_true(steps);
    assert_tasks_are_in_running_order(steps);
    assert_promises_are_true(steps);
}

int main(int argc, char **argv) {
    g_autoptr(Program) generator =
        program_run(.program = "node",
                    .args = ARGS((SOURCE_DIR "/app/tests/conformance/write.mjs"), scratch_folder(),
                                 argc > 2 ? argv[1] : "1", argc > 2 ? argv[2] : "40"));
    if (generator->status != 0)
        g_error("the generator failed: %s", generator->err);
    static const GPtrArray *volatile programs; /* they last */
    programs = cases_in(scratch_folder());
    return cases_run("generated programs", programs, its_queues_are_true, NULL);
}
