#include "engine/trace/file/record_json.h"

#include "engine/record/input.h"
#include "engine/record/names.h"

#include <string.h>

static const char *const type_names[RECORD_TYPE_COUNT] = {
    [RECORD_START] = "start",
    [RECORD_SOURCE] = "source",
    [RECORD_LOADED] = "loaded",
    [RECORD_LANE] = "lane",
    [RECORD_QUEUED] = "queued",
    [RECORD_READY] = "ready",
    [RECORD_RANK] = "rank",
    [RECORD_CANCELLED] = "cancelled",
    [RECORD_BEGIN] = "begin",
    [RECORD_END] = "end",
    [RECORD_FOLD] = "fold",
    [RECORD_SAMPLE] = "sample",
    [RECORD_STEP] = "step",
    [RECORD_WRITE] = "write",
    [RECORD_WANT_FRAME] = "want-frame",
    [RECORD_COMMIT] = "commit",
    [RECORD_VSYNC] = "vsync",
    [RECORD_INPUT] = "input",
    [RECORD_CONSOLE] = "console",
    [RECORD_PROBLEM] = "problem",
    [RECORD_DIALOG] = "dialog",
    [RECORD_PHASE] = "phase",
    [RECORD_WORK] = "work",
    [RECORD_RACE] = "race",
    [RECORD_EXIT] = "exit",
};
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
static const char *const input_types[INPUT_TYPE_COUNT] = {
    [INPUT_MOUSE_MOVE] = "mouse-move", [INPUT_WHEEL] = "wheel",       [INPUT_RESIZE] = "resize",
    [INPUT_MOUSE_DOWN] = "mouse-down", [INPUT_MOUSE_UP] = "mouse-up", [INPUT_CLICK] = "click",
    [INPUT_KEY_DOWN] = "key-down",     [INPUT_KEY_UP] = "key-up",     [INPUT_TEXT] = "text",
};

#define NUMBER(key, member)                                                                        \
    { key, FIELD_NUMBER, MEMBER(Record, member) }
#define NAME(key, member, list)                                                                    \
    { key, FIELD_NAME, MEMBER(Record, member), NAMED_BY(list) }
#define JOB_KIND NAME("kind", kind, job_kind_names)

static const JsonField common_fields[] = {
    NAME("type", type, type_names),
    NUMBER("ns", time),
    NUMBER("lane", lane),
    NUMBER("id", id),
    NUMBER("file", site.file),
    NUMBER("line", site.line),
    {0},
};

static const struct {
    JsonField fields[5];
    const char *strings[4]; /* the keys of its data */
} layouts[RECORD_TYPE_COUNT] = {
    [RECORD_SOURCE] = {.strings = {"name", "text"}},
    [RECORD_LANE] = {.strings = {"name"}},
    [RECORD_QUEUED] = {{JOB_KIND, NUMBER("rank", detail), NUMBER("due_ns", value)}, {"name"}},
    [RECORD_READY] = {{JOB_KIND, NUMBER("rank", detail)}, {"name"}},
    [RECORD_RANK] = {.fields = {NUMBER("rank", detail)}},
    [RECORD_BEGIN] = {{JOB_KIND, NAME("choice", detail, choice_names), NUMBER("cpu_ns", value),
                       NUMBER("runnable_ns", extra)},
                      {"name"}},
    [RECORD_END] = {.fields = {JOB_KIND, NUMBER("cpu_ns", value)}},
    [RECORD_FOLD] = {{NAME("of", detail, folds), JOB_KIND, NUMBER("count", value),
                      NUMBER("waiting", extra)},
                     {"text"}},
    [RECORD_SAMPLE] = {.fields = {NUMBER("cpu_ns", value)}},
    [RECORD_STEP] = {.fields = {NAME("kind", kind, steps)}},
    [RECORD_WRITE] = {{NUMBER("count", value)}, {"selector", "text", "previous"}},
    [RECORD_VSYNC] = {.fields = {NUMBER("swap_ns", value)}},
    [RECORD_INPUT] = {.fields = {NUMBER("sent_ns", value)}},
    [RECORD_CONSOLE] = {{NAME("level", kind, levels),
                         {"stderr", FIELD_FLAG, MEMBER(Record, detail), .mask = CONSOLE_TO_STDERR}},
                        {"text"}},
    [RECORD_PROBLEM] = {{NAME("kind", kind, problems)}, {"message", "stack"}},
    [RECORD_DIALOG] = {{NAME("kind", kind, dialogs)}, {"message", "answer"}},
    [RECORD_PHASE] = {.fields = {NAME("phase", kind, node_phase_names)}},
    [RECORD_WORK] = {{NAME("state", kind, work_states)}, {"name"}},
    [RECORD_RACE] = {{NUMBER("other", value)}, {"why"}},
    [RECORD_EXIT] = {{NAME("reason", kind, end_reason_names), NUMBER("status", value)},
                     {"message"}},
};

static const JsonField frame_fields[] = {
    {"file", FIELD_NUMBER, MEMBER(Site, file)},
    {"line", FIELD_NUMBER, MEMBER(Site, line)},
    {0},
};

