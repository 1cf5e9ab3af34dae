#include "engine/node/net/callers.h"

typedef struct {
    Nanos due;
    uint32_t connection;
    GBytes *bytes;
} Caller;

struct Callers {
    Host *host;
    Requests *requests;
    GQueue servers;  /* of Tcp, oldest first */
    GQueue scripted; /* of Caller, soonest first */
    bool has_scripted;
};

Callers *callers_new(Host *host, Requests *requests) {
    Callers *callers = g_new(Callers, 1);
    *callers = (Callers){.host = host, .requests = requests};
    return callers;
}

static void free_caller(void *caller) {
    g_bytes_unref(((Caller *)caller)->bytes);
    g_free(caller);
}

void callers_free(Callers *callers) {
    g_queue_clear(&callers->servers);
    g_queue_clear_full(&callers->scripted, free_caller);
    g_free(callers);
}

/* It reads all that it is sent at once, keeps none of it, and closes when the server has. */
static void discard(Tcp *tcp, G_GNUC_UNUSED const void *bytes, size_t size) {
    tcp->room += size;
}

static void ignore_room(G_GNUC_UNUSED Tcp *tcp, G_GNUC_UNUSED size_t size) {}

static void hang_up(Tcp *tcp) {
    tcp_receive_fin(tcp, TCP_NOW);
}

static void ignore_close(G_GNUC_UNUSED Tcp *tcp, G_GNUC_UNUSED bool resets) {}

static const TcpFarEnd caller_end = {discard, ignore_room, hang_up, ignore_close};

bool is_from_caller(const Tcp *tcp) {
    return tcp->far == &caller_end;
}

bool callers_are_scripted(const Callers *callers) {
    const EngineOptions *options = &host_run(callers->host)->options;
    for (size_t i = 0; i < options->input_count; i++)
        if (options->inputs[i].event.type == INPUT_REQUEST)
            return true;
    return false;
}

/* The trace hears of it beforehand, so that no freeze can hide its arrival. */
static Caller *announce(Callers *callers, const InputEvent *event, Nanos due) {
    const Tcp *listener = g_queue_peek_head(&callers->servers);
    Caller *caller = g_new(Caller, 1);
    *caller = (Caller){due, tcp_new_id(), request_input_bytes(event, listener->port)};
    size_t size = 0;
    const void *bytes = g_bytes_get_data(caller->bytes, &size);
    requests_see_bytes(callers->requests, caller->connection, true, due, bytes, size);
    return caller;
}

/* Takes over `caller`. */
static void call(Callers *callers, Caller *caller) {
    Tcp *listener = g_queue_peek_head(&callers->servers);
    if (listener) {
        Tcp *tcp = tcp_arrive(listener, &caller_end, caller->connection, tcp_free_port());
        size_t size = 0;
        const void *bytes = g_bytes_get_data(caller->bytes, &size);
        tcp->room = G_MAXSSIZE;
        tcp_receive(tcp, bytes, size, caller->due);
    } else {
        requests_connection_closes(callers->requests, caller->connection);
    }
    free_caller(caller);
}

void callers_send(Callers *callers, const InputEvent *event, Nanos time) {
    if (callers->servers.length)
        call(callers, announce(callers, event, time));
}

static Nanos next_due(Callers *callers) {
    const Caller *next = g_queue_peek_head(&callers->scripted);
    return next ? next->due : NEVER;
}

static Nanos call_those_due(void *context, Nanos now) {
    Callers *callers = context;
    tcp_lock();
    while (next_due(callers) <= now)
        call(callers, g_queue_pop_head(&callers->scripted));
    tcp_unlock();
    return next_due(callers);
}

static int compare_times(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    Nanos difference = ((const ScriptedInput *)a)->time - ((const ScriptedInput *)b)->time;
    return (difference > 0) - (difference < 0);
}

static void schedule(Callers *callers) {
    const EngineOptions *options = &host_run(callers->host)->options;
    Loop *loop = host_loop(callers->host);
    recorder_write(host_recorder(callers->host), (Record){.type = RECORD_LOADED}, NULL);
    Nanos now = loop_now(loop);
    GQueue inputs = G_QUEUE_INIT;
    for (size_t i = 0; i < options->input_count; i++)
        if (options->inputs[i].event.type == INPUT_REQUEST)
            g_queue_push_tail(&inputs, (void *)&options->inputs[i]);
    g_queue_sort(&inputs, compare_times, NULL);
    for (const ScriptedInput *input; (input = g_queue_pop_head(&inputs));)
        g_queue_push_tail(&callers->scripted, announce(callers, &input->event, now + input->time));
    loop_set_alarm(loop, next_due(callers), call_those_due, callers);
}

void callers_add_server(Callers *callers, Tcp *listener) {
    g_queue_push_tail(&callers->servers, listener);
    if (!callers->has_scripted)
        schedule(callers);
    callers->has_scripted = true;
}

void callers_remove_server(Callers *callers, const Tcp *listener) {
    g_queue_remove(&callers->servers, listener);
}
