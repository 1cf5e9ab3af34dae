/* The steps of traced code: lines, calls, returns and folds. */
#include "engine/explain/cutting.h"

/* For lines that do not say whether they repeat: their later runs in one callback teach nothing
 * new. */
enum { VISITS_SHOWN = 5, DEPTHS_TOLD_APART = 4 };

StepRow *cut_open_running_line(Steps *steps, Site site, const Stored *stored) {
    StepRow *row = cut_open(steps, STEP_TYPE_LINE, site, stored);
    const StackedCall *call = history_stacked(
        steps->history, history_tally(steps->history, TALLY_TOP_CALL, stored->index));
    row->call = call ? call->id : 0;
    row->code = call ? call->code : 0;
    return row;
}

/* One line may hold several functions, which call each other. */
static void *visit_key(const Steps *steps) {
    size_t depth = MIN(steps->stack_count, DEPTHS_TOLD_APART);
    return GSIZE_TO_POINTER(depth << 56 | (size_t)steps->line.file << 32 | steps->line.line);
}

static size_t count_visits(const Steps *steps) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(steps->visits, visit_key(steps)));
}

/* Returns whether the running line has been shown often enough. */
static bool visit_line(Steps *steps) {
    size_t visits = count_visits(steps) + 1;
    g_hash_table_insert(steps->visits, visit_key(steps), GSIZE_TO_POINTER(visits));
    return visits > VISITS_SHOWN;
}

bool cut_fold_is_over(const Steps *steps) {
    return steps->open.repeats && !steps->open.call && count_visits(steps) <= VISITS_SHOWN;
}

void cut_stay_untraced(Steps *steps, const Stored *stored) {
    Nanos since = steps->open.step.time;
    if (!steps->is_open || steps->open.since == NEVER)
        cut_open(steps, STEP_TYPE_LOOP, steps->line, stored)->since = since;
    cut_take_in(steps, stored);
}

void cut_open_for_untraced_effect(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    bool is_new = steps->glimpsed && !visit_line(steps);
    if (is_output(record))
        cut_open(steps, STEP_TYPE_LINE, record->site, stored);
    else if (is_new)
        cut_open(steps, STEP_TYPE_LINE, steps->line, stored);
    else if (steps->glimpsed || !steps->is_open || steps->open.step.output)
        cut_stay_untraced(steps, stored);
    steps->glimpsed = false;
}

static bool can_fold_more(const Steps *steps) {
    return steps->is_open && steps->open.repeats && !steps->open.step.output;
}

static void fold_into_loop(Steps *steps, const Stored *stored) {
    StepRow *row = &steps->open;
    Site site = stored_record(stored)->site;
    if (site.file == row->step.site.file) {
        row->lines[0] = MIN(row->lines[0], site.line);
        row->lines[1] = MAX(row->lines[1], site.line);
        row->step.site = site;
    }
    row->step.folded_lines = MAX(row->step.folded_lines, 1) + 1;
    row->step.type = STEP_TYPE_LOOP;
    cut_take_in(steps, stored);
}

static bool is_worth_a_step(const Steps *steps, uint64_t code, const Record *next) {
    const Stored *part = history_last(steps->history, TOPIC_CODE, code);
    const Stored *statement = steps_statement(steps, code);
    CodeKind kind = statement ? stored_record(statement)->kind : CODE_EVALUATE;
    if (kind == CODE_EVALUATE)
        return part && stored_record(part)->kind == CODE_CALL;
    /* Only a finally puts a line between a return and the way out. */
    return kind == CODE_RETURN ? next->kind == STEP_LINE : kind != CODE_THROW;
}

/* A line that has done nothing so far gives way to the rest of its statement, or to a return. */
static void drop_idle_line(Steps *steps, const Record *next) {
    const StepRow *row = &steps->open;
    if (!cut_is_open_as(steps, STEP_TYPE_LINE) || !row->call || row->has_effect || row->is_sealed ||
        row->repeats)
        return;
    const Stored *statement = steps_statement(steps, row->code);
    if (!row->code && next->kind == STEP_LINE && !next->code)
        return; /* The parser has told nothing of this code, so its lines are all that there is. */
    if (statement == steps_statement(steps, next->code) || !is_worth_a_step(steps, row->code, next))
        steps->is_open = false;
}

