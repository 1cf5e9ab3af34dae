/* --host chromium, with the installed browser. Each start of that is slow, so a test asks a lot. */
#include "app/tests/desktop.h"
#include "app/tests/json_lines.h"
#include "app/tests/web_server.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Whatever services a later Chromium gains, it finds no other host. */
#define ONLY_LOOPBACK "--allow-net=127.0.0.1"

static const char form[] =
    "<!doctype html><body style='height: 5000px'><input id=field>\n"
    "<script>\n"
    "field.onclick = (event) => console.log('click', event.isTrusted);\n"
    "field.onchange = () => console.log('typed', field.value);\n"
    "addEventListener('wheel', (event) => console.log('wheel', event.deltaY));\n"
    "setTimeout(() => console.log('timer'));\n"
    "Promise.resolve().then(() => console.log('microtask'));\n"
    "console.log(typeof document.body.attachShadow, { a: [1] }.a);\n"
    "</script>";

static const char app[] = "import { useState } from 'react';\n"
                          "import { createRoot } from 'react-dom/client';\n"
                          "function Slow({ ms }: { ms: number }) {\n"
                          "  const end: number = Date.now() + ms;\n"
                          "  while (Date.now() < end);\n"
                          "  return <p>{ms}</p>;\n"
                          "}\n"
                          "function App() {\n"
                          "  const [ms, setMs] = useState(0);\n"
                          "  return <button id='go' onClick={() => setMs(1000)}><Slow ms={ms} />"
                          "</button>;\n"
                          "}\n"
                          "const root = createRoot(document.getElementById('root')!);\n"
                          "require('react-dom').flushSync(() => root.render(<App />));\n";

static const char *url_of(const char *path) {
    static WebServer *server;
    if (!server)
        server = web_server_start();
    g_autofree char *url = g_strconcat(web_server_origin(server), path, NULL);
    return g_intern_string(url);
}

/* Every process of a browser names its profile, which lies in this folder. */
static const char *own_tmpdir(void) {
    mkdir(scratch_path("t"), 0700);
    g_autofree char *variable = g_strconcat("TMPDIR=", scratch_path("t"), NULL);
    return g_intern_string(variable);
}

/* Signals those that have `word` in their command line too. Signal 0 only counts them. */
static int signal_browser(const char *word, int signal) {
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    const char *folder = scratch_path("t/");
    int count = 0;
    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *path = g_build_filename("/proc", name, "cmdline", NULL);
        g_autofree char *line = NULL;
        size_t size = 0;
        pid_t pid = (pid_t)strtol(name, NULL, 10);
        if (pid > 0 && g_file_get_contents(path, &line, &size, NULL) &&
            memmem(line, size, folder, strlen(folder)) && memmem(line, size, word, strlen(word)))
            count += kill(pid, signal) == 0;
    }
    return count;
}

static bool is_all_gone(void) {
    g_autoptr(GDir) folder = g_dir_open(scratch_path("t"), 0, NULL);
    return !g_dir_read_name(folder) && signal_browser("", 0) == 0;
}

static Program *start_endless_page(void) {
    scratch_write("endless.js", "setInterval(() => console.log('tick'), 100)");
    Program *program = program_start(&(ProgramSetup){
        .args = ARGS("run", "endless.js", "--host", "chromium", "--trace", "endless.json"),
        .environment = ARGS(own_tmpdir())});
    program_wait_for_output(program, "tick\ntick");
    assert_false(is_all_gone());
    return program;
}

static void what_cannot_work_is_refused(G_GNUC_UNUSED void **state) {
    static const char *const cases[][4] = {
        {"CHROMIUM", "http://127.0.0.1:1/", "--host=browser", "use --host chromium"},
        {"CHROMIUM", "a.js", "--clock=virtual", "it has only the real clock"},
        {"CHROMIUM", "a.js", "--hz=30", "it chooses its own rate"},
        {"CHROMIUM", "a.cjs", "--for=1", "a.cjs is written for Node"},
        {"PATH=/nowhere", "a.js", "--for=1", "(sudo apt install chromium), or set CHROMIUM"},
        {"CHROMIUM=/nowhere", "a.js", "--for=1", "CHROMIUM names /nowhere"},
        {"CHROMIUM=false", "a.js", "--for=1", "false quit as it started"},
    };
    scratch_write("a.js", "1");
    scratch_write("a.cjs", "1");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) run =
            program_run(.args = ARGS("run", "--host=chromium", cases[i][1], cases[i][2]),
                        .environment = ARGS("CHROMIUM", cases[i][0]));
        assert_status(run, 2);
        assert_contains(run->err, cases[i][3]);
    }
}

static void the_sandbox_is_kept_and_the_network_is_the_pages(G_GNUC_UNUSED void **state) {
    chmod(scratch_write("parrot", "#!/bin/sh\necho \"$@\" >&2\n"), 0700);
    g_autoptr(Program) run =
        program_run(.args = ARGS("run", "--host=chromium", scratch_write("a.js", "1")),
                    .environment = ARGS("CHROMIUM=./parrot"));
    assert_contains(run->err, "--disable-background-networking");
    assert_int_equal(strstr(run->err, "--no-sandbox") != NULL, geteuid() == 0);
}

