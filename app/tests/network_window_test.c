/* The network in the real window: its question, and steps that send nothing again. */
#include "app/tests/live_screen.h"
#include "app/tests/web_server.h"

static WebServer *server, *other_server;

static void assert_log(const char *expected) {
    g_autofree char *log = web_server_take_log(server);
    assert_string_equal(log, expected);
}

static char *post_script(void) {
    return g_strdup_printf("fetch('%s/echo', { method: 'POST', body: Math.random() })"
                           ".then(() => console.log('saved'), () => console.log('refused'))",
                           web_server_origin(server));
}

static void it_asks_and_then_sends_once(G_GNUC_UNUSED void **state) {
    g_autofree char *script = post_script();
    g_autoptr(Program) app = desktop_open(scratch_write("post.js", script));
    Region allow = on_screen(control(ACTION_ALLOW_HOST, 1));
    assert_log("");
    desktop_click(allow);
    program_wait_for_output(app, "saved");
    WAIT_UNTIL(!is_on_screen(control(ACTION_ALLOW_HOST, 1)));
    desktop_quit(app);
    assert_log("POST /echo\n");
}

static void a_double_click_allows_one_server(G_GNUC_UNUSED void **state) {
    g_autofree char *script =
        g_strdup_printf("fetch('%s/echo').then(() => console.log('saved'), () => {});"
                        "fetch('%s/echo').catch(() => {})",
                        web_server_origin(server), web_server_origin(other_server));
    g_autoptr(Program) app = desktop_open(scratch_write("two.js", script));
    desktop_point_at(on_screen(control(ACTION_ALLOW_HOST, 1)));
    xdotool("click", "--repeat", "2", "--delay", "50", "1");
    program_wait_for_output(app, "saved");
    on_screen(control(ACTION_ALLOW_HOST, 1));
    desktop_quit(app);
    assert_log("GET /echo\n");
    assert_int_equal(web_server_count(other_server), 0);
}

static void one_answer_serves_both_hosts(G_GNUC_UNUSED void **state) {
    g_autofree char *script = post_script();
    g_autoptr(Program) app = desktop_open("--host", "both", scratch_write("post.js", script));
    desktop_click(on_screen(control(ACTION_ALLOW_HOST, 1)));
    WAIT_UNTIL(web_server_count(server) == 2);
    desktop_quit(app);
    assert_log("POST /echo\nPOST /echo\n");
}

static void a_declined_host_is_not_asked_about_again(G_GNUC_UNUSED void **state) {
    g_autofree char *script = post_script();
    g_autofree char *body = g_strdup_printf(
        "<button onclick=\"%s.then(() => console.log('again'))\"></button><script>%s</script>",
        script, script);
    g_autoptr(Program) app = desktop_open(page_with(body));
    desktop_click(on_screen(control(ACTION_ALLOW_HOST, 0)));
    WAIT_UNTIL(!is_on_screen(control(ACTION_ALLOW_HOST, 0)));
    desktop_click_color(PAGE, BUTTON);
    program_wait_for_output(app, "refused\nagain");
    assert_false(is_on_screen(control(ACTION_ALLOW_HOST, 0)));
    desktop_quit(app);
    assert_log("");
}

static void steps_do_not_post_again(G_GNUC_UNUSED void **state) {
    g_autofree char *script = post_script();
    g_autofree char *body = g_strdup_printf("<button onclick=\"%s\"></button>", script);
    g_autoptr(Program) app = desktop_open("--allow-net=127.0.0.1", page_with(body));
    desktop_click_color(PAGE, BUTTON);
    program_wait_for_output(app, "saved");
    desktop_click(on_screen(control(ACTION_SET_MODE, MODE_STEP)));
    WAIT_UNTIL(is_on_screen(control(ACTION_STEP_TIMELINE)) &&
               !is_on_screen(control(ACTION_STOP, .pane = EVERY_PANE)));
    desktop_quit(app);
    assert_log("POST /echo\n");
}

/* The request that hangs keeps the choice of a mode open for a while. */
static void steps_that_are_chosen_early_send_late_requests(G_GNUC_UNUSED void **state) {
    g_autofree char *script =
        g_strdup_printf("fetch('%s/hang'); setTimeout(() => fetch('%s/echo').then(() => "
                        "console.log('late')), 1600)",
                        web_server_origin(other_server), web_server_origin(server));
    g_autoptr(Program) app =
        desktop_open("--allow-net=127.0.0.1", scratch_write("late.js", script));
    on_screen(control(ACTION_BOTH_HOSTS)); /* It comes late, and moves the other buttons. */
    desktop_click(on_screen(control(ACTION_SET_MODE, MODE_STEP)));
    WAIT_UNTIL(web_server_count(server) == 1);
    desktop_quit(app);
    assert_log("GET /echo\n");
    g_free(web_server_take_log(other_server));
}

int main(void) {
    server = web_server_start();
    other_server = web_server_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_asks_and_then_sends_once),
        cmocka_unit_test(a_double_click_allows_one_server),
        cmocka_unit_test(one_answer_serves_both_hosts),
        cmocka_unit_test(a_declined_host_is_not_asked_about_again),
        cmocka_unit_test(steps_do_not_post_again),
        cmocka_unit_test(steps_that_are_chosen_early_send_late_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
