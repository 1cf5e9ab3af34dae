/* Every ordering case prints what Chromium or Node prints, on both clocks.
   An argument such as 'node/timer-*' picks cases by name. */
#include "app/tests/cases.h"

#include <stdio.h>

/* On the real clock a stall of the machine can make two timers change places, in Chromium as here.
   That is rare, so it is believed only if this many further runs are all right. A case that is
   wrong one time in five gets through them about once in a hundred. */
enum { RUNS_TO_EXCUSE_ONE = 20 };

static bool is_right(const Case *one, const Program *run) {
    return g_str_equal(run->out, one->expected) && run->status == one->status;
}

static void assert_right(const Case *one, const Program *run, const char *clock) {
    if (is_right(one, run))
        return;
    fprintf(stderr,
            "%s on the %s clock should print\n%sand exit %d, but printed\n%s%sand exit %d\n",
            one->name, clock, one->expected, one->status, run->out, run->err, run->status);
    fail();
}

static void a_case_prints_the_real_order_on_both_clocks(void **state) {
    const Case *one = *state;
    g_autoptr(Program) virtual = program_wait(case_start(one, ARGS("run", "--clock", "virtual")));
    assert_right(one, virtual, "virtual");

    g_autoptr(Program) real = program_wait(case_start(one, ARGS("run")));
    if (is_right(one, real))
        return;
    print_message("%s differed on the real clock, and printed\n%s", one->name, real->out);
    for (int i = 0; i < RUNS_TO_EXCUSE_ONE; i++) {
        g_autoptr(Program) again = program_wait(case_start(one, ARGS("run")));
        assert_right(one, again, "real");
    }
}

int main(int argc, char **argv) {
    return cases_run("ordering", cases_all(), a_case_prints_the_real_order_on_both_clocks,
                     argc > 1 ? argv[1] : NULL);
}
