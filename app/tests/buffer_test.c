/* Editing text. In these tests | is the caret, and ^ the other end of a selection. */
#include "app/editor/lines.h"
#include "engine/host/source_text.h"
#include "engine/tests/testing.h"

#include <string.h>

static Buffer *marked(const char *picture) {
    g_autoptr(GString) text = g_string_new(NULL);
    Selection selection = {.anchor = SIZE_MAX};
    for (; *picture; picture++) {
        if (*picture == '|')
            selection.caret = text->len;
        else if (*picture == '^')
            selection.anchor = text->len;
        else
            g_string_append_c(text, *picture);
    }
    if (selection.anchor == SIZE_MAX)
        selection.anchor = selection.caret;
    Buffer *buffer = buffer_new(text->str);
    buffer_select(buffer, selection);
    return buffer;
}

static char *picture_of(const Buffer *buffer) {
    Selection selection = buffer_selection(buffer);
    GString *text = g_string_new(buffer_text(buffer)->str);
    g_string_insert_c(text, (gssize)selection.caret, '|');
    if (selection.anchor != selection.caret)
        g_string_insert_c(text, (gssize)(selection.anchor + (selection.anchor > selection.caret)),
                          '^');
    return g_string_free(text, FALSE);
}

#define assert_shows(buffer, expected)                                                             \
    do {                                                                                           \
        g_autofree char *picture = picture_of(buffer);                                             \
        assert_string_equal(picture, expected);                                                    \
    } while (0)

static void type_keys(Buffer *buffer, const char *keys) {
    for (; *keys; keys = g_utf8_next_char(keys)) {
        g_autofree char *key = g_utf8_substring(keys, 0, 1);
        assert_true(*key == '\n' ? lines_break(buffer) : lines_type(buffer, key));
    }
}

static void the_caret_moves_as_in_any_editor(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *before;
        CaretMotion motion;
        bool extend;
        const char *after;
    } rows[] = {
        {"|", MOTION_LEFT, false, "|"},
        {"|", MOTION_DOWN, false, "|"},
        {"a|", MOTION_RIGHT, true, "a|"},
        {"|їх", MOTION_RIGHT, false, "ї|х"},
        {"e\u0301|", MOTION_LEFT, false, "|e\u0301"},
        {"|👩‍👩‍👧x", MOTION_RIGHT, true, "^👩‍👩‍👧|x"},
        {"🇺🇦🇮🇷|", MOTION_LEFT, false, "🇺🇦|🇮🇷"},
        {"a^bc|d", MOTION_LEFT, false, "a|bcd"},
        {"a|bc^d", MOTION_RIGHT, false, "abc|d"},
        {"one\ntwo|", MOTION_UP, false, "one|\ntwo"},
        {"one\n|", MOTION_UP, false, "|one\n"},
        {"ab|c\nїжак", MOTION_DOWN, true, "ab^c\nїж|ак"},
        {"abcd|\n漢字です", MOTION_DOWN, false, "abcd\n漢字|です"},
        {"one\nt|wo", MOTION_DOWN, false, "one\ntwo|"},
        {"|console.log(x)", MOTION_WORD_RIGHT, false, "console|.log(x)"},
        {"let число  |", MOTION_WORD_LEFT, true, "let |число  ^"},
        {"a\n  |b", MOTION_WORD_LEFT, false, "a\n|  b"},
        {"a|\nb", MOTION_WORD_RIGHT, false, "a\n|b"},
        {"  ab|", MOTION_LINE_START, false, "  |ab"},
        {"  |ab", MOTION_LINE_START, false, "|  ab"},
        {"^a\nb|c\nd", MOTION_LINE_END, false, "a\nbc|\nd"},
        {"a|\nb", MOTION_TEXT_END, true, "a^\nb|"},
        {"a\nb|", MOTION_TEXT_START, false, "|a\nb"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Buffer) buffer = marked(rows[i].before);
        buffer_move(buffer, rows[i].motion, 1, rows[i].extend);
        assert_shows(buffer, rows[i].after);
    }
}

static void the_column_is_kept_across_a_short_line(G_GNUC_UNUSED void **state) {
    g_autoptr(Buffer) buffer = marked("abcd|e\nx\nabcde\nabcde");
    buffer_move(buffer, MOTION_DOWN, 1, false);
    assert_shows(buffer, "abcde\nx|\nabcde\nabcde");
    buffer_move(buffer, MOTION_DOWN, 2, false);
    assert_shows(buffer, "abcde\nx\nabcde\nabcd|e");
    buffer_move(buffer, MOTION_UP, 30, false);
    assert_shows(buffer, "abcd|e\nx\nabcde\nabcde");
}

static void clicks_select_a_word_or_a_line(G_GNUC_UNUSED void **state) {
    g_autoptr(Buffer) buffer = marked("a.log(x);\nb");
    buffer_select(buffer, word_around(buffer_text(buffer), 5));
    assert_shows(buffer, "a.^log|(x);\nb");
    buffer_select(buffer, line_around(buffer_text(buffer), 5));
    assert_shows(buffer, "^a.log(x);\n|b");
}

