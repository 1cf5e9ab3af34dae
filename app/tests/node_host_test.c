/* What the Node host does that Node cannot judge: its hints, its refusals and its virtual clock. */
#include "app/tests/program.h"

#include <string.h>

static Program *run_file(const char *name, const char *text) {
    return loopscope("run", "--clock", "virtual", scratch_write(name, text));
}

static void assert_fails_with(const char *name, const char *text, const char *message) {
    g_autoptr(Program) run = run_file(name, text);
    assert_status(run, 1);
    assert_contains(run->err, message);
}

static void assert_prints(const char *text, const char *lines) {
    g_autoptr(Program) run = run_file("a.cjs", text);
    assert_status(run, 0);
    assert_string_equal(run->out, lines);
}

static void a_script_in_the_wrong_host_is_sent_to_the_other(G_GNUC_UNUSED void **state) {
    for (const char *const *text =
             ARGS("require('fs')", "Promise.resolve().then(() => process.exit())",
                  "setImmediate(() => {})", "setTimeout(() => {}).unref()");
         *text; text++)
        assert_fails_with("a.js", *text, "--host node");
    assert_fails_with("a.mjs", "import 'node:fs'", "--host node");
    assert_fails_with("a.mjs", "import 'timers/promises'", "--host node");
    assert_fails_with("a.mjs", "import { createServer } from 'http'", "http belongs to Node");
    assert_fails_with("a.js", "import fs from 'fs'", "fs belongs to Node");
    assert_fails_with("a.js", "import './fs.js'", "name the file .mjs");
    assert_fails_with("a.cjs", "requestAnimationFrame(() => {})", "--host browser");

    g_autoptr(Program) package = run_file("a.mjs", "import 'pathfinder'");
    assert_status(package, 1);
    assert_null(strstr(package->err, "--host"));
}

static void a_missing_module_is_refused_with_the_list(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) names =
        run_file("names.cjs", "const { builtinModules } = require('module');"
                              "builtinModules.forEach(require);"
                              "process.stdout.write(builtinModules.join(', '))");
    assert_status(names, 0);
    assert_contains(names->out, "timers/promises");
    assert_fails_with("a.cjs", "require('dgram')", "Cannot find module 'dgram'");
    assert_fails_with("a.cjs", "import('node:dgram')", names->out);
}

static void a_missing_member_is_named_by_the_error_that_follows(G_GNUC_UNUSED void **state) {
    assert_prints("console.log(typeof require('fs').watch, 'getuid' in process)",
                  "undefined false\n");
    for (const char *const *text =
             ARGS("require('fs').watch('.')", "const { watch } = require('fs');\n\nwatch('.')",
                  "new (require('fs').watch)()", "require('util').promisify(require('fs').watch)");
         *text; text++)
        assert_fails_with("a.cjs", *text, "fs.watch does not exist in loopscope, whose fs has: ");
    assert_fails_with("a.cjs", "process.getuid()", "process.getuid does not exist in loopscope");
    assert_fails_with("a.cjs", "require('fs').promises.watch()", "fs.promises.watch does not");
    assert_fails_with("a.cjs", "new WebSocket('')", "Node has WebSocket");
    scratch_write("names.mjs", "import { readFile, watch as follow } from 'node:fs'");
    assert_fails_with("a.cjs", "import('./names.mjs')", "fs.watch does not exist in loopscope");

    scratch_write("all.mjs", "import * as files from 'node:fs'; files.watch('.')");
    assert_fails_with("a.cjs", "import('./all.mjs')", "fs.watch does not exist in loopscope");
    scratch_write("input.mjs", "import { stdin } from 'node:process'");
    assert_fails_with("a.cjs", "import('./input.mjs')", "process.stdin does not exist");
    assert_fails_with("a.cjs", "crypto.subtle.digest()", "crypto.subtle does not exist");
    assert_fails_with("a.cjs", "Buffer.copyBytesFrom()", "Buffer.copyBytesFrom does not exist");

    for (const char *const *text =
             ARGS("require('fs').watch;\nconst mine = {};\nmine.watch()",
                  "require('fs').watch; const mine = {}; mine.first.second", "Buffer.name()");
         *text; text++) {
        g_autoptr(Program) other = run_file("a.cjs", *text);
        assert_status(other, 1);
        assert_null(strstr(other->err, "in loopscope"));
    }
}

static void the_version_is_chosen_and_named(G_GNUC_UNUSED void **state) {
    const char *script =
        scratch_write("version.js", "console.log(parseInt(process.versions.node))");
    g_autoptr(Program) usual = loopscope("run", "--host", "node", script);
    assert_string_equal(usual->out, "24\n");
    g_autoptr(Program) older = loopscope("run", "--node", "20", script);
    assert_string_equal(older->out, "20\n");

    g_autoptr(Program) both = loopscope("measure", "--node", "both", "--json", script);
    assert_contains(both->out, "\"node\": 24");
    assert_contains(both->out, "\"node\": 20");

    g_autoptr(Program) unknown = loopscope("run", "--node", "22", script);
    assert_status(unknown, 2);
    assert_contains(unknown->err, "expected 24 or 20 or both");
    g_autoptr(Program) browser = loopscope("run", "--node", "20", "--host", "browser", script);
    assert_status(browser, 2);
}

