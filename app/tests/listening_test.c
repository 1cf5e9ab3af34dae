/* A script's server, as a client outside the page finds it. */
#include "app/tests/loopback_client.h"
#include "app/tests/program.h"

#include "app/page/child.h"
#include "app/page/installation.h"
#include "app/page/page_process.h"
#include "engine/trace/trace.h"

#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define SERVER(handler) "require('net').createServer((socket) => {" handler "}).listen(0);"

static PageProcess *start(const char *script) {
    Target *target = target_from_file(scratch_write("server.cjs", script), NULL);
    PageProcess *page = page_process_start(&(PageOptions){.target = target}, NULL);
    assert_non_null(page);
    target_free(target);
    return page;
}

/* The newest record of this type and kind, and how many there are. */
static const TraceEntry *find(PageProcess *page, RecordType type, unsigned kind, size_t *count) {
    while (page_process_poll(page) && !page_process_ended(page))
        continue;
    const Trace *trace = page_process_trace(page);
    const TraceEntry *found = NULL;
    size_t total = 0;
    for (size_t i = trace_first(trace); i < trace_count(trace); i++) {
        const TraceEntry *entry = trace_entry(trace, i);
        bool matches = entry->record.type == type && entry->record.kind == kind;
        found = matches ? entry : found;
        total += matches;
    }
    if (count)
        *count = total;
    return found;
}

static size_t count_of(PageProcess *page, RecordType type, unsigned kind) {
    size_t count = 0;
    find(page, type, kind, &count);
    return count;
}

static uint16_t port_of(PageProcess *page) {
    WAIT_UNTIL(count_of(page, RECORD_SERVER, SERVER_LISTENS));
    return find(page, RECORD_SERVER, SERVER_LISTENS, NULL)->record.port;
}

static const char *line_number(PageProcess *page, size_t number) {
    WAIT_UNTIL(count_of(page, RECORD_CONSOLE, CONSOLE_LOG) >= number);
    return find(page, RECORD_CONSOLE, CONSOLE_LOG, NULL)->data;
}

/* A page whose records nobody reads would soon stand still. */
static bool has_heard(PageProcess *page, int client, short what) {
    page_process_poll(page);
    return poll(&(struct pollfd){client, .events = what}, 1, 0) == 1;
}

static bool is_listed_as_loopback(uint16_t port) {
    g_autofree char *table = NULL;
    g_file_get_contents("/proc/net/tcp", &table, NULL, NULL);
    g_autofree char *row = g_strdup_printf("%08X:%04X 00000000:0000 0A", g_htonl(0x7f000001), port);
    return table && strstr(table, row);
}

static void it_listens_on_loopback_alone_and_stop_frees_the_port(G_GNUC_UNUSED void **state) {
    PageProcess *page = start("require('net').createServer((socket) => socket.pipe(socket))"
                              ".listen(0, '0.0.0.0', () => console.log('up'));");
    uint16_t port = port_of(page);
    assert_true(is_listed_as_loopback(port));
    line_number(page, 1);
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u, for this machine alone", port);
    assert_contains(find(page, RECORD_PROBLEM, PROBLEM_WARNING, NULL)->data, address);

    int client = loopback_connect(port);
    loopback_send(client, "hello");
    shutdown(client, SHUT_WR);
    g_autofree char *echo = loopback_read_all(client);
    assert_string_equal(echo, "hello");

    page_process_stop(page);
    assert_false(is_listed_as_loopback(port));
    page_process_free(page);

    g_autofree char *again = g_strdup_printf("require('net').createServer().listen(%u);", port);
    page = start(again);
    assert_int_equal(port_of(page), port);
    page_process_free(page);
    assert_false(is_listed_as_loopback(port));
}

