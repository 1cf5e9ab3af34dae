#include "app/page/page_process.h"

#include "app/page/child.h"
#include "app/page/chromium/chromium.h"
#include "app/page/doorman.h"
#include "app/page/launch.h"
#include "app/page/network/harbor.h"
#include "app/page/network/visits.h"
#include "app/page/request_words.h"
#include "app/terminal/exit_status.h"
#include "engine/base/error.h"
#include "engine/loop/policy.h"
#include "engine/record/ring.h"
#include "engine/record/scripted_marks.h"
#include "engine/trace/compositor.h"
#include "engine/trace/file/trace_file.h"
#include "engine/trace/report/report.h"
#include "engine/trace/wheel.h"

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
    Launch *launch; /* the page can write there, so the next two are kept apart */
    RunInfo run;
    int max_memory_mb;
    Ring *ring;
    Child *child;
    Harbor *harbor;
    GAsyncQueue *visits;
    int control;
    GMutex own_records_lock;
    GQueue own_records; /* of OwnRecord, oldest first */
    JobId inputs_sent;
    bool has_unsent_requests; /* scripted ones, until a server listens */
    uint32_t wheel_turns;
    GQueue scrolls;       /* of ScriptedInput: those that are still to come */
    bool has_news;        /* that no poll has reported yet */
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
        g_clear_pointer(&page->harbor, harbor_close);
        page->ended = true;
        page->exit_status = (int)record->status;
    }
}

static void pass_on(PageProcess *page, const Record *record, const void *data) {
    observe(page, record, data);
    if (page->trace)
        trace_append(page->trace, record, data);
}

/* The compositor's part in a scripted turn of the wheel. A frozen page writes samples, and so this
   keeps up with its clock, even a virtual one. */
static void scroll_until(PageProcess *page, Nanos time) {
    for (ScriptedInput *next; (next = g_queue_peek_head(&page->scrolls));
         g_free(g_queue_pop_head(&page->scrolls))) {
        Nanos loaded = trace_loaded(page->trace);
        if (loaded == NEVER || loaded + next->time > time)
            return;
        g_autofree Moment *moment = g_new(Moment, 1);
        moment_at(moment, page->trace, NEVER);
        Picture picture = moment_picture(moment);
        DisplayHeader viewport = {0};
        display_list_open(&(DisplayReader){0}, picture.data, picture.size, &viewport);
        next->event.x = viewport.width / 2;
        next->event.y = viewport.height / 2;
        Record scroll;
        if (!wheel_route(moment, next->event.wheel.turn, &next->event, &scroll))
            continue;
        scroll.time = loaded + next->time;
        pass_on(page, &scroll, "");
    }
}

static void deliver(PageProcess *page, const Record *record, const void *data) {
    static const char unsent[] =
        "No HTTP server listened outside a worker, so no request was sent.";
    scroll_until(page, record->time);
    page->has_unsent_requests &= record->type != RECORD_LOADED;
    if (record->type == RECORD_EXIT && record->kind != END_STOPPED && page->has_unsent_requests)
        pass_on(page,
                &(Record){record->time, .type = RECORD_PROBLEM, .kind = PROBLEM_WARNING,
                          .size = sizeof unsent},
                unsent);
    pass_on(page, record, data);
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
                                  page->max_memory_mb);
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
    Verdict verdict = launch_verdict(page->launch);

    bool news = page->has_news;
    page->has_news = false;
    if (read_for_a_while(page, &news) && !page->ended) {
        news |= deliver_own_records(page, NEVER);
        if (ring_is_damaged(page->ring))
            end_trace(page, END_CRASHED, "The page crashed: it sent a damaged record.");
        else if (gone || verdict != VERDICT_NONE)
            end_trace_of_dead_page(page, verdict, end);
        else if (page->trace)
            trace_advance(page->trace, page_process_now(page));
    }
    /* Whatever it says, a page whose trace has ended does not run on unseen. */
    if (page->ended)
        child_kill(page->child);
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
    if (page->ended || !launch_started(page->launch))
        return page->latest;
    Nanos now = page->run.clock == CLOCK_KIND_REAL ? page_process_time_at(page, monotonic_time())
                                                   : launch_now(page->launch);
    return MAX(page->run.time_limit ? MIN(now, page->run.time_limit) : now, page->latest);
}

Nanos page_process_time_at(const PageProcess *page, Nanos monotonic) {
    Nanos started = page->launch ? launch_started(page->launch) : 0;
    return started ? monotonic - started : 0;
}

static bool is_running(const PageProcess *page) {
    return !page->ended && launch_started(page->launch);
}

