#include "engine/trace/file/trace_file.h"

#include "engine/base/error.h"
#include "engine/base/json_slice.h"
#include "engine/base/whole_file.h"
#include "engine/trace/chromium/import.h"
#include "engine/trace/file/bitmaps_json.h"
#include "engine/trace/file/format_1.h"
#include "engine/trace/file/record_json.h"
#include "engine/trace/file/trace_events.h"
#include "engine/trace/report/report.h"
#include "engine/trace/store.h"

#include <string.h>

/* Nine digits bring back every float of a picture exactly, and fifteen every time of a report. */
#define RECORD_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(9))
#define SUMMARY_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(15))

static const char *const vsync_names[] = {
    [VSYNC_GRID] = "grid", [VSYNC_WINDOW_TIMER] = "window-timer", [VSYNC_DISPLAY] = "display"};

static const JsonField run_fields[] = {
    {"host", FIELD_NAME, MEMBER(RunInfo, host), NAMED_BY(host_names)},
    {"node", FIELD_NUMBER, MEMBER(RunInfo, node_version)},
    {"clock", FIELD_NAME, MEMBER(RunInfo, clock), NAMED_BY(clock_names)},
    {"vsync", FIELD_NAME, MEMBER(RunInfo, vsync), NAMED_BY(vsync_names)},
    {"limit_ns", FIELD_NUMBER, MEMBER(RunInfo, time_limit)},
    {"lines", FIELD_FLAG, MEMBER(RunInfo, trace_lines), .mask = 1},
    {"packages", FIELD_FLAG, MEMBER(RunInfo, steps_into_packages), .mask = 1},
    {"profile", FIELD_FLAG, MEMBER(RunInfo, is_profile), .mask = 1},
    {0},
};

static const JsonField pacing_fields[] = {
    {"from_ns", FIELD_NUMBER, MEMBER(Pacing, from)},
    {"vsync", FIELD_NAME, MEMBER(Pacing, vsync), NAMED_BY(vsync_names)},
    {0},
};

/* What the records that have gone added up to. */
typedef struct {
    int64_t records; /* how many of the saved ones come from before the start */
    Nanos start;
    int64_t jobs_run[GROUP_COUNT], jobs_folded, microtasks_this_turn, console_total, error_count;
} Earlier;

static const JsonField earlier_fields[] = {
    {"records", FIELD_NUMBER, MEMBER(Earlier, records)},
    {"start_ns", FIELD_NUMBER, MEMBER(Earlier, start)},
    {"tasks", FIELD_NUMBER, MEMBER(Earlier, jobs_run[GROUP_TASK])},
    {"microtasks", FIELD_NUMBER, MEMBER(Earlier, jobs_run[GROUP_MICROTASK])},
    {"ticks", FIELD_NUMBER, MEMBER(Earlier, jobs_run[GROUP_TICK])},
    {"render_jobs", FIELD_NUMBER, MEMBER(Earlier, jobs_run[GROUP_RENDER])},
    {"nested_jobs", FIELD_NUMBER, MEMBER(Earlier, jobs_run[GROUP_NESTED])},
    {"folded_jobs", FIELD_NUMBER, MEMBER(Earlier, jobs_folded)},
    {"microtasks_this_turn", FIELD_NUMBER, MEMBER(Earlier, microtasks_this_turn)},
    {"console_lines", FIELD_NUMBER, MEMBER(Earlier, console_total)},
    {"errors", FIELD_NUMBER, MEMBER(Earlier, error_count)},
    {0},
};

static const JsonField frame_fields[] = {
    {"outcome", FIELD_NAME, MEMBER(FrameRun, outcome), NAMED_BY(frame_outcome_names)},
    {"start_ns", FIELD_NUMBER, MEMBER(FrameRun, start)},
    {"end_ns", FIELD_NUMBER, MEMBER(FrameRun, end)},
    {"count", FIELD_NUMBER, MEMBER(FrameRun, count)},
    {"number", FIELD_NUMBER, MEMBER(FrameRun, number)},
    {"presented_before", FIELD_NUMBER, MEMBER(FrameRun, before.presented)},
    {"dropped_before", FIELD_NUMBER, MEMBER(FrameRun, before.dropped)},
    {"composited", FIELD_FLAG, MEMBER(FrameRun, is_composited), .mask = 1},
    {"composited_before", FIELD_NUMBER, MEMBER(FrameRun, before.composited)},
    {"partial_before", FIELD_NUMBER, MEMBER(FrameRun, before.partial)},
    {0},
};

