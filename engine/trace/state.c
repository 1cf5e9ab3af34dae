#include "engine/trace/state.h"

#include <string.h>

void state_init(State *state) {
    *state = (State){
        .pending = g_array_new(false, false, sizeof(Pending)),
        .slots = g_hash_table_new(NULL, NULL),
        .thread_count = 1,
        .input_due = NEVER,
    };
}

void state_clear(State *state) {
    g_clear_pointer(&state->pending, g_array_unref);
    g_clear_pointer(&state->slots, g_hash_table_unref);
}

static Pending *pending_at(const State *state, size_t slot) {
    return &g_array_index(state->pending, Pending, slot);
}

static void *job_key(uint8_t lane, JobId id) {
    return GSIZE_TO_POINTER(id ^ ((uint64_t)lane << 56));
}

static void *pending_key(const Pending *pending) {
    return job_key(pending->lane, stored_record(pending->queued)->id);
}

static void note_slot(State *state, size_t slot) {
    g_hash_table_insert(state->slots, pending_key(pending_at(state, slot)),
                        GSIZE_TO_POINTER(slot + 1));
}

void state_checkpoint(State *checkpoint, const State *state) {
    *checkpoint = *state;
    checkpoint->slots = NULL;
    checkpoint->pending = g_array_sized_new(false, false, sizeof(Pending), state->pending->len);
    g_array_append_vals(checkpoint->pending, state->pending->data, state->pending->len);
}

void state_restore(State *state, const State *checkpoint) {
    state_clear(state);
    state_checkpoint(state, checkpoint);
    state->slots = g_hash_table_new(NULL, NULL);
    for (size_t slot = 0; slot < state->pending->len; slot++)
        if (pending_at(state, slot)->queued)
            note_slot(state, slot);
}

static Pending *find_pending(const State *state, uint8_t lane, JobId id) {
    size_t slot = GPOINTER_TO_SIZE(g_hash_table_lookup(state->slots, job_key(lane, id)));
    return slot ? pending_at(state, slot - 1) : NULL;
}

const Pending *state_pending(const State *state, uint8_t lane, JobId id) {
    return find_pending(state, lane, id);
}

static bool is_input(const Pending *pending) {
    return pending->kind == JOB_INPUT && pending->lane == 0;
}

static void find_input_due(State *state) {
    state->input_due = NEVER;
    for (size_t slot = 0; slot < state->pending->len; slot++)
        if (is_input(pending_at(state, slot)))
            state->input_due = MIN(state->input_due, pending_at(state, slot)->due);
}

static void close_vacancies(State *state) {
    size_t count = 0;
    for (size_t slot = 0; slot < state->pending->len; slot++) {
        if (pending_at(state, slot)->queued) {
            *pending_at(state, count) = *pending_at(state, slot);
            note_slot(state, count++);
        }
    }
    g_array_set_size(state->pending, count);
    state->vacancies = 0;
}

static void remove_pending(State *state, Pending *pending) {
    if (!pending)
        return;
    bool input = is_input(pending);
    g_hash_table_remove(state->slots, pending_key(pending));
    *pending = (Pending){0};
    if (++state->vacancies > state->pending->len / 2)
        close_vacancies(state);
    if (input)
        find_input_due(state);
}

static Pending *add_pending(State *state, const Stored *stored, Nanos due) {
    const Record *record = stored_record(stored);
    remove_pending(state, find_pending(state, record->lane, record->id));
    Pending pending = {
        .queued = stored,
        .due = due,
        .place = record->place,
        .arrival = stored->index,
        .kind = record->kind,
        .lane = record->lane,
    };
    g_array_append_val(state->pending, pending);
    note_slot(state, state->pending->len - 1);
    if (is_input(&pending))
        state->input_due = MIN(state->input_due, due);
    return pending_at(state, state->pending->len - 1);
}

static void apply_ready(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    Pending *pending = find_pending(state, record->lane, record->id);
    if (!pending)
        pending = add_pending(state, stored, record->time);
    pending->ready = stored;
    pending->due = MIN(pending->due, record->time);
    pending->ranked = NULL;
    pending->place = record->place;
    pending->arrival = stored->index;
    pending->kind = record->kind;
    if (is_input(pending))
        state->input_due = MIN(state->input_due, pending->due);
}

static void move_pending(Pending *pending, const Stored *stored) {
    const Record *record = stored_record(stored);
    pending->ranked = stored;
    pending->place = record->place;
}

