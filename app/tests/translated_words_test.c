/* Step sentences, reports and lessons in other languages. */
#include "app/tests/program.h"

#include "app/page/lesson_translation.h"
#include "app/page/po_file.h"
#include "app/terminal/terminal.h"
#include "engine/base/language.h"
#include "engine/base/words.h"

#include <string.h>

#define LRI(text) ISOLATE_LTR text ISOLATE_END
#define assert_has(text, part) assert_string_equal(strstr(text, part) ? (part) : (text), part)

static const char *const templates[][3] = {
#define FACT(kind, ...) {__VA_ARGS__},
#include "engine/explain/templates.def"
#undef FACT
};

static const char *const nouns[] = {
#define NOUN(kind, template) (template),
#include "engine/explain/nouns.def"
#undef NOUN
};

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Its parts and terms, sorted. Stray markup and an unknown case show as marks of their own. */
static char *marks_of(const char *template, const char *cases) {
    g_autoptr(GRegex) markup = g_regex_new(
        "\\{([a-z]+)(?::([a-z]+))?\\}|\\[[^][{}|]+\\](\\([a-z-]+\\))|[][{}|]", 0, 0, NULL);
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(markup, template, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int group = g_match_info_get_match_count(match) - 1;
        g_autofree char *name = g_match_info_fetch(match, group);
        g_autofree char *form = g_strconcat("|", name, "=", NULL);
        g_ptr_array_add(marks, g_match_info_fetch(match, group != 2            ? group
                                                         : strstr(cases, form) ? 1
                                                                               : 0));
    }
    g_ptr_array_sort(marks, by_text);
    g_ptr_array_add(marks, NULL);
    return g_strjoinv(" ", (char **)marks->pdata);
}

static bool has_same_marks(const char *english, const char *translation, const char *cases) {
    g_autofree char *wanted = marks_of(english, "");
    g_autofree char *found = marks_of(translation, cases);
    return g_str_equal(wanted, found);
}

static void check_marks(const char *english, const char *translation, const char *cases) {
    if (translation == english || !has_same_marks(english, translation, cases))
        fail_msg("%s: \"%s\" is missing, or has other parts or terms than \"%s\"", language_code(),
                 translation, english);
}

static void a_wrong_part_term_or_case_is_caught(G_GNUC_UNUSED void **state) {
    const char *english = "{who} cancels {job} in the [loop](loop).";
    assert_true(has_same_marks(english, "[x](loop) {job:acc} {who}", "|acc="));
    static const char *const wrong[] = {"[x](loop) {call} {who}",    "[x](loop) {who}",
                                        "[x](lop) {job} {who}",      "[x] (loop) {job} {who}",
                                        "[x](loop) {job:dat} {who}", "[x](loop) {job} {who} {"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_false(has_same_marks(english, wrong[i], "|acc="));
}

static void check_nouns(GString *cases) {
    for (size_t i = 0; i < G_N_ELEMENTS(nouns); i++) {
        if (g_str_equal(nouns[i], "{name}"))
            continue;
        const char *translation = C_("noun", nouns[i]);
        assert_ptr_not_equal(translation, nouns[i]);
        g_string_append(cases, translation);
        g_auto(GStrv) forms = g_regex_split_simple("\\|[a-z]+=", translation, 0, 0);
        for (char **form = forms; *form; form++)
            check_marks(nouns[i], *form, "");
    }
}

static void every_sentence_keeps_its_parts_and_terms(G_GNUC_UNUSED void **state) {
    for (int language = 1; language < language_count(); language++) {
        language_choose(language_code_at(language));
        g_autoptr(GString) cases = g_string_new(NULL);
        check_nouns(cases);
        for (size_t i = 0; i < G_N_ELEMENTS(templates); i++) {
            const char *const *forms = templates[i];
            for (int count = 0; forms[1] && count <= 125; count++)
                check_marks(forms[1], P_(forms[0], forms[1], count), cases->str);
            const char *plain = forms[1] ? forms[2] : forms[0];
            if (plain)
                check_marks(plain, _(plain), cases->str);
        }
    }
    language_choose("en");
}

static void take_entry(GHashTable *catalogue, GHashTable *used, const char *path, char *text) {
    if (!g_hash_table_contains(catalogue, text))
        fail_msg("%s has no translation of \"%s\"", path, text);
    g_hash_table_add(used, text);
}

/* The letters of its bars, without their words. */
static char *bars_of(const char *row) {
    g_autoptr(GRegex) words = g_regex_new("^[^|]*|:[^ ]*", 0, 0, NULL);
    return g_regex_replace_literal(words, row, -1, 0, "", 0, NULL);
}

static void check_lesson(const Lesson *lesson, const char *language) {
    g_autofree char *path = g_strdup_printf("%s/%s.po", lesson->folder, language);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GHashTable) catalogue =
        g_file_get_contents(path, &text, NULL, &error) ? po_file_parse(path, text, &error) : NULL;
    assert_string_equal(error ? error->message : "", "");
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    take_entry(catalogue, used, path, lesson->title);
    take_entry(catalogue, used, path, lesson->summary);
    take_entry(catalogue, used, path, lesson->look_for);
    for (size_t i = 0; i < lesson->variant_count; i++)
        take_entry(catalogue, used, path, lesson->variants[i].label);
    for (guint i = 0; i < lesson->captions->len; i++)
        take_entry(catalogue, used, path, g_array_index(lesson->captions, Caption, i).text);
    for (char **row = lesson->picture; *row; row++) {
        take_entry(catalogue, used, path, *row);
        g_autofree char *wanted = bars_of(*row);
        g_autofree char *found = bars_of(g_hash_table_lookup(catalogue, *row));
        assert_string_equal(found, wanted);
    }
    if (g_hash_table_size(catalogue) > g_hash_table_size(used))
        fail_msg("%s translates a text that lesson.json no longer has", path);
}

