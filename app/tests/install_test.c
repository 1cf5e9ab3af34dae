/* What `cmake --install` and `cpack` deliver. */
#include "app/tests/program.h"

#include "app/desktop/settings.h"

#include <stdio.h>
#include <string.h>

#define PREFIX "a prefix/моя"

#define installed(file) scratch_path(PREFIX "/" file)
#define tool(name, ...) program_run(.program = (name), .args = ARGS(__VA_ARGS__))

/* Naming the component keeps the manifest of the user's own installation as it is. */
static int install(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = tool("cmake", "--install", BUILD_DIR, "--component", "Unspecified",
                                  "--prefix", scratch_path(PREFIX));
    assert_status(run, 0);
    return 0;
}

static void a_lesson_runs_from_the_prefix_and_not_the_checkout(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) built = loopscope("run", "order/first-steps");
    g_autoptr(Program) run = program_run(.program = installed("bin/loopscope"), .folder = "/",
                                         .args = ARGS("run", "order/first-steps"));
    assert_status(run, 0);
    assert_true(strlen(run->out) > 0);
    assert_string_equal(run->out, built->out);

    scratch_write(PREFIX "/share/loopscope/lessons/order/first-steps.js", "console.log('moved')");
    g_autoptr(Program) changed = tool(installed("bin/loopscope"), "run", "order/first-steps");
    assert_string_equal(changed->out, "moved\n");
}

static void the_launcher_and_the_metadata_are_valid(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) entry =
        tool("desktop-file-validate", installed("share/applications/loopscope.desktop"));
    assert_status(entry, 0);
    assert_string_equal(entry->out, "");
    g_autoptr(Program) both =
        tool("cat", installed("share/applications/loopscope.desktop"),
             installed("share/metainfo/app.loopscope.loopscope.metainfo.xml"));
    assert_contains(both->out, "GenericName[uk]=Інспектор");
    assert_contains(both->out, "Name[fa]=درس");
    assert_contains(both->out, "<summary xml:lang=\"fa\">");
    g_autoptr(Program) metadata =
        tool("appstreamcli", "validate", "--no-net",
             installed("share/metainfo/app.loopscope.loopscope.metainfo.xml"));
    /* AppStream 1.0 also asks for a home page, which the project does not have. */
    if (!g_regex_match_simple("url-homepage-missing(?s).*failed: warnings: 1,", metadata->out, 0,
                              0))
        assert_status(metadata, 0);
    assert_true(g_file_test(installed("share/icons/hicolor/scalable/apps/loopscope.svg"),
                            G_FILE_TEST_IS_REGULAR));
}

/* Adds a browser and an editor to a folder of data, as their packages would. Their names sort after
   loopscope's, which is the order of a cache. */
static void add_other_apps(const char *folder) {
    const char script[] =
        "mkdir -p \"$0/applications\" \"$0/mime/packages\" && cd \"$0\" &&"
        "entry() { printf '[Desktop "
        "Entry]\\nType=Application\\nName=%s\\nExec=true\\nMimeType=%s;\\n'"
        "  $1 $2 > applications/$1.desktop; } && entry web text/html && entry text text/plain &&"
        "cp /usr/share/mime/packages/freedesktop.org.xml mime/packages &&"
        "PKGSYSTEM_ENABLE_FSYNC=0 update-mime-database mime && update-desktop-database "
        "applications";
    g_autoptr(Program) run = tool("sh", "-c", script, folder);
    assert_status(run, 0);
}

/* For a user who has chosen no default. */
static void assert_offered_but_no_default(const char *user_folder, const char *system_folder) {
    g_autofree char *user = g_strconcat("XDG_DATA_HOME=", user_folder, NULL);
    g_autofree char *system = g_strconcat("XDG_DATA_DIRS=", system_folder, NULL);
    const char *const defaults[][2] = {{"text/html", ": web.desktop\n"},
                                       {"text/javascript", ": text.desktop\n"},
                                       {"application/javascript", ": text.desktop\n"},
                                       {"application/typescript", ": text.desktop\n"},
                                       {"text/jsx", ": text.desktop\n"},
                                       {"text/plain", ": text.desktop\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++) {
        g_autoptr(Program) gio =
            program_run(.program = "gio", .args = ARGS("mime", defaults[i][0]),
                        .environment = ARGS(user, system, "XDG_CONFIG_DIRS=/nowhere", "LC_ALL=C"));
        assert_contains(gio->out, defaults[i][1]);
        assert_int_equal(strstr(gio->out, "\tloopscope.desktop\n") != NULL,
                         !g_str_equal(defaults[i][0], "text/plain"));
    }
}

static void it_is_offered_for_pages_and_scripts_and_is_no_default(G_GNUC_UNUSED void **state) {
    add_other_apps(scratch_path("system"));
    assert_offered_but_no_default(installed("share"), scratch_path("system"));
}

static void each_action_of_the_launcher_names_a_lesson(G_GNUC_UNUSED void **state) {
    g_autoptr(GKeyFile) entry = g_key_file_new();
    assert_true(g_key_file_load_from_file(entry, installed("share/applications/loopscope.desktop"),
                                          G_KEY_FILE_NONE, NULL));
    g_auto(GStrv) groups = g_key_file_get_groups(entry, NULL);
    assert_true(g_strv_length(groups) > 2);
    for (char **group = groups + 1; *group; group++) {
        g_autofree char *line = g_key_file_get_string(entry, *group, "Exec", NULL);
        g_auto(GStrv) words = NULL;
        int count = 0;
        assert_true(g_shell_parse_argv(line, &count, &words, NULL));
        g_autoptr(Program) run = tool(words[0], "run", words[count - 1], "--for", "1");
        assert_status(run, 0);
    }
}

static void the_manual_page_has_the_options_and_the_statuses(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) page =
        tool("groff", "-man", "-Tascii", "-P-cbou", "-ww", installed("share/man/man1/loopscope.1"));
    assert_string_equal(page->err, "");
    assert_contains(page->out, "--max-memory MB");
    assert_contains(page->out, "loopscope run page.html --click '#start@100'");
    assert_contains(page->out, "EXIT STATUS");
}