static void apply_rank(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    Pending *pending = record->id ? find_pending(state, record->lane, record->id) : NULL;
    if (pending)
        move_pending(pending, stored);
    for (size_t slot = 0; !record->id && record->place.list && slot < state->pending->len; slot++) {
        pending = pending_at(state, slot);
        if (pending->place.list == record->place.list && pending->lane == record->lane)
            move_pending(pending, stored);
    }
}

const ThreadState *state_thread(const State *state, uint8_t lane) {
    if (lane == 0)
        return &state->threads[0];
    for (size_t i = state->thread_count; i-- > 1;)
        if (stored_record(state->threads[i].named)->lane == lane)
            return &state->threads[i];
    return NULL;
}

/* Takes item `index` out of an array that holds `*count`. */
static void remove_item(void *items, size_t size, size_t *count, size_t index) {
    char *item = (char *)items + index * size;
    memmove(item, item + size, (--*count - index) * size);
}

static void add_thread(State *state, const Stored *stored) {
    if (state->thread_count == G_N_ELEMENTS(state->threads))
        remove_item(state->threads, sizeof(ThreadState), &state->thread_count, 1);
    state->threads[state->thread_count++] = (ThreadState){.named = stored};
}

const OpenRecords *thread_innermost(const ThreadState *thread) {
    return thread->depth ? &thread->open[MIN(thread->depth, MOMENT_OPEN_JOBS) - 1] : NULL;
}

static JobKind open_kind(const ThreadState *thread, size_t depth) {
    return stored_record(thread->open[depth].begin)->kind;
}

Phase thread_phase(const ThreadState *thread, Nanos time) {
    if (thread->ended)
        return PHASE_ENDED;
    if (thread->depth == 0)
        return thread->flooded && time - thread->flooded < FLOOD_LINGERS ? PHASE_TASK : PHASE_IDLE;
    if (thread->draining != PHASE_IDLE)
        return thread->draining;
    for (size_t i = MIN(thread->depth, MOMENT_OPEN_JOBS); i-- > 0;) {
        if (job_group(open_kind(thread, i)) == GROUP_MICROTASK)
            return PHASE_MICROTASKS;
        if (open_kind(thread, i) == JOB_TICK)
            return PHASE_TICKS;
    }
    if (open_kind(thread, 0) != JOB_RENDER)
        return PHASE_TASK;
    JobKind part = thread->depth > 1 ? open_kind(thread, 1) : JOB_RENDER;
    if (part == JOB_LAYOUT)
        return PHASE_LAYOUT;
    return part == JOB_PAINT ? PHASE_PAINT : PHASE_ANIMATION_FRAME;
}

/* PHASE_IDLE for a job that is neither a microtask nor a tick. */
static Phase draining_phase(JobKind kind) {
    if (job_group(kind) == GROUP_TICK)
        return PHASE_TICKS;
    return job_group(kind) == GROUP_MICROTASK ? PHASE_MICROTASKS : PHASE_IDLE;
}

static void count_jobs(ThreadState *thread, JobKind kind, int64_t count) {
    thread->jobs_run[job_group(kind)] += count;
    if (count > 0 && draining_phase(kind) != PHASE_IDLE) {
        thread->microtasks_this_turn += count;
        thread->draining = draining_phase(kind);
    }
}

/* A step says itself when a function returns. A sample holds only inside its callback. */
static void leave_callback(ThreadState *thread, JobKind kind) {
    if (!thread->stack || kind == JOB_LAYOUT || kind == JOB_DIALOG)
        return;
    if (stored_record(thread->stack)->type == RECORD_SAMPLE || kind != JOB_LISTENER)
        thread->stack = NULL;
}

static void apply_begin(State *state, ThreadState *thread, const Stored *stored) {
    const Record *record = stored_record(stored);
    Pending *pending = record->id ? find_pending(state, record->lane, record->id) : NULL;
    OpenRecords open = {stored, pending ? pending->queued : NULL, pending ? pending->ready : NULL};
    remove_pending(state, pending);
    if (record->kind == JOB_RENDER && record->lane == 0)
        state->want = NULL;
    if (!thread)
        return;
    if (thread->depth == 0)
        thread->microtasks_this_turn = 0;
    if (thread->depth < MOMENT_OPEN_JOBS)
        thread->open[thread->depth] = open;
    thread->depth++;
    thread->draining = PHASE_IDLE;
    count_jobs(thread, record->kind, 1);
    leave_callback(thread, record->kind);
}