static void write_json(FILE *file, const char *before, json_t *json, size_t style) {
    fputs(before, file);
    json_dumpf(json, file, style);
    json_decref(json);
}

static json_t *run_to_json(const TraceInfo *info) {
    json_t *run =
        json_pack("{so so so sf}", "target", json_text(info->target), "title",
                  json_text(info->title), "label", json_text(info->label), "hz", info->run.hz);
    return json_put_fields(run, run_fields, &info->run);
}

static json_t *pacings_to_json(const GArray *pacings) {
    json_t *list = json_array();
    for (size_t i = 0; i < pacings->len; i++) {
        const Pacing *pacing = &g_array_index(pacings, Pacing, i);
        json_array_append_new(
            list, json_put_fields(json_pack("{sf}", "hz", pacing->hz), pacing_fields, pacing));
    }
    return list;
}

static json_t *earlier_to_json(const Trace *trace) {
    const State *state = trace->checkpoints->pdata[0];
    const ThreadState *thread = &state->threads[0];
    Earlier earlier = {
        .records = trace->survivors->len,
        .start = trace->start,
        .jobs_folded = thread->jobs_folded,
        .microtasks_this_turn = thread->microtasks_this_turn,
        .console_total = state->console_total,
        .error_count = state->error_count,
    };
    memcpy(earlier.jobs_run, thread->jobs_run, sizeof earlier.jobs_run);
    return json_put_fields(json_object(), earlier_fields, &earlier);
}

/* Where the records alone would not give the same figures again: some of them have gone, or a
   window was still learning its display's rate. */
static void write_summary(const Trace *trace, FILE *file) {
    g_autoptr(Report) report = report_new(trace);
    write_json(file, ",\n\"report\":", report_to_json(report, &trace->info), SUMMARY_STYLE);
    if (trace->first == 0)
        return;
    write_json(file, ",\n\"earlier\":", earlier_to_json(trace), SUMMARY_STYLE);
    fputs(",\n\"frames\":[", file);
    for (size_t i = 0; i < trace->frames.runs->len; i++) {
        const FrameRun *run = &g_array_index(trace->frames.runs, FrameRun, i);
        write_json(file, i ? ",\n" : "\n", json_put_fields(json_object(), frame_fields, run),
                   SUMMARY_STYLE);
    }
    fputs("]", file);
}

static void write_trace(FILE *file, const void *context) {
    const Trace *trace = context;
    /* First, because Perfetto reads no further than a key that it does not know. */
    fputs(TRACE_FILE_START "[\n", file);
    trace_events_write(trace, file);
    fprintf(file, "],\n\"displayTimeUnit\":\"ms\",\n\"loopscope\":{\"format\":%d",
            TRACE_FILE_FORMAT);
    write_json(file, ",\n\"run\":", run_to_json(&trace->info), JSON_COMPACT);
    if (trace->pacings->len > 1)
        write_json(file, ",\n\"pacing\":", pacings_to_json(trace->pacings), SUMMARY_STYLE);
    fputs(",\n\"records\":[", file);
    g_autoptr(GByteArray) picture = g_byte_array_new();
    size_t count = store_kept_count(trace);
    for (size_t i = 0; i < count; i++)
        write_json(file, i ? ",\n" : "\n", record_to_json(&store_kept(trace, i)->entry, picture),
                   RECORD_STYLE);
    if (!trace_end(trace)) {
        TraceEntry end = {{trace->now, .type = RECORD_EXIT, .kind = END_STOPPED}, ""};
        write_json(file, count ? ",\n" : "\n", record_to_json(&end, picture), RECORD_STYLE);
    }
    fputs("]", file);
    bitmaps_write(trace, file);
    if (trace->first > 0 || trace_dropped_bitmaps(trace).count ||
        trace->info.run.vsync != VSYNC_GRID)
        write_summary(trace, file);
    fputs("}}\n", file);
}

