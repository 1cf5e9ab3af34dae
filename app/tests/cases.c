#include "app/tests/cases.h"

#include <string.h>

static Case *read_case(const char *folder, const char *file) {
    Case *one = g_new0(Case, 1);
    one->name = g_build_filename(folder, file, NULL);
    one->path = g_build_filename(CASES_DIR, one->name, NULL);
    g_autofree char *stem = g_strndup(one->path, strrchr(one->path, '.') - one->path);
    g_autofree char *out_path = g_strconcat(stem, ".out", NULL);
    g_autofree char *args_path = g_strconcat(stem, ".args", NULL);
    if (!g_file_get_contents(out_path, &one->expected, NULL, NULL))
        g_error("%s is missing", out_path);
    g_autofree char *args = NULL;
    g_file_get_contents(args_path, &args, NULL, NULL);
    one->options = g_strsplit(args ? g_strstrip(args) : "", " ", -1);
    g_autofree char *status_path = g_strconcat(stem, ".status", NULL);
    g_autofree char *status = NULL;
    if (g_file_get_contents(status_path, &status, NULL, NULL))
        one->status = (int)g_ascii_strtoll(status, NULL, 10);
    return one;
}

static void read_folder(GPtrArray *cases, const char *folder) {
    g_autofree char *path = g_build_filename(CASES_DIR, folder, NULL);
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    if (!files)
        g_error("%s is missing", path);
    for (const char *file; (file = g_dir_read_name(files));)
        if (g_regex_match_simple("^[^_].*\\.([cm]?js|html)$", file, 0, 0))
            g_ptr_array_add(cases, read_case(folder, file));
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(Case *const *)a)->name, (*(Case *const *)b)->name);
}

const GPtrArray *cases_all(void) {
    static GPtrArray *cases;
    if (!cases) {
        cases = g_ptr_array_new();
        read_folder(cases, "browser");
        read_folder(cases, "node");
        g_ptr_array_sort(cases, by_name);
    }
    return cases;
}

Program *case_start(const Case *one, const char *const *words) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)words);
    g_strv_builder_addv(builder, (const char **)one->options);
    g_strv_builder_add(builder, one->path);
    g_auto(GStrv) args = g_strv_builder_end(builder);
    return program_start(&(ProgramSetup){.args = (const char *const *)args});
}

const char *const *runaway_names(void) {
    static GPtrArray *names;
    if (!names) {
        names = g_ptr_array_new();
        g_autoptr(GDir) files = g_dir_open(CASES_DIR "/runaway", 0, NULL);
        for (const char *file; (file = g_dir_read_name(files));)
            g_ptr_array_add(names, g_strdup(file));
        assert_true(names->len > 0);
        g_ptr_array_add(names, NULL);
    }
    return (const char *const *)names->pdata;
}
