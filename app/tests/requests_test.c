/* Requests from --request, the window's box and a lesson, and what is said of them. */
#include "app/tests/desktop.h"
#include "app/tests/places.h"
#include "app/views/panels/server.h"
#include "app/views/panels/theme.h"

#include <jansson.h>

static const char *const clocks[] = {"virtual", "real"};

static const char *write_server(const char *more) {
    g_autofree char *script = g_strconcat(
        "const server = require('http').createServer({ maxHeaderSize: 200 }, (req, res) => {\n"
        "  if (req.url === '/never') return;\n"
        "  if (req.url === '/packed') return res.end(require('zlib').gzipSync('text'));\n"
        "  if (req.url === '/slow') for (const end = Date.now() + 300; Date.now() < end;);\n"
        "  res.write(`${req.method} ${req.headers['content-type']} `);\n"
        "  req.pipe(res);\n"
        "}).listen(0, '127.0.0.1');\n",
        more, NULL);
    return scratch_write("server.js", script);
}

static void assert_matches(const char *text, const char *pattern) {
    if (!g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))
        fail_msg("no %s in: %s", pattern, text);
}

static void a_run_ends_when_its_requests_are_over(G_GNUC_UNUSED void **state) {
    const char *path = write_server("setInterval(() => {}, 7).unref();");
    for (size_t i = 0; i < G_N_ELEMENTS(clocks); i++) {
        g_autoptr(Program) run = loopscope("run", path, "--clock", clocks[i], "--request",
                                           "PUT /b {\"to\": \"a@b\"}@50", "--request", "/a@0");
        assert_status(run, 0);
        assert_matches(run->err, "^GET /a → 200 in .*: GET undefined$");
        assert_matches(run->err, "^PUT /b → 200 in .*: PUT application/json {\"to\": \"a@b\"}$");
    }
}

static void timers_without_a_ref_run_until_then(G_GNUC_UNUSED void **state) {
    const char *path = write_server("setInterval(() => console.log('tick'), 1000).unref();"
                                    "setTimeout(() => console.log('last'), 3500).unref();");
    g_autoptr(Program) run = loopscope("run", path, "--clock", "virtual", "--request", "/@2500");
    assert_string_equal(run->out, "tick\ntick\ntick\nlast\n");
}

static void a_server_that_nothing_can_reach_ends_its_run(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("run", write_server(""), "--host", "node", "--clock", "virtual");
    assert_status(run, 0);
    assert_contains(run->err, "nothing can reach it on the virtual clock");
}

static void so_does_a_handler_that_never_answers(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("run", write_server(""), "--clock", "virtual", "--request", "/never@0");
    assert_status(run, 0);
    assert_contains(run->err, "GET /never → no answer: the run ended after it had been open");
}

static void a_refused_request_shows_the_status_that_it_got(G_GNUC_UNUSED void **state) {
    g_autofree char *request = g_strdup_printf("/%0200d@0", 0);
    g_autoptr(Program) run =
        loopscope("run", write_server(""), "--clock", "virtual", "--request", request);
    assert_matches(run->err, "^GET /0+ → 431 in ");
}

static void a_body_that_is_no_text_is_not_shown(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("run", write_server(""), "--clock", "virtual", "--request", "/packed@0");
    assert_matches(run->err, "^GET /packed → 200 in [^:]*s$");
}

static void measure_names_the_line_that_kept_a_request_waiting(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("measure", write_server(""), "--json", "--clock", "virtual",
                                       "--request", "/slow@100", "--request", "/quick@200");
    assert_status(run, 0);
    json_t *report = json_loads(run->out, 0, NULL);
    const char *path = NULL, *source = NULL;
    int status = 0;
    double wait = 0, duration = 0;
    json_t *quick = json_array_get(json_object_get(report, "requests"), 1);
    assert_int_equal(json_unpack(quick, "{s:s, s:i, s:F, s:F, s:s}", "path", &path, "status",
                                 &status, "wait_ms", &wait, "duration_ms", &duration, "source",
                                 &source),
                     0);
    assert_string_equal(path, "/quick");
    assert_int_equal(status, 200);
    assert_string_equal(source, "server.js:4");
    assert_true(wait >= 195 && duration >= wait);
    json_decref(report);
}

