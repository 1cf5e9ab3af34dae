/* The facts of each type of step. */
#include "engine/explain/facts.h"

#include <string.h>

static const Stored *related_record(const StepValues *values) {
    return values->row->related ? store_find(values->steps->trace, values->row->related - 1) : NULL;
}

/* The function that a step calls or leaves. Untraced code was last seen anywhere inside its own. */
static Noun related_call(const StepValues *values) {
    const Stored *stored = related_record(values);
    Call calls[STACK_MAX_CALLS];
    size_t count = stored ? record_stack(stored_record(stored), stored->data, calls) : 0;
    if (count == 0)
        return (Noun){.kind = NOUN_THE_CALLBACK};
    const StepRow *row = values->row;
    Call call = calls[row->step.type == STEP_TYPE_FINISH ? count - 1 : 0];
    /* After an inner call has left, the stack of that record is what remains. */
    return noun_of_call(values, row->leaves ? row->call : stored_record(stored)->id, &call);
}

/* What a line may yet queue, or where it will go next, is not known while it is still running. */
static Fact what_it_begins(const StepValues *values) {
    const Stored *code = history_last(values->history, TOPIC_CODE, values->row->code);
    CodeKind kind = code ? stored_record(code)->kind : CODE_EVALUATE;
    return (Fact){kind == CODE_CALL     ? FACT_BEGINS_CALL
                  : kind == CODE_ASSIGN ? FACT_BEGINS_ASSIGNMENT
                                        : FACT_BEGINS_LINE,
                  noun_of_line(values->row->step.site), .text = stored_string(code, 0)};
}

/* For a line with no effect to tell of. */
static Fact what_it_runs(StepValues *values) {
    static const FactKind kinds[CODE_FUNCTION + 1] = {
        [CODE_ASSIGN] = FACT_ASSIGNS,     [CODE_IF] = FACT_TESTS,
        [CODE_WHILE] = FACT_TESTS,        [CODE_NEXT_ITEM] = FACT_ASKS_FOR_ITEM,
        [CODE_SWITCH] = FACT_SWITCHES,    [CODE_BREAK] = FACT_BREAKS,
        [CODE_CONTINUE] = FACT_CONTINUES, [CODE_RETURN] = FACT_RETURN_WAITS,
        [CODE_CALL] = FACT_CALLS_BUILT_IN};
    const Stored *code = steps_statement(values->steps, values->row->code);
    if (code && !kinds[stored_record(code)->kind])
        code = history_last(values->history, TOPIC_CODE, values->row->code);
    FactKind kind = code ? kinds[stored_record(code)->kind] : FACT_NONE;
    const Variable *used = NULL;
    for (size_t i = kind == FACT_ASSIGNS ? step_values_used(values, &used) : 0; i-- > 0;)
        if (used[i].value.text && strcmp(used[i].name, code->data) == 0)
            return (Fact){FACT_STAYS, .name = used[i].name,
                          .value = value_briefly(values, used[i].value)};
    return (Fact){kind ? kind : FACT_QUEUES_NOTHING, noun_of_line(values->row->step.site),
                  .text = stored_string(code, 0)};
}

static void tell_line(Facts *facts, StepValues *values, const Effects *effects) {
    const Stored *statement = steps_statement(values->steps, values->row->code);
    const Stored *callee = related_record(values);
    Noun who = noun_of_line(values->row->step.site);
    if (statement && stored_record(statement)->kind == CODE_CATCH)
        tell(facts, (Fact){.kind = FACT_CATCHES});
    /* The call comes last, and keeps room for itself. */
    Facts before = *facts;
    before.count += callee != NULL;
    size_t kept = before.count;
    tell_effects(&before, values, effects, who, 0);
    for (size_t i = kept; i < before.count; i++)
        tell(facts, before.list[i]);
    if (callee) {
        FactKind kind = stored_record(callee)->kind == STEP_RESUME ? FACT_CALLS_ON : FACT_CALLS;
        if (kind == FACT_CALLS && facts->count && facts->list[0].kind == FACT_MAKES_PENDING)
            kind = FACT_CALLS_EXECUTOR;
        tell(facts, (Fact){kind, facts->count ? (Noun){.kind = NOUN_IT} : who,
                           .call = related_call(values)});
    }
    if (facts->count == 0)
        tell(facts, values->row->is_finished ? what_it_runs(values) : what_it_begins(values));
}

