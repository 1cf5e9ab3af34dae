#include "engine/record/schema.h"

#include "engine/record/input.h"
#include "engine/record/names.h"

#define COUNT_LIMIT ((int64_t)1 << 40)

static const char *const folds[] = {
    [FOLD_JOBS] = "jobs", [FOLD_WRITES] = "writes", [FOLD_CONSOLE] = "console"};
static const char *const steps[STEP_KIND_COUNT] = {
    [STEP_LINE] = "line",     [STEP_CALL] = "call",      [STEP_RESUME] = "resume",
    [STEP_RETURN] = "return", [STEP_PAUSE] = "pause",    [STEP_THROW] = "throw",
    [STEP_SKIP] = "skip",     [STEP_GLIMPSE] = "glimpse"};
static const char *const levels[] = {[CONSOLE_LOG] = "log",
                                     [CONSOLE_INFO] = "info",
                                     [CONSOLE_WARN] = "warn",
                                     [CONSOLE_ERROR] = "error",
                                     [CONSOLE_RAW] = "raw"};
static const char *const problems[] = {[PROBLEM_UNCAUGHT] = "uncaught",
                                       [PROBLEM_WARNING] = "warning",
                                       [PROBLEM_NEEDS_NODE] = "needs-node"};
static const char *const dialogs[] = {
    [DIALOG_ALERT] = "alert", [DIALOG_CONFIRM] = "confirm", [DIALOG_PROMPT] = "prompt"};
static const char *const work_states[] = {
    [WORK_SUBMITTED] = "submitted", [WORK_STARTED] = "started", [WORK_FINISHED] = "finished"};

#define NUMBER(key, member, ...)                                                                   \
    { key, FIELD_NUMBER, MEMBER(Record, member), __VA_ARGS__ }
#define TIME(key, member) NUMBER(key, member, .most = TIME_LIMIT)
#define COUNT(key, member) NUMBER(key, member, .most = COUNT_LIMIT)
#define NAME(key, member, list)                                                                    \
    { key, FIELD_NAME, MEMBER(Record, member), NAMED_BY(list) }
#define JOB_KIND NAME("kind", kind, job_kinds)
#define RANK NUMBER("rank", place.rank, .most = TIME_LIMIT)
#define PLACE                                                                                      \
    RANK, NUMBER("order", place.order), NUMBER("list", place.list), NUMBER("every", place.every),  \
    {                                                                                              \
        "in_order", FIELD_FLAG, MEMBER(Record, place.waits_in_order), .mask = 1                    \
    }

const JsonField record_common_fields[] = {
    NAME("type", type, record_rows),
    NUMBER("ns", time),
    NUMBER("lane", lane),
    NUMBER("id", id),
    NUMBER("file", site.file),
    NUMBER("line", site.line),
    {0},
};

const RecordRow record_rows[RECORD_TYPE_COUNT] = {
    [RECORD_START] = {.name = "start"},
    [RECORD_SOURCE] = {.name = "source", .strings = {"name", "text"}, .is_retained = true},
    [RECORD_LOADED] = {.name = "loaded", .is_retained = true},
    [RECORD_LANE] = {.name = "lane", .strings = {"name"}},
    [RECORD_QUEUED] = {.name = "queued",
                       {JOB_KIND, PLACE,
                        NUMBER("due_ns", due, .most = TIME_LIMIT, .may_be_never = true)},
                       {"name"}},
    [RECORD_READY] = {.name = "ready", {JOB_KIND, PLACE}, {"name"}},
    [RECORD_RANK] = {.name = "rank", {PLACE}},
    [RECORD_CANCELLED] = {.name = "cancelled"},
    [RECORD_BEGIN] = {.name = "begin",
                      {JOB_KIND, NAME("choice", choice, choice_names), TIME("cpu_ns", cpu_time),
                       TIME("runnable_ns", runnable_since)},
                      {"name"}},
    [RECORD_END] = {.name = "end", {JOB_KIND, TIME("cpu_ns", cpu_time)}},
    [RECORD_FOLD] = {.name = "fold",
                     {NAME("of", fold, folds), JOB_KIND, COUNT("count", count),
                      COUNT("waiting", waiting)},
                     {"text"},
                     DATA_MESSAGE},
    [RECORD_SAMPLE] = {.name = "sample", {TIME("cpu_ns", cpu_time)}, .data = DATA_STACK},
    [RECORD_STEP] = {.name = "step", {NAME("kind", kind, steps)}, .data = DATA_STACK},
    [RECORD_WRITE] = {.name = "write", {COUNT("count", count)}, {"selector", "text", "previous"}},
    [RECORD_WANT_FRAME] = {.name = "want-frame"},
    [RECORD_COMMIT] = {.name = "commit", .data = DATA_PICTURE},
    [RECORD_VSYNC] = {.name = "vsync", {TIME("swap_ns", swap_time)}},
    [RECORD_INPUT] = {.name = "input", {TIME("sent_ns", sent_at)}, .data = DATA_INPUT},
    [RECORD_CONSOLE] = {.name = "console",
                        {NAME("level", kind, levels),
                         {"stderr", FIELD_FLAG, MEMBER(Record, flags), .mask = CONSOLE_TO_STDERR}},
                        {"text"},
                        DATA_MESSAGE},
    [RECORD_PROBLEM] = {.name = "problem",
                        {NAME("kind", kind, problems)},
                        {"message", "stack"},
                        DATA_MESSAGE},
    [RECORD_DIALOG] = {.name = "dialog",
                       {NAME("kind", kind, dialogs)},
                       {"message", "answer"},
                       DATA_MESSAGE},
    [RECORD_PHASE] = {.name = "phase", {NAME("phase", kind, node_phase_names), RANK}},
    [RECORD_WORK] = {.name = "work", {NAME("state", kind, work_states)}, {"name"}},
    [RECORD_RACE] = {.name = "race", {NUMBER("other", rival)}, {"why"}},
    [RECORD_EXIT] = {.name = "exit",
                     {NAME("reason", kind, end_reason_names),
                      NUMBER("status", status, .least = INT_MIN, .most = INT_MAX)},
                     {"message"}},
};

bool record_check(Record *record) {
    if (record->type >= RECORD_TYPE_COUNT)
        return false;
    const RecordRow *row = &record_rows[record->type];
    return fields_check(row->fields, record) &&
           (row->data != DATA_INPUT || record->size == sizeof(InputEvent)) &&
           (record->type != RECORD_LANE || record->lane > 0);
}

unsigned record_kind_named(RecordType type, const char *name) {
    const JsonField *field = record_rows[type].fields;
    while (field->key && field->offset != offsetof(Record, kind))
        field++;
    int kind = field_find_name(field, name);
    if (kind < 0)
        g_error("a %s record has no kind '%s'", record_rows[type].name, name);
    return (unsigned)kind;
}
