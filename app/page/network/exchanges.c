#include "app/page/network/exchanges.h"

#include "app/page/network/transfer.h"

enum { MOST_AT_ONCE = 64, MOST_UNANSWERED = 4096, MOST_UNANSWERED_BYTES = 256 << 20 };

struct Exchange {
    NetRequest request; /* the sending thread's */
    atomic_bool is_unwanted;

    Exchanges *owner;    /* NULL once that has gone */
    char *digest, *kind; /* of the whole question; its method and host, if it has an effect */
    size_t asked_bytes;
    int takers;
    bool is_done, is_kept;
    GBytes *reply; /* one that is not kept goes with its last taker */
    Nanos took;
};

struct Exchanges {
    GPtrArray *all; /* of Exchange, in the order of asking */
    size_t room;
    size_t unanswered, unanswered_bytes;
};

struct ExchangeCursor {
    Exchanges *exchanges;
    guint first;     /* it has had all before this */
    GHashTable *had; /* and these of the later ones */
};

static GMutex lock; /* guards all of the above */
static GCond one_ended;

static void clear_exchange(void *box) {
    Exchange *exchange = box;
    g_bytes_unref(exchange->reply);
    g_free(exchange->digest);
    g_free(exchange->kind);
}

static void unref_exchange(void *exchange) {
    g_atomic_rc_box_release_full(exchange, clear_exchange);
}

static void drop_spare_reply(Exchange *exchange) {
    if (!exchange->takers && !exchange->is_kept)
        g_clear_pointer(&exchange->reply, g_bytes_unref);
}

static void end_exchange(Exchange *exchange, GBytes *reply, Nanos took) {
    Exchanges *owner = exchange->owner;
    exchange->is_done = true;
    exchange->reply = reply;
    exchange->took = took;
    if (owner) {
        exchange->is_kept = g_bytes_get_size(reply) <= owner->room;
        owner->room -= exchange->is_kept ? g_bytes_get_size(reply) : 0;
        owner->unanswered--;
        owner->unanswered_bytes -= exchange->asked_bytes;
    }
    net_request_clear(&exchange->request);
    drop_spare_reply(exchange);
    g_cond_broadcast(&one_ended);
}

static void carry_out(void *item, G_GNUC_UNUSED void *unused) {
    Exchange *exchange = item;
    Nanos took = 0;
    GBytes *reply =
        transfer_perform(&exchange->request, TRANSFER_LIMITS, &exchange->is_unwanted, &took);
    g_mutex_lock(&lock);
    end_exchange(exchange, reply, took);
    g_mutex_unlock(&lock);
    unref_exchange(exchange);
}

static void send_out(Exchanges *exchanges, Exchange *exchange) {
    static GThreadPool *threads;
    if (!threads)
        threads = g_thread_pool_new(carry_out, NULL, MOST_AT_ONCE, false, NULL);
    g_ptr_array_add(exchanges->all, exchange);
    exchanges->unanswered_bytes += exchange->asked_bytes;
    if (++exchanges->unanswered > MOST_UNANSWERED ||
        exchanges->unanswered_bytes > MOST_UNANSWERED_BYTES)
        end_exchange(exchange,
                     net_reply_failure("ENOBUFS", "The page has too many requests under way."), 0);
    else
        g_thread_pool_push(threads, g_atomic_rc_box_acquire(exchange), NULL);
}

Exchanges *exchanges_new(size_t room) {
    Exchanges *exchanges = g_new(Exchanges, 1);
    *exchanges = (Exchanges){g_ptr_array_new_with_free_func(unref_exchange), .room = room};
    return exchanges;
}

void exchanges_free(Exchanges *exchanges) {
    g_mutex_lock(&lock);
    for (guint i = 0; i < exchanges->all->len; i++) {
        Exchange *exchange = exchanges->all->pdata[i];
        exchange->is_unwanted = true;
        exchange->owner = NULL;
    }
    g_mutex_unlock(&lock);
    g_ptr_array_unref(exchanges->all);
    g_free(exchanges);
}

ExchangeCursor *exchange_cursor_new(Exchanges *exchanges) {
    ExchangeCursor *cursor = g_new(ExchangeCursor, 1);
    *cursor = (ExchangeCursor){exchanges, .had = g_hash_table_new(NULL, NULL)};
    return cursor;
}

void exchange_cursor_free(ExchangeCursor *cursor) {
    g_hash_table_unref(cursor->had);
    g_free(cursor);
}

static Exchange *find(const ExchangeCursor *cursor, const char *digest, const char *kind) {
    const GPtrArray *all = cursor->exchanges->all;
    Exchange *similar = NULL;
    for (guint i = cursor->first; i < all->len; i++) {
        Exchange *exchange = all->pdata[i];
        bool is_lost = exchange->is_done && !exchange->reply;
        if (g_hash_table_contains(cursor->had, exchange) || (is_lost && !kind))
            continue;
        if (g_str_equal(exchange->digest, digest))
            return exchange;
        if (!similar && kind && g_strcmp0(exchange->kind, kind) == 0)
            similar = exchange;
    }
    return similar;
}

static void note_taken(ExchangeCursor *cursor, Exchange *exchange) {
    const GPtrArray *all = cursor->exchanges->all;
    g_hash_table_add(cursor->had, exchange);
    while (cursor->first < all->len && g_hash_table_remove(cursor->had, all->pdata[cursor->first]))
        cursor->first++;
}

Exchange *exchange_take(ExchangeCursor *cursor, NetRequest *request, GBytes *question,
                        bool may_send) {
    const Address *to = &request->address;
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, question);
    g_autofree char *kind = net_request_has_effect(request)
                                ? g_strdup_printf("%s %s %d", request->method, to->host, to->port)
                                : NULL;
    g_mutex_lock(&lock);
    Exchange *exchange = find(cursor, digest, kind);
    if (exchange) {
        exchange->takers++;
    } else if (may_send) {
        exchange = g_atomic_rc_box_new(Exchange);
        *exchange = (Exchange){*request,
                               .owner = cursor->exchanges,
                               .digest = g_steal_pointer(&digest),
                               .kind = g_steal_pointer(&kind),
                               .asked_bytes = g_bytes_get_size(question),
                               .takers = 1};
        *request = (NetRequest){0};
        send_out(cursor->exchanges, exchange);
    }
    if (exchange)
        note_taken(cursor, exchange);
    g_mutex_unlock(&lock);
    return exchange;
}

GBytes *exchange_wait(Exchange *exchange, Nanos at_most, Nanos *took) {
    gint64 until = g_get_monotonic_time() + at_most / MICROSECOND;
    g_mutex_lock(&lock);
    while (!exchange->is_done && at_most && g_cond_wait_until(&one_ended, &lock, until))
        continue;
    GBytes *reply = exchange->reply ? g_bytes_ref(exchange->reply) : NULL;
    if (exchange->is_done && !reply)
        reply = net_reply_failure("ECANCELED", "An earlier run sent this request, and there was no "
                                               "room to keep its answer. It is not sent twice.");
    *took = exchange->took;
    g_mutex_unlock(&lock);
    return reply;
}

void exchange_release(Exchange *exchange) {
    g_mutex_lock(&lock);
    exchange->takers--;
    drop_spare_reply(exchange);
    g_mutex_unlock(&lock);
}
