/* The facts in a step's effects, and the choice among them. */
#include "engine/explain/facts.h"

#include <math.h>
#include <string.h>

/* More registrations or writes than this are counted, and not told one by one. */
enum { TOLD_APART = 2 };

enum {
    WEIGHT_ASIDE = 1,
    WEIGHT_VALUE,
    WEIGHT_NEW_PROMISE,
    WEIGHT_CONSEQUENCE,
    WEIGHT_LOOP,
    WEIGHT_SUM,
    WEIGHT_CAUSE,
    WEIGHT_OUTPUT
};

typedef struct {
    StepValues *values;
    const Effects *effects;
    Noun who;
    PromiseId told;
    GArray *facts;    /* of Fact, in the order in which they happened */
    GHashTable *jobs; /* those that a fact has told of */
} Teller;

static void offer(Teller *teller, int weight, Fact fact) {
    fact.who = teller->who;
    fact.weight = weight;
    if (fact.kind)
        g_array_append_val(teller->facts, fact);
}

static bool is_first_telling(Teller *teller, JobId job) {
    return g_hash_table_add(teller->jobs, GSIZE_TO_POINTER(job));
}

static const Record *callback_of(const Teller *teller, JobId job) {
    static const Record none = {.kind = CALLBACK_PLAIN};
    const Stored *callback = step_values_callback(teller->values, job);
    return callback ? stored_record(callback) : &none;
}

/* Whether a job that the step has registered is in its queue by the step's end. */
static bool is_ready(const Teller *teller, const Record *queued) {
    return queued->due <= queued->time ||
           history_count(teller->values->history, TOPIC_READY, queued->id,
                         teller->values->reader.point) > 0;
}

static void offer_timer(Teller *teller, const Record *queued, const MomentJob *job) {
    bool is_now = is_ready(teller, queued);
    FactKind kind = is_now ? FACT_SETS_TIMER_NOW : FACT_SETS_TIMER;
    if (job->kind == JOB_INTERVAL)
        kind = teller->values->row->step.type == STEP_TYPE_FINISH ? FACT_REPEATS_INTERVAL
               : is_now                                           ? FACT_SETS_INTERVAL_NOW
                                                                  : FACT_SETS_INTERVAL;
    /* Delays are whole milliseconds, and count from a moment before the record. */
    Nanos delay = nanos_from_ms(
        ceil(nanos_to_ms(CLAMP(queued->due, queued->time, TIME_LIMIT) - queued->time)));
    Noun callback = noun_of_callback(teller->values, job);
    if (kind == FACT_SETS_TIMER && callback.kind != NOUN_CODE)
        kind = FACT_SETS_PLAIN_TIMER;
    offer(teller, WEIGHT_LOOP,
          (Fact){kind, .job = callback, .queue = noun_of_queue(teller->values, job->kind),
                 .duration = delay});
}

static FactKind reaction_fact(bool is_await, bool is_now, const StepJob *job) {
    if (!is_now)
        return is_await ? FACT_AWAIT_WAITS : FACT_HANDLER_WAITS;
    if (!job->value)
        return FACT_HANDLER_FINDS_SETTLED;
    if (job->is_rejected)
        return is_await ? FACT_AWAIT_HAS_ERROR : FACT_HANDLER_FINDS_REJECTED;
    return is_await ? FACT_AWAIT_HAS_VALUE : FACT_HANDLER_FINDS_FULFILLED;
}

