/* What Node cannot judge of worker_threads: lanes, clocks, and the ends of a run. */
#include "app/tests/json_lines.h"

#define THREADS                                                                                    \
    "const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');\n"

static void a_run_ends_when_every_thread_only_listens(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write(
        "a.cjs", THREADS
        "if (isMainThread) new Worker(__filename).on('message', console.log).postMessage(1);"
        "else parentPort.on('message', (n) => parentPort.postMessage(n + 1));");
    for (const char *const *clock = ARGS("virtual", "real"); *clock; clock++) {
        g_autoptr(Program) run = loopscope("run", "--clock", *clock, path);
        assert_status(run, 0);
        assert_string_equal(run->out, "2\n");
        assert_contains(run->err, "Node would wait for ever");
    }
    g_autoptr(Program) steps = loopscope("explain", path);
    assert_contains(steps->out, "The run ends here, with status 0.");
}

static void an_error_that_nobody_takes_names_the_workers_line(G_GNUC_UNUSED void **state) {
    scratch_write("fails.cjs", "\n\nthrow new RangeError('too far');");
    g_autoptr(Program) run =
        loopscope("run", scratch_write("a.cjs", THREADS "new Worker('./fails.cjs');"));
    assert_status(run, 1);
    assert_contains(run->err, "fails.cjs:3: Uncaught RangeError: too far");
}

static void a_worker_may_be_a_typescript_module(G_GNUC_UNUSED void **state) {
    scratch_write("double.mts", "import { parentPort, workerData } from 'node:worker_threads';\n"
                                "const twice: number = await (workerData as number) * 2;\n"
                                "parentPort!.postMessage(twice);");
    g_autoptr(Program) run = loopscope(
        "run", scratch_write(
                   "a.cjs", THREADS
                   "new Worker('./double.mts', { workerData: 21 }).on('message', console.log);"));
    assert_status(run, 0);
    assert_string_equal(run->out, "42\n");
}

static void a_workers_time_is_in_its_own_lane(G_GNUC_UNUSED void **state) {
    const char *trace = scratch_path("lanes.json");
    const char *path = scratch_write(
        "a.cjs", THREADS "if (isMainThread) new Worker(__filename, { name: 'spinner' });"
                         "else for (const end = Date.now() + 400; Date.now() < end;);");
    g_autoptr(Program) run = loopscope("run", "--clock", "virtual", "--trace", trace, path);
    assert_status(run, 0);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(trace, &text, NULL, NULL));
    assert_true(g_regex_match_simple("\"type\":\"lane\".*\"lane\":1,.*\"spinner\"", text, 0, 0));
    assert_true(g_regex_match_simple("\"type\":\"lane\".*\"lane\":1,.*\"ended\":true", text, 0, 0));

    g_autoptr(Program) measured = loopscope("measure", "--json", trace);
    g_autoptr(json_t) reports = json_lines(measured->out);
    assert_between(number_at(reports, "0.duration_ms"), 399, 5000);
    assert_between(number_at(reports, "0.longest_freeze_ms"), 0, 300);
}

static void the_virtual_clock_skips_the_waits_of_all_threads(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write(
        "a.cjs",
        THREADS "const cell = workerData ?? new Int32Array(new SharedArrayBuffer(8));"
                "if (isMainThread) {"
                "  new Worker(__filename, { workerData: cell });"
                "  console.log(Atomics.wait(cell, 0, 0), Math.round(process.uptime() / 3600));"
                "} else {"
                "  Atomics.wait(cell, 1, 0, 3600e3);"
                "  setTimeout(() => Atomics.notify(cell, 0), 3600e3);"
                "}");
    g_autoptr(Program) run = loopscope("run", "--clock", "virtual", "--for", "9000000", path);
    assert_status(run, 0);
    assert_string_equal(run->out, "ok 2\n");
}

static void the_end_of_the_page_ends_every_worker(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write(
        "a.cjs", THREADS
        "const start = (role) => new Worker(__filename, { workerData: role });"
        "let left = 3;"
        "if (isMainThread) for (const role of ['spin', 'wait', 'nest'])"
        "  start(role).on('message', () => --left || (start('late'), process.exit(6)));"
        "else if (workerData === 'nest') start('spin').on('message', () => "
        "parentPort.postMessage(0));"
        "else parentPort.postMessage(0);"
        "while (workerData === 'spin');"
        "if (workerData === 'wait') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);");
    for (const char *const *clock = ARGS("virtual", "real"); *clock; clock++) {
        g_autoptr(Program) run = loopscope("run", "--clock", *clock, path);
        assert_status(run, 6);
        assert_string_equal(run->err, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_ends_when_every_thread_only_listens),
        cmocka_unit_test(an_error_that_nobody_takes_names_the_workers_line),
        cmocka_unit_test(a_worker_may_be_a_typescript_module),
        cmocka_unit_test(a_workers_time_is_in_its_own_lane),
        cmocka_unit_test(the_virtual_clock_skips_the_waits_of_all_threads),
        cmocka_unit_test(the_end_of_the_page_ends_every_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
