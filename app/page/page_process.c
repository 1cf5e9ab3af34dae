#include "app/page/page_process.h"

#include "app/page/child.h"
#include "app/page/launch.h"
#include "app/terminal/exit_status.h"
#include "engine/base/error.h"
#include "engine/loop/policy.h"
#include "engine/record/ring.h"
#include "engine/trace/file/trace_file.h"
#include "engine/trace/report/report.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <uv.h>

#define POLL_BUDGET (3 * MILLISECOND)
enum { RING_BYTES = 2 << 20, BYTES_BETWEEN_CLOCK_READS = 16384 };

/* A record of the app's, waiting for the page's earlier ones to be read. */
typedef struct {
    Record record;
    const char *name;
} OwnRecord;

struct PageProcess {
    Trace *trace;
    RecordSink observer;
    Launch *launch;
    Ring *ring;
    Child *child;
    int control;
    GMutex own_records_lock;
    GQueue own_records; /* of OwnRecord, oldest first */
    JobId inputs_sent;
    _Atomic Nanos latest; /* the time of the newest record */
    atomic_bool ended;
    bool saw_uncaught;
    int exit_status;
};

static void observe(PageProcess *page, const Record *record, const void *data) {
    if (page->observer.write)
        page->observer.write(page->observer.context, record, data);
    page->latest = MAX(page->latest, record->time);
    page->saw_uncaught |= record->type == RECORD_PROBLEM && record->kind != PROBLEM_WARNING;
    if (record->type == RECORD_EXIT) {
        page->ended = true;
        page->exit_status = (int)record->status;
    }
}

static void deliver(PageProcess *page, const Record *record, const void *data) {
    observe(page, record, data);
    if (page->trace)
        trace_append(page->trace, record, data);
}

/* The oldest, if it is from `until` or before. The caller frees it. */
static OwnRecord *take_own_record(PageProcess *page, Nanos until) {
    g_mutex_lock(&page->own_records_lock);
    OwnRecord *own = g_queue_peek_head(&page->own_records);
    own = own && own->record.time <= until ? g_queue_pop_head(&page->own_records) : NULL;
    g_mutex_unlock(&page->own_records_lock);
    return own;
}

/* Returns whether any was news. */
static bool deliver_own_records(PageProcess *page, Nanos until) {
    bool news = false;
    for (OwnRecord *own; (own = take_own_record(page, until)); g_free(own)) {
        deliver(page, &own->record, own->name);
        news |= own->record.type != RECORD_VSYNC;
    }
    return news;
}

static void add_own_record(PageProcess *page, Record record, const char *name) {
    record.size = *name ? strlen(name) + 1 : 0;
    OwnRecord own = {record, name};
    g_mutex_lock(&page->own_records_lock);
    g_queue_push_tail(&page->own_records, g_memdup2(&own, sizeof own));
    g_mutex_unlock(&page->own_records_lock);
}

/* Reads until the ring is empty, the page has ended, or about `max_bytes` have come. */
static size_t read_records(PageProcess *page, size_t max_bytes) {
    size_t bytes = 0;
    Record record;
    const void *data = NULL;
    while (!page->ended && bytes < max_bytes && ring_read(page->ring, &record, &data)) {
        deliver_own_records(page, record.time);
        deliver(page, &record, data);
        bytes += sizeof record + record.size;
    }
    return bytes;
}

/* Writes the RECORD_EXIT of a page that could not. */
static void end_trace(PageProcess *page, EndReason reason, const char *message) {
    deliver_own_records(page, NEVER);
    int status = page->saw_uncaught ? EXIT_UNCAUGHT : EXIT_DONE;
    deliver(page,
            &(Record){
                .time = page_process_now(page),
                .type = RECORD_EXIT,
                .kind = reason,
                .status = reason == END_LIMIT || reason == END_CRASHED ? EXIT_PAGE_STOPPED : status,
                .size = *message ? strlen(message) + 1 : 0,
            },
            message);
}

