/* What the app does with a page's requests: checks, limits, and answers that runs share. */
#include "app/tests/program.h"
#include "app/tests/web_server.h"

#include "app/page/brevity.h"
#include "app/page/child.h"
#include "app/page/installation.h"
#include "app/page/network/network.h"
#include "app/page/network/transfer.h"
#include "engine/host/network.h"
#include "engine/trace/moment.h"

static WebServer *server;

/* HERE stands for the server's origin. */
static Target *program_of(const char *text) {
    g_autoptr(GString) program = g_string_new(text);
    g_string_replace(program, "HERE", web_server_origin(server), 0);
    return target_in_memory(scratch_path("program.js"), program->str);
}

static void assert_log(const char *expected) {
    g_autofree char *log = web_server_take_log(server);
    assert_string_equal(log, expected);
}

static char *output_of(const PageOptions *options) {
    g_autoptr(Trace) trace = NULL;
    assert_int_equal(page_run_to_end(options, &trace, NULL), 0);
    GString *output = g_string_new(NULL);
    for (size_t i = 0; i < trace_count(trace); i++)
        if (trace_entry(trace, i)->record.type == RECORD_CONSOLE)
            g_string_append_printf(output, "%s\n", (const char *)trace_entry(trace, i)->data);
    return g_string_free(output, false);
}

static void later_runs_get_the_first_answers_and_delays(G_GNUC_UNUSED void **state) {
    g_autoptr(Target) target = program_of(
        "(async () => { await fetch('HERE/slow/100'); console.log(performance.now() >= 100);"
        "for (const n of [1, 2]) console.log(await (await fetch('HERE/echo',"
        "  { method: 'POST', body: n + Math.random() })).text()); })()");
    PageOptions run = {target, .network = network_new("", true)};
    g_autofree char *first = output_of(&run);
    assert_true(g_str_has_prefix(first, "true\nPOST - 1."));
    assert_log("GET /slow/100\nPOST /echo\nPOST /echo\n");
    const RunInfo kinds[] = {{.clock = CLOCK_KIND_REAL},
                             {.clock = CLOCK_KIND_VIRTUAL, .trace_lines = true}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        run.run = kinds[i];
        g_autofree char *again = output_of(&run);
        assert_string_equal(again, first);
    }
    assert_log("");
    network_unref(run.network);
}

static void a_trial_sends_nothing(G_GNUC_UNUSED void **state) {
    g_autoptr(Target) target =
        program_of("fetch('HERE/echo', { method: 'POST' }).then(() => console.log('saved'))");
    PageOptions run = {target, .network = network_new("", true)};
    assert_false(page_is_brief(&run));
    assert_log("");
    g_free(output_of(&run));
    assert_log("POST /echo\n");
    assert_true(page_is_brief(&run));
    assert_log("");
    network_unref(run.network);
}

static void a_guessed_run_does_not_send_far_ahead(G_GNUC_UNUSED void **state) {
    g_autoptr(Target) target = program_of("fetch('HERE/echo').then(() => setTimeout(() =>"
                                          "  fetch('HERE/echo', { method: 'POST' }), 60000))");
    PageOptions run = {target, .run.clock = CLOCK_KIND_VIRTUAL, .run_for = 61 * SECOND,
                       .allowed_hosts = "", .sends_until = 30 * SECOND};
    g_free(output_of(&run));
    assert_log("GET /echo\n");
}

static bool has_request_in(PageProcess *page, QueueKind queue) {
    page_process_poll(page);
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, page_process_trace(page), NEVER);
    return moment->queues[queue].count && moment->queues[queue].jobs[0].kind == JOB_NETWORK;
}

static void an_answer_waits_in_the_queue_of_a_frozen_page(G_GNUC_UNUSED void **state) {
    g_autoptr(Target) target = program_of("fetch('HERE/hang'); fetch('HERE/slow/20'); for (;;);");
    for (int is_real = 0; is_real < 2; is_real++) {
        PageOptions run = {target, .run.clock = is_real ? CLOCK_KIND_REAL : CLOCK_KIND_VIRTUAL,
                           .allowed_hosts = ""};
        PageProcess *page = page_process_start(&run, NULL);
        WAIT_UNTIL(has_request_in(page, QUEUE_TASKS) && web_server_count(server) == 2);
        assert_true(has_request_in(page, QUEUE_NOT_READY));
        page_process_free(page);
        g_free(web_server_take_log(server));
    }
}