static void tell_loop(Facts *facts, StepValues *values, const Effects *effects) {
    const StepRow *row = values->row;
    bool is_untraced = row->since != NEVER;
    if (is_untraced)
        tell(facts, (Fact){FACT_RUNS_UNTRACED, .duration = row->until - row->since});
    else if (row->step.output)
        tell(facts, (Fact){.kind = FACT_LOOP_GOES_ON});
    else if (row->lines[0] == row->lines[1])
        tell(facts, (Fact){FACT_LINE_REPEATS, .line = row->step.site});
    else
        tell(facts, (Fact){FACT_LINES_REPEAT, .count = row->lines[0], .total = row->lines[1]});
    tell_effects(facts, values, effects,
                 row->step.output ? noun_of_line(row->step.site) : (Noun){.kind = NOUN_THE_CODE},
                 0);
}

/* The record of the promise that a function's end settles or resolves: an async function's own, or
   that of the `then` which has called it. */
static const Stored *result_of_leaving(StepValues *values, const Effects *effects) {
    const Stored *callback = step_values_callback(values, values->row->step.job);
    PromiseId result = callback && values->row->step.type == STEP_TYPE_FINISH
                           ? stored_record(callback)->reaction.result
                           : 0;
    for (guint i = 0; i < effects->records->len; i++) {
        const Record *record = stored_record(effects->records->pdata[i]);
        if (record->type == RECORD_PROMISE &&
            (record->kind == PROMISE_SETTLED || record->kind == PROMISE_FOLLOWS) &&
            (record->id == result || (record->call && record->call == values->row->call)))
            return effects->records->pdata[i];
    }
    return NULL;
}

static bool is_end_of_finally(const StepValues *values) {
    const Stored *callback = step_values_callback(values, values->row->step.job);
    return callback && stored_record(callback)->kind == CALLBACK_FINALLY &&
           values->row->step.type == STEP_TYPE_FINISH;
}

static FactKind how_it_settles(const StepValues *values, const Record *promise, bool has_return) {
    if (promise->kind == PROMISE_FOLLOWS)
        return is_end_of_finally(values)  ? FACT_FINALLY_ENDS
               : promise->promise.follows ? FACT_RETURNS_PROMISE
                                          : FACT_RETURNS_THENABLE;
    if (promise->promise.state == PROMISE_REJECTED)
        return FACT_FAILS_AND_REJECTS;
    return has_return ? FACT_RETURNS_AND_FULFILS : FACT_ENDS_AND_FULFILS;
}

static FactKind how_it_leaves(const StepRow *row, const Stored *outcome, bool has_return) {
    OutcomeKind kind = outcome ? stored_record(outcome)->kind : OUTCOME_RETURNS;
    if (row->leaves == STEP_PAUSE)
        return kind == OUTCOME_YIELDS ? FACT_YIELDS : FACT_PAUSES;
    if (row->leaves == STEP_THROW)
        return outcome ? FACT_FAILS_WITH : FACT_FAILS;
    if (kind == OUTCOME_UNSTARTED)
        return FACT_HANDS_BACK_GENERATOR;
    /* Untraced code may only have paused. */
    if (!row->step.site.line)
        return FACT_LEAVES;
    return has_return                           ? FACT_RETURNS
           : row->step.type == STEP_TYPE_FINISH ? FACT_ENDS
                                                : FACT_IS_DONE;
}

static void tell_what_waits(Facts *facts, const Moment *moment) {
    int64_t ticks = moment->queues[QUEUE_TICKS].total;
    int64_t microtasks = moment->queues[QUEUE_MICROTASKS].total;
    Fact fact = {FACT_STACK_IS_EMPTY, .count = ticks ? ticks : microtasks, .more = microtasks};
    if (ticks && microtasks)
        fact.kind =
            microtasks == 1 ? FACT_TICKS_AND_MICROTASK_WAIT : FACT_TICKS_AND_MICROTASKS_WAIT;
    else if (ticks || microtasks)
        fact.kind = ticks ? FACT_TICKS_WAIT : FACT_MICROTASKS_WAIT;
    tell(facts, fact);
}

