/* The calls, variables and promises of one step, as the step leaves them. A trace that has no
   values, such as one of format 1, gives calls with no variables, and no promises. */
#pragma once

#include "engine/explain/steps.h"

typedef struct {
    const char *text; /* one line, as util.inspect writes it; NULL if there is no value */
    uint64_t object;  /* the same in every step; 0 unless it has parts that can be listed */
    unsigned level;   /* how many objects were opened to get here */
} Value;

/* A property, an item or an entry. The last may have no key, and say how many more there are. */
typedef struct {
    const char *key; /* may be "" */
    Value value;
} ValuePart;

typedef struct {
    const char *name;
    Value value;      /* none while it is not initialised */
    uint64_t binding; /* the same for each variable of one declaration */
    bool is_changed;  /* by this step, or an object inside it was */
    bool is_captured; /* it is declared outside the function */
    bool is_used;     /* the function's own text names it */
    bool is_function;
} Variable;

typedef enum { PAUSED_NOT, PAUSED_AT_AWAIT, PAUSED_AT_YIELD, PAUSED_BEFORE_START } Paused;

typedef struct {
    uint64_t id;       /* the same on the stack and while it is paused; 0 if it was not traced */
    const char *name;  /* as in a Call */
    const char *label; /* as sentences have it: "load(1)", "() => done(ms)", a script's file */
    Site site;
    Paused paused;
    PromiseId awaited; /* if it is paused, and that promise is listed */
    PromiseId promise; /* that an async function's call has returned */
    JobId job;         /* that will resume it, if that is known */
    size_t paused_at;  /* the step at which it paused, or NO_STEP */
    /* Those in scope, the innermost of each name: first its own, then the captured ones. */
    const Variable *variables;
    size_t variable_count;
    bool has_values; /* false in untraced code, and in a trace with no values */
} StepCall;

/* A job that waits or runs. */
typedef struct {
    JobId id;
    const char *word;  /* its kind, as sentences have it: "timer", "catch", "await"; may be "" */
    const char *label; /* its callback, or the call that it resumes; may be "" */
    const char *name;  /* as in a MomentJob */
    Site site;
    JobKind kind;
    const char *value; /* that a promise has handed it, or NULL */
    bool is_rejected;  /* with that value */
    PromiseId awaited; /* that it waits or waited for, if that is listed */
    PromiseId result;  /* the promise that its outcome goes to, if that is listed */
    size_t queued_at;  /* the step that registered it, or NO_STEP */
} StepJob;

enum { WAITERS_LISTED = 64 };

typedef struct {
    PromiseId id;
    const char *name;   /* "sleep(100)", "p", ".then" */
    const char *origin; /* what made it, if a variable has named it: "new Promise"; or "" */
    Site site;          /* where it was made */
    PromiseState state;
    Value value;            /* once it has settled */
    PromiseId follows;      /* the promise that it was resolved with, while it is pending; or 0 */
    bool is_following;      /* true even if the promise that it follows is not listed */
    bool is_unhandled;      /* it is rejected, and has no handler yet */
    bool is_changed;        /* by this step */
    int64_t done, total;    /* of Promise.all and its family: "1 of 2". `total` is 0 for others */
    const StepJob *waiters; /* in the order in which they will be queued */
    size_t waiter_count, waiter_total;
    size_t made_at, settled_at; /* steps, of the whole run; the second may be NO_STEP */
} StepPromise;

/* Everything that these functions return lasts as long as this does. Each takes a time that hardly
   depends on the length of the run. It must not outlive the next append or steps_update. */
typedef struct StepValues StepValues;

/* `moment` is the step's, from steps_moment. It is borrowed. */
StepValues *step_values_new(const Steps *steps, size_t index, const Moment *moment);
void step_values_free(StepValues *values); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StepValues, step_values_free)

/* Whether code has run untraced by now, so that paused calls and promises may be missing. */
bool step_values_are_incomplete(const StepValues *values);

/* One for each call of the moment's stack, innermost first. */
const StepCall *step_values_call(StepValues *values, size_t depth);
/* Async functions and generators, in the order in which they paused. */
size_t step_values_paused_count(const StepValues *values);
const StepCall *step_values_paused(StepValues *values, size_t number);
/* How many calls are paused on a line. */
size_t step_values_paused_at(StepValues *values, Site site);

/* The program's promises so far, in the order in which it made them. Their ids count from 1. */
size_t step_values_promise_count(const StepValues *values);
const StepPromise *step_values_promise(StepValues *values, PromiseId id); /* NULL for 0 */
/* A promise's number counts from 1 and starts again after a reload. Its id does not. */
const StepPromise *step_values_nth_promise(StepValues *values, size_t number);
/* The number of the promise that was made or changed last, in this step or before it; or 0. */
size_t step_values_latest_promise(const StepValues *values);

/* How many jobs wait for a listed promise. */
size_t step_values_waiter_total(const StepValues *values);

/* For a job of the moment's queues, or an open one. */
const StepJob *step_values_job(StepValues *values, const MomentJob *job);

/* What the function that this step leaves has returned, if it has. */
Value step_values_returned(StepValues *values);
/* That call, which has left the stack; or NULL. */
const StepCall *step_values_returning(StepValues *values);
/* Returns how many parts there are: 0 for a value that cannot be opened. */
size_t step_values_parts(StepValues *values, Value value, const ValuePart **parts);

/* The variables that the running statement names, in its order. Returns how many. */
size_t step_values_used(StepValues *values, const Variable **variables);
/* The variable that the name at a place in the code stands for, in the innermost call that can
   see it: on the stack, or else paused. NULL if there is none. `name` gets the name's extent. */
const Variable *step_values_named_at(StepValues *values, Site site, uint32_t column, Extent *name);