bool trace_save(const Trace *trace, const char *path, GError **error) {
    return whole_file_write(path, write_trace, trace, error);
}

static bool fail_damaged(GError **error, const char *where, const char *key) {
    if (key)
        error_set(error, "the trace is damaged: %s has a missing or wrong \"%s\"", where, key);
    return !key;
}

static json_int_t format_of(JsonSlice own) {
    g_autoptr(json_t) json = json_slice_parse(json_slice_member(own, "format"));
    return json_integer_value(json);
}

static bool check_format(JsonSlice text, JsonSlice *own, GError **error) {
    if (!json_slice_is_whole(text)) {
        error_set(
            error,
            "this is not a whole JSON file. If it is a saved trace or profile, it is damaged or "
            "was cut short.");
        return false;
    }
    *own = json_slice_member(text, "loopscope");
    if (!own->start) {
        error_set(error, "this JSON file is not a loopscope trace, nor a profile from Chromium. "
                         "Save one with --trace FILE.");
        return false;
    }
    json_int_t format = format_of(*own);
    if (format > TRACE_FILE_FORMAT) {
        error_set(error,
                  "the trace has format %" JSON_INTEGER_FORMAT ", from a newer loopscope. This one "
                  "reads format %d: update it to open the file.",
                  format, TRACE_FILE_FORMAT);
        return false;
    }
    return fail_damaged(error, "its header", format < 1 ? "format" : NULL);
}

static bool is_rate(double hz) {
    return hz >= 1 && hz <= 10000;
}

static bool read_pacings(Trace *trace, JsonSlice own, GError **error) {
    g_autoptr(json_t) list = json_slice_parse(json_slice_member(own, "pacing"));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        Pacing pacing = {.hz = json_number_value(json_object_get(json, "hz"))};
        const char *wrong = json_get_fields(json, pacing_fields, &pacing);
        if (!fail_damaged(error, "its pacing", wrong || is_rate(pacing.hz) ? wrong : "hz"))
            return false;
        trace_set_pacing(trace, pacing);
    }
    return true;
}

static Trace *read_run(JsonSlice own, GError **error) {
    g_autoptr(json_t) run = json_slice_parse(json_slice_member(own, "run"));
    TraceInfo info = {
        .run.hz = json_number_value(json_object_get(run, "hz")),
        .target = json_string_value(json_object_get(run, "target")),
        .title = json_string_value(json_object_get(run, "title")),
        .label = json_string_value(json_object_get(run, "label")),
    };
    const char *wrong = json_get_fields(run, run_fields, &info.run);
    wrong = wrong || is_rate(info.run.hz) ? wrong : "hz";
    if (info.run.host == HOST_NODE && !info.run.node_version)
        info.run.node_version = NODE_20; /* the only one until traces named it */
    wrong =
        wrong || !info.run.node_version || is_node_version(info.run.node_version) ? wrong : "node";
    return fail_damaged(error, "its header", run ? wrong : "run") ? report_new_trace(&info) : NULL;
}

static int64_t within_limits(int64_t number) {
    return CLAMP(number, 0, TIME_LIMIT);
}

static void restore_earlier(Trace *trace, const Earlier *earlier) {
    ThreadState *thread = &trace->tip.threads[0];
    for (size_t group = 0; group < GROUP_COUNT; group++)
        thread->jobs_run[group] = within_limits(earlier->jobs_run[group]);
    thread->jobs_folded = within_limits(earlier->jobs_folded);
    thread->microtasks_this_turn = within_limits(earlier->microtasks_this_turn);
    trace->tip.console_total = within_limits(earlier->console_total);
    trace->tip.error_count = within_limits(earlier->error_count);
    store_start_here(trace, earlier->start);
}

