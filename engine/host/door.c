#include "engine/host/door.h"

#include "engine/base/error.h"

#include <errno.h>
#include <sys/socket.h>

struct Door {
    int fd;
    GMutex writing;

    GMutex lock; /* guards the rest, and the questions */
    GCond changed;
    GThread *listener; /* from the first question on */
    GHashTable *open;  /* Question by id */
    uint64_t last_id;
    bool is_shut;
};

struct Question {
    Door *door;
    uint64_t id;
    void (*answered)(void *context, Nanos delay);
    void *context;
    DoorHeader reply; /* its verb is DOOR_ASK until the app says something */
    GBytes *answer;
};

static bool transfer(int fd, char *bytes, size_t size, bool sends) {
    while (size) {
        ssize_t moved = sends ? send(fd, bytes, size, MSG_NOSIGNAL) : recv(fd, bytes, size, 0);
        if (moved < 0 && errno == EINTR)
            continue;
        if (moved <= 0)
            return false;
        bytes += moved;
        size -= (size_t)moved;
    }
    return true;
}

bool door_write(int fd, DoorHeader header, GBytes *bytes) {
    header.size = bytes ? g_bytes_get_size(bytes) : 0;
    return transfer(fd, (char *)&header, sizeof header, true) &&
           (!bytes || transfer(fd, (char *)g_bytes_get_data(bytes, NULL), header.size, true));
}

GBytes *door_read(int fd, DoorHeader *header, size_t limit) {
    if (!transfer(fd, (char *)header, sizeof *header, false) || header->size > limit)
        return NULL;
    g_autofree char *bytes = g_malloc(header->size + 1);
    bytes[header->size] = '\0';
    if (!transfer(fd, bytes, header->size, false))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), header->size);
}

Door *door_new(int fd) {
    Door *door = g_new0(Door, 1);
    door->fd = fd;
    door->open = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_mutex_init(&door->writing);
    g_mutex_init(&door->lock);
    g_cond_init(&door->changed);
    return door;
}

/* With the lock held. */
static void hear(Question *question, DoorHeader reply, GBytes *bytes) {
    if (question->answer)
        return;
    question->reply = reply;
    g_cond_broadcast(&question->door->changed);
    if (reply.verb == DOOR_PENDING)
        return;
    question->answer = g_bytes_ref(bytes);
    if (question->answered)
        question->answered(question->context, reply.delay);
}

static void fail(G_GNUC_UNUSED void *id, void *question, void *sentence) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(sentence, strlen(sentence));
    hear(question, (DoorHeader){.verb = DOOR_FAILURE}, bytes);
}

#define NO_APP "The page cannot reach loopscope."

static void *listen_to_app(void *context) {
    Door *door = context;
    DoorHeader reply;
    for (GBytes *bytes; (bytes = door_read(door->fd, &reply, G_MAXSSIZE)); g_bytes_unref(bytes)) {
        g_mutex_lock(&door->lock);
        Question *question = g_hash_table_lookup(door->open, &reply.id);
        if (question)
            hear(question, reply, bytes);
        g_mutex_unlock(&door->lock);
    }
    g_mutex_lock(&door->lock);
    door->is_shut = true;
    g_hash_table_foreach(door->open, fail, NO_APP);
    g_mutex_unlock(&door->lock);
    return NULL;
}

static void tell_app(Door *door, DoorHeader header, GBytes *bytes) {
    g_mutex_lock(&door->writing);
    door_write(door->fd, header, bytes);
    g_mutex_unlock(&door->writing);
}

Question *door_ask(Door *door, DoorKind kind, GBytes *bytes, Nanos now) {
    static Door nowhere = {.is_shut = true};
    door = door ? door : &nowhere;
    Question *question = g_new(Question, 1);
    g_mutex_lock(&door->lock);
    *question = (Question){door, ++door->last_id, .reply.verb = DOOR_ASK};
    if (door->is_shut)
        fail(NULL, question, NO_APP);
    else if (g_bytes_get_size(bytes) > DOOR_LARGEST_QUESTION)
        fail(NULL, question, "It is too large for loopscope to handle.");
    else if (!door->listener)
        door->listener = g_thread_new("door", listen_to_app, door);
    bool goes_out = !question->answer;
    if (goes_out)
        g_hash_table_insert(door->open, &question->id, question);
    g_mutex_unlock(&door->lock);
    if (goes_out)
        tell_app(door,
                 (DoorHeader){.verb = DOOR_ASK, .kind = kind, .id = question->id, .delay = now},
                 bytes);
    return question;
}

void question_listen(Question *question, void (*answered)(void *context, Nanos delay),
                     void *context) {
    g_mutex_lock(&question->door->lock);
    question->answered = answered;
    question->context = context;
    if (question->answer)
        answered(context, question->reply.delay);
    g_mutex_unlock(&question->door->lock);
}

bool question_wait_for_receipt(Question *question, GError **error) {
    Door *door = question->door;
    g_mutex_lock(&door->lock);
    while (question->reply.verb == DOOR_ASK)
        g_cond_wait(&door->changed, &door->lock);
    bool is_refused = question->reply.verb == DOOR_FAILURE;
    g_mutex_unlock(&door->lock);
    return !is_refused || question_answer(question, error);
}

bool question_wait(Question *question, Nanos at_most) {
    Door *door = question->door;
    gint64 until = g_get_monotonic_time() + at_most / MICROSECOND;
    g_mutex_lock(&door->lock);
    while (!question->answer && g_cond_wait_until(&door->changed, &door->lock, until))
        continue;
    bool is_answered = question->answer != NULL;
    g_mutex_unlock(&door->lock);
    return is_answered;
}

GBytes *question_answer(const Question *question, GError **error) {
    if (question->reply.verb == DOOR_ANSWER)
        return g_bytes_ref(question->answer);
    error_set(error, "%s", (const char *)g_bytes_get_data(question->answer, NULL));
    return NULL;
}

Nanos question_delay(const Question *question) {
    return question->reply.delay;
}

void question_free(Question *question) {
    Door *door = question->door;
    g_mutex_lock(&door->lock);
    if (door->open)
        g_hash_table_remove(door->open, &question->id);
    g_mutex_unlock(&door->lock);
    if (question->answer)
        g_bytes_unref(question->answer);
    else
        tell_app(door, (DoorHeader){.verb = DOOR_WITHDRAW, .id = question->id}, NULL);
    g_free(question);
}
