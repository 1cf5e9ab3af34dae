#include "engine/trace/pending.h"

static Pending *pending_at(const State *state, size_t slot) {
    return &g_array_index(state->pending, Pending, slot);
}

static void *lane_key(uint8_t lane, uint64_t number) {
    return GSIZE_TO_POINTER(number ^ ((uint64_t)lane << 56));
}

static void *pending_key(const Pending *pending) {
    return lane_key(pending->lane, pending->id);
}

static void note_slot(State *state, size_t slot) {
    g_hash_table_insert(state->slots, pending_key(pending_at(state, slot)),
                        GSIZE_TO_POINTER(slot + 1));
}

static void note_change(State *state, const Pending *pending) {
    size_t block = (size_t)(pending - pending_at(state, 0)) / BLOCK_SLOTS;
    if (block == state->changes->len)
        g_array_set_size(state->changes, block + 1);
    g_array_index(state->changes, size_t, block) = state->position;
}

size_t state_last_change(const State *state, size_t first, size_t count) {
    size_t last = 0;
    for (size_t block = first; block < MIN(first + count, state->changes->len); block++)
        last = MAX(last, g_array_index(state->changes, size_t, block));
    return last;
}

/* The move of its list that `pending` has yet to follow, or NULL. A list may be long and move for
   each of its jobs, so they follow only at a checkpoint. */
static const Stored *list_move(const State *state, const Pending *pending) {
    if (!pending->place.list)
        return NULL;
    const Stored *move =
        g_hash_table_lookup(state->list_moves, lane_key(pending->lane, pending->place.list));
    const Stored *joined = pending->ready ? pending->ready : pending->queued;
    return move && move->index > (pending->ranked ? pending->ranked : joined)->index ? move : NULL;
}

Place state_place(const State *state, const Pending *pending) {
    const Stored *move = list_move(state, pending);
    return move ? stored_record(move)->place : pending->place;
}

static void move_pending(State *state, Pending *pending, const Stored *move) {
    pending->ranked = move;
    pending->place = stored_record(move)->place;
    note_change(state, pending);
}

static void follow_list_moves(State *state) {
    if (g_hash_table_size(state->list_moves) == 0)
        return;
    for (size_t slot = 0; slot < state->pending->len; slot++) {
        const Stored *move = list_move(state, pending_at(state, slot));
        if (move)
            move_pending(state, pending_at(state, slot), move);
    }
    g_hash_table_remove_all(state->list_moves);
}

/* g_array_copy would keep all the room that the array has ever needed. */
static GArray *copy_array(GArray *array) {
    GArray *copy = g_array_sized_new(false, false, g_array_get_element_size(array), array->len);
    return g_array_append_vals(copy, array->data, array->len);
}

void state_checkpoint(State *checkpoint, State *state) {
    follow_list_moves(state);
    *checkpoint = *state;
    checkpoint->pending = copy_array(state->pending);
    checkpoint->changes = copy_array(state->changes);
    checkpoint->slots = checkpoint->list_moves = NULL;
}

/* The first slot of `state` from `slot` on whose block is not as in `other`, or one past its end.
 */
static size_t next_unlike(const State *state, const State *other, size_t slot) {
    for (; slot < state->pending->len; slot += BLOCK_SLOTS - slot % BLOCK_SLOTS)
        if (state_last_change(state, slot / BLOCK_SLOTS, 1) !=
            state_last_change(other, slot / BLOCK_SLOTS, 1))
            break;
    return slot;
}

/* Most jobs of a long queue stay as they are, so only the blocks that differ are replaced. The
   records that `state` points at may be gone. */
void state_restore(State *state, const State *checkpoint) {
    for (size_t slot = 0; (slot = next_unlike(state, checkpoint, slot)) < state->pending->len;
         slot++)
        if (pending_at(state, slot)->queued)
            g_hash_table_remove(state->slots, pending_key(pending_at(state, slot)));
    g_array_set_size(state->pending, checkpoint->pending->len);
    for (size_t slot = 0; (slot = next_unlike(checkpoint, state, slot)) < state->pending->len;
         slot++) {
        *pending_at(state, slot) = *pending_at(checkpoint, slot);
        if (pending_at(state, slot)->queued)
            note_slot(state, slot);
    }
    g_array_unref(state->changes);
    g_hash_table_remove_all(state->list_moves);
    State restored = *checkpoint;
    restored.pending = state->pending;
    restored.slots = state->slots;
    restored.changes = copy_array(checkpoint->changes);
    restored.list_moves = state->list_moves;
    *state = restored;
}