static void a_file_gets_real_input_and_ends_by_itself(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        program_run(.args =
                        ARGS("run", scratch_write("form.html", form), "--host", "chromium",
                             "--click", "#absent@100", "--click", "#field@200", "--type", "Hi!@300",
                             "--key", "Backspace@600", "--key", "Enter@700", "--scroll", "120@800"),
                    .environment = ARGS(own_tmpdir()));
    assert_status(run, 0);
    assert_true(g_str_has_prefix(run->out, "function [ 1 ]\nmicrotask\n"));
    static const char *const lines[] = {"timer\n", "click true\n", "typed Hi\n", "wheel 120\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_contains(run->out, lines[i]);
    assert_contains(run->err, "Cannot click #absent: no element matches it.");
    assert_true(is_all_gone());
}

static void a_bundled_react_site_is_blamed_on_its_tsx(G_GNUC_UNUSED void **state) {
    scratch_write("src/App.tsx", app);
    scratch_write("site.html", "<!doctype html><div id=root></div><script src=app.js></script>");
    g_autoptr(Program) build =
        program_run(.program = "esbuild",
                    .args = ARGS("src/App.tsx", "--bundle", "--minify", "--sourcemap",
                                 "--jsx=automatic", "--outfile=app.js"),
                    .environment =
                        ARGS("NODE_PATH=" SOURCE_DIR "/app/tests/frameworks/node_modules"));
    assert_status(build, 0);
    g_autoptr(Program) run =
        loopscope("measure", url_of("/file/site.html"), "--host", "chromium", "--click", "#go@100",
                  "--json", "--max-freeze", "900", ONLY_LOOPBACK);
    assert_status(run, 3);
    g_autoptr(json_t) reports = json_lines(run->out);
    assert_string_equal(text_at(reports, "0.host"), "chromium");
    assert_true(g_str_has_suffix(text_at(reports, "0.hot_lines.0.source"), "src/App.tsx:5"));
    assert_string_equal(text_at(reports, "0.hot_lines.0.code"), "while (Date.now() < end);");
}

static void both_browsers_measure_one_file(G_GNUC_UNUSED void **state) {
    scratch_write("busy.ts", "const end: number = Date.now() + 2e3;\n\nwhile (Date.now() < end);");
    g_autoptr(Program) run =
        loopscope("measure", "busy.ts", "--host", "browser,chromium", "--json");
    assert_status(run, 0);
    g_autoptr(json_t) reports = json_lines(run->out);
    assert_string_equal(text_at(reports, "0.host"), "browser");
    assert_string_equal(text_at(reports, "1.host"), "chromium");
    assert_string_equal(text_at(reports, "0.hot_lines.0.source"), "busy.ts:3");
    assert_string_equal(text_at(reports, "1.hot_lines.0.source"), "busy.ts:3");
}

static void the_comparison_says_when_input_began(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("measure", scratch_write("a.js", "1"), "--host",
                                       "browser,chromium", "--key", "a@0");
    assert_contains(run->out, "Input counts from load: for ");
}

static void a_file_reaches_only_the_hosts_that_are_named(G_GNUC_UNUSED void **state) {
    WebServer *other = web_server_start();
    g_autofree char *script = g_strdup_printf(
        "const get = (url) => fetch(url, { mode: 'no-cors' }).then(() => 'got', () => 'refused');"
        "console.log(await get('%s'), await get('%s/echo'));",
        url_of("/echo"), web_server_origin(other));
    g_autofree char *allow = g_strconcat("--allow-net=", url_of("") + strlen("http://"), NULL);
    g_autoptr(Program) run =
        loopscope("run", scratch_write("get.mjs", script), "--host", "chromium", allow);
    assert_string_equal(run->out, "got refused\n");
    assert_contains(run->err, "--allow-net does not name its host");
    assert_int_equal(web_server_count(other), 0);
}

static void a_bundle_tells_nothing_of_a_file_outside_the_folder(G_GNUC_UNUSED void **state) {
    scratch_write("private.json", "hunter2");
    scratch_write("inner/main.ts", "import data from '../private.json';\nconsole.log(data);");
    g_autoptr(Program) run = loopscope("run", "inner/main.ts", "--host", "chromium");
    assert_contains(run->err, "private.json is outside the page's folder");
    assert_null(strstr(run->err, "hunter2"));
}

static void a_password_stays_out_of_the_pages_urls(G_GNUC_UNUSED void **state) {
    scratch_write("login.html", "<!doctype html><img src=absent.png><script>"
                                "fetch('/slow/1').then((got) => got.text()).then(console.log)"
                                "</script>");
    g_autofree char *url =
        g_strconcat("http://me:hunter2@", url_of("/file/login.html") + strlen("http://"), NULL);
    g_autoptr(Program) run = loopscope("run", url, "--host", "chromium", ONLY_LOOPBACK);
    assert_string_equal(run->out, "slow\n");
    assert_contains(run->err, url_of("/file/absent.png"));
    assert_null(strstr(run->err, "hunter2"));
}

static void a_page_that_does_not_load_is_named(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("measure", url_of("/file/absent"), "--host", "chromium", ONLY_LOOPBACK);
    assert_status(run, 2);
    assert_contains(run->err, "/file/absent did not load: the server answered with status 404");
}

static void a_hang_ends_at_the_time_given_and_is_blamed(G_GNUC_UNUSED void **state) {
    scratch_write("hang.js", "console.log('start');\nfor (;;) Math.random();");
    g_autoptr(Program) run = loopscope("measure", "hang.js", "--host", "chromium", "--for", "5000");
    assert_status(run, 0);
    assert_contains(run->err, "The page was not responding when the run ended.");
    assert_contains(run->out, "hang.js:2");
}

static void a_worker_that_closes_has_ended(G_GNUC_UNUSED void **state) {
    scratch_write("stays.js", "onmessage = () => {};");
    scratch_write("closes.js", "setTimeout(close, 100);");
    scratch_write("workers.js", "self.kept = [new Worker('stays.js'), new Worker('closes.js')];");
    g_autoptr(Program) run =
        loopscope("run", "workers.js", "--host", "chromium", "--trace", "workers.json");
    assert_status(run, 0);
    g_autoptr(json_t) trace = json_load_file(scratch_path("workers.json"), 0, NULL);
    const json_t *records = json_at(trace, "loopscope.records");
    double closing = 0;
    int ended = 0;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (!g_str_equal(text_at(record, "type"), "lane"))
            continue;
        if (!g_strcmp0(json_string_value(json_object_get(record, "name")), "closes.js"))
            closing = number_at(record, "lane");
        if (json_is_true(json_object_get(record, "ended"))) {
            assert_int_equal(number_at(record, "lane"), closing);
            ended++;
        }
    }
    assert_int_equal(ended, 1);
}

