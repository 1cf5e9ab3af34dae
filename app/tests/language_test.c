/* Choosing a language, the catalogues and their check, and the window's words. */
#include "app/tests/live_screen.h"
#include "app/tests/stepped_run.h"

#include "app/gfx/direction.h"
#include "app/views/panels/widgets.h"
#include "engine/explain/sentence.h"

#include <string.h>

static int back_to_english(G_GNUC_UNUSED void **state) {
    return !language_choose("en");
}

static const char *asked_by(const char *language, const char *all, const char *lang) {
    g_setenv("LANGUAGE", language, TRUE);
    g_setenv("LC_ALL", all, TRUE);
    g_setenv("LANG", lang, TRUE);
    g_unsetenv("LC_MESSAGES");
    const char *code = language_of_environment();
    g_unsetenv("LC_ALL");
    g_setenv("LANG", "C.UTF-8", TRUE);
    return code;
}

static void the_environment_names_a_language_without_a_locale(G_GNUC_UNUSED void **state) {
    assert_string_equal(asked_by("", "", "uk_UA.UTF-8"), "uk");
    assert_string_equal(asked_by("", "fa_IR", "uk_UA.UTF-8"), "fa");
    assert_string_equal(asked_by("xx:fa:uk", "", "C.UTF-8"), "fa");
    assert_string_equal(asked_by("en_GB:uk", "", "uk_UA.UTF-8"), "en");
    assert_string_equal(asked_by("fa", "C", "fa_IR"), "en");
    assert_string_equal(asked_by("", "", "xx_XX"), "en");
    assert_string_equal(asked_by("", "", ""), "en");
}

static void plurals_and_contexts_follow_the_catalogue(G_GNUC_UNUSED void **state) {
    static const struct {
        int count;
        const char *words;
    } rows[] = {{1, "%s запит"},    {3, "%s запити"}, {5, "%s запитів"},
                {11, "%s запитів"}, {21, "%s запит"}, {0, "%s запитів"}};
    assert_true(language_choose("uk"));
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_string_equal(P_("%s request", "%s requests", rows[i].count), rows[i].words);
    assert_string_equal(_("Close"), "Закрити");
    assert_string_equal(C_("phase", "Close"), "Close");
    assert_string_equal(C_("job", "timer"), "таймер");
    assert_string_equal(_("in no catalogue"), "in no catalogue");
    assert_string_equal(_(""), "");
    assert_false(language_choose("xx"));
    assert_string_equal(language_code(), "uk");
    assert_true(language_choose("en"));
    assert_string_equal(P_("%s request", "%s requests", 21), "%s requests");
}

static void arguments_are_reordered_and_isolated(G_GNUC_UNUSED void **state) {
    const char *format = "%2$.3s 100%% %1$d";
    g_autofree char *plain = language_format(format, 7, "name");
    assert_string_equal(plain, "nam 100% 7");
    language_choose("fa");
    g_autofree char *isolated = language_format(format, 7, "name");
    assert_string_equal(isolated, ISOLATE_START "nam" ISOLATE_END " 100% 7");
}

static void a_page_is_the_same_in_every_language(G_GNUC_UNUSED void **state) {
    const char *script = scratch_write(
        "formats.js", "console.log(1234.5.toLocaleString(), new Date(0).toLocaleString(), "
                      "new Intl.NumberFormat().resolvedOptions().locale, navigator.language);");
    g_autoptr(Program) english = loopscope("run", script);
    assert_contains(english->out, "234");
    for (int i = 1; i < language_count(); i++) {
        g_autofree char *variable = g_strconcat("LANGUAGE=", language_code_at(i), NULL);
        g_autoptr(Program) run =
            program_run(.args = ARGS("run", script, "--lang", language_code_at(i)),
                        .environment = ARGS(variable));
        assert_string_equal(run->out, english->out);
    }
    g_autoptr(Program) refused = loopscope("run", script, "--lang", "xx");
    assert_status(refused, 2);
    assert_contains(refused->err, "--lang: expected en or fa");
}

#define PO_HEADER                                                                                  \
    "msgid \"\"\nmsgstr \"\"\n\"Language: uk\\n\"\n"                                               \
    "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"                                             \
    "\"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"\n\n"

