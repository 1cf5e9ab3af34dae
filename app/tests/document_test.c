/* Edits are never lost, and a file is written only when the user asks. */
#include "app/editor/document.h"
#include "app/editor/watch.h"
#include "app/tests/program.h"

#include <glib/gstdio.h>
#include <stdatomic.h>
#include <unistd.h>

#define assert_text(document, text) assert_string_equal(buffer_text((document)->buffer)->str, text)
#define assert_file(path, text)                                                                    \
    do {                                                                                           \
        g_autofree char *contents = NULL;                                                          \
        assert_true(g_file_get_contents(path, &contents, NULL, NULL));                             \
        assert_string_equal(contents, text);                                                       \
    } while (0)

/* The texts of the drafts, newest first, with those that are set aside in brackets. */
#define assert_drafts(expected)                                                                    \
    do {                                                                                           \
        g_autofree char *listed = list_drafts();                                                   \
        assert_string_equal(listed, expected);                                                     \
    } while (0)

static char *list_drafts(void) {
    g_autoptr(GPtrArray) drafts = drafts_read(NULL);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = g_ptr_array_index(drafts, i);
        g_string_append_printf(list, draft->set_aside ? "%s[%s]" : "%s%s", i ? ", " : "",
                               draft->text);
    }
    return g_string_free(list, FALSE);
}

static int delete_drafts(G_GNUC_UNUSED void **state) {
    g_autoptr(GPtrArray) drafts = drafts_read(NULL);
    for (guint i = 0; i < drafts->len; i++)
        draft_delete(g_ptr_array_index(drafts, i));
    return 0;
}

static Document *open_file(const char *path) {
    g_autoptr(Target) target = target_from_file(path, NULL);
    assert_non_null(target);
    return document_open(target, NULL);
}

static Document *open_draft(guint index) {
    g_autoptr(GPtrArray) drafts = drafts_read(NULL);
    assert_true(index < drafts->len);
    g_autoptr(Target) target = draft_target(g_ptr_array_index(drafts, index));
    return document_open(target, g_ptr_array_index(drafts, index));
}

static Document *edit(Document *document, const char *text) {
    buffer_set_text(document->buffer, text);
    assert_true(document_keep(document, NULL));
    return document;
}

static void edits_come_back_and_leave_the_file_alone(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("caf\xE9.js", "old");
    document_free(edit(open_file(path), "привіт"));
    assert_file(path, "old");
    g_autoptr(Document) document = open_file(path);
    assert_text(document, "привіт");
    assert_false(document_has_conflict(document));
    edit(document, "old");
    assert_drafts("");
}

static void two_windows_keep_their_own_edits(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("shared.js", "old");
    g_autoptr(Document) first = edit(open_file(path), "first");
    g_autoptr(Document) second = open_file(path);
    assert_text(second, "old");
    edit(second, "second");
    g_autoptr(Document) third = edit(open_draft(1), "third");
    assert_text(first, "first");
    assert_text(third, "third");
    assert_drafts("third, second, first");
}

static void a_changed_file_replaces_only_unedited_text(G_GNUC_UNUSED void **state) {
    g_autoptr(Document) document = open_file(scratch_write("changed.js", "one"));
    scratch_write("changed.js", "two");
    assert_true(document_reload(document, NULL));
    assert_text(document, "two");
    edit(document, "mine");
    assert_false(document_has_conflict(document));

    scratch_write("changed.js", "three");
    assert_true(document_reload(document, NULL));
    assert_text(document, "mine");
    assert_true(document_has_conflict(document));
    assert_true(document_revert(document, NULL));
    assert_text(document, "three");
    assert_drafts("[mine]");
    buffer_undo(document->buffer);
    assert_text(document, "mine");
}

static void a_file_that_changed_while_closed_is_a_conflict(G_GNUC_UNUSED void **state) {
    document_free(edit(open_file(scratch_write("closed.js", "one")), "mine"));
    g_autoptr(Document) document = open_file(scratch_write("closed.js", "two"));
    assert_text(document, "mine");
    assert_true(document_has_conflict(document));
}

static void edits_set_aside_come_back_only_when_chosen(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("aside.js", "old");
    Document *document = edit(open_file(path), "mine");
    assert_true(document_revert(document, NULL));
    document_free(document);
    g_autoptr(Document) plain = open_file(path);
    assert_text(plain, "old");
    g_autoptr(Document) chosen = open_draft(0);
    assert_text(chosen, "mine");
    assert_true(document_keep(chosen, NULL));
    assert_drafts("mine");
}

static void saving_over_an_unseen_change_keeps_that_change(G_GNUC_UNUSED void **state) {
    g_autoptr(Document) document = edit(open_file(scratch_write("unseen.js", "one")), "mine");
    const char *path = scratch_write("unseen.js", "theirs");
    assert_true(document_save(document, NULL));
    assert_file(path, "mine");
    assert_drafts("[theirs]");
}

