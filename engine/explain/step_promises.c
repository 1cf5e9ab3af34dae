/* The promises of a step, and the jobs that stand between them. */
#include "engine/explain/step_values_private.h"

#include <string.h>

const Stored *step_values_callback(const StepValues *values, JobId job) {
    return values->has_values ? history_last(values->history, TOPIC_CALLBACK, job) : NULL;
}

const Stored *step_values_naming(const StepValues *values, PromiseId promise) {
    return values->has_values ? history_last(values->history, TOPIC_PROMISE, promise) : NULL;
}

MomentJob step_values_find_job(const StepValues *values, JobId job) {
    const Stored *queued = history_last(values->history, TOPIC_QUEUED, job);
    MomentJob found = {job, .name = ""};
    if (queued) {
        const Record *record = stored_record(queued);
        found = (MomentJob){job,          queued->data, record->site,
                            record->time, record->due,  .kind = record->kind};
    }
    steps_foresee(values->steps, &found);
    return found;
}

bool step_values_is_packages(const StepValues *values, JobId job) {
    const Stored *callback = step_values_callback(values, job);
    return callback && stored_record(callback)->flags & CALLBACK_IN_PACKAGE;
}

static const char *word_for(const StepValues *values, const Stored *callback, JobKind kind) {
    static const char *const words[CALLBACK_BUILT_IN + 1] = {
        [CALLBACK_THEN] = "then",        [CALLBACK_CATCH] = "catch",
        [CALLBACK_FINALLY] = "finally",  [CALLBACK_AWAIT] = "await",
        [CALLBACK_ADOPT] = "follow",     [CALLBACK_FORWARD] = "follow",
        [CALLBACK_BUILT_IN] = "built-in"};
    /* "Promise.all" is its label, unless a variable has named that promise. */
    if (callback && stored_record(callback)->kind == CALLBACK_COMBINE)
        return stored_string(step_values_naming(values, stored_record(callback)->reaction.result),
                             1);
    if (callback && stored_record(callback)->flags & CALLBACK_IN_PACKAGE)
        return "package";
    const char *word = callback ? words[stored_record(callback)->kind] : NULL;
    return word ? word : job_kinds[kind].label;
}

/* A job with no function of the user's goes by the promise that it works for. */
static const char *label_for(const StepValues *values, const Stored *callback,
                             const MomentJob *job) {
    CallbackKind kind = callback ? stored_record(callback)->kind : CALLBACK_PLAIN;
    if (kind == CALLBACK_COMBINE || kind == CALLBACK_ADOPT || kind == CALLBACK_FORWARD)
        return stored_string(step_values_naming(values, stored_record(callback)->reaction.result),
                             0);
    const char *label = stored_string(callback, 0);
    return *label ? label : job->name;
}

static StepJob describe_job(StepValues *values, const MomentJob *job) {
    /* Which of two handlers will run is not given away. */
    const Stored *known = values->has_values ? history_at(values->history, TOPIC_CALLBACK, job->id,
                                                          values->reader.point)
                                             : NULL;
    const Stored *callback = known ? known : step_values_callback(values, job->id);
    StepJob described = {job->id,
                         word_for(values, callback, job->kind),
                         label_for(values, callback, job),
                         job->name,
                         job->site,
                         job->kind,
                         .queued_at = steps_queued_at(values->steps, job->id)};
    if (!callback)
        return described;
    const Record *record = stored_record(callback);
    described.awaited = record->reaction.awaited;
    described.result = record->reaction.result;
    if (callback->index < values->reader.point) {
        described.value = value_read(&values->reader, stored_string(callback, 1), 0, NULL).text;
        described.is_rejected = record->reaction.state == PROMISE_REJECTED;
    }
    return described;
}

const StepJob *step_values_job(StepValues *values, const MomentJob *job) {
    StepJob described = describe_job(values, job);
    return step_values_keep(values, &described, sizeof described);
}

static size_t tally_of(const StepValues *values, Tally tally) {
    return values->has_values ? history_tally(values->history, tally, values->reader.point) : 0;
}

size_t step_values_promise_count(const StepValues *values) {
    return tally_of(values, TALLY_PROMISES) - tally_of(values, TALLY_OLD_PROMISES);
}

const StepPromise *step_values_nth_promise(StepValues *values, size_t number) {
    return step_values_promise(values, (PromiseId)(tally_of(values, TALLY_OLD_PROMISES) + number));
}

size_t step_values_latest_promise(const StepValues *values) {
    size_t old = tally_of(values, TALLY_OLD_PROMISES);
    return MAX(tally_of(values, TALLY_LATEST_PROMISE), old) - old;
}

bool step_values_are_incomplete(const StepValues *values) {
    return tally_of(values, TALLY_HAS_SKIPPED);
}

size_t step_values_waiter_total(const StepValues *values) {
    return tally_of(values, TALLY_WAITERS);
}

static void list_waiters(StepValues *values, StepPromise *promise) {
    StepJob waiters[WAITERS_LISTED];
    promise->waiter_total =
        history_count(values->history, TOPIC_WAITERS, promise->id, values->reader.point);
    promise->waiter_count = MIN(promise->waiter_total, WAITERS_LISTED);
    for (size_t i = 0; i < promise->waiter_count; i++) {
        const Stored *waiter = history_nth(values->history, TOPIC_WAITERS, promise->id, i);
        MomentJob job = step_values_find_job(values, stored_record(waiter)->id);
        waiters[i] = describe_job(values, &job);
    }
    promise->waiters = step_values_keep(values, waiters, promise->waiter_count * sizeof *waiters);
}

static bool has_news(const StepValues *values, PromiseId id) {
    size_t first = history_count(values->history, TOPIC_PROMISE, id, values->reader.since);
    size_t end = history_count(values->history, TOPIC_PROMISE, id, values->reader.point);
    for (size_t i = first; i < end; i++)
        if (i == 0 || stored_record(history_nth(values->history, TOPIC_PROMISE, id, i))->kind !=
                          PROMISE_NOTED)
            return true;
    return false;
}

const StepPromise *step_values_promise(StepValues *values, PromiseId id) {
    const History *history = values->history;
    StepPromise *known = g_hash_table_lookup(values->promises, GUINT_TO_POINTER(id));
    const Stored *stored = values->has_values && !known
                               ? history_at(history, TOPIC_PROMISE, id, values->reader.point)
                               : NULL;
    if (!stored)
        return known;
    const Record *record = stored_record(stored);
    const Stored *naming = step_values_naming(values, id);
    const Stored *settling = history_last(history, TOPIC_SETTLING, id);
    bool is_pending = record->promise.state == PROMISE_PENDING;
    StepPromise promise = {
        .id = id,
        .name = naming->data,
        .origin = stored_string(naming, 1),
        .site = record->site,
        .state = record->promise.state,
        .value = value_read(&values->reader, stored_string(stored, 2), 0, NULL),
        .follows = is_pending ? record->promise.follows : 0,
        .is_following = is_pending && record->flags & PROMISE_IS_FOLLOWING,
        .is_unhandled = record->flags & PROMISE_UNHANDLED,
        .is_changed = has_news(values, id),
        .done = record->promise.done,
        .total = record->promise.total,
        .made_at =
            steps_find_record(values->steps, history_nth(history, TOPIC_PROMISE, id, 0)->index),
        .settled_at = settling ? steps_find_record(values->steps, settling->index) : NO_STEP,
    };
    if (is_pending)
        list_waiters(values, &promise);
    known = step_values_keep(values, &promise, sizeof promise);
    g_hash_table_insert(values->promises, GUINT_TO_POINTER(id), known);
    return known;
}
