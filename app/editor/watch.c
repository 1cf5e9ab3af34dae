/* inotify itself, since a libuv handle can be started only on its loop's thread, and a file must be
   watched before watch_add returns. */
#include "app/editor/watch.h"

#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/base/nanos.h"

#include <errno.h>
#include <poll.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { SETTLE_MS = 60 };

struct Watch {
    int events, stop;
    GThread *thread;
    void (*wake)(void *context);
    void *context;
    atomic_bool changed;
    GMutex lock;
    GHashTable *files; /* under the lock: "DESCRIPTOR/NAME", with the descriptor of the folder */
};

static char *file_key(int folder, const char *name) {
    return g_strdup_printf("%d/%s", folder, name);
}

/* Returns whether any of them is about a watched file. */
static bool read_events(Watch *watch) {
    alignas(struct inotify_event) char bytes[4096];
    ssize_t size = read(watch->events, bytes, sizeof bytes);
    bool concerns = false;
    g_mutex_lock(&watch->lock);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(bytes + at);
        g_autofree char *key = file_key(event->wd, event->len ? event->name : "");
        concerns |= event->mask & IN_Q_OVERFLOW || g_hash_table_contains(watch->files, key);
        at += (ssize_t)(sizeof *event + event->len);
    }
    g_mutex_unlock(&watch->lock);
    return concerns;
}

static void *watch_thread(void *data) {
    Watch *watch = data;
    struct pollfd sources[] = {{watch->events, POLLIN, 0}, {watch->stop, POLLIN, 0}};
    int64_t settled_ms = 0; /* 0 while nothing has changed */
    while (!sources[1].revents) {
        int64_t wait_ms = settled_ms - monotonic_time() / MILLISECOND;
        if (settled_ms && wait_ms <= 0) {
            settled_ms = 0;
            watch->changed = true;
            watch->wake(watch->context);
        }
        if (poll(sources, 2, settled_ms ? (int)wait_ms : -1) > 0 && sources[0].revents &&
            read_events(watch))
            settled_ms = monotonic_time() / MILLISECOND + SETTLE_MS;
    }
    return NULL;
}

Watch *watch_new(void (*wake)(void *context), void *context) {
    Watch *watch = g_new0(Watch, 1);
    watch->events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    watch->stop = eventfd(0, EFD_CLOEXEC);
    watch->wake = wake;
    watch->context = context;
    g_mutex_init(&watch->lock);
    watch->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watch->thread = g_thread_new("watch", watch_thread, watch);
    return watch;
}

void watch_free(Watch *watch) {
    eventfd_write(watch->stop, 1);
    g_thread_join(watch->thread);
    close(watch->events);
    close(watch->stop);
    g_hash_table_unref(watch->files);
    g_mutex_clear(&watch->lock);
    g_free(watch);
}

static bool add_name(Watch *watch, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    int descriptor = inotify_add_watch(
        watch->events, folder, IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE);
    if (descriptor >= 0)
        g_hash_table_insert(watch->files, file_key(descriptor, name), GINT_TO_POINTER(descriptor));
    return descriptor >= 0;
}

bool watch_add(Watch *watch, const char *path, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    g_mutex_lock(&watch->lock);
    bool added = add_name(watch, path) && (!real || add_name(watch, real));
    int cause = errno;
    g_mutex_unlock(&watch->lock);
    if (!added) {
        g_autofree char *name = g_filename_display_basename(path);
        error_set(error, _("cannot watch %s for changes: %s"), name,
                  cause == EBADF || cause == ENOSPC ? _("the system's inotify limit is reached")
                                                    : g_strerror(cause));
    }
    return added;
}

static gboolean stop_watching(G_GNUC_UNUSED void *key, void *descriptor, void *data) {
    inotify_rm_watch(((Watch *)data)->events, GPOINTER_TO_INT(descriptor));
    return TRUE;
}

void watch_clear(Watch *watch) {
    g_mutex_lock(&watch->lock);
    g_hash_table_foreach_remove(watch->files, stop_watching, watch);
    g_mutex_unlock(&watch->lock);
}

bool watch_take_change(Watch *watch) {
    return atomic_exchange(&watch->changed, false);
}
