#include "app/editor/saving.h"

#include "engine/base/error.h"
#include "engine/base/language.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static bool fail_to_write(const char *path, GError **error) {
    const char *cause = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(path);
    error_set(error, _("cannot write %s: %s"), name, cause);
    return false;
}

static GString *in_style_of(const char *old, const char *text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *newline = strchr(old, '\n');
    bool has_returns = newline && newline > old && newline[-1] == '\r';
    GString *bytes = g_string_new(g_str_has_prefix(old, byte_order_mark) ? byte_order_mark : "");
    for (; *text; text++) {
        if (has_returns && *text == '\n')
            g_string_append_c(bytes, '\r');
        g_string_append_c(bytes, *text);
    }
    return bytes;
}

bool save_over(const char *path, const char *text, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    if (!real)
        return g_file_set_contents(path, text, -1, error);
    /* A rename would get past the file's permissions. */
    GStatBuf status;
    if (g_stat(real, &status) != 0 || g_access(real, W_OK) != 0)
        return fail_to_write(path, error);
    g_autofree char *old = NULL;
    if (!g_file_get_contents(real, &old, NULL, error))
        return false;
    g_autoptr(GString) bytes = in_style_of(old, text);
    int mode = (int)(status.st_mode & ACCESSPERMS);
    return g_file_set_contents_full(real, bytes->str, (gssize)bytes->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT, mode, error) &&
           (g_chmod(real, mode) == 0 || fail_to_write(path, error));
}

static int make_file(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file < 0 ? -1 : close(file);
}

static int make_folder(const char *path) {
    return g_mkdir(path, 0777);
}

/* Makes "name.js" in the folder, or "name-2.js", and so on. */
static char *make_unused(const char *folder, const char *like, int (*make)(const char *path),
                         GError **error) {
    g_autofree char *name = g_path_get_basename(like);
    const char *extension = strchrnul(name, '.');
    g_mkdir_with_parents(folder, 0777);
    for (int number = 1;; number++) {
        g_autofree char *path =
            number == 1 ? g_build_filename(folder, name, NULL)
                        : g_strdup_printf("%s/%.*s-%d%s", folder, (int)(extension - name), name,
                                          number, extension);
        if (make(path) == 0)
            return g_steal_pointer(&path);
        if (errno != EEXIST) {
            fail_to_write(path, error);
            return NULL;
        }
    }
}

char *save_empty_file(const char *path, const char *folder, GError **error) {
    return make_unused(folder, path, make_file, error);
}

char *save_empty_folder(const char *path, const char *folder, GError **error) {
    return make_unused(folder, path, make_folder, error);
}

char *save_as_new(const char *path, const char *text, const char *folder, GError **error) {
    g_autofree char *copy = save_empty_file(path, folder, error);
    return copy && save_over(copy, text, error) ? g_steal_pointer(&copy) : NULL;
}

static bool copy_files(const char *from, const char *to, GError **error) {
    g_autoptr(GDir) dir = g_dir_open(from, 0, error);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *copy = g_build_filename(to, name, NULL);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        if (g_file_test(source, G_FILE_TEST_IS_REGULAR) &&
            !(g_file_get_contents(source, &bytes, &size, error) &&
              g_file_set_contents(copy, bytes, (gssize)size, error)))
            return false;
    }
    return dir != NULL;
}

char *save_with_folder(const char *path, const char *text, const char *folder, GError **error) {
    g_autofree char *from = g_path_get_dirname(path);
    g_autofree char *to = save_empty_folder(from, folder, error);
    if (!to || !copy_files(from, to, error))
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *copy = g_build_filename(to, name, NULL);
    return save_over(copy, text, error) ? g_steal_pointer(&copy) : NULL;
}
