/* What a page tells the world. A trace is one sequence of these records, in time order. */
#pragma once

#include "engine/base/nanos.h"
#include "engine/record/job_kinds.h"
#include "engine/record/place.h"

#include <stdbool.h>
#include <stddef.h>

/* A line of the user's code. `file` is the id of a RECORD_SOURCE; all zero means unknown. */
typedef struct {
    uint32_t file;
    uint32_t line;
} Site;

static inline bool site_equal(Site a, Site b) {
    return a.file == b.file && a.line == b.line;
}

/* Names a job from its queueing to its end. Each run of an interval is a new job. 0 is none. */
typedef uint64_t JobId;
/* Set in the ids that the app gives to real input, so they cannot meet the page's. */
#define JOB_ID_FROM_APP ((JobId)1 << 48)

/* Why the policy ran this task or render step next. */
typedef enum {
    CHOICE_NONE,        /* not the policy's decision: a nested job */
    CHOICE_OLDEST,      /* first in line */
    CHOICE_INPUT,       /* input goes before everything */
    CHOICE_PRIORITY,    /* it passed an older task, or a frame, of lower rank */
    CHOICE_AFTER_INPUT, /* a frame, lifted because input was just handled */
    CHOICE_STARVED,     /* a frame, lifted 100 ms after the last one */
    CHOICE_IDLE,        /* nothing else could run */
    CHOICE_COUNT
} Choice;

typedef enum { CONSOLE_LOG, CONSOLE_INFO, CONSOLE_WARN, CONSOLE_ERROR, CONSOLE_RAW } ConsoleLevel;

typedef enum {
    PROBLEM_UNCAUGHT,   /* an exception, syntax error or rejection that nothing handled */
    PROBLEM_WARNING,    /* from loopscope, such as an unsupported CSS property */
    PROBLEM_NEEDS_NODE, /* an uncaught error which the Node host would not give */
} ProblemKind;

typedef enum { DIALOG_ALERT, DIALOG_CONFIRM, DIALOG_PROMPT } DialogKind;

typedef enum {
    STEP_LINE,    /* about to run this line */
    STEP_CALL,    /* a function has been entered */
    STEP_RESUME,  /* one goes on after an await or yield */
    STEP_RETURN,  /* one has returned; with these three, the stack is what remains */
    STEP_PAUSE,   /* one has stopped at an await or yield */
    STEP_THROW,   /* an exception has ended one */
    STEP_SKIP,    /* the rest of this callback runs untraced */
    STEP_GLIMPSE, /* untraced code is about to do something at this line */
    STEP_KIND_COUNT
} StepKind;

static inline bool step_enters(unsigned kind) {
    return kind == STEP_CALL || kind == STEP_RESUME;
}

static inline bool step_leaves(unsigned kind) {
    return kind == STEP_RETURN || kind == STEP_PAUSE || kind == STEP_THROW;
}

typedef enum { WORK_SUBMITTED, WORK_STARTED, WORK_FINISHED } WorkState;

typedef enum {
    END_DONE,    /* nothing was pending, or the script exited */
    END_TIME,    /* --for */
    END_STOPPED, /* by the user */
    END_LIMIT,   /* memory, DOM or steps; the text names it */
    END_CRASHED,
} EndReason;

typedef enum { FOLD_JOBS, FOLD_WRITES, FOLD_CONSOLE } FoldKind;

/* Each entry lists the fields that it uses, and has a row in schema.c. "a, b" in `data` is strings,
   each ending in NUL. */
