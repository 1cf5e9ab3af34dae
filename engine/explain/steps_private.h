/* The inside of Steps, shared by the reducer that cuts a trace into steps and the sentences. */
#pragma once

#include "engine/explain/steps.h"
#include "engine/trace/store.h"

/* A step, and what its sentence needs to know. */
typedef struct {
    Step step;
    /* 1 + the number of a record, or 0. START: none. LINE: the STEP_CALL that it makes.
       LEAVE, FINISH: the last step inside the function. WAIT: what ends the wait.
       HOST: the RECORD_BEGIN of a job that has come to the head of its queue unremarked. */
    size_t related;
    size_t new_jobs;      /* how many of the open jobs begin in this step */
    size_t untold_jobs;   /* HOST: how many have begun, but get their first step only later */
    Nanos since;          /* WAIT: when it began. LOOP: when its untraced part did, or NEVER */
    Nanos until;          /* when the next thing happened */
    uint32_t lines[2];    /* LOOP: its lowest and highest, in the file of `step.site` */
    bool enters, goes_on; /* LINE: it is the first of a called function; it has had a step */
    bool overtakes; /* START: an exception has left ticks or microtasks waiting behind its task */
    bool is_shared; /* LINE: its function begins on it, so it holds other code too */
    bool repeats;   /* LINE: it has run often enough for the next ones to fold into it */
} StepRow;

typedef struct {
    size_t record;
    bool announced; /* a step has told of it */
} StepJob;

struct Steps {
    Trace *trace;
    GArray *rows;
    Moment *scratch;
    GHashTable *fates;   /* from a job's id to 1 + the number of its RECORD_READY */
    GHashTable *started; /* the ids of the jobs that have a step */
    bool complete, hit_limit;

    size_t position;
    StepRow open; /* the step that may still grow */
    bool is_open;
    GArray *jobs;       /* of StepJob: those open on the page's own thread */
    GHashTable *visits; /* how often each line has run in this callback */
    size_t last_step;   /* 1 + the number of the latest RECORD_STEP */
    size_t last_move;   /* 1 + the number of the latest RECORD_RANK */
    size_t stack_count; /* there */
    Site line;
    bool is_untraced;   /* the rest of this callback has no lines */
    bool glimpsed;      /* but `line` is where its next effect comes from */
    Site called;        /* where the function begins that the latest step entered, if it did */
    size_t idle_from;   /* the number of records when the loop last fell idle */
    bool idle_has_task; /* and whether a task was ready then */
    bool idle_has_microtasks; /* or a tick or a microtask */
    Nanos idle_since;         /* when the last job ended that has a step */
};

static inline const StepRow *steps_row(const Steps *steps, size_t index) {
    return &g_array_index(steps->rows, StepRow, index);
}

/* A `then` or `await` learns its kind and name only when its promise settles. */
void steps_foresee(const Steps *steps, MomentJob *job);

/* False for a task that may be an errand of the host's own. Microtasks all count, since each one
   shifts the others. */
static inline bool job_is_the_pages(JobKind kind, Site site) {
    return site.line || job_is_drained(kind) || kind == JOB_INPUT;
}

/* Whether a sentence tells of this record. */
bool step_effect_is_told(const Steps *steps, const Stored *stored);
