#include "engine/base/root.h"

#include "engine/base/error.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* What follows `folder` in a path that is within it: nothing, or a slash and more. */
static const char *below(const char *folder, const char *path) {
    return path + (g_str_equal(folder, "/") ? 0 : strlen(folder));
}

bool path_is_within(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && strchr("/", *below(folder, path));
}

static void go_up(char *folder) {
    char *slash = strrchr(folder, '/');
    slash[slash == folder] = '\0';
}

char *path_from(const char *folder, const char *path) {
    if (!g_path_is_absolute(path))
        return g_strdup(path);
    GString *way = g_string_new(NULL);
    g_autofree char *common = g_strdup(folder);
    for (; !path_is_within(path, common); go_up(common))
        g_string_append(way, "/..");
    if (!g_str_equal(common, path))
        g_string_append(way, below(common, path));
    return g_string_free(way->len ? g_string_erase(way, 0, 1) : g_string_assign(way, "."), FALSE);
}

char *path_resolved(const char *path) {
    g_autofree char *ancestor =
        g_path_is_absolute(path) ? g_strdup(path) : g_canonicalize_filename(path, NULL);
    g_autofree char *whole = g_strdup(ancestor);
    g_autofree char *real = NULL;
    while (!(real = realpath(ancestor, NULL)) && !g_str_equal(ancestor, "/"))
        go_up(ancestor);
    const char *rest = below(ancestor, whole);
    return g_canonicalize_filename(rest + strspn(rest, "/"), real ? real : "/");
}

bool root_holds_home(const char *root) {
    static char *home;
    if (g_once_init_enter(&home))
        g_once_init_leave(&home, path_resolved(g_get_home_dir()));
    return path_is_within(home, root);
}

bool root_hides(const char *root, const char *path) {
    /* Through these a page would read devices, and the environment of other programs. */
    return path_is_within(path, "/proc") || path_is_within(path, "/sys") ||
           path_is_within(path, "/dev") || strstr(below(root, path), "/.");
}

typedef enum { ALLOWED, OUTSIDE, HIDDEN } Ruling;

static Ruling rule_on(const char *root, const char *path) {
    g_autofree char *real = path_resolved(path);
    /* realpath fails on a path that is too long, where open still follows the links. */
    struct stat file;
    g_autofree char *whole = realpath(path, NULL);
    if (!g_path_is_absolute(path) || !path_is_within(real, root) ||
        (!whole && stat(path, &file) == 0))
        return OUTSIDE;
    if (!root_holds_home(root))
        return ALLOWED;
    g_autofree char *named = g_canonicalize_filename(path, "/");
    bool is_hidden =
        root_hides(root, real) || (path_is_within(named, root) && root_hides(root, named));
    return is_hidden ? HIDDEN : ALLOWED;
}

char *root_widened(const char *root, const char *path) {
    g_autofree char *wider = g_strdup(root);
    Ruling ruling;
    while ((ruling = rule_on(wider, path)) == OUTSIDE && !g_str_equal(wider, "/"))
        go_up(wider);
    /* A root that hid the page's own folder would not work either. */
    bool works = ruling == ALLOWED && rule_on(wider, root) == ALLOWED;
    return works ? g_steal_pointer(&wider) : NULL;
}

char *root_option(const char *root) {
    bool is_plain = !strpbrk(root, " \t\n'\"\\$`&|;<>()*?[]{}#!");
    g_autofree char *word = is_plain ? g_strdup(root) : g_shell_quote(root);
    return g_strconcat("--root ", word, NULL);
}

bool root_allows(const char *root, const char *path, GError **error) {
    Ruling ruling = rule_on(root, path);
    if (ruling == ALLOWED || !error)
        return ruling == ALLOWED;
    g_autofree char *wider = root_widened(root, path);
    g_autofree char *option = wider ? root_option(wider) : NULL;
    if (ruling == HIDDEN)
        error_set(error,
                  "%s is hidden, and a page whose folder is the home folder or above it reads no "
                  "hidden files.",
                  path);
    else if (wider)
        error_set(error,
                  "%s is outside the page's folder, and a page reads only files inside it. To "
                  "allow it, run with %s",
                  path, option);
    else
        error_set(error, "%s is outside the page's folder, and a page reads only files inside it.",
                  path);
    return false;
}

char *root_read(const char *root, const char *path, size_t max_bytes, size_t *size,
                GError **error) {
    if (!root_allows(root, path, error))
        return NULL;
    g_autofree char *name = g_filename_display_basename(path);
    struct stat file;
    char *bytes = NULL;
    if (stat(path, &file) != 0)
        error_set(error, "%s: %s", name, g_strerror(errno));
    else if (!S_ISREG(file.st_mode)) /* A pipe or a device might never end. */
        error_set(error, "%s is not a regular file.", name);
    else if ((uint64_t)file.st_size > max_bytes)
        error_set(error, "%s: the file is over the limit of %zu MB", name, max_bytes >> 20);
    else
        g_file_get_contents(path, &bytes, size, error);
    return bytes;
}
