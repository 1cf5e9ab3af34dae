/* The app as a launcher starts it, with no terminal. */
#include "app/tests/desktop.h"

#include <signal.h>

enum { WHITE = 0xFFFFFF };

/* Whether there is ink on the dialog's white ground, in its upper half and so above its button. */
static bool shows_words(void) {
    Region dialog = {0};
    if (!screen_find(WHOLE_SCREEN, WHITE, &dialog.x, &dialog.y))
        return false;
    dialog.width = screen_count((Region){0, dialog.y, SCREEN_WIDTH, 1}, WHITE);
    dialog.height = screen_count((Region){dialog.x, 0, 1, SCREEN_HEIGHT}, WHITE) / 2;
    return screen_count(dialog, WHITE) < dialog.width * dialog.height - 500;
}

static void a_file_that_cannot_be_read_is_told_in_a_dialog(G_GNUC_UNUSED void **state) {
    scratch_write("صفحه.js", "'caf\xE9'");
    g_autoptr(Program) app = desktop_open("open", "--error-dialog", "صفحه.js");
    desktop_wait_for_title("loopscope: error");
    WAIT_UNTIL(shows_words());
    xdotool("key", "Return");
    assert_status(program_wait(app), 2);
}

static void the_dialog_needs_no_opengl_3(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = program_start(
        &(ProgramSetup){.args = ARGS("open", "--error-dialog"),
                        .environment = ARGS(desktop_display(), "MESA_GL_VERSION_OVERRIDE=2.1")});
    WAIT_UNTIL(screen_count(WHOLE_SCREEN, WHITE) > 0);
    kill(app->pid, SIGTERM);
    assert_contains(program_wait(app)->err, "cannot draw with OpenGL 3.3");
}

static void with_no_display_no_dialog_waits(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = loopscope("open", "--error-dialog", "missing.js");
    assert_status(app, 2);
}

static void wayland_gets_the_launchers_name_as_the_app_id(G_GNUC_UNUSED void **state) {
    const char *program = LOOPSCOPE_PROGRAM;
    g_autoptr(Program) app =
        program_run(.program = SOURCE_DIR "/app/tests/with-vsync.sh",
                    .args = ARGS("60", "env", "WAYLAND_DEBUG=1", program, "crunch", "--for", "1"));
    assert_status(app, 0);
    assert_contains(app->err, "set_app_id(\"loopscope\")");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_cannot_be_read_is_told_in_a_dialog),
        cmocka_unit_test(the_dialog_needs_no_opengl_3),
        cmocka_unit_test(with_no_display_no_dialog_waits),
        cmocka_unit_test(wayland_gets_the_launchers_name_as_the_app_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