/* The freeze lasts until the test has seen every connection wait, and made a file to say so. */
static void a_thousand_wait_in_view_through_a_freeze(G_GNUC_UNUSED void **state) {
    enum { CLIENTS = 1000 };
    PageProcess *page = start(SERVER(
        "socket.on('data', (text) => socket.end(text));") "while "
                                                          "(!require('fs').existsSync('thaw'));");
    uint16_t port = port_of(page);
    int clients[CLIENTS];
    char name[16];
    for (int i = 0; i < CLIENTS; i++) {
        g_snprintf(name, sizeof name, "%d", i);
        loopback_send(clients[i] = loopback_connect(port), name);
    }
    WAIT_UNTIL(count_of(page, RECORD_QUEUED, JOB_ACCEPT) == CLIENTS);
    assert_int_equal(count_of(page, RECORD_BEGIN, JOB_ACCEPT), 0);
    scratch_write("thaw", "");
    for (int i = 0; i < CLIENTS; i++) {
        WAIT_UNTIL(has_heard(page, clients[i], POLLRDHUP));
        g_autofree char *answer = loopback_read_all(clients[i]);
        g_snprintf(name, sizeof name, "%d", i);
        assert_string_equal(answer, name);
    }
    page_process_free(page);
}

/* Both are read in one poll phase, where answers are gathered before they go to the app. */
static void an_answer_leaves_though_the_script_then_freezes(G_GNUC_UNUSED void **state) {
    PageProcess *page =
        start("const all = [];" SERVER("socket.on('data', () => { socket.write('!'); for (;;); });"
                                       "if (all.push(socket) === 2) setImmediate(() => {"
                                       "  console.log('both');"
                                       "  while (!require('fs').existsSync('sent'));"
                                       "});"));
    int clients[] = {loopback_connect(port_of(page)), loopback_connect(port_of(page))};
    line_number(page, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(clients); i++) {
        loopback_send(clients[i], "?");
        WAIT_UNTIL(count_of(page, RECORD_QUEUED, JOB_READ) > i);
    }
    scratch_write("sent", "");
    WAIT_UNTIL(has_heard(page, clients[0], POLLIN) || has_heard(page, clients[1], POLLIN));
    assert_false(page_process_ended(page));
    close(clients[0]);
    close(clients[1]);
    page_process_free(page);
}

static void a_client_that_never_reads_holds_the_writer_up(G_GNUC_UNUSED void **state) {
    PageProcess *page = start(SERVER("let megabytes = 0;"
                                     "const more = (error) => error || ++megabytes > 200 || "
                                     "socket.write(Buffer.alloc(1 << 20), more);"
                                     "socket.setTimeout(100).once('timeout', () => "
                                     "console.log(megabytes < 100 ? 'held' : 'all taken'));"
                                     "socket.on('error', (error) => console.log(error.code));"
                                     "more();"));
    int client = loopback_connect(port_of(page));
    assert_string_equal(line_number(page, 1), "held");
    WAIT_UNTIL(has_heard(page, client, POLLIN));
    close(client);
    assert_string_equal(line_number(page, 2), "ECONNRESET");
    page_process_free(page);
}

static void a_large_answer_arrives_whole_though_the_script_ends(G_GNUC_UNUSED void **state) {
    enum { SIZE = 12 << 20 };
    g_autofree char *script =
        g_strdup_printf(SERVER("socket.write(Buffer.alloc(%d, 'x'), () => process.exit());"), SIZE);
    PageProcess *page = start(script);
    g_autofree char *answer = loopback_read_all(loopback_connect(port_of(page)));
    assert_int_equal(strspn(answer, "x"), SIZE);
    page_process_free(page);
}

static void requests_from_outside_are_kept_for_steps(G_GNUC_UNUSED void **state) {
    PageProcess *page = start("require('http').createServer((_, res) => res.end()).listen(0);");
    int client = loopback_connect(port_of(page));
    g_autofree char *requests =
        g_strdup_printf("GET /a?b HTTP/1.1\r\nHost: x\r\n\r\n"
                        "POST /long HTTP/1.1\r\nHost: x\r\nContent-Length: 300\r\n\r\n%300s"
                        "POST /c HTTP/1.0\r\nContent-Length: 3\r\n\r\nd e",
                        "");
    loopback_send(client, requests);
    g_free(loopback_read_all(client));
    page_process_stop(page);
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(ScriptedInput));
    page_process_take_visits(page, kept);
    const ScriptedInput *inputs = (const ScriptedInput *)kept->data;
    assert_int_equal(kept->len, 2);
    assert_string_equal(inputs[0].event.text, "GET /a?b");
    assert_string_equal(inputs[1].event.text, "POST /c d e");
    assert_in_range(inputs[1].time, 1, page_process_now(page));
    page_process_free(page);
}