/* Fails only if the page has died, or something outside has suspended it for a long time. */
static bool send_control(PageProcess *page, const ControlMessage *message, size_t size) {
    return send(page->control, message, size, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

void page_process_vsync(PageProcess *page, double hz) {
    if (!is_running(page) || page->run.host != HOST_BROWSER)
        return;
    ControlMessage message = {.type = CONTROL_VSYNC, .time = page_process_now(page), .hz = hz};
    /* First, so that the page's answer cannot be read before it. */
    add_own_record(page, (Record){.time = message.time, .type = RECORD_VSYNC}, "");
    send_control(page, &message, offsetof(ControlMessage, id));
}

/* Returns whether `record` has something to tell. */
static bool route_wheel(PageProcess *page, InputEvent *event, Record *record) {
    /* Each turn goes on from the one before, which may not have reached the trace yet. */
    page->has_news = page_process_poll(page);
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, page->trace, NEVER);
    return wheel_route(moment, ++page->wheel_turns, event, record);
}

void page_process_send_input(PageProcess *page, const InputEvent *event) {
    if (!is_running(page))
        return;
    /* A request waits as a connection, which the page records. */
    bool is_job = !input_is_continuous(event->type) && event->type != INPUT_REQUEST;
    ControlMessage message = {
        .type = CONTROL_INPUT,
        .time = page_process_now(page),
        .id = is_job ? JOB_ID_FROM_APP | ++page->inputs_sent : 0,
        .event = *event,
    };
    Record scroll;
    bool scrolls =
        event->type == INPUT_WHEEL && page->trace && route_wheel(page, &message.event, &scroll);
    if (!send_control(page, &message, offsetof(ControlMessage, answer)))
        return;
    if (scrolls) {
        scroll.time = message.time;
        add_own_record(page, scroll, "");
    }
    if (!message.id)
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

static bool start_child(PageProcess *page, const PageOptions *options, const RunInfo *run,
                        int launch_fd, GError **error) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0) {
        error_set(error, "cannot start a page: %s", g_strerror(errno));
        return false;
    }
    page->control = sockets[0];
    int traffic = harbor_start(run, page->visits, &page->harbor, error);
    int door = traffic < 0 ? -1 : doorman_start(options, run, error);
    int fds[] = {
        launch_fd, ring_memory_fd(page->ring), ring_doorbell_fd(page->ring), sockets[1], door,
        traffic};
    if (door >= 0)
        page->child = child_start(fds, options->wake, options->wake_context, error);
    close(door);
    close(traffic);
    close(sockets[1]);
    return page->child != NULL;
}

static bool start_process(PageProcess *page, const PageOptions *options, GError **error) {
    const Target *target = options->target;
    RunInfo run = options->run;
    run.host = target->host;
    run.node_version = run.host == HOST_NODE ? target->node_version : 0;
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
    page->run = run;
    page->has_unsent_requests = requests_among(options->inputs, options->input_count) > 0;
    for (size_t i = 0; page->trace && run.host == HOST_BROWSER && i < options->input_count; i++)
        if (is_scripted_scroll(&options->inputs[i].event))
            g_queue_push_tail(&page->scrolls,
                              g_memdup2(&options->inputs[i], sizeof(ScriptedInput)));
    page->wheel_turns = page->scrolls.length;
    page->max_memory_mb = page->launch ? page->launch->max_memory_mb : 0;
    page->ring = page->launch ? ring_create(RING_BYTES, error) : NULL;
    bool started = page->ring && start_child(page, options, &run, launch_fd, error);
    close(launch_fd);
    return started;
}

static bool load_trace(PageProcess *page, const PageOptions *options, GError **error) {
    const Target *target = options->target;
    if (target->trace)
        page->trace = trace_ref(target->trace);
    else if (target->is_trace)
        page->trace = trace_load(target->path, target->name,
                                 page->observer.write ? &page->observer : NULL, error);
    else
        page->trace = chromium_run(options, error);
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
    page->visits = g_async_queue_new_full(g_free);
    g_mutex_init(&page->own_records_lock);
    bool is_whole = options->target->is_trace || options->target->host == HOST_CHROMIUM;
    if (is_whole ? load_trace(page, options, error) : start_process(page, options, error))
        return page;
    page_process_free(page);
    return NULL;
}

void page_process_free(PageProcess *page) {
    if (!page)
        return;
    child_release(page->child);
    harbor_close(page->harbor);
    g_async_queue_unref(page->visits);
    close(page->control);
    ring_free(page->ring);
    launch_free(page->launch);
    g_queue_clear_full(&page->own_records, g_free);
    g_queue_clear_full(&page->scrolls, g_free);
    g_mutex_clear(&page->own_records_lock);
    trace_unref(page->trace);
    g_free(page);
}

Trace *page_process_trace(const PageProcess *page) {
    return page->trace;
}

GStrv page_process_files_read(const PageProcess *page) {
    return page->launch ? launch_files_read(page->launch) : NULL;
}

char *page_process_wanted_root(const PageProcess *page) {
    return page->launch ? launch_wanted_root(page->launch) : NULL;
}

void page_process_take_visits(PageProcess *page, GArray *inputs) {
    visits_take(page->visits, page->trace, -page_process_time_at(page, 0), inputs);
}

bool page_process_ended(const PageProcess *page) {
    return page->ended;
}

int page_process_exit_status(const PageProcess *page) {
    return page->exit_status;
}
