/* The app's limits on a page's servers hold whatever the page says. The test plays the page. */
#include "app/tests/loopback_client.h"
#include "app/tests/program.h"

#include "app/page/network/harbor.h"
#include "engine/node/net/traffic.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static Harbor *harbor;
static int app;

static void *open_harbor(void *run) {
    g_autoptr(GAsyncQueue) visits = g_async_queue_new_full(g_free);
    app = harbor_start(run, visits, &harbor, NULL);
    return NULL;
}

/* Closing a newer libuv's io_uring interrupts the thread that made it, and a socket with a timeout
   then fails with EINTR. So another thread makes it. */
static void start(ClockKind clock) {
    g_thread_join(g_thread_new("open", open_harbor, &(RunInfo){.host = HOST_NODE, .clock = clock}));
    setsockopt(app, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){120, 0}, sizeof(struct timeval));
}

static void finish(void) {
    g_clear_pointer(&harbor, harbor_close);
    close(app);
    harbors_finish();
}

static bool say(TrafficHeader header) {
    static const char zeros[TRAFFIC_WINDOW + 1];
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    traffic_append(bytes, header, header.verb == TRAFFIC_DATA ? zeros : NULL);
    return send(app, bytes->data, bytes->len, MSG_NOSIGNAL) == (ssize_t)bytes->len;
}

static TrafficHeader hear(TrafficVerb verb) {
    static char bytes[TRAFFIC_WINDOW];
    TrafficHeader header;
    assert_int_equal(recv(app, &header, sizeof header, MSG_WAITALL), sizeof header);
    assert_int_equal(header.verb, verb);
    if (verb == TRAFFIC_DATA)
        assert_int_equal(recv(app, bytes, header.number, MSG_WAITALL), header.number);
    return header;
}

static TrafficHeader ask_for_port(void) {
    assert_true(say((TrafficHeader){.verb = TRAFFIC_LISTEN}));
    return hear(TRAFFIC_LISTENS);
}

static bool app_has_hung_up(void) {
    ssize_t size = recv(app, (char[256]){0}, 256, MSG_DONTWAIT);
    return size == 0 || (size < 0 && errno == ECONNRESET);
}

static void the_virtual_clock_gets_no_port(G_GNUC_UNUSED void **state) {
    start(CLOCK_KIND_VIRTUAL);
    assert_false(say((TrafficHeader){.verb = TRAFFIC_LISTEN}));
    finish();
}

static void ports_are_few(G_GNUC_UNUSED void **state) {
    start(CLOCK_KIND_REAL);
    for (int i = 0; i < HARBOR_MOST_PORTS; i++)
        assert_int_not_equal(ask_for_port().port, 0);
    assert_int_equal(ask_for_port().number, EMFILE);
    finish();
}