static void offer_reaction(Teller *teller, const Record *queued, const MomentJob *job) {
    StepValues *values = teller->values;
    const Record *callback = callback_of(teller, job->id);
    const StepJob *shown = step_values_job(values, job);
    bool is_now = is_ready(teller, queued);
    bool is_following = callback->kind == CALLBACK_ADOPT || callback->kind == CALLBACK_FORWARD;
    if (callback->kind == CALLBACK_COMBINE || (is_following && shown->result) ||
        (job->kind == JOB_ADOPT && queued->due == NEVER))
        return; /* Their promise has a fact of its own. */
    Fact fact = {.job = noun_of_job(values, job),
                 .call = noun_of_callback(values, job),
                 .promise = noun_of_promise(values, shown->awaited, NOUN_THE_PROMISE),
                 .value = value_of(values, step_values_callback(values, job->id), 1)};
    if (job->kind == JOB_ADOPT && queued->due != NEVER)
        fact.kind = FACT_RESOLVES_SOME;
    else if (fact.job.kind == NOUN_PACKAGE_JOB)
        fact.kind = is_now ? FACT_PACKAGE_QUEUES : FACT_PACKAGE_WAITS;
    else if (fact.job.kind == NOUN_BUILT_IN_JOB)
        fact.kind = is_now ? FACT_BUILT_IN_QUEUES : FACT_BUILT_IN_WAITS;
    else if (queued->due != NEVER) /* Untraced code does not say whether the callback or the
                                      settling came first. */
        fact.kind = FACT_LEAVES_SETTLED;
    else
        fact.kind = reaction_fact(job->kind == JOB_AWAIT || callback->kind == CALLBACK_AWAIT,
                                  is_now, shown);
    const Stored *code = history_last(values->history, TOPIC_CODE, values->row->code);
    fact.word =
        code && stored_record(code)->kind == CODE_RETURN ? "return" : stored_string(code, 0);
    if (fact.kind == FACT_AWAIT_HAS_VALUE && code && stored_record(code)->kind != CODE_CALL &&
        (g_str_equal(fact.word, "yield") || g_str_equal(fact.word, "return")))
        fact.kind = FACT_YIELD_AWAITS;
    offer(teller, fact.job.kind == NOUN_BUILT_IN_JOB ? WEIGHT_ASIDE : WEIGHT_LOOP, fact);
}

/* What a script does to register each kind: for a job that is ready, and for one that is not. */
static const FactKind registrations[JOB_KIND_COUNT][2] = {
    [JOB_SCRIPT] = {FACT_ASKS_FOR_SCRIPT, FACT_ASKS_FOR_SCRIPT},
    [JOB_MESSAGE] = {FACT_POSTS_MESSAGE, FACT_BROADCASTS},
    [JOB_POST_TASK] = {FACT_POSTS_TASK, FACT_POSTS_DELAYED_TASK},
    [JOB_CONTINUATION] = {FACT_YIELDS_TO_LOOP},
    [JOB_IDLE] = {FACT_ASKS_FOR_IDLE_TIME, FACT_ASKS_FOR_IDLE_TIME},
    [JOB_IO] = {[1] = FACT_STARTS_WORK},
    [JOB_NETWORK] = {[1] = FACT_SENDS_REQUEST},
    [JOB_CONNECT] = {[1] = FACT_CONNECTS},
    [JOB_IMMEDIATE] = {FACT_SETS_IMMEDIATE, FACT_SETS_IMMEDIATE},
    [JOB_CLOSE] = {FACT_CLOSES_HANDLE, FACT_CLOSES_HANDLE},
    [JOB_MICROTASK] = {FACT_QUEUES_MICROTASK},
    [JOB_MUTATION] = {FACT_CHANGES_OBSERVED},
    [JOB_TICK] = {FACT_ASKS_FOR_TICK},
    [JOB_ANIMATION_FRAME] = {FACT_REQUESTS_FRAME, FACT_REQUESTS_FRAME},
};

static bool is_promise_job(JobKind kind) {
    return kind == JOB_THEN || kind == JOB_AWAIT || kind == JOB_ADOPT;
}

/* One fact tells of all the ticks that Node queues for itself in a step. */
static void offer_own_tick(Teller *teller, const MomentJob *tick) {
    FactKind kind = teller->who.kind == NOUN_LINE ? FACT_LINE_CAUSES_TICKS : FACT_NODE_QUEUES_TICKS;
    for (guint i = 0; i < teller->facts->len; i++) {
        Fact *fact = &g_array_index(teller->facts, Fact, i);
        if (fact->kind == kind) {
            fact->count++;
            return;
        }
    }
    Noun noun = noun_of_job(teller->values, tick);
    offer(teller, WEIGHT_CONSEQUENCE, (Fact){kind, .name = noun.name, .count = 1});
}

