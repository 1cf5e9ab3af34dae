#include "engine/trace/chromium/import.h"

#include "engine/trace/chromium/conversion.h"
#include "engine/trace/chromium/splitter.h"
#include "engine/trace/report/report.h"

#include <string.h>

typedef struct {
    Nanos time;
    const char *id;
} WorkerEnd;

struct ChromiumImport {
    Splitter splitter;
    Events events;
    Conversion conversion;
    GArray *message_places; /* of Position, one for each draft until the run is finished */
    GArray *worker_ends;
};

static bool take_event(void *import, JsonSlice event, GError **error) {
    return events_read(&((ChromiumImport *)import)->events, event, error);
}

static void take_metadata(void *import, JsonSlice metadata) {
    files_read_metadata(((ChromiumImport *)import)->conversion.files, metadata);
}

ChromiumImport *chromium_import_new(void) {
    ChromiumImport *import = g_new0(ChromiumImport, 1);
    import->splitter = (Splitter){take_event, take_metadata, import, .held = g_string_new(NULL)};
    import->conversion = (Conversion){&import->events, files_new(), .drafts = {
                                          g_array_new(false, false, sizeof(Draft)),
                                          g_byte_array_sized_new(1)
                                      }};
    events_init(&import->events, import->conversion.files);
    import->message_places = g_array_new(false, false, sizeof(Position));
    import->worker_ends = g_array_new(false, false, sizeof(WorkerEnd));
    return import;
}

void chromium_import_free(ChromiumImport *import) {
    if (!import)
        return;
    Conversion *conversion = &import->conversion;
    g_string_free(import->splitter.held, true);
    events_clear(&import->events);
    files_free(conversion->files);
    page_clear(&conversion->page);
    vsyncs_clear(&conversion->vsyncs);
    g_array_unref(conversion->drafts.records);
    g_byte_array_unref(conversion->drafts.data);
    g_array_unref(import->message_places);
    g_array_unref(import->worker_ends);
    g_free(import);
}

bool chromium_import_feed(ChromiumImport *import, const char *bytes, size_t size, GError **error) {
    return splitter_feed(&import->splitter, bytes, size, error);
}

void chromium_import_source(ChromiumImport *import, const ChromiumSource *source) {
    files_add(import->conversion.files, source);
}

void chromium_import_screenshot(ChromiumImport *import, Nanos time, const char *base64) {
    events_add_screenshot(&import->events, time, base64);
}

void chromium_import_worker_end(ChromiumImport *import, Nanos time, const char *id) {
    WorkerEnd end = {time, events_keep(&import->events, id)};
    g_array_append_val(import->worker_ends, end);
}

void drafts_add(Drafts *drafts, Record record, const void *data, size_t size) {
    record.size = (uint32_t)size;
    g_array_append_vals(drafts->records, &(Draft){record, drafts->data->len}, 1);
    g_byte_array_append(drafts->data, data, size);
}

void drafts_add_strings(Drafts *drafts, Record record, const char *first, const char *second) {
    g_autoptr(GString) data = g_string_new(first);
    if (second)
        g_string_append(g_string_append_c(data, '\0'), second);
    drafts_add(drafts, record, data->str, data->len + 1);
}

size_t copy_job_name(char to[JOB_NAME_SIZE], const char *name) {
    const char *end = NULL;
    g_utf8_validate_len(name, strnlen(name, JOB_NAME_SIZE - 1), &end);
    memcpy(to, name, end - name);
    to[end - name] = '\0';
    return end - name + 1;
}

static void add_place(ChromiumImport *import, ChromiumPlace place) {
    Position position = {place.url && *place.url ? events_keep(&import->events, place.url) : NULL,
                         place.line + 1, place.column + 1};
    g_array_append_val(import->message_places, position);
}

void chromium_import_console(ChromiumImport *import, Nanos time, ConsoleLevel level,
                             ChromiumPlace place, const char *text) {
    Record record = {time, .type = RECORD_CONSOLE, .kind = level,
                     .flags = level == CONSOLE_LOG ? 0 : CONSOLE_TO_STDERR};
    drafts_add_strings(&import->conversion.drafts, record, text, NULL);
    add_place(import, place);
}

void chromium_import_problem(ChromiumImport *import, Nanos time, ProblemKind kind,
                             ChromiumPlace place, const char *message, const char *stack) {
    drafts_add_strings(&import->conversion.drafts,
                       (Record){time, .type = RECORD_PROBLEM, .kind = kind}, message,
                       stack ? stack : "");
    add_place(import, place);
}

/* Nothing that the page said is lost to the run's end. */
static void locate_messages(ChromiumImport *import) {
    Conversion *conversion = &import->conversion;
    for (guint i = 0; i < import->message_places->len; i++) {
        Record *record = &g_array_index(conversion->drafts.records, Draft, i).record;
        record->time = MIN(record->time, conversion->page.end);
        record->site =
            files_locate(conversion->files, g_array_index(import->message_places, Position, i))
                .site;
    }
}

static Nanos end_of_worker(const ChromiumImport *import, const Stay *worker) {
    for (guint i = 0; i < import->worker_ends->len; i++) {
        const WorkerEnd *end = &g_array_index(import->worker_ends, WorkerEnd, i);
        if (GPOINTER_TO_UINT(g_hash_table_lookup(import->events.workers, end->id)) ==
            worker->thread)
            return end->time;
    }
    return NEVER;
}

