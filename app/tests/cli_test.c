/* The command line, as docs/command-line.md describes it. */
#include "app/tests/program.h"

#include "app/cli/option_table.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* "$0" in the script is loopscope. */
#define shell(script) program_run(.program = "bash", .args = ARGS("-c", script, LOOPSCOPE_PROGRAM))
#define run_text(text, ...) program_run(.args = ARGS("run", __VA_ARGS__), .input = (text))

static void assert_refused(const char *const *args, const char *message) {
    g_autoptr(Program) run = program_run(.args = args);
    assert_status(run, 2);
    assert_string_equal(run->out, "");
    assert_contains(run->err, message);
}

static void each_commands_help_has_its_options_and_examples(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) overview = loopscope("--help");
    assert_status(overview, 0);
    for (const Command *command = commands; command->name; command++) {
        assert_contains(overview->out, command->summary);
        g_autoptr(Program) help = loopscope(command->name, "--help");
        assert_status(help, 0);
        assert_contains(help->out, "Examples:\n  loopscope");
        for (const OptionRow *row = option_table; row->name && command->max_targets; row++)
            assert_int_equal(strstr(help->out, row->help) != NULL, option_applies(row, command));
    }
}

static void the_version_is_one_line(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("--version");
    assert_status(run, 0);
    assert_string_equal(run->out, "loopscope " LOOPSCOPE_VERSION "\n");
}

static void list_begins_each_line_with_a_name(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) names = shell("\"$0\" list | cut -d ' ' -f 1");
    assert_true(g_str_has_prefix(names->out, "crunch\ncrunch/blocking\ncrunch/chunked\n"));
    assert_contains(names->out, "\nstarvation/microtasks\n");
    assert_null(strstr(names->out, "\n\n"));
}

static void a_mistyped_word_gets_the_nearest_one(G_GNUC_UNUSED void **state) {
    assert_refused(ARGS("rnu", "a.js"), "Did you mean 'run'?");
    assert_refused(ARGS("run", "crunch", "--clok", "real"), "Did you mean '--clock'?");
    assert_refused(ARGS("run", "crunch", "--max-mem=5"), "Did you mean '--max-memory'?");
    assert_refused(ARGS("run", "starvaton"), "Did you mean 'starvation'?");
    assert_refused(ARGS("run", "crunch/blokcing"), "Did you mean 'crunch/blocking'?");
    assert_refused(ARGS("run", "zebra"), "'loopscope list' shows the lessons");
}

static void bad_usage_names_its_cause(G_GNUC_UNUSED void **state) {
    scratch_write("a.js", "");
    scratch_write("notes.txt", "");
    assert_refused(ARGS("run"), "name a file or a lesson");
    assert_refused(ARGS("run", "a.js", "a.js"), "too many targets");
    assert_refused(ARGS("run", "a.js", "--host", "both"), "--host both makes two of each");
    assert_refused(ARGS("run", "missing.js"), "missing.js: No such file");
    assert_refused(ARGS("run", "."), "is a folder with no lesson.json");
    assert_refused(ARGS("run", "notes.txt"), "notes.txt: expected a script (.js");
    assert_refused(ARGS("run", "a.js", "--for"), "--for needs a value");
    assert_refused(ARGS("run", "a.js", "--for", "2s"), "--for: expected a number of milliseconds");
    assert_refused(ARGS("run", "a.js", "--for", "nan"), "not 'nan'");
    assert_refused(ARGS("run", "a.js", "--hz", "0"), "--hz: expected a number from 1 to 1000");
    assert_refused(ARGS("run", "a.js", "--clock", "fake"), "expected real or virtual");
    assert_refused(ARGS("run", "a.js", "--click", "#go"), "expected SELECTOR@MS");
    assert_refused(ARGS("run", "a.js", "--fps", "30"), "--fps is an option of record, not of run");
    assert_refused(ARGS("list", "--for", "5"), "list runs no page, so it has no --for");
}

