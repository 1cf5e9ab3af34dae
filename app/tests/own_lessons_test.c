/* Lessons of the user's own: as targets, in `list`, with mistakes, from a stranger, and saved. */
#include "app/tests/program.h"

#include "app/editor/new_lesson.h"
#include "app/page/installation.h"
#include "app/page/lesson_translation.h"
#include "app/page/own_lessons.h"
#include "app/page/page_process.h"
#include "app/page/recent.h"
#include "engine/base/language.h"
#include "engine/trace/trace.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MY_LESSON CASES_DIR "/my-lesson"
#define LIBRARY "data/loopscope/lessons/"
/* In these, ` stands for a double quote. */
#define WORDS "`title`: `T`, `summary`: `S`, `look_for`: `L`"
#define VARIANT "`name`: `a`, `label`: `A`, `file`: `a.js`"
#define WITH(keys) "{" WORDS ",\n`variants`: [{" VARIANT "}],\n" keys "}"
#define WITH_VARIANT(keys) "{" WORDS ",\n`variants`: [{" VARIANT "},\n" keys "]}"
#define WITH_FILE(file) WITH_VARIANT("{`name`: `b`, `label`: `B`,\n`file`: `" file "`}")

static void write_lesson(const char *folder, const char *json) {
    g_autofree char *text = g_strdelimit(g_strdup(json), "`", '"');
    g_autofree char *path = g_build_filename(folder, LESSON_FILE, NULL);
    g_autofree char *script = g_build_filename(folder, "a.js", NULL);
    g_autofree char *code = g_strdup_printf("console.log('%s')", folder);
    scratch_write(path, text);
    scratch_write(script, code);
}

static void assert_prints(const char *target, const char *lines) {
    g_autoptr(Program) run = loopscope("run", target);
    assert_status(run, 0);
    assert_string_equal(run->out, lines);
}

static void assert_refused(const char *target, const char *message) {
    g_autoptr(Program) run = loopscope("run", target);
    assert_status(run, 2);
    assert_string_equal(run->out, "");
    assert_contains(run->err, message);
}

static void a_folder_its_file_and_its_variants_are_targets(G_GNUC_UNUSED void **state) {
    assert_prints(MY_LESSON, "toast\ntea\n");
    assert_prints(MY_LESSON "/", "toast\ntea\n");
    assert_prints(MY_LESSON "/lesson.json", "toast\ntea\n");
    assert_prints(MY_LESSON "/parallel", "tea\ntoast\nbreakfast\n");
    assert_prints(MY_LESSON "/parallel.js?a#b", "tea\ntoast\nbreakfast\n");
    assert_refused(MY_LESSON "/paralel", "Did you mean '" MY_LESSON "/parallel'?");
    g_autoptr(Program) inside = program_run(.args = ARGS("explain", "."), .folder = MY_LESSON);
    assert_status(inside, 0);
    g_autoptr(Program) both = loopscope("measure", (MY_LESSON), "--clock", "virtual", "--json");
    assert_contains(both->out, "my-lesson/serial");
    assert_contains(both->out, "my-lesson/parallel");
}

