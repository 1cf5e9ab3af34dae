/* A run as steps that a learner can follow. A trace with lines has a step for each line; any other
   has steps for its callbacks and their effects. A step's moment shows the state just after it. */
#pragma once

#include "engine/trace/moment.h"

enum { STEPS_LIMIT = 50000 };
#define NO_STEP SIZE_MAX

typedef enum {
    STEP_TYPE_START,  /* a callback goes on the stack */
    STEP_TYPE_LINE,   /* a line runs, or goes on after a call */
    STEP_TYPE_LOOP,   /* many lines, folded into one step */
    STEP_TYPE_LEAVE,  /* a function pauses or throws, and its caller is on top again */
    STEP_TYPE_FINISH, /* a callback leaves the stack empty */
    STEP_TYPE_PAINT,  /* a render step commits its picture */
    STEP_TYPE_WAIT,   /* the loop has nothing to run, and sleeps */
    STEP_TYPE_HOST,   /* no line of the page did it: a timer falls due, a worker prints */
    STEP_TYPE_END,    /* the run, or the last step that fits in STEPS_LIMIT */
    STEP_TYPE_COUNT
} StepType;

/* A stable lower-case name, such as "start". */
const char *step_type_name(StepType type);

typedef struct {
    StepType type;
    Phase phase;
    JobId job;           /* the queued job that it is part of, or 0 */
    Site site;           /* the line to show; zero if there is none */
    Extent extent;       /* the code that runs, in that file; zero if that is not known */
    size_t queued_at;    /* the step that registered its job, or NO_STEP */
    Nanos time;          /* of its last record */
    size_t first, after; /* it stands for the records from `first` up to `after` */
    size_t output; /* its RECORD_CONSOLE or RECORD_PROBLEM, counted from 1; 0 if it has none */
    int64_t folded_lines; /* of a STEP_TYPE_LOOP: how many were traced */
} Step;

typedef struct Steps Steps;

/* Keeps a reference to `trace`, and reads what it holds so far. */
Steps *steps_new(Trace *trace);
void steps_free(Steps *steps); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Steps, steps_free)

/* Reads the records that were appended since. Steps are only ever added. */
void steps_update(Steps *steps);
/* Whether the last step is the STEP_TYPE_END. A page that still runs may then be stopped. */
bool steps_complete(const Steps *steps);
/* Whether that end is the step limit. */
bool steps_hit_limit(const Steps *steps);

size_t steps_count(const Steps *steps);
/* Indexes count from 0, and must be below steps_count. Valid until the next update. */
const Step *steps_get(const Steps *steps, size_t index);
/* As moment_after, but a job that waits for its promise has the name that it will run under, and
   the queues leave out the host's silent errands, such as a `load` that nothing listens to. Every
   other job that takes a turn has a step. */
void steps_moment(const Steps *steps, size_t index, Moment *moment);
/* Whether the step stands for records that the trace has dropped at its limit. */
bool steps_is_dropped(const Steps *steps, size_t index);
/* The text that a step prints or reports, or NULL. A step has one at most. */
const TraceEntry *steps_output(const Steps *steps, size_t index);

/* The first step that shows record number `record`, or NO_STEP. */
size_t steps_find_record(const Steps *steps, size_t record);

/* The most that any one step has, so that panels can keep their size through the run. */
typedef struct {
    size_t calls, paused, promises;
    size_t variables; /* that the calls on the stack own, or capture and use */
    bool has_values;
} StepsUsage;

StepsUsage steps_usage(const Steps *steps);

typedef enum { STRIDE_LINE, STRIDE_CALLBACK, STRIDE_FRAME } Stride;

/* The next step (or the previous, if not `forwards`) of any type, at which a callback starts, or at
   which a frame is painted. If there is none, the last or first step. Gives 0 while there are
   no steps. */
size_t steps_move(const Steps *steps, size_t index, Stride stride, bool forwards);
