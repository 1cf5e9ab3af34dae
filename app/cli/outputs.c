#include "app/cli/outputs.h"

#include "app/cli/option_table.h"
#include "app/export/handout/document.h"
#include "engine/base/error.h"
#include "engine/trace/file/trace_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *option;
    char *path;
    char *real_path; /* with links followed, as far as they lead anywhere */
    bool is_trace;
    bool is_given; /* word for word, and not made by numbering */
} Output;

/* What a user writes by hand, by the end of its name. */
static const struct {
    const char *pattern, *what;
} sources[] = {
    {"\\.([cm]?[jt]s|[jt]sx)$", "a script"},
    {"\\.x?html?$", "a page"},
    {"\\.css$", "a style sheet"},
    {"\\.story\\.json$", "a storyboard"},
    {"(^|/)(lesson|claims)\\.json$", "part of a lesson"},
};

char *outputs_trace_path(const Options *options, size_t index) {
    GString *path = g_string_new(options->trace_file);
    if (index > 0) {
        g_autofree char *number = g_strdup_printf("-%zu", index + 1);
        size_t extension = g_str_has_suffix(path->str, ".json") ? strlen(".json") : 0;
        g_string_insert(path, (gssize)(path->len - extension), number);
    }
    return g_string_free(path, FALSE);
}

static char *follow_links(const char *path) {
    char *whole = realpath(path, NULL);
    if (whole)
        return whole;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *name = g_path_get_basename(path);
    return g_canonicalize_filename(name, real_folder);
}

static void output_clear(void *data) {
    Output *output = data;
    g_free(output->path);
    g_free(output->real_path);
}

static GArray *list_outputs(const Options *options) {
    GArray *outputs = g_array_new(FALSE, FALSE, sizeof(Output));
    g_array_set_clear_func(outputs, output_clear);
    /* A window may hold other pages, and more of them, by the time it is closed. */
    size_t pages = options->interactive ? options->command->max_targets : options->targets->len;
    for (const OptionRow *row = option_table; row->name; row++) {
        if (row->kind != VALUE_OUTPUT_FILE)
            continue;
        const char *given = G_STRUCT_MEMBER(const char *, options, row->field);
        bool is_trace = row->field == offsetof(Options, trace_file);
        for (size_t i = 0; given && i < (is_trace ? pages : 1); i++) {
            char *path = is_trace ? outputs_trace_path(options, i) : g_strdup(given);
            Output output = {row->name, path, follow_links(path), is_trace, i == 0};
            g_array_append_val(outputs, output);
        }
    }
    return outputs;
}

static bool check_writable(const Output *output, GError **error) {
    const char *path = output->path;
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = g_build_filename(parent, ".", NULL);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (*path && !is_folder && access(access(path, F_OK) == 0 ? path : folder, W_OK) == 0)
        return true;
    error_set(error, "%s: cannot write '%s': %s", output->option, path,
              g_strerror(is_folder ? EISDIR : (*path ? errno : ENOENT)));
    return false;
}

bool is_same_file(const char *left, const char *right) {
    struct stat a, b;
    return stat(left, &a) == 0 && stat(right, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool check_is_no_target(const Output *output, const Options *options, GError **error) {
    for (size_t i = 0; i < options->targets->len; i++) {
        const Target *target = options_target(options, i);
        if (is_same_file(output->path, target->path)) {
            error_set(error, "%s would overwrite the target %s", output->option, target->name);
            return false;
        }
    }
    return true;
}

static bool begins_with(const char *path, const char *start) {
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    while (*start && getc(file) == *start)
        start++;
    fclose(file);
    return !*start;
}

static bool is_named(const Output *output, const char *pattern) {
    GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_RAW;
    return g_regex_match_simple(pattern, output->path, flags, 0) ||
           g_regex_match_simple(pattern, output->real_path, flags, 0);
}

/* --vtt is easily taken for --audio, or given a video's name. */
static bool may_hold_captions(const Output *output) {
    struct stat file;
    return is_named(output, "\\.vtt$") || begins_with(output->path, "WEBVTT") ||
           (stat(output->path, &file) == 0 && file.st_size == 0);
}

/* NULL for a file that may be an earlier output of the same option. */
static const char *what_would_be_lost(const Output *output) {
    if (!g_file_test(output->path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if (is_named(output, sources[i].pattern))
            return sources[i].what;
    if (!output->is_trace && begins_with(output->path, TRACE_FILE_START))
        return "a saved trace";
    if (g_str_equal(output->option, "--vtt") && !may_hold_captions(output))
        return "not a file of captions";
    return begins_with(output->path, "#!") ? "a script" : NULL;
}

static bool check_nothing_is_lost(const Output *output, GError **error) {
    const char *what = what_would_be_lost(output);
    if (!what)
        return true;
    g_autofree char *behind = g_file_test(output->path, G_FILE_TEST_IS_SYMLINK)
                                  ? g_strconcat(", a link to ", output->real_path, NULL)
                                  : g_strdup("");
    error_set(error, "%s would overwrite %s%s, which is %s. %s", output->option, output->path,
              behind, what,
              output->is_given ? "The word after the option names the file to write, not a target."
                               : "Each further page's trace gets a number; choose another name.");
    return false;
}

static bool check_export(const Output *output, GError **error) {
    struct stat file;
    bool is_stream = stat(output->path, &file) == 0 && !S_ISREG(file.st_mode);
    if (is_stream || is_named(output, "\\.html?$"))
        return document_may_replace(output->path, error);
    error_set(error, "%s: export writes a web page, so '%s' should end in .html", output->option,
              output->path);
    return false;
}

static bool check_differ(const Output *first, const Output *second, GError **error) {
    struct stat file;
    bool is_stream = stat(first->path, &file) == 0 && !S_ISREG(file.st_mode);
    if (is_stream || !g_str_equal(first->real_path, second->real_path))
        return true;
    error_set(error, "%s and %s would both write %s", first->option, second->option, second->path);
    return false;
}

bool outputs_check(const Options *options, GError **error) {
    if (options->all) /* -o is a folder, whose files export checks itself */
        return true;
    g_autoptr(GArray) outputs = list_outputs(options);
    for (guint i = 0; i < outputs->len; i++) {
        const Output *output = &g_array_index(outputs, Output, i);
        bool may_stay_unwritten = options->interactive && !output->is_given;
        bool is_export = options->command->run == export_command && !output->is_trace;
        if ((!may_stay_unwritten && !check_writable(output, error)) ||
            !check_is_no_target(output, options, error) ||
            !(is_export ? check_export : check_nothing_is_lost)(output, error))
            return false;
        for (guint k = 0; k < i; k++)
            if (!check_differ(&g_array_index(outputs, Output, k), output, error))
                return false;
    }
    return true;
}
