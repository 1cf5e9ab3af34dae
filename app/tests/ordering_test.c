/* Every ordering case prints what Chromium or Node prints, on both clocks.
   An argument such as 'node/timer-*' picks cases by name. */
#include "app/tests/cases.h"

#include <stdio.h>

/* Real timers that fall due while the machine runs something else can change places, in Chromium
   as here. The virtual clock has no such excuse. */
enum { TRIES_ON_THE_REAL_CLOCK = 4 };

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
    for (int try = 1; try < TRIES_ON_THE_REAL_CLOCK && !is_right(one, real); try++) {
        print_message("%s differed on the real clock; trying again\n", one->name);
        program_free(real);
        real = program_wait(case_start(one, ARGS("run")));
    }
    assert_right(one, real, "real");
}

int main(int argc, char **argv) {
    return cases_run("ordering", cases_all(), a_case_prints_the_real_order_on_both_clocks,
                     argc > 1 ? argv[1] : NULL);
}
