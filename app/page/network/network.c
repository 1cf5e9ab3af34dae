#include "app/page/network/network.h"

#include "app/page/network/exchanges.h"
#include "engine/base/error.h"

#define CHECK_PERIOD (10 * MILLISECOND)
#define SHORTEST_DELAY MILLISECOND
enum { KEPT_BYTES = 256 << 20, MOST_UNDECIDED = 16 };

struct Network {
    Exchanges *exchanges;
    GMutex lock;              /* guards the rest */
    char *allowed, *declined; /* lists */
    GArray *undecided;        /* of Address */
};

struct NetworkVisit {
    Network *network;
    ExchangeCursor *cursor;
    Nanos sends_until;
};

Network *network_new(const char *allowed, bool keeps_answers) {
    Network *network = g_atomic_rc_box_new0(Network);
    network->exchanges = exchanges_new(keeps_answers ? KEPT_BYTES : 0);
    g_mutex_init(&network->lock);
    network->allowed = g_strdup(allowed);
    network->undecided = g_array_new(false, false, sizeof(Address));
    return network;
}

Network *network_afresh(Network *network) {
    g_mutex_lock(&network->lock);
    Network *fresh = network_new(network->allowed, true);
    fresh->declined = g_strdup(network->declined);
    g_mutex_unlock(&network->lock);
    return fresh;
}

Network *network_ref(Network *network) {
    return g_atomic_rc_box_acquire(network);
}

static void clear_network(void *box) {
    Network *network = box;
    exchanges_free(network->exchanges);
    g_mutex_clear(&network->lock);
    g_free(network->allowed);
    g_free(network->declined);
    g_array_unref(network->undecided);
}

void network_unref(Network *network) {
    if (network)
        g_atomic_rc_box_release_full(network, clear_network);
}

char *network_undecided_host(Network *network) {
    g_mutex_lock(&network->lock);
    const GArray *undecided = network->undecided;
    char *entry = undecided->len ? address_entry(&g_array_index(undecided, Address, 0)) : NULL;
    g_mutex_unlock(&network->lock);
    return entry;
}

void network_decide(Network *network, const char *host, bool allows) {
    g_mutex_lock(&network->lock);
    char **list = allows ? &network->allowed : &network->declined;
    g_autofree char *before = *list;
    *list = before && !*before ? g_strdup("") : g_strjoin(",", host, before, NULL);
    for (guint i = network->undecided->len; i-- > 0;)
        if (host_list_has(host, &g_array_index(network->undecided, Address, i)))
            g_array_remove_index(network->undecided, i);
    g_mutex_unlock(&network->lock);
}

NetworkVisit *network_visit_new(Network *network, Nanos sends_until) {
    NetworkVisit *visit = g_new(NetworkVisit, 1);
    *visit =
        (NetworkVisit){network_ref(network), exchange_cursor_new(network->exchanges), sends_until};
    return visit;
}

void network_visit_free(NetworkVisit *visit) {
    exchange_cursor_free(visit->cursor);
    network_unref(visit->network);
    g_free(visit);
}

static void note_refusal(Network *network, const Address *address) {
    GArray *undecided = network->undecided;
    for (guint i = 0; i < undecided->len; i++) {
        const Address *known = &g_array_index(undecided, Address, i);
        if (g_str_equal(known->host, address->host) && known->port == address->port)
            return;
    }
    if (undecided->len < MOST_UNDECIDED && !host_list_has(network->declined, address))
        g_array_append_vals(undecided, address, 1);
}

static bool check_permission(const NetworkVisit *visit, const Address *address, GError **error) {
    Network *network = visit->network;
    g_mutex_lock(&network->lock);
    bool is_allowed = host_list_has(network->allowed, address);
    if (!is_allowed && visit->sends_until != SENDS_NOTHING)
        note_refusal(network, address);
    g_autofree char *entry = address_entry(address);
    const char *others = network->allowed;
    if (!is_allowed)
        error_set(error, "The page may not reach %s. To let it, run with --allow-net=%s%s%s", entry,
                  others ? others : "", others ? "," : "", entry);
    g_mutex_unlock(&network->lock);
    return is_allowed;
}

/* Its addresses are fixed by RFC 6761, so it takes no query and no permission. */
static GBytes *look_up_localhost(Errand *errand) {
    g_autoptr(GString) addresses = g_string_new("127.0.0.1\n::1");
    errand->delay = SHORTEST_DELAY;
    return net_reply_new(200, "", "", addresses);
}

/* Lets go of the errand's exchange if it has ended. */
static GBytes *collect(Errand *errand, Nanos at_most) {
    GBytes *reply = exchange_wait(errand->progress, at_most, &errand->delay);
    errand->delay = MAX(errand->delay, SHORTEST_DELAY);
    if (reply)
        g_clear_pointer(&errand->progress, exchange_release);
    return reply;
}

static bool may_send(const NetworkVisit *visit, const Errand *errand) {
    return !visit->sends_until || MAX(errand->page_time, 0) <= visit->sends_until;
}

/* Requests are matched here, on the one thread that hears them, so that they keep their order. */
GBytes *network_answer_at_once(Errand *errand, GError **error) {
    NetworkVisit *visit = errand->asker->network;
    g_auto(NetRequest) request = {0};
    if (!net_request_read(&request, errand->kind, errand->question, error))
        return NULL;
    if (request.kind == DOOR_LOOKUP && g_str_equal(request.address.host, "localhost"))
        return look_up_localhost(errand);
    if (!check_permission(visit, &request.address, error))
        return NULL;
    errand->progress =
        exchange_take(visit->cursor, &request, errand->question, may_send(visit, errand));
    return errand->progress && errand->asker->run.clock == CLOCK_KIND_VIRTUAL ? collect(errand, 0)
                                                                              : NULL;
}

static void wait_for_another_run(Errand *errand) {
    g_auto(NetRequest) request = {0};
    net_request_read(&request, errand->kind, errand->question, NULL);
    while (!errand->progress && !errand->is_unwanted) {
        g_usleep(CHECK_PERIOD / MICROSECOND);
        errand->progress =
            exchange_take(errand->asker->network->cursor, &request, errand->question, false);
    }
}

/* On a real clock an answer that was at hand still takes its time. */
static void sit_out_delay(const Errand *errand) {
    for (Nanos left;
         !errand->is_unwanted && (left = errand->asked_at + errand->delay - monotonic_time()) > 0;)
        g_usleep(MIN(left, CHECK_PERIOD) / MICROSECOND);
}

GBytes *network_answer(Errand *errand, G_GNUC_UNUSED GError **error) {
    if (!errand->progress)
        wait_for_another_run(errand);
    GBytes *reply = NULL;
    while (!reply && !errand->is_unwanted)
        reply = collect(errand, CHECK_PERIOD);
    g_clear_pointer(&errand->progress, exchange_release);
    if (errand->asker->run.clock == CLOCK_KIND_REAL)
        sit_out_delay(errand);
    return reply;
}