/* `words` follow "loopscope", and the last is the one to complete. */
static void assert_completes(const char *words, const char *expected) {
    const char script[] =
        "source \"$1\"; COMP_WORDS=(\"$0\" $2); COMP_CWORD=$((${#COMP_WORDS[@]}-1));"
        "_loopscope \"$0\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\";"
        "IFS='|'; printf %s \"${COMPREPLY[*]}\"";
    g_autoptr(Program) run = tool("bash", "-c", script, installed("bin/loopscope"),
                                  installed("share/bash-completion/completions/loopscope"), words);
    assert_string_equal(run->out, expected);
}

static void bash_completes_commands_options_lessons_and_files(G_GNUC_UNUSED void **state) {
    scratch_write("my page.HTML", "");
    scratch_write("my notes.txt", "");
    assert_completes("ru", "run");
    assert_completes("run --max", "--max-memory");
    assert_completes("run --clock v", "virtual");
    assert_completes("run --clock = v", "virtual"); /* as bash splits --clock=v */
    assert_completes("list cr", "");
    assert_completes("run crunch/ch", "crunch/chunked|crunch/chunked-50");
    assert_completes("run my", "my page.HTML");
    scratch_write("data/loopscope/lessons/gift/a.js", "");
    scratch_write("data/loopscope/lessons/gift/lesson.json",
                  "{\"title\": \"\", \"summary\": \"\", \"look_for\": \"\", \"variants\": "
                  "[{\"name\": \"$(>ran)\", \"label\": \"\", \"file\": \"a.js\"}]}");
    assert_completes("run gi", "gift");
    assert_false(g_file_test(scratch_path("ran"), G_FILE_TEST_EXISTS));
}

static void the_package_depends_on_the_engine_and_the_fonts(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) pack = tool("cpack", "--config", (BUILD_DIR "/CPackConfig.cmake"), "-B",
                                   "deb", "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=gzip");
    assert_status(pack, 0);
    g_autoptr(Program) package =
        tool("sh", "-c",
             "dpkg-deb --field deb/*.deb Depends && dpkg-deb --extract deb/*.deb root && "
             "grep Exec root/usr/share/applications/loopscope.desktop && "
             "root/usr/bin/loopscope list");
    assert_status(package, 0);
    const char *const parts[] = {
        "libmozjs-",  "libsdl2-",    "fonts-inter",     "fonts-jetbrains",
        "fonts-noto", "libgl1-mesa", "crunch/blocking", "Exec=/usr/bin/loopscope open"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(package->out, parts[i]);

    /* The caches belong to all packages, and dpkg's triggers make them. */
    assert_false(g_file_test(scratch_path("root/usr/share/mime/mime.cache"), G_FILE_TEST_EXISTS));
    assert_false(g_file_test(scratch_path("root/usr/share/applications/mimeinfo.cache"),
                             G_FILE_TEST_EXISTS));
    /* gio passes over a launcher whose program is missing. */
    g_autoptr(Program) moved = tool("sed", "-i", "s|/usr/bin/loopscope|true|",
                                    "root/usr/share/applications/loopscope.desktop");
    assert_status(moved, 0);
    add_other_apps(scratch_path("root/usr/share"));
    assert_offered_but_no_default(scratch_path("data"), scratch_path("root/usr/share"));
}

static void settings_come_back_and_nonsense_takes_the_default(G_GNUC_UNUSED void **state) {
    assert_true(settings_save(&(Settings){900, 500, 1.25, true, .show_notes = true}, NULL));
    Settings saved = settings_load();
    assert_true(saved.width == 900 && saved.height == 500 && saved.scale == 1.25);
    assert_true(saved.light_theme);

    scratch_write("config/loopscope/settings.ini", "[window]\nwidth=-4\nheight=600\nscale=nan\n");
    Settings mended = settings_load();
    assert_true(mended.width == 1280 && mended.height == 600 && mended.scale == 1);
    assert_false(mended.light_theme);
}

int main(void) {
    g_setenv("XDG_CONFIG_HOME", scratch_path("config"), TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesson_runs_from_the_prefix_and_not_the_checkout),
        cmocka_unit_test(the_launcher_and_the_metadata_are_valid),
        cmocka_unit_test(it_is_offered_for_pages_and_scripts_and_is_no_default),
        cmocka_unit_test(each_action_of_the_launcher_names_a_lesson),
        cmocka_unit_test(the_manual_page_has_the_options_and_the_statuses),
        cmocka_unit_test(bash_completes_commands_options_lessons_and_files),
        cmocka_unit_test(the_package_depends_on_the_engine_and_the_fonts),
        cmocka_unit_test(settings_come_back_and_nonsense_takes_the_default),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
