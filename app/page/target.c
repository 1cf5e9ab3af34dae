#include "app/page/target.h"
#include "engine/base/language.h"

#include "app/page/esbuild.h"
#include "app/page/json_file.h"
#include "app/page/network/address.h"
#include "engine/base/error.h"
#include "engine/base/root.h"
#include "engine/base/source_kind.h"
#include "engine/host/source_text.h"
#include "engine/trace/trace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

HostKind target_default_host(const char *path) {
    const SourceKind *language = source_kind_of(path);
    return language && language->is_commonjs ? HOST_NODE : HOST_BROWSER;
}

void target_set_root(Target *target, const char *folder) {
    char *root = path_resolved(folder);
    g_free(target->root);
    target->root = root;
}

/* Takes over all three strings. */
static Target *target_new(char *name, char *path, char *text) {
    Target *target = g_new0(Target, 1);
    target->name = name;
    target->label = g_strdup(name);
    target->path = path;
    g_autofree char *folder = g_path_get_dirname(path);
    target_set_root(target, folder);
    target->query = g_strdup("");
    target->text = text;
    target->host = target_default_host(path);
    target->node_version = DEFAULT_NODE;
    return target;
}

/* Links in the folder are followed, but not the file's own, whose name says what it holds. */
static char *absolute_path(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_canonicalize_filename(base, real_folder);
}

static bool check_source_extension(const char *path, const char *shown, GError **error) {
    if (!source_kind_of(path)) {
        error_set(error,
                  "%s: expected a script (.js, .mjs, .cjs, .jsx, .ts, .mts, .cts, .tsx), an .html "
                  "file, or a saved .json trace",
                  shown);
        return false;
    }
    if (!name_needs_translation(path) || esbuild_is_installed(error))
        return true;
    g_prefix_error(error, "%s: ", shown);
    return false;
}

bool name_is_trace(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".json") || g_str_has_suffix(lower, ".json.gz");
}

static Target *read_target(const char *path, GError **error) {
    g_autofree char *shown = g_filename_display_name(path);
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (!exists) {
        error_set(error, "%s: %s", shown, g_strerror(errno));
        return NULL;
    }
    if (S_ISDIR(file.st_mode)) {
        error_set(error, _("%s is a folder with no lesson.json. Choose a script or a page in it."),
                  shown);
        return NULL;
    }
    bool is_trace = name_is_trace(path);
    char *text = NULL;
    if (!is_trace && (!check_source_extension(path, shown, error) ||
                      !(text = source_text_read(path, shown, error))))
        return NULL;
    Target *target = target_new(g_filename_display_basename(path), absolute_path(path), text);
    target->on_disk = true;
    target->is_trace = is_trace;
    return target;
}

/* Where the query begins. A file may have these characters in its name, and then it comes first. */
static const char *find_query(const char *address) {
    for (const char *mark = address + strlen(address); mark > address; mark--) {
        g_autofree char *path = strchr("?#", *mark) ? g_strndup(address, mark - address) : NULL;
        if (path && g_file_test(path, G_FILE_TEST_EXISTS))
            return mark;
    }
    return address + strlen(address);
}

Target *target_from_file(const char *address, GError **error) {
    const char *query = find_query(address);
    g_autofree char *path = g_strndup(address, query - address);
    Target *target = read_target(path, error);
    if (target) {
        g_free(target->query);
        target->query = g_utf8_make_valid(query, -1);
    }
    return target;
}

Target *target_from_url(const char *url, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(url, -1);
    g_autofree char *clean = address_of_url(valid, &(Address){0}, error);
    if (!clean)
        return NULL;
    /* The URL is printed and saved, and Chromium would copy a password to each relative one. */
    const char *host = strstr(valid, "//") + 2;
    const char *at = g_strrstr_len(host, (gssize)strcspn(host, "/?#"), "@");
    char *name = g_strdup_printf("%.*s%s", (int)(host - valid), valid, at ? at + 1 : host);
    Target *target = target_new(name, g_strdup("/"), g_strdup(""));
    target->url = g_strdup(name);
    target->login = at ? g_strndup(host, (size_t)(at - host)) : NULL;
    return target;
}

