/* The inside of Steps, shared by the reducer that cuts a trace into steps and the sentences. */
#pragma once

#include "engine/explain/history.h"

/* A step, and what its sentence needs to know. */
typedef struct {
    Step step;
    /* `related` and `outcome` name records. They count from 1, so that 0 can mean none. */
    size_t related; /* LINE: the STEP_CALL that it makes. LEAVE, FINISH: the last step inside the
                       function. WAIT: what ends the wait. HOST: the RECORD_BEGIN of a job that has
                       come to the head of its queue unremarked */
    size_t outcome; /* LEAVE, FINISH: the RECORD_OUTCOME */
    uint64_t call, code; /* whose line it is, and what of it runs; 0 if that was not traced */
    StepKind leaves;     /* LEAVE, FINISH: how */
    size_t new_jobs;     /* how many of the open jobs begin in this step */
    size_t untold_jobs;  /* HOST: how many have begun, but get their first step only later */
    Nanos since;         /* WAIT: when it began. LOOP: when its untraced part did, or NEVER */
    Nanos until;         /* when the next thing happened */
    uint32_t lines[2];   /* LOOP: its lowest and highest, in the file of `step.site` */
    bool overtakes; /* START: an exception has left ticks or microtasks waiting behind its task */
    bool repeats;   /* LINE: it has run often enough for the next ones to fold into it */
    bool returns_to_package; /* FINISH: the stack only looks empty */
    /* LINE: the code has moved on from it. Otherwise it was cut short, as by a listener. */
    bool is_finished;
    bool has_effect;
    /* It has done more than change variables, so it shows its call and not its whole statement. */
    bool has_acted;
    bool is_sealed; /* a function has come or gone: what the code does next is another step */
} StepRow;

typedef struct {
    size_t record;
    bool announced; /* a step has told of it */
} OpenJob;

struct Steps {
    Trace *trace;
    GArray *rows;
    Moment *scratch;
    History *history;
    GHashTable *started; /* the ids of the jobs that have a step */
    bool complete, hit_limit;

    size_t position;
    StepRow open; /* the step that may still grow */
    bool is_open;
    GArray *jobs;       /* of OpenJob: those open on the page's own thread */
    GHashTable *visits; /* how often each line that has no STEP_REPEATS has run in this callback */
    size_t last_step;   /* the latest RECORD_STEP, counted from 1; 0 if there is none */
    size_t last_move;   /* the latest RECORD_RANK, counted in the same way */
    size_t stack_count; /* how many calls are on the stack at `last_step` */
    Site line;
    bool is_untraced;         /* the rest of this callback has no lines */
    bool glimpsed;            /* it is untraced, but its next effect comes from `line` */
    size_t idle_from;         /* the number of records when the loop last fell idle */
    bool idle_has_task;       /* a task was ready at `idle_from` */
    bool idle_has_microtasks; /* a tick or a microtask was ready at `idle_from` */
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

/* The RECORD_CODE of the statement that this code is, or is a part of. NULL if there is none. */
const Stored *steps_statement(const Steps *steps, uint64_t code);
/* The step that registered a job, or NO_STEP. */
size_t steps_queued_at(const Steps *steps, JobId job);

/* Whether this record is something that the page did, which needs a step to tell of it. */
bool step_effect_is_told(const Steps *steps, const Stored *stored);