static void the_console_shows_what_a_live_list_holds(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) program =
        run_text("<p id=p class='a b' data-user-id=1>hi<br></p><script>"
                 "[p.classList, p.dataset, p.children, p.childNodes, p.querySelectorAll('br')]"
                 "  .forEach((each) => console.log(each));"
                 "console.dir(p.dataset)</script>",
                 "-");
    assert_string_equal(program->out, "DOMTokenList [ 'a', 'b' ]\n"
                                      "DOMStringMap { userId: '1' }\n"
                                      "HTMLCollection [ <br> ]\n"
                                      "NodeList [ #text \"hi\", <br> ]\n"
                                      "NodeList [ <br> ]\n");
    assert_string_equal(program->err, "DOMStringMap {}\n");
}

static void the_console_goes_to_stdout_and_errors_to_stderr(G_GNUC_UNUSED void **state) {
    scratch_write("throws.js", "console.log('one', 1);\n"
                               "setTimeout(() => console.log('later'));\n"
                               "console.error('complaint');\n"
                               "throw new RangeError('too far');\n");
    g_autoptr(Program) run = loopscope("run", "throws.js");
    assert_status(run, 1);
    assert_string_equal(run->out, "one 1\nlater\n");
    assert_contains(run->err, "complaint\nthrows.js:4: ");
    assert_contains(run->err, "RangeError: too far");
}

static void a_nul_does_not_end_a_console_line(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write("nul.js", "console.log('a\\0\\0b\\0')");
    for (const char *const *host = ARGS("browser", "node"); *host; host++) {
        g_autoptr(Program) run = loopscope("run", script, "--host", *host);
        assert_string_equal(run->out, "a␀␀b␀\n");
    }
}

static void standard_input_is_a_script_or_a_page(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) script = run_text("console.log(document.body.children.length)", "-");
    assert_status(script, 0);
    assert_string_equal(script->out, "0\n");
    g_autoptr(Program) page = run_text("<p id=p>hi</p><script>console.log(p.id)</script>", "-");
    assert_string_equal(page->out, "p\n");
    g_autoptr(Program) nothing = run_text("", "-");
    assert_status(nothing, 0);
}

static void the_host_follows_the_extension_unless_named(G_GNUC_UNUSED void **state) {
    const char text[] = "console.log(typeof document, typeof process)";
    g_autoptr(Program) js = loopscope("run", scratch_write("host.js", text));
    g_autoptr(Program) cjs = loopscope("run", scratch_write("host.cjs", text));
    g_autoptr(Program) named = loopscope("run", "--host=node", "host.js");
    assert_string_equal(js->out, "object undefined\n");
    assert_string_equal(cjs->out, "undefined object\n");
    assert_string_equal(named->out, "undefined object\n");
    g_autoptr(Program) exits = run_text("process.exitCode = 7", "-", "--host", "node");
    assert_status(exits, 7);
}

static void clicks_come_in_order_of_time_and_keep_a_page_open(G_GNUC_UNUSED void **state) {
    const char page[] = "<button id=a>a</button><button title='b@c' id=b>b</button><script>"
                        "onclick = (event) => console.log(event.target.id, event.isTrusted)"
                        "</script>";
    g_autoptr(Program) run = run_text(page, "-", "--clock", "virtual", "--click", "#a@60000",
                                      "--click", "[title='b@c']@10");
    assert_status(run, 0);
    assert_string_equal(run->out, "b true\na true\n");
}

static void for_and_hz_count_page_time(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) timed = run_text("let n = 0; setInterval(() => console.log(++n), 3600e3)",
                                        "-", "--clock", "virtual", "--for", "9000000");
    assert_status(timed, 0);
    assert_string_equal(timed->out, "1\n2\n");
    g_autoptr(Program) paced =
        run_text("requestAnimationFrame((a) => requestAnimationFrame((b) => console.log(b - a)))",
                 "-", "--clock", "virtual", "--hz", "2");
    assert_string_equal(paced->out, "500\n");
}