static void offer_registration(Teller *teller, const Record *queued) {
    MomentJob job = step_values_find_job(teller->values, queued->id);
    bool waits = !is_ready(teller, queued);
    FactKind kind = registrations[job.kind][waits];
    /* Its chip's word must be in the sentence, and the templates of these have it. */
    bool is_kind_told = job_is_drained(job.kind) || job.kind == JOB_IMMEDIATE;
    is_first_telling(teller, job.id);
    if (job_is_timer(job.kind))
        offer_timer(teller, queued, &job);
    else if (is_promise_job(job.kind))
        offer_reaction(teller, queued, &job);
    else if (job.kind == JOB_TICK && callback_of(teller, job.id)->kind == CALLBACK_BUILT_IN)
        offer_own_tick(teller, &job);
    else
        offer(teller, WEIGHT_LOOP,
              (Fact){kind    ? kind
                     : waits ? FACT_REGISTERS
                             : FACT_QUEUES,
                     .job = (is_kind_told ? noun_of_callback : noun_of_job)(teller->values, &job),
                     .queue = noun_of_queue(teller->values, job.kind)});
}

static void offer_ready(Teller *teller, const Record *ready) {
    MomentJob job = step_values_find_job(teller->values, ready->id);
    if (!is_first_telling(teller, job.id))
        return;
    Fact fact = {is_promise_job(job.kind) ? FACT_SETTLES_SOME : FACT_ENDS_WAIT,
                 .job = noun_of_job(teller->values, &job),
                 .queue = noun_of_queue(teller->values, job.kind)};
    bool is_aside = fact.job.kind == NOUN_BUILT_IN_JOB;
    offer(teller, is_aside ? WEIGHT_ASIDE : WEIGHT_CONSEQUENCE,
          is_aside ? (Fact){.kind = FACT_BUILT_IN_QUEUES} : fact);
}

/* Those that it wakes are told here, and not again for their own records. */
static void offer_waking(Teller *teller, const Record *settled) {
    StepValues *values = teller->values;
    size_t count = history_count(values->history, TOPIC_WAITERS, settled->id, values->reader.point);
    MomentJob job = {0};
    for (size_t i = count; i-- > 0;) {
        job.id = stored_record(history_nth(values->history, TOPIC_WAITERS, settled->id, i))->id;
        is_first_telling(teller, job.id);
    }
    if (count == 1) {
        job = step_values_find_job(values, job.id);
        Noun waiter =
            job.kind == JOB_AWAIT ? noun_of_callback(values, &job) : noun_of_job(values, &job);
        offer(teller, WEIGHT_CONSEQUENCE,
              (Fact){callback_of(teller, job.id)->flags & CALLBACK_SKIPPED ? FACT_WAKES_TO_SKIP
                                                                           : FACT_WAKES,
                     .job = waiter});
    } else if (count > 1) {
        offer(teller, WEIGHT_CONSEQUENCE, (Fact){FACT_WAKES_MANY, .count = (int64_t)count});
    } else if (step_values_promise(values, (PromiseId)settled->id)->is_unhandled) {
        offer(teller, WEIGHT_CONSEQUENCE, (Fact){.kind = FACT_IS_UNHANDLED});
    }
}

static Noun input_of(const StepValues *values, PromiseId combiner, size_t number) {
    const Stored *input = history_nth(values->history, TOPIC_INPUTS, combiner, number);
    return noun_in_list(values, input ? stored_record(input)->reaction.awaited : 0);
}