typedef enum {
    /* The page's clock starts. epoch. */
    RECORD_START,
    /* A file of the user's. site.file: its id, from 1; data: name, text. */
    RECORD_SOURCE,
    /* The load event is over: scripted clicks count from here. */
    RECORD_LOADED,
    /* A worker has started. lane: its own; data: name. */
    RECORD_LANE,
    /* A job was registered. id, kind: JobKind, site, data: name, place: where it stands once it may
       run. due: when that is. It is `time` or earlier if the job has joined its queue, later for a
       timer or scripted click, and NEVER if it waits for a promise, I/O or an idle period. */
    RECORD_QUEUED,
    /* It has joined its queue. id, kind, place, data: a better name, or none. A timer waits from
       `due` on, but gets this record only when the loop next looks. */
    RECORD_READY,
    /* It has a new place, and keeps its age. id, place.
       With no id, so has every job of place.list. */
    RECORD_RANK,
    /* It will never run. id. */
    RECORD_CANCELLED,
    /* A job starts, with or without a RECORD_QUEUED before. Jobs nest: a task or render step ends
       after its microtasks. id, kind, site, data: name, choice.
       Outermost jobs only: cpu_time; runnable_since, which for JOB_RENDER is its vsync. */
    RECORD_BEGIN,
    /* The innermost job of the lane is over. id, kind; cpu_time, as above. */
    RECORD_END,
    /* What a flood left out since the last such record. fold; count.
       FOLD_JOBS: kind; count: jobs run; waiting: unrecorded jobs of this kind that wait now.
       FOLD_CONSOLE: data: the newest line. */
    RECORD_FOLD,
    /* The stack of a busy page. data: a packed stack; cpu_time. */
    RECORD_SAMPLE,
    /* Line tracing. kind: StepKind; site; data: a packed stack. */
    RECORD_STEP,
    /* Text was written to a node in the document. id: the node; site; count: how many writes this
       stands for; data: selector, newest text, the text before the first of them. */
    RECORD_WRITE,
    /* The page needs a render step. The need ends when one begins, and may then arise again. */
    RECORD_WANT_FRAME,
    /* A render step commits. data: a display list, or none if the picture is unchanged. */
    RECORD_COMMIT,
    /* From the app: the window swapped. swap_time. Runs on the grid have none. */
    RECORD_VSYNC,
    /* Input is being handled. id: its job; sent_at; data: an InputEvent. */
    RECORD_INPUT,
    /* kind: ConsoleLevel; site; data: text, to which all but CONSOLE_RAW add a newline.
       flags: CONSOLE_TO_STDERR and CONSOLE_OVERFLOW. */
    RECORD_CONSOLE,
    /* kind: ProblemKind; site; data: message, stack. */
    RECORD_PROBLEM,
    /* Inside a JOB_DIALOG. kind: DialogKind; data: message, default answer. */
    RECORD_DIALOG,
    /* Node's loop enters a phase. kind: NodePhase; place.rank: the rank that it has reached. */
    RECORD_PHASE,
    /* Thread pool work. id: the JOB_IO that waits for it; kind: WorkState; data: name. */
    RECORD_WORK,
    /* These two jobs could have run in the other order. id, rival; data: why. */
    RECORD_RACE,
    /* The last record. kind: EndReason; status; data: a message, or none. */
    RECORD_EXIT,
} RecordType;
enum { RECORD_TYPE_COUNT = RECORD_EXIT + 1 };

enum {
    CONSOLE_TO_STDERR = 1,
    CONSOLE_OVERFLOW = 2, /* print it, but do not keep it: a RECORD_FOLD counts it */
};

typedef struct {
    Nanos time;
    uint64_t id;
    union {
        Nanos epoch; /* CLOCK_MONOTONIC at time 0 */
        Nanos due, swap_time, sent_at;
        Nanos cpu_time; /* of the thread */
        int64_t count, status;
        JobId rival;
    };
    union {
        Place place;
        Nanos runnable_since;
        int64_t waiting;
    };
    Site site;
    uint32_t size; /* of the data */
    uint8_t type;  /* RecordType */
    uint8_t kind;
    union {
        uint8_t choice; /* Choice */
        uint8_t fold;   /* FoldKind */
        uint8_t flags;
    };
    uint8_t lane; /* 0 is the page's own thread; workers count from 1 */
} Record;

/* Where records go. Page threads call `write` concurrently; it may block, and copies both. */
typedef struct {
    void (*write)(void *context, const Record *record, const void *data);
    void *context;
} RecordSink;

/* String number `index` of a record's data, or "" if it has no such string. */
const char *record_string(const Record *record, const void *data, unsigned index);

/* A packed stack is, innermost first and unaligned: a Site, then a name that ends in NUL. */
enum { STACK_MAX_CALLS = 32, JOB_NAME_SIZE = 64 };

#define TOP_LEVEL_NAME "(script)"

typedef struct {
    Site site;
    const char *name; /* "" for an anonymous function, TOP_LEVEL_NAME outside any */
} Call;

/* Unpacks up to STACK_MAX_CALLS calls, whose names point into `data`. Returns how many. */
size_t record_stack(const Record *record, const void *data, Call *calls);