static const JsonField input_fields[] = {
    {"event", FIELD_NAME, MEMBER(InputEvent, type), NAMED_BY(input_types)},
    {"button", FIELD_NUMBER, MEMBER(InputEvent, button)},
    {"shift", FIELD_FLAG, MEMBER(InputEvent, modifiers), .mask = MODIFIER_SHIFT},
    {"ctrl", FIELD_FLAG, MEMBER(InputEvent, modifiers), .mask = MODIFIER_CTRL},
    {"alt", FIELD_FLAG, MEMBER(InputEvent, modifiers), .mask = MODIFIER_ALT},
    {"meta", FIELD_FLAG, MEMBER(InputEvent, modifiers), .mask = MODIFIER_META},
    {"repeat", FIELD_FLAG, MEMBER(InputEvent, repeat), .mask = 1},
    {"x", FIELD_FLOATS, MEMBER(InputEvent, x)},
    {"y", FIELD_FLOATS, MEMBER(InputEvent, y)},
    {"delta_x", FIELD_FLOATS, MEMBER(InputEvent, delta_x)},
    {"delta_y", FIELD_FLOATS, MEMBER(InputEvent, delta_y)},
    {"code", FIELD_CHARS, MEMBER(InputEvent, code)},
    {"text", FIELD_CHARS, MEMBER(InputEvent, text)},
    {0},
};

static json_t *stack_to_json(const TraceEntry *entry) {
    Call frames[STACK_MAX_CALLS];
    size_t count = record_stack(&entry->record, entry->data, frames);
    json_t *stack = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *frame = json_pack("{so}", "name", json_text(frames[i].name));
        json_array_append_new(stack, json_put_fields(frame, frame_fields, &frames[i].site));
    }
    return stack;
}

static void keep_picture(GByteArray *picture, const void *data, size_t size) {
    g_byte_array_append(g_byte_array_set_size(picture, 0), data, (guint)size);
}

json_t *record_to_json(const TraceEntry *entry, GByteArray *picture) {
    const Record *record = &entry->record;
    json_t *json = json_put_fields(json_object(), common_fields, record);
    json_put_fields(json, layouts[record->type].fields, record);
    const char *const *keys = layouts[record->type].strings;
    for (unsigned i = 0; keys[i]; i++)
        if (*record_string(record, entry->data, i))
            json_object_set_new(json, keys[i], json_text(record_string(record, entry->data, i)));
    if (record->type == RECORD_SAMPLE || record->type == RECORD_STEP) {
        json_object_set_new(json, "stack", stack_to_json(entry));
    } else if (record->type == RECORD_INPUT) {
        json_put_fields(json, input_fields, entry->data);
    } else if (record->type == RECORD_COMMIT && record->size) {
        json_object_set_new(json, "picture", picture_to_json(entry->data, record->size, picture));
        keep_picture(picture, entry->data, record->size);
    }
    return json;
}

static const char *add_string(const json_t *object, const char *key, GByteArray *data) {
    const json_t *json = json_object_get(object, key);
    const char *text = json_is_string(json) ? json_string_value(json) : "";
    g_byte_array_append(data, (const uint8_t *)text, (guint)strlen(text) + 1);
    return !json || json_is_string(json) ? NULL : key;
}

static const char *stack_from_json(const json_t *stack, GByteArray *data) {
    const char *wrong = json_is_array(stack) ? NULL : "stack";
    for (size_t i = 0; !wrong && i < json_array_size(stack); i++) {
        Site site = {0};
        wrong = json_get_fields(json_array_get(stack, i), frame_fields, &site);
        g_byte_array_append(data, (const uint8_t *)&site, sizeof site);
        wrong = wrong ? wrong : add_string(json_array_get(stack, i), "name", data);
    }
    return wrong;
}

static const char *data_from_json(const json_t *json, RecordType type, GByteArray *data,
                                  GByteArray *picture) {
    const json_t *list = json_object_get(json, "picture");
    const char *wrong = NULL;
    if (type == RECORD_SAMPLE || type == RECORD_STEP)
        return stack_from_json(json_object_get(json, "stack"), data);
    if (type == RECORD_INPUT) {
        InputEvent event = {0};
        wrong = json_get_fields(json, input_fields, &event);
        g_byte_array_append(data, (const uint8_t *)&event, sizeof event);
    } else if (type == RECORD_COMMIT && list) {
        wrong = picture_from_json(list, data, picture);
        keep_picture(picture, data->data, data->len);
    }
    for (const char *const *key = layouts[type].strings; !wrong && *key; key++)
        wrong = add_string(json, *key, data);
    return wrong;
}

const char *record_from_json(const json_t *json, Record *record, GByteArray *data,
                             GByteArray *picture) {
    *record = (Record){0};
    g_byte_array_set_size(data, 0);
    const char *wrong = json_get_fields(json, common_fields, record);
    wrong = wrong ? wrong : json_get_fields(json, layouts[record->type].fields, record);
    wrong = wrong ? wrong : data_from_json(json, record->type, data, picture);
    record->size = data->len;
    return wrong;
}
