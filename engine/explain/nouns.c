/* What sentences call a line, a call, a job and a promise. */
#include "engine/explain/facts.h"

#include <string.h>

static Noun code_noun(const char *name) {
    return (Noun){NOUN_CODE, .name = name};
}

Noun noun_of_line(Site site) {
    return (Noun){site.line ? NOUN_LINE : NOUN_THE_CALLBACK, .site = site};
}

Noun noun_of_call(const StepValues *values, uint64_t id, const Call *call) {
    if (strcmp(call->name, TOP_LEVEL_NAME) == 0) {
        const TraceSource *source =
            call->site.file != 1 ? trace_source(values->steps->trace, call->site.file) : NULL;
        return (Noun){source ? NOUN_NAMED_SCRIPT : NOUN_SCRIPT,
                      .name = source ? source->name : NULL};
    }
    const char *label = step_values_label(values, id);
    if (label || *call->name)
        return code_noun(label ? label : call->name);
    return (Noun){call->site.line ? NOUN_FUNCTION_AT : NOUN_THE_CALLBACK, .site = call->site};
}

static CallbackKind callback_kind(const StepValues *values, const MomentJob *job) {
    const Stored *callback = step_values_callback(values, job->id);
    return callback ? stored_record(callback)->kind : CALLBACK_PLAIN;
}

Noun noun_of_job(StepValues *values, const MomentJob *job) {
    const StepJob *shown = step_values_job(values, job);
    CallbackKind kind = callback_kind(values, job);
    const char *label = shown->label;
    if (strcmp(job->name, TOP_LEVEL_NAME) == 0 || (job->kind == JOB_SCRIPT && !*label))
        return (Noun){.kind = job->kind == JOB_AWAIT ? NOUN_REST_OF_SCRIPT : NOUN_SCRIPT};
    if (step_values_is_packages(values, job->id))
        return (Noun){.kind = NOUN_PACKAGE_JOB};
    if (kind == CALLBACK_BUILT_IN && job->kind == JOB_TICK)
        return (Noun){NOUN_OWN_TICK, .name = label};
    if (kind == CALLBACK_BUILT_IN || (job->kind == JOB_ADOPT && !*label))
        return (Noun){.kind = NOUN_BUILT_IN_JOB};
    if (!*label)
        return (Noun){job->site.line ? NOUN_CALLBACK_FROM : NOUN_UNKNOWN_CALLBACK,
                      .word = shown->word, .site = job->site};
    if (kind == CALLBACK_COMBINE)
        return noun_of_promise(values, shown->result, NOUN_THE_PROMISE);
    if (kind == CALLBACK_ADOPT || kind == CALLBACK_FORWARD)
        return (Noun){NOUN_JOB_FOR, .name = label};
    if (job->kind == JOB_INPUT || job->kind == JOB_EVENT)
        return (Noun){NOUN_EVENT, .name = label};
    if (job->kind == JOB_RELOAD)
        return (Noun){.kind = NOUN_RELOAD};
    if (job->kind == JOB_SCRIPT)
        return (Noun){NOUN_SCRIPT_TASK, .name = label};
    return (Noun){job->kind == JOB_AWAIT ? NOUN_REST_OF : NOUN_CALLBACK, label,
                  .word = shown->word};
}

Noun noun_of_callback(StepValues *values, const MomentJob *job) {
    Noun noun = noun_of_job(values, job);
    bool is_function = noun.kind == NOUN_REST_OF ||
                       (noun.kind == NOUN_CALLBACK && !job_kinds[job->kind].is_named_by_host);
    if (noun.kind == NOUN_REST_OF_SCRIPT)
        return (Noun){.kind = NOUN_SCRIPT};
    return is_function ? code_noun(noun.name) : noun;
}

Noun noun_of_promise(const StepValues *values, PromiseId promise, NounKind unlisted) {
    const Stored *naming = step_values_naming(values, promise);
    if (!naming)
        return (Noun){.kind = unlisted};
    const Record *record = stored_record(naming);
    /* Promise.all says that it is a promise, and is rare enough to need no line. */
    if (record->promise.total && record->flags & PROMISE_NAMELESS)
        return code_noun(naming->data);
    if (*stored_string(naming, 1)) /* A variable has named it. */
        return (Noun){NOUN_NAMED_PROMISE, .name = naming->data};
    if (!record->site.line) /* No line was seen to make it. */
        return (Noun){.kind = unlisted};
    bool needs_line = record->flags & PROMISE_NAMELESS && !strchr(naming->data, '(');
    return (Noun){needs_line ? NOUN_PROMISE_AT : NOUN_PROMISE_FROM, naming->data,
                  .site = record->site};
}

Noun noun_in_list(const StepValues *values, PromiseId promise) {
    Noun noun = noun_of_promise(values, promise, NOUN_NONE);
    return noun.kind == NOUN_NAMED_PROMISE || noun.kind == NOUN_PROMISE_FROM ? code_noun(noun.name)
                                                                             : noun;
}

Noun noun_of_queue(const StepValues *values, JobKind kind) {
    if (job_is_drained(kind))
        return (Noun){.kind = kind == JOB_TICK ? NOUN_TICK_QUEUE : NOUN_MICROTASK_QUEUE};
    if (values->steps->trace->info.run.host == HOST_NODE)
        return (Noun){NOUN_PHASE_QUEUE, .word = node_phase_names[job_node_phase(kind)]};
    return (Noun){.kind = NOUN_TASK_QUEUE};
}

static const char *briefly(const StepValues *values, const char *encoded) {
    const char *text = NULL;
    for (unsigned level = 0;
         level < VALUE_DEPTH && (!text || g_utf8_strlen(text, -1) > QUOTED_CHARACTERS); level++)
        text = value_read(&values->reader, encoded, level, NULL).text;
    return text;
}

const char *value_of(const StepValues *values, const Stored *stored, unsigned string) {
    return briefly(values, stored_string(stored, string));
}

const char *value_briefly(const StepValues *values, Value value) {
    g_autofree char *encoded = g_strdup_printf("#%" G_GUINT64_FORMAT, value.object);
    return value.object ? briefly(values, encoded) : value.text;
}