static void a_port_in_use_matters_only_on_the_real_clock(G_GNUC_UNUSED void **state) {
    uint16_t port = 0;
    int holder = loopback_listen(&port);
    g_autofree char *script =
        g_strdup_printf("require('net').createServer().listen(%u, () => console.log('up'))"
                        ".on('error', (error) => console.log(error.code));"
                        "process.on('exit', () => console.log('exit'));",
                        port);
    const char *path = scratch_write("taken.cjs", script);
    g_autoptr(Program) real = loopscope("run", path);
    assert_string_equal(real->out, "EADDRINUSE\nexit\n");
    g_autoptr(Program) virtual = loopscope("run", "--clock", "virtual", path);
    assert_status(virtual, 0);
    assert_string_equal(virtual->out, "up\n");
    assert_contains(virtual->err, "nothing can reach it on the virtual clock");
    close(holder);
}

static void a_page_beside_another_on_its_port_still_serves(G_GNUC_UNUSED void **state) {
    PageProcess *first = start(SERVER("socket.end('first');"));
    uint16_t port = port_of(first);
    g_autofree char *script = g_strdup_printf(
        "const http = require('http');"
        "http.createServer((req, res) => res.end(console.log(req.url))).listen(%u);"
        "http.createServer().on('error', (error) => console.log(error.code)).listen(%u);",
        port, port);
    PageProcess *second = start(script);
    assert_int_equal(port_of(second), port);
    assert_string_equal(line_number(second, 1), "EADDRINUSE");
    assert_contains(find(second, RECORD_PROBLEM, PROBLEM_WARNING, NULL)->data, "The other page");
    page_process_send_input(second, &(InputEvent){.type = INPUT_REQUEST, .text = "GET /box"});
    assert_string_equal(line_number(second, 2), "/box");
    page_process_free(second);

    g_autofree char *answer = loopback_read_all(loopback_connect(port));
    assert_string_equal(answer, "first");
    page_process_free(first);
}

static void a_socket_reaches_no_server_but_the_scripts_own(G_GNUC_UNUSED void **state) {
    uint16_t port = 0;
    int other = loopback_listen(&port);
    g_autofree char *script = g_strdup_printf(
        "require('net').connect(%u, '127.0.0.1').on('error', (error) => console.log(error.code));",
        port);
    g_autoptr(Program) run = loopscope("run", scratch_write("client.cjs", script));
    assert_string_equal(run->out, "ECONNREFUSED\n");
    assert_contains(run->err, "connects only to the script's own servers");
    close(other);
}

int main(void) {
    installation_use_program(LOOPSCOPE_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_listens_on_loopback_alone_and_stop_frees_the_port),
        cmocka_unit_test(a_thousand_wait_in_view_through_a_freeze),
        cmocka_unit_test(an_answer_leaves_though_the_script_then_freezes),
        cmocka_unit_test(a_client_that_never_reads_holds_the_writer_up),
        cmocka_unit_test(a_large_answer_arrives_whole_though_the_script_ends),
        cmocka_unit_test(requests_from_outside_are_kept_for_steps),
        cmocka_unit_test(a_port_in_use_matters_only_on_the_real_clock),
        cmocka_unit_test(a_page_beside_another_on_its_port_still_serves),
        cmocka_unit_test(a_socket_reaches_no_server_but_the_scripts_own),
    };
    int status = cmocka_run_group_tests(tests, NULL, NULL);
    children_finish();
    return status;
}
