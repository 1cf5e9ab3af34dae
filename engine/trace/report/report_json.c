/* One table of keys serves both directions, so that a saved report reads back as it was. */
#include "engine/base/json_fields.h"
#include "engine/trace/report/reducers.h"

#include <math.h>
#include <string.h>

typedef enum {
    AS_MS,
    AS_COUNT,
    AS_STATUS,
    AS_FLAG,
    AS_TEXT,
    AS_CAUSE,
    AS_WORK,
    AS_COLUMN,
    AS_PERCENT,
    AS_CALLERS
} FieldType;

typedef struct {
    const char *key;
    FieldType type;
    size_t offset;
} Field;

#define ORIGIN(Row)                                                                                \
    {"source", AS_TEXT, offsetof(Row, origin.source)}, {                                           \
        "code", AS_TEXT, offsetof(Row, origin.code)                                                \
    }

#define PRECISION(Row)                                                                             \
    {"column", AS_COLUMN, offsetof(Row, origin.column)}, {                                         \
        "approximate", AS_FLAG, offsetof(Row, origin.is_rough)                                     \
    }

static const Field drop_fields[] = {
    {"start_ms", AS_MS, offsetof(Drop, start)},     {"frames", AS_COUNT, offsetof(Drop, frames)},
    {"cause", AS_CAUSE, offsetof(Drop, cause)},     ORIGIN(Drop),
    {"machine_ms", AS_MS, offsetof(Drop, machine)}, PRECISION(Drop),
    {"work", AS_WORK, offsetof(Drop, work)},        {0},
};

static const Field never_painted_fields[] = {
    {"selector", AS_TEXT, offsetof(NeverPainted, selector)},
    {"text", AS_TEXT, offsetof(NeverPainted, text)},
    ORIGIN(NeverPainted),
    {"count", AS_COUNT, offsetof(NeverPainted, count)},
    {0},
};

static const Field long_task_fields[] = {
    {"start_ms", AS_MS, offsetof(LongTask, start)},
    {"duration_ms", AS_MS, offsetof(LongTask, duration)},
    ORIGIN(LongTask),
    {"kind", AS_TEXT, offsetof(LongTask, kind)},
    {"name", AS_TEXT, offsetof(LongTask, name)},
    {"machine_ms", AS_MS, offsetof(LongTask, machine)},
    PRECISION(LongTask),
    {"work", AS_WORK, offsetof(LongTask, work)},
    {0},
};

static const Field hot_line_fields[] = {
    ORIGIN(HotLine),
    PRECISION(HotLine),
    {"function", AS_TEXT, offsetof(HotLine, function)},
    {"self_ms", AS_MS, offsetof(HotLine, time)},
    {"percent", AS_PERCENT, offsetof(HotLine, tenths)},
    {"callers", AS_CALLERS, offsetof(HotLine, callers)},
    {0},
};

static const Field forced_layout_fields[] = {
    ORIGIN(ForcedLayouts),
    {"count", AS_COUNT, offsetof(ForcedLayouts, count)},
    {"total_ms", AS_MS, offsetof(ForcedLayouts, time)},
    {"write_source", AS_TEXT, offsetof(ForcedLayouts, write.source)},
    {"write_code", AS_TEXT, offsetof(ForcedLayouts, write.code)},
    {0},
};

static const Field input_fields[] = {
    {"type", AS_TEXT, offsetof(InputLatency, type)},
    {"start_ms", AS_MS, offsetof(InputLatency, sent)},
    {"delay_ms", AS_MS, offsetof(InputLatency, delay)},
    {"processing_ms", AS_MS, offsetof(InputLatency, processing)},
    {"presentation_ms", AS_MS, offsetof(InputLatency, presentation)},
    {0},
};

static const Field request_fields[] = {
    {"method", AS_TEXT, offsetof(RequestFigures, method)},
    {"path", AS_TEXT, offsetof(RequestFigures, path)},
    {"status", AS_STATUS, offsetof(RequestFigures, status)},
    {"start_ms", AS_MS, offsetof(RequestFigures, start)},
    {"wait_ms", AS_MS, offsetof(RequestFigures, wait)},
    {"duration_ms", AS_MS, offsetof(RequestFigures, duration)},
    {"handled", AS_FLAG, offsetof(RequestFigures, was_handled)},
    ORIGIN(RequestFigures),
    {"source_ms", AS_MS, offsetof(RequestFigures, held_for)},
    {0},
};

static const Field holdup_fields[] = {
    ORIGIN(Holdup),
    {"requests", AS_COUNT, offsetof(Holdup, requests)},
    {"longest_wait_ms", AS_MS, offsetof(Holdup, longest_wait)},
    {"total_wait_ms", AS_MS, offsetof(Holdup, total_wait)},
    {0},
};

static const Field percentile_fields[] = {
    {"p50", AS_MS, offsetof(Percentiles, p50)},
    {"p90", AS_MS, offsetof(Percentiles, p90)},
    {"p99", AS_MS, offsetof(Percentiles, p99)},
    {"max", AS_MS, offsetof(Percentiles, max)},
    {0},
};