static void a_request_that_cannot_be_sent_says_why(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("quiet.js", "");
    g_autoptr(Program) unheard = loopscope("run", path, "--request", "/@0");
    assert_contains(unheard->err, "No HTTP server listened");
    const char *nested =
        scratch_write("nested.js", "const { Worker, isMainThread } = require('worker_threads');"
                                   "if (isMainThread) new Worker(__filename);"
                                   "else require('http').createServer().listen(0, '127.0.0.1');");
    g_autoptr(Program) in_worker = loopscope("run", nested, "--request", "/@0");
    assert_contains(in_worker->err, "No HTTP server listened outside a worker");
    g_autoptr(Program) misspelt = loopscope("run", path, "--request", "users@0");
    assert_status(misspelt, 2);
    assert_contains(misspelt->err, "'/path' or 'POST /path body', not 'users'");
    g_autoptr(Program) browser = loopscope("run", path, "--host", "browser", "--request", "/@0");
    assert_status(browser, 2);
    assert_contains(browser->err, "needs a server that runs in Node");
}

static void a_response_says_that_it_has_no_stream(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("run", scratch_write("body.cjs", "new Response('a').body.getReader();"));
    assert_contains(run->err, "Response.body does not exist in loopscope");
}

static void the_box_sends_a_burst_that_waits_in_view(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write(
        "frozen.cjs", "let count = 0;"
                      "require('http').createServer((req, res) => {"
                      "  console.log(++count, req.method, req.url);"
                      "  if (req.url === '/freeze') while (!require('fs').existsSync('thaw'));"
                      "  res.end();"
                      "}).listen(0, '127.0.0.1');");
    g_autoptr(Program) app = desktop_open(path);
    Region field = on_screen(control(ACTION_WRITE_REQUEST));
    desktop_click(field);
    xdotool("type", "put /freeze");
    xdotool("key", "Return");
    program_wait_for_output(app, "1 PUT /freeze\n");
    desktop_click(on_screen(control(ACTION_SEND_REQUEST, REQUEST_BURST)));
    /* Only the badge of a request that waits is filled with red. */
    Region badges = {field.x, field.y + field.height, 80, 200};
    WAIT_UNTIL(screen_count(badges, theme_get(false)->bad >> 8) > 500);
    scratch_write("thaw", "");
    program_wait_for_output(app, "11 PUT /freeze\n");
    WAIT_UNTIL(screen_count(badges, theme_get(false)->bad >> 8) == 0);
    desktop_quit(app);
}

static void start_plays_a_lessons_requests(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open("slow-handler/blocking");
    desktop_click(on_screen(control(ACTION_PLAY_REQUESTS)));
    program_wait_for_output(app, "answered /report\nanswered /ping\nanswered /ping\n"
                                 "answered /ping\nanswered /ping\n");
    desktop_quit(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_ends_when_its_requests_are_over),
        cmocka_unit_test(timers_without_a_ref_run_until_then),
        cmocka_unit_test(a_server_that_nothing_can_reach_ends_its_run),
        cmocka_unit_test(so_does_a_handler_that_never_answers),
        cmocka_unit_test(a_refused_request_shows_the_status_that_it_got),
        cmocka_unit_test(a_body_that_is_no_text_is_not_shown),
        cmocka_unit_test(measure_names_the_line_that_kept_a_request_waiting),
        cmocka_unit_test(a_request_that_cannot_be_sent_says_why),
        cmocka_unit_test(a_response_says_that_it_has_no_stream),
        cmocka_unit_test(the_box_sends_a_burst_that_waits_in_view),
        cmocka_unit_test(start_plays_a_lessons_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