static void mistakes_are_named_with_their_line(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"", "1: '[' or '{' expected"},
        {"\n[]", "2: this must be an object"},
        {WITH("`quiz`: true,\n\n"), "3: string or '}' expected near '}'. JSON has no comma"},
        {WITH("// soon\n"), "3: string or '}' expected near '/'. JSON has no comments"},
        {WITH("“quiz”: true"), "3: string or '}' expected near '“'. Keys and texts need straight"},
        {WITH("`quiz`: true\n`hz`: 60"), "4: '}' expected near '\"hz\"'. A comma may be missing"},
        {WITH("`title`: `U`"), "3: duplicate object key"},
        {WITH("`group`: `\xE9`"), "3: this is not UTF-8"},
        {"\n{`title`: `T`,\n`summary`: `S`}", "2: the object that begins here needs \"look_for\""},
        {WITH("`group`: `\\`:{[,\\\\`, `quiz`: true,\n`qiuz`:\ntrue"), "4: \"qiuz\" is unknown"},
        {WITH("`quiz`: true,\n`order`: true"), "4: \"order\" must be a whole number"},
        {WITH("`quiz`: `yes`"), "3: \"quiz\" must be true or false"},
        {WITH("`group`: 2"), "3: \"group\" must be a text"},
        {WITH("`hz`: 0"), "3: \"hz\" must be a number"},
        {WITH("`duration_ms`: -1"), "3: -1 is not a time"},
        {WITH("`main`: [`a`,\nnull]"), "4: \"main\" must list"},
        {WITH("`main`: []"), "3: \"main\" must list"},
        {WITH("`picture`: [`A|tt`,\n`B|tq`]"), "4: each row of \"picture\""},
        {WITH("`captions`: {}"), "3: \"captions\" must be a list"},
        {WITH("`captions`: [{`text`: ``, `at_ms`: 1e2},\n{`text`: ``}]"), "4: the object that"},
        {WITH("`clicks`: [\n`#go`]"), "4: this must be an object"},
        {WITH("`clicks`: [{`selector`: `a`,\n`at_ms`: `1`}]"), "4: \"at_ms\" must be a number"},
        {WITH("`keys`: [{`at_ms`: 1,\n`key`: `Retrun`}]"), "4: 'Retrun' is no key"},
        {WITH("`requests`: [{`request`: `/`, `at_ms`: 1}]"), "3: \"requests\" need a variant"},
        {"{" WORDS ",\n`variants`: []}", "2: \"variants\" must list from 1"},
        {WITH_VARIANT("{" VARIANT "}"), "3: an earlier variant is also named \"a\""},
        {WITH_VARIANT("{`name`: `b/c`, `label`: ``, `file`: `a.js`}"), "3: \"name\" must be"},
        {WITH_FILE("a.js`,\n`host`: `chromium"), "5: \"host\" is \"browser\" or \"node\""},
        {WITH_FILE("a.html`,\n`host`: `node"), "5: Node runs scripts"},
        {WITH_FILE("a.js`,\n`node`: `20"), "5: \"node\" is 24 or 20"},
        {WITH_FILE("b.js"), "4: the lesson's folder has no file b.js"},
        {WITH_FILE("notes.txt"), "4: notes.txt: expected a script"},
    };
    scratch_write("wrong/notes.txt", "");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        write_lesson("wrong", rows[i][0]);
        g_autoptr(GError) error = NULL;
        g_autofree char *message = g_strconcat("wrong/lesson.json:", rows[i][1], NULL);
        assert_null(lesson_open(scratch_path("wrong"), &error));
        assert_contains(error->message, message);
    }
    scratch_write("wrong/lesson.json", "```json\n{}\n```");
    assert_refused("wrong", "lesson.json:1: '[' or '{' expected near '`'. Delete the Markdown");
    write_lesson("windows", "\xEF\xBB\xBF{" WORDS ",\r\n`variants`: [{" VARIANT "}]}\r\n");
    assert_prints("windows", "windows\n");
}

static void a_stranger_s_lesson_reads_only_its_folder(G_GNUC_UNUSED void **state) {
    const char *secret = scratch_write("secret/key.js", "console.log('secret')");
    g_autofree char *absolute = g_strdup_printf(WITH_FILE("%s"), secret);
    const char *const lessons[] = {WITH_FILE("../secret/key.js"), WITH_FILE("link.js"),
                                   WITH_FILE("link.js?a"), WITH_FILE("way/key.js"), absolute};
    write_lesson("gift", "");
    assert_int_equal(symlink(secret, scratch_path("gift/link.js")), 0);
    assert_int_equal(symlink("../secret", scratch_path("gift/way")), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(lessons); i++) {
        write_lesson("gift", lessons[i]);
        assert_refused("gift/b", "leads out of the lesson's folder");
    }
    scratch_write("gift/src/b.cjs", "console.log(require('../package.json').name);"
                                    "require('../../secret/key.js')");
    scratch_write("gift/package.json", "{\"name\": \"inside\"}");
    write_lesson("gift", WITH_FILE("src/b.cjs"));
    g_autoptr(Program) kept = loopscope("run", "gift/b");
    assert_string_equal(kept->out, "inside\n");
    assert_contains(kept->err, "run with --root");
    g_autoptr(Program) allowed = loopscope("run", "gift/b", "--root", ".");
    assert_string_equal(allowed->out, "inside\nsecret\n");

    const char *file = scratch_path("gift/lesson.json");
    assert_int_equal(unlink(file) || symlink(secret, file), 0);
    assert_refused("gift", "gift/lesson.json is a link that leads out");
    assert_int_equal(unlink(file) || mkfifo(file, 0600), 0);
    assert_refused("gift", "gift/lesson.json is not a regular file");
}

