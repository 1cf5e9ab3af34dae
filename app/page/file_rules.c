#include "app/page/file_rules.h"

#include "engine/base/root.h"

#include <cairo.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#define BITS(count) (((uint64_t)1 << (count)) - 1)

static const char *const system_files[] = {
    /* Libraries that are opened late, and the data of time zones, locales and fonts. */
    "/usr/lib",
    "/usr/lib64",
    "/usr/share",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/lib",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/timezone",
    /* What libc and the JIT ask about the processor and the stack. */
    "/sys/devices/system/cpu",
    "/proc/cpuinfo",
    "/proc/self/auxv",
    "/proc/self/maps",
    "/dev/urandom",
    NULL,
};

static long landlock_version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool file_rules_can_hold(void) {
    return landlock_version() > 0;
}

/* Every right that this kernel knows is withheld. Older headers lack the names of the later ones.
 */
static int create_rules(void) {
    long version = landlock_version();
    const struct {
        uint64_t files, ports, scopes;
    } withheld = {
        .files = BITS(13 + (version >= 2) + (version >= 3) + (version >= 5)),
        .ports = version >= 4 ? BITS(2) : 0,
        .scopes = version >= 6 ? BITS(2) : 0,
    };
    return (int)syscall(SYS_landlock_create_ruleset, &withheld, sizeof withheld, 0);
}

/* A path that is missing, or that takes no rule, stays closed. */
static void allow(int rules, const char *path, uint64_t rights, int flags) {
    struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH | O_CLOEXEC | flags)};
    if (rule.parent_fd < 0)
        return;
    if (syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
        rule.allowed_access &= LANDLOCK_ACCESS_FS_READ_FILE; /* all that suits a file */
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    close(rule.parent_fd);
}

static void allow_reading(int rules, const char *path) {
    allow(rules, path, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR, 0);
}

/* A rule covers all that is below it, so the folders down to the home folder are taken apart. */
static void allow_unhidden(int rules, const char *root, const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (root_hides(root, path))
            continue;
        if (root_holds_home(path))
            allow_unhidden(rules, root, path);
        else
            allow(rules, path, LANDLOCK_ACCESS_FS_READ_FILE, O_NOFOLLOW);
    }
}

static void allow_root(int rules, const char *root) {
    if (root_holds_home(root)) {
        allow(rules, root, LANDLOCK_ACCESS_FS_READ_DIR, 0);
        allow_unhidden(rules, root, root);
    } else {
        allow_reading(rules, root);
    }
}

/* A setting that names the home folder must not open all of it. */
static void allow_support(int rules, const char *const *paths) {
    for (; *paths; paths++) {
        g_autofree char *real = g_path_is_absolute(*paths) ? realpath(*paths, NULL) : NULL;
        if (real && !root_holds_home(real))
            allow_reading(rules, real);
    }
}

/* Wherever a system keeps its libraries, librsvg is beside Cairo. */
static void allow_libraries(int rules) {
    Dl_info cairo;
    if (!dladdr(cairo_version_string(), &cairo))
        return;
    g_autofree char *folder = g_path_get_dirname(cairo.dli_fname);
    allow_support(rules, (const char *[]){folder, g_getenv("TZDIR"), NULL});
}

int file_rules_enforce(const char *root, const char *const *fonts) {
    int rules = create_rules();
    if (rules < 0)
        return errno;
    allow_root(rules, root);
    allow_support(rules, system_files);
    allow_support(rules, fonts);
    allow_libraries(rules);
    int failure = syscall(SYS_landlock_restrict_self, rules, 0) == 0 ? 0 : errno;
    close(rules);
    return failure;
}
