/* Says what the records of one step did. */
#include "engine/explain/phrase.h"

#include <math.h>
#include <string.h>

static const Pending *pending_before(const Steps *steps, const Stored *stored) {
    return state_pending(store_seek(steps->trace, stored->index), 0, stored_record(stored)->id);
}

/* As opposed to the loop's own doing, between two. */
static bool is_by_a_job(const Steps *steps, const Stored *stored) {
    return stored_record(stored)->lane == 0 &&
           store_seek(steps->trace, stored->index)->threads[0].depth > 0;
}

static bool is_about_the_pages_job(const Steps *steps, const Stored *stored) {
    const Pending *pending =
        stored_record(stored)->lane == 0 ? pending_before(steps, stored) : NULL;
    return pending && job_is_the_pages(pending->kind, stored_record(pending->queued)->site);
}

bool step_effect_is_told(const Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    switch ((RecordType)record->type) {
    case RECORD_QUEUED:
        return is_by_a_job(steps, stored) && record->kind != JOB_INPUT &&
               job_is_the_pages(record->kind, record->site);
    case RECORD_READY:
        return is_about_the_pages_job(steps, stored);
    case RECORD_RANK:
    case RECORD_CANCELLED:
        return is_by_a_job(steps, stored) && is_about_the_pages_job(steps, stored);
    case RECORD_BEGIN:
        return record->kind == JOB_LAYOUT && record->site.line;
    case RECORD_FOLD:
        return record->count > 0;
    case RECORD_WRITE:
        return record->site.line;
    case RECORD_CONSOLE:
    case RECORD_PROBLEM:
    case RECORD_DIALOG:
    case RECORD_RACE:
        return true;
    case RECORD_START:
    case RECORD_SOURCE:
    case RECORD_LOADED:
    case RECORD_LANE:
    case RECORD_END:
    case RECORD_SAMPLE:
    case RECORD_STEP:
    case RECORD_WANT_FRAME:
    case RECORD_COMMIT:
    case RECORD_VSYNC:
    case RECORD_INPUT:
    case RECORD_PHASE:
    case RECORD_WORK:
    case RECORD_EXIT:
        break;
    }
    return false;
}

static Effect describe(const Steps *steps, const Stored *stored) {
    const Record *record = stored_record(stored);
    Effect effect = {stored, .job.name = ""};
    const Pending *pending = pending_before(steps, stored);
    if (record->type == RECORD_QUEUED) {
        effect.job = (MomentJob){record->id,         stored->data,
                                 record->site,       .since = record->time,
                                 .due = record->due, .kind = record->kind};
        effect.is_ready = record->due <= record->time;
        const OpenRecords *running =
            thread_innermost(&store_seek(steps->trace, stored->index)->threads[0]);
        effect.is_link = running && stored_record(running->begin)->kind == JOB_ADOPT;
    } else if (pending) {
        effect.job = pending_describe(pending);
    }
    steps_foresee(steps, &effect.job);
    effect.is_link &= effect.job.kind == JOB_ADOPT;
    return effect;
}

/* A `then` on a settled promise is registered and then made ready, which is one event. */
static bool completes_registration(Effects *effects, const Record *record, const Record *previous) {
    for (size_t i = 0; record->type == RECORD_READY && i < effects->count; i++) {
        Effect *effect = &effects->told[i];
        if (stored_record(effect->stored)->type == RECORD_QUEUED && effect->job.id == record->id)
            return effect->is_ready = true;
    }
    return record->type == RECORD_READY && previous && previous->id == record->id;
}

Effects effects_gather(const Steps *steps, const Step *step) {
    const Trace *trace = steps->trace;
    Effects effects = {0};
    const Record *previous = NULL;
    for (size_t index = MAX(step->first, trace_first(trace)); index < step->after; index++) {
        const Stored *stored = store_find(trace, index);
        const Record *record = stored_record(stored);
        if (!step_effect_is_told(steps, stored) ||
            completes_registration(&effects, record, previous))
            continue;
        previous = record;
        effects.total++;
        effects.queued += record->type == RECORD_QUEUED;
        effects.writes += record->type == RECORD_WRITE ? record->count : 0;
        if (effects.count < CLAUSES_TOLD || index + 1 == step->output)
            effects.told[effects.count++] = describe(steps, stored);
    }
    return effects;
}

static const char *queue_noun(JobKind kind) {
    JobGroup group = job_group(kind);
    return group == GROUP_MICROTASK ? "microtask" : group == GROUP_TICK ? "nextTick" : "task";
}

static void say_joins(Phrase *phrase, const MomentJob *job) {
    say(phrase, "%s", job->kind == JOB_AWAIT ? "the rest of " : "");
    say_job(phrase, job);
    say(phrase, " joins the %s queue", queue_noun(job->kind));
}

