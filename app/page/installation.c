#include "app/page/installation.h"

#include <glib.h>

/* This name still leads to the running version after an upgrade or a rebuild replaces the file. */
static const char *program = "/proc/self/exe";

const char *installation_program(void) {
    return program;
}

void installation_use_program(const char *path) {
    program = path;
}

static char *find_lessons(void) {
    g_autofree char *target = g_file_read_link(program, NULL);
    g_autofree char *folder = g_path_get_dirname(target ? target : program);
    g_autofree char *build_mark = g_build_filename(folder, "CMakeCache.txt", NULL);
    char *installed = g_canonicalize_filename(LESSONS_FROM_BINDIR, folder);
    if (!g_file_test(build_mark, G_FILE_TEST_EXISTS) && g_file_test(installed, G_FILE_TEST_IS_DIR))
        return installed;
    g_free(installed);
    return g_strdup(LESSONS_IN_CHECKOUT);
}

const char *installation_lessons(void) {
    static char *lessons;
    if (g_once_init_enter(&lessons))
        g_once_init_leave(&lessons, find_lessons());
    return lessons;
}
