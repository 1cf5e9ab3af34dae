#include "engine/trace/state.h"

#include "engine/trace/pending.h"

#include <string.h>

void state_init(State *state) {
    *state = (State){
        .pending = g_array_new(false, false, sizeof(Pending)),
        .slots = g_hash_table_new(NULL, NULL),
        .changes = g_array_new(false, false, sizeof(size_t)),
        .list_moves = g_hash_table_new(NULL, NULL),
        .thread_count = 1,
        .input_due = NEVER,
    };
}

void state_clear(State *state) {
    g_clear_pointer(&state->pending, g_array_unref);
    g_clear_pointer(&state->slots, g_hash_table_unref);
    g_clear_pointer(&state->changes, g_array_unref);
    g_clear_pointer(&state->list_moves, g_hash_table_unref);
}

static void apply_phase(State *state, const Stored *stored) {
    if (stored_record(stored)->lane != 0)
        return;
    state->phase = stored;
    state->last_shift = state->position;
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

/* The oldest that has ended, or else the oldest. */
static size_t least_needed_worker(const State *state) {
    for (size_t i = 1; i < state->thread_count; i++)
        if (state->threads[i].ended)
            return i;
    return 1;
}

static void add_thread(State *state, const Stored *stored) {
    if (state->thread_count == G_N_ELEMENTS(state->threads))
        remove_item(state->threads, sizeof(ThreadState), &state->thread_count,
                    least_needed_worker(state));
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
    if (job_is_frame_events(part) || part == JOB_LISTENER) /* of a mouse move or a wheel turn */
        return PHASE_FRAME_EVENTS;
    if (job_is_observation(part))
        return PHASE_OBSERVERS;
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
    Pending *pending = record->id ? pending_find(state, record->lane, record->id) : NULL;
    OpenRecords open = {stored, pending ? pending->queued : NULL, pending ? pending->ready : NULL};
    pending_remove(state, pending);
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
    if (record->kind == JOB_RELOAD)
        pending_forget_reactions(state);
    if (!thread || thread->depth == 0)
        return;
    leave_callback(thread, record->kind);
    if (draining_phase(record->kind) != PHASE_IDLE)
        thread->draining = draining_phase(record->kind);
    if (--thread->depth == 0) {
        Nanos turn = record->time - stored_record(thread->open[0].begin)->time;
        thread->longest_turn = MAX(thread->longest_turn, turn);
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
    pending_apply_work(state, stored);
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

static void apply_scroll(State *state, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (record->kind != SCROLL_MOVED) {
        *(record->kind == SCROLL_WAITS ? &state->wheel_waiting : &state->wheel_taken) = stored;
        return;
    }
    size_t i = 0;
    while (i < state->scroll_count && stored_record(state->scrolls[i])->id != record->id)
        i++;
    if (i < state->scroll_count || i == MOMENT_SCROLLS)
        remove_item((void *)state->scrolls, sizeof(void *), &state->scroll_count,
                    i % MOMENT_SCROLLS);
    state->scrolls[state->scroll_count++] = stored;
}

static void apply_commit(State *state, const Stored *stored) {
    state->picture = stored_record(stored)->size ? stored : state->picture;
    state->write_count = 0;
    if (!state->wheel_taken)
        return;
    int64_t taken = stored_record(g_steal_pointer(&state->wheel_taken))->count;
    while (state->scroll_count && stored_record(state->scrolls[0])->count <= taken)
        remove_item((void *)state->scrolls, sizeof(void *), &state->scroll_count, 0);
    if (state->wheel_waiting && stored_record(state->wheel_waiting)->count <= taken)
        state->wheel_waiting = NULL;
}

static void apply_problem(State *state, const Stored *stored) {
    if (record_is_ignored_css(stored_record(stored))) {
        if (state->ignored_css_count++ < IGNORED_CSS_NAMED)
            state->ignored_css[state->ignored_css_count - 1] = stored;
        return;
    }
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
        if (!(record->flags & LANE_ENDED))
            add_thread(state, stored);
        else if (thread)
            thread->ended = true;
        break;
    case RECORD_QUEUED:
        pending_add(state, stored, record->due);
        break;
    case RECORD_READY:
        pending_apply_ready(state, stored);
        break;
    case RECORD_RANK:
        pending_apply_rank(state, stored);
        break;
    case RECORD_CANCELLED:
        pending_remove(state, pending_find(state, record->lane, record->id));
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
        state->want = record->lane == 0 ? stored : state->want;
        break;
    case RECORD_COMMIT:
        apply_commit(state, stored);
        break;
    case RECORD_SCROLL:
        apply_scroll(state, stored);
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
        apply_phase(state, stored);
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
    case RECORD_BITMAP:
    case RECORD_VSYNC:
    case RECORD_FORCED_LAYOUTS:
    case RECORD_CODE:
    case RECORD_MENTIONS:
    case RECORD_CALL:
    case RECORD_SCOPES:
    case RECORD_VARIABLE:
    case RECORD_OBJECT:
    case RECORD_OUTCOME:
    case RECORD_PROMISE:
    case RECORD_CALLBACK:
    case RECORD_INPUT:
    case RECORD_SIGHT:
    case RECORD_SERVER:
    case RECORD_REQUEST:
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
        const Pending *pending = &g_array_index(state->pending, Pending, i);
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
    COLLECT(records, state->wheel_waiting, state->wheel_taken);
    collect(records, state->scrolls, state->scroll_count);
    collect(records, state->ignored_css, IGNORED_CSS_NAMED);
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

size_t state_scrolls(const State *state, ScrollOffset scrolls[MOMENT_SCROLLS]) {
    for (size_t i = 0; i < state->scroll_count; i++) {
        const Record *record = stored_record(state->scrolls[i]);
        scrolls[i] = (ScrollOffset){record->id, {record->scroll.x, record->scroll.y}};
    }
    return state->scroll_count;
}

Nanos state_frame_wanted_from(const State *state) {
    const ThreadState *main = &state->threads[0];
    if (state->ended)
        return NEVER;
    bool rendering = main->depth > 0 && stored_record(main->open[0].begin)->kind == JOB_RENDER;
    return state->want || rendering ? 0 : state->input_due;
}
