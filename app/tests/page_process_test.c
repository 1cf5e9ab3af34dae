/* A page's process as the window uses it: Stop, crashes, Restart, and the death of the app. */
#include "app/tests/cases.h"

#include "app/page/child.h"
#include "app/page/installation.h"
#include "app/page/page_process.h"
#include "engine/trace/trace.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char frozen_script[] = "console.log('last words'); for (;;) {}";

static PageProcess *start(Target *target) {
    assert_non_null(target);
    PageProcess *page = page_process_start(&(PageOptions){.target = target}, NULL);
    assert_non_null(page);
    target_free(target);
    return page;
}

static PageProcess *start_frozen(void) {
    return start(target_from_text("frozen", frozen_script, strlen(frozen_script), NULL));
}

static bool has_record(PageProcess *page, RecordType type) {
    page_process_poll(page);
    const Trace *trace = page_process_trace(page);
    for (size_t i = trace_first(trace); i < trace_count(trace); i++)
        if (trace_entry(trace, i)->record.type == type)
            return true;
    return false;
}

static bool has_run_for(PageProcess *page, Nanos time) {
    page_process_poll(page);
    return page_process_ended(page) || page_process_now(page) >= time;
}

static void stop_ends_every_runaway_before_it_returns(G_GNUC_UNUSED void **state) {
    for (const char *const *name = runaway_names(); *name; name++) {
        g_autofree char *path = g_build_filename(CASES_DIR, "runaway", *name, NULL);
        PageProcess *page = start(target_from_file(path, NULL));
        WAIT_UNTIL(has_run_for(page, 100 * MILLISECOND));
        page_process_stop(page);
        const TraceEnd *end = trace_end(page_process_trace(page));
        assert_non_null(end);
        assert_int_not_equal(end->reason, END_CRASHED);
        WAIT_UNTIL(child_of(getpid()) == 0);
        page_process_free(page);
    }
}

static void assert_death_is_told(int signal, const char *message) {
    PageProcess *page = start_frozen();
    WAIT_UNTIL(has_record(page, RECORD_CONSOLE));
    pid_t process = child_of(getpid());
    assert_true(process > 0);
    kill(process, signal);
    WAIT_UNTIL(has_record(page, RECORD_EXIT));
    assert_int_equal(page_process_exit_status(page), 4);

    g_autoptr(Trace) trace = trace_ref(page_process_trace(page));
    page_process_free(page);
    assert_int_equal(trace_end(trace)->reason, END_CRASHED);
    assert_contains(trace_end(trace)->message, message);
    assert_string_equal(trace_source(trace, 1)->text, frozen_script);
}

static void a_page_that_dies_leaves_its_trace_and_can_start_again(G_GNUC_UNUSED void **state) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    assert_death_is_told(SIGKILL, "was killed");
    assert_death_is_told(SIGABRT, "The page crashed: Aborted");
}

static void stop_keeps_what_a_frozen_page_wrote(G_GNUC_UNUSED void **state) {
    PageProcess *page = start_frozen();
    WAIT_UNTIL(has_record(page, RECORD_SAMPLE) && has_record(page, RECORD_CONSOLE));
    page_process_stop(page);
    assert_int_equal(trace_end(page_process_trace(page))->reason, END_STOPPED);
    assert_int_equal(page_process_exit_status(page), 0);
    assert_true(has_record(page, RECORD_CONSOLE));
    page_process_free(page);
    children_finish();
}

/* Its shared memory has no name, so it goes when both processes have. */
static void a_frozen_page_dies_with_a_killed_app(G_GNUC_UNUSED void **state) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_autoptr(Program) app =
        program_start(&(ProgramSetup){.args = ARGS("run", "-"), .input = frozen_script});
    program_wait_for_output(app, "last words");
    pid_t page = child_of(app->pid);
    assert_true(page > 0);
    /* Not even its watchdog can act now. */
    kill(page, SIGSTOP);
    kill(app->pid, SIGKILL);
    WAIT_UNTIL(waitpid(page, NULL, WNOHANG) == page);
}

typedef struct {
    size_t descriptors, shared_maps, heap_bytes;
} Usage;

static Usage usage_after_restarts(int count) {
    for (int i = 0; i < count; i++) {
        PageProcess *page = start_frozen();
        /* Most are cut off while they start, as under a held key. */
        if (i % 10 == 0)
            WAIT_UNTIL(has_record(page, RECORD_CONSOLE));
        if (i % 3 == 0)
            page_process_stop(page);
        page_process_free(page);
    }
    children_finish();

    Usage usage = {.heap_bytes = mallinfo2().uordblks};
    g_autoptr(GDir) descriptors = g_dir_open("/proc/self/fd", 0, NULL);
    while (g_dir_read_name(descriptors))
        usage.descriptors++;
    g_autofree char *maps = NULL;
    assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    for (const char *map = maps; (map = strstr(map, "memfd:")); map++)
        usage.shared_maps++;
    return usage;
}

static void five_hundred_restarts_leave_nothing_behind(G_GNUC_UNUSED void **state) {
    Usage before = usage_after_restarts(30);
    Usage after = usage_after_restarts(500);
    assert_int_equal(after.descriptors, before.descriptors);
    assert_int_equal(after.shared_maps, 0);
    /* The allocator's arenas come with the number of threads that happened to overlap. */
    assert_in_range(after.heap_bytes, 0, before.heap_bytes + 200000);
    assert_int_equal(child_of(getpid()), 0);
}

int main(void) {
    installation_use_program(LOOPSCOPE_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stop_ends_every_runaway_before_it_returns),
        cmocka_unit_test(a_page_that_dies_leaves_its_trace_and_can_start_again),
        cmocka_unit_test(stop_keeps_what_a_frozen_page_wrote),
        cmocka_unit_test(five_hundred_restarts_leave_nothing_behind),
        cmocka_unit_test(a_frozen_page_dies_with_a_killed_app),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