static void a_crash_is_told(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = start_endless_page();
    assert_true(signal_browser("--type=renderer", SIGKILL) > 0);
    assert_status(program_wait(run), 4);
    assert_contains(run->err, "The page crashed in Chromium");
    assert_true(is_all_gone());
}

static void ctrl_c_saves_the_trace_and_leaves_nothing(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = start_endless_page();
    kill(run->pid, SIGINT);
    assert_status(program_wait(run), 128 + SIGINT);
    assert_true(is_all_gone());
    g_autoptr(Program) again = loopscope("run", "endless.json");
    assert_contains(again->out, "tick\n");
}

static void nothing_outlives_a_kill(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = start_endless_page();
    kill(run->pid, SIGKILL);
    WAIT_UNTIL(is_all_gone());
}

static void open_plays_the_run_once_the_browser_is_closed(G_GNUC_UNUSED void **state) {
    enum { GREEN = 0x00ff00, CYAN = 0x00ffff };
    scratch_write("shown.html", "<!doctype html><body style='background: lime; user-select: none' "
                                "onclick='console.log(`clicked`); this.onclick = null; "
                                "this.style.background = `cyan`'><p style='height: 900px'>");
    g_autoptr(Program) run =
        program_start(&(ProgramSetup){.args = ARGS("open", "--host", "chromium", "shown.html"),
                                      .environment = ARGS(desktop_display(), own_tmpdir())});
    WAIT_UNTIL(screen_count(WHOLE_SCREEN, GREEN) > 0);
    /* On a busy machine, a click that comes just after the first picture can be lost. */
    WAIT_UNTIL((desktop_click((Region){300, 300, 8, 8}), screen_count(WHOLE_SCREEN, CYAN) > 0));
    program_wait_for_output(run, "clicked");
    xdotool("key", "ctrl+w");
    WAIT_UNTIL(is_all_gone());
    desktop_wait_for_title("shown.html");
    kill(run->pid, SIGTERM);
    assert_string_equal(program_wait(run)->out, "clicked\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cannot_work_is_refused),
        cmocka_unit_test(the_sandbox_is_kept_and_the_network_is_the_pages),
        cmocka_unit_test(a_file_gets_real_input_and_ends_by_itself),
        cmocka_unit_test(a_bundled_react_site_is_blamed_on_its_tsx),
        cmocka_unit_test(both_browsers_measure_one_file),
        cmocka_unit_test(the_comparison_says_when_input_began),
        cmocka_unit_test(a_file_reaches_only_the_hosts_that_are_named),
        cmocka_unit_test(a_bundle_tells_nothing_of_a_file_outside_the_folder),
        cmocka_unit_test(a_password_stays_out_of_the_pages_urls),
        cmocka_unit_test(a_page_that_does_not_load_is_named),
        cmocka_unit_test(a_hang_ends_at_the_time_given_and_is_blamed),
        cmocka_unit_test(a_worker_that_closes_has_ended),
        cmocka_unit_test(a_crash_is_told),
        cmocka_unit_test(ctrl_c_saves_the_trace_and_leaves_nothing),
        cmocka_unit_test(nothing_outlives_a_kill),
        cmocka_unit_test(open_plays_the_run_once_the_browser_is_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
