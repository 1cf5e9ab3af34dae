/* The reducer behind moment.h. It is plain data that points at the records which still matter, so a
   checkpoint is a copy, and those records are all that must outlive the trace's oldest detail. */
#pragma once

#include "engine/trace/moment.h"

/* A flood writes a count every few milliseconds, and nothing in between. */
#define FLOOD_LINGERS (20 * MILLISECOND)

typedef struct {
    TraceEntry entry;
    size_t index;
    _Alignas(max_align_t) char data[];
} Stored;

static inline const Record *stored_record(const Stored *stored) {
    return &stored->entry.record;
}

static inline const char *stored_string(const Stored *stored, unsigned index) {
    return stored ? record_string(stored_record(stored), stored->data, index) : "";
}

typedef struct {
    const Stored *queued, *ready, *ranked; /* the last two may be NULL */
    /* Copied out, so that sorting a long queue reads no record. */
    Nanos due;
    Place place;
    size_t arrival; /* the record that made it ready, or else that registered it */
    uint8_t kind, lane;
} Pending;

typedef struct {
    const Stored *begin, *queued, *ready; /* the last two may be NULL */
} OpenRecords;

typedef struct {
    const Stored *named; /* its RECORD_LANE; NULL for the page's own thread */
    const Stored *stack; /* the sample or step that still holds, or NULL */
    OpenRecords open[MOMENT_OPEN_JOBS];
    size_t depth; /* may be more than `open` holds */
    bool ended;
    Phase draining; /* PHASE_TICKS or PHASE_MICROTASKS between two of them, else PHASE_IDLE */
    Nanos folded;   /* when any jobs were last folded, or 0 */
    Nanos flooded;  /* when tasks were last folded, or 0 */
    int64_t microtasks_this_turn, jobs_run[GROUP_COUNT], jobs_folded;
    const Stored *folds[JOB_KIND_COUNT]; /* the latest of each kind */
    const Stored *flood_sample;          /* stands for the unrecorded jobs that follow it */
} ThreadState;

typedef struct {
    const Stored *first, *last;
    int64_t count;
} NodeWrites;

typedef struct {
    size_t position; /* how many records have been applied */
    /* Of Pending, oldest first, so that a moment finds the heads of the queues early. */
    GArray *pending;
    size_t vacancies;  /* among them: jobs that have left, whose `queued` is NULL */
    GHashTable *slots; /* from lane and id to 1 + the slot in `pending`; NULL in a checkpoint */
    ThreadState threads[1 + MOMENT_WORKERS];
    size_t thread_count;

    const Stored *picture, *want, *dialog, *error, *phase;
    NodeWrites writes[MOMENT_WRITES]; /* oldest first */
    size_t write_count;
    const Stored *console[MOMENT_CONSOLE_LINES]; /* a ring */
    size_t console_kept;                         /* how many have ever entered it */
    int64_t console_total, error_count;
    const Stored *pool[MOMENT_POOL_WORK];
    size_t pool_count;
    const Stored *races[MOMENT_RACES];
    size_t race_count;
    Nanos input_due; /* of the earliest input that has not begun, or NEVER */
    bool loaded, ended;
} State;

void state_init(State *state);
void state_clear(State *state);
/* A checkpoint can be restored and visited, but takes no records. */
void state_checkpoint(State *checkpoint, const State *state);
void state_restore(State *state, const State *checkpoint);
void state_apply(State *state, const Stored *stored);

/* Adds every record that `state` points at to the set `records`. */
void state_collect(const State *state, GHashTable *records);

const ThreadState *state_thread(const State *state, uint8_t lane); /* NULL if it is not kept */
const Pending *state_pending(const State *state, uint8_t lane, JobId id);
/* The innermost job that is kept, or NULL. */
const OpenRecords *thread_innermost(const ThreadState *thread);
Phase thread_phase(const ThreadState *thread, Nanos time);
bool thread_is_folding(const ThreadState *thread, Nanos time);
MomentJob open_job_describe(const OpenRecords *open);
MomentJob pending_describe(const Pending *pending);

/* From when a frame is wanted if no record follows: 0 if it is already, NEVER if it will not be. */
Nanos state_frame_wanted_from(const State *state);
