#include "engine/record/schema.h"

#include "engine/record/bitmap.h"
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
static const char *const bitmap_kinds[] = {[BITMAP_PICTURE] = "picture",
                                           [BITMAP_FRAME] = "frame",
                                           [BITMAP_RETIRED] = "retired",
                                           [BITMAP_SCREENSHOT] = "screenshot"};
static const char *const scroll_kinds[] = {
    [SCROLL_MOVED] = "moved", [SCROLL_WAITS] = "waits", [SCROLL_TAKEN] = "taken"};
static const char *const sight_kinds[] = {[SIGHT_HIDDEN] = "hidden",
                                          [SIGHT_SHOWN] = "shown",
                                          [SIGHT_GONE] = "gone",
                                          [SIGHT_REVEALED] = "revealed"};
static const char *const work_states[] = {
    [WORK_SUBMITTED] = "submitted", [WORK_STARTED] = "started", [WORK_FINISHED] = "finished"};
static const char *const server_events[] = {
    [SERVER_LISTENS] = "listens", [SERVER_CLOSES] = "closes"};
static const char *const request_events[] = {[REQUEST_ARRIVES] = "arrives",
                                             [REQUEST_STARTS] = "starts",
                                             [REQUEST_ANSWERED] = "answered",
                                             [REQUEST_DROPPED] = "dropped"};
static const char *const code_kinds[] = {
    [CODE_EVALUATE] = "evaluate", [CODE_ASSIGN] = "assign",       [CODE_IF] = "if",
    [CODE_WHILE] = "while",       [CODE_NEXT_ITEM] = "next-item", [CODE_SWITCH] = "switch",
    [CODE_BREAK] = "break",       [CODE_CONTINUE] = "continue",   [CODE_RETURN] = "return",
    [CODE_THROW] = "throw",       [CODE_CATCH] = "catch",         [CODE_CALL] = "call",
    [CODE_PAUSE] = "pause",       [CODE_FUNCTION] = "function"};
static const char *const outcomes[] = {[OUTCOME_TRUE] = "true",
                                       [OUTCOME_FALSE] = "false",
                                       [OUTCOME_THROWS] = "throws",
                                       [OUTCOME_RETURNS] = "returns",
                                       [OUTCOME_YIELDS] = "yields",
                                       [OUTCOME_UNSTARTED] = "unstarted",
                                       [OUTCOME_THROWN_OUT] = "thrown-out"};
static const char *const promise_events[] = {
    [PROMISE_NOTED] = "noted",     [PROMISE_MADE] = "made",       [PROMISE_SETTLED] = "settled",
    [PROMISE_FOLLOWS] = "follows", [PROMISE_COUNTED] = "counted", [PROMISE_UNMOVED] = "unmoved"};
static const char *const callback_kinds[] = {
    [CALLBACK_PLAIN] = "plain",      [CALLBACK_THEN] = "then",
    [CALLBACK_CATCH] = "catch",      [CALLBACK_FINALLY] = "finally",
    [CALLBACK_AWAIT] = "await",      [CALLBACK_COMBINE] = "combine",
    [CALLBACK_ADOPT] = "adopt",      [CALLBACK_FORWARD] = "forward",
    [CALLBACK_BUILT_IN] = "built-in"};

#define NUMBER(key, member, ...)                                                                   \
    { key, FIELD_NUMBER, MEMBER(Record, member), __VA_ARGS__ }
#define TIME(key, member) NUMBER(key, member, .most = TIME_LIMIT)
#define COUNT(key, member) NUMBER(key, member, .most = COUNT_LIMIT)
#define NAME(key, member, list)                                                                    \
    { key, FIELD_NAME, MEMBER(Record, member), NAMED_BY(list) }