static void undo_takes_back_a_word_or_a_paste_at_a_time(G_GNUC_UNUSED void **state) {
    g_autoptr(Buffer) buffer = marked("^old|;");
    type_keys(buffer, "let число");
    buffer_insert(buffer, " = 1");
    buffer_erase(buffer, MOTION_LEFT);
    buffer_erase(buffer, MOTION_RIGHT);
    buffer_erase(buffer, MOTION_LEFT);
    const char *stages[] = {"let число =|", "let число = 1|;", "let число|;", "let|;", "^old|;"};
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++, buffer_undo(buffer))
        assert_shows(buffer, stages[i]);
    for (size_t i = G_N_ELEMENTS(stages) - 1; i-- > 0;) {
        buffer_redo(buffer);
        assert_shows(buffer, stages[i]);
    }
    buffer_undo(buffer);
    type_keys(buffer, "0");
    buffer_redo(buffer);
    assert_shows(buffer, "let число = 10|;");
}

static void new_lines_follow_the_brackets(G_GNUC_UNUSED void **state) {
    g_autoptr(Buffer) buffer = marked("|");
    type_keys(buffer, "f(() => {\nif (x) {\ny;\n}\n});");
    assert_shows(buffer, "f(() => {\n  if (x) {\n    y;\n  }\n});|");
    g_autoptr(Buffer) tabs = marked("a\n\tb {|}");
    type_keys(tabs, "\n");
    assert_shows(tabs, "a\n\tb {\n\t\t|\n\t}");
}

static void selected_lines_are_indented_and_commented(G_GNUC_UNUSED void **state) {
    g_autoptr(Buffer) buffer = marked("a^a\n\n  b\n|c");
    lines_indent(buffer);
    assert_shows(buffer, "  a^a\n\n    b\n|c");
    lines_toggle_comment(buffer);
    assert_shows(buffer, "  // a^a\n\n  //   b\n|c");
    lines_toggle_comment(buffer);
    lines_outdent(buffer);
    lines_outdent(buffer);
    assert_shows(buffer, "a^a\n\nb\n|c");
}

static void new_text_leaves_the_caret_in_its_line(G_GNUC_UNUSED void **state) {
    g_autoptr(Buffer) buffer = marked("é\nb|c\n");
    buffer_set_text(buffer, "è\nnew\nbc\n");
    assert_shows(buffer, "è\nnew\nb|c\n");
    buffer_undo(buffer);
    assert_shows(buffer, "é\nb|c\n");
}

static void the_largest_text_can_be_undone_but_cannot_grow(G_GNUC_UNUSED void **state) {
    g_autofree char *text = g_strnfill(SOURCE_MAX_BYTES, 'x');
    g_autoptr(Buffer) buffer = buffer_new(text);
    assert_false(buffer_type(buffer, "y"));
    buffer_move(buffer, MOTION_TEXT_END, 1, true);
    assert_true(buffer_type(buffer, "y"));
    assert_shows(buffer, "y|");
    buffer_undo(buffer);
    assert_true(g_str_equal(buffer_text(buffer)->str, text));
}

static void edit_at_random(Buffer *buffer, GRand *random) {
    static const char *const keys[] = {"a", " ", "}", "ї", "👍🏽", "\u0301", "\t", "{", "/"};
    CaretMotion motion = g_rand_int_range(random, 0, MOTION_TEXT_END + 1);
    switch (g_rand_int_range(random, 0, 14)) {
    case 0:
        buffer_erase(buffer, motion);
        break;
    case 1:
        lines_break(buffer);
        break;
    case 2:
        lines_toggle_comment(buffer);
        break;
    case 3:
        g_rand_boolean(random) ? (void)lines_indent(buffer) : lines_outdent(buffer);
        break;
    case 4:
        g_rand_boolean(random) ? buffer_undo(buffer) : buffer_redo(buffer);
        break;
    case 5:
    case 6:
    case 7:
        buffer_move(buffer, motion, 2, g_rand_boolean(random));
        break;
    default:
        lines_type(buffer, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))]);
    }
}

static void any_edits_leave_utf8_and_can_all_be_undone(G_GNUC_UNUSED void **state) {
    enum { EDITS = 200 };
    static const char start[] = "سلام {\n\tсвіт\n}";
    for (guint32 seed = 0; seed < 200; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Buffer) buffer = buffer_new(start);
        for (int i = 0; i < EDITS; i++) {
            edit_at_random(buffer, random);
            assert_true(g_utf8_validate(buffer_text(buffer)->str, -1, NULL));
        }
        for (int i = 0; i < EDITS; i++)
            buffer_undo(buffer);
        assert_string_equal(buffer_text(buffer)->str, start);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_caret_moves_as_in_any_editor),
        cmocka_unit_test(the_column_is_kept_across_a_short_line),
        cmocka_unit_test(clicks_select_a_word_or_a_line),
        cmocka_unit_test(undo_takes_back_a_word_or_a_paste_at_a_time),
        cmocka_unit_test(new_lines_follow_the_brackets),
        cmocka_unit_test(selected_lines_are_indented_and_commented),
        cmocka_unit_test(new_text_leaves_the_caret_in_its_line),
        cmocka_unit_test(the_largest_text_can_be_undone_but_cannot_grow),
        cmocka_unit_test(any_edits_leave_utf8_and_can_all_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
