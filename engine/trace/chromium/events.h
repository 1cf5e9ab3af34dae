/* The few of Chromium's events that a trace is made of, each in a few bytes. Which of them are the
   page's is known only once all have been read. */
#pragma once

#include "engine/base/json_slice.h"
#include "engine/base/nanos.h"

typedef enum {
    /* Stretches of a page's or a worker's thread. */
    EVENT_TASK,
    EVENT_TIMER, /* number: its id */
    EVENT_IDLE,
    EVENT_POST_TASK,
    EVENT_CONTINUATION,
    EVENT_MESSAGE,
    EVENT_NETWORK,
    EVENT_PARSING,
    EVENT_DISPATCH, /* name: the event's type */
    EVENT_ANIMATION_FRAME,
    EVENT_SCRIPT,
    EVENT_CALL,       /* name: the function's */
    EVENT_MICROTASKS, /* number: how many */
    EVENT_STYLE,
    EVENT_LAYOUT,
    EVENT_PRE_PAINT,
    EVENT_PAINT,
    EVENT_COMMIT, /* number: its vsync's */
    /* Instants of such a thread. */
    EVENT_RENDER,
    EVENT_SET_TIMEOUT, /* number, for both: the timer's id */
    EVENT_SET_INTERVAL,
    EVENT_REQUEST_FRAME,
    EVENT_INVALIDATION,
    EVENT_INPUT, /* while its listeners run. name: its type; number: when the user acted */
    /* The compositor's. */
    EVENT_VSYNC, /* number, here and for a draw: the vsync's */
    EVENT_DRAW,
    EVENT_ACTIVATION,
    EVENT_WANT_FRAME,
    EVENT_LISTENS, /* number: whether it asks for vsyncs from now on */
    /* What is where. From the third on, name: a frame's id. */
    EVENT_PAGE_THREAD,
    EVENT_PROFILER_START,
    EVENT_INSPECTED,  /* the main frame as recording starts; process: its own */
    EVENT_NAVIGATION, /* of a main frame; process: its own from now on */
    EVENT_LAYER_TREE,
    EVENT_WORKER,
    EVENT_LOAD,
    EVENT_VIEWPORT, /* number: the width; tree: the height */
} EventType;

/* Lines and columns count from 1, and 0 is unknown. Equal URLs are one pointer. */
typedef struct {
    const char *url;
    uint32_t line, column;
} Position;

typedef struct {
    Nanos time, end; /* `end` is NEVER if recording stopped first */
    Nanos cpu;       /* of that time */
    int64_t number;
    const char *name; /* never NULL; equal names are one pointer */
    uint32_t process, thread;
    uint32_t tree;  /* the layer tree, which stands for a tab */
    uint32_t stack; /* where its positions start, innermost first */
    uint8_t stack_count;
    uint8_t type;        /* EventType */
    bool needs_no_frame; /* an input whose timing ends with its listeners */
} Event;

typedef struct {
    const char *name;
    Position start;  /* with no URL for a built-in, or for code from a string */
    uint32_t parent; /* its place in `nodes`, which is less than this one's unless it is the root */
    bool is_built_in;
} ProfileNode;

typedef struct {
    Nanos time;
    uint32_t node, line, column;
    bool is_extra; /* it only shows that its function ran, and stands for no time */
} ProfileSample;

/* The stack samples of one thread. */
typedef struct {
    uint32_t process, thread;
    Nanos time, last_regular;
    GArray *nodes, *samples;
    GHashTable *places; /* a node's id -> its place in `nodes` */
} Profile;

typedef struct {
    Nanos time;
    GBytes *jpeg;
} Screenshot;

typedef struct Files Files;

typedef struct {
    GArray *list, *positions, *screenshots;
    GArray *unfinished;   /* places in `list` */
    GHashTable *profiles; /* "process id" -> Profile */
    GHashTable *workers;  /* a worker's id -> its thread */
    GStringChunk *strings;
    Files *files; /* borrowed; it gets the sources that events hold */
    size_t count; /* of all that were read */
} Events;

void events_init(Events *events, Files *files);
void events_clear(Events *events);
bool events_read(Events *events, JsonSlice text, GError **error);
void events_add_screenshot(Events *events, Nanos time, const char *base64);
/* The one copy of `text`, which may be NULL for "". */
const char *events_keep(Events *events, const char *text);

static inline const Event *events_get(const Events *events, size_t index) {
    return &g_array_index(events->list, Event, index);
}

static inline const Position *events_stack(const Events *events, const Event *event) {
    return event->stack_count ? &g_array_index(events->positions, Position, event->stack) : NULL;
}

/* profiles.c */
void profile_free(void *data);
void profiles_read(Events *events, const json_t *event, bool is_start);
/* NULL if that thread was not sampled. */
const Profile *profiles_find(const Events *events, uint32_t process, uint32_t thread);

/* A member that is missing, of another type or out of range gives NULL, 0 or the range's end. */
static inline const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline uint32_t small_number(const json_t *number) {
    return (uint32_t)CLAMP(json_number_value(number), 0, UINT32_MAX - 1);
}

static inline uint32_t number_at(const json_t *object, const char *key) {
    return small_number(json_object_get(object, key));
}

/* About thirty years, so that a few such times can be added. */
#define LATEST_TIME ((Nanos)1 << 60)

static inline Nanos time_of(const json_t *number, Nanos unit) {
    double time = json_number_value(number) * (double)unit;
    return (Nanos)CLAMP(time, (double)-LATEST_TIME, (double)LATEST_TIME);
}

static inline Nanos time_at(const json_t *object, const char *key, Nanos unit) {
    return MAX(time_of(json_object_get(object, key), unit), 0);
}
