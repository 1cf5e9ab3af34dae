/* --allow-net, as a user meets it. In a program, HERE and THERE stand for two servers' origins. */
#include "app/tests/program.h"
#include "app/tests/web_server.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <unistd.h>

static WebServer *here, *there;

static const char *write_program(const char *name, const char *text) {
    g_autoptr(GString) program = g_string_new(text);
    g_string_replace(program, "THERE", web_server_origin(there), 0);
    g_string_replace(program, "HERE", web_server_origin(here), 0);
    return scratch_write(name, program->str);
}

static void assert_log(WebServer *server, const char *expected) {
    g_autofree char *log = web_server_take_log(server);
    assert_string_equal(log, expected);
}

static void assert_prints(const char *name, const char *text, const char *expected) {
    const char *path = write_program(name, text);
    for (int is_real = 0; is_real < 2; is_real++) {
        g_autoptr(Program) run = loopscope("run", "--allow-net=127.0.0.1", "--clock",
                                           is_real ? "real" : "virtual", path);
        assert_status(run, 0);
        assert_string_equal(run->out, expected);
    }
    g_free(web_server_take_log(here));
}

static void without_the_option_nothing_is_sent(G_GNUC_UNUSED void **state) {
    const char *programs[] = {
        write_program("closed.html",
                      "<link rel=stylesheet href=HERE/echo><img src=HERE/echo>"
                      "<script src=HERE/echo></script><script>"
                      "import('HERE/echo').catch(() => {});"
                      "const x = new XMLHttpRequest; x.open('GET', 'HERE/echo'); x.send();"
                      "fetch('HERE/echo').catch((e) => console.log(e.name))</script>"),
        write_program("closed.cjs", "require('http').get('HERE/echo').on('error', () => {});"
                                    "fetch('HERE/echo').catch((e) => console.log(e.name))")};
    g_autofree char *advice =
        g_strconcat("run with --allow-net=", web_server_origin(here) + 7, "\n", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autoptr(Program) run = loopscope("run", programs[i]);
        assert_string_equal(run->out, "TypeError\n");
        assert_contains(run->err, advice);
    }
    assert_log(here, "");
}

static void a_redirect_is_held_to_the_list(G_GNUC_UNUSED void **state) {
    g_autofree char *option = g_strconcat("--allow-net=", web_server_origin(here) + 7, NULL);
    g_autofree char *to_file =
        g_strdup_printf("for (const path of ['THERE/echo', 'file://%s', ''])"
                        "  await fetch('HERE/302/' + path).catch((e) => console.log(e.message));",
                        scratch_write("private.txt", "private"));
    g_autoptr(Program) run = loopscope("run", option, write_program("led.mjs", to_file));
    assert_non_null(strstr(run->out, "may not reach 127.0.0.1"));
    assert_non_null(strstr(run->out, "speaks only http and https"));
    assert_non_null(strstr(run->out, "redirects more than 20 times"));
    assert_log(there, "");
    g_free(web_server_take_log(here));
}

static void what_is_not_to_be_sent_says_why(G_GNUC_UNUSED void **state) {
    const char *page = write_program(
        "unsent.html",
        "<script type=text/plain src=HERE/echo></script><script type=module>"
        "for (const [url, method] of [['HERE/echo', ''], ['HERE/echo', 'trace'],"
        "  ['HERE/echo', 'GET / HTTP/1.1\\r\\n'], ['HERE/echo'.replace('//', '//me:secret@')],"
        "  ['/save', 'POST'], ['HERE/echo'.replace('http', 'ftp')]])"
        "  await fetch(url, { method }).catch((e) => console.log(e.message))</script>");
    g_autoptr(Program) run = loopscope("run", "--allow-net=127.0.0.1", page);
    for (const char *const *words =
             ARGS("'' is not a valid HTTP method", "method is unsupported", "\n' is not a valid",
                  "includes credentials", "Give a server's whole URL", "cannot be downloaded");
         *words; words++)
        assert_contains(run->out, *words);
    assert_log(here, "");
}

static void a_url_keeps_its_escapes(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("run", "--allow-net=127.0.0.1",
                                       write_program("signed.js", "fetch('HERE/echo/%7e?%41%2f')"));
    assert_status(run, 0);
    assert_log(here, "GET /echo/%7e?%41%2f\n");
}

static Program *run_with_proxy(const char *origin, const char *text) {
    g_autofree char *proxy = g_strconcat("http_proxy=", origin, NULL);
    return program_run(.args = ARGS("run", "--allow-net=a.test,127.0.0.1",
                                    write_program("proxied.mjs", text)),
                       .environment = ARGS(proxy, "no_proxy", "NO_PROXY"));
}

