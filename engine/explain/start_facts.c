/* Why a callback starts now, and what a promise job does that calls none of the user's functions.
   Every reason is read from the trace, so it holds for any program. */
#include "engine/explain/facts.h"

#include <string.h>

typedef struct {
    Facts *facts;
    StepValues *values;
    const Effects *effects;
    const ThreadMoment *thread;
    const RunInfo *run;
    PromiseId told; /* whose settling a fact has told of */
} Start;

static const MomentJob *first_in(const Start *start, QueueKind kind) {
    const MomentQueue *queue = &start->values->moment->queues[kind];
    return queue->count ? &queue->jobs[0] : NULL;
}

/* The job that the draining of one queue keeps waiting. */
static const MomentJob *first_held_up(const Start *start, QueueKind other_drained) {
    const MomentJob *job = first_in(start, other_drained);
    if (job || start->values->moment->node_phase == NODE_PHASE_EXIT)
        return job; /* on the way out, a task's turn may never come */
    job = first_in(start, QUEUE_INPUT);
    return job ? job : first_in(start, QUEUE_TASKS);
}

static bool has_own_code(const Start *start) {
    return start->thread->stack_count > 0 || !start->run->trace_lines;
}

static Noun called(const Start *start, const MomentJob *job) {
    if (start->thread->stack_count && start->run->trace_lines)
        return noun_of_call(start->values, start->values->row->call, &start->thread->stack[0]);
    return noun_of_callback(start->values, job);
}

/* The job's own promise, if this step settles it. */
static const StepPromise *settled_result(Start *start, const StepJob *job) {
    const StepPromise *result = step_values_promise(start->values, job->result);
    if (!result || !result->is_changed || result->state == PROMISE_PENDING)
        return NULL;
    start->told = result->id;
    return result;
}

static void tell_skip(Start *start, const StepJob *job, const MomentJob *running) {
    tell(start->facts, (Fact){job->is_rejected ? FACT_SKIPS_FOR_REJECTION : FACT_SKIPS_FOR_VALUE,
                              .job = noun_of_job(start->values, running)});
    tell(start->facts,
         (Fact){job->is_rejected ? FACT_PASSES_REJECTION : FACT_PASSES_VALUE, .value = job->value});
}

static void tell_following(Start *start, const StepJob *job, const MomentJob *running,
                           CallbackKind kind) {
    Fact fact = {FACT_FOLLOW_ASKS,
                 .promise = noun_of_promise(start->values, job->result, NOUN_THE_PROMISE),
                 .other = noun_of_promise(start->values, job->awaited, NOUN_OTHER_PROMISE),
                 .value = job->value};
    if (has_own_code(start)) {
        fact.kind = FACT_FOLLOW_CALLS_THEN;
        fact.call = called(start, running);
    } else if (!job->result) {
        fact.kind = FACT_FOLLOWS_INSIDE;
    } else if (kind == CALLBACK_FORWARD) {
        settled_result(start, job);
        fact.kind = job->is_rejected ? FACT_FOLLOW_REJECTS : FACT_FOLLOW_FULFILS;
    }
    tell(start->facts, fact);
    if (fact.kind == FACT_FOLLOW_ASKS && start->effects->queued)
        tell(start->facts, (Fact){.kind = start->effects->ready ? FACT_FOLLOW_FINDS_SETTLED
                                                                : FACT_FOLLOW_FINDS_PENDING});
}

/* The one input that has not been heard from, if it is listed. */
static Noun last_input(const Start *start, const StepPromise *combiner, JobId running) {
    const History *history = start->values->history;
    const Stored *input;
    for (size_t i = 0; (input = history_nth(history, TOPIC_INPUTS, combiner->id, i)); i++) {
        const Record *record = stored_record(input);
        if (record->id != running &&
            state_pending(store_seek(start->values->steps->trace, start->values->reader.point), 0,
                          record->id))
            return noun_in_list(start->values, record->reaction.awaited);
    }
    return (Noun){0};
}

static void tell_combining(Start *start, const StepJob *job) {
    const StepPromise *combiner = step_values_promise(start->values, job->result);
    Fact fact = {FACT_COMBINER_IGNORES,
                 .promise = noun_of_promise(start->values, job->result, NOUN_THE_PROMISE)};
    if (combiner && settled_result(start, job)) {
        bool is_early = combiner->done < combiner->total;
        fact.kind = combiner->state == PROMISE_FULFILLED
                        ? (is_early ? FACT_COMBINER_FULFILS_EARLY : FACT_COMBINER_FULFILS)
                        : (is_early ? FACT_COMBINER_REJECTS_EARLY : FACT_COMBINER_REJECTS);
    } else if (combiner && combiner->state == PROMISE_PENDING) {
        fact.other = combiner->done + 1 == combiner->total ? last_input(start, combiner, job->id)
                                                           : (Noun){0};
        fact.kind = fact.other.kind ? FACT_COMBINER_WAITS_FOR : FACT_COMBINER_WAITS;
    }
    if (combiner) {
        fact.count = combiner->done;
        fact.total = combiner->total;
        fact.more = combiner->total - combiner->done;
        fact.value = value_briefly(start->values, combiner->value);
    }
    tell(start->facts, fact);
}

