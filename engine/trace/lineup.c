/* A tournament: each block of the state's slots has a tally of its queues, two neighbouring tallies
   make a larger one, and the largest is the answer. A tally is kept for as long as nothing that it
   depends on differs, whichever way the reader moves. */
#include "engine/trace/lineup.h"

#include <string.h>

/* The first of the jobs that wait in order which is not due, and so holds up the rest. */
typedef struct {
    int64_t order;
    Nanos due;
} HoldUp;

#define NO_HOLD_UP ((HoldUp){INT64_MAX, INT64_MIN})

typedef struct {
    int64_t rank, order;
    size_t arrival;
    Nanos due;
} Standing;

typedef struct {
    uint32_t slots[MOMENT_QUEUE_JOBS]; /* in running order */
    uint32_t count, total;
} QueueHead;

typedef struct {
    /* What it was made from. */
    size_t last_change, last_shift;
    HoldUp obeyed;

    Nanos last_due, next_due; /* no job falls due between these */
    int64_t last_order_due;   /* among the jobs that wait in order, and are due */
    HoldUp hold_up;           /* among its own jobs */
    bool shifts;              /* a place that matters may move with its list or with the loop */

    QueueHead queues[QUEUE_COUNT];
    uint32_t tasks_of_kind[JOB_KIND_COUNT], tasks_of_lane[UINT8_MAX + 1];
} Tally;

struct Lineup {
    GArray *tallies;   /* each lies between its halves, so that the tree can grow at one end */
    GArray *standings; /* one for each slot */
    const State *state;
    Nanos time;
    HoldUp hold_up;
};

Lineup *lineup_new(void) {
    Lineup lineup = {.tallies = g_array_new(false, true, sizeof(Tally)),
                     .standings = g_array_new(false, false, sizeof(Standing)),
                     .hold_up = NO_HOLD_UP};
    return g_memdup2(&lineup, sizeof lineup);
}

void lineup_free(Lineup *lineup) {
    g_array_unref(lineup->tallies);
    g_array_unref(lineup->standings);
    g_free(lineup);
}

static Standing *standing_at(const Lineup *lineup, uint32_t slot) {
    return &g_array_index(lineup->standings, Standing, slot);
}

static bool stands_before(const Lineup *lineup, uint32_t slot, uint32_t other) {
    const Standing *a = standing_at(lineup, slot), *b = standing_at(lineup, other);
    if (a->rank != b->rank)
        return a->rank < b->rank;
    return a->order != b->order ? a->order < b->order : a->arrival < b->arrival;
}

static HoldUp first_hold_up(HoldUp older, HoldUp newer) {
    return older.due == NO_HOLD_UP.due || newer.order < older.order ? newer : older;
}

G_STATIC_ASSERT((int)BLOCK_SLOTS <= (int)MOMENT_QUEUE_JOBS);

static void insert(const Lineup *lineup, QueueHead *head, uint32_t slot) {
    size_t i = head->count++;
    for (; i > 0 && stands_before(lineup, slot, head->slots[i - 1]); i--)
        head->slots[i] = head->slots[i - 1];
    head->slots[i] = slot;
    head->total++;
}

static void add_job(Lineup *lineup, Tally *tally, uint32_t slot) {
    const Pending *pending = &g_array_index(lineup->state->pending, Pending, slot);
    Nanos due = pending->due;
    bool is_due = due <= lineup->time;
    if (is_due)
        tally->last_due = MAX(tally->last_due, due);
    else
        tally->next_due = MIN(tally->next_due, due);
    if (pending->lane != 0) {
        tally->tasks_of_lane[pending->lane] +=
            queue_of(pending->kind, due, lineup->time) == QUEUE_TASKS;
        return;
    }

    Place place = state_place(lineup->state, pending);
    if (place.waits_in_order && is_due)
        tally->last_order_due = MAX(tally->last_order_due, place.order);
    else if (place.waits_in_order)
        tally->hold_up = first_hold_up(tally->hold_up, (HoldUp){place.order, due});
    if (place.waits_in_order && place.order > lineup->hold_up.order)
        due = MAX(due, lineup->hold_up.due);

    /* Jobs that may run stand where the loop has placed them, and others by when they are due. */
    QueueKind queue = queue_of(pending->kind, due, lineup->time);
    bool may_run = queue != QUEUE_TIMERS && queue != QUEUE_NOT_READY;
    tally->shifts |= (may_run || place.waits_in_order) && (place.list || place.every);
    if (queue == QUEUE_COUNT)
        return;
    const Stored *phase = lineup->state->phase;
    int64_t rank = may_run ? place_rank(place, phase ? stored_record(phase)->place.rank : 0) : 0;
    *standing_at(lineup, slot) =
        (Standing){rank, may_run ? place.order : due, pending->arrival, due};
    insert(lineup, &tally->queues[queue], slot);
    tally->tasks_of_kind[pending->kind] += queue == QUEUE_TASKS;
}