static Fact fact_of_combiner(const StepValues *values, const Record *made, Fact fact) {
    /* The engine does not tell the four apart, and any of them may be said to wait. */
    const char *maker = stored_string(history_nth(values->history, TOPIC_PROMISE, made->id, 0), 0);
    bool takes_first = g_str_has_suffix(maker, ".race") || g_str_has_suffix(maker, ".any");
    fact.other = input_of(values, (PromiseId)made->id, 0);
    fact.another = input_of(values, (PromiseId)made->id, 1);
    fact.count = made->promise.total;
    if (fact.count == 2 && fact.other.kind && fact.another.kind)
        fact.kind = takes_first ? FACT_WATCHES_TWO : FACT_COMBINES_TWO;
    else
        fact.kind = takes_first ? FACT_WATCHES : FACT_COMBINES;
    return fact;
}

/* A new promise is recorded only after an await of it, but is told before. */
static void offer_new_promise(Teller *teller, int weight, Fact fact) {
    GArray *facts = teller->facts;
    offer(teller, weight, fact);
    Fact *last = &g_array_index(facts, Fact, facts->len - 1);
    FactKind before = facts->len > 1 ? last[-1].kind : FACT_NONE;
    if (before == FACT_AWAIT_WAITS || before == FACT_AWAIT_HAS_VALUE ||
        before == FACT_AWAIT_HAS_ERROR) {
        fact = *last;
        *last = last[-1];
        last[-1] = fact;
    }
}

static void offer_made(Teller *teller, const Stored *stored, Fact fact) {
    static const FactKind kinds[] = {[PROMISE_PENDING] = FACT_MAKES_PENDING,
                                     [PROMISE_FULFILLED] = FACT_MAKES_FULFILLED,
                                     [PROMISE_REJECTED] = FACT_MAKES_REJECTED};
    const Record *record = stored_record(stored);
    if (record->promise.total) {
        offer_new_promise(teller, WEIGHT_CAUSE, fact_of_combiner(teller->values, record, fact));
        return;
    }
    /* Every `then` makes one, and to say so each time would bury the rest. */
    const Stored *reaction = effects_find(teller->effects, RECORD_QUEUED, JOB_THEN);
    bool is_of_then =
        reaction && callback_of(teller, stored_record(reaction)->id)->reaction.result == record->id;
    bool is_nameless =
        stored_record(step_values_naming(teller->values, (PromiseId)record->id))->flags &
        PROMISE_NAMELESS;
    if (record->call || (is_of_then && is_nameless))
        return;
    if (is_nameless)
        fact.promise = (Noun){.kind = NOUN_A_PROMISE};
    fact.kind = kinds[record->promise.state];
    offer_new_promise(teller, WEIGHT_NEW_PROMISE, fact);
    if (record->promise.state == PROMISE_REJECTED)
        offer_waking(teller, record);
}

static void offer_promise(Teller *teller, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (!step_values_promise(teller->values, (PromiseId)record->id))
        return;
    bool is_told = record->id == teller->told;
    Fact fact = {.promise =
                     noun_of_promise(teller->values, (PromiseId)record->id, NOUN_THE_PROMISE),
                 .value = value_of(teller->values, stored, 2)};
    if (record->kind == PROMISE_MADE) {
        offer_made(teller, stored, fact);
    } else if (record->kind == PROMISE_SETTLED) {
        fact.kind = record->promise.state == PROMISE_REJECTED ? FACT_REJECTS : FACT_FULFILS;
        if (!is_told)
            offer(teller, WEIGHT_CAUSE, fact);
        offer_waking(teller, record);
    } else if (record->kind == PROMISE_FOLLOWS) {
        fact.kind =
            record->promise.follows ? FACT_RESOLVES_WITH_PROMISE : FACT_RESOLVES_WITH_THENABLE;
        if (!is_told)
            offer(teller, WEIGHT_CAUSE, fact);
        if (record->promise.follows)
            offer(teller, WEIGHT_CONSEQUENCE, (Fact){.kind = FACT_FOLLOWING_COSTS});
    } else if (record->kind == PROMISE_UNMOVED) {
        static const FactKind kinds[] = {[PROMISE_PENDING] = FACT_STAYS_FOLLOWING,
                                         [PROMISE_FULFILLED] = FACT_STAYS_FULFILLED,
                                         [PROMISE_REJECTED] = FACT_STAYS_REJECTED};
        fact.kind = kinds[record->promise.state];
        offer(teller, WEIGHT_CAUSE, fact);
    }
}