static void tell_leaving(Facts *facts, StepValues *values, const Effects *effects) {
    const StepRow *row = values->row;
    const Stored *outcome = row->outcome && values->has_values
                                ? store_find(values->steps->trace, row->outcome - 1)
                                : NULL;
    const Stored *result = row->leaves == STEP_PAUSE ? NULL : result_of_leaving(values, effects);
    Fact fact = {.call = related_call(values),
                 .value = value_of(values, outcome, 0),
                 .line = row->step.site};
    bool has_return = fact.value && strcmp(fact.value, "undefined") != 0;
    fact.kind = result ? how_it_settles(values, stored_record(result), has_return)
                       : how_it_leaves(row, outcome, has_return);
    PromiseId promise = result ? (PromiseId)stored_record(result)->id : 0;
    if (result) {
        fact.promise =
            noun_of_promise(values, stored_record(result)->call ? 0 : promise, NOUN_ITS_PROMISE);
        fact.value = value_of(values, result, 2);
    }
    /* That nothing is handed to nobody needs no telling. */
    if (fact.kind == FACT_ENDS_AND_FULFILS &&
        !history_count(values->history, TOPIC_WAITERS, promise, values->reader.point))
        fact.kind = how_it_leaves(row, outcome, false);
    if (fact.kind == FACT_RETURNS && strcmp(fact.value, "Promise { <pending> }") == 0)
        fact.kind = FACT_RETURNS_PENDING;
    tell(facts, fact);
    if (fact.kind != FACT_FINALLY_ENDS || row->step.output)
        tell_effects(facts, values, effects, (Noun){.kind = NOUN_THAT}, promise);
    /* What calls a script is a bundler's loader, which has nothing more to do. */
    bool is_script = fact.call.kind == NOUN_SCRIPT || fact.call.kind == NOUN_NAMED_SCRIPT;
    if (row->returns_to_package && !is_script)
        tell(facts, (Fact){.kind = FACT_PACKAGE_GOES_ON});
    else if (row->step.type == STEP_TYPE_FINISH)
        tell_what_waits(facts, values->moment);
    else if (fact.kind == FACT_PAUSES &&
             history_last(values->history, TOPIC_OWN_PROMISE, row->call))
        tell(facts, (Fact){.kind = FACT_CALLER_GOES_ON});
}

static void tell_paint(Facts *facts, StepValues *values, G_GNUC_UNUSED const Effects *effects) {
    const ThreadMoment *thread = &values->moment->main;
    const Stored *commit = store_find(values->steps->trace, values->row->step.after - 1);
    if (thread->open_count > 0 && values->row->new_jobs >= thread->open_count)
        tell_why_render(facts, thread->open[0].choice);
    else
        tell(facts, (Fact){.kind = FACT_FRAME_CALLBACKS_END});
    tell(facts, (Fact){.kind = commit && stored_record(commit)->size == 0 ? FACT_PAINTS_NOTHING
                                                                          : FACT_PAINTS});
}

static void tell_wait(Facts *facts, StepValues *values, G_GNUC_UNUSED const Effects *effects) {
    static const FactKind sleeps[JOB_KIND_COUNT] = {
        [JOB_RENDER] = FACT_SLEEPS_FOR_FRAME,    [JOB_TIMEOUT] = FACT_SLEEPS_FOR_TIMER,
        [JOB_INTERVAL] = FACT_SLEEPS_FOR_TIMER,  [JOB_INPUT] = FACT_SLEEPS_FOR_INPUT,
        [JOB_MESSAGE] = FACT_SLEEPS_FOR_MESSAGE, [JOB_IO] = FACT_SLEEPS_FOR_WORK,
        [JOB_NETWORK] = FACT_SLEEPS_FOR_NETWORK, [JOB_ACCEPT] = FACT_SLEEPS_FOR_CLIENT,
        [JOB_CONNECT] = FACT_SLEEPS_FOR_NETWORK, [JOB_READ] = FACT_SLEEPS_FOR_NETWORK,
        [JOB_WRITE] = FACT_SLEEPS_FOR_NETWORK};
    const Stored *next = related_record(values);
    FactKind kind = next ? sleeps[stored_record(next)->kind] : FACT_NONE;
    tell(facts,
         (Fact){.kind = values->moment->main.ready > 0 ? FACT_HOLDS_TASKS_BACK : FACT_IS_IDLE});
    tell(facts,
         (Fact){kind ? kind : FACT_SLEEPS, .duration = values->row->until - values->row->since});
}

static FactKind why_ready(const Record *ready, const MomentJob *job) {
    if (job_is_timer(job->kind) || job->kind == JOB_POST_TASK)
        return FACT_DELAY_PASSES;
    if (job->kind == JOB_IDLE)
        return job->due <= ready->time ? FACT_TIMEOUT_PASSES : FACT_IDLE_BEGINS;
    if (job->kind == JOB_MESSAGE)
        return FACT_MESSAGE_ARRIVES;
    if (job->kind == JOB_NETWORK)
        return FACT_REQUEST_ENDS;
    if (job->kind == JOB_ACCEPT || job->kind == JOB_READ)
        return job->kind == JOB_READ ? FACT_BYTES_ARRIVE : FACT_CONNECTION_ARRIVES;
    if (job->kind == JOB_INPUT)
        return FACT_USER_ACTS;
    return job_group(job->kind) == GROUP_MICROTASK ? FACT_PROMISE_SETTLES : FACT_WORK_ENDS;
}

