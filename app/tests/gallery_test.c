/* The lessons' groups: in lesson.json, in the gallery and in `loopscope list`. */
#include "app/tests/program.h"

#include "app/views/shell/shell.h"

#include <string.h>

static void write_lesson(const char *name, const char *keys) {
    g_autofree char *path = g_strdup_printf("lessons/%s/lesson.json", name);
    g_autofree char *text =
        g_strdup_printf("{%s \"title\": \"\", \"summary\": \"\", \"look_for\": \"\", \"variants\": "
                        "[{\"name\": \"a\", \"label\": \"A\", \"file\": \"a.js\"}]}",
                        keys);
    scratch_write(path, text);
}

static void a_lesson_with_no_group_or_a_new_one_comes_after_the_path(G_GNUC_UNUSED void **state) {
    write_lesson("old", "\"order\": 1,");
    write_lesson("own", "\"group\": \"Week 2\", \"order\": 1,");
    write_lesson("node", "\"group\": \"Node\", \"order\": 1,");
    write_lesson("a-second", "\"group\": \"Start here\",");
    write_lesson("first", "\"group\": \"Start here\", \"order\": 9,");
    g_autoptr(GPtrArray) lessons = lessons_read(scratch_path("lessons"));
    g_autoptr(GString) order = g_string_new(NULL);
    for (guint i = 0; i < lessons->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons, i);
        g_string_append_printf(order, "%s: %s. ", lesson->group, lesson->name);
    }
    assert_string_equal(order->str, "Start here: first. Start here: a-second. Node: node. "
                                    "Week 2: own. More lessons: old. ");
}

static void each_line_of_the_list_still_begins_with_a_name(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) list = loopscope("list");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(list->out), "\n", -1);
    g_autoptr(GString) groups = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        g_autofree char *name = g_strndup(*line, strcspn(*line, " /"));
        assert_non_null(lesson_find(name));
        if ((*line)[strlen(name)] == ' ' && !g_str_has_suffix(groups->str, strrchr(*line, '[')))
            g_string_append(groups, strrchr(*line, '['));
    }
    assert_string_equal(groups->str,
                        "[Start here][Promises][Rendering][Keeping a page responsive][Node]");
}

static void cards_follow_the_clicker_and_the_freeze_is_in_view(G_GNUC_UNUSED void **state) {
    Ui *ui = ui_new();
    const Scene scenes[] = {{960, 540, .mode = MODE_GALLERY}, {1024, 768, 2, .mode = MODE_GALLERY}};
    for (const Scene *scene = scenes; scene < scenes + G_N_ELEMENTS(scenes); scene++) {
        scene_draw(ui, scene);
        const Hit *first = ui_find_hit(ui, (Action){.kind = ACTION_OWN_CODE}), *before = first;
        for (guint i = 0; i < lessons_all()->len; i++) {
            const Lesson *lesson = g_ptr_array_index(lessons_all(), i);
            const Hit *card = ui_find_hit(ui, (Action){ACTION_OPEN_LESSON, (int)i, 0});
            assert_true(card > before && (card->whole.y >= rect_bottom(before->whole) ||
                                          card->whole.x >= rect_right(before->whole)));
            if (lesson == lesson_find("crunch"))
                assert_true(card->whole.y == first->whole.y &&
                            rect_bottom(card->rect) == rect_bottom(card->whole));
            before = card;
        }
    }
    ui_free(ui);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesson_with_no_group_or_a_new_one_comes_after_the_path),
        cmocka_unit_test(each_line_of_the_list_still_begins_with_a_name),
        cmocka_unit_test(cards_follow_the_clicker_and_the_freeze_is_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