static void apply_end(State *state, ThreadState *thread, const Record *record) {
    if (record->kind == JOB_DIALOG)
        state->dialog = NULL;
    if (!thread || thread->depth == 0)
        return;
    leave_callback(thread, record->kind);
    if (draining_phase(record->kind) != PHASE_IDLE)
        thread->draining = draining_phase(record->kind);
    if (--thread->depth == 0) {
        thread->stack = NULL;
        thread->draining = PHASE_IDLE;
    }
}

static void add_console(State *state, const Stored *stored, int64_t lines) {
    state->console[state->console_kept++ % MOMENT_CONSOLE_LINES] = stored;
    state->console_total += lines;
}

static void apply_fold(State *state, ThreadState *thread, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (record->fold == FOLD_CONSOLE)
        add_console(state, stored, record->count);
    if (record->fold != FOLD_JOBS || !thread)
        return;
    count_jobs(thread, record->kind, record->count);
    thread->jobs_folded += record->count;
    thread->folds[record->kind] = stored;
    if (record->count > 0)
        thread->folded = record->time;
    if (job_group(record->kind) == GROUP_TASK && record->count > 0)
        thread->flooded = record->time;
}

bool thread_is_folding(const ThreadState *thread, Nanos time) {
    return thread->folded && time - thread->folded < FLOOD_LINGERS;
}

static void apply_stack(ThreadState *thread, const Stored *stored) {
    const Record *record = stored_record(stored);
    thread->stack = stored;
    if (record->type != RECORD_SAMPLE || record->size == 0)
        return;
    thread->draining = PHASE_IDLE; /* A sampled job is always recorded, so the open ones tell. */
    if (thread_is_folding(thread, record->time))
        thread->flood_sample = stored;
}

static void apply_write(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    NodeWrites writes = {stored, stored, MAX(record->count, 1)};
    size_t i = 0;
    while (i < state->write_count && stored_record(state->writes[i].last)->id != record->id)
        i++;
    if (i == MOMENT_WRITES)
        return; /* A node that was left out would come back without the text on the screen. */
    if (i < state->write_count) {
        writes.first = state->writes[i].first;
        writes.count += state->writes[i].count;
        remove_item(state->writes, sizeof writes, &state->write_count, i);
    }
    state->writes[state->write_count++] = writes;
}

static void apply_work(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    /* Finished work waits for the loop, however long that takes to look. It may go out again. */
    Pending *pending = find_pending(state, record->lane, record->id);
    if (pending) {
        pending->due = record->kind == WORK_FINISHED ? record->time : NEVER;
        pending->arrival = stored->index;
    }
    size_t i = 0;
    while (i < state->pool_count && stored_record(state->pool[i])->id != record->id)
        i++;
    if (record->kind != WORK_FINISHED && i < MOMENT_POOL_WORK) {
        state->pool[i] = stored;
        state->pool_count = MAX(state->pool_count, i + 1);
    } else if (i < state->pool_count) {
        remove_item((void *)state->pool, sizeof(void *), &state->pool_count, i);
    }
}

static void apply_race(State *state, const Stored *stored) {
    if (state->race_count == MOMENT_RACES)
        remove_item((void *)state->races, sizeof(void *), &state->race_count, 0);
    state->races[state->race_count++] = stored;
}

static void apply_problem(State *state, const Stored *stored) {
    add_console(state, stored, 1);
    if (stored_record(stored)->kind != PROBLEM_WARNING) {
        state->error = stored;
        state->error_count++;
    }
}