static void draft_threads(ChromiumImport *import) {
    Conversion *conversion = &import->conversion;
    const Page *page = &conversion->page;
    turns_draft(conversion, (const Stay *)page->stays->data, page->stays->len, 0);
    for (guint i = 0; i < page->workers->len; i++) {
        const Stay *worker = &g_array_index(page->workers, Stay, i);
        const char *url = worker->script.url ? worker->script.url : "";
        g_autofree char *name =
            g_path_get_basename(g_str_has_prefix(url, "blob:") ? "worker" : url);
        drafts_add_strings(&conversion->drafts,
                           (Record){worker->from, .type = RECORD_LANE, .lane = i + 1}, name, NULL);
        /* Chromium lets a busy worker run on for a while after terminate(). */
        Nanos last_turn_end = turns_draft(conversion, worker, 1, i + 1);
        Nanos end = MAX(end_of_worker(import, worker), last_turn_end);
        if (end != NEVER)
            drafts_add_strings(
                &conversion->drafts,
                (Record){end, .type = RECORD_LANE, .lane = i + 1, .flags = LANE_ENDED}, "", NULL);
    }
}

/* Until it is written, a vsync's id is its place in the list. */
static void draft_frames(Conversion *conversion) {
    const Vsyncs *vsyncs = &conversion->vsyncs;
    for (guint i = 0; i < vsyncs->wants->len; i++)
        drafts_add(&conversion->drafts,
                   (Record){g_array_index(vsyncs->wants, Nanos, i), .type = RECORD_WANT_FRAME},
                   NULL, 0);
    for (guint i = 0; i < vsyncs->list->len; i++) {
        const PageVsync *vsync = &g_array_index(vsyncs->list, PageVsync, i);
        drafts_add(&conversion->drafts,
                   (Record){vsync->time, .id = i, .type = RECORD_VSYNC,
                            .flags = vsync->has_moved ? VSYNC_MOVED : 0},
                   NULL, 0);
    }
}

typedef struct {
    Trace *trace;
    RecordSink observer;
} Output;

static void write_record(void *context, const Record *record, const void *data) {
    const Output *output = context;
    if (output->observer.write)
        output->observer.write(output->observer.context, record, data);
    trace_append(output->trace, record, data);
}

static void count_from(Record *record, Nanos start) {
    record->time = MAX(record->time - start, 0);
    if (record->type == RECORD_VSYNC)
        record->swap_time = record->time;
    else if (record->type == RECORD_QUEUED)
        record->due = record->time;
    else if (record->type == RECORD_BEGIN)
        record->runnable_since = MAX(record->runnable_since - start, 0);
}

/* While the compositor takes no vsyncs, as in a hidden tab, a frame that is wanted is not dropped.
 */
static void write_drafts(Conversion *conversion, Output *output) {
    const Drafts *drafts = &conversion->drafts;
    g_array_sort(drafts->records, compare_times);
    bool is_wanted = false;
    for (guint i = 0; i < drafts->records->len; i++) {
        const Draft *draft = &g_array_index(drafts->records, Draft, i);
        Record record = draft->record;
        if (record.time > conversion->page.end)
            break;
        if (record.type == RECORD_VSYNC) {
            if (is_wanted &&
                !g_array_index(conversion->vsyncs.list, PageVsync, record.id).is_offered)
                continue;
            record.id = 0;
        }
        if (record.type == RECORD_WANT_FRAME && is_wanted)
            continue;
        is_wanted |= record.type == RECORD_WANT_FRAME;
        is_wanted &= record.type != RECORD_BEGIN || record.kind != JOB_RENDER;
        count_from(&record, conversion->page.start);
        write_record(output, &record, drafts->data->data + draft->data);
    }
}

Trace *chromium_import_finish(ChromiumImport *import, const ChromiumRun *run, GError **error) {
    Conversion *conversion = &import->conversion;
    const Page *page = &conversion->page;
    bool has_crashed_early = run->frame && import->splitter.size == 0;
    if (!(has_crashed_early || splitter_finish(&import->splitter, error)) ||
        !page_find(&conversion->page, &import->events, run, error))
        return NULL;
    files_start(conversion->files, page->url, run->info.run.steps_into_packages);
    locate_messages(import);
    vsyncs_find(conversion);

    TraceInfo info = run->info;
    info.run.host = HOST_CHROMIUM;
    info.run.clock = CLOCK_KIND_REAL;
    info.run.vsync = VSYNC_DISPLAY;
    info.run.hz = conversion->vsyncs.hz;
    info.run.trace_lines = false;
    Output output = {report_new_trace(&info), run->observer};
    screenshots_write(conversion, output.trace);
    draft_threads(import);
    draft_frames(conversion);
    if (page->loaded != NEVER)
        drafts_add(&conversion->drafts, (Record){page->loaded, .type = RECORD_LOADED}, NULL, 0);

    write_record(&output, &(Record){.epoch = page->start, .type = RECORD_START}, "");
    files_write(conversion->files, (RecordSink){write_record, &output});
    write_drafts(conversion, &output);
    const char *message = run->ending.message ? run->ending.message : "";
    write_record(&output,
                 &(Record){page->end - page->start, .status = run->ending.status,
                           .size = strlen(message) + 1, .type = RECORD_EXIT,
                           .kind = run->ending.reason},
                 message);
    return output.trace;
}
