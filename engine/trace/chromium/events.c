#include "engine/trace/chromium/events.h"

#include "engine/base/error.h"
#include "engine/trace/chromium/files.h"

#include <string.h>

enum { MOST_POSITIONS = 16, MOST_UNFINISHED = 256 };

/* The keys are those of the event's arguments, or of the "data" in them. */
typedef struct {
    const char *name;
    EventType type;
    const char *number_key, *name_key;
} EventRow;

static const EventRow rows[] = {
    {"RunTask", .type = EVENT_TASK},
    {"TimerFire", EVENT_TIMER, .number_key = "timerId"},
    {"FireIdleCallback", .type = EVENT_IDLE},
    {"RunPostTaskCallback", .type = EVENT_POST_TASK},
    {"RunYieldContinuation", .type = EVENT_CONTINUATION},
    {"HandlePostMessage", .type = EVENT_MESSAGE},
    {"XHRReadyStateChange", .type = EVENT_NETWORK},
    {"XHRLoad", .type = EVENT_NETWORK},
    {"ResourceReceiveResponse", .type = EVENT_NETWORK},
    {"ResourceFinish", .type = EVENT_NETWORK},
    {"ParseHTML", .type = EVENT_PARSING},
    {"EventDispatch", EVENT_DISPATCH, .name_key = "type"},
    {"FireAnimationFrame", .type = EVENT_ANIMATION_FRAME},
    {"EvaluateScript", .type = EVENT_SCRIPT},
    {"v8.evaluateModule", .type = EVENT_SCRIPT},
    {"FunctionCall", EVENT_CALL, .name_key = "functionName"},
    {"RunMicrotasks", EVENT_MICROTASKS, .number_key = "microtask_count"},
    {"UpdateLayoutTree", .type = EVENT_STYLE},
    {"Layout", .type = EVENT_LAYOUT},
    {"PrePaint", .type = EVENT_PRE_PAINT},
    {"Paint", .type = EVENT_PAINT},
    {"Layerize", .type = EVENT_PAINT},
    {"Commit", EVENT_COMMIT, .number_key = "frameSeqId"},
    {"BeginMainThreadFrame", .type = EVENT_RENDER},
    {"TimerInstall", EVENT_SET_TIMEOUT, .number_key = "timerId"},
    {"RequestAnimationFrame", .type = EVENT_REQUEST_FRAME},
    {"ScheduleStyleRecalculation", .type = EVENT_INVALIDATION},
    {"InvalidateLayout", .type = EVENT_INVALIDATION},
    {"EventTiming", EVENT_INPUT, .name_key = "type"},
    {"BeginFrame", EVENT_VSYNC, .number_key = "frameSeqId"},
    {"DrawFrame", EVENT_DRAW, .number_key = "frameSeqId"},
    {"ActivateLayerTree", .type = EVENT_ACTIVATION},
    {"RequestMainThreadFrame", .type = EVENT_WANT_FRAME},
    {"NeedsBeginFrameChanged", EVENT_LISTENS, .number_key = "needsBeginFrame"},
    {"thread_name", EVENT_PAGE_THREAD, .name_key = "name"},
    {"CpuProfiler::StartProfiling", .type = EVENT_PROFILER_START},
    {"CommitLoad", EVENT_NAVIGATION, .name_key = "frame"},
    {"SetLayerTreeId", EVENT_LAYER_TREE, .name_key = "frame"},
    {"TracingSessionIdForWorker", EVENT_WORKER, "workerThreadId", "frame"},
    {"MarkLoad", EVENT_LOAD, .name_key = "frame"},
    {"viewport", EVENT_VIEWPORT, "width", "frameID"},
};

static void clear_screenshot(void *screenshot) {
    g_bytes_unref(((Screenshot *)screenshot)->jpeg);
}

void events_init(Events *events, Files *files) {
    *events = (Events){
        .list = g_array_new(false, false, sizeof(Event)),
        .positions = g_array_new(false, false, sizeof(Position)),
        .screenshots = g_array_new(false, false, sizeof(Screenshot)),
        .unfinished = g_array_new(false, false, sizeof(guint)),
        .profiles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, profile_free),
        .workers = g_hash_table_new(NULL, NULL),
        .strings = g_string_chunk_new(4096),
        .files = files,
    };
    g_array_set_clear_func(events->screenshots, clear_screenshot);
}

