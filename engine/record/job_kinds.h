/* The kinds of job, and the one table of what is known about each. */
#pragma once

#include <stdbool.h>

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
    JOB_IO,      /* the callback of finished I/O or pool work */
    JOB_NETWORK, /* the callback of a network request */
    JOB_ACCEPT,  /* a server takes a connection */
    JOB_CONNECT, /* a client's connection is made, or has failed */
    JOB_READ,    /* a socket has bytes, or its end */
    JOB_WRITE,   /* a socket's write or shutdown is over */
    JOB_PENDING, /* the same, where libuv puts it off until the pending phase */
    JOB_EVENT,   /* the host's own: load, unhandledrejection, an observer's entries */
    JOB_INTERSECTION_OBSERVER,
    JOB_RELOAD, /* the last task of a page, before it is loaded afresh */
    JOB_IMMEDIATE,
    JOB_CLOSE,
    JOB_TASK, /* one of Chromium's, whose trace tells no more */
    /* Microtasks. */
    JOB_THEN,
    JOB_AWAIT, /* named after the async function that it resumes */
    JOB_ADOPT, /* a promise takes on the state of a thenable */
    JOB_MICROTASK,
    JOB_MUTATION,
    JOB_CHECKPOINT, /* a run of many, which Chromium's trace does not tell apart */
    /* Node's process.nextTick queue. */
    JOB_TICK,
    /* The render step, and what runs inside it. A layout inside a callback was forced. */
    JOB_RENDER,
    JOB_RESIZE,
    JOB_SCROLL,
    JOB_MEDIA_QUERIES,
    JOB_ANIMATIONS, /* their promises and events */
    JOB_ANIMATION_FRAME,
    JOB_LAYOUT,
    JOB_RESIZE_OBSERVERS, /* one round of them */
    JOB_RESIZE_LOOP_ERROR,
    JOB_INTERSECTIONS,
    JOB_PAINT,
    /* Run inside another job, without being queued. */
    JOB_LISTENER, /* a listener, an observer's callback or one <script> */
    JOB_DIALOG,   /* alert, confirm or prompt is blocking the page */
    JOB_KIND_COUNT
} JobKind;

typedef enum { GROUP_TASK, GROUP_MICROTASK, GROUP_TICK, GROUP_RENDER, GROUP_NESTED } JobGroup;
#define GROUP_COUNT (GROUP_NESTED + 1)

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

typedef struct {
    const char *name;  /* in traces and JSON, for ever: "animation-frame" */
    const char *label; /* on a chip and in a sentence: "rAF" */
    JobGroup group;
    NodePhase node_phase;  /* that runs it, if that is not the poll phase */
    bool is_named_by_host; /* after an event or an operation, and not after a function */
    bool is_never_folded;  /* the figures are made of it, and its rate is bounded anyway */
} JobKindRow;

extern const JobKindRow job_kinds[JOB_KIND_COUNT];

static inline JobGroup job_group(JobKind kind) {
    return job_kinds[kind].group;
}

static inline NodePhase job_node_phase(JobKind kind) {
    return job_kinds[kind].node_phase ? job_kinds[kind].node_phase : NODE_PHASE_POLL;
}

/* Whether a checkpoint drains it. */
static inline bool job_is_drained(JobKind kind) {
    return job_group(kind) == GROUP_MICROTASK || job_group(kind) == GROUP_TICK;
}

/* The parts of the render step that fire events, before its animation frame callbacks. */
static inline bool job_is_frame_events(JobKind kind) {
    return kind >= JOB_RESIZE && kind <= JOB_ANIMATIONS;
}

/* Those that look at its layout, before its paint. */
static inline bool job_is_observation(JobKind kind) {
    return kind >= JOB_RESIZE_OBSERVERS && kind <= JOB_INTERSECTIONS;
}

static inline bool job_is_timer(JobKind kind) {
    return kind == JOB_TIMEOUT || kind == JOB_INTERVAL;
}