/* Through a proxy no name is looked up. */
static void a_proxy_serves_only_allowed_hosts(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = run_with_proxy(
        web_server_origin(there),
        "for (const url of ['http://A.test/x', 'http://b.test/', 'http://a.test./', 'HERE/echo'])"
        "  await fetch(url, { redirect: 'manual' }).catch(() => {})");
    assert_contains(run->err, "may not reach b.test");
    assert_log(there, "GET http://a.test/x\n");
    assert_log(here, "GET /echo\n");
}

static void a_dead_proxy_is_not_blamed_on_the_host(G_GNUC_UNUSED void **state) {
    /* A port of this test's own, where nothing listens. */
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, size), 0);
    getsockname(fd, (struct sockaddr *)&address, &size);
    g_autofree char *origin = g_strdup_printf("http://127.0.0.1:%d", ntohs(address.sin_port));
    g_autoptr(Program) run = run_with_proxy(origin, "await fetch('http://a.test/')");
    close(fd);
    assert_contains(run->err, "127.0.0.1");
    assert_null(strstr(run->err, "a.test refused"));
}

static void https_needs_a_certificate_that_is_trusted(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) maker =
        program_run(.program = "openssl",
                    .args =
                        ARGS("req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt",
                             "ec_paramgen_curve:P-256", "-keyout", "key.pem", "-out", "server.pem",
                             "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"));
    assert_status(maker, 0);
    G_GNUC_UNUSED g_autoptr(Program) server = program_start(&(ProgramSetup){
        .program = "sh",
        .args = ARGS("-c", "exec openssl s_server -www -key key.pem -accept 127.0.0.1:0 >said")});
    g_autofree char *said = NULL;
    WAIT_UNTIL((g_free(said), g_file_get_contents(scratch_path("said"), &said, NULL, NULL)) &&
               g_regex_match_simple("ACCEPT .*\\n", said, 0, 0));
    g_autofree char *text =
        g_strdup_printf("for (const host of ['127.0.0.1', 'localhost'])"
                        "  console.log(await fetch(`https://${host}:%ld/`).then((r) => r.status,"
                        "    (e) => /certificate/.test(e.message) ? 'distrusted' : e.message))",
                        strtol(strrchr(said, ':') + 1, NULL, 10));
    const char *const *args =
        ARGS("run", "--allow-net=127.0.0.1,localhost", scratch_write("secure.mjs", text));
    g_autoptr(Program) stranger = program_run(.args = args);
    assert_string_equal(stranger->out, "distrusted\ndistrusted\n");
    g_autoptr(Program) known =
        program_run(.args = args, .environment = ARGS("SSL_CERT_FILE=server.pem"));
    assert_string_equal(known->out, "200\ndistrusted\n");
}

static void a_wrong_list_is_a_usage_error(G_GNUC_UNUSED void **state) {
    const char *options[] = {"--allow-net=", "--allow-net=a,", "--allow-net=http://a",
                             "--allow-net=*.a"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autoptr(Program) run = loopscope("run", options[i], scratch_write("empty.js", "0"));
        assert_status(run, 2);
        assert_non_null(strstr(run->err, "--allow-net: expected"));
    }
}

static void fetch_and_xhr_send_and_receive(G_GNUC_UNUSED void **state) {
    assert_prints(
        "fetch.mjs",
        "const show = async (path, init) => { const r = await fetch('HERE' + path, init);"
        "  console.log(r.status, r.redirected, r.headers.get('x-served'), await r.text()); };"
        "const post = { method: 'POST', body: 'é', headers: { 'X-Test': 'yes' } };"
        "await show('/echo', post); await show('/302//echo', post); await show('/307//echo', post);"
        "await show('/echo', { method: 'PUT', body: new URLSearchParams({ a: 'b c' }) });"
        "console.log((await fetch('HERE/file/none')).status);"
        "await fetch('HERE/hang', { signal: AbortSignal.timeout(20) }).catch((e) => "
        "console.log(e.name));"
        "for (const isAsync of [false, true]) {"
        "  const x = new XMLHttpRequest; x.open('POST', 'HERE/echo', isAsync);"
        "  x.setRequestHeader('x-test', isAsync); x.onload = () => console.log(x.responseText); "
        "x.send('q'); }",
        "200 false a, b POST yes é\n200 true a, b GET yes\n200 true a, b POST yes é\n"
        "200 false a, b PUT - a=b+c\n404\nTimeoutError\nPOST false q\nPOST true q\n");
}