void events_clear(Events *events) {
    g_array_unref(events->list);
    g_array_unref(events->positions);
    g_array_unref(events->screenshots);
    g_array_unref(events->unfinished);
    g_hash_table_unref(events->profiles);
    g_hash_table_unref(events->workers);
    g_string_chunk_free(events->strings);
}

const char *events_keep(Events *events, const char *text) {
    return g_string_chunk_insert_const(events->strings, text ? text : "");
}

void events_add_screenshot(Events *events, Nanos time, const char *base64) {
    size_t size = 0;
    uint8_t *jpeg = g_base64_decode(base64 ? base64 : "", &size);
    Screenshot screenshot = {time, g_bytes_new_take(jpeg, size)};
    g_array_append_val(events->screenshots, screenshot);
}

static const json_t *argument(const json_t *json, const char *key) {
    const json_t *args = json_object_get(json, "args"), *found = json_object_get(args, key);
    found = found ? found : json_object_get(json_object_get(args, "data"), key);
    return found ? found : json_object_get(json_object_get(args, "beginData"), key);
}

static void add_position(Events *events, Event *event, const json_t *json) {
    const char *url = text_at(json, "url");
    if (!url || !*url || event->stack_count == MOST_POSITIONS)
        return;
    Position position = {events_keep(events, url), number_at(json, "lineNumber"),
                         number_at(json, "columnNumber")};
    if (event->stack_count++ == 0)
        event->stack = events->positions->len;
    g_array_append_val(events->positions, position);
}

static void read_positions(Events *events, Event *event, const json_t *json) {
    if (event->type == EVENT_CALL || event->type == EVENT_SCRIPT || event->type == EVENT_WORKER) {
        add_position(events, event, argument(json, "data"));
    } else if (event->type != EVENT_REQUEST_FRAME) {
        const json_t *stack = argument(json, "stackTrace");
        for (size_t i = 0; i < json_array_size(stack); i++)
            add_position(events, event, json_array_get(stack, i));
    }
}

/* Returns whether it is a main frame. */
static bool read_frame(Events *events, Event *event, const json_t *frame) {
    if (text_at(frame, "url"))
        files_note_document(events->files, text_at(frame, "url"));
    add_position(events, event, frame);
    event->name = events_keep(events, text_at(frame, "frame"));
    if (json_object_get(frame, "processId"))
        event->process = number_at(frame, "processId");
    return !json_object_get(frame, "parent") &&
           !json_is_false(json_object_get(frame, "isMainFrame")) &&
           !json_is_false(json_object_get(frame, "isOutermostMainFrame")) &&
           !json_is_false(json_object_get(frame, "isInPrimaryMainFrame"));
}

/* Its own time is when the user acted, and the others count from the page's start. */
static bool read_input(Event *event, const json_t *data) {
    Nanos stamp = time_at(data, "timeStamp", MILLISECOND);
    Nanos start = time_at(data, "processingStart", MILLISECOND);
    Nanos end = time_at(data, "processingEnd", MILLISECOND);
    Nanos duration = time_at(data, "duration", MILLISECOND);
    event->needs_no_frame = duration > 0 && !time_at(data, "commitFinishTime", MILLISECOND) &&
                            ABS(stamp + duration - end) < MILLISECOND;
    event->number = event->time;
    event->time += MAX(start - stamp, 0);
    event->end = event->time + MAX(end - start, 0);
    return start > 0;
}

/* Returns whether the event is worth keeping. */
static bool read_details(Events *events, Event *event, const json_t *json) {
    if (event->type == EVENT_NAVIGATION)
        return read_frame(events, event, argument(json, "data"));
    if (event->type == EVENT_INPUT)
        return read_input(event, argument(json, "data"));
    if (event->type == EVENT_PAGE_THREAD)
        return g_str_equal(event->name, "CrRendererMain");
    if (event->type == EVENT_SET_TIMEOUT && json_is_false(argument(json, "singleShot")))
        event->type = EVENT_SET_INTERVAL;
    if (event->type == EVENT_WORKER)
        g_hash_table_insert(
            events->workers,
            (void *)events_keep(events, json_string_value(argument(json, "workerId"))),
            GUINT_TO_POINTER(event->number));
    if (event->type == EVENT_VIEWPORT)
        event->tree = small_number(argument(json, "height"));
    read_positions(events, event, json);
    return true;
}