static bool is_promise_text(const char *text) {
    return g_str_has_prefix(text, "Promise {");
}

static void offer_variable(Teller *teller, const char *name, const char *text, bool is_function) {
    /* A promise that is made and named in one step has its name in that sentence. */
    if (!text ||
        (is_promise_text(text) && effects_find(teller->effects, RECORD_PROMISE, PROMISE_MADE)))
        return;
    for (guint i = 0; i < teller->facts->len; i++)
        if (g_strcmp0(g_array_index(teller->facts, Fact, i).name, name) == 0)
            return;
    FactKind kind = is_promise_text(text) ? FACT_SETS_PROMISE : FACT_SETS;
    if (is_function)
        kind = g_str_has_prefix(text, "[class ") ? FACT_SETS_CLASS : FACT_SETS_FUNCTION;
    offer(teller, WEIGHT_VALUE, (Fact){kind, .name = name, .value = text});
}

/* A loop may change it many times in one step. */
static void offer_latest_value(Teller *teller, const Record *changed) {
    const StepValues *values = teller->values;
    const Stored *latest =
        history_at(values->history, TOPIC_VARIABLE, changed->id, values->reader.point);
    if (latest)
        offer_variable(teller, latest->data, value_of(values, latest, 1),
                       value_is_function(stored_string(latest, 1)));
}

/* By the variable through which the statement has reached it. */
static void offer_object(Teller *teller) {
    const Variable *used = NULL;
    for (size_t i = 0, count = step_values_used(teller->values, &used); i < count; i++)
        if (used[i].is_changed && used[i].value.text && !is_promise_text(used[i].value.text))
            offer_variable(teller, used[i].name, value_briefly(teller->values, used[i].value),
                           used[i].is_function);
}

static void offer_outcome(Teller *teller, const Stored *stored) {
    const Stored *statement = steps_statement(teller->values->steps, teller->values->row->code);
    CodeKind code = statement ? stored_record(statement)->kind : CODE_IF;
    bool passes = stored_record(stored)->kind == OUTCOME_TRUE;
    Fact fact = {passes ? FACT_IF_PASSES : FACT_IF_FAILS, .text = stored_string(statement, 0)};
    if (stored_record(stored)->kind == OUTCOME_THROWS)
        fact = (Fact){FACT_THROWS, .value = value_of(teller->values, stored, 0)};
    else if (code == CODE_WHILE)
        fact.kind = passes ? FACT_LOOP_GOES_ROUND : FACT_LOOP_ENDS;
    else if (code == CODE_NEXT_ITEM)
        fact.kind = passes ? FACT_TAKES_ITEM : FACT_HAS_NO_ITEM;
    if (teller->values->row->step.type == STEP_TYPE_LOOP && fact.kind != FACT_THROWS)
        return;
    offer(teller, WEIGHT_CAUSE, fact);
}

static FactKind output_fact(const Record *record) {
    if (record->type == RECORD_CONSOLE)
        return record->flags & CONSOLE_TO_STDERR ? FACT_PRINTS_TO_STDERR : FACT_PRINTS;
    return record->kind == PROBLEM_WARNING ? FACT_WARNING : FACT_UNCAUGHT;
}

static void offer_change_of_job(Teller *teller, const Record *record) {
    MomentJob job = step_values_find_job(teller->values, record->id);
    offer(teller, WEIGHT_LOOP,
          (Fact){record->type == RECORD_RANK ? FACT_CHANGES_PRIORITY : FACT_CANCELS,
                 .job = noun_of_job(teller->values, &job)});
}