static void run_loses_no_line_of_a_flood(G_GNUC_UNUSED void **state) {
    enum { LINES = 100000 };
    g_autoptr(Program) run = run_text("for (let i = 0; i < 100000; i++) console.log(i)", "-");
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 0; i < LINES; i++)
        g_string_append_printf(expected, "%d\n", i);
    assert_true(g_str_equal(run->out, expected->str));
    assert_string_equal(run->err, "");
}

static void a_saved_trace_replays_its_console_and_status(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = run_text("console.log('kept'); null.x", "-", "--trace", "saved.json");
    g_autoptr(Program) replay = loopscope("run", "saved.json");
    assert_status(replay, 1);
    assert_string_equal(replay->out, "kept\n");
    assert_string_equal(replay->err, run->err);
    assert_refused(ARGS("run", "saved.json", "--trace", "./saved.json"), "would overwrite");
    assert_refused(ARGS("run", "crunch", "--trace", "nowhere/t.json"), "cannot write");
    assert_refused(ARGS("run", scratch_write("other.json", "{}")), "other.json");
}

static void assert_holds(const char *name, const char *text) {
    g_autofree char *contents = NULL;
    assert_true(g_file_get_contents(scratch_path(name), &contents, NULL, NULL));
    assert_string_equal(contents, text);
}

static void no_output_replaces_a_script_or_a_page(G_GNUC_UNUSED void **state) {
    scratch_write("runs.js", "console.log('ran')");
    const char *const files[][2] = {
        {"mine.html", "a page"},       {"mine.HTM", "a page"},
        {"mine.mjs", "a script"},      {"mine.tsx", "a script"},
        {"mine.css", "a style sheet"}, {"lesson.json", "part of a lesson"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        scratch_write(files[i][0], "mine");
        for (const char *const *option = ARGS("--trace", "--csv", "--plot"); *option; option++) {
            g_autofree char *message = g_strdup_printf("%s would overwrite %s, which is %s.",
                                                       *option, files[i][0], files[i][1]);
            assert_refused(ARGS("measure", *option, files[i][0], "runs.js"), message);
        }
        assert_holds(files[i][0], "mine");
    }
    for (const char *const *command = ARGS("open", "run", "explain", "record"); *command; command++)
        assert_refused(ARGS(*command, "--trace", "mine.html", "runs.js"), "which is a page");
    scratch_write("tool", "#!/usr/bin/env node\n");
    assert_refused(ARGS("run", "--trace", "tool", "runs.js"), "which is a script");

    assert_int_equal(symlink("mine.html", scratch_path("link.png")), 0);
    assert_refused(ARGS("record", "runs.js", "-o", "link.png"), "link.png, a link to /");
    assert_int_equal(symlink("mine.html", scratch_path("pair-2.json")), 0);
    assert_refused(ARGS("measure", "runs.js", "--host", "both", "--trace", "pair.json"),
                   "pair-2.json, a link to /");
    assert_holds("mine.html", "mine");
}

static void an_output_replaces_its_own_kind_and_no_other_run(G_GNUC_UNUSED void **state) {
    scratch_write("runs.js", "");
    for (int round = 0; round < 2; round++) {
        g_autoptr(Program) run = loopscope("measure", "runs.js", "runs.js", "--trace", "own.json",
                                           "--csv", "csv.json", "--plot", "own.png");
        assert_status(run, 0);
    }
    assert_refused(ARGS("measure", "own-2.json", "runs.js", "--trace", "own.json"),
                   "would overwrite the target own-2.json");
    assert_refused(ARGS("measure", "--csv", "own.json", "own-2.json"), "a saved trace");
    assert_refused(ARGS("measure", "runs.js", "--csv", "twice", "--trace", "./twice"),
                   "--csv and --trace would both write");
    g_autoptr(Program) discarded =
        loopscope("measure", "runs.js", "--csv", "/dev/null", "--trace", "/dev/null");
    assert_status(discarded, 0);
}

static void assert_trace_is_saved_after(int signal) {
    unlink(scratch_path("cut.json"));
    g_autoptr(Program) run =
        program_start(&(ProgramSetup){.args = ARGS("run", "-", "--trace", "cut.json"),
                                      .input = "console.log('frozen'); for (;;) {}"});
    program_wait_for_output(run, "frozen");
    kill(run->pid, signal);
    assert_status(program_wait(run), 128 + signal);
    g_autoptr(Program) replay = loopscope("run", "cut.json");
    assert_string_equal(replay->out, "frozen\n");
}

static void ctrl_c_or_a_kill_still_saves_the_trace(G_GNUC_UNUSED void **state) {
    assert_trace_is_saved_after(SIGINT);
    assert_trace_is_saved_after(SIGTERM);
}

static void a_closed_pipe_ends_quietly(G_GNUC_UNUSED void **state) {
    scratch_write("flood.js", "for (;;) console.log('again')");
    g_autoptr(Program) run = shell("trap '' PIPE; \"$0\" run flood.js | head -n 1");
    assert_string_equal(run->out, "again\n");
    assert_string_equal(run->err, "");
}

static void output_that_cannot_be_written_is_an_error(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) full = shell("echo 'console.log(1)' | \"$0\" run - > /dev/full");
    assert_status(full, 2);
    assert_contains(full->err, "the output is incomplete");
}

