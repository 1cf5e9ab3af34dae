#include "app/page/target.h"

#include "engine/base/error.h"
#include "engine/host/source_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const source_extensions[] = {".js", ".mjs", ".cjs", ".html", ".htm", NULL};
static const char *const typescript_extensions[] = {".ts", ".mts", ".cts", ".tsx", NULL};

static bool has_extension(const char *path, const char *const extensions[]) {
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    return g_strv_contains(extensions, extension);
}

HostKind target_default_host(const char *path) {
    return has_extension(path, (const char *[]){".cjs", NULL}) ? HOST_NODE : HOST_BROWSER;
}

/* Takes over all three strings. */
static Target *target_new(char *name, char *path, char *text) {
    Target *target = g_new0(Target, 1);
    target->name = name;
    target->label = g_strdup(name);
    target->path = path;
    target->text = text;
    target->host = target_default_host(path);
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
    if (has_extension(path, source_extensions))
        return true;
    if (has_extension(path, typescript_extensions))
        error_set(error,
                  "%s: loopscope runs JavaScript, not TypeScript. Compile it with tsc first.",
                  shown);
    else
        error_set(error, "%s: expected a .js, .mjs, .cjs or .html file, or a saved .json trace",
                  shown);
    return false;
}

Target *target_from_file(const char *path, GError **error) {
    g_autofree char *shown = g_filename_display_name(path);
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (!exists || S_ISDIR(file.st_mode)) {
        error_set(error, "%s: %s", shown, g_strerror(exists ? EISDIR : errno));
        return NULL;
    }
    bool is_trace = has_extension(path, (const char *[]){".json", NULL});
    char *text = NULL;
    if (!is_trace && (!check_source_extension(path, shown, error) ||
                      !(text = source_text_read(path, shown, error))))
        return NULL;
    Target *target = target_new(g_filename_display_basename(path), absolute_path(path), text);
    target->on_disk = true;
    target->is_trace = is_trace;
    return target;
}

Target *target_from_variant(const Lesson *lesson, const LessonVariant *variant, GError **error) {
    Target *target = target_from_file(variant->path, error);
    if (!target)
        return NULL;
    g_free(target->name);
    g_free(target->label);
    target->name = g_strdup_printf("%s/%s", lesson->name, variant->name);
    target->label = g_strdup(variant->label);
    target->host = variant->host;
    target->lesson = lesson;
    target->variant = variant;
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
    bool was_page = has_extension(target->path, (const char *[]){".html", ".htm", NULL});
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
    copy->text = g_strdup(target->text);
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
    g_free(target->text);
    g_free(target);
}