static void a_trace_keeps_its_version_and_one_without_is_of_node_20(G_GNUC_UNUSED void **state) {
    g_autofree char *path = g_build_filename(scratch_folder(), "version.json", NULL);
    g_autoptr(Program) run = loopscope("run", "--trace", path, scratch_write("a.cjs", ""));
    assert_status(run, 0);
    g_autoptr(Program) saved = loopscope("measure", path);
    assert_contains(saved->out, "Node 24's loop");

    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GString) earlier = g_string_new(text);
    assert_true(g_string_replace(earlier, "\"node\":24,", "", 0) > 0);
    g_autoptr(Program) unnamed = loopscope("measure", scratch_write("earlier.json", earlier->str));
    assert_contains(unnamed->out, "Node 20's loop");
}

static void resident_memory_grows_with_what_is_touched(G_GNUC_UNUSED void **state) {
    assert_prints("const before = process.memoryUsage.rss();"
                  "const kept = new Uint8Array(32e6).fill(1);"
                  "console.log(before > 0, process.memoryUsage().rss - before > kept.length / 2)",
                  "true true\n");
}

static void the_virtual_clock_settles_the_race_and_marks_it(G_GNUC_UNUSED void **state) {
#define BOTH "setImmediate(console.log, 'immediate'); setTimeout(console.log, 0, 'timeout');"
    assert_prints(BOTH, "timeout\nimmediate\n");
    g_autoptr(Program) racing = loopscope("explain", scratch_write("a.cjs", BOTH));
    assert_contains(racing->out, "race");

    g_autoptr(Program) certain = loopscope(
        "explain", scratch_write("a.cjs", "require('fs').stat(__filename, () => {" BOTH "})"));
    assert_contains(certain->out, "> timeout");
    assert_null(strstr(certain->out, "race"));
}

static void a_script_can_shrink_the_pool(G_GNUC_UNUSED void **state) {
#define HASH_THEN_STAT                                                                             \
    "require('crypto').pbkdf2('a', 'b', 50000, 20, 'sha1', () => console.log('hash'));"            \
    "require('fs').stat(__filename, () => console.log('stat'));"
    assert_prints(HASH_THEN_STAT, "stat\nhash\n");
    assert_prints("process.env.UV_THREADPOOL_SIZE = 1;" HASH_THEN_STAT, "hash\nstat\n");
}

static void endless_ticks_starve_a_finished_read(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("a.cjs", "require('fs').readFile(__filename, console.log);"
                                              "(function again() { process.nextTick(again); })();"
                                              "console.log('script');");
    g_autoptr(Program) run = loopscope("run", "--clock", "virtual", "--for", "500", path);
    assert_status(run, 0);
    assert_string_equal(run->out, "script\n");
}

static void an_idle_port_does_not_keep_the_process_alive(G_GNUC_UNUSED void **state) {
    assert_prints("const { port1, port2 } = new MessageChannel();"
                  "port2.on('message', console.log);"
                  "port1.postMessage('heard');",
                  "heard\n");
}

static void a_blocking_wait_ends_while_lines_are_traced(G_GNUC_UNUSED void **state) {
    const char *path =
        scratch_write("a.cjs", "const cell = new Int32Array(new SharedArrayBuffer(4));"
                               "console.log(Atomics.wait(cell, 0, 0, 20));"
                               "Atomics.wait(cell, 0, 0);");
    g_autoptr(Program) run = loopscope("explain", "--for", "200", path);
    assert_status(run, 0);
    assert_contains(run->out, "> timed-out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_in_the_wrong_host_is_sent_to_the_other),
        cmocka_unit_test(a_missing_module_is_refused_with_the_list),
        cmocka_unit_test(a_missing_member_is_named_by_the_error_that_follows),
        cmocka_unit_test(the_version_is_chosen_and_named),
        cmocka_unit_test(a_trace_keeps_its_version_and_one_without_is_of_node_20),
        cmocka_unit_test(resident_memory_grows_with_what_is_touched),
        cmocka_unit_test(the_virtual_clock_settles_the_race_and_marks_it),
        cmocka_unit_test(a_script_can_shrink_the_pool),
        cmocka_unit_test(endless_ticks_starve_a_finished_read),
        cmocka_unit_test(an_idle_port_does_not_keep_the_process_alive),
        cmocka_unit_test(a_blocking_wait_ends_while_lines_are_traced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