static void saving_keeps_line_ends_permissions_and_links(G_GNUC_UNUSED void **state) {
    const char *real = scratch_write("elsewhere/real.js", "\uFEFFa\r\nb\r\n");
    const char *link = scratch_path("link.js");
    assert_int_equal(g_chmod(real, 0764) || symlink(real, link), 0);
    g_autoptr(Document) document = edit(open_file(link), "a\nc\n");
    assert_true(document_save(document, NULL));
    assert_file(real, "\uFEFFa\r\nc\r\n");
    assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    GStatBuf status;
    assert_int_equal(g_stat(real, &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0764);
    assert_drafts("");
}

static void a_file_that_cannot_be_read_is_not_written_over(G_GNUC_UNUSED void **state) {
    g_autoptr(Document) document = edit(open_file(scratch_write("latin.js", "one")), "mine");
    const char *path = scratch_write("latin.js", "caf\xE9");
    g_autoptr(GError) error = NULL;
    assert_false(document_save(document, &error));
    assert_contains(error->message, "not UTF-8");
    assert_file(path, "caf\xE9");
    assert_drafts("mine");
}

static void edits_outlive_their_file(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("deleted.js", "old");
    document_free(edit(open_file(path), "mine"));
    assert_int_equal(g_remove(path), 0);
    g_autoptr(Document) document = open_draft(0);
    assert_text(document, "mine");
    g_autofree char *copy = document_save_copy(document, scratch_path("saved"), NULL);
    assert_string_equal(copy, scratch_path("saved/deleted.js"));
    assert_file(copy, "mine");
}

static void a_lesson_is_saved_only_as_a_copy(G_GNUC_UNUSED void **state) {
    const Lesson *lesson = lesson_find("crunch");
    g_autoptr(Target) target = target_from_variant(lesson, lesson->main[0], NULL);
    const char *link = scratch_path("lesson-link.html");
    assert_int_equal(symlink(target->path, link), 0);
    g_autoptr(Document) by_link = open_file(link);
    g_autoptr(Document) by_path = open_file(target->path);
    assert_false(document_can_save(by_link));
    assert_false(document_can_save(by_path));

    document_free(edit(document_open(target, NULL), "mine"));
    g_autoptr(Document) document = open_draft(0);
    assert_ptr_equal(document->origin->lesson, lesson);
    assert_false(document_can_save(document));
    g_autofree char *first = document_save_copy(document, scratch_path("saved"), NULL);
    g_autofree char *second = document_save_copy(document, scratch_path("saved"), NULL);
    assert_file(first, "mine");
    assert_string_equal(second, scratch_path("saved/crunch-2/blocking.html"));
    assert_true(g_file_test(scratch_path("saved/crunch/stage.css"), G_FILE_TEST_EXISTS));
    assert_file(target->path, target->text);
    assert_drafts("");
}

static void drafts_that_cannot_be_read_are_named_and_left(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {{"{\"format\": 2}", "needs a newer loopscope"},
                                          {"{\"format\": 1, \"text\": 3}", "is damaged"},
                                          {"{\"form", "is damaged"}};
    document_free(edit(open_file(scratch_write("sound.js", "old")), "mine"));
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *path = scratch_write("data/loopscope/drafts/odd.json", rows[i][0]);
        g_autoptr(GError) error = NULL;
        g_autoptr(GPtrArray) drafts = drafts_read(&error);
        assert_int_equal(drafts->len, 1);
        assert_contains(error->message, rows[i][1]);
        assert_file(path, rows[i][0]);
        assert_int_equal(g_remove(path), 0);
    }
}

static void count_wake(void *context) {
    ++*(atomic_int *)context;
}

static void every_way_of_saving_is_seen(G_GNUC_UNUSED void **state) {
    static const char *const ways[] = {
        "echo 1 >real.js",
        "echo 2 >new && mv new real.js",
        "mv real.js old && echo 3 >real.js",
        "rm real.js && echo 4 >real.js",
        "echo 5 >new && mv new ../watched.js",
    };
    const char *link = scratch_path("watched.js");
    assert_int_equal(symlink(scratch_write("watched/real.js", "0"), link), 0);
    atomic_int wakes = 0;
    Watch *watch = watch_new(count_wake, &wakes);
    assert_true(watch_add(watch, link, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        int before = wakes;
        g_autoptr(Program) editor = program_run(.program = "sh", .args = ARGS("-c", ways[i]),
                                                .folder = scratch_path("watched"));
        assert_status(editor, 0);
        WAIT_UNTIL(atomic_load(&wakes) > before);
        WAIT_UNTIL(watch_take_change(watch));
    }
    watch_free(watch);
}

int main(void) {
    g_setenv("XDG_DATA_HOME", scratch_path("data"), TRUE);
#define TEST(name) cmocka_unit_test_setup(name, delete_drafts)
    const struct CMUnitTest tests[] = {
        TEST(edits_come_back_and_leave_the_file_alone),
        TEST(two_windows_keep_their_own_edits),
        TEST(a_changed_file_replaces_only_unedited_text),
        TEST(a_file_that_changed_while_closed_is_a_conflict),
        TEST(edits_set_aside_come_back_only_when_chosen),
        TEST(saving_over_an_unseen_change_keeps_that_change),
        TEST(saving_keeps_line_ends_permissions_and_links),
        TEST(a_file_that_cannot_be_read_is_not_written_over),
        TEST(edits_outlive_their_file),
        TEST(a_lesson_is_saved_only_as_a_copy),
        TEST(drafts_that_cannot_be_read_are_named_and_left),
        TEST(every_way_of_saving_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
