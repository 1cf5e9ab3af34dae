/* A socket's jobs, and their records. */
#include "engine/loop/node_poller.h"

#include <string.h>

static void run(void *context, G_GNUC_UNUSED uint64_t data) {
    const SocketJob *job = context;
    const SocketHooks *hooks = &job->socket->poller->hooks;
    hooks->happened(hooks->context, job->socket, &job->event);
}

static void release(void *context, G_GNUC_UNUSED uint64_t data) {
    SocketJob *job = context;
    g_atomic_rc_box_release(job->socket);
    g_free(job);
}

static void tell_name(void *job, G_GNUC_UNUSED uint64_t data, char name[JOB_NAME_SIZE]) {
    memcpy(name, ((SocketJob *)job)->name, JOB_NAME_SIZE);
}

static bool is_by_own_script(const NodePoller *poller, Nanos time) {
    return time == TCP_NOW && poller->thread == g_thread_self();
}

/* The loop's thread may be frozen, so this does without its recorder's state. */
static void record_from_outside(const SocketJob *job, RecordType type, Nanos time) {
    const NodePoller *poller = job->socket->poller;
    Record record = {.type = type,
                     .time = time == TCP_NOW ? clock_peek(poller->clock) : time,
                     .id = job->job.id,
                     .kind = job->job.kind,
                     .site = job->job.site,
                     .due = job->since,
                     .place = job->place};
    recorder_write_at(loop_recorder(poller->loop), record, job->name);
}

SocketJob *socket_job_queue(NodeSocket *socket, JobKind kind, const char *name, Place place,
                            Nanos time) {
    static const CallbackType type = {run, release, .name = tell_name};
    static JobId last_id = JOB_ID_FROM_APP | (JobId)1 << 40; /* past the app's own */
    const NodePoller *poller = socket->poller;
    SocketJob *job = g_new(SocketJob, 1);
    *job = (SocketJob){.job = {{&type, job, 0}, .site = socket->look.site, .kind = kind},
                       .socket = g_atomic_rc_box_acquire(socket),
                       .place = place};
    g_strlcpy(job->name, name, sizeof job->name);
    if (is_by_own_script(poller, time)) {
        job->since = loop_now(poller->loop);
        recorder_queue(loop_recorder(poller->loop), &job->job, place, 0);
        return job;
    }
    job->since = time == TCP_NOW ? clock_peek(poller->clock) : time;
    job->job.id = ++last_id;
    record_from_outside(job, RECORD_QUEUED, job->since);
    return job;
}

void socket_job_rename(SocketJob *job, const char *name, Nanos time) {
    if (g_str_equal(job->name, name))
        return;
    g_strlcpy(job->name, name, sizeof job->name);
    if (job->job.id)
        record_from_outside(job, RECORD_READY, time);
}

void socket_job_cancel(SocketJob **job) {
    if (!*job)
        return;
    const Loop *loop = (*job)->socket->poller->loop;
    /* A script that was cut short keeps its queues, which show what it never got to. */
    if (!loop_is_stopped(loop))
        recorder_cancel(loop_recorder(loop), &(*job)->job);
    release(g_steal_pointer(job), 0);
}

bool socket_request_name(const NodeSocket *socket, char name[JOB_NAME_SIZE]) {
    enum { LONGEST_METHOD = 12, LONGEST_LINE = 2048 };
    const Tcp *tcp = &socket->tcp;
    size_t size = MIN(tcp_unread(tcp), LONGEST_LINE);
    if (!socket->look.speaks_http || !size)
        return false;
    const char *line = (const char *)tcp->received->data + tcp->read_up_to;
    size_t at = 0;
    while (at < MIN(size, LONGEST_METHOD) && g_ascii_isupper(line[at]))
        at++;
    if (!at || at == size || line[at++] != ' ')
        return false;
    while (at < size && g_ascii_isgraph(line[at]))
        at++;
    if (size - at < strlen(" HTTP/") || memcmp(line + at, " HTTP/", strlen(" HTTP/")) != 0)
        return false;
    at = MIN(at, JOB_NAME_SIZE - 1);
    memcpy(name, line, at);
    name[at] = '\0';
    return true;
}
