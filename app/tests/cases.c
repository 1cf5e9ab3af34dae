#include "app/tests/cases.h"

#include <string.h>

static Case *read_case(const char *root, const char *folder, const char *file) {
    Case *one = g_new0(Case, 1);
    one->name = g_build_filename(folder, file, NULL);
    one->path = g_build_filename(root, one->name, NULL);
    g_autofree char *stem = g_strndup(one->path, strrchr(one->path, '.') - one->path);
    g_autofree char *out_path = g_strconcat(stem, ".out", NULL);
    g_autofree char *args_path = g_strconcat(stem, ".args", NULL);
    if (!g_file_get_contents(out_path, &one->expected, NULL, NULL) && g_str_equal(root, CASES_DIR))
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

/* The same program with the answer that Node 20 gives, if that is kept too. */
static Case *case_for_node_20(const Case *usual) {
    g_autofree char *stem = g_strndup(usual->path, strrchr(usual->path, '.') - usual->path);
    g_autofree char *out_path = g_strconcat(stem, ".node20.out", NULL);
    char *expected = NULL;
    if (!g_file_get_contents(out_path, &expected, NULL, NULL))
        return NULL;
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_strv_builder_addv(options, (const char **)usual->options);
    g_strv_builder_add_many(options, "--node", "20", NULL);
    Case *one = g_memdup2(usual, sizeof *usual);
    one->name = g_strconcat(usual->name, " in Node 20", NULL);
    one->options = g_strv_builder_end(options);
    one->expected = expected;
    return one;
}

static void add_case(GPtrArray *cases, Case *one) {
    g_ptr_array_add(cases, one);
    Case *older = case_for_node_20(one);
    if (older)
        g_ptr_array_add(cases, older);
}

static void read_folder(GPtrArray *cases, const char *root, const char *folder) {
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    if (!files)
        g_error("%s is missing", path);
    for (const char *file; (file = g_dir_read_name(files));)
        if (g_regex_match_simple("^[^_].*\\.([cm]?js|html)$", file, 0, 0))
            add_case(cases, read_case(root, folder, file));
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(Case *const *)a)->name, (*(Case *const *)b)->name);
}

const GPtrArray *cases_in(const char *root) {
    GPtrArray *cases = g_ptr_array_new();
    read_folder(cases, root, "browser");
    read_folder(cases, root, "node");
    g_ptr_array_sort(cases, by_name);
    return cases;
}

const GPtrArray *cases_all(void) {
    static const GPtrArray *cases;
    if (!cases)
        cases = cases_in(CASES_DIR);
    return cases;
}

int cases_run(const char *title, const GPtrArray *cases, CMUnitTestFunction test,
              const char *pattern) {
    g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, cases->len);
    for (size_t i = 0; i < cases->len; i++) {
        Case *one = g_ptr_array_index(cases, i);
        tests[i] = (struct CMUnitTest){.name = one->name, .test_func = test, .initial_state = one};
    }
    if (pattern)
        cmocka_set_test_filter(pattern);
    return cases->len == 0 || _cmocka_run_group_tests(title, tests, cases->len, NULL, NULL) != 0;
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
