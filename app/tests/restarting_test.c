/* Each run of a server in the window gets the port of the run before. The window runs in the test's
   own process. */
#include "app/cli/parse.h"
#include "app/page/installation.h"
#include "app/tests/desktop.h"
#include "app/tests/loopback_client.h"
#include "app/window/window.h"
#include "engine/trace/request_log.h"

#include <string.h>
#include <unistd.h>

static bool listens(Window *window) {
    window_redraw(window);
    window_turn(window);
    assert_false(page_process_ended(window->pages[0].process));
    const Trace *trace = window->scene.panes[0].trace;
    return request_log_server(trace_requests(trace), trace_now(trace)) != NULL;
}

static void assert_is_first_client(Window *window, uint16_t port) {
    WAIT_UNTIL(listens(window));
    g_autofree char *answer = loopback_read_all(loopback_connect(port));
    assert_string_equal(answer, "client 1");
}

static void a_frozen_server_makes_way_for_the_next(G_GNUC_UNUSED void **state) {
    uint16_t port = 0;
    close(loopback_listen(&port));
    g_autofree char *script =
        g_strdup_printf("let clients = 0;"
                        "require('net').createServer((socket) => {"
                        "  socket.end(`client ${++clients}`, () => { for (;;); });"
                        "}).listen(%u);",
                        port);
    char *words[] = {"loopscope", "--clock=real", (char *)scratch_write("server.cjs", script),
                     NULL};
    Options options;
    assert_true(options_parse(&options, 3, words, NULL));
    Window *window = window_new(&options, NULL);
    for (int opened = 0; opened < 2; opened++) {
        window_open_targets(window, (Target *[]){target_copy(options_target(&options, 0))}, 1);
        assert_is_first_client(window, port);
        window_restart(window, 0);
        assert_is_first_client(window, port);
    }
    window_free(window);
    options_clear(&options);
    assert_int_equal(loopback_connect(port), -1);
}

int main(void) {
    g_setenv("DISPLAY", strchr(desktop_display(), ':'), TRUE);
    g_setenv("SDL_VIDEODRIVER", "x11", TRUE);
    g_setenv("XDG_CONFIG_HOME", scratch_path("config"), TRUE);
    g_setenv("XDG_DATA_HOME", scratch_path("data"), TRUE);
    installation_use_program(LOOPSCOPE_PROGRAM);
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_frozen_server_makes_way_for_the_next)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