static void finish(Events *events, const Event *end) {
    for (guint i = events->unfinished->len; i-- > 0;) {
        Event *begin =
            &g_array_index(events->list, Event, g_array_index(events->unfinished, guint, i));
        if (begin->type == end->type && begin->process == end->process &&
            begin->thread == end->thread) {
            begin->end = MAX(end->time, begin->time);
            begin->cpu = begin->end - begin->time;
            g_array_remove_index(events->unfinished, i);
            return;
        }
    }
}

static void read_row(Events *events, Event event, const EventRow *row, const json_t *json) {
    const char *text = text_at(json, "ph");
    char phase = text ? *text : '?';
    event.type = row->type;
    if (phase == 'E')
        finish(events, &event);
    /* Flows and the compositor's stages have the same names as some of these. */
    if (!phase || !strchr(row->type == EVENT_INPUT ? "b" : "XBIiRM", phase))
        return;
    event.end = phase == 'B' ? NEVER : event.time + time_at(json, "dur", MICROSECOND);
    event.cpu = event.end - event.time;
    if (phase == 'X' && json_object_get(json, "tdur"))
        event.cpu = MIN(event.cpu, time_at(json, "tdur", MICROSECOND));
    event.tree = small_number(argument(json, "layerTreeId"));
    if (row->number_key)
        event.number = small_number(argument(json, row->number_key));
    if (row->name_key)
        event.name = events_keep(events, json_string_value(argument(json, row->name_key)));
    if (!read_details(events, &event, json))
        return;
    if (phase == 'B' && events->unfinished->len < MOST_UNFINISHED)
        g_array_append_val(events->unfinished, events->list->len);
    g_array_append_val(events->list, event);
}

static void add_frame(Events *events, Event event, EventType type, const json_t *frame) {
    event.type = type;
    event.end = event.time;
    /* Without a process of its own yet, it has a later event from that process. */
    if (read_frame(events, &event, frame) && number_at(frame, "processId"))
        g_array_append_val(events->list, event);
}

static void read_event(Events *events, const json_t *json, const char *name) {
    Event event = {time_at(json, "ts", MICROSECOND), .name = events_keep(events, NULL),
                   .process = number_at(json, "pid"), .thread = number_at(json, "tid")};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (strcmp(name, rows[i].name) == 0) {
            read_row(events, event, &rows[i], json);
            return;
        }
    }
    if (g_str_equal(name, "Profile") || g_str_equal(name, "ProfileChunk")) {
        profiles_read(events, json, g_str_equal(name, "Profile"));
    } else if (g_str_equal(name, "Screenshot")) {
        events_add_screenshot(events, event.time, json_string_value(argument(json, "snapshot")));
    } else if (g_str_equal(name, "ScriptCatchup") || g_str_equal(name, "LargeScriptCatchup")) {
        files_read_script(events->files, argument(json, "data"));
    } else if (g_str_equal(name, "FrameCommittedInBrowser")) {
        add_frame(events, event, EVENT_NAVIGATION, argument(json, "data"));
    } else if (g_str_equal(name, "TracingStartedInBrowser")) {
        const json_t *frames = argument(json, "frames");
        for (size_t i = 0; i < json_array_size(frames); i++)
            add_frame(events, event, EVENT_INSPECTED, json_array_get(frames, i));
    }
}

bool events_read(Events *events, JsonSlice text, GError **error) {
    json_error_t problem;
    g_autoptr(json_t) json = json_loadb(text.start, (size_t)(text.end - text.start),
                                        JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &problem);
    events->count++;
    if (text_at(json, "name"))
        read_event(events, json, text_at(json, "name"));
    /* A page's own strings can hold half a surrogate pair, which costs only their event. */
    if (json || strstr(problem.text, "invalid Unicode"))
        return true;
    error_set(error, "the profile is damaged: event %zu is not valid JSON", events->count);
    return false;
}