static void tally_block(Lineup *lineup, Tally *tally, size_t block) {
    *tally = (Tally){.last_due = INT64_MIN,
                     .next_due = NEVER,
                     .last_order_due = INT64_MIN,
                     .hold_up = NO_HOLD_UP};
    const GArray *pending = lineup->state->pending;
    size_t end = MIN((block + 1) * BLOCK_SLOTS, pending->len);
    for (size_t slot = block * BLOCK_SLOTS; slot < end; slot++)
        if (g_array_index(pending, Pending, slot).queued)
            add_job(lineup, tally, slot);
}

static void merge_heads(const Lineup *lineup, QueueHead *head, const QueueHead *a,
                        const QueueHead *b) {
    head->total = a->total + b->total;
    head->count = MIN(head->total, MOMENT_QUEUE_JOBS);
    for (size_t i = 0, j = 0; i + j < head->count;) {
        uint32_t *next = &head->slots[i + j];
        bool takes_a =
            j == b->count || (i < a->count && stands_before(lineup, a->slots[i], b->slots[j]));
        *next = takes_a ? a->slots[i++] : b->slots[j++];
    }
}

static void merge(const Lineup *lineup, Tally *restrict tally, const Tally *a, const Tally *b) {
    tally->last_due = MAX(a->last_due, b->last_due);
    tally->next_due = MIN(a->next_due, b->next_due);
    tally->last_order_due = MAX(a->last_order_due, b->last_order_due);
    tally->hold_up = first_hold_up(a->hold_up, b->hold_up);
    tally->shifts = a->shifts || b->shifts;
    for (size_t queue = 0; queue < QUEUE_COUNT; queue++)
        merge_heads(lineup, &tally->queues[queue], &a->queues[queue], &b->queues[queue]);
    for (size_t kind = 0; kind < JOB_KIND_COUNT; kind++)
        tally->tasks_of_kind[kind] = a->tasks_of_kind[kind] + b->tasks_of_kind[kind];
    for (size_t lane = 0; lane <= UINT8_MAX; lane++)
        tally->tasks_of_lane[lane] = a->tasks_of_lane[lane] + b->tasks_of_lane[lane];
}

static bool may_delay(HoldUp hold_up, const Tally *tally) {
    return tally->last_order_due > hold_up.order || tally->next_due < hold_up.due;
}

static bool still_holds(const Lineup *lineup, const Tally *tally, size_t last_change) {
    HoldUp was = tally->obeyed, is = lineup->hold_up;
    return tally->last_change == last_change && tally->last_due <= lineup->time &&
           lineup->time < tally->next_due &&
           (!tally->shifts || tally->last_shift == lineup->state->last_shift) &&
           ((was.order == is.order && was.due == is.due) ||
            !(may_delay(was, tally) || may_delay(is, tally)));
}

/* Of `count` blocks from `first` on. `count` is a power of two. */
static const Tally *tally_of(Lineup *lineup, size_t first, size_t count) {
    Tally *tally = &g_array_index(lineup->tallies, Tally, 2 * first + count - 1);
    size_t last_change = state_last_change(lineup->state, first, count), half = count / 2;
    if (still_holds(lineup, tally, last_change))
        return tally;
    if (half)
        merge(lineup, tally, tally_of(lineup, first, half), tally_of(lineup, first + half, half));
    else
        tally_block(lineup, tally, first);
    tally->last_change = last_change;
    tally->last_shift = lineup->state->last_shift;
    tally->obeyed = lineup->hold_up;
    return tally;
}

static const Tally *tally_all(Lineup *lineup) {
    /* The tree never shrinks: a tally above the root would not notice its standings change. */
    size_t blocks = lineup->tallies->len / 2 + 1;
    while (blocks * BLOCK_SLOTS < lineup->state->pending->len)
        blocks *= 2;
    if (lineup->tallies->len < 2 * blocks - 1) {
        g_array_set_size(lineup->tallies, 2 * blocks - 1);
        g_array_set_size(lineup->standings, blocks * BLOCK_SLOTS);
    }
    /* Which job holds up the rest does not depend on which was taken to. */
    lineup->hold_up = tally_of(lineup, 0, blocks)->hold_up;
    return tally_of(lineup, 0, blocks);
}

void lineup_describe(Lineup *lineup, const State *state, Moment *moment) {
    lineup->state = state;
    lineup->time = moment->time;
    const Tally *all = tally_all(lineup);
    for (size_t kind = 0; kind < QUEUE_COUNT; kind++) {
        const QueueHead *head = &all->queues[kind];
        MomentQueue *queue = &moment->queues[kind];
        queue->count = head->count;
        queue->total = head->total;
        queue->folded = 0;
        for (size_t i = 0; i < head->count; i++) {
            uint32_t slot = head->slots[i];
            queue->jobs[i] = pending_describe(&g_array_index(state->pending, Pending, slot));
            queue->jobs[i].due = standing_at(lineup, slot)->due;
        }
    }
    for (size_t kind = 0; kind < JOB_KIND_COUNT; kind++)
        moment->unlisted_tasks[kind] = all->tasks_of_kind[kind];
    for (size_t i = 0; i < moment->queues[QUEUE_TASKS].count; i++)
        moment->unlisted_tasks[moment->queues[QUEUE_TASKS].jobs[i].kind]--;
    for (size_t i = 0; i < moment->worker_count; i++)
        moment->workers[i].ready = all->tasks_of_lane[moment->workers[i].lane];
    moment->next_due = all->next_due;
}