static void say_timer(Phrase *phrase, const Effect *effect) {
    bool again = phrase->row->step.type == STEP_TYPE_FINISH;
    say(phrase, "sets %s",
        effect->job.kind == JOB_TIMEOUT ? "a timer"
        : again                         ? "its interval again"
                                        : "an interval");
    if (effect->is_ready) {
        say(phrase, " with no delay, so ");
        say_joins(phrase, &effect->job);
        return;
    }
    say(phrase, ", so ");
    say_job(phrase, &effect->job);
    say(phrase, " falls due in ");
    /* Delays are whole milliseconds, and count from a moment before the record. */
    say_time(phrase, nanos_from_ms(ceil(nanos_to_ms(effect->job.due - effect->job.since))));
}

/* What a script does to register each kind, and what the job waits for if it is not ready. */
static const struct {
    const char *ready, *waiting, *waits_for;
} registrations[JOB_KIND_COUNT] = {
    [JOB_SCRIPT] = {"asks for a script", "asks for a script", "it to load"},
    [JOB_MESSAGE] = {"posts a message"},
    [JOB_POST_TASK] = {"posts a task", "posts a delayed task", "its delay to pass"},
    [JOB_CONTINUATION] = {"yields to the loop"},
    [JOB_IDLE] = {NULL, "asks for idle time", "the loop to have nothing else to do"},
    [JOB_IO] = {"starts an operation", "starts work outside the loop", "it to finish"},
    [JOB_IMMEDIATE] = {NULL, "calls setImmediate", "the check phase"},
    [JOB_CLOSE] = {NULL, "closes a handle", "the close phase"},
    [JOB_THEN] = {"adds a callback to a promise that has settled",
                  "adds a callback to a pending promise", "it to settle"},
    [JOB_AWAIT] = {"awaits something that has settled", "awaits a pending promise", "it to settle"},
    [JOB_ADOPT] = {"resolves one promise with another"},
    [JOB_MICROTASK] = {"calls queueMicrotask"},
    [JOB_MUTATION] = {"changes an observed node"},
    [JOB_TICK] = {"asks for a tick"},
    [JOB_ANIMATION_FRAME] = {NULL, "requests an animation frame", "the next render step"},
};

static void say_queued(Phrase *phrase, const Effect *effect) {
    JobKind kind = effect->job.kind;
    const char *ready = registrations[kind].ready;
    const char *waiting = registrations[kind].waiting;
    if (effect->is_link) {
        say(phrase, effect->is_ready
                        ? "finds the inner promise settled, so a second job joins the microtask "
                          "queue to pass its result on"
                        : "finds the inner promise pending, so the outer one waits for it");
    } else if (job_is_timer(kind)) {
        say_timer(phrase, effect);
    } else if ((kind == JOB_THEN || kind == JOB_AWAIT) && effect->job.due != NEVER) {
        /* Untraced code does not say whether the callback or the settling came first. */
        say(phrase, "leaves a promise settled, so ");
        say_joins(phrase, &effect->job);
    } else if (effect->is_ready && (ready || !waiting)) {
        say(phrase, "%s, so ", ready ? ready : "gives the loop more to do");
        say_joins(phrase, &effect->job);
    } else {
        say(phrase, "%s, so ", waiting ? waiting : "registers a callback");
        say(phrase, "%s", kind == JOB_AWAIT ? "the rest of " : "");
        say_job(phrase, &effect->job);
        say(phrase, " must wait for %s", waiting ? registrations[kind].waits_for : "its turn");
    }
}

static void say_output(Phrase *phrase, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (record->type == RECORD_CONSOLE)
        say(phrase, record->flags & CONSOLE_TO_STDERR ? "prints to stderr " : "prints ");
    else if (record->kind == PROBLEM_WARNING)
        say(phrase, "gets the warning ");
    else
        say(phrase, "leaves an error that nothing catches: ");
    say_quoted(phrase, stored->data);
}

static void say_fold(Phrase *phrase, const Record *record) {
    say(phrase, "goes through ");
    say_count(phrase, record->count,
              record->fold == FOLD_JOBS     ? "more callback"
              : record->fold == FOLD_WRITES ? "more write"
                                            : "more console line");
    say(phrase, ", too fast to record one by one");
}

static void say_effect(Phrase *phrase, const Effect *effect) {
    const Record *record = stored_record(effect->stored);
    switch ((RecordType)record->type) {
    case RECORD_QUEUED:
        say_queued(phrase, effect);
        break;
    case RECORD_READY:
        say(phrase, job_group(record->kind) == GROUP_MICROTASK ? "settles a promise, so "
                                                               : "ends a wait, so ");
        say_joins(phrase, &effect->job);
        break;
    case RECORD_CANCELLED:
        say(phrase, "cancels ");
        say_job_and_kind(phrase, &effect->job);
        say(phrase, ", which leaves the loop");
        break;
    case RECORD_RANK:
        say(phrase, "changes the priority of ");
        say_job(phrase, &effect->job);
        break;
    case RECORD_BEGIN:
        say(phrase, "reads a size or position, which forces a layout at once");
        break;
    case RECORD_WRITE:
        say(phrase, "writes ");
        say_quoted(phrase, stored_string(effect->stored, 1));
        say(phrase, " to ");
        say_name(phrase, effect->stored->data);
        say(phrase, ", which changes the DOM but not yet the screen");
        break;
    case RECORD_DIALOG:
        say(phrase, "opens the dialog ");
        say_quoted(phrase, effect->stored->data);
        say(phrase, ", which holds up the loop until it is answered");
        break;
    case RECORD_FOLD:
        say_fold(phrase, record);
        break;
    case RECORD_RACE:
        say(phrase, "meets a race that real runs settle either way: a 1 ms timer goes before an "
                    "immediate only if that millisecond has passed by the timers phase");
        break;
    case RECORD_CONSOLE:
    case RECORD_PROBLEM:
        say_output(phrase, effect->stored);
        break;
    case RECORD_START:
    case RECORD_SOURCE:
    case RECORD_LOADED:
    case RECORD_LANE:
    case RECORD_END:
    case RECORD_SAMPLE:
    case RECORD_STEP:
    case RECORD_WANT_FRAME:
    case RECORD_COMMIT:
    case RECORD_VSYNC:
    case RECORD_INPUT:
    case RECORD_PHASE:
    case RECORD_WORK:
    case RECORD_EXIT:
        break;
    }
}

