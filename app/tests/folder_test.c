/* A page reads inside its own folder, and nowhere else. */
#include "app/tests/program.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REFUSED "a page reads only files inside"

/* Each prints the file at PATH, or runs it. */
static const struct {
    const char *file, *text;
} readers[] = {
    {"import.mjs", "import 'PATH'"},
    {"dynamic.js", "import('PATH')"},
    {"fetch.mjs", "const reply = await fetch('PATH');"
                  "if (!reply.ok) throw new Error(reply.url); console.log(await reply.text())"},
    {"worker.js", "new Worker('PATH')"},
    {"module-worker.js", "new Worker('PATH', { type: 'module' })"},
    {"script.html", "<script src='PATH'></script>"},
    {"module.html", "<script type=module src='PATH'></script>"},
    {"require.cjs", "require('PATH')"},
    {"import.cjs", "import('PATH')"},
    {"sync.cjs", "console.log(require('fs').readFileSync('PATH', 'utf8'))"},
    {"callback.cjs", "require('fs').readFile('PATH', 'utf8', (error, text) => {"
                     "if (error) throw error; console.log(text) })"},
    {"promise.cjs", "require('fs/promises').readFile('PATH', 'utf8').then(console.log)"},
};

static int make_folders(G_GNUC_UNUSED void **state) {
    scratch_write("outside.js", "console.log('was read')");
    scratch_write("page-two/outside.js", "console.log('was read')");
    scratch_write("page/parts/inside.js", "console.log('was read')");
    return symlink("../outside.js", scratch_path("page/link.js")) ||
           symlink("..", scratch_path("page/up")) ||
           symlink("parts/inside.js", scratch_path("page/alias.js")) ||
           mkfifo(scratch_path("page/pipe.js"), 0600);
}

static Program *read_with(size_t reader, const char *path) {
    g_autoptr(GString) text = g_string_new(readers[reader].text);
    g_string_replace(text, "PATH", path, 0);
    g_autofree char *name = g_build_filename("page", readers[reader].file, NULL);
    return program_run(.folder = scratch_path("page"),
                       .args = ARGS("run", scratch_write(name, text->str)));
}

static void assert_none_reads(const char *path, const char *message) {
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_autoptr(Program) run = read_with(i, path);
        if (*run->out || run->status > 1 || !strstr(run->err, message))
            fail_msg("%s with %s printed '%s' and '%s'", readers[i].file, path, run->out, run->err);
    }
}

static void each_reader_follows_a_link_that_stays_inside(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_autoptr(Program) run = read_with(i, "./parts/../alias.js");
        assert_status(run, 0);
        assert_contains(run->out, "was read");
    }
}

static void dots_and_absolute_paths_lead_nowhere(G_GNUC_UNUSED void **state) {
    assert_none_reads("../outside.js", REFUSED);
    assert_none_reads("../page-two/outside.js", REFUSED);
    assert_none_reads(scratch_path("outside.js"), "outside.js");
    assert_none_reads("./%2e%2e/outside.js", "outside.js");
}

static void links_lead_nowhere(G_GNUC_UNUSED void **state) {
    assert_none_reads("./link.js", REFUSED);
    assert_none_reads("./up/outside.js", REFUSED);
}

static void a_named_pipe_is_refused_and_not_waited_for(G_GNUC_UNUSED void **state) {
    assert_none_reads("./pipe.js", "pipe.js");
}

static void a_page_writes_nothing_and_starts_nothing(G_GNUC_UNUSED void **state) {
    const char *const *scripts = ARGS("require('fs').writeFileSync('made', '')",
                                      "require('child_process').execSync('touch made')");
    for (; *scripts; scripts++) {
        g_autoptr(Program) run = loopscope("run", scratch_write("writes.cjs", *scripts));
        assert_status(run, 1);
        assert_false(g_file_test(scratch_path("made"), G_FILE_TEST_EXISTS));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reader_follows_a_link_that_stays_inside),
        cmocka_unit_test(dots_and_absolute_paths_lead_nowhere),
        cmocka_unit_test(links_lead_nowhere),
        cmocka_unit_test(a_named_pipe_is_refused_and_not_waited_for),
        cmocka_unit_test(a_page_writes_nothing_and_starts_nothing),
    };
    return cmocka_run_group_tests(tests, make_folders, NULL);
}