static void every_bundled_lesson_has_all_its_words(G_GNUC_UNUSED void **state) {
    g_autoptr(GPtrArray) lessons = lessons_read(SOURCE_DIR "/demos");
    assert_true(lessons->len > 0 && language_count() > 2);
    for (int language = 1; language < language_count(); language++)
        for (guint i = 0; i < lessons->len; i++)
            check_lesson(lessons->pdata[i], language_code_at(language));
}

static void write_own_lesson(const char *catalogue) {
    scratch_write("own/a.js", "console.log(1)");
    scratch_write("own/lesson.json", "{\"title\": \"Say \\\"tea\\\"\", \"summary\": \"Hot\", "
                                     "\"look_for\": \"Look\", \"group\": \"Week 1\","
                                     "\"picture\": [\"Row|tt\"], \"variants\": [{\"name\": \"a\", "
                                     "\"label\": \"One\", \"file\": \"a.js\"}]}");
    scratch_write("own/uk.po", catalogue);
}

static void an_own_lesson_follows_a_change_of_language(G_GNUC_UNUSED void **state) {
    write_own_lesson(
        "\ufeff#, fuzzy\r\n#~ msgid \"Old\"\r\n#~ msgstr \"Старе\"\r\n\r\n"
        "msgid \"Say \\\"tea\\\"\"\r\nmsgstr \"\"\r\n\"Скажи \"\r\n\"«чай»\"\r\n"
        "#, fuzzy\nmsgid \"Hot\"\nmsgstr \"Холодний\"\nmsgid \"Look\"\nmsgstr \"\"\n"
        "msgid \"Row|tt\"\nmsgstr \"Рядок\"\nmsgid \"Week 1\"\nmsgstr \"Тиждень 1\"\n"
        "msgid \"One\"\nmsgstr \"Один\"\nmsgctxt \"other\"\nmsgid \"One\"\nmsgstr \"Одна\"");
    Lesson *lesson = lesson_read(scratch_path("own"), NULL);
    language_choose("uk");
    lessons_follow_language();
    g_autofree char *all =
        g_strjoin("; ", lesson->title, lesson->summary, lesson->look_for, lesson->picture[0],
                  lesson->group, lesson->variants[0].label, NULL);
    const char *shown = lesson->title;
    language_choose("en");
    lessons_follow_language();
    assert_string_equal(all, "Скажи «чай»; Hot; Look; Row|tt; Тиждень 1; Один");
    assert_string_equal(lesson->title, "Say \"tea\"");
    assert_string_equal(shown, "Скажи «чай»");
    assert_string_equal(lesson_current_text(lesson, "Один"), "One");
    assert_string_equal(lesson_current_text(lesson, "a.js"), "a.js");
    lesson_free(lesson);
}

static void a_mistake_in_a_catalogue_is_named_and_the_lesson_runs(G_GNUC_UNUSED void **state) {
    static const char *const mistakes[][2] = {{"msgid \"Hot\"\nmsgstr \"Гарячий\n", "uk.po:2: "},
                                              {"msgstr \"x\"", "uk.po:1: "},
                                              {"\nmsgid \"Hot\"\n\n", "uk.po:2: "},
                                              {"msgid \"a\\", "uk.po:1: "},
                                              {"msgid \"\xff\"", "UTF-8"}};
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        write_own_lesson(mistakes[i][0]);
        g_autoptr(Program) run = loopscope("run", "./own", "--lang", "uk");
        assert_status(run, 0);
        assert_string_equal(run->out, "1\n");
        assert_has(run->err, mistakes[i][1]);
    }
}

static void the_list_keeps_its_names_and_their_order(G_GNUC_UNUSED void **state) {
    g_autoptr(GRegex) words = g_regex_new(" .*", 0, 0, NULL);
    g_autoptr(Program) english = loopscope("list");
    g_autofree char *wanted = g_regex_replace_literal(words, english->out, -1, 0, "", 0, NULL);
    static const char *const cases[][2] = {
        {"uk", "Чому напис так і не з’являється  [Почніть звідси]"}, {"fa", "یک تسک طولانی"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) list = loopscope("list", "--lang", cases[i][0]);
        g_autofree char *names = g_regex_replace_literal(words, list->out, -1, 0, "", 0, NULL);
        assert_string_equal(names, wanted);
        assert_has(list->out, cases[i][1]);
        assert_null(strstr(list->out, "\\u20"));
    }
}