static Program *check_catalogue(const char *hello, const char *runs, const char *many,
                                const char *other) {
    static const char form[] = PO_HEADER "#, c-format\nmsgid \"Hello %%s\"\nmsgstr \"%s\"\n\n"
                                         "msgid \"{who} is a [task](task)\"\nmsgstr \"%s\"\n\n"
                                         "msgid \"one\"\nmsgid_plural \"many\"\n"
                                         "msgstr[0] \"%s\"\nmsgstr[1] \"%s\"\n";
    g_autofree char *template = g_strdup_printf(form, "", "", "", "");
    g_autofree char *catalogue = g_strdup_printf(form, hello, runs, "a", many);
    g_autofree char *second = g_strconcat(PO_HEADER, other, NULL);
    scratch_write("po/window/uk.po", catalogue);
    scratch_write("po/other/uk.po", second);
    return program_run(.program = SOURCE_DIR "/po/check.sh",
                       .args = ARGS(scratch_path("po"), scratch_write("all.pot", template)));
}

static void the_check_names_what_is_wrong_in_a_catalogue(G_GNUC_UNUSED void **state) {
    static const char runs[] = "[a](task) {who:acc}";
    static const char *const rows[][5] = {
        {"", runs, "b", "", "not translated"},
        {"a %d", runs, "b", "", "format specifications"},
        {"a", runs, "b", "", "format specifications"},
        {"a %s", "[a](task)", "b", "", "lacks {who}"},
        {"a %s", "{who} {what}", "b", "", "has no {what}"},
        {"a %s", "{who} [a](tusk)", "b", "", "has no ](tusk)"},
        {"a %s", runs, "", "", "msgstr[1] is empty"},
        {"a %s", runs, "b", "msgid \"Hello %s\"\nmsgstr \"b %s\"\n", "in two ways"},
        {"a %s", runs, "b", "msgid \"Gone\"\nmsgstr \"a\"\n", "no longer used"},
    };
    g_autoptr(Program) right = check_catalogue("a %s", runs, "b", "");
    assert_status(right, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Program) wrong = check_catalogue(rows[i][0], rows[i][1], rows[i][2], rows[i][3]);
        assert_status(wrong, 1);
        assert_contains(wrong->err, rows[i][4]);
    }
}

/* Where a part of the text is drawn. */
static float x_of(DrawList *out, const Text *text, const char *part) {
    uint32_t start = (uint32_t)(strstr(text->text, part) - text->text);
    Rect box = {0};
    TextSpan span = {start, .end = start + (uint32_t)strlen(part)};
    assert_int_equal(measure_span(out, (Rect){0, 0, 600, 30}, text, span, &box, 1), 1);
    return box.x;
}

static void persian_runs_from_the_right_with_its_names_whole(G_GNUC_UNUSED void **state) {
    Ui *ui = ui_new();
    ui_begin(ui, &(Scene){960, 540, .mode = MODE_GALLERY});
    language_choose("fa");
    Text words = {ui_words(ui, _("%s from %s on"), "5 ms", "f()"), .font = SANS(14, 400)};
    assert_true(x_of(ui->out, &words, "ms") > 560);
    assert_true(x_of(ui->out, &words, "5") < x_of(ui->out, &words, "ms"));
    assert_true(x_of(ui->out, &words, "()") < x_of(ui->out, &words, "5"));
    assert_true(x_of(ui->out, &words, "f") < x_of(ui->out, &words, "()"));
    Text english = {"Not translated.", .font = SANS(14, 400)};
    assert_true(x_of(ui->out, &english, "Not") < x_of(ui->out, &english, "."));

    g_autofree char *own = with_calls_whole("تابع sort() و list[] کند است");
    Text caption = {own, .font = SANS(14, 400)};
    assert_true(x_of(ui->out, &caption, "sort") < x_of(ui->out, &caption, "()"));
    assert_true(x_of(ui->out, &caption, "list") < x_of(ui->out, &caption, "[]"));
    assert_true(x_of(ui->out, &caption, "[]") < x_of(ui->out, &caption, "sort"));

    language_choose("en");
    Text line = {"شروع برنامه!", .font = MONO(14)};
    set_printed_direction(&line, line.text);
    assert_true(x_of(ui->out, &line, "!") < x_of(ui->out, &line, "شروع"));
    line.text = "start برنامه!";
    set_printed_direction(&line, line.text);
    assert_true(x_of(ui->out, &line, "!") > x_of(ui->out, &line, "برنامه"));
    ui_free(ui);
}

static void a_printed_line_is_known_as_a_quotation_in_every_language(G_GNUC_UNUSED void **state) {
    Outline *outline =
        outline_of(scratch_write("prints.js", "function f() { console.log('said'); }\nf();"));
    outline_update(outline);
    for (int language = 0; language < language_count(); language++) {
        language_choose(language_code_at(language));
        int quoted = 0;
        for (size_t i = 0; i < steps_count(outline->steps); i++) {
            Sentence sentence = steps_sentence(outline->steps, i);
            for (size_t k = 0; k < sentence.span_count; k++) {
                bool is_said = g_str_has_prefix(sentence.text + sentence.spans[k].start, "said");
                assert_int_equal(closes_quotation(sentence.text + sentence.spans[k].end), is_said);
                quoted += is_said;
            }
            g_free(sentence.text);
        }
        assert_int_equal(quoted, 1);
    }
    outline_free(outline);
}