static bool read_records(Trace *trace, JsonSlice own, const RecordSink *observer, GError **error) {
    Earlier earlier = {0};
    g_autoptr(json_t) totals = json_slice_parse(json_slice_member(own, "earlier"));
    if (!fail_damaged(error, "its summary", json_get_fields(totals, earlier_fields, &earlier)))
        return false;
    g_autoptr(GByteArray) data = g_byte_array_sized_new(1);
    g_autoptr(GByteArray) picture = g_byte_array_new();
    JsonSlice records = json_slice_member(own, "records");
    g_auto(Format1) old = format_of(own) == 1 ? format_1_read(records) : (Format1){0};
    for (int64_t number = 1; !trace_end(trace); number++) {
        JsonSlice item = json_slice_take_item(&records);
        g_autoptr(json_t) json = json_slice_parse(item);
        Record record;
        const char *wrong = record_from_json(json, &record, data, picture);
        if (wrong) {
            g_autofree char *where = g_strdup_printf("record %" G_GINT64_FORMAT, number);
            if (json)
                return fail_damaged(error, where, wrong);
            error_set(error, "the trace is damaged: %s is %s", where,
                      item.start ? "not valid JSON" : "missing, and the run has not ended");
            return false;
        }
        if (old.turns)
            format_1_upgrade(&old, &record);
        if (observer && observer->write)
            observer->write(observer->context, &record, data->data);
        trace_append(trace, &record, data->data);
        if (number == earlier.records && !trace_end(trace))
            restore_earlier(trace, &earlier);
    }
    return true;
}

static bool read_frames(Trace *trace, JsonSlice frames, GError **error) {
    GArray *runs = trace->frames.runs;
    Nanos previous_end = 0;
    if (frames.start)
        g_array_set_size(runs, 0);
    for (JsonSlice item; (item = json_slice_take_item(&frames)).start;) {
        g_autoptr(json_t) json = json_slice_parse(item);
        FrameRun run = {0};
        const char *wrong = json_get_fields(json, frame_fields, &run);
        bool in_order = run.start >= previous_end && run.end > run.start && run.end <= TIME_LIMIT;
        bool fits =
            in_order && run.count > 0 && run.count <= (run.end - run.start) / MICROSECOND + 1;
        if (!fail_damaged(error, "its summary", wrong || fits ? wrong : "frames"))
            return false;
        run.number = within_limits(run.number);
        run.before =
            (FrameTotals){within_limits(run.before.presented), within_limits(run.before.dropped),
                          within_limits(run.before.composited), within_limits(run.before.partial)};
        previous_end = run.end;
        frames_add_run(&trace->frames, run);
    }
    return true;
}

static Trace *read_trace(JsonSlice text, const RecordSink *observer, GError **error) {
    JsonSlice own;
    g_autoptr(Trace) trace = check_format(text, &own, error) ? read_run(own, error) : NULL;
    if (!trace || !read_pacings(trace, own, error) || !bitmaps_read(trace, own, error) ||
        !read_records(trace, own, observer, error) ||
        !read_frames(trace, json_slice_member(own, "frames"), error))
        return NULL;
    report_restore(trace, json_slice_parse(json_slice_member(own, "report")));
    return g_steal_pointer(&trace);
}

static bool is_profile(JsonSlice text) {
    if (chromium_profile_is_packed(text.start, (size_t)(text.end - text.start)))
        return true;
    /* So that a huge one is refused without being read. Our own files never start like this. */
    static const char start[] = "{\"metadata\":";
    if ((size_t)(text.end - text.start) > CHROMIUM_MAX_BYTES &&
        !memcmp(text.start, start, strlen(start)))
        return true;
    if (!json_slice_is_whole(text) || json_slice_member(text, "loopscope").start)
        return false;
    /* Older versions of DevTools save the events alone. */
    JsonSlice events = text;
    return json_slice_member(text, "traceEvents").start ||
           json_slice_member(json_slice_take_item(&events), "ph").start;
}

Trace *trace_load(const char *path, const char *name, const RecordSink *observer, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    Trace *trace = NULL;
    if (file) {
        size_t size = g_mapped_file_get_length(file);
        const char *text = size ? g_mapped_file_get_contents(file) : "";
        size_t mark = size >= 3 && memcmp(text, "\uFEFF", 3) == 0 ? 3 : 0;
        JsonSlice json = {text + mark, text + size};
        ChromiumRun run = {.info.target = name, .observer = observer ? *observer : (RecordSink){0}};
        trace = is_profile(json) ? chromium_profile_read(json.start, size - mark, &run, error)
                                 : read_trace(json, observer, error);
    }
    if (!trace)
        g_prefix_error(error, "%s: ", name);
    return trace;
}
