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

/* A stretch of code. Columns count characters from 1, and the end is exclusive. */
typedef struct {
    uint32_t line, column, end_line, end_column;
} Extent;

/* One of the program's promises. They count from 1, and 0 is none. */
typedef uint32_t PromiseId;
typedef enum { PROMISE_PENDING, PROMISE_FULFILLED, PROMISE_REJECTED } PromiseState;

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
    STEP_RESUME,  /* a function goes on after an await or yield */
    STEP_RETURN,  /* a function has returned; here and in the next two, it is off the stack */
    STEP_PAUSE,   /* a function has stopped at an await or yield */
    STEP_THROW,   /* an exception has ended a function */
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

/* What a RECORD_CODE is. */
typedef enum {
    CODE_EVALUATE, /* any statement that has no kind below */
    CODE_ASSIGN,
    CODE_IF,
    CODE_WHILE,     /* the test of any loop */
    CODE_NEXT_ITEM, /* the head of a for…of or for…in */
    CODE_SWITCH,
    CODE_BREAK,
    CODE_CONTINUE,
    CODE_RETURN,
    CODE_THROW,
    CODE_CATCH,
    CODE_CALL, /* this and the next are parts of a statement */
    CODE_PAUSE,
    CODE_FUNCTION,
} CodeKind;

typedef enum {
    OUTCOME_TRUE, /* the first three are outcomes of the running statement */
    OUTCOME_FALSE,
    OUTCOME_THROWS,
    OUTCOME_RETURNS, /* the rest are outcomes of the call that has just left the stack */
    OUTCOME_YIELDS,
    OUTCOME_UNSTARTED, /* it is a generator, and has returned its object */
    OUTCOME_THROWN_OUT,
} OutcomeKind;

/* Why a promise has a new record. */
typedef enum {
    PROMISE_NOTED, /* it has a new name or its first handler, or was made by untraced code */
    PROMISE_MADE,
    PROMISE_SETTLED,
    PROMISE_FOLLOWS,
    PROMISE_COUNTED, /* one more of the promises that it combines has settled */
    PROMISE_UNMOVED, /* it is resolved or rejected a second time, which does nothing */
} PromiseEvent;

typedef enum {
    CALLBACK_PLAIN, /* no promise job */
    CALLBACK_THEN,
    CALLBACK_CATCH,
    CALLBACK_FINALLY,
    CALLBACK_AWAIT,
    CALLBACK_COMBINE, /* hands a result to Promise.all or one of its family */
    CALLBACK_ADOPT,   /* the two jobs by which one promise follows another */
    CALLBACK_FORWARD,
    CALLBACK_BUILT_IN,
} CallbackKind;

typedef enum { WORK_SUBMITTED, WORK_STARTED, WORK_FINISHED } WorkState;

typedef enum { SERVER_LISTENS, SERVER_CLOSES } ServerEvent;

typedef enum {
    REQUEST_ARRIVES, /* its head is there to be read */
    REQUEST_STARTS,  /* the server has read that, and calls the handler */
    REQUEST_ANSWERED,
    REQUEST_DROPPED, /* its connection has closed before its response was whole */
} RequestEvent;

typedef enum {
    END_DONE,    /* nothing was pending, or the script exited */
    END_TIME,    /* --for */
    END_STOPPED, /* by the user */
    END_LIMIT,   /* memory, DOM or steps; the text names it */
    END_CRASHED,
} EndReason;

typedef enum {
    SCROLL_MOVED, /* from the app, which has scrolled the last commit */
    SCROLL_WAITS, /* from the app, which has left it to the page: a listener may cancel it */
    SCROLL_TAKEN, /* from the page, whose next commit includes this turn and those before */
} ScrollKind;

typedef enum {
    SIGHT_HIDDEN,   /* the next commit leaves its text out, and so do those after */
    SIGHT_SHOWN,    /* commits include its text again */
    SIGHT_GONE,     /* it has left the document */
    SIGHT_REVEALED, /* a script has stopped hiding it */
} SightKind;

typedef enum { FOLD_JOBS, FOLD_WRITES, FOLD_CONSOLE } FoldKind;

/* Each entry lists the fields that it uses, and has a row in schema.c. "a, b" in `data` is strings,
   each ending in NUL. */