static void nonsense_ends_the_traffic(G_GNUC_UNUSED void **state) {
    static const TrafficHeader nonsense[] = {
        {.verb = 999, .connection = 1},
        {TRAFFIC_OPEN, .connection = 1},
        {TRAFFIC_END, .connection = 2},
        {TRAFFIC_UNLISTEN, .number = 0},
        {TRAFFIC_TOOK, .connection = 1, .number = 1},
        {TRAFFIC_DATA, .connection = 1, .number = TRAFFIC_WINDOW + 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(nonsense); i++) {
        start(CLOCK_KIND_REAL);
        int client = loopback_connect(ask_for_port().port);
        assert_int_equal(hear(TRAFFIC_OPEN).connection, 1);
        say(nonsense[i]);
        WAIT_UNTIL(app_has_hung_up());
        g_autofree char *answer = loopback_read_all(client);
        assert_string_equal(answer, "");
        finish();
    }
}

static void a_page_cannot_pile_up_bytes_for_a_client(G_GNUC_UNUSED void **state) {
    start(CLOCK_KIND_REAL);
    int client = loopback_connect(ask_for_port().port);
    TrafficHeader data = {TRAFFIC_DATA, .connection = hear(TRAFFIC_OPEN).connection, 1 << 16};
    size_t sent = 0;
    while (sent < 100 << 20 && say(data))
        sent += data.number;
    assert_true(sent < 100 << 20);
    close(client);
    finish();
}

/* The room that the app makes before it answers a question that is asked now. */
static uint32_t room_made(void) {
    say((TrafficHeader){.verb = TRAFFIC_LISTEN});
    for (uint32_t room = 0;;) {
        TrafficHeader header;
        assert_int_equal(recv(app, &header, sizeof header, MSG_WAITALL), sizeof header);
        if (header.verb != TRAFFIC_TOOK)
            return room;
        room += header.number;
    }
}

static void a_slow_client_gets_all_that_the_page_sent(G_GNUC_UNUSED void **state) {
    start(CLOCK_KIND_REAL);
    int client = loopback_connect(ask_for_port().port);
    uint32_t connection = hear(TRAFFIC_OPEN).connection;
    ssize_t unread = 0;
    for (uint32_t room = TRAFFIC_WINDOW; room; room = room_made()) {
        assert_true(say((TrafficHeader){TRAFFIC_DATA, .connection = connection, room}));
        unread += room;
    }
    finish();
    static char bytes[TRAFFIC_WINDOW];
    for (ssize_t size; (size = recv(client, bytes, sizeof bytes, 0)) > 0;)
        unread -= size;
    assert_int_equal(unread, 0);
    close(client);
}

static void a_client_is_read_no_faster_than_the_page_takes_it(G_GNUC_UNUSED void **state) {
    enum { MORE = 1000 };
    start(CLOCK_KIND_REAL);
    int client = loopback_connect(ask_for_port().port);
    uint32_t connection = hear(TRAFFIC_OPEN).connection;
    g_autofree char *text = g_strnfill(TRAFFIC_WINDOW + 2 * MORE, 'x');
    loopback_send(client, text);
    size_t heard = 0;
    while (heard < TRAFFIC_WINDOW)
        heard += hear(TRAFFIC_DATA).number;
    assert_int_equal(heard, TRAFFIC_WINDOW);
    ask_for_port(); /* its answer is the next thing heard */
    say((TrafficHeader){TRAFFIC_TOOK, .connection = connection, MORE});
    while (heard < TRAFFIC_WINDOW + MORE)
        heard += hear(TRAFFIC_DATA).number;
    assert_int_equal(heard, TRAFFIC_WINDOW + MORE);
    close(client);
    finish();
}

static void a_connection_past_the_limit_waits_for_a_close(G_GNUC_UNUSED void **state) {
    start(CLOCK_KIND_REAL);
    uint16_t port = ask_for_port().port;
    int clients[HARBOR_MOST_CONNECTIONS + 1];
    for (int i = 0; i < HARBOR_MOST_CONNECTIONS; i++) {
        clients[i] = loopback_connect(port);
        hear(TRAFFIC_OPEN);
    }
    clients[HARBOR_MOST_CONNECTIONS] = loopback_connect(port);
    ask_for_port();
    ask_for_port();
    say((TrafficHeader){TRAFFIC_CLOSE, .connection = 1});
    assert_int_equal(hear(TRAFFIC_OPEN).connection, HARBOR_MOST_CONNECTIONS + 1);
    finish();
    for (size_t i = 0; i < G_N_ELEMENTS(clients); i++)
        close(clients[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_virtual_clock_gets_no_port),
        cmocka_unit_test(ports_are_few),
        cmocka_unit_test(nonsense_ends_the_traffic),
        cmocka_unit_test(a_page_cannot_pile_up_bytes_for_a_client),
        cmocka_unit_test(a_slow_client_gets_all_that_the_page_sent),
        cmocka_unit_test(a_client_is_read_no_faster_than_the_page_takes_it),
        cmocka_unit_test(a_connection_past_the_limit_waits_for_a_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
