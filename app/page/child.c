#include "app/page/child.h"

#include "app/page/confinement.h"
#include "app/page/doorman.h"
#include "app/page/installation.h"
#include "app/page/launch.h"
#include "app/page/network/harbor.h"
#include "app/page/provisions.h"
#include "engine/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>
#include <uv.h>

enum { RELAYED_BYTES_AT_MOST = 1 << 16 };

struct Child {
    /* The child's thread's own. */
    uv_loop_t loop;
    uv_process_t process;
    uv_poll_t doorbell, complaints;
    int line; /* to its stdin and from its stderr, so that it never holds the user's terminal */
    size_t relayed;
    int fds[PAGE_FD_END]; /* by the number that the page knows them by */

    /* Under the lock. */
    uv_async_t kill_request;
    void (*wake)(void *);
    void *context;
    bool ended;
    ChildEnd end;
};

static GMutex lock;
static GCond one_finished;
static GSList *unfinished; /* of Child, under the lock */

static void wake_owner(Child *child) {
    g_mutex_lock(&lock);
    if (child->wake)
        child->wake(child->context);
    g_mutex_unlock(&lock);
}

static void close_handle(uv_handle_t *handle, G_GNUC_UNUSED void *unused) {
    uv_close(handle, NULL);
}

static void note_end(Child *child, ChildEnd end) {
    g_mutex_lock(&lock);
    child->ended = true;
    child->end = end;
    g_mutex_unlock(&lock);
    wake_owner(child);
    uv_walk(&child->loop, close_handle, NULL);
}

/* What libraries and sanitizers print there. Returns whether more may come. */
static bool relay_complaints(Child *child) {
    char text[4096];
    while (child->relayed < RELAYED_BYTES_AT_MOST) {
        ssize_t size = recv(child->line, text, sizeof text, MSG_DONTWAIT);
        if (size <= 0)
            return size < 0 && errno == EAGAIN;
        child->relayed += fwrite(text, size, 1, stderr) ? (size_t)size : RELAYED_BYTES_AT_MOST;
    }
    shutdown(child->line, SHUT_RD);
    return false;
}

static void on_complaint(uv_poll_t *poll, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events) {
    if (!relay_complaints(poll->loop->data))
        uv_poll_stop(poll);
}

static void on_process_end(uv_process_t *process, int64_t status, int signal) {
    relay_complaints(process->loop->data);
    note_end(process->loop->data, (ChildEnd){.signal = signal, .status = (int)status});
}

static void on_doorbell(uv_poll_t *poll, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events) {
    Child *child = poll->loop->data;
    eventfd_t rings = 0;
    eventfd_read(child->fds[PAGE_FD_DOORBELL], &rings);
    wake_owner(child);
}

/* On the thread that reaps, so that the process id cannot have passed to another process. */
static void on_kill_request(uv_async_t *request) {
    Child *child = request->loop->data;
    uv_process_kill(&child->process, SIGKILL);
}

static int spawn(Child *child) {
    int line[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, line) != 0)
        return uv_translate_sys_error(errno);
    child->line = line[0];
    uv_stdio_container_t stdio[PAGE_FD_END] = {
        [STDIN_FILENO] = {.flags = UV_INHERIT_FD, .data.fd = line[1]},
        [STDERR_FILENO] = {.flags = UV_INHERIT_FD, .data.fd = line[1]}};
    for (int fd = PAGE_FD_LAUNCH; fd < PAGE_FD_END; fd++)
        stdio[fd] = (uv_stdio_container_t){.flags = UV_INHERIT_FD, .data.fd = child->fds[fd]};
    g_auto(GStrv) environment = provisions_environment();
    int error = uv_spawn(&child->loop, &child->process,
                         &(uv_process_options_t){
                             .file = installation_program(),
                             .args = (char *[]){"loopscope", PAGE_ARGUMENT, NULL},
                             .env = environment,
                             .stdio = stdio,
                             .stdio_count = PAGE_FD_END,
                             .exit_cb = on_process_end,
                         });
    close(line[1]);
    return error;
}

