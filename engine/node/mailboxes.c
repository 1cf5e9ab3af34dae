#include "engine/node/mailboxes.h"

#include "engine/vm/runtime.h"

typedef struct {
    int kind;
    double content; /* a parcel's number; of LETTER_EXIT the status */
    size_t count;
    Mailbox enclosed[]; /* those of the ports that it carries */
} Letter;

typedef struct {
    GQueue letters;
    Host *owner; /* NULL while it travels */
    bool is_announced;
} Box;

static GMutex lock; /* guards the boxes; functions that are not natives or public need it held */
static GHashTable *boxes;
static Mailbox last_number = 1;

static Box *find(Mailbox number) {
    return boxes ? g_hash_table_lookup(boxes, GUINT_TO_POINTER(number)) : NULL;
}

static void tell_owner(void *host, uint64_t number) {
    g_mutex_lock(&lock);
    Box *box = find((Mailbox)number);
    bool is_still_its = box && box->owner == host;
    if (is_still_its)
        box->is_announced = false;
    g_mutex_unlock(&lock);
    if (is_still_its)
        host_call_hook(host, "lettersCame", (VmValue[]){vm_number((double)number)}, 1);
}

static void announce(Box *box, Mailbox number) {
    static const CallbackType type = {.run = tell_owner};
    if (!box->owner || box->is_announced || !box->letters.length)
        return;
    box->is_announced = true;
    loop_post(host_loop(box->owner), (Callback){&type, box->owner, number});
}

static Letter *new_letter(int kind, double content, size_t count) {
    Letter *letter = g_malloc(sizeof(Letter) + count * sizeof(Mailbox));
    *letter = (Letter){kind, content, count};
    return letter;
}

static void close_box(Mailbox number);

static void discard(Letter *letter) {
    if (letter->kind != LETTER_EXIT)
        vm_discard_parcel(letter->content);
    for (size_t i = 0; i < letter->count; i++)
        close_box(letter->enclosed[i]);
    g_free(letter);
}

static void deliver(Mailbox number, Letter *letter) {
    Box *box = find(number);
    if (!box) {
        discard(letter);
        return;
    }
    g_queue_push_tail(&box->letters, letter);
    announce(box, number);
}

static void close_box(Mailbox number) {
    Box *box = find(number);
    if (!box)
        return;
    g_hash_table_remove(boxes, GUINT_TO_POINTER(number));
    deliver(number ^ 1, new_letter(LETTER_CLOSED, 0, 0));
    g_queue_clear_full(&box->letters, (GDestroyNotify)discard);
    g_free(box);
}

void mailbox_claim(Mailbox number, Host *owner) {
    g_mutex_lock(&lock);
    Box *box = find(number);
    if (box) {
        box->owner = owner;
        box->is_announced = false;
        announce(box, number);
    }
    g_mutex_unlock(&lock);
}

void mailbox_send_exit(Mailbox number, int status) {
    g_mutex_lock(&lock);
    deliver(number, new_letter(LETTER_EXIT, status, 0));
    g_mutex_unlock(&lock);
}

void mailboxes_close_all(Host *owner) {
    g_mutex_lock(&lock);
    GList *numbers = boxes ? g_hash_table_get_keys(boxes) : NULL;
    for (const GList *each = numbers; each; each = each->next) {
        const Box *box = find(GPOINTER_TO_UINT(each->data));
        if (box && box->owner == owner)
            close_box(GPOINTER_TO_UINT(each->data));
    }
    g_mutex_unlock(&lock);
    g_list_free(numbers);
}

static Mailbox arg_mailbox(const VmCall *call) {
    return (Mailbox)vm_arg_number(call, 0);
}

static void new_pair(VmCall *call, G_GNUC_UNUSED void *host) {
    g_mutex_lock(&lock);
    if (!boxes)
        boxes = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < 2; i++)
        g_hash_table_insert(boxes, GUINT_TO_POINTER(++last_number), g_new0(Box, 1));
    Mailbox number = last_number;
    g_mutex_unlock(&lock);
    vm_return(call, vm_number(number));
}

static void claim(VmCall *call, void *host) {
    mailbox_claim(arg_mailbox(call), vm_arg_bool(call, 1) ? host : NULL);
}

static void send_letter(VmCall *call, G_GNUC_UNUSED void *host) {
    size_t size = 0;
    const void *enclosed = vm_arg_bytes(call, 3, &size);
    Letter *letter =
        new_letter((int)vm_arg_number(call, 1), vm_arg_number(call, 2), size / sizeof(Mailbox));
    memcpy(letter->enclosed, enclosed, letter->count * sizeof(Mailbox));
    g_mutex_lock(&lock);
    deliver(arg_mailbox(call), letter);
    g_mutex_unlock(&lock);
}

static void peek(VmCall *call, G_GNUC_UNUSED void *host) {
    g_mutex_lock(&lock);
    Box *box = find(arg_mailbox(call));
    const Letter *first = box ? g_queue_peek_head(&box->letters) : NULL;
    VmValue facts[] = {vm_number(first ? box->letters.length : 0),
                       first ? vm_number(first->kind) : VM_UNDEFINED_VALUE};
    g_mutex_unlock(&lock);
    vm_return(call, vm_list(facts, G_N_ELEMENTS(facts)));
}

static void take_letter(VmCall *call, void *host) {
    g_mutex_lock(&lock);
    Box *box = find(arg_mailbox(call));
    g_autofree Letter *letter = box ? g_queue_pop_head(&box->letters) : NULL;
    g_mutex_unlock(&lock);
    if (!letter)
        return;
    VmValue *enclosed = g_new(VmValue, letter->count);
    for (size_t i = 0; i < letter->count; i++) {
        mailbox_claim(letter->enclosed[i], host);
        enclosed[i] = vm_number(letter->enclosed[i]);
    }
    VmValue parts[] = {vm_number(letter->kind), vm_number(letter->content),
                       vm_list(enclosed, letter->count)};
    vm_return(call, vm_list(parts, G_N_ELEMENTS(parts)));
    g_free(enclosed);
}

static void close_mailbox(VmCall *call, G_GNUC_UNUSED void *host) {
    g_mutex_lock(&lock);
    close_box(arg_mailbox(call));
    g_mutex_unlock(&lock);
}

void node_define_mailbox_natives(Host *host) {
    static const VmFunction natives[] = {
        {"nodeNewMailboxes", new_pair},  {"nodeClaimMailbox", claim},
        {"nodeSendLetter", send_letter}, {"nodePeekInMailbox", peek},
        {"nodeTakeLetter", take_letter}, {"nodeCloseMailbox", close_mailbox},
    };
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), host);
}