static void tell_built_in(Start *start, const MomentJob *job) {
    FactKind kind = *job->name       ? FACT_BUILT_IN_WORKS
                    : job->site.line ? FACT_SOME_BUILT_IN_WORKS
                                     : FACT_HOST_WORKS;
    tell(start->facts, (Fact){job->kind == JOB_ADOPT ? FACT_FOLLOWS_INSIDE : kind,
                              .name = job->name, .line = job->site});
}

static void tell_users_microtask(Start *start, const MomentJob *running, const StepJob *job,
                                 CallbackKind kind) {
    Site at = start->values->row->step.site;
    Fact fact = {FACT_MICROTASK_STARTS,
                 .job = noun_of_job(start->values, running),
                 .call = called(start, running),
                 .word = job->word,
                 .value = job->value,
                 .line = at.line ? at : running->site};
    /* An async generator also awaits at a yield or a return, and has no promise of its own. */
    bool is_generator =
        start->values->has_values && fact.call.kind == NOUN_CODE &&
        !history_last(start->values->history, TOPIC_OWN_PROMISE, start->values->row->call);
    if (running->kind == JOB_AWAIT && fact.line.line && is_generator && !job->is_rejected) {
        fact.kind = FACT_GENERATOR_RESUMES;
    } else if (running->kind == JOB_AWAIT && fact.line.line) {
        fact.kind = !job->value        ? FACT_RESUMES
                    : job->is_rejected ? FACT_RESUMES_REJECTED
                                       : FACT_RESUMES_WITH;
    } else if (job->value && kind != CALLBACK_FINALLY) {
        fact.kind = FACT_HANDLER_STARTS;
        fact.job = noun_of_callback(start->values, running);
    } else if ((running->kind == JOB_MUTATION || kind == CALLBACK_BUILT_IN) &&
               start->thread->stack_count) {
        /* An observer's job is named after its callback, which need not be named twice. */
        if (kind == CALLBACK_BUILT_IN || strcmp(running->name, start->thread->stack[0].name) != 0)
            fact.kind = FACT_MICROTASK_CALLS;
    } else if (running->kind == JOB_MICROTASK) {
        fact.job = noun_of_callback(start->values, running);
    }
    tell(start->facts, fact);
}

static void tell_microtask(Start *start, const MomentJob *running) {
    const Stored *callback = step_values_callback(start->values, running->id);
    StepJob brief = *step_values_job(start->values, running);
    brief.value = value_of(start->values, callback, 1);
    const StepJob *job = &brief;
    CallbackKind kind = callback ? stored_record(callback)->kind : CALLBACK_PLAIN;
    /* A handler may be a built-in too, as in `.then(console.log)`. */
    bool is_users = has_own_code(start) || (callback && kind != CALLBACK_BUILT_IN);
    if (callback && stored_record(callback)->flags & CALLBACK_SKIPPED)
        tell_skip(start, job, running);
    else if (kind == CALLBACK_ADOPT || kind == CALLBACK_FORWARD)
        tell_following(start, job, running, kind);
    else if (kind == CALLBACK_COMBINE)
        tell_combining(start, job);
    else if (!is_users && step_values_is_packages(start->values, running->id))
        tell(start->facts, (Fact){.kind = FACT_PACKAGE_WORKS});
    else if (!is_users)
        tell_built_in(start, running);
    else
        tell_users_microtask(start, running, job, kind);
}

void tell_why_render(Facts *facts, Choice choice) {
    tell(facts, (Fact){.kind = choice == CHOICE_AFTER_INPUT ? FACT_FRAME_AFTER_INPUT
                               : choice == CHOICE_STARVED   ? FACT_FRAME_IS_OVERDUE
                                                            : FACT_FRAME_IS_DUE});
}

