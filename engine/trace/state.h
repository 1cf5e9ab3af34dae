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

enum { BLOCK_SLOTS = 64 };

typedef struct {
    const Stored *queued, *ready, *ranked; /* the last two may be NULL */
    /* Copied out, so that sorting a long queue reads no record. */
    JobId id;
    Nanos due;
    Place place;    /* unless its list has moved since: see state_place */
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
    Nanos longest_turn;
    int64_t microtasks_this_turn, jobs_run[GROUP_COUNT], jobs_folded;
    const Stored *folds[JOB_KIND_COUNT]; /* the latest of each kind */
    const Stored *flood_sample;          /* stands for the unrecorded jobs that follow it */
} ThreadState;

typedef struct {
    const Stored *first, *last;
    int64_t count;
} NodeWrites;

typedef struct {
    size_t position;  /* how many records have been applied */
    GArray *pending;  /* of Pending, oldest first */
    size_t vacancies; /* how many of `pending` have left, and have a NULL `queued` */
    /* From lane and id to the job's slot in `pending`, counted from 1. NULL in a checkpoint. */
    GHashTable *slots;
    GArray *changes; /* for each BLOCK_SLOTS of them, the position after their latest change */
    /* From lane and list to its latest RECORD_RANK since the last checkpoint.
       NULL in a checkpoint. */
    GHashTable *list_moves;
    size_t last_shift; /* the position after the latest move of a list, or new phase */
    ThreadState threads[1 + MOMENT_WORKERS];
    size_t thread_count;

    const Stored *picture, *want, *dialog, *error, *phase;
    /* The latest RECORD_SCROLL of each node, and of the other kinds, until a commit has it. */
    const Stored *scrolls[MOMENT_SCROLLS], *wheel_waiting, *wheel_taken;
    size_t scroll_count;
    NodeWrites writes[MOMENT_WRITES]; /* oldest first */
    size_t write_count;
    const Stored *console[MOMENT_CONSOLE_LINES]; /* a ring */
    size_t console_kept;                         /* how many have ever entered it */
    int64_t console_total, error_count;
    const Stored *ignored_css[IGNORED_CSS_NAMED];
    size_t ignored_css_count;
    const Stored *pool[MOMENT_POOL_WORK];
    size_t pool_count;
    const Stored *races[MOMENT_RACES];
    size_t race_count;
    size_t input_count;
    Nanos input_due; /* of the earliest input that has not begun, or NEVER */
    bool loaded, ended;
} State;

void state_init(State *state);
void state_clear(State *state);
/* A checkpoint can be restored and visited, but takes no records. */
void state_checkpoint(State *checkpoint, State *state);
void state_restore(State *state, const State *checkpoint);
void state_apply(State *state, const Stored *stored);

/* Adds every record that `state` points at to the set `records`. */
void state_collect(const State *state, GHashTable *records);

const ThreadState *state_thread(const State *state, uint8_t lane); /* NULL if it is not kept */
const Pending *state_pending(const State *state, uint8_t lane, JobId id);
Place state_place(const State *state, const Pending *pending);
/* Two states of a trace that agree in this have the same jobs in `count` blocks from `first` on. */
size_t state_last_change(const State *state, size_t first, size_t count);
/* The innermost job that is kept, or NULL. */
const OpenRecords *thread_innermost(const ThreadState *thread);
Phase thread_phase(const ThreadState *thread, Nanos time);
bool thread_is_folding(const ThreadState *thread, Nanos time);
MomentJob open_job_describe(const OpenRecords *open);
MomentJob pending_describe(const Pending *pending);

/* Where the wheel has taken layers since the picture. Returns how many. */
size_t state_scrolls(const State *state, ScrollOffset scrolls[MOMENT_SCROLLS]);
/* From when a frame is wanted if no record follows: 0 if it is already, NEVER if it will not be. */
Nanos state_frame_wanted_from(const State *state);