void state_apply(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    ThreadState *thread = (ThreadState *)state_thread(state, record->lane);
    state->position++;
    switch ((RecordType)record->type) {
    case RECORD_LOADED:
        state->loaded = true;
        break;
    case RECORD_LANE:
        add_thread(state, stored);
        break;
    case RECORD_QUEUED:
        add_pending(state, stored, record->due);
        break;
    case RECORD_READY:
        apply_ready(state, stored);
        break;
    case RECORD_RANK:
        apply_rank(state, stored);
        break;
    case RECORD_CANCELLED:
        remove_pending(state, find_pending(state, record->lane, record->id));
        break;
    case RECORD_BEGIN:
        apply_begin(state, thread, stored);
        break;
    case RECORD_END:
        apply_end(state, thread, record);
        break;
    case RECORD_FOLD:
        apply_fold(state, thread, stored);
        break;
    case RECORD_SAMPLE:
    case RECORD_STEP:
        if (thread)
            apply_stack(thread, stored);
        break;
    case RECORD_WRITE:
        apply_write(state, stored);
        break;
    case RECORD_WANT_FRAME:
        state->want = stored;
        break;
    case RECORD_COMMIT:
        state->picture = record->size ? stored : state->picture;
        state->write_count = 0;
        break;
    case RECORD_CONSOLE:
        add_console(state, stored, 1);
        break;
    case RECORD_PROBLEM:
        apply_problem(state, stored);
        break;
    case RECORD_DIALOG:
        state->dialog = stored;
        break;
    case RECORD_PHASE:
        state->phase = record->lane == 0 ? stored : state->phase;
        break;
    case RECORD_WORK:
        apply_work(state, stored);
        break;
    case RECORD_RACE:
        apply_race(state, stored);
        break;
    case RECORD_EXIT:
        state->ended |= record->lane == 0;
        if (thread)
            thread->ended = true;
        break;
    case RECORD_START:
    case RECORD_SOURCE:
    case RECORD_VSYNC:
    case RECORD_INPUT:
        break;
    }
}

static void collect(GHashTable *records, const Stored *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (list[i])
            g_hash_table_add(records, (void *)list[i]);
}

#define COLLECT(records, ...)                                                                      \
    collect(records, (const Stored *[]){__VA_ARGS__},                                              \
            sizeof((const Stored *[]){__VA_ARGS__}) / sizeof(void *))

void state_collect(const State *state, GHashTable *records) {
    for (size_t i = 0; i < state->pending->len; i++) {
        const Pending *pending = pending_at(state, i);
        COLLECT(records, pending->queued, pending->ready, pending->ranked);
    }
    for (size_t i = 0; i < state->thread_count; i++) {
        const ThreadState *thread = &state->threads[i];
        COLLECT(records, thread->named, thread->stack, thread->flood_sample);
        collect(records, thread->folds, JOB_KIND_COUNT);
        for (size_t j = 0; j < MIN(thread->depth, MOMENT_OPEN_JOBS); j++)
            COLLECT(records, thread->open[j].begin, thread->open[j].queued, thread->open[j].ready);
    }
    for (size_t i = 0; i < state->write_count; i++)
        COLLECT(records, state->writes[i].first, state->writes[i].last);
    COLLECT(records, state->picture, state->want, state->dialog, state->error, state->phase);
    collect(records, state->console, MOMENT_CONSOLE_LINES);
    collect(records, state->pool, state->pool_count);
    collect(records, state->races, state->race_count);
}

static const char *job_name(const Stored *queued, const Stored *ready) {
    const char *name = stored_string(ready, 0);
    return *name ? name : stored_string(queued, 0);
}

MomentJob pending_describe(const Pending *pending) {
    const Record *record = stored_record(pending->queued);
    return (MomentJob){
        .id = record->id,
        .name = job_name(pending->queued, pending->ready),
        .site = record->site,
        .since = record->time,
        .due = pending->due,
        .kind = pending->kind,
    };
}

MomentJob open_job_describe(const OpenRecords *open) {
    const Record *record = stored_record(open->begin);
    const Record *queued = open->queued ? stored_record(open->queued) : NULL;
    const char *name = stored_string(open->begin, 0);
    MomentJob job = {
        .id = record->id,
        .name = *name ? name : job_name(open->queued, open->ready),
        .site = record->site.line || !queued ? record->site : queued->site,
        .since = record->time,
        .due = record->time,
        .kind = record->kind,
        .choice = record->choice,
    };
    if (queued) {
        const Record *ready = open->ready ? stored_record(open->ready) : NULL;
        job.due = ready ? ready->time : record->time;
        if (queued->type == RECORD_QUEUED)
            job.due = MIN(job.due, queued->due);
    }
    return job;
}

Nanos state_frame_wanted_from(const State *state) {
    const ThreadState *main = &state->threads[0];
    if (state->ended)
        return NEVER;
    bool rendering = main->depth > 0 && stored_record(main->open[0].begin)->kind == JOB_RENDER;
    return state->want || rendering ? 0 : state->input_due;
}
