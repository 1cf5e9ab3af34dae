#include "app/page/recent.h"

enum { MOST_RECENT = 8 };

static char *recent_path(void) {
    return g_build_filename(g_get_user_state_dir(), "loopscope", "recent", NULL);
}

GPtrArray *recent_read(void) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *file = recent_path();
    g_autofree char *text = NULL;
    g_file_get_contents(file, &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line && paths->len < MOST_RECENT; line++) {
        g_autofree char *path = g_filename_from_uri(*line, NULL, NULL);
        if (path && g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

void recent_add(const char *path) {
    g_autoptr(GPtrArray) paths = recent_read();
    guint place = 0;
    if (g_ptr_array_find_with_equal_func(paths, path, g_str_equal, &place))
        g_ptr_array_remove_index(paths, place);
    g_ptr_array_insert(paths, 0, g_strdup(path));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(paths->len, MOST_RECENT); i++) {
        g_autofree char *uri = g_filename_to_uri(g_ptr_array_index(paths, i), NULL, NULL);
        g_string_append_printf(text, "%s\n", uri);
    }
    g_autofree char *file = recent_path();
    g_autofree char *folder = g_path_get_dirname(file);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(file, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