static void the_list_has_the_library_and_recent_files(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) before = loopscope("list");
    write_lesson(LIBRARY "a-broken", WITH("`quiz`: 1"));
    write_lesson(LIBRARY "week.1", WITH("`group`: `One\\n\\u001b[2J`"));
    write_lesson(LIBRARY "crunch", WITH("`quiz`: true"));
    recent_add(scratch_write("gone.js", ""));
    recent_add(scratch_write("my file.js", ""));
    recent_add(scratch_path(LIBRARY "crunch"));
    recent_add(scratch_path("my file.js"));
    unlink(scratch_path("gone.js"));
    g_autoptr(Program) list = loopscope("list");
    assert_status(list, 0);
    assert_contains(list->err, "a-broken/lesson.json:3: \"quiz\" must be");
    assert_true(g_str_has_prefix(list->out, before->out));
    g_autoptr(GString) rest = g_string_new(list->out + strlen(before->out));
    g_string_replace(rest, scratch_folder(), "", 0);
    while (g_string_replace(rest, "  ", " ", 0))
        continue;
    assert_string_equal(rest->str, "week.1 S [Your lessons: One [2J]\n"
                                   "week.1/a A\n"
                                   "/" LIBRARY "crunch S [Your lessons]\n"
                                   "/" LIBRARY "crunch/a A\n"
                                   "'/my file.js' A file [Recent]\n");
    assert_prints("week.1/a", LIBRARY "week.1\n");
    assert_refused("crunch/a", "the variants of crunch are blocking");
    assert_refused("a-broken", "lesson.json:3:");
}

static Trace *trace_of_run(Target *target, GStrv *files_read) {
    PageOptions run = {.target = target,
                       .run = {.host = target->host, .clock = CLOCK_KIND_VIRTUAL}};
    PageProcess *page = page_process_start(&run, NULL);
    WAIT_UNTIL((page_process_poll(page), page_process_ended(page)));
    assert_int_equal(page_process_exit_status(page), 0);
    Trace *trace = trace_ref(page_process_trace(page));
    *files_read = page_process_files_read(page);
    page_process_free(page);
    return trace;
}

/* Takes over the targets, which it runs. Returns the names in the new folder. */
static char *save(const char *title, bool whole_folder, Target *first, Target *second) {
    LessonPages pages = {{first, second}, .count = second ? 2 : 1};
    for (size_t i = 0; i < pages.count; i++)
        pages.traces[i] = trace_of_run(pages.targets[i], &pages.files_read[i]);
    g_autofree char *folder =
        new_lesson_save(&(NewLesson){title, "", "", false, whole_folder}, &pages, NULL);
    lesson_pages_clear(&pages);
    assert_non_null(folder);
    g_autoptr(Program) names =
        program_run(.program = "sh", .folder = folder,
                    .args = ARGS("-c", "find . ! -type d | cut -c 3- | LC_ALL=C sort | xargs"));
    return g_strdup(g_strchomp(names->out));
}

static void assert_saves(const char *title, bool whole_folder, Target *first, Target *second,
                         const char *names) {
    g_autofree char *saved = save(title, whole_folder, first, second);
    assert_string_equal(saved, names);
}

static Target *file(const char *name) {
    return target_from_file(scratch_path(name), NULL);
}

static void saving_replaces_nothing(G_GNUC_UNUSED void **state) {
    const char *path = scratch_path("pasted.js");
    assert_saves("Чай & toast!", false, target_in_memory(path, "console.log(1)"), NULL,
                 "lesson.json pasted.js");
    Target *in_node = target_in_memory(path, "console.log(process.version.slice(0, 3))");
    in_node->host = HOST_NODE;
    in_node->node_version = NODE_20;
    assert_saves("../чай toast", false, in_node, NULL, "lesson.json pasted.js");
    assert_prints("чай-toast", "1\n");
    assert_prints("чай-toast-2", "v20\n");

    scratch_write("one/a.js", "console.log('one')");
    scratch_write("two/a.js", "console.log('two')");
    assert_saves("Order", false, file("one/a.js"), file("two/a.js"),
                 "left/a.js lesson.json right/a.js");
    assert_prints("my-order/a-2", "two\n");

    Target *variants[2];
    assert_int_equal(targets_at(MY_LESSON, variants, 2, NULL), 2);
    g_free(variants[1]->text);
    variants[1]->text = g_strdup("console.log('edited')");
    assert_saves("Lunch", true, variants[0], variants[1], "lesson.json parallel.js serial.js");
    assert_prints("lunch/parallel", "edited\n");
}

