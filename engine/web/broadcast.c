/* The open BroadcastChannels of a page and its workers, and the messages between their threads. */
#include "engine/web/scope.h"

typedef struct {
    Host *host;
    char *name;
    guint number;
} Channel;

typedef struct {
    Host *host;
    GBytes *bytes;
} Message;

static GMutex lock;
static GQueue channels; /* in the order in which they were opened */
static guint last_number;

static void open_channel(VmCall *call, void *context) {
    Channel *channel = g_new(Channel, 1);
    g_mutex_lock(&lock);
    *channel =
        (Channel){((Scope *)context)->host, g_strdup(vm_arg_string(call, 0, NULL)), ++last_number};
    g_queue_push_tail(&channels, channel);
    g_mutex_unlock(&lock);
    vm_return(call, vm_number(channel->number));
}

/* With 0, all of the host's. */
static void close_channels(const Host *host, guint number) {
    g_mutex_lock(&lock);
    for (GList *link = channels.head, *next; link; link = next) {
        Channel *channel = link->data;
        next = link->next;
        if (channel->host != host || (number && channel->number != number))
            continue;
        g_queue_delete_link(&channels, link);
        g_free(channel->name);
        g_free(channel);
    }
    g_mutex_unlock(&lock);
}

static void close_channel(VmCall *call, void *context) {
    close_channels(((Scope *)context)->host, (guint)vm_arg_number(call, 0));
}

void close_broadcast_channels(Scope *scope) {
    close_channels(scope->host, 0);
}

static void receive(void *context, uint64_t number) {
    const Message *message = context;
    VmValue args[] = {vm_number((double)number), vm_bytes(g_bytes_get_data(message->bytes, NULL),
                                                          g_bytes_get_size(message->bytes))};
    host_call_hook(message->host, "broadcast", args, G_N_ELEMENTS(args));
}

static void free_message(void *context, G_GNUC_UNUSED uint64_t number) {
    g_bytes_unref(((Message *)context)->bytes);
    g_free(context);
}

static void broadcast(VmCall *call, void *context) {
    static const CallbackType type = {receive, free_message, .name = NULL};
    Host *sender = ((Scope *)context)->host;
    const char *name = vm_arg_string(call, 0, NULL);
    size_t size = 0;
    const void *data = vm_arg_bytes(call, 1, &size);
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_mutex_lock(&lock);
    for (const GList *link = channels.head; link; link = link->next) {
        const Channel *channel = link->data;
        if (channel->host == sender || host_run(channel->host) != host_run(sender) ||
            !g_str_equal(channel->name, name))
            continue;
        Message *message = g_new(Message, 1);
        *message = (Message){channel->host, g_bytes_ref(bytes)};
        loop_post(host_loop(channel->host), (Callback){&type, message, channel->number});
    }
    g_mutex_unlock(&lock);
}

void define_broadcast_natives(Scope *scope) {
    static const VmFunction natives[] = {
        {"openChannel", open_channel}, {"closeChannel", close_channel}, {"broadcast", broadcast}};
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
}
