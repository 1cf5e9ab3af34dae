#include "engine/base/whole_file.h"

#include "engine/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

bool whole_file_write(const char *path, void (*write)(FILE *file, const void *context),
                      const void *context, GError **error) {
    struct stat old;
    bool exists = lstat(path, &old) == 0;
    bool replaces = !exists || S_ISREG(old.st_mode);
    /* A private file stays private. */
    int mode = exists ? (int)(old.st_mode & 0666) : 0666;
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    int fd = replaces ? g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, mode)
                      : open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "w");
    bool written = false;
    if (file) {
        write(file, context);
        written = !ferror(file);
        written = fclose(file) == 0 && written && (!replaces || rename(draft, path) == 0);
    }
    if (written)
        return true;
    int cause = errno;
    g_autofree char *name = g_filename_display_name(path);
    error_set(error, "cannot write %s: %s", name, g_strerror(cause));
    if (replaces && fd >= 0)
        remove(draft);
    return false;
}