static void an_edited_translation_shows_and_a_copy_keeps_it(G_GNUC_UNUSED void **state) {
    write_lesson("tongues", WITH("`quiz`: false"));
    scratch_write("tongues/uk.po", "msgid \"S\"\nmsgstr \"Перше\"\n");
    language_choose("uk");
    assert_string_equal(lesson_open(scratch_path("tongues"), NULL)->summary, "Перше");
    scratch_write("tongues/uk.po", "msgid \"S\"\nmsgstr \"Друге\"\n");
    LessonPages pages = {.count = 1};
    assert_int_equal(targets_at(scratch_path("tongues"), pages.targets, 1, NULL), 1);
    pages.traces[0] = trace_of_run(pages.targets[0], &pages.files_read[0]);
    assert_string_equal(pages.targets[0]->lesson->summary, "Друге");
    g_autofree char *folder =
        new_lesson_save(&(NewLesson){"Копія", "Друге", "L", false, true}, &pages, NULL);
    lesson_pages_clear(&pages);
    assert_string_equal(lesson_open(folder, NULL)->summary, "Друге");
    language_choose("en");
    lessons_follow_language();
    assert_string_equal(lesson_open(folder, NULL)->title, "Копія");
    assert_string_equal(lesson_open(folder, NULL)->summary, "S");
}

static void a_saved_project_runs_and_holds_nothing_private(G_GNUC_UNUSED void **state) {
    scratch_write("shop/package.json", "{}");
    scratch_write("shop/.env", "KEY=1");
    scratch_write("shop/notes.txt", "");
    scratch_write("shop/lib/price.json", "3");
    scratch_write("shop/main.cjs", "console.log(require('used') * require('./lib/price.json'))");
    scratch_write("shop/node_modules/.pnpm/used/package.json", "{\"main\": \"it.js\"}");
    scratch_write("shop/node_modules/.pnpm/used/it.js", "module.exports = 2");
    scratch_write("shop/node_modules/unused/index.js", "");
    assert_int_equal(symlink(".pnpm/used", scratch_path("shop/node_modules/used")), 0);
    assert_int_equal(symlink(scratch_write("private.txt", ""), scratch_path("shop/out.txt")), 0);
    assert_saves("Shop", true, file("shop/main.cjs"), NULL,
                 "lesson.json lib/price.json main.cjs node_modules/.pnpm/used/it.js "
                 "node_modules/.pnpm/used/package.json node_modules/used notes.txt package.json");
    assert_prints("shop/main", "6\n");

    scratch_write("downloads/tax.pdf", "");
    scratch_write("downloads/a.css", "");
    scratch_write("downloads/js/a.js",
                  "new Image().src = 'a.png'; fetch('a.txt').then((answer) => answer.text())"
                  ".then((text) => console.log(text + location.search))");
    scratch_write("downloads/a.txt", "text");
    scratch_write("downloads/a.png", "");
    scratch_write("downloads/a.html",
                  "<link rel=stylesheet href=a.css><script src=js/a.js></script>");
    assert_saves("Page", false, file("downloads/a.html?x=1"), NULL,
                 "a.css a.html a.png a.txt js/a.js lesson.json");
    assert_prints("page", "text?x=1\n");

    scratch_write("downloads/.env", "KEY=1");
    scratch_write("downloads/b.json", "1");
    scratch_write(
        "downloads/b.cjs",
        "require('./b.json'); const fs = require('fs');"
        "fs.readFileSync('.env'); fs.createReadStream('a.txt').resume(); fs.statSync('tax.pdf')");
    assert_saves("Script", false, file("downloads/b.cjs"), NULL, "a.txt b.cjs b.json lesson.json");
}

int main(void) {
    g_setenv("XDG_DATA_HOME", scratch_path("data"), TRUE);
    g_setenv("XDG_STATE_HOME", scratch_path("state"), TRUE);
    installation_use_program(LOOPSCOPE_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_its_file_and_its_variants_are_targets),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(a_stranger_s_lesson_reads_only_its_folder),
        cmocka_unit_test(the_list_has_the_library_and_recent_files),
        cmocka_unit_test(saving_replaces_nothing),
        cmocka_unit_test(an_edited_translation_shows_and_a_copy_keeps_it),
        cmocka_unit_test(a_saved_project_runs_and_holds_nothing_private),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