static const struct {
    const char *key;
    size_t offset;
    const Field *fields;
} lists[] = {
    {"drops", offsetof(Report, drops), drop_fields},
    {"never_painted", offsetof(Report, never_painted), never_painted_fields},
    {"long_tasks", offsetof(Report, long_tasks), long_task_fields},
    {"hot_lines", offsetof(Report, hot_lines), hot_line_fields},
    {"forced_layouts", offsetof(Report, forced_layouts), forced_layout_fields},
    {"inputs", offsetof(Report, inputs), input_fields},
    {"requests", offsetof(Report, requests), request_fields},
    {"request_holdups", offsetof(Report, holdups), holdup_fields},
};

static const Field run_fields[] = {
    {"duration_ms", AS_MS, offsetof(Report, duration)},
    {"longest_freeze_ms", AS_MS, offsetof(Report, longest_freeze)},
    {0},
};

static const Field frame_fields[] = {
    {"presented", AS_COUNT, offsetof(Report, frames.presented)},
    {"dropped", AS_COUNT, offsetof(Report, frames.dropped)},
    {"partial", AS_COUNT, offsetof(Report, frames.partial)},
    {"longest_gap_ms", AS_MS, offsetof(Report, longest_gap)},
    {0},
};

static const Field delay_fields[] = {
    {"p50", AS_MS, offsetof(Report, loop_delay.p50)},
    {"p99", AS_MS, offsetof(Report, loop_delay.p99)},
    {"max", AS_MS, offsetof(Report, loop_delay.max)},
    {0},
};

static const Field total_fields[] = {
    {"long_tasks", AS_COUNT, offsetof(Report, long_task_count)},
    {"inputs", AS_COUNT, offsetof(Report, input_count)},
    {"never_painted", AS_COUNT, offsetof(Report, never_painted_count)},
    {"writes_unexamined", AS_COUNT, offsetof(Report, writes_unexamined)},
    {"requests", AS_COUNT, offsetof(Report, request_count)},
    {"requests_unanswered", AS_COUNT, offsetof(Report, requests_unanswered)},
    {"requests_unexamined", AS_COUNT, offsetof(Report, requests_unexamined)},
    {0},
};

static json_t *callers_to_json(const Caller *callers) {
    json_t *list = json_array();
    for (size_t i = 0; i < REPORT_MAX_CALLERS && callers[i].source; i++)
        json_array_append_new(list, json_pack("{ss ss}", "source", callers[i].source, "function",
                                              callers[i].function));
    return list;
}

static json_t *field_to_json(const Field *field, const void *value) {
    switch (field->type) {
    case AS_MS:
        return *(const Nanos *)value == NEVER ? NULL
                                              : json_real(nanos_to_ms(*(const Nanos *)value));
    case AS_COUNT:
        return json_integer(*(const int64_t *)value);
    case AS_STATUS:
        return *(const int64_t *)value ? json_integer(*(const int64_t *)value) : NULL;
    case AS_FLAG:
        return json_boolean(*(const bool *)value);
    case AS_TEXT:
        return json_string(*(const char *const *)value);
    case AS_WORK:
        return json_string(work_names[*(const int *)value]);
    case AS_COLUMN:
        return *(const int64_t *)value ? json_integer(*(const int64_t *)value) : NULL;
    case AS_PERCENT:
        return json_real((double)*(const int64_t *)value / 10);
    case AS_CALLERS:
        return callers_to_json(value);
    default:
        return json_string(drop_cause_names[*(const int *)value]);
    }
}

static json_t *put_fields(json_t *object, const Field *fields, const void *row) {
    for (const Field *field = fields; field->key; field++) {
        json_t *value = field_to_json(field, (const char *)row + field->offset);
        json_object_set_new(object, field->key, value ? value : json_null());
    }
    return object;
}

static json_t *frames_to_json(const Report *report) {
    json_t *frames = json_pack("{so}", "wanted",
                               json_integer(report->frames.presented + report->frames.dropped));
    put_fields(frames, frame_fields, report);
    json_object_set_new(frames, "dropped_percent",
                        json_real(round(report_dropped_percent(report) * 10) / 10));
    json_t *causes = json_object();
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        json_object_set_new(causes, drop_cause_names[cause],
                            json_integer(report->dropped_by_cause[cause]));
    json_object_set_new(frames, "dropped_by_cause", causes);
    return frames;
}