#define FLAG(key, bit)                                                                             \
    { key, FIELD_FLAG, MEMBER(Record, flags), .mask = (bit) }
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
    [RECORD_SOURCE] = {.name = "source",
                       {FLAG("stepped_over", SOURCE_STEPPED_OVER)},
                       .strings = {"name", "text"},
                       .is_retained = true},
    [RECORD_LOADED] = {.name = "loaded", .is_retained = true},
    [RECORD_LANE] = {.name = "lane", {FLAG("ended", LANE_ENDED)}, .strings = {"name"}},
    [RECORD_QUEUED] = {.name = "queued",
                       {JOB_KIND, PLACE,
                        NUMBER("due_ns", due, .most = TIME_LIMIT, .may_be_never = true)},
                       {"name"}},
    [RECORD_READY] = {.name = "ready", {JOB_KIND, PLACE}, {"name"}},
    [RECORD_RANK] = {.name = "rank", {PLACE}},
    [RECORD_CANCELLED] = {.name = "cancelled"},
    [RECORD_BEGIN] = {.name = "begin",
                      {JOB_KIND, NAME("choice", choice, choice_names), TIME("cpu_ns", cpu_time),
                       TIME("runnable_ns", runnable_since), FLAG("unforced", LAYOUT_UNFORCED),
                       FLAG("no_frame", INPUT_NEEDS_NO_FRAME)},
                      {"name"}},
    [RECORD_END] = {.name = "end", {JOB_KIND, TIME("cpu_ns", cpu_time)}},
    [RECORD_FOLD] = {.name = "fold",
                     {NAME("of", fold, folds), JOB_KIND, COUNT("count", count),
                      COUNT("waiting", waiting)},
                     {"text"},
                     DATA_MESSAGE},
    [RECORD_SAMPLE] = {.name = "sample",
                       {TIME("cpu_ns", cpu_time), TIME("gc_ns", sample.collecting),
                        NUMBER("column", sample.column), FLAG("rough", SAMPLE_ROUGH),
                        FLAG("dom", SAMPLE_IN_DOM), FLAG("long_call", SAMPLE_LONG_CALL)},
                       .data = DATA_STACK},
    [RECORD_FORCED_LAYOUTS] = {.name = "forced-layouts",
                               {COUNT("count", count), TIME("took_ns", forced.time),
                                NUMBER("write_file", forced.write.file),
                                NUMBER("write_line", forced.write.line)}},
    [RECORD_STEP] = {.name = "step",
                     {NAME("kind", kind, steps), NUMBER("code", code),
                      FLAG("repeats", STEP_REPEATS), FLAG("to_package", STEP_TO_PACKAGE)},
                     .data = DATA_STACK},
    [RECORD_CODE] = {.name = "code",
                     {NAME("kind", kind, code_kinds), NUMBER("statement", statement),
                      NUMBER("from_line", extent.line), NUMBER("from_column", extent.column),
                      NUMBER("to_line", extent.end_line), NUMBER("to_column", extent.end_column)},
                     {"text", "uses"}},
    [RECORD_MENTIONS] = {.name = "mentions", .strings = {"name", "places"}},
    [RECORD_CALL] = {.name = "call", {NUMBER("code", code), FLAG("lost", CALL_LOST)}, {"label"}},
    [RECORD_SCOPES] = {.name = "scopes", .strings = {"own", "captured"}},
    [RECORD_VARIABLE] = {.name = "variable",
                         {NUMBER("scope", scope), NUMBER("binding", binding),
                          FLAG("changed", VALUE_CHANGED)},
                         {"name", "value"}},
    [RECORD_OBJECT] = {.name = "object",
                       {FLAG("changed", VALUE_CHANGED)},
                       {"open", "close"},
                       DATA_ITEMS},
    [RECORD_OUTCOME] = {.name = "outcome", {NAME("kind", kind, outcomes)}, {"value"}},
    [RECORD_PROMISE] = {.name = "promise",
                        {NAME("kind", kind, promise_events),
                         NAME("state", promise.state, promise_state_names), NUMBER("call", call),
                         NUMBER("follows", promise.follows), NUMBER("done", promise.done),
                         NUMBER("total", promise.total), FLAG("unhandled", PROMISE_UNHANDLED),
                         FLAG("following", PROMISE_IS_FOLLOWING),
                         FLAG("nameless", PROMISE_NAMELESS)},
                        {"name", "origin", "value"}},
    [RECORD_CALLBACK] = {.name = "callback",
                         {NAME("kind", kind, callback_kinds),
                          NAME("state", reaction.state, promise_state_names), NUMBER("call", call),
                          NUMBER("awaited", reaction.awaited), NUMBER("result", reaction.result),
                          FLAG("skipped", CALLBACK_SKIPPED), FLAG("package", CALLBACK_IN_PACKAGE)},
                         {"label", "value"}},
    [RECORD_WRITE] = {.name = "write", {COUNT("count", count)}, {"selector", "text", "previous"}},
    [RECORD_WANT_FRAME] = {.name = "want-frame"},
    [RECORD_COMMIT] = {.name = "commit", .data = DATA_PICTURE},
    [RECORD_BITMAP] = {.name = "bitmap",
                       {NAME("kind", kind, bitmap_kinds), NUMBER("width", bitmap.width),
                        NUMBER("height", bitmap.height),
                        NUMBER("delay_ms", bitmap.delay_ms, .most = INT_MAX / 1000),
                        NUMBER("plays", bitmap.plays)}},
    [RECORD_VSYNC] = {.name = "vsync", {TIME("swap_ns", swap_time), FLAG("moved", VSYNC_MOVED)}},
    [RECORD_SCROLL] = {.name = "scroll",
                       {NAME("kind", kind, scroll_kinds),
                        COUNT("turn", count),
                        {"position", FIELD_FLOATS, MEMBER(Record, scroll)}}},
    [RECORD_INPUT] = {.name = "input", {TIME("sent_ns", sent_at)}, .data = DATA_INPUT},
    [RECORD_CONSOLE] = {.name = "console",
                        {NAME("level", kind, levels), FLAG("stderr", CONSOLE_TO_STDERR)},
                        {"text"},
                        DATA_MESSAGE},
    [RECORD_PROBLEM] = {.name = "problem",
                        {NAME("kind", kind, problems), FLAG("ignored_css", PROBLEM_IGNORED_CSS)},
                        {"message", "stack"},
                        DATA_MESSAGE},
    [RECORD_DIALOG] = {.name = "dialog",
                       {NAME("kind", kind, dialogs)},
                       {"message", "answer"},
                       DATA_MESSAGE},
    [RECORD_PHASE] = {.name = "phase", {NAME("phase", kind, node_phase_names), RANK}},
    [RECORD_WORK] = {.name = "work", {NAME("state", kind, work_states)}, {"name"}},
    [RECORD_SERVER] = {.name = "server",
                       {NAME("kind", kind, server_events), NUMBER("port", port),
                        FLAG("reachable", SERVER_REACHABLE), FLAG("http", SERVER_SPEAKS_HTTP)},
                       .is_retained = true},
    [RECORD_REQUEST] = {.name = "request",
                        {NAME("kind", kind, request_events), TIME("due_ns", due),
                         NUMBER("status", http_status), FLAG("by_user", REQUEST_BY_USER)},
                        {"text"}},
    [RECORD_SIGHT] = {.name = "sight", {NAME("kind", kind, sight_kinds)}, {"selector", "text"}},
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
