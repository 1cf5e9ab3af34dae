#include "app/page/doorman.h"

#include "app/page/errand.h"
#include "app/page/esbuild.h"
#include "app/page/network/network.h"
#include "app/page/network/transfer.h"
#include "engine/base/error.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_OPEN_ERRANDS = 4096, MOST_OPEN_BYTES = 256 << 20 };

typedef struct {
    ErrandFunction *answer; /* may block */
    int threads;
    /* Optional, and tried first. It must not block, and gives NULL with no error to pass. */
    ErrandFunction *answer_at_once;
} Service;

static const Service services[DOOR_KIND_COUNT] = {
    [DOOR_HTTP] = {network_answer, 64, network_answer_at_once},
    [DOOR_LOOKUP] = {network_answer, 4, network_answer_at_once},
    [DOOR_TRANSLATE] = {esbuild_translate, ESBUILDS_AT_ONCE, esbuild_recall},
};

typedef struct {
    Asker asker;
    int fd;
    GThreadPool *pools[DOOR_KIND_COUNT]; /* each from its first use */
    GMutex writing;

    GMutex lock;      /* guards the rest */
    GHashTable *open; /* Ticket by id */
    size_t open_bytes;
} Doorman;

typedef struct {
    Errand errand;
    uint64_t id;
} Ticket;

static GMutex count_lock;
static GCond one_left;
static int doormen;

static void tell_page(Doorman *doorman, DoorHeader header, GBytes *bytes) {
    g_mutex_lock(&doorman->writing);
    door_write(doorman->fd, header, bytes);
    g_mutex_unlock(&doorman->writing);
}

/* Takes over `ticket`, `answer` and `error`. */
static void reply(Doorman *doorman, Ticket *ticket, GBytes *answer, GError *error) {
    DoorHeader header = {.verb = answer ? DOOR_ANSWER : DOOR_FAILURE,
                         .id = ticket->id,
                         .delay = ticket->errand.delay};
    const char *sentence = error ? error->message : "It was given up.";
    g_autoptr(GBytes) bytes = answer ? answer : g_bytes_new(sentence, strlen(sentence));
    if (!ticket->errand.is_unwanted)
        tell_page(doorman, header, bytes);
    g_clear_error(&error);

    g_mutex_lock(&doorman->lock);
    g_hash_table_remove(doorman->open, &ticket->id);
    doorman->open_bytes -= g_bytes_get_size(ticket->errand.question);
    g_mutex_unlock(&doorman->lock);
    g_bytes_unref(ticket->errand.question);
    g_free(ticket);
}

static void run_errand(void *item, void *doorman) {
    Ticket *ticket = item;
    GError *error = NULL;
    GBytes *answer = services[ticket->errand.kind].answer(&ticket->errand, &error);
    reply(doorman, ticket, answer, error);
}

static void serve(Doorman *doorman, Ticket *ticket, bool has_room) {
    const Service *service = &services[ticket->errand.kind];
    GError *error = NULL;
    GBytes *answer = NULL;
    if (!has_room)
        error_set(&error, "The page has too many requests under way.");
    else if (service->answer_at_once)
        answer = service->answer_at_once(&ticket->errand, &error);
    if (answer || error) {
        reply(doorman, ticket, answer, error);
        return;
    }
    tell_page(doorman, (DoorHeader){.verb = DOOR_PENDING, .id = ticket->id}, NULL);
    GThreadPool **pool = &doorman->pools[ticket->errand.kind];
    if (!*pool)
        *pool = g_thread_pool_new(run_errand, doorman, service->threads, false, NULL);
    g_thread_pool_push(*pool, ticket, NULL);
}

static void withdraw(G_GNUC_UNUSED void *id, void *ticket, G_GNUC_UNUSED void *unused) {
    ((Ticket *)ticket)->errand.is_unwanted = true;
}

/* False for what no sound page sends. */
static bool hear(Doorman *doorman, DoorHeader header, GBytes *bytes) {
    g_mutex_lock(&doorman->lock);
    Ticket *known = g_hash_table_lookup(doorman->open, &header.id);
    if (known)
        withdraw(NULL, known, NULL);
    if (known || header.verb != DOOR_ASK || header.kind >= DOOR_KIND_COUNT ||
        !services[header.kind].answer) {
        g_mutex_unlock(&doorman->lock);
        return header.verb == DOOR_WITHDRAW;
    }
    Ticket *ticket = g_new(Ticket, 1);
    *ticket = (Ticket){{&doorman->asker, header.kind, g_bytes_ref(bytes), header.delay,
                        .asked_at = monotonic_time()},
                       header.id};
    g_hash_table_insert(doorman->open, &ticket->id, ticket);
    doorman->open_bytes += header.size;
    bool has_room = g_hash_table_size(doorman->open) <= MOST_OPEN_ERRANDS &&
                    doorman->open_bytes <= MOST_OPEN_BYTES;
    g_mutex_unlock(&doorman->lock);
    serve(doorman, ticket, has_room);
    return true;
}

static void count_doormen(int change) {
    g_mutex_lock(&count_lock);
    doormen += change;
    g_cond_broadcast(&one_left);
    g_mutex_unlock(&count_lock);
}

static void leave(Doorman *doorman) {
    shutdown(doorman->fd, SHUT_RDWR);
    g_mutex_lock(&doorman->lock);
    g_hash_table_foreach(doorman->open, withdraw, NULL);
    g_mutex_unlock(&doorman->lock);
    for (int kind = 0; kind < DOOR_KIND_COUNT; kind++)
        if (doorman->pools[kind])
            g_thread_pool_free(doorman->pools[kind], false, true);
    close(doorman->fd);
    g_hash_table_unref(doorman->open);
    g_mutex_clear(&doorman->lock);
    g_mutex_clear(&doorman->writing);
    network_visit_free(doorman->asker.network);
    g_free(doorman);
    count_doormen(-1);
}

static void *listen_to_page(void *context) {
    Doorman *doorman = context;
    for (bool is_sound = true; is_sound;) {
        DoorHeader header;
        g_autoptr(GBytes) bytes = door_read(doorman->fd, &header, DOOR_LARGEST_QUESTION);
        is_sound = bytes && hear(doorman, header, bytes);
    }
    leave(doorman);
    return NULL;
}

int doorman_start(const PageOptions *options, const RunInfo *run, GError **error) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        error_set(error, "cannot start a page: %s", g_strerror(errno));
        return -1;
    }
    Doorman *doorman = g_new0(Doorman, 1);
    Network *network = options->network ? network_ref(options->network)
                                        : network_new(options->allowed_hosts, false);
    doorman->asker =
        (Asker){.run = *run, .network = network_visit_new(network, options->sends_until)};
    network_unref(network);
    doorman->fd = sockets[0];
    doorman->open = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_mutex_init(&doorman->writing);
    g_mutex_init(&doorman->lock);
    count_doormen(1);
    g_thread_unref(g_thread_new("doorman", listen_to_page, doorman));
    return sockets[1];
}

void doormen_finish(void) {
    g_mutex_lock(&count_lock);
    while (doormen)
        g_cond_wait(&one_left, &count_lock);
    g_mutex_unlock(&count_lock);
    transfers_finish();
}