/* What `loopscope --help` sends to a terminal first. */
static char *help_on_a_terminal(const char *no_color) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_int_equal(unlockpt(terminal), 0);
    g_autoptr(Program) run =
        program_run(.program = "bash", .environment = ARGS("TERM=xterm", no_color),
                    .args = ARGS("-c", "\"$0\" list --help > \"$1\"", (LOOPSCOPE_PROGRAM),
                                 ptsname(terminal)));
    assert_status(run, 0);
    GString *text = g_string_new(NULL);
    for (char byte = 0; read(terminal, &byte, 1) == 1;)
        g_string_append_c(text, byte);
    close(terminal);
    assert_contains(text->str, "Examples:");
    return g_string_free(text, FALSE);
}

static void only_a_terminal_without_no_color_gets_colour(G_GNUC_UNUSED void **state) {
    g_autofree char *styled = help_on_a_terminal("NO_COLOR");
    g_autofree char *plain = help_on_a_terminal("NO_COLOR=1");
    g_autoptr(Program) piped = loopscope("list", "--help");
    assert_non_null(strchr(styled, '\033'));
    assert_null(strchr(plain, '\033'));
    assert_null(strchr(piped->out, '\033'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_commands_help_has_its_options_and_examples),
        cmocka_unit_test(the_version_is_one_line),
        cmocka_unit_test(list_begins_each_line_with_a_name),
        cmocka_unit_test(a_mistyped_word_gets_the_nearest_one),
        cmocka_unit_test(bad_usage_names_its_cause),
        cmocka_unit_test(the_console_goes_to_stdout_and_errors_to_stderr),
        cmocka_unit_test(the_console_shows_what_a_live_list_holds),
        cmocka_unit_test(a_nul_does_not_end_a_console_line),
        cmocka_unit_test(standard_input_is_a_script_or_a_page),
        cmocka_unit_test(the_host_follows_the_extension_unless_named),
        cmocka_unit_test(clicks_come_in_order_of_time_and_keep_a_page_open),
        cmocka_unit_test(for_and_hz_count_page_time),
        cmocka_unit_test(run_loses_no_line_of_a_flood),
        cmocka_unit_test(a_saved_trace_replays_its_console_and_status),
        cmocka_unit_test(no_output_replaces_a_script_or_a_page),
        cmocka_unit_test(an_output_replaces_its_own_kind_and_no_other_run),
        cmocka_unit_test(ctrl_c_or_a_kill_still_saves_the_trace),
        cmocka_unit_test(a_closed_pipe_ends_quietly),
        cmocka_unit_test(output_that_cannot_be_written_is_an_error),
        cmocka_unit_test(only_a_terminal_without_no_color_gets_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
