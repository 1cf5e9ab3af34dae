/* What `./dev` installs, and what CMake says of a library that will not do. */
#include "app/tests/program.h"

#include <glib/gstdio.h>

enum { STATUS_OF_THE_BUILD = 9 };

static void stand_in(const char *program, const char *script) {
    g_autofree char *name = g_build_filename("bin", program, NULL);
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, "\n", NULL);
    assert_int_equal(g_chmod(scratch_write(name, text), 0755), 0);
}

/* The real apt, on an archive of its own that has these SpiderMonkeys. It only says what it would
   do. */
static void stand_in_for_apt(const char *const *versions) {
    g_autoptr(GString) index = g_string_new(NULL);
    for (; *versions; versions++)
        g_string_append_printf(index,
                               "Package: libmozjs-%s-dev\nVersion: 1\nArchitecture: all\n"
                               "Filename: none.deb\nSize: 1\n\n",
                               *versions);
    g_autofree char *folder = g_uuid_string_random();
    g_autofree char *name = g_build_filename(folder, "Packages", NULL);
    scratch_write(name, index->str);
    g_autofree char *sources =
        g_strdup_printf("deb [trusted=yes] file:%s ./", scratch_path(folder));
    scratch_write("apt/etc/apt/sources.list", sources);
    scratch_write("apt/var/lib/apt/lists/partial/empty", "");
    g_autofree char *settings =
        g_strdup_printf("Dir \"%s\"; Dir::State::status \"%s\"; APT::Get::Simulate true;",
                        scratch_path("apt"), scratch_write("apt/status", ""));
    g_autofree char *script = g_strdup_printf("APT_CONFIG='%s' exec /usr/bin/apt-get \"$@\" >&2",
                                              scratch_write("apt.conf", settings));
    stand_in("apt-get", script);
}

/* On a machine that has every package that `./dev` names, but of SpiderMonkey only `installed`. */
static Program *dev_run(const char *installed, const char *const *in_archive) {
    if (!g_file_test("/usr/bin/apt-get", G_FILE_TEST_EXISTS))
        skip();
    stand_in_for_apt(in_archive);
    g_autofree char *query = g_strdup_printf("tr -cs a-z0-9.+- '\\n' <'" SOURCE_DIR "/dev' | "
                                             "sed '/mozjs/d; s/^/installed /'; echo 'installed %s'",
                                             installed);
    stand_in("dpkg-query", query);
    stand_in("sudo", "exec \"$@\"");
    g_autofree char *build = g_strdup_printf("exit %d", STATUS_OF_THE_BUILD);
    stand_in("cmake", build);
    g_autofree char *path = g_strconcat("PATH=", scratch_path("bin"), ":", g_getenv("PATH"), NULL);
    return program_run(.program = SOURCE_DIR "/dev", .args = ARGS("run"),
                       .environment = ARGS(path));
}

static void assert_installs(const char *const *in_archive, const char *expected) {
    g_autoptr(Program) run = dev_run("nothing", in_archive);
    assert_status(run, STATUS_OF_THE_BUILD);
    g_auto(GStrv) installs = g_strsplit(run->err, "\nInst ", 0);
    assert_int_equal(g_strv_length(installs), 2);
    assert_true(g_str_has_prefix(installs[1], expected));
}

static void dev_installs_the_newest_spidermonkey_that_will_do(G_GNUC_UNUSED void **state) {
    assert_installs(ARGS("78", "102"), "libmozjs-102-dev");  /* Debian 12 */
    assert_installs(ARGS("102", "115"), "libmozjs-102-dev"); /* Ubuntu 24.04 */
    assert_installs(ARGS("102", "128"), "libmozjs-128-dev");
    assert_installs(ARGS("128", "140", "153"), "libmozjs-140-dev");
}

static void dev_keeps_a_spidermonkey_that_is_installed(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = dev_run("libmozjs-128-dev", ARGS("128", "140"));
    assert_status(run, STATUS_OF_THE_BUILD);
    assert_string_equal(run->err, "");
}

static void dev_names_the_spidermonkeys_that_apt_lacks(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = dev_run("libmozjs-91-dev", ARGS("91"));
    assert_status(run, 2);
    assert_contains(run->err, "libmozjs-102-dev but it is not installable");
    assert_contains(run->err, "dev: the packages could not be installed");
}

static void cmake_names_a_library_that_is_too_old(G_GNUC_UNUSED void **state) {
    scratch_write("old/libuv.pc", "Name: libuv\nDescription: An old one\nVersion: 1.40.0\n");
    g_autofree char *path = g_strconcat("PKG_CONFIG_PATH=", scratch_path("old"), NULL);
    g_autoptr(Program) run =
        program_run(.program = "cmake", .environment = ARGS(path),
                    .args = ARGS("-S", SOURCE_DIR, "-B", scratch_path("build")));
    assert_status(run, 1);
    assert_contains(run->err, "libuv 1.40.0 is too old: loopscope needs 1.44 or later");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dev_installs_the_newest_spidermonkey_that_will_do),
        cmocka_unit_test(dev_keeps_a_spidermonkey_that_is_installed),
        cmocka_unit_test(dev_names_the_spidermonkeys_that_apt_lacks),
        cmocka_unit_test(cmake_names_a_library_that_is_too_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