static FactKind why_task(const Start *start, const MomentJob *task) {
    if (start->run->host == HOST_NODE && start->values->moment->node_phase == NODE_PHASE_EXIT)
        return FACT_EXIT_STARTS;
    if (start->run->host == HOST_NODE)
        return start->values->row->overtakes ? FACT_PHASE_OVERTAKES : FACT_PHASE_STARTS;
    if (task->choice == CHOICE_INPUT)
        return FACT_INPUT_STARTS;
    if (task->choice == CHOICE_IDLE)
        return FACT_IDLE_STARTS;
    if (task->choice == CHOICE_PRIORITY)
        return FACT_URGENT_TASK_STARTS;
    /* A beginner may not have met a microtask yet. */
    return start->thread->jobs_run[GROUP_MICROTASK] ? FACT_TASK_STARTS : FACT_PLAIN_TASK_STARTS;
}

static bool starts_script(const Start *start, const MomentJob *job) {
    const ThreadMoment *thread = start->thread;
    if (thread->stack_count && start->run->trace_lines)
        return thread->stack_count == 1 && strcmp(thread->stack[0].name, TOP_LEVEL_NAME) == 0 &&
               job->kind != JOB_AWAIT;
    return job->kind == JOB_SCRIPT && start->run->host == HOST_NODE;
}

/* A callback that the job which was already running calls. */
static void tell_nested(Start *start, const MomentJob *job, const MomentJob *parent) {
    Fact fact = {FACT_TASK_GOES_ON, .call = called(start, job)};
    if (start->thread->stack_count > 1) {
        fact.kind = FACT_LISTENER_STARTS;
        fact.who = noun_of_line(start->thread->stack[1].site);
    } else if (parent->kind == JOB_TICK) {
        fact.kind = FACT_TICK_GOES_ON;
    } else if (job_group(parent->kind) == GROUP_MICROTASK) {
        fact.kind = FACT_MICROTASK_GOES_ON;
    } else if (parent->kind == JOB_INPUT || parent->kind == JOB_EVENT) {
        fact.kind = FACT_EVENT_GOES_ON;
        fact.job = noun_of_job(start->values, parent);
    }
    tell(start->facts, fact);
}

/* The job's own function is stepped over, and has called one of the user's. */
static bool calls_through_others(const Start *start, const MomentJob *job) {
    return start->run->trace_lines && start->thread->stack_count && *job->name &&
           !job_kinds[job->kind].is_named_by_host &&
           strcmp(start->thread->stack[0].name, job->name) != 0;
}

static void tell_task(Start *start, const MomentJob *task, const MomentJob *innermost) {
    Fact socket = fact_of_socket_task(start->values, task);
    if (socket.kind) {
        tell(start->facts, socket);
        if (start->thread->stack_count && !start->values->row->step.output)
            tell(start->facts, (Fact){FACT_TASK_CALLS, .call = called(start, innermost)});
        else if (socket.kind == FACT_ACCEPTS_REQUEST)
            tell(start->facts, (Fact){.kind = FACT_READS_LATER});
        return;
    }
    tell(start->facts, (Fact){why_task(start, task), .job = noun_of_job(start->values, task),
                              .word = node_phase_names[start->values->moment->node_phase]});
    bool has_listener = innermost != task && (task->kind == JOB_INPUT || task->kind == JOB_EVENT ||
                                              strcmp(innermost->name, task->name) != 0);
    if ((has_listener || calls_through_others(start, innermost)) &&
        !start->values->row->step.output)
        tell(start->facts, (Fact){FACT_TASK_CALLS, .call = called(start, innermost)});
}

static void tell_tick(Start *start, const MomentJob *tick) {
    Noun noun = noun_of_callback(start->values, tick);
    tell(start->facts, (Fact){FACT_TICK_STARTS, .job = noun});
    if (noun.kind == NOUN_OWN_TICK && start->thread->stack_count &&
        !start->values->row->step.output)
        tell(start->facts, (Fact){FACT_TASK_CALLS, .call = called(start, tick)});
}

/* Whether the last job of this kind began in the same render step. */
static bool follows_its_like(const Start *start, JobKind kind) {
    const Steps *steps = start->values->steps;
    size_t seen = 0;
    const Stored *stored;
    for (size_t index = start->values->row->step.first + 1;
         seen < 2 && index-- > 0 && (stored = store_find(steps->trace, index));) {
        const Record *record = stored_record(stored);
        if (record->type == RECORD_BEGIN && record->lane == 0 && record->kind == JOB_RENDER)
            break;
        seen += record->type == RECORD_BEGIN && record->lane == 0 && record->kind == kind;
    }
    return seen == 2;
}