/* The app reads this file for the page, so it must keep the page's rule itself. */
bool target_check_variant(const Lesson *lesson, const LessonVariant *variant, GError **error) {
    g_autofree char *path = g_strndup(variant->path, find_query(variant->path) - variant->path);
    g_autofree char *name = path_from(lesson->folder, path);
    const char *file = lesson->shown_file;
    unsigned line = variant->path_line;
    if (!root_allows(lesson->folder, path, NULL))
        return json_mistake(file, line, error,
                            _("%s leads out of the lesson's folder or is hidden, so the lesson may "
                              "not read it"),
                            name);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return json_mistake(file, line, error, _("the lesson's folder has no file %s"), name);
    g_autoptr(GError) cause = NULL;
    return source_kind_of(path) || name_is_trace(path) ||
           check_source_extension(path, name, &cause) ||
           json_mistake(file, line, error, "%s", cause->message);
}

Target *target_from_variant(const Lesson *lesson, const LessonVariant *variant, GError **error) {
    Target *target = target_check_variant(lesson, variant, error)
                         ? target_from_file(variant->path, error)
                         : NULL;
    if (!target)
        return NULL;
    target_set_root(target, lesson->folder);
    g_free(target->name);
    g_free(target->label);
    target->name = g_strdup_printf("%s/%s", lesson->name, variant->name);
    target->label = g_strdup(variant->label);
    target->host = variant->host;
    target->lesson = lesson;
    target->variant = variant;
    if (target_has_fixed_version(target))
        target->node_version = variant->node_version;
    return target;
}

static bool begins_with_tag(const char *text) {
    return text[strspn(text, " \t\n")] == '<';
}

Target *target_from_text(const char *stem, const char *bytes, size_t size, GError **error) {
    char *text = source_text_from_bytes(stem, bytes, size, error);
    if (!text)
        return NULL;
    char *name = g_strconcat(stem, begins_with_tag(text) ? ".html" : ".js", NULL);
    return target_new(name, absolute_path(name), text);
}

Target *target_in_memory(const char *path, const char *text) {
    return target_new(g_filename_display_basename(path), g_strdup(path), g_strdup(text));
}

const char *target_extension_for(const Target *target, const char *text) {
    bool was_page = name_is_html(target->path);
    if (begins_with_tag(text) ||
        (was_page && g_regex_match_simple("^<\\w|<script", text, G_REGEX_MULTILINE, 0)))
        return ".html";
    return target_default_host(target->path) == HOST_NODE ? ".cjs" : ".js";
}

void target_set_extension(Target *target, const char *extension) {
    if (g_str_has_suffix(target->path, extension))
        return;
    g_autofree char *stem = target->path;
    *strrchr(stem, '.') = '\0';
    target->path = g_strconcat(stem, extension, NULL);
    g_free(target->name);
    g_free(target->label);
    target->name = g_filename_display_basename(target->path);
    target->label = g_strdup(target->name);
    if (g_str_equal(extension, ".html"))
        target->host = HOST_BROWSER;
}

Target *target_copy(const Target *target) {
    Target *copy = g_memdup2(target, sizeof *target);
    copy->name = g_strdup(target->name);
    copy->label = g_strdup(target->label);
    copy->path = g_strdup(target->path);
    copy->root = g_strdup(target->root);
    copy->query = g_strdup(target->query);
    copy->text = g_strdup(target->text);
    copy->url = g_strdup(target->url);
    copy->login = g_strdup(target->login);
    copy->trace = target->trace ? trace_ref(target->trace) : NULL;
    return copy;
}

bool target_reload(Target *target, GError **error) {
    if (!target->on_disk || target->is_trace)
        return true;
    char *text = source_text_read(target->path, target->name, error);
    if (!text)
        return false;
    g_free(target->text);
    target->text = text;
    return true;
}

void target_free(Target *target) {
    if (!target)
        return;
    g_free(target->name);
    g_free(target->label);
    g_free(target->path);
    g_free(target->root);
    g_free(target->query);
    g_free(target->text);
    g_free(target->url);
    g_free(target->login);
    trace_unref(target->trace);
    g_free(target);
}