/* A loop's many effects are counted, apart from the line that it prints. */
static void say_in_sum(Phrase *phrase, const Effects *effects, const char *lead) {
    const Effect *last = &effects->told[effects->count - 1];
    say(phrase, "%s", lead);
    if (effects->queued) {
        /* Untraced code can register more than the trace has room for. */
        say(phrase, phrase->row->since == NEVER ? "registers " : "registers at least ");
        say_count(phrase, effects->queued, "callback");
    } else if (effects->writes) {
        say(phrase, "writes text ");
        say_count(phrase, effects->writes, "time");
        say(phrase, " with no frame in between");
    } else {
        say_effect(phrase, &effects->told[0]);
        say(phrase, ", among ");
        say_count(phrase, effects->total, "change");
    }
    if (last->stored->index + 1 == phrase->row->step.output) {
        say(phrase, " and ");
        say_output(phrase, last->stored);
    }
}

/* Whether two registrations would get the same words. */
static bool are_alike(const Effect *a, const Effect *b) {
    return stored_record(a->stored)->type == RECORD_QUEUED &&
           stored_record(b->stored)->type == RECORD_QUEUED && a->job.kind == b->job.kind &&
           a->job.due == b->job.due && a->is_ready == b->is_ready &&
           site_equal(a->job.site, b->job.site) && strcmp(a->job.name, b->job.name) == 0;
}

bool say_effects(Phrase *phrase, const char *lead) {
    Effects effects = phrase->effects;
    if (effects.total > CLAUSES_TOLD) {
        say_in_sum(phrase, &effects, lead);
        return true;
    }
    for (size_t i = 0, alike = 0; i < effects.count; i += alike) {
        const Effect *effect = &effects.told[i];
        for (alike = 1; i + alike < effects.count && are_alike(effect, effect + alike);)
            alike++;
        say(phrase, "%s%s", i ? "; then it " : lead,
            alike == 1   ? ""
            : alike == 2 ? "twice "
                         : "three times ");
        say_effect(phrase, effect);
    }
    return effects.count > 0;
}

static const char *why_ready(const Effect *effect) {
    const Record *ready = stored_record(effect->stored);
    JobKind kind = ready->kind;
    if (job_is_timer(kind) || kind == JOB_POST_TASK)
        return "its delay has passed";
    if (kind == JOB_IDLE)
        return effect->job.due <= ready->time ? "its timeout has passed"
                                              : "an idle period has begun";
    if (kind == JOB_INPUT)
        return "the user has acted";
    return job_group(kind) == GROUP_MICROTASK ? "its promise has settled" : "its work is done";
}

static void say_next_in_line(Phrase *phrase, const Stored *begin) {
    const Record *record = stored_record(begin);
    MomentJob job = {.name = begin->data, .site = record->site, .kind = record->kind};
    say_job_and_kind(phrase, &job);
    say(phrase, " is now first in the %s queue", queue_noun(job.kind));
}

void say_host_events(Phrase *phrase) {
    if (phrase->row->related) {
        say_next_in_line(phrase, store_find(phrase->steps->trace, phrase->row->related - 1));
        return;
    }
    Effects effects = phrase->effects;
    const Record *first = effects.count ? stored_record(effects.told[0].stored) : NULL;
    if (!first || first->type != RECORD_READY || phrase->row->step.output) {
        bool node = phrase->steps->trace->info.run.host == HOST_NODE;
        bool by_page = phrase->row->step.output;
        say(phrase, first && first->lane ? "a worker, on a thread of its own,"
                    : by_page            ? "the page"
                    : node               ? "the loop"
                                         : "the browser");
        if (!say_effects(phrase, " "))
            say(phrase, " goes on");
        return;
    }
    say_joins(phrase, &effects.told[0].job);
    say(phrase, " because %s", why_ready(&effects.told[0]));
    if (effects.total > 1) {
        say(phrase, ", and so %s ", effects.total == 2 ? "does" : "do");
        if (effects.total == 2)
            say_job(phrase, &effects.told[1].job);
        else
            say_count(phrase, effects.total - 1, "more callback");
    }
}
