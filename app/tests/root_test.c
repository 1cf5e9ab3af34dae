/* --root, the messages that name one, hidden files, and a page's query. */
#include "app/tests/program.h"

#include "engine/base/root.h"

#include <unistd.h>

#define READS(path) "console.log(require('fs').readFileSync(" path ", 'utf8'))"

static int make_folders(G_GNUC_UNUSED void **state) {
    scratch_write("home/site/lib.js", "console.log('was read')");
    scratch_write("home/site/data.txt", "was read");
    scratch_write("home/site/.env", "was read");
    scratch_write("home/.ssh/key", "was read");
    g_setenv("HOME", scratch_path("home"), TRUE);
    return symlink(".ssh/key", scratch_path("home/innocent"));
}

static Program *run_in(const char *folder, const char *file) {
    return program_run(.folder = scratch_path(folder), .args = ARGS("run", file));
}

static void assert_suggested_root_works(const char *folder, const char *file, const char *root) {
    g_autoptr(Program) refused = run_in(folder, file);
    g_autofree char *advice = g_strconcat("run with --root ", scratch_path(root), "\n", NULL);
    assert_contains(refused->err, advice);
    assert_null(strstr(refused->out, "was read"));
    g_autoptr(Program) allowed = loopscope("run", "--root", scratch_path(root), file);
    assert_string_equal(allowed->err, "");
    assert_string_equal(allowed->out, "was read\n");
}

static void a_refusal_gives_the_root_that_works(G_GNUC_UNUSED void **state) {
    static const char *const pages[][2] = {
        {"home/site/a/b/page.html", "<script src=../../lib.js></script>"},
        {"home/site/a/import.mjs", "import '../lib.js'"},
        {"home/site/a/require.cjs", "require('../lib.js')"},
        {"home/site/a/asks.cjs", "if (require('fs').existsSync(__dirname + '/../data.txt'))"
                                 "console.log('was read')"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        assert_suggested_root_works(".", scratch_write(pages[i][0], pages[i][1]), "home/site");
}

static void a_file_where_loopscope_was_started_is_pointed_out(G_GNUC_UNUSED void **state) {
    const char *script = "require('fs').readFile('data.txt', 'utf8', (error, text) =>"
                         "console.log(error?.code ?? text))";
    assert_suggested_root_works("home/site", scratch_write("home/site/a/late.cjs", script),
                                "home/site");
    const char *tool = scratch_write("tools/elsewhere.cjs", READS("'data.txt'"));
    assert_suggested_root_works("home/site", tool, "home/site");
    g_autoptr(Program) no_such_file = run_in("home", tool);
    assert_null(strstr(no_such_file->err, "--root"));
}

static void no_root_alone_is_promised_for_a_path_above_the_working_one(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        run_in(".", scratch_write("home/site/a/climbs.cjs", READS("'../data.txt'")));
    assert_contains(run->err, "name the file from __dirname, and run with --root");
}

static void the_home_folder_keeps_its_hidden_files(G_GNUC_UNUSED void **state) {
    for (const char *const *text =
             ARGS(READS("'.ssh/key'"), READS("'innocent'"), READS("'site/.env'"));
         *text; text++) {
        g_autoptr(Program) run = run_in(".", scratch_write("home/script.cjs", *text));
        assert_status(run, 1);
        assert_contains(run->err, "is hidden");
    }
    for (const char *const *file = ARGS(scratch_write("home/plain.cjs", READS("'site/data.txt'")),
                                        scratch_write("home/site/own.cjs", READS("'.env'")));
         *file; file++) {
        g_autoptr(Program) run = run_in(".", *file);
        assert_string_equal(run->out, "was read\n");
    }
    assert_null(root_widened(scratch_path("home/site"), scratch_path("home/.ssh/key")));
    assert_false(root_allows("/", "/proc/self/environ", NULL));
}

static void the_root_is_the_working_directory_and_the_site(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) piped =
        program_run(.args = ARGS("run", "--host", "node", "--root", "home/site", "-"),
                    .input = "require('./lib.js'); console.log(process.cwd())");
    g_autofree char *expected = g_strconcat("was read\n", scratch_path("home/site"), "\n", NULL);
    assert_string_equal(piped->out, expected);
    g_autoptr(Program) page =
        loopscope("run", "--root", "home/site",
                  scratch_write("home/site/a/rooted.html", "<script src=/lib.js></script>"));
    assert_string_equal(page->out, "was read\n");
    g_autoptr(Program) from_the_top = loopscope(
        "run", "--root", "/", scratch_write("top.cjs", READS("__dirname + '/home/site/data.txt'")));
    assert_string_equal(from_the_top->out, "was read\n");
    g_autoptr(Program) missing = loopscope("run", "--root", "nowhere", "crunch");
    assert_status(missing, 2);
    assert_contains(missing->err, "--root: there is no folder 'nowhere'");
}

static void a_page_sees_its_query_and_hash(G_GNUC_UNUSED void **state) {
    const char *text = "<script>console.log([location.search, location.hash,"
                       "location.href.split('/').pop()].join('|'))</script>";
    scratch_write("query.html", text);
    scratch_write("why?.html", text);
    static const char *const rows[][2] = {
        {"query.html?n=1 é#top?", "?n=1%20%C3%A9|#top?|query.html?n=1%20%C3%A9#top?\n"},
        {"query.html#a.js", "|#a.js|query.html#a.js\n"},
        {"why?.html", "||why%3F.html\n"},
        {"why?.html?so", "?so||why%3F.html?so\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Program) run = loopscope("run", rows[i][0]);
        assert_string_equal(run->out, rows[i][1]);
    }
}

static void a_link_may_spell_the_pages_name_unescaped(G_GNUC_UNUSED void **state) {
    scratch_write("a,b+c.html", "<a id=a href='a,b+c.html#x'></a><script>a.click();"
                                "console.log(location.hash)</script>");
    g_autoptr(Program) run = loopscope("run", "a,b+c.html");
    assert_string_equal(run->out, "#x\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_gives_the_root_that_works),
        cmocka_unit_test(a_file_where_loopscope_was_started_is_pointed_out),
        cmocka_unit_test(no_root_alone_is_promised_for_a_path_above_the_working_one),
        cmocka_unit_test(the_home_folder_keeps_its_hidden_files),
        cmocka_unit_test(the_root_is_the_working_directory_and_the_site),
        cmocka_unit_test(a_page_sees_its_query_and_hash),
        cmocka_unit_test(a_link_may_spell_the_pages_name_unescaped),
    };
    return cmocka_run_group_tests(tests, make_folders, NULL);
}