/* They are found while the new process loads its libraries, so that it seldom has to wait. */
static void send_fonts(Child *child) {
    if (launch_host(child->fds[PAGE_FD_LAUNCH]) == HOST_BROWSER) {
        const GString *fonts = provisions_fonts();
        send(child->line, fonts->str, fonts->len, MSG_NOSIGNAL);
    }
    shutdown(child->line, SHUT_WR);
}

/* The page asks to be killed when its parent dies, which to Linux means this thread. */
static void *look_after(void *context) {
    Child *child = context;
    int error = spawn(child);
    if (error) {
        note_end(child, (ChildEnd){.error = error});
    } else {
        send_fonts(child);
        uv_poll_init(&child->loop, &child->complaints, child->line);
        uv_poll_start(&child->complaints, UV_READABLE, on_complaint);
        uv_poll_init(&child->loop, &child->doorbell, child->fds[PAGE_FD_DOORBELL]);
        uv_poll_start(&child->doorbell, UV_READABLE, on_doorbell);
    }
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&child->loop);
    close(child->line);
    for (int fd = PAGE_FD_LAUNCH; fd < PAGE_FD_END; fd++)
        close(child->fds[fd]);

    g_mutex_lock(&lock);
    unfinished = g_slist_remove(unfinished, child);
    g_atomic_rc_box_release(child);
    g_cond_broadcast(&one_finished);
    g_mutex_unlock(&lock);
    return NULL;
}

static void *tell_shortfall(G_GNUC_UNUSED void *unused) {
    const char *shortfall = confinement_shortfall();
    if (shortfall)
        fprintf(stderr, "loopscope: %s\n", shortfall);
    return NULL;
}

Child *child_start(const int fds[], void (*wake)(void *), void *context, GError **error) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, tell_shortfall, NULL);
    Child *child = g_atomic_rc_box_new0(Child);
    int failure = uv_loop_init(&child->loop);
    if (failure) {
        error_set(error, "cannot start a page: %s", uv_strerror(failure));
        g_atomic_rc_box_release(child);
        return NULL;
    }
    child->loop.data = child;
    child->line = -1;
    child->wake = wake;
    child->context = context;
    uv_async_init(&child->loop, &child->kill_request, on_kill_request);
    /* A copy that fails is -1, which uv_spawn then refuses. */
    for (int fd = PAGE_FD_LAUNCH; fd < PAGE_FD_END; fd++)
        child->fds[fd] = fcntl(fds[fd - PAGE_FD_LAUNCH], F_DUPFD_CLOEXEC, PAGE_FD_END);

    g_mutex_lock(&lock);
    unfinished = g_slist_prepend(unfinished, child);
    g_mutex_unlock(&lock);
    g_thread_unref(g_thread_new("page", look_after, g_atomic_rc_box_acquire(child)));
    return child;
}

bool child_ended(Child *child, ChildEnd *end) {
    g_mutex_lock(&lock);
    bool ended = child->ended;
    *end = child->end;
    g_mutex_unlock(&lock);
    return ended;
}

static void request_kill(Child *child) {
    if (!child->ended)
        uv_async_send(&child->kill_request);
}

void child_kill(Child *child) {
    g_mutex_lock(&lock);
    request_kill(child);
    g_mutex_unlock(&lock);
}

void child_release(Child *child) {
    if (!child)
        return;
    g_mutex_lock(&lock);
    child->wake = NULL;
    request_kill(child);
    g_mutex_unlock(&lock);
    g_atomic_rc_box_release(child);
}

void children_finish(void) {
    g_mutex_lock(&lock);
    for (GSList *entry = unfinished; entry; entry = entry->next)
        request_kill(entry->data);
    while (unfinished)
        g_cond_wait(&one_finished, &lock);
    g_mutex_unlock(&lock);
    doormen_finish();
    harbors_finish();
}
