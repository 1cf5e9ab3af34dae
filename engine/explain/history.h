/* Finds the records that tell of one thing, such as a variable, as they stood at any point of a
   trace. A point is a number of records, as in Step.after. */
#pragma once

#include "engine/explain/steps.h"
#include "engine/trace/store.h"

/* Each of the first topics lists the records of one type that have the same id. */
typedef enum {
    TOPIC_QUEUED,
    TOPIC_READY,
    TOPIC_CODE,
    TOPIC_CALL,
    TOPIC_SCOPES,
    TOPIC_VARIABLE,
    TOPIC_OBJECT,
    TOPIC_PROMISE,
    TOPIC_CALLBACK,
    TOPIC_MEMBERS,     /* by scope: the first record of each of its variables */
    TOPIC_WAITERS,     /* by promise: a RECORD_CALLBACK for each job that has waited for it */
    TOPIC_INPUTS,      /* by promise: likewise for each job that brings it a result to combine */
    TOPIC_RESUMERS,    /* by call: those of the jobs that resume it */
    TOPIC_OWN_PROMISE, /* by call: the record that makes its promise */
    TOPIC_SETTLING,    /* by promise: the first record in which it has settled */
    TOPIC_COUNT
} Topic;

/* Figures that change as the records go by. */
typedef enum {
    TALLY_TOP_CALL, /* its place in `calls`, counted from 1; 0 if the stack is empty */
    TALLY_PAUSED,
    TALLY_PROMISES,
    TALLY_OLD_PROMISES, /* the promises that went with a reload */
    TALLY_LATEST_PROMISE,
    TALLY_WAITERS,
    TALLY_HAS_SKIPPED, /* 1 from the first STEP_SKIP on */
    TALLY_COUNT
} Tally;

/* A call, for one stay on the stack. */
typedef struct {
    uint64_t id;
    uint64_t code;           /* that it is running at the end of the trace so far */
    size_t caller;           /* numbered in the same way as TALLY_TOP_CALL */
    size_t depth, variables; /* with those of its callers */
    size_t entered;          /* the record with which it came */
} StackedCall;

typedef struct {
    uint64_t call;
    Site site;
    size_t began, ended; /* numbers of records; `ended` is SIZE_MAX while the pause lasts */
    size_t entered;      /* the record with which the call had come on the stack */
    OutcomeKind why;     /* OUTCOME_YIELDS or OUTCOME_UNSTARTED, unless it is at an await */
} Pause;

typedef struct {
    uint32_t line, column, length;
    uint64_t binding;
} Mention;

typedef struct History History;

/* Borrows `trace`. */
History *history_new(Trace *trace);
void history_free(History *history);
/* Takes the records in order. */
void history_add(History *history, const Stored *stored);
/* Values that have lost some of their records would mislead, so all of them are given up. */
bool history_has_values(const History *history);
StepsUsage history_usage(const History *history);

size_t history_count(const History *history, Topic topic, uint64_t id, size_t point);
/* These give NULL if there is no such record, or the trace has dropped it. */
const Stored *history_nth(const History *history, Topic topic, uint64_t id, size_t number);
const Stored *history_at(const History *history, Topic topic, uint64_t id, size_t point);
static inline const Stored *history_last(const History *history, Topic topic, uint64_t id) {
    return history_at(history, topic, id, SIZE_MAX);
}

size_t history_tally(const History *history, Tally tally, size_t point);
/* For a number that TALLY_TOP_CALL or `caller` gives. NULL for 0. */
const StackedCall *history_stacked(const History *history, size_t number);

/* The first pause from `*number` on that lasts at `point`, or NULL. Leaves `*number` after it. */
const Pause *history_next_pause(const History *history, size_t point, size_t *number);

/* The names in a file that lie in an extent, in order. */
const Mention *history_mentions(const History *history, uint32_t file, Extent extent,
                                size_t *count);

/* Takes the next number from a list such as "4 17 2". 0 at its end. */
uint64_t take_id(const char **list);
/* Whether the function of a RECORD_CALL names this binding. */
bool history_call_uses(const History *history, const Stored *call, uint64_t binding);

/* `value` is the text of a value, as a record holds it. */
static inline bool value_is_function(const char *value) {
    return *value == '[';
}