/* The programs are in English, so any other letter is of a translation. */
static bool is_translated(const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        if (*text & 0x80 && g_unichar_isalpha(g_utf8_get_char(text)))
            return true;
    return false;
}

static void draw_every_view(Ui *ui, const Outline *outline) {
    Scene scene = scene_of(outline, 960, 540);
    for (; scene.step.index < MIN(steps_count(outline->steps), 60); scene.step.index++)
        scene_draw(ui, &scene);
    scene.panes[0].time = steps_get(outline->steps, --scene.step.index)->time;
    static const Overlay overlays[] = {OVERLAY_NONE, OVERLAY_KEYS, OVERLAY_TERMS,
                                       OVERLAY_LANGUAGES};
    for (scene.mode = MODE_LIVE; scene.mode <= MODE_STEP; scene.mode++) {
        for (size_t i = 0; i < G_N_ELEMENTS(overlays); i++) {
            scene.overlay = overlays[i];
            scene_draw(ui, &scene);
        }
    }
    scene = scene_of(outline, 960, 540);
    prediction_deal(&scene.prediction, outline, 1);
    scene_draw(ui, &scene);
    scene = (Scene){960, 540, .mode = MODE_GALLERY, .has_controls = true};
    scene_draw(ui, &scene);
}

static void no_translation_is_cut_at_960_by_540(G_GNUC_UNUSED void **state) {
    static const char *const targets[] = {"order", "await-all", "node-phases", "crunch",
                                          "slow-handler"};
    g_autoptr(GPtrArray) cut = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        Outline *outline = outline_of(targets[i]);
        outline_update(outline);
        Ui *ui = ui_new();
        draw_list_note_cuts(ui->out, cut);
        for (int language = 1; language < language_count(); language++) {
            language_choose(language_code_at(language));
            draw_every_view(ui, outline);
        }
        ui_free(ui);
        outline_free(outline);
    }
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cut->len; i++)
        if (is_translated(cut->pdata[i]) && g_hash_table_add(told, cut->pdata[i]))
            print_error("cut: %s\n", (char *)cut->pdata[i]);
    assert_int_equal(g_hash_table_size(told), 0);
}

/* The toolbar starts at the right in Persian. */
static bool is_mirrored(void) {
    return on_screen(control(ACTION_SHOW_KEYS)).x < SCREEN_WIDTH / 2;
}

static void the_window_remembers_a_choice_and_no_option(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) asked = desktop_open("--lang", "fa");
    assert_true(is_mirrored());
    desktop_quit(asked);

    g_autoptr(Program) first = desktop_start(ARGS("open"), true);
    WAIT_UNTIL(!is_mirrored());
    desktop_click(on_screen(control(ACTION_LIST_LANGUAGES)));
    desktop_click(on_screen(control(ACTION_SET_LANGUAGE, .index = language_index("fa"))));
    WAIT_UNTIL(is_mirrored());
    desktop_quit(first);

    g_autoptr(Program) overruled = desktop_start(ARGS("--lang", "en"), true);
    WAIT_UNTIL(!is_mirrored());
    desktop_quit(overruled);

    g_autoptr(Program) second = desktop_start(ARGS("open"), true);
    WAIT_UNTIL(is_mirrored());
    xdotool("key", "F7");
    desktop_click(on_screen(control(ACTION_SET_LANGUAGE, .index = language_count())));
    WAIT_UNTIL(!is_mirrored());
    desktop_quit(second);
    g_autofree char *settings = NULL;
    g_file_get_contents(scratch_path("config/loopscope/settings.ini"), &settings, NULL, NULL);
    assert_null(strstr(settings, "language"));
}

#define TEST(name) cmocka_unit_test_teardown(name, back_to_english)

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(the_environment_names_a_language_without_a_locale),
        TEST(plurals_and_contexts_follow_the_catalogue),
        TEST(arguments_are_reordered_and_isolated),
        TEST(a_page_is_the_same_in_every_language),
        TEST(the_check_names_what_is_wrong_in_a_catalogue),
        TEST(persian_runs_from_the_right_with_its_names_whole),
        TEST(a_printed_line_is_known_as_a_quotation_in_every_language),
        TEST(no_translation_is_cut_at_960_by_540),
        TEST(the_window_remembers_a_choice_and_no_option),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
