/* What a held console prints when its run is released, replaced or cut short. */
#include "app/tests/program.h"

#include "app/terminal/echo.h"
#include "app/terminal/exit_status.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Later than any test can take. */
#define FAR_AHEAD (3600 * SECOND)

static int real_stdout;

static void start_listening(void) {
    fflush(stdout);
    real_stdout = dup(STDOUT_FILENO);
    int file = open(scratch_path("stdout"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(file, STDOUT_FILENO);
    close(file);
}

static void assert_heard(const char *expected) {
    fflush(stdout);
    dup2(real_stdout, STDOUT_FILENO);
    close(real_stdout);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(scratch_path("stdout"), &text, NULL, NULL));
    assert_string_equal(text, expected);
}

static void say(Echo *echo, Nanos time, const char *line) {
    Record record = {.time = time, .type = RECORD_CONSOLE, .size = strlen(line) + 1};
    echo_sink(echo).write(echo, &record, line);
}

static void end(Echo *echo, Nanos time, EndReason reason, int status) {
    Record record = {.time = time, .type = RECORD_EXIT, .kind = reason, .status = status};
    echo_sink(echo).write(echo, &record, "");
}

static int finish(Echo *echo, int status) {
    status = echo_close(echo, status);
    echo_free(echo);
    return status;
}

/* It prints two lines at once, and a third before it exits with 7. */
static Echo *held_run(Nanos exits_at) {
    Echo *echo = echo_new(ECHO_EVERYTHING);
    echo_hold(echo, true);
    say(echo, 0, "one");
    say(echo, 0, "two");
    say(echo, exits_at, "three");
    end(echo, exits_at, END_DONE, 7);
    return echo;
}

static Echo *run_after(Echo *before) {
    Echo *echo = echo_new(ECHO_EVERYTHING);
    echo_take_over(echo, before);
    finish(before, 7);
    return echo;
}

static void a_released_run_prints_all_its_lines(G_GNUC_UNUSED void **state) {
    start_listening();
    Echo *echo = held_run(FAR_AHEAD);
    echo_release(echo);
    int status = finish(echo, 7);
    assert_heard("one\ntwo\nthree\n");
    assert_int_equal(status, 7);
}

static void a_run_that_is_closed_while_held_prints_nothing_early(G_GNUC_UNUSED void **state) {
    start_listening();
    Echo *echo = held_run(FAR_AHEAD);
    int status = echo_close(echo, 7);
    int asked_again = finish(echo, 7);
    assert_heard("one\ntwo\n");
    assert_int_equal(status, EXIT_DONE);
    assert_int_equal(asked_again, EXIT_DONE);
}

static void a_second_run_that_is_stopped_at_once_loses_nothing(G_GNUC_UNUSED void **state) {
    start_listening();
    Echo *echo = run_after(held_run(0));
    say(echo, 0, "ONE");
    end(echo, 0, END_STOPPED, EXIT_DONE);
    int status = finish(echo, EXIT_DONE);
    assert_heard("ONE\ntwo\nthree\n");
    assert_int_equal(status, 7);
}

static void a_second_run_that_has_caught_up_speaks_alone(G_GNUC_UNUSED void **state) {
    for (int is_stopped = 0; is_stopped < 2; is_stopped++) {
        start_listening();
        Echo *echo = run_after(held_run(0));
        say(echo, 0, "ONE");
        end(echo, is_stopped ? FAR_AHEAD : 0, is_stopped ? END_STOPPED : END_DONE, EXIT_DONE);
        int status = finish(echo, EXIT_DONE);
        assert_heard("ONE\n");
        assert_int_equal(status, EXIT_DONE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_released_run_prints_all_its_lines),
        cmocka_unit_test(a_run_that_is_closed_while_held_prints_nothing_early),
        cmocka_unit_test(a_second_run_that_is_stopped_at_once_loses_nothing),
        cmocka_unit_test(a_second_run_that_has_caught_up_speaks_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
