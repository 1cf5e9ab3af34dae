#include "app/page/shelf.h"

#include "app/page/own_lessons.h"
#include "app/page/recent.h"
#include "engine/base/root.h"

#include <string.h>

static void free_item(void *data) {
    ShelfItem *item = data;
    g_free(item->path);
    g_free(item->mistake);
    g_free(item);
}

static void add_item(GPtrArray *shelf, const char *path, bool is_recent) {
    g_autoptr(GError) error = NULL;
    ShelfItem item = {g_strdup(path), .is_recent = is_recent};
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        item.lesson = lesson_open(path, &error);
    item.mistake = error ? g_utf8_make_valid(error->message, -1) : NULL;
    g_ptr_array_add(shelf, g_memdup2(&item, sizeof item));
}

static int by_gallery_order(const void *left, const void *right) {
    const ShelfItem *a = *(ShelfItem *const *)left, *b = *(ShelfItem *const *)right;
    if (a->lesson && b->lesson)
        return lesson_compare(a->lesson, b->lesson);
    return a->lesson || b->lesson ? !a->lesson - !b->lesson : strcmp(a->path, b->path);
}

static bool holds(const GPtrArray *shelf, const char *real_path) {
    for (guint i = 0; i < shelf->len; i++) {
        g_autofree char *real = path_resolved(shelf_item(shelf, i)->path);
        if (g_str_equal(real, real_path))
            return true;
    }
    return false;
}

GPtrArray *shelf_read(void) {
    GPtrArray *shelf = g_ptr_array_new_with_free_func(free_item);
    g_autofree char *library = own_lessons_folder();
    g_autoptr(GDir) entries = g_dir_open(library, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(library, name, NULL);
        if (*name != '.' && g_file_test(folder, G_FILE_TEST_IS_DIR))
            add_item(shelf, folder, false);
    }
    g_ptr_array_sort(shelf, by_gallery_order);
    g_autoptr(GPtrArray) recent = recent_read();
    for (guint i = 0; i < recent->len; i++)
        if (!holds(shelf, g_ptr_array_index(recent, i)))
            add_item(shelf, g_ptr_array_index(recent, i), true);
    return shelf;
}

int shelf_index_of(const GPtrArray *shelf, const Lesson *lesson) {
    for (guint i = 0; shelf && i < shelf->len; i++) {
        const Lesson *other = shelf_item(shelf, i)->lesson;
        if (other && g_str_equal(other->folder, lesson->folder))
            return (int)i;
    }
    return -1;
}

char *path_for_display(const char *path) {
    const char *home = g_get_home_dir();
    bool is_at_home = strlen(home) > 1 && path_is_within(path, home);
    g_autofree char *brief =
        g_strconcat(is_at_home ? "~" : "", path + (is_at_home ? strlen(home) : 0), NULL);
    return g_filename_display_name(brief);
}