typedef enum {
    /* The page's clock starts. epoch. */
    RECORD_START,
    /* A file of the user's. site.file: its id, from 1; data: name, text; flags:
       SOURCE_STEPPED_OVER; id: the file whose source map has led to it, if one has. */
    RECORD_SOURCE,
    /* The load event is over, or Node's first HTTP server listens: scripted input counts from here.
     */
    RECORD_LOADED,
    /* A worker has started, or with LANE_ENDED is over. lane: its own; data: name. */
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
    /* The stack of a busy page. data: a packed stack; cpu_time; site: if a package's code is on
       top, the user's line that called it, or else the outermost call's; sample; flags:
       SAMPLE_ROUGH, SAMPLE_IN_DOM, SAMPLE_LONG_CALL. */
    RECORD_SAMPLE,
    /* Sums up layouts that a line has forced, whether or not their jobs are in the trace. They
       have ended since the last sample or task. site; count; forced. */
    RECORD_FORCED_LAYOUTS,
    /* Line tracing. kind: StepKind; site; data: a packed stack. Unless the code is untraced or the
       trace has no values, id: the call that it is about; code; flags: STEP_REPEATS. */
    RECORD_STEP,

    /* The next nine come from line tracing alone. A value is its text, or for an object '#', the
       id of its RECORD_OBJECT, a space and a summary. A later record replaces one of the same id.
     */

    /* A statement, a part of one or a function, before the first record that names it. id; kind:
       CodeKind; site.file; extent; statement: that it is a part of;
       data: what a sentence quotes of it, the bindings that a function names. */
    RECORD_CODE,
    /* Where a file names a declared variable. id: the binding; site.file; data: name, a list of
       "line:column". */
    RECORD_MENTIONS,
    /* A function is called. id; code; data: label. flags: CALL_LOST if it was paused, and untraced
       code may have resumed it. */
    RECORD_CALL,
    /* The scopes that a call is in, innermost first. id; data: lists of its own, and the others. */
    RECORD_SCOPES,
    /* id; scope; binding; flags: VALUE_CHANGED; data: name, value or none if it is not set. */
    RECORD_VARIABLE,
    /* One level of an object. id; flags: VALUE_CHANGED; data: opening, closing, then for each item
       a key as a value, a separator and a value. With no opening, it is no longer known. */
    RECORD_OBJECT,
    /* kind: OutcomeKind; id: the call that has left; data: a value. */
    RECORD_OUTCOME,
    /* id; kind: PromiseEvent; site: where it was made; promise; call: whose result it is;
       flags: PROMISE_UNHANDLED, PROMISE_IS_FOLLOWING, PROMISE_NAMELESS;
       data: name, origin, value. */
    RECORD_PROMISE,
    /* What a job will call. id; kind: CallbackKind; reaction; call: that it resumes;
       flags: CALLBACK_SKIPPED, CALLBACK_IN_PACKAGE; data: label, the value that it is handed. */
    RECORD_CALLBACK,

    /* Text was written to a node in the document. id: the node; site; count: how many writes this
       stands for; data: selector, newest text, the text before the first of them. */
    RECORD_WRITE,
    /* The page needs a render step. The need ends when one begins, and may then arise again. */
    RECORD_WANT_FRAME,
    /* A render step commits. data: a display list, or none if the picture is unchanged. */
    RECORD_COMMIT,
    /* id: a BitmapId; kind: BitmapKind; bitmap; data: packed pixels. A trace keeps these apart from
       its other records: see trace/bitmaps.h. */
    RECORD_BITMAP,
    /* From the app: the window swapped. swap_time. Runs on the grid have none.
       flags: VSYNC_MOVED. */
    RECORD_VSYNC,
    /* A turn of the wheel. kind: ScrollKind; count: its number.
       SCROLL_MOVED: id: the node, or 0 for the viewport; scroll: its new position. */
    RECORD_SCROLL,
    /* Input is being handled. id: its job; sent_at; data: an InputEvent. */
    RECORD_INPUT,
    /* kind: ConsoleLevel; site; data: text, to which all but CONSOLE_RAW add a newline.
       flags: CONSOLE_TO_STDERR and CONSOLE_OVERFLOW. */
    RECORD_CONSOLE,
    /* kind: ProblemKind; site; data: message, stack. flags: PROBLEM_IGNORED_CSS. */
    RECORD_PROBLEM,
    /* Inside a JOB_DIALOG. kind: DialogKind; data: message, default answer. */
    RECORD_DIALOG,
    /* Node's loop enters a phase. kind: NodePhase; place.rank: the rank that it has reached. */
    RECORD_PHASE,
    /* Thread pool work. id: the JOB_IO that waits for it; kind: WorkState; data: name. */
    RECORD_WORK,
    /* id: a server; kind: ServerEvent; site; port; flags: SERVER_REACHABLE, SERVER_SPEAKS_HTTP. */
    RECORD_SERVER,
    /* An HTTP request to one of the page's servers. id; kind: RequestEvent. These are never folded.
       REQUEST_ARRIVES: due: when, which is later than `time` for a scripted one; flags:
       REQUEST_BY_USER; data: "GET /path".
       REQUEST_ANSWERED: http_status; data: how its body starts. */
    RECORD_REQUEST,
    /* Whether a node's text can be seen. After a RECORD_WRITE it can, until this says otherwise.
       id: the node; kind: SightKind. SIGHT_REVEALED: site; data: selector, text. */
    RECORD_SIGHT,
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

enum { PROBLEM_IGNORED_CSS = 1 }; /* a warning whose message is only the CSS itself */
enum {
    SERVER_REACHABLE = 1, /* other programs can connect to it */
    SERVER_SPEAKS_HTTP = 2,
};
enum { REQUEST_BY_USER = 1 }; /* scripted, or sent from the window */
enum { SOURCE_STEPPED_OVER = 1 };
enum { LANE_ENDED = 1 };
/* The flags of a RECORD_BEGIN. */
enum {
    LAYOUT_UNFORCED = 1,      /* Chromium chose to lay out in a task, as for a hit test */
    INPUT_NEEDS_NO_FRAME = 2, /* Chromium found nothing to paint after this input */
};
enum { VSYNC_MOVED = 1 };  /* Chromium's compositor drew something by itself */
enum { STEP_REPEATS = 1 }; /* it may be folded, so no values are recorded between two such steps */
enum { STEP_TO_PACKAGE = 2 }; /* the last call that is stepped leaves, and a package's remain */
enum {
    SAMPLE_ROUGH = 1,  /* the time went to code that ran before this place, in its loop or call */
    SAMPLE_IN_DOM = 2, /* it went to a call of the DOM's */
    SAMPLE_LONG_CALL = 4, /* it went to one call, which took several beats */
};
enum { CALL_LOST = 1 };
enum { VALUE_CHANGED = 1 };       /* by the running step, as opposed to seen for the first time */
enum { CALLBACK_SKIPPED = 1 };    /* there is no handler for the way in which its promise settled */
enum { CALLBACK_IN_PACKAGE = 2 }; /* a CALLBACK_BUILT_IN that is a package's, and is stepped over */
enum {
    PROMISE_UNHANDLED = 1,
    PROMISE_IS_FOLLOWING = 2,
    PROMISE_NAMELESS = 4, /* its name is that of what made it, such as ".then" */
};

/* Line tracing records an object's parts this many levels down, as util.inspect shows them. */
enum { VALUE_DEPTH = 3 };

typedef struct {
    Nanos time;
    uint64_t id;
    union {
        Nanos epoch; /* CLOCK_MONOTONIC at time 0 */
        Nanos due, swap_time, sent_at;
        Nanos cpu_time; /* of the thread */
        int64_t count, status;
        JobId rival;
        uint64_t code, statement, scope, call; /* ids */
    };
    union {
        Place place;
        Nanos runnable_since;
        uint16_t port, http_status;
        int64_t waiting;
        Extent extent;
        uint64_t binding;
        struct {
            Nanos collecting; /* the time spent collecting garbage since the last sample */
            uint32_t column;  /* in the user's line, from 1; 0 if unknown */
        } sample;
        struct {
            Nanos time;
            Site write; /* the first that had changed the page since the layout before */
        } forced;
        struct {
            PromiseId follows;
            uint32_t done, total;
            uint8_t state; /* PromiseState */
        } promise;
        struct {
            PromiseId awaited, result;
            uint8_t state; /* PromiseState, of the promise that it waits for */
        } reaction;
        struct {
            float x, y;
        } scroll;
        struct {
            uint16_t width, height;
            uint32_t delay_ms, plays; /* of an animation, which with no `plays` never ends */
        } bitmap;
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
/* The line that a sample or a step stands at, given the first of those calls. */
static inline Site record_running_site(const Record *record, const Call *innermost) {
    return record->type == RECORD_SAMPLE && record->site.line ? record->site : innermost->site;
}