static void tell_part_of_frame(Start *start, const MomentJob *part, const MomentJob *innermost,
                               bool begins_frame) {
    static const FactKind calls[JOB_KIND_COUNT] = {
        [JOB_RENDER] = FACT_FRAME_DELIVERS_INPUT,
        [JOB_RESIZE] = FACT_FRAME_FIRES_RESIZE,
        [JOB_SCROLL] = FACT_FRAME_FIRES_SCROLL,
        [JOB_MEDIA_QUERIES] = FACT_FRAME_FIRES_MEDIA,
        [JOB_ANIMATIONS] = FACT_FRAME_FIRES_ANIMATION,
        [JOB_ANIMATION_FRAME] = FACT_FRAME_CALLBACK_STARTS,
        [JOB_RESIZE_OBSERVERS] = FACT_FRAME_REPORTS_SIZES,
        [JOB_RESIZE_LOOP_ERROR] = FACT_FRAME_LEAVES_SIZES};
    Facts *facts = start->facts;
    const StepRow *row = start->values->row;
    const Stored *queued = effects_find(start->effects, RECORD_QUEUED, JOB_INTERSECTION_OBSERVER);
    if (part->kind == JOB_INTERSECTIONS && queued) {
        MomentJob task = step_values_find_job(start->values, stored_record(queued)->id);
        tell(facts, (Fact){.kind = FACT_FRAME_FINDS_INTERSECTIONS});
        tell(facts, (Fact){FACT_INTERSECTIONS_WAIT, .job = noun_of_job(start->values, &task),
                           .queue = noun_of_queue(start->values, task.kind)});
        return;
    }
    bool is_new = row->new_jobs > (innermost != part);
    if (part->kind == JOB_ANIMATIONS && innermost == part) {
        tell(facts, (Fact){.kind = FACT_FRAME_UPDATES_ANIMATIONS});
        return;
    }
    if (begins_frame)
        tell_why_render(facts, start->thread->open[0].choice);
    else if (part->kind == JOB_ANIMATION_FRAME && follows_its_like(start, part->kind))
        tell(facts, (Fact){.kind = FACT_FRAME_HAS_MORE});
    else if (part->kind == JOB_RESIZE_OBSERVERS && is_new && follows_its_like(start, part->kind))
        tell(facts, (Fact){.kind = FACT_FRAME_LAYS_OUT_AGAIN});
    if (calls[part->kind] && (!row->step.output || facts->count == 0))
        tell(facts, (Fact){calls[part->kind], .call = called(start, innermost)});
}

void tell_start(Facts *facts, StepValues *values, const Effects *effects) {
    const ThreadMoment *thread = &values->moment->main;
    Start start = {facts, values, effects, thread, &values->steps->trace->info.run, .told = 0};
    if (thread->open_count == 0) {
        tell(facts, (Fact){.kind = FACT_CALLBACK_STARTS});
        return;
    }
    size_t first_new = thread->open_count - MIN(values->row->new_jobs, thread->open_count);
    size_t owner = thread->open_count - 1;
    while (owner > 0 && job_group(thread->open[owner].kind) == GROUP_NESTED)
        owner--;
    const MomentJob *innermost = &thread->open[thread->open_count - 1];
    const MomentJob *job = &thread->open[owner];
    const MomentJob *held_up = NULL;
    if (starts_script(&start, job)) {
        tell(facts, (Fact){FACT_SCRIPT_STARTS,
                           .call = noun_of_call(values, 0,
                                                &(Call){values->row->step.site, TOP_LEVEL_NAME})});
    } else if (owner < first_new &&
               (job_group(job->kind) != GROUP_RENDER || thread->stack_count > 1)) {
        tell_nested(&start, innermost, job);
    } else if (job->kind == JOB_SCRIPT && innermost == job) {
        tell(facts, (Fact){.kind = FACT_TURNS_TO_SCRIPT});
    } else if (job->kind == JOB_RELOAD && innermost == job) {
        tell(facts, (Fact){.kind = FACT_RELOADS});
    } else if (job->kind == JOB_TICK) {
        tell_tick(&start, job);
        held_up = first_held_up(&start, QUEUE_MICROTASKS);
    } else if (job_group(job->kind) == GROUP_MICROTASK) {
        tell_microtask(&start, job);
        held_up = has_own_code(&start) ? first_held_up(&start, QUEUE_TICKS) : NULL;
    } else if (job_group(job->kind) == GROUP_RENDER) {
        tell_part_of_frame(&start, job, innermost, first_new == 0);
    } else {
        tell_task(&start, job, innermost);
    }
    tell_effects(facts, values, effects, (Noun){.kind = NOUN_IT}, start.told);
    if (held_up)
        tell(facts, (Fact){job->kind == JOB_TICK ? FACT_WAITS_FOR_TICKS : FACT_WAITS_FOR_MICROTASKS,
                           .job = noun_of_job(values, held_up)});
}