static StepRow *open_for_code(Steps *steps, StepType type, const Stored *stored) {
    const Record *record = stored_record(stored);
    drop_idle_line(steps, record);
    steps->open.is_finished = true;
    StepRow *row = cut_open(steps, type, record->site, stored);
    row->call = record->id;
    row->code = record->code;
    return row;
}

/* A trace with no values does not say which steps repeat. */
static bool is_repeat(const Steps *steps, const Record *record) {
    return record->id ? record->flags & STEP_REPEATS : can_fold_more(steps);
}

static void apply_line(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    bool repeats = record->id ? is_repeat(steps, record) : visit_line(steps);
    if (repeats && can_fold_more(steps)) {
        fold_into_loop(steps, stored);
        steps->open.call = record->id;
        steps->open.code = record->code;
    } else {
        open_for_code(steps, STEP_TYPE_LINE, stored)->repeats = repeats;
    }
}

/* Calls that a built-in makes again and again fold as a loop's lines do. */
static void fold_call(Steps *steps, const Stored *stored) {
    if (!can_fold_more(steps))
        open_for_code(steps, STEP_TYPE_LOOP, stored)->repeats = true;
    cut_take_in(steps, stored);
}

static void apply_call(Steps *steps, const Stored *stored, Site caller) {
    const Record *record = stored_record(stored);
    StepRow *row = &steps->open;
    if (steps->stack_count <= 1 || cut_count_unannounced(steps) > 0) {
        if (steps->stack_count <= 1)
            g_hash_table_remove_all(steps->visits);
        cut_announce(steps, STEP_TYPE_START, record->site, stored)->call = record->id;
    } else if (is_repeat(steps, record)) {
        fold_call(steps, stored);
        return;
    } else {
        if (!cut_is_open_as(steps, STEP_TYPE_LINE) || row->is_sealed || row->step.output)
            cut_open_running_line(steps, caller, stored);
        row->related = stored->index + 1;
        cut_take_in(steps, stored);
    }
    row->is_sealed = true;
}

static void apply_return(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    StepRow *row = &steps->open;
    if (steps->stack_count > 0 && is_repeat(steps, record)) {
        fold_call(steps, stored);
        return;
    }
    /* The step before has registered the await, and is about it too. */
    if (record->kind == STEP_PAUSE && cut_is_open_as(steps, STEP_TYPE_LINE) && row->has_acted &&
        !row->is_sealed && !row->step.output && record->code)
        row->code = record->code;
    open_for_code(steps, steps->stack_count ? STEP_TYPE_LEAVE : STEP_TYPE_FINISH, stored);
    row->related = steps->last_step;
    row->leaves = record->kind;
    row->returns_to_package = record->flags & STEP_TO_PACKAGE;
    row->is_sealed = steps->stack_count > 0;
}

static void apply_skip(Steps *steps, const Stored *stored) {
    if (can_fold_more(steps))
        fold_into_loop(steps, stored);
    else
        cut_open(steps, STEP_TYPE_LOOP, stored_record(stored)->site, stored);
    steps->open.since = stored_record(stored)->time;
}

void cut_follow_step(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    Call calls[STACK_MAX_CALLS];
    steps->stack_count = record_stack(record, stored->data, calls);
    steps->line = step_leaves(record->kind) && steps->stack_count ? calls[0].site : record->site;
    steps->glimpsed = record->kind == STEP_GLIMPSE;
    steps->is_untraced = steps->glimpsed || record->kind == STEP_SKIP;
}

void cut_apply_step(Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    /* A module with no line to stop at is left without having been entered. */
    if (step_leaves(record->kind) && steps->stack_count == 0)
        return;
    Site before = steps->line;
    cut_follow_step(steps, stored);
    if (record->kind == STEP_LINE)
        apply_line(steps, stored);
    else if (step_enters(record->kind))
        apply_call(steps, stored, before);
    else if (step_leaves(record->kind))
        apply_return(steps, stored);
    else if (record->kind == STEP_SKIP)
        apply_skip(steps, stored);
    steps->last_step = stored->index + 1;
}