static GBytes *question_of(const char *method, const char *url, const char *headers) {
    g_autoptr(GVariant) parts =
        g_variant_ref_sink(g_variant_new(NETWORK_REQUEST, method, url, headers, false, NULL));
    return g_variant_get_data_as_bytes(parts);
}

static void assert_transfer_says(const char *path, TransferLimits limits, const char *expected) {
    g_autofree char *url = g_strconcat(web_server_origin(server), path, NULL);
    g_autoptr(GBytes) question = question_of("GET", url, "");
    g_auto(NetRequest) request = {0};
    assert_true(net_request_read(&request, DOOR_HTTP, question, NULL));
    Nanos took = 0;
    atomic_bool is_unwanted = false;
    g_autoptr(GBytes) bytes = transfer_perform(&request, limits, &is_unwanted, &took);
    g_autoptr(GVariant) reply =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(NETWORK_REPLY), bytes, false));
    const char *lines = NULL;
    g_variant_get_child(reply, 2, "&s", &lines);
    assert_string_equal(lines, expected);
}

static void size_and_time_are_limited(G_GNUC_UNUSED void **state) {
    assert_transfer_says("/size/1000000", (TransferLimits){60 * SECOND, 1},
                         "Content-Length: 1000000");
    assert_transfer_says("/size/1100000", (TransferLimits){60 * SECOND, 1},
                         "The answer from 127.0.0.1 is over the limit of 1 MB.");
    assert_transfer_says("/hang", (TransferLimits){50 * MILLISECOND, 1},
                         "The answer from 127.0.0.1 took over the limit of 50 ms.");
}

/* Nothing here is sent. */
static void a_request_is_checked(G_GNUC_UNUSED void **state) {
    static const char *const wrong[][3] = {
        {"GET /x", "http://a.test/", ""}, {"CONNECT", "http://a.test/", ""},
        {"GET", "ftp://a.test/", ""},     {"GET", "http:///a.test", ""},
        {"GET", "http://a b.test/", ""},  {"GET", "http://a.test/", "a: b\rc: d"},
        {"GET", "http://a.test/", "a"},   {"GET", "", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autoptr(GBytes) question = question_of(wrong[i][0], wrong[i][1], wrong[i][2]);
        g_auto(NetRequest) request = {0};
        assert_false(net_request_read(&request, DOOR_HTTP, question, NULL));
    }
    g_autoptr(GBytes) question =
        question_of("GET", "HTTPS://b.test@A.test/é x?y#z", "Host: b.test\nx: 1");
    g_auto(NetRequest) request = {0};
    assert_true(net_request_read(&request, DOOR_HTTP, question, NULL));
    assert_string_equal(request.url, "https://a.test:443/%C3%A9%20x?y");
    assert_int_equal(request.headers->len, 1);
    assert_true(host_list_has("b.test,A.test:443", &request.address));
    assert_false(host_list_has("b.test,a.test:80,test,x.a.test", &request.address));
    assert_false(host_list_has(NULL, &request.address));
    for (size_t size = 0; size < g_bytes_get_size(question); size++) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(question, 0, size);
        g_auto(NetRequest) cut = {0};
        assert_false(net_request_read(&cut, DOOR_HTTP, part, NULL));
    }
}

int main(void) {
    installation_use_program(LOOPSCOPE_PROGRAM);
    server = web_server_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(later_runs_get_the_first_answers_and_delays),
        cmocka_unit_test(a_trial_sends_nothing),
        cmocka_unit_test(a_guessed_run_does_not_send_far_ahead),
        cmocka_unit_test(an_answer_waits_in_the_queue_of_a_frozen_page),
        cmocka_unit_test(size_and_time_are_limited),
        cmocka_unit_test(a_request_is_checked),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    children_finish();
    return failures;
}
