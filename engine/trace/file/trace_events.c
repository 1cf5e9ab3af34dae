#include "engine/trace/file/trace_events.h"

#include "engine/base/json_fields.h"
#include "engine/trace/store.h"

#include <inttypes.h>

/* Viewers take a time of 0 for a missing one. */
#define TIME_ORIGIN MILLISECOND
enum { FRAMES_THREAD = 1, FIRST_LANE_THREAD = 2, LANES = UINT8_MAX + 1 };

typedef struct {
    const Trace *trace;
    FILE *file;
    bool has_events;
    GHashTable *queued;     /* the RECORD_QUEUED of each job that has not begun */
    GPtrArray *open[LANES]; /* the RECORD_BEGIN of each job that has not ended */
} Writer;

typedef struct {
    const char *phase, *category, *name;
    int thread;
    Nanos time;
    Nanos duration; /* of phase "X" */
    size_t flow;    /* of phases "s" and "f" */
    json_t *args;   /* taken over; may be NULL */
} Event;

static void write_microseconds(FILE *file, const char *key, Nanos time) {
    fprintf(file, ",\"%s\":%" PRId64 ".%03d", key, time / MICROSECOND, (int)(time % MICROSECOND));
}

static void write_json(FILE *file, const char *key, json_t *value) {
    fprintf(file, ",\"%s\":", key);
    json_dumpf(value, file, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
}

static void write_event(Writer *writer, Event event) {
    FILE *file = writer->file;
    fprintf(file, "%s{\"ph\":\"%s\",\"cat\":\"%s\",\"pid\":1,\"tid\":%d",
            writer->has_events ? ",\n" : "", event.phase, event.category, event.thread);
    writer->has_events = true;
    write_json(file, "name", json_text(event.name));
    write_microseconds(file, "ts", event.time + TIME_ORIGIN);
    if (*event.phase == 'X')
        write_microseconds(file, "dur", event.duration);
    if (*event.phase == 'I')
        fputs(",\"s\":\"t\"", file);
    if (event.flow)
        fprintf(file, ",\"id\":%zu%s", event.flow, *event.phase == 'f' ? ",\"bp\":\"e\"" : "");
    write_json(file, "args", event.args ? event.args : json_object());
    fputc('}', file);
}

static void write_name(Writer *writer, const char *what, int thread, const char *name) {
    write_event(writer, (Event){"M", "__metadata", what, thread,
                                .args = json_pack("{so}", "name", json_text(name))});
}

static const char *category_of(JobKind kind) {
    static const char *const names[GROUP_COUNT] = {"task", "microtask", "tick", "render",
                                                   "callback"};
    return names[job_group(kind)];
}

static json_t *site_args(const Writer *writer, Site site) {
    g_autofree char *source = trace_site_text(writer->trace, site);
    return source ? json_pack("{so}", "source", json_text(source)) : json_object();
}

static void write_slice(Writer *writer, const Stored *stored, Nanos end) {
    const Record *begin = stored_record(stored);
    const char *kind = job_kinds[begin->kind].name;
    bool is_named = *stored->data && !g_str_equal(stored->data, kind);
    g_autofree char *name = g_strconcat(kind, is_named ? ": " : NULL, stored->data, NULL);
    json_t *args = site_args(writer, begin->site);
    if (begin->choice != CHOICE_NONE)
        json_object_set_new(args, "choice", json_string(choice_names[begin->choice]));
    write_event(writer,
                (Event){"X", category_of(begin->kind), name, FIRST_LANE_THREAD + begin->lane,
                        begin->time, end - begin->time, .args = args});
}

static void write_mark(Writer *writer, const Record *record, const char *category, const char *name,
                       const char *text) {
    json_t *args = site_args(writer, record->site);
    if (text)
        json_object_set_new(args, "text", json_text(text));
    write_event(writer, (Event){"I", category, name, FIRST_LANE_THREAD + record->lane, record->time,
                                .args = args});
}

/* Perfetto starts an arrow from the slice around it, and DevTools from an event at the same time.
 */
static void write_arrow(Writer *writer, const Stored *from, const Record *begin) {
    const Record *queued = stored_record(from);
    const char *category = category_of(begin->kind);
    g_autofree char *name = g_strconcat("queue ", job_kinds[begin->kind].name, NULL);
    write_mark(writer, queued, category, name, NULL);
    write_event(writer, (Event){"s", category, "queued", FIRST_LANE_THREAD + queued->lane,
                                queued->time, .flow = from->index + 1});
    write_event(writer, (Event){"f", category, "queued", FIRST_LANE_THREAD + begin->lane,
                                begin->time, .flow = from->index + 1});
}

static void write_record(Writer *writer, const Stored *stored) {
    const Record *record = stored_record(stored);
    void *job = GSIZE_TO_POINTER(record->id);
    GPtrArray *open = writer->open[record->lane];
    void *from = NULL;
    if (record->type == RECORD_QUEUED && open->len > 0) {
        g_hash_table_insert(writer->queued, job, (void *)stored);
    } else if (record->type == RECORD_BEGIN) {
        g_ptr_array_add(open, (void *)stored);
        if (g_hash_table_steal_extended(writer->queued, job, NULL, &from))
            write_arrow(writer, from, record);
    } else if (record->type == RECORD_END && open->len > 0) {
        write_slice(writer, g_ptr_array_steal_index(open, open->len - 1), record->time);
    } else if (record->type == RECORD_LANE && !(record->flags & LANE_ENDED)) {
        write_name(writer, "thread_name", FIRST_LANE_THREAD + record->lane, stored->data);
    } else if (record->type == RECORD_CONSOLE || record->type == RECORD_PROBLEM) {
        write_mark(writer, record, "console",
                   record->type == RECORD_CONSOLE ? "console" : "problem", stored->data);
    } else if (record->type == RECORD_WRITE) {
        write_mark(writer, record, "dom", stored->data, stored_string(stored, 1));
    } else if (record->type == RECORD_FOLD && record->fold == FOLD_JOBS && record->count > 0) {
        write_mark(writer, record, category_of(record->kind), "folded jobs",
                   number_words(record->count).text);
    }
}

static void write_frames(Writer *writer) {
    const Trace *trace = writer->trace;
    /* Only a run of many hours has so many vsyncs that neighbours merge. */
    TimeRange range = {trace->start, trace->now + 1, (trace->now - trace->start) >> 20};
    g_autoptr(GArray) frames = timeline_frames(trace, range);
    for (size_t i = 0; i < frames->len; i++) {
        const FrameSpan *frame = &g_array_index(frames, FrameSpan, i);
        if (frame->outcome != FRAME_IDLE)
            write_event(writer,
                        (Event){"X", "frame", frame_outcome_name(frame->outcome), FRAMES_THREAD,
                                frame->start, .duration = frame->end - frame->start});
    }
}

void trace_events_write(const Trace *trace, FILE *file) {
    Writer writer = {trace, file, .queued = g_hash_table_new(NULL, NULL)};
    for (size_t lane = 0; lane < LANES; lane++)
        writer.open[lane] = g_ptr_array_new();
    write_name(&writer, "process_name", FIRST_LANE_THREAD, trace->info.target);
    write_name(&writer, "thread_name", FRAMES_THREAD, "Frames");
    write_name(&writer, "thread_name", FIRST_LANE_THREAD, "Event loop");
    write_frames(&writer);
    for (size_t i = 0; i < store_kept_count(trace); i++)
        write_record(&writer, store_kept(trace, i));
    for (size_t lane = 0; lane < LANES; lane++) {
        for (size_t depth = 0; depth < writer.open[lane]->len; depth++)
            write_slice(&writer, writer.open[lane]->pdata[depth], trace->now);
        g_ptr_array_unref(writer.open[lane]);
    }
    g_hash_table_unref(writer.queued);
}
