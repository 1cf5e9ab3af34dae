/* The files in released/ are as version 0.1.0 wrote or shipped them, apart from their folders'
   names. Never save them again: they stand for what users keep. saved_trace_test.c has the trace.
 */
#include "app/desktop/settings.h"
#include "app/editor/document.h"
#include "app/page/installation.h"
#include "app/tests/json_lines.h"

#define RELEASED SOURCE_DIR "/app/tests/released"

static void the_first_settings_come_back(G_GNUC_UNUSED void **state) {
    Settings settings = settings_load();
    assert_true(settings.width == 1000 && settings.height == 600 && settings.scale == 1.125);
    assert_true(settings.light_theme);
    assert_false(settings.show_notes);
}

static void drafts_of_format_1_open(G_GNUC_UNUSED void **state) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) drafts = drafts_read(&error);
    assert_null(error);
    assert_int_equal(drafts->len, 3);
    const Draft *pasted = drafts->pdata[0], *of_lesson = drafts->pdata[1],
                *of_file = drafts->pdata[2];

    assert_string_equal(pasted->path, "/home/talks/pasted.html");
    assert_string_equal(pasted->text, "<p>pasted\n");
    assert_true(!pasted->base && !pasted->set_aside && pasted->time == 1798287157710788);

    g_autoptr(Target) lesson = draft_target(of_lesson);
    g_autoptr(Document) edits = document_open(lesson, NULL);
    assert_string_equal(lesson->name, "crunch/blocking");
    assert_string_equal(buffer_text(edits->buffer)->str, "<p>My own");

    /* Its checksum must still recognize the file that it was begun on. */
    g_autoptr(Target) file = target_in_memory(of_file->path, "console.log('привіт');\n");
    file->on_disk = true;
    g_autoptr(Document) document = document_open(file, NULL);
    assert_string_equal(buffer_text(document->buffer)->str, "console.log('привіт'); // edited\n");
    assert_false(document_has_conflict(document));
    assert_int_equal(of_file->host, HOST_NODE);
}

static Lesson *released_lesson(const char *folder) {
    g_autoptr(GError) error = NULL;
    Lesson *lesson = lesson_read(folder, &error);
    if (error)
        fail_msg("%s", error->message);
    return lesson;
}

static void the_first_lessons_are_read(G_GNUC_UNUSED void **state) {
    Lesson *progress = released_lesson(RELEASED "/lessons/progress");
    const LessonVariant *second = progress->main[1];
    assert_string_equal(second->name, "timers");
    assert_int_equal(second->duration, 3 * SECOND);
    assert_string_equal(g_array_index(second->inputs, ScriptedInput, 0).event.text, "#start");
    assert_int_equal(g_array_index(second->inputs, ScriptedInput, 0).time, SECOND / 2);
    assert_true(progress->captions->len > 0 && progress->picture[0]);
    lesson_free(progress);

    Lesson *order = released_lesson(RELEASED "/lessons/order");
    assert_true(order->quiz && !order->main[1]);
    lesson_free(order);

    Lesson *hosts = released_lesson(RELEASED "/lessons/two-hosts");
    assert_true(hosts->main[0]->host == HOST_BROWSER && hosts->main[1]->host == HOST_NODE);
    lesson_free(hosts);
}

/* `now` may have further keys. */
// NOLINTNEXTLINE(misc-no-recursion): JSON is a tree
static void assert_keeps(json_t *now, json_t *then, const char *path) {
    if (json_is_object(then)) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(then, key, value) {
            g_autofree char *inner = g_strconcat(path, ".", key, NULL);
            assert_keeps(json_object_get(now, key), value, inner);
        }
    } else if (json_is_array(then) && json_array_size(now) == json_array_size(then)) {
        for (size_t i = 0; i < json_array_size(then); i++)
            assert_keeps(json_array_get(now, i), json_array_get(then, i), path);
    } else if (!json_equal(now, then)) {
        fail_msg("%s was %s, and is %s", path, json_dumps(then, JSON_ENCODE_ANY),
                 now ? json_dumps(now, JSON_ENCODE_ANY) : "gone");
    }
}

static void measure_keeps_each_key_and_figure_of_format_1(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("measure", (SOURCE_DIR "/app/tests/traces/format-1.json"), "--json");
    g_autoptr(json_t) now = json_lines(run->out);
    g_autoptr(json_t) then = json_load_file(RELEASED "/measure-1.json", 0, NULL);
    assert_true(json_object_size(then) > 10);
    assert_keeps(json_array_get(now, 0), then, "measure");
}

int main(void) {
    g_setenv("XDG_CONFIG_HOME", RELEASED "/config", TRUE);
    g_setenv("XDG_DATA_HOME", RELEASED "/data", TRUE);
    installation_use_program(LOOPSCOPE_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_settings_come_back),
        cmocka_unit_test(drafts_of_format_1_open),
        cmocka_unit_test(the_first_lessons_are_read),
        cmocka_unit_test(measure_keeps_each_key_and_figure_of_format_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