json_t *report_to_json(const Report *report, const TraceInfo *info) {
    const RunInfo *run = &info->run;
    g_autofree char *target = g_utf8_make_valid(info->target, -1);
    double hz = round(run->hz * 100) / 100;
    json_t *json = json_pack("{si ss ss ss ss so}", "format", REPORT_FORMAT, "target", target,
                             "host", host_names[run->host], "clock", clock_names[run->clock],
                             "vsync", report_vsync_name(run), "refresh_hz",
                             hz == round(hz) ? json_integer((json_int_t)hz) : json_real(hz));
    if (run->host == HOST_NODE)
        json_object_set_new(json, "node", json_integer(run->node_version));
    put_fields(json, run_fields, report);
    json_object_set_new(json, "frames", frames_to_json(report));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        GArray *rows = G_STRUCT_MEMBER(GArray *, report, lists[i].offset);
        json_t *array = json_array();
        for (size_t row = 0; row < rows->len; row++)
            json_array_append_new(array,
                                  put_fields(json_object(), lists[i].fields,
                                             rows->data + row * g_array_get_element_size(rows)));
        json_object_set_new(json, lists[i].key, array);
    }
    json_object_set_new(json, "loop_delay_ms", put_fields(json_object(), delay_fields, report));
    if (report->request_count) {
        json_object_set_new(json, "request_wait_ms",
                            put_fields(json_object(), percentile_fields, &report->request_wait));
        json_object_set_new(
            json, "request_duration_ms",
            put_fields(json_object(), percentile_fields, &report->request_duration));
    }
    json_t *totals = put_fields(json_object(), total_fields, report);
    json_object_set_new(json, "totals", totals);
    if (!run_tells_writes(run)) {
        json_object_set_new(json, "never_painted", json_null());
        json_object_update_new(totals, json_pack("{sn sn}", "never_painted", "writes_unexamined"));
    }
    return json;
}

static int64_t count_from_json(const json_t *json) {
    return CLAMP(json_integer_value(json), 0, TIME_LIMIT);
}

static void callers_from_json(Report *report, const json_t *list, Caller *callers) {
    for (size_t i = 0; i < MIN(json_array_size(list), REPORT_MAX_CALLERS); i++) {
        const json_t *caller = json_array_get(list, i);
        const char *function = json_string_value(json_object_get(caller, "function"));
        callers[i] =
            (Caller){report_keep(report, json_string_value(json_object_get(caller, "source"))),
                     report_keep(report, function ? function : "")};
    }
}

static void get_fields(Report *report, const json_t *object, const Field *fields, void *row) {
    for (const Field *field = fields; field->key; field++) {
        const json_t *json = json_object_get(object, field->key);
        void *value = (char *)row + field->offset;
        if (field->type == AS_MS) {
            double ms = CLAMP(json_number_value(json), 0, nanos_to_ms(TIME_LIMIT));
            *(Nanos *)value = json_is_null(json) ? NEVER : whole_microseconds(nanos_from_ms(ms));
        } else if (field->type == AS_COUNT || field->type == AS_STATUS ||
                   field->type == AS_COLUMN) {
            *(int64_t *)value = count_from_json(json);
        } else if (field->type == AS_FLAG) {
            *(bool *)value = json_is_true(json);
        } else if (field->type == AS_PERCENT) {
            *(int64_t *)value = llround(CLAMP(json_number_value(json), 0, 100) * 10);
        } else if (field->type == AS_CALLERS) {
            callers_from_json(report, json, value);
        } else if (field->type == AS_WORK) {
            JsonField works = {NAMED_BY(work_names)};
            *(int *)value = MAX(field_find_name(&works, json_string_value(json)), 0);
        } else if (field->type == AS_TEXT) {
            bool optional =
                g_str_has_suffix(field->key, "source") || g_str_has_suffix(field->key, "code");
            const char *text = json_string_value(json);
            *(const char **)value = report_keep(report, text || optional ? text : "");
        } else {
            JsonField causes = {NAMED_BY(drop_cause_names)};
            *(int *)value = MAX(field_find_name(&causes, json_string_value(json)), 0);
        }
    }
}

Report *report_from_json(const json_t *json) {
    Report *report = report_new_empty();
    const json_t *frames = json_object_get(json, "frames");
    get_fields(report, json, run_fields, report);
    get_fields(report, frames, frame_fields, report);
    get_fields(report, json_object_get(json, "loop_delay_ms"), delay_fields, report);
    get_fields(report, json_object_get(json, "totals"), total_fields, report);
    get_fields(report, json_object_get(json, "request_wait_ms"), percentile_fields,
               &report->request_wait);
    get_fields(report, json_object_get(json, "request_duration_ms"), percentile_fields,
               &report->request_duration);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        report->dropped_by_cause[cause] = count_from_json(
            json_object_get(json_object_get(frames, "dropped_by_cause"), drop_cause_names[cause]));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        const json_t *array = json_object_get(json, lists[i].key);
        GArray *rows = G_STRUCT_MEMBER(GArray *, report, lists[i].offset);
        g_array_set_size(rows, MIN(json_array_size(array), REPORT_MAX_ROWS));
        for (size_t row = 0; row < rows->len; row++)
            get_fields(report, json_array_get(array, row), lists[i].fields,
                       rows->data + row * g_array_get_element_size(rows));
    }
    return report;
}
