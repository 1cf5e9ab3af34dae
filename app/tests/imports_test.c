/* The lint's check on the direction of imports. */
#include "app/tests/program.h"

static void assert_import(const char *file, const char *header, const char *complaint) {
    g_autofree char *text = g_strdup_printf("#include <glib.h>\n#include \"%s\"\n", header);
    scratch_write(file, text);
    g_autoptr(Program) run =
        program_run(.program = "awk", .args = ARGS("-f", (SOURCE_DIR "/.ci/imports.awk"),
                                                   (SOURCE_DIR "/.ci/layers"), file));
    assert_status(run, complaint != NULL);
    assert_contains(run->out, complaint ? complaint : "");
}

static void a_folder_imports_only_itself_and_those_below(G_GNUC_UNUSED void **state) {
    assert_import("app/cli/a.c", "engine/base/nanos.h", NULL);
    assert_import("engine/render/css/a.c", "engine/render/layout/box.h", NULL);
    assert_import("engine/tests/a.c", "app/cli/commands.h", NULL);
    assert_import("app/window/a.c", "app/cli/commands.h",
                  "a.c:2: app/window may not import app/cli");
    assert_import("engine/web/a.c", "engine/node/node.h", "may not import engine/node");
    assert_import("engine/trace/a.c", "engine/trace/report/report.h", "may not import");
    assert_import("app/new/a.c", "engine/base/nanos.h", "app/new/a.c is in no folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_imports_only_itself_and_those_below)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
