/* What a page tells the world. A trace is one sequence of these records, in time order. */
#pragma once

#include "engine/base/nanos.h"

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

/* Something that waits in a queue, or runs, or both. Saved traces hold names, not these numbers. */
typedef enum {
    /* Tasks. */
    JOB_SCRIPT, /* parsing the document, or a main script */
    JOB_TIMEOUT,
    JOB_INTERVAL,
    JOB_MESSAGE,
    JOB_INPUT, /* named after its event: "click", "mousedown", "keydown" */
    JOB_POST_TASK,
    JOB_CONTINUATION, /* scheduler.yield */
    JOB_IDLE,
    JOB_IO,    /* the callback of finished I/O or pool work */
    JOB_EVENT, /* the host's own: load, unhandledrejection, an observer's entries */
    JOB_IMMEDIATE,
    JOB_CLOSE,
    /* Microtasks. */
    JOB_THEN,
    JOB_AWAIT, /* named after the async function that it resumes */
    JOB_ADOPT, /* a promise takes on the state of a thenable */
    JOB_MICROTASK,
    JOB_MUTATION,
    /* Node's process.nextTick queue. */
    JOB_TICK,
    /* The render step, and what runs inside it. A layout inside a callback was forced. */
    JOB_RENDER,
    JOB_ANIMATION_FRAME,
    JOB_LAYOUT,
    JOB_PAINT,
    /* Run inside another job, without being queued. */
    JOB_LISTENER, /* a listener, an observer's callback or one <script> */
    JOB_DIALOG,   /* alert, confirm or prompt is blocking the page */
    JOB_KIND_COUNT
} JobKind;

typedef enum {
    GROUP_TASK,
    GROUP_MICROTASK,
    GROUP_TICK,
    GROUP_RENDER,
    GROUP_NESTED,
    GROUP_COUNT
} JobGroup;

static inline JobGroup job_group(JobKind kind) {
    if (kind < JOB_THEN)
        return GROUP_TASK;
    if (kind < JOB_TICK)
        return GROUP_MICROTASK;
    if (kind == JOB_TICK)
        return GROUP_TICK;
    return kind < JOB_LISTENER ? GROUP_RENDER : GROUP_NESTED;
}

/* A stable lower-case name, such as "timeout" or "animation-frame". */
const char *job_kind_name(JobKind kind);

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

typedef enum {
    NODE_PHASE_MAIN,
    NODE_PHASE_TIMERS,
    NODE_PHASE_PENDING,
    NODE_PHASE_POLL,
    NODE_PHASE_CHECK,
    NODE_PHASE_CLOSE,
    NODE_PHASE_EXIT,
    NODE_PHASE_COUNT
} NodePhase;

/* The phase that runs a task of this kind. */
static inline NodePhase job_node_phase(JobKind kind) {
    if (kind == JOB_TIMEOUT || kind == JOB_INTERVAL)
        return NODE_PHASE_TIMERS;
    if (kind == JOB_IMMEDIATE)
        return NODE_PHASE_CHECK;
    return kind == JOB_CLOSE ? NODE_PHASE_CLOSE : NODE_PHASE_POLL;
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

/* Each entry lists the fields that it uses. "a, b" in `data` is strings, each ending in NUL. */
typedef enum {
    /* The page's clock starts. value: CLOCK_MONOTONIC then. */
    RECORD_START,
    /* A file of the user's. site.file: its id, from 1; data: name, text. */
    RECORD_SOURCE,
    /* The load event is over: scripted clicks count from here. */
    RECORD_LOADED,
    /* A worker has started. lane: its own; data: name. */
    RECORD_LANE,
    /* A job was registered. id, kind: JobKind, site, data: name, detail: rank (lower runs first).
       value: when it may run. That is `time` or earlier if it has joined its queue, later for a
       timer or scripted click, and NEVER if it waits for a promise, I/O or an idle period. */
    RECORD_QUEUED,
    /* It has joined the end of its queue. id, kind, detail: rank, data: a better name, or none.
       A due timer waits from `value` on, but only the loop's next turn puts it in line. */
    RECORD_READY,
    /* Its rank changed, and it keeps its age. id, detail: rank. */
    RECORD_RANK,
    /* It will never run. id. */
    RECORD_CANCELLED,
    /* A job starts, with or without a RECORD_QUEUED before. Jobs nest: a task or render step ends
       after its microtasks. id, kind, site, data: name, detail: Choice.
       Outermost jobs only: value: the thread's CPU time; extra: when it became runnable, which for
       JOB_RENDER is the time of the vsync that it takes. */
    RECORD_BEGIN,
    /* The innermost job of the lane is over. id, kind; value: as above. */
    RECORD_END,
    /* What a flood left out since the last such record. detail: FoldKind; value: how many.
       FOLD_JOBS: kind; value: jobs run; extra: unrecorded jobs of this kind that wait now.
       FOLD_CONSOLE: data: the newest line. */
    RECORD_FOLD,
    /* The stack of a busy page. data: a packed stack; value: the thread's CPU time. */
    RECORD_SAMPLE,
    /* Line tracing. kind: StepKind; site; data: a packed stack. */
    RECORD_STEP,
    /* Text was written to a node in the document. id: the node; site; value: how many writes this
       stands for; data: selector, newest text, the text before the first of them. */
    RECORD_WRITE,
    /* The page needs a render step. The need ends when one begins, and may then arise again. */
    RECORD_WANT_FRAME,
    /* A render step commits. data: a display list, or none if the picture is unchanged. */
    RECORD_COMMIT,
    /* From the app: the window swapped. Runs on the grid have none. */
    RECORD_VSYNC,
    /* Input is being handled. id: its job; value: when it was sent; data: an InputEvent. */
    RECORD_INPUT,
    /* kind: ConsoleLevel; site; data: text, to which all but CONSOLE_RAW add a newline.
       detail: CONSOLE_TO_STDERR and CONSOLE_OVERFLOW. */
    RECORD_CONSOLE,
    /* kind: ProblemKind; site; data: message, stack. */
    RECORD_PROBLEM,
    /* Inside a JOB_DIALOG. kind: DialogKind; data: message, default answer. */
    RECORD_DIALOG,
    /* Node's loop enters a phase. kind: NodePhase. */
    RECORD_PHASE,
    /* Thread pool work. id: the JOB_IO that waits for it; kind: WorkState; data: name. */
    RECORD_WORK,
    /* These two jobs could have run in the other order. id, value: their ids; data: why. */
    RECORD_RACE,
    /* The last record. kind: EndReason; value: the exit status; data: a message, or none. */
    RECORD_EXIT,
    RECORD_TYPE_COUNT
} RecordType;

enum {
    CONSOLE_TO_STDERR = 1,
    CONSOLE_OVERFLOW = 2, /* print it, but do not keep it: a RECORD_FOLD counts it */
};

typedef struct {
    Nanos time;
    uint64_t id;
    int64_t value;
    int64_t extra;
    Site site;
    uint32_t size; /* of the data */
    uint8_t type;  /* RecordType */
    uint8_t kind;
    uint8_t detail;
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
