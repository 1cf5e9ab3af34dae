/* What a page was doing at one instant: the only thing that a panel needs in order to draw. */
#pragma once

#include "engine/record/composition.h"
#include "engine/trace/ignored_css.h"
#include "engine/trace/timeline.h"
#include "engine/trace/trace.h"

enum {
    MOMENT_QUEUE_JOBS = 64,
    MOMENT_OPEN_JOBS = 16,
    MOMENT_CONSOLE_LINES = 128,
    MOMENT_WRITES = 16,
    MOMENT_WORKERS = 8,
    MOMENT_POOL_WORK = 32,
    MOMENT_RACES = 8,
    MOMENT_SCROLLS = 16,
};

typedef struct {
    JobId id;
    const char *name; /* may be "" */
    Site site;        /* where it was registered */
    Nanos since;      /* when it was registered; for an open job, when it began */
    Nanos due;        /* when it could, or can, first run; NEVER if that is not known yet */
    uint8_t kind;     /* JobKind */
    uint8_t choice;   /* Choice, for an open job */
} MomentJob;

typedef enum {
    QUEUE_TICKS,
    QUEUE_MICROTASKS,
    QUEUE_INPUT,     /* clicks and keys that wait; they go before QUEUE_TASKS */
    QUEUE_TASKS,     /* due timers included */
    QUEUE_FRAME,     /* requestAnimationFrame callbacks */
    QUEUE_TIMERS,    /* not due yet, soonest first */
    QUEUE_NOT_READY, /* waiting for a promise, I/O, an idle period or a scripted click's time */
    QUEUE_COUNT
} QueueKind;

/* Where a job waits at `time`. QUEUE_COUNT for something that is never queued. */
QueueKind queue_of(JobKind kind, Nanos due, Nanos time);

typedef struct {
    MomentJob jobs[MOMENT_QUEUE_JOBS]; /* the head of the queue, in running order */
    size_t count;                      /* of `jobs` */
    int64_t total;                     /* with those that do not fit, and the folded ones */
    int64_t folded;                    /* counted in a flood, but never recorded */
} MomentQueue;

typedef enum {
    PHASE_IDLE,
    PHASE_TASK,
    PHASE_TICKS,
    PHASE_MICROTASKS,
    PHASE_FRAME_EVENTS,
    PHASE_ANIMATION_FRAME,
    PHASE_LAYOUT,
    PHASE_OBSERVERS,
    PHASE_PAINT,
    PHASE_ENDED,
    PHASE_COUNT
} Phase;

/* A stable lower-case name, such as "microtasks". */
const char *phase_name(Phase phase);

/* The page's own thread, or a worker. */
typedef struct {
    uint8_t lane;
    const char *name; /* "" for the page's own */
    Phase phase;
    MomentJob open[MOMENT_OPEN_JOBS]; /* outermost first */
    size_t open_count;
    /* Innermost first: the latest sample or step, else one call for the running callback. */
    Call stack[STACK_MAX_CALLS];
    size_t stack_count;
    Site line;                     /* the running line */
    Nanos busy_for;                /* since the loop last turned; 0 while it is idle */
    Nanos longest_turn;            /* the most that `busy_for` reached in a turn that is over */
    int64_t microtasks_this_turn;  /* and ticks, with the folded ones */
    int64_t jobs_run[GROUP_COUNT]; /* since the start, with the folded ones */
    int64_t jobs_folded;           /* how many of those were only counted */
    bool is_in_flood;              /* jobs are coming and going with no record */
    int64_t ready;                 /* tasks that could run now */
} ThreadMoment;

typedef struct {
    const char *text;  /* may hold newlines */
    const char *stack; /* of a problem, or "" */
    Nanos time;
    size_t record; /* its number in the trace */
    Site site;
    int64_t folded; /* lines that a flood left out just before this one */
    uint8_t level;  /* ConsoleLevel; a problem is CONSOLE_ERROR or CONSOLE_WARN */
    bool is_problem;
    uint8_t problem; /* ProblemKind */
} ConsoleLine;

/* "DOM says `dom`, screen shows `screen`". */
typedef struct {
    uint64_t node;
    const char *selector, *dom, *screen;
    Site site;
    Nanos since;    /* the first write that has not been painted */
    int64_t writes; /* since then */
} UnpaintedText;

typedef struct {
    JobId id;
    const char *name;
    WorkState state; /* submitted or started */
    Nanos since;
} PoolWork;

typedef struct {
    JobId first, second;
    const char *why;
    Nanos time;
} Race;

typedef struct {
    const Trace *trace;
    Nanos time;
    size_t records; /* how many have happened */
    ThreadMoment main;
    MomentQueue queues[QUEUE_COUNT];        /* of the page's own thread */
    int64_t unlisted_tasks[JOB_KIND_COUNT]; /* those of QUEUE_TASKS that are only in its total */

    /* moment_picture in compositor.h puts these together. */
    const void *picture; /* a display list; NULL before the first commit */
    size_t picture_size;
    size_t picture_record; /* changes whenever the picture does; 0 for none */
    /* How far its time is ahead: a GIF goes on after a run that had nothing left to do. */
    Nanos picture_lead;
    ScrollOffset scrolls[MOMENT_SCROLLS]; /* that the picture does not include yet */
    size_t scroll_count;
    bool wheel_waits; /* for a listener that may cancel it */
    /* Nodes whose text differs from the picture's, the most recently written first. */
    UnpaintedText unpainted[MOMENT_WRITES];
    size_t unpainted_count;
    FrameTotals frames;

    ConsoleLine console[MOMENT_CONSOLE_LINES]; /* the tail, with problems, oldest first */
    size_t console_count;
    int64_t console_total; /* with the folded lines */
    ConsoleLine error;     /* the latest uncaught error; its text is NULL if there is none */
    int64_t error_count;
    IgnoredCss ignored_css[IGNORED_CSS_NAMED]; /* the first ones, which are not in `console` */
    size_t ignored_css_count;

    struct {
        bool open;
        DialogKind kind;
        const char *message, *answer; /* the default answer */
    } dialog;

    bool loaded;
    bool wants_frame;
    bool active;         /* something runs, is ready to, or wants a frame */
    Nanos next_due;      /* of the soonest timer or scripted click, or NEVER */
    const TraceEnd *end; /* NULL unless the run had ended by now */

    ThreadMoment workers[MOMENT_WORKERS]; /* the newest ones */
    size_t worker_count;
    NodePhase node_phase;
    PoolWork pool[MOMENT_POOL_WORK]; /* oldest first */
    size_t pool_count;
    Race races[MOMENT_RACES]; /* the latest, oldest first */
    size_t race_count;
} Moment;

/* Both fill in `moment` (about 60 KB), whose pointers last until the next append. Neither costs
   more in a long trace than in a short one. A place outside the trace gives its nearest edge, so
   NEVER is the live moment. A page that was stopped keeps the stack and queues that it had. */
void moment_at(Moment *moment, Trace *trace, Nanos time);
/* After the first `records` records, at the time of the last of them. */
void moment_after(Moment *moment, Trace *trace, size_t records);

/* Whether the main thread is seen to wait for the network. */
static inline bool moment_has_request(const Moment *moment) {
    const MomentQueue *waiting = &moment->queues[QUEUE_NOT_READY];
    for (size_t i = 0; i < waiting->count; i++)
        if (waiting->jobs[i].kind == JOB_NETWORK)
            return true;
    return false;
}