static char *describe_crash(ChildEnd end) {
    if (end.error)
        return g_strdup_printf("The page could not be started: %s.", uv_strerror(end.error));
    if (end.signal == SIGKILL || end.signal == SIGTERM)
        return g_strdup("The page was killed by another program, or by the system for memory.");
    if (end.signal)
        return g_strdup_printf("The page crashed: %s.", g_strsignal(end.signal));
    return g_strdup_printf("The page crashed: its process ended with status %d.", end.status);
}

static void end_trace_of_dead_page(PageProcess *page, Verdict verdict, ChildEnd end) {
    g_autofree char *message = NULL;
    if (verdict == VERDICT_TIME) {
        end_trace(page, END_TIME, "");
    } else if (verdict == VERDICT_MEMORY) {
        message = g_strdup_printf("The page passed its memory limit of %d MB (--max-memory).",
                                  page->launch->max_memory_mb);
        end_trace(page, END_LIMIT, message);
    } else {
        message = describe_crash(end);
        end_trace(page, END_CRASHED, message);
    }
}

/* Returns whether the ring was read to its end within the budget. */
static bool read_for_a_while(PageProcess *page, bool *news) {
    Nanos deadline = monotonic_time() + POLL_BUDGET;
    size_t bytes = 0;
    do {
        bytes = read_records(page, BYTES_BETWEEN_CLOCK_READS);
        *news |= bytes > 0;
    } while (bytes >= BYTES_BETWEEN_CLOCK_READS && monotonic_time() < deadline);
    return bytes < BYTES_BETWEEN_CLOCK_READS;
}

bool page_process_poll(PageProcess *page) {
    if (page->ended)
        return false;
    /* Looked at before reading, so that the last words of a dead page are in the ring. */
    ChildEnd end;
    bool gone = child_ended(page->child, &end);
    Verdict verdict = page->launch->verdict;

    bool news = false;
    if (read_for_a_while(page, &news) && !page->ended) {
        news |= deliver_own_records(page, NEVER);
        if (gone || verdict != VERDICT_NONE)
            end_trace_of_dead_page(page, verdict, end);
        else if (page->trace)
            trace_advance(page->trace, page_process_now(page));
    }
    if (page->observer.write)
        fflush(stdout);
    return news || page->ended || !ring_sleep(page->ring);
}

void page_process_stop(PageProcess *page) {
    if (page->ended)
        return;
    child_kill(page->child);
    read_records(page, RING_BYTES);
    if (!page->ended)
        end_trace(page, END_STOPPED, "");
    if (page->observer.write)
        fflush(stdout);
}

Nanos page_process_now(const PageProcess *page) {
    if (page->ended || !page->launch->started)
        return page->latest;
    const Launch *launch = page->launch;
    Nanos now = launch->run.clock == CLOCK_KIND_REAL ? page_process_time_at(page, monotonic_time())
                                                     : launch->now;
    return MAX(launch->run_for ? MIN(now, launch->run_for) : now, page->latest);
}

Nanos page_process_time_at(const PageProcess *page, Nanos monotonic) {
    Nanos started = page->launch->started;
    return started ? monotonic - started : 0;
}

static bool is_running(const PageProcess *page) {
    return !page->ended && page->launch->started;
}