static void tell_arrivals(Facts *facts, StepValues *values, const Effects *effects) {
    const Record *first = stored_record(effects->records->pdata[0]);
    MomentJob job = step_values_find_job(values, first->id);
    tell(facts, (Fact){why_ready(first, &job), .job = noun_of_job(values, &job),
                       .queue = noun_of_queue(values, job.kind)});
    if (effects->ready > 2) {
        tell(facts, (Fact){FACT_SO_DO, .count = effects->ready - 1});
    } else if (effects->ready == 2) {
        job = step_values_find_job(values, stored_record(effects->records->pdata[1])->id);
        tell(facts, (Fact){FACT_SO_DOES, .job = noun_of_job(values, &job)});
    }
}

static void tell_host_events(Facts *facts, StepValues *values, const Effects *effects) {
    const Stored *begin = related_record(values);
    const Record *first = effects->records->len ? stored_record(effects->records->pdata[0]) : NULL;
    if (begin) {
        const Record *record = stored_record(begin);
        MomentJob job = {record->id, begin->data, record->site, .kind = record->kind};
        tell(facts, (Fact){FACT_IS_FIRST, .job = noun_of_job(values, &job),
                           .queue = noun_of_queue(values, job.kind)});
    } else if (first && effects->ready >= effects->records->len) {
        tell_arrivals(facts, values, effects);
    } else {
        Noun who = {.kind = values->steps->trace->info.run.host == HOST_NODE ? NOUN_THE_LOOP
                                                                             : NOUN_THE_BROWSER};
        if (values->row->step.output)
            who.kind = first && first->lane ? NOUN_WORKER : NOUN_THE_PAGE;
        tell_effects(facts, values, effects, who, 0);
        if (facts->count == 0)
            tell(facts, (Fact){FACT_GOES_ON, .who = who});
    }
}

static FactKind why_it_ends(const StepValues *values) {
    const Moment *moment = values->moment;
    const TraceEnd *end = moment->end;
    if (!end || values->steps->hit_limit)
        return FACT_STEP_LIMIT;
    if (end->reason != END_DONE)
        return end->reason == END_TIME      ? FACT_TIME_IS_UP
               : end->reason == END_STOPPED ? FACT_STOPPED
                                            : FACT_CANNOT_GO_ON;
    if (values->steps->trace->info.run.host == HOST_BROWSER)
        return FACT_PROGRAM_IS_DONE;
    bool leaves_work =
        moment->main.open_count > 0 || moment->main.ready > 0 || moment->queues[QUEUE_TIMERS].count;
    if (end->status == 0 && !leaves_work &&
        server_listens(request_log_server(trace_requests(moment->trace), moment->time),
                       moment->time))
        return FACT_STILL_LISTENS;
    if (end->status != 0 || leaves_work)
        return FACT_NODE_EXITS_EARLY;
    /* Anywhere else, process.exit was called or nothing more could arrive. */
    return moment->node_phase == NODE_PHASE_EXIT ? FACT_NODE_EXITS : FACT_RUN_ENDS;
}

static void tell_end(Facts *facts, StepValues *values, G_GNUC_UNUSED const Effects *effects) {
    const TraceEnd *end = values->moment->end;
    FactKind kind = why_it_ends(values);
    tell(facts, (Fact){kind, .count = kind == FACT_STEP_LIMIT ? STEPS_LIMIT : end->status,
                       .duration = values->row->step.time, .text = end ? end->message : ""});
    const StepCall *paused = step_values_paused(values, 0);
    if (paused && paused->paused == PAUSED_AT_AWAIT && end && end->reason == END_DONE)
        tell(facts,
             (Fact){FACT_STILL_PAUSED,
                    .call = noun_of_call(values, paused->id, &(Call){paused->site, paused->name}),
                    .line = paused->site});
}

static void tell_dropped(Facts *facts, const Moment *moment) {
    tell(facts, (Fact){FACT_STEPS_DROPPED, .duration = moment->time});
    if (moment->console_total)
        tell(facts, (Fact){FACT_LINES_DROPPED, .count = moment->console_total});
}

Facts facts_of_step(StepValues *values, const Effects *effects, bool is_dropped) {
    static void (*const tellers[STEP_TYPE_COUNT])(Facts *, StepValues *, const Effects *) = {
        [STEP_TYPE_START] = tell_start,    [STEP_TYPE_LINE] = tell_line,
        [STEP_TYPE_LOOP] = tell_loop,      [STEP_TYPE_LEAVE] = tell_leaving,
        [STEP_TYPE_FINISH] = tell_leaving, [STEP_TYPE_PAINT] = tell_paint,
        [STEP_TYPE_WAIT] = tell_wait,      [STEP_TYPE_HOST] = tell_host_events,
        [STEP_TYPE_END] = tell_end,
    };
    Facts facts = {0};
    if (is_dropped)
        tell_dropped(&facts, values->moment);
    else if (!tell_of_chromium(&facts, values, effects))
        tellers[values->row->step.type](&facts, values, effects);
    return facts;
}