Pending *pending_find(const State *state, uint8_t lane, JobId id) {
    size_t slot = GPOINTER_TO_SIZE(g_hash_table_lookup(state->slots, lane_key(lane, id)));
    return slot ? pending_at(state, slot - 1) : NULL;
}

const Pending *state_pending(const State *state, uint8_t lane, JobId id) {
    return pending_find(state, lane, id);
}

static bool is_input(const Pending *pending) {
    return pending->kind == JOB_INPUT && pending->lane == 0;
}

/* Input seldom waits long, so it is among the newest jobs. */
static void find_input_due(State *state) {
    state->input_due = NEVER;
    for (size_t slot = state->pending->len, left = state->input_count; left;) {
        if (is_input(pending_at(state, --slot))) {
            state->input_due = MIN(state->input_due, pending_at(state, slot)->due);
            left--;
        }
    }
}

static void close_vacancies(State *state) {
    size_t count = 0;
    g_array_set_size(state->changes, 0);
    for (size_t slot = 0; slot < state->pending->len; slot++) {
        if (pending_at(state, slot)->queued) {
            *pending_at(state, count) = *pending_at(state, slot);
            note_change(state, pending_at(state, count));
            note_slot(state, count++);
        }
    }
    g_array_set_size(state->pending, count);
    state->vacancies = 0;
}

void pending_remove(State *state, Pending *pending) {
    if (!pending)
        return;
    bool input = is_input(pending);
    g_hash_table_remove(state->slots, pending_key(pending));
    *pending = (Pending){0};
    note_change(state, pending);
    if (++state->vacancies > state->pending->len / 2)
        close_vacancies(state);
    if (input) {
        state->input_count--;
        find_input_due(state);
    }
}

void pending_forget_reactions(State *state) {
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(JobId));
    for (guint i = 0; i < state->pending->len; i++) {
        const Pending *pending = &g_array_index(state->pending, Pending, i);
        const Record *queued = pending->queued ? stored_record(pending->queued) : NULL;
        if (queued && queued->lane == 0 && job_is_drained(pending->kind))
            g_array_append_val(ids, queued->id);
    }
    for (guint i = 0; i < ids->len; i++)
        pending_remove(state, pending_find(state, 0, g_array_index(ids, JobId, i)));
}

static void count_if_input(State *state, const Pending *pending) {
    if (!is_input(pending))
        return;
    state->input_count++;
    state->input_due = MIN(state->input_due, pending->due);
}

Pending *pending_add(State *state, const Stored *stored, Nanos due) {
    const Record *record = stored_record(stored);
    pending_remove(state, pending_find(state, record->lane, record->id));
    Pending pending = {
        .queued = stored,
        .id = record->id,
        .due = due,
        .place = record->place,
        .arrival = stored->index,
        .kind = record->kind,
        .lane = record->lane,
    };
    size_t slot = state->pending->len;
    g_array_append_val(state->pending, pending);
    note_slot(state, slot);
    note_change(state, pending_at(state, slot));
    count_if_input(state, &pending);
    return pending_at(state, slot);
}

void pending_apply_ready(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    Pending *pending = pending_find(state, record->lane, record->id);
    if (!pending)
        pending = pending_add(state, stored, record->time);
    state->input_count -= is_input(pending);
    pending->ready = stored;
    pending->due = MIN(pending->due, record->time);
    pending->ranked = NULL;
    pending->place = record->place;
    pending->arrival = stored->index;
    pending->kind = record->kind;
    note_change(state, pending);
    count_if_input(state, pending);
}

void pending_apply_rank(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    Pending *pending = record->id ? pending_find(state, record->lane, record->id) : NULL;
    if (pending) {
        move_pending(state, pending, stored);
    } else if (!record->id && record->place.list) {
        g_hash_table_insert(state->list_moves, lane_key(record->lane, record->place.list),
                            (void *)stored);
        state->last_shift = state->position;
        /* Then even the jobs that are not due have changed. */
        for (size_t block = 0; record->place.waits_in_order && block < state->changes->len; block++)
            g_array_index(state->changes, size_t, block) = state->position;
    }
}

void pending_apply_work(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    /* Finished work waits for the loop, however long that takes to look. It may go out again. */
    Pending *pending = pending_find(state, record->lane, record->id);
    if (pending) {
        pending->due = record->kind == WORK_FINISHED ? record->time : NEVER;
        pending->arrival = stored->index;
        note_change(state, pending);
    }
}