static void ukrainian_sentences_have_capitals_cases_and_plurals(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {{"2", "чекають 2 мікрозадачі."},
                                           {"5", "чекають 5 мікрозадач."},
                                           {"21", "чекає 21 мікрозадача."}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *code = g_strdup_printf("setTimeout(function ding() {});\nfor (let i = 0; "
                                                "i < %s; i++) queueMicrotask(() => {});",
                                                cases[i][0]);
        g_autoptr(Program) run =
            loopscope("explain", scratch_write("count.js", code), "--lang", "uk");
        assert_has(run->out, cases[i][1]);
        assert_has(run->out, "Рядок 1 ставить таймер без затримки, тож ding стає в чергу задач.");
    }
}

static void a_ukrainian_thousand_has_no_comma(G_GNUC_UNUSED void **state) {
    language_choose("uk");
    Words words = number_words(-1234567);
    language_choose("en");
    assert_string_equal(words.text, "-1\u00a0234\u00a0567");
}

static void persian_sentences_keep_code_whole(G_GNUC_UNUSED void **state) {
    const char *path =
        scratch_write("whole.js", "let list = [1, 2];\nconsole.log('a\\u2069\\u202eb');");
    g_autoptr(Program) run = loopscope("explain", path, "--lang", "fa");
    assert_has(run->out, ISOLATE_RTL LRI("list") " حالا " LRI("[ 1, 2 ]") " است." ISOLATE_END "\n");
    assert_has(run->out, "«" ISOLATE_START "a\\u2069\\u202eb" ISOLATE_END "»");
}

static char *without_sentences(const char *json) {
    g_autoptr(GRegex) text = g_regex_new("\"text\": \"([^\"\\\\]|\\\\.)*\"", 0, 0, NULL);
    return g_regex_replace_literal(text, json, -1, 0, "", 0, NULL);
}

static char *data_in(const char *language) {
    g_autoptr(Program) steps = loopscope("explain", "run.json", "--json", "--lang", language);
    g_autoptr(Program) figures =
        loopscope("measure", "run.json", "--json", "--csv", "figures.csv", "--lang", language);
    g_autofree char *csv = NULL;
    assert_status(figures, 0);
    assert_true(g_file_get_contents(scratch_path("figures.csv"), &csv, NULL, NULL));
    g_autofree char *facts = without_sentences(steps->out);
    return g_strconcat(facts, figures->out, csv, NULL);
}

static void json_and_csv_are_the_same_in_every_language(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) saved = loopscope("explain", "crunch/blocking", "--trace", "run.json");
    assert_status(saved, 0);
    g_autofree char *english = data_in("en");
    for (int language = 1; language < language_count(); language++) {
        g_autofree char *other = data_in(language_code_at(language));
        assert_string_equal(other, english);
    }
}

static size_t column_of(const char *text, const char *part) {
    assert_has(text, part);
    g_autofree char *before = g_strndup(text, (size_t)(strstr(text, part) - text));
    return terminal_width(strrchr(before, '\n') + 1);
}

static void a_reports_columns_line_up(G_GNUC_UNUSED void **state) {
    static const char *const cases[][4] = {{"uk", "показано", "медіана", "Порівняння"},
                                           {"fa", "▪", "میانه", "کنار هم"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) run = loopscope("measure", "crunch", "--clock", "virtual",
                                           "--max-dropped", "0", "--lang", cases[i][0]);
        assert_status(run, 3);
        assert_has(run->err, "--max-dropped 0");
        assert_int_equal(column_of(run->out, cases[i][1]), column_of(run->out, cases[i][2]));
        assert_has(run->out, cases[i][3]);
        g_auto(GStrv) rows = g_strsplit(strstr(run->out, cases[i][3]), "\n", -1);
        assert_int_equal(g_strv_length(rows), 6);
        for (int row = 2; row < 5; row++)
            assert_int_equal(terminal_width(rows[row]), terminal_width(rows[1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_part_term_or_case_is_caught),
        cmocka_unit_test(every_sentence_keeps_its_parts_and_terms),
        cmocka_unit_test(every_bundled_lesson_has_all_its_words),
        cmocka_unit_test(an_own_lesson_follows_a_change_of_language),
        cmocka_unit_test(a_mistake_in_a_catalogue_is_named_and_the_lesson_runs),
        cmocka_unit_test(the_list_keeps_its_names_and_their_order),
        cmocka_unit_test(ukrainian_sentences_have_capitals_cases_and_plurals),
        cmocka_unit_test(a_ukrainian_thousand_has_no_comma),
        cmocka_unit_test(persian_sentences_keep_code_whole),
        cmocka_unit_test(json_and_csv_are_the_same_in_every_language),
        cmocka_unit_test(a_reports_columns_line_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