/* Fails only if the page has died, or something outside has suspended it for a long time. */
static bool send_control(PageProcess *page, const ControlMessage *message, size_t size) {
    return send(page->control, message, size, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

void page_process_vsync(PageProcess *page, double hz) {
    if (!is_running(page) || page->launch->run.host != HOST_BROWSER)
        return;
    ControlMessage message = {.type = CONTROL_VSYNC, .time = page_process_now(page), .hz = hz};
    /* First, so that the page's answer cannot be read before it. */
    add_own_record(page, (Record){.time = message.time, .type = RECORD_VSYNC}, "");
    send_control(page, &message, offsetof(ControlMessage, id));
}

void page_process_send_input(PageProcess *page, const InputEvent *event) {
    if (!is_running(page))
        return;
    ControlMessage message = {
        .type = CONTROL_INPUT,
        .time = page_process_now(page),
        .id = input_is_continuous(event->type) ? 0 : JOB_ID_FROM_APP | ++page->inputs_sent,
        .event = *event,
    };
    if (!send_control(page, &message, offsetof(ControlMessage, answer)) || !message.id)
        return;
    Record queued = {.time = message.time,
                     .id = message.id,
                     .due = message.time,
                     .type = RECORD_QUEUED,
                     .kind = JOB_INPUT,
                     .place = {.rank = RANK_INPUT}};
    add_own_record(page, queued, input_name(event->type));
}

void page_process_answer_dialog(PageProcess *page, const char *answer) {
    if (!is_running(page))
        return;
    ControlMessage message = {.type = answer ? CONTROL_ANSWER : CONTROL_CANCEL};
    const char *end = NULL;
    g_strlcpy(message.answer, answer ? answer : "", sizeof message.answer);
    g_utf8_validate(message.answer, -1, &end);
    message.answer[end - message.answer] = '\0';
    send_control(page, &message, end + 1 - (const char *)&message);
}

static bool start_child(PageProcess *page, const PageOptions *options, int launch_fd,
                        GError **error) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0) {
        error_set(error, "cannot start a page: %s", g_strerror(errno));
        return false;
    }
    page->control = sockets[0];
    int fds[] = {launch_fd, ring_memory_fd(page->ring), ring_doorbell_fd(page->ring), sockets[1]};
    page->child = child_start(fds, options->wake, options->wake_context, error);
    close(sockets[1]);
    return page->child != NULL;
}

static bool start_process(PageProcess *page, const PageOptions *options, GError **error) {
    const Target *target = options->target;
    RunInfo run = options->run;
    run.host = target->host;
    run.time_limit = options->run_for;
    run.hz = run.hz > 0 ? run.hz : DEFAULT_HZ;
    if (!options->without_trace)
        page->trace =
            report_new_trace(&(TraceInfo){.run = run,
                                          .target = target->name,
                                          .title = target->lesson ? target->lesson->title : NULL,
                                          .label = target->label});
    int launch_fd = -1;
    page->launch = launch_new(options, &run, &launch_fd, error);
    page->ring = page->launch ? ring_create(RING_BYTES, error) : NULL;
    bool started = page->ring && start_child(page, options, launch_fd, error);
    close(launch_fd);
    return started;
}

static bool load_trace(PageProcess *page, const Target *target, GError **error) {
    page->trace = trace_load(target->path, target->name,
                             page->observer.write ? &page->observer : NULL, error);
    if (!page->trace)
        return false;
    page->ended = true;
    page->latest = trace_now(page->trace);
    page->exit_status = trace_end(page->trace)->status;
    return true;
}

PageProcess *page_process_start(const PageOptions *options, GError **error) {
    PageProcess *page = g_new0(PageProcess, 1);
    page->observer = options->observer;
    page->control = -1;
    g_mutex_init(&page->own_records_lock);
    if (options->target->is_trace ? load_trace(page, options->target, error)
                                  : start_process(page, options, error))
        return page;
    page_process_free(page);
    return NULL;
}

void page_process_free(PageProcess *page) {
    if (!page)
        return;
    child_release(page->child);
    close(page->control);
    ring_free(page->ring);
    launch_free(page->launch);
    g_queue_clear_full(&page->own_records, g_free);
    g_mutex_clear(&page->own_records_lock);
    trace_unref(page->trace);
    g_free(page);
}

Trace *page_process_trace(const PageProcess *page) {
    return page->trace;
}

bool page_process_ended(const PageProcess *page) {
    return page->ended;
}

int page_process_exit_status(const PageProcess *page) {
    return page->exit_status;
}