static void offer_effect(Teller *teller, const Stored *stored) {
    static const FactKind folds[] = {[FOLD_JOBS] = FACT_FOLDS_JOBS,
                                     [FOLD_WRITES] = FACT_FOLDS_WRITES,
                                     [FOLD_CONSOLE] = FACT_FOLDS_LINES};
    const Record *record = stored_record(stored);
    RecordType type = record->type;
    if (type == RECORD_QUEUED)
        offer_registration(teller, record);
    else if (type == RECORD_READY)
        offer_ready(teller, record);
    else if (type == RECORD_RANK || type == RECORD_CANCELLED)
        offer_change_of_job(teller, record);
    else if (type == RECORD_PROMISE)
        offer_promise(teller, stored);
    else if (type == RECORD_VARIABLE)
        offer_latest_value(teller, record);
    else if (type == RECORD_OBJECT)
        offer_object(teller);
    else if (type == RECORD_OUTCOME)
        offer_outcome(teller, stored);
    else if (type == RECORD_BEGIN)
        offer(teller, WEIGHT_LOOP, (Fact){.kind = FACT_FORCES_LAYOUT});
    else if (type == RECORD_WRITE && teller->effects->writes <= TOLD_APART)
        offer(teller, WEIGHT_LOOP,
              (Fact){FACT_WRITES, .name = stored->data, .text = stored_string(stored, 1)});
    else if (type == RECORD_DIALOG)
        offer(teller, WEIGHT_CAUSE, (Fact){FACT_OPENS_DIALOG, .text = stored->data});
    else if (type == RECORD_FOLD)
        offer(teller, WEIGHT_CONSEQUENCE, (Fact){folds[record->fold], .count = record->count});
    else if (type == RECORD_SERVER || type == RECORD_REQUEST)
        offer(teller, WEIGHT_CAUSE, fact_of_server(teller->values, record));
    else if (type == RECORD_RACE)
        offer(teller, WEIGHT_CAUSE, (Fact){.kind = FACT_RACE});
    else if (type == RECORD_CONSOLE || type == RECORD_PROBLEM)
        offer(teller, WEIGHT_OUTPUT, (Fact){output_fact(record), .text = stored->data});
}

/* Facts that the user's own registrations have given. */
static size_t count_registrations(const Teller *teller, guint from) {
    size_t count = 0;
    for (guint i = from; i < teller->facts->len; i++)
        count += g_array_index(teller->facts, Fact, i).weight == WEIGHT_LOOP;
    return count;
}

static void offer_all(Teller *teller) {
    const Effects *effects = teller->effects;
    size_t registered = 0;
    for (guint i = 0; i < effects->records->len; i++) {
        const Stored *stored = effects->records->pdata[i];
        guint before = teller->facts->len;
        offer_effect(teller, stored);
        registered +=
            stored_record(stored)->type == RECORD_QUEUED ? count_registrations(teller, before) : 0;
    }
    /* Untraced code can register more than the trace has room for. */
    bool is_exact = teller->values->row->since == NEVER;
    if (registered > TOLD_APART)
        offer(teller, WEIGHT_SUM,
              (Fact){is_exact ? FACT_REGISTERS_MANY : FACT_REGISTERS_AT_LEAST,
                     .count = effects->queued});
    if (effects->writes > TOLD_APART)
        offer(teller, WEIGHT_SUM, (Fact){FACT_WRITES_MANY, .count = effects->writes});
}

void tell_effects(Facts *facts, StepValues *values, const Effects *effects, Noun who,
                  PromiseId told) {
    g_autoptr(GArray) offered = g_array_new(FALSE, FALSE, sizeof(Fact));
    g_autoptr(GHashTable) jobs = g_hash_table_new(NULL, NULL);
    offer_all(&(Teller){values, effects, who, told, offered, jobs});
    /* The lightest go first, and of those the latest. An aside is told only for want of anything
     * else. */
    size_t room = FACTS_TOLD - facts->count;
    for (int weight = WEIGHT_ASIDE; weight <= WEIGHT_OUTPUT; weight++)
        for (guint i = offered->len; i-- > 0;)
            if (g_array_index(offered, Fact, i).weight == weight &&
                offered->len > (weight == WEIGHT_ASIDE ? room == FACTS_TOLD : room))
                g_array_remove_index(offered, i);
    for (guint i = 0; i < offered->len; i++)
        tell(facts, g_array_index(offered, Fact, i));
}