static void a_page_downloads_its_parts(G_GNUC_UNUSED void **state) {
    scratch_write("cdn/lib.js", "var lib = 1");
    scratch_write("cdn/look.css", "p { color: rgb(1, 2, 3) }");
    scratch_write("cdn/a.mjs", "export { b } from './b.mjs'");
    scratch_write("cdn/b.mjs", "export const b = 2");
    scratch_write("cdn/late.js", "console.log('late')");
    g_autofree char *image = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(CASES_DIR "/browser/_flag.png", &image, &size, NULL));
    scratch_write_bytes("cdn/flag.png", image, size);
    assert_prints(
        "parts.html",
        "<link rel=stylesheet href=HERE/file/cdn/look.css><script src=HERE/file/cdn/lib.js>"
        "</script><script async src=HERE/file/cdn/late.js></script>"
        "<p id=p><img id=flag src=HERE/file/cdn/flag.png><script>onload = async () => {"
        "const { b } = await import('HERE/302//file/cdn/a.mjs');"
        "console.log(lib, b, getComputedStyle(p).color, flag.naturalWidth) }</script>",
        "late\n1 2 rgb(1, 2, 3) 4\n");
}

/* The order is Node's. */
static void node_has_a_client(G_GNUC_UNUSED void **state) {
    assert_prints(
        "client.cjs",
        "const http = require('http'), say = (text) => () => console.log(text);"
        "require('dns').lookup('localhost', 4, (error, address) => { console.log(address);"
        "http.request('HERE/echo', { method: 'PUT', headers: { 'X-Test': 1 } }, (res) => {"
        "  setImmediate(say('immediate')); queueMicrotask(say('microtask'));"
        "  process.nextTick(say(res.statusCode));"
        "  res.on('data', (data) => console.log(`${data}`)).on('end', say('end'));"
        "  setImmediate(() => { const hung = http.get('HERE/hang', { timeout: 10 });"
        "    hung.on('timeout', () => hung.destroy()).on('error', (e) => console.log(e.code)); });"
        "}).end('body'); });",
        "127.0.0.1\n200\nPUT 1 body\nend\nmicrotask\nimmediate\nECONNRESET\n");
}

static void the_virtual_clock_waits_for_a_server(G_GNUC_UNUSED void **state) {
    assert_prints("race.js",
                  "const far = setTimeout(() => console.log('too late'), 19000);"
                  "setTimeout(() => console.log('timer'), 5);"
                  "fetch('HERE/slow/200').then(() => { clearTimeout(far);"
                  "  console.log(performance.now() >= 200); });",
                  "timer\ntrue\n");
}

static void a_page_may_end_with_requests_out(G_GNUC_UNUSED void **state) {
    write_program("waiter.js", "fetch('HERE/hang'); postMessage(0)");
    assert_prints("ends.js",
                  "const worker = new Worker('waiter.js');"
                  "worker.onmessage = () => { worker.terminate(); console.log('ended'); };",
                  "ended\n");
    assert_prints("exits.cjs", "fetch('HERE/hang'); setImmediate(() => process.exit())", "");
}

static void steps_tell_of_the_request(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("explain", "--allow-net",
                  write_program("told.js", "fetch('HERE/slow/50').then(() => console.log(1))"));
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *told = g_regex_replace_literal(spaces, run->out, -1, 0, " ", 0, NULL);
    assert_non_null(strstr(told, "sends a request, which travels outside the event loop"));
    assert_non_null(strstr(told, "waiting for the network"));
    g_free(web_server_take_log(here));
}

int main(void) {
    here = web_server_start();
    there = web_server_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_the_option_nothing_is_sent),
        cmocka_unit_test(a_redirect_is_held_to_the_list),
        cmocka_unit_test(what_is_not_to_be_sent_says_why),
        cmocka_unit_test(a_url_keeps_its_escapes),
        cmocka_unit_test(a_proxy_serves_only_allowed_hosts),
        cmocka_unit_test(a_dead_proxy_is_not_blamed_on_the_host),
        cmocka_unit_test(https_needs_a_certificate_that_is_trusted),
        cmocka_unit_test(a_wrong_list_is_a_usage_error),
        cmocka_unit_test(fetch_and_xhr_send_and_receive),
        cmocka_unit_test(a_page_downloads_its_parts),
        cmocka_unit_test(node_has_a_client),
        cmocka_unit_test(the_virtual_clock_waits_for_a_server),
        cmocka_unit_test(steps_tell_of_the_request),
        cmocka_unit_test(a_page_may_end_with_requests_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
