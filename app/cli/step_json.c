#include "app/cli/step_json.h"

#include "engine/explain/sentence.h"
#include "engine/explain/step_values.h"
#include "engine/record/names.h"

#include <string.h>

/* As many as a queue lists. A flood of promises or paused calls would repeat that many on every
 * step. */
enum { LISTED = MOMENT_QUEUE_JOBS, LISTED_OF_A_FLOOD = 6 };

typedef struct {
    const Trace *trace;
    StepValues *values;
} Context;

static size_t count_listed(size_t total) {
    return total <= LISTED ? total : LISTED_OF_A_FLOOD;
}

static void put_text(json_t *json, const char *key, const char *text) {
    if (text && *text)
        json_object_set_new(json, key, json_text(text));
}

/* Unless it is 0. */
static void put_number(json_t *json, const char *key, uint64_t number) {
    if (number)
        json_object_set_new(json, key, json_integer((json_int_t)number));
}

/* Steps count from 1, and NO_STEP is left out. */
static void put_step(json_t *json, const char *key, size_t index) {
    put_number(json, key, index + 1);
}

static void put_flag(json_t *json, const char *key, bool is_set) {
    if (is_set)
        json_object_set_new(json, key, json_true());
}

static json_t *put_site(json_t *json, const Trace *trace, Site site) {
    const TraceSource *source = site.line && site.file != 1 ? trace_source(trace, site.file) : NULL;
    json_object_set_new(json, "line", site.line ? json_integer(site.line) : json_null());
    put_text(json, "file", source ? source->name : NULL);
    return json;
}

static json_t *entry_to_json(const Context *context, const char *name, const char *label,
                             Site site) {
    json_t *json = put_site(json_pack("{so}", "name", json_text(*name ? name : "(anonymous)")),
                            context->trace, site);
    put_text(json, "label", label);
    return json;
}

static json_t *call_to_json(const Context *context, const StepCall *call) {
    json_t *json = entry_to_json(context, call->name, call->label, call->site);
    put_number(json, "promise", call->awaited);
    put_number(json, "job", call->job);
    if (!call->has_values)
        return json;
    json_t *variables = json_object();
    json_t *changed = json_array();
    for (size_t i = 0; i < call->variable_count; i++) {
        const Variable *variable = &call->variables[i];
        put_text(variables, variable->name, variable->value.text);
        if (variable->is_changed)
            json_array_append_new(changed, json_text(variable->name));
    }
    json_object_set_new(json, "variables", variables);
    if (json_array_size(changed))
        json_object_set(json, "changed", changed);
    json_decref(changed);
    return json;
}

static json_t *job_to_json(const Context *context, const StepJob *job) {
    json_t *json = entry_to_json(context, job->name, job->label, job->site);
    put_text(json, "kind", job_kinds[job->kind].name);
    put_text(json, "word", job->word);
    json_object_set_new(json, "job", json_integer((json_int_t)job->id));
    put_step(json, "queued_at", job->queued_at);
    put_text(json, "value", job->value);
    return json;
}

/* Adds the head of a queue to the array under `key`, and counts the rest under KEY_more. */
static void put_queue(json_t *json, const char *key, const Context *context,
                      const MomentQueue *queue) {
    if (!json_object_get(json, key))
        json_object_set_new(json, key, json_array());
    for (size_t i = 0; i < queue->count; i++)
        json_array_append_new(
            json_object_get(json, key),
            job_to_json(context, step_values_job(context->values, &queue->jobs[i])));
    if (queue->total > (int64_t)queue->count) {
        g_autofree char *more = g_strconcat(key, "_more", NULL);
        json_int_t before = json_integer_value(json_object_get(json, more));
        json_object_set_new(json, more,
                            json_integer(before + queue->total - (int64_t)queue->count));
    }
}

static json_t *promise_to_json(const Context *context, const StepPromise *promise) {
    json_t *json =
        json_pack("{sI so}", "id", (json_int_t)promise->id, "name", json_text(promise->name));
    put_site(json, context->trace, promise->site);
    put_text(json, "state", promise_state_names[promise->state]);
    put_text(json, "value", promise->value.text);
    json_t *waiters = json_array();
    for (size_t i = 0; i < promise->waiter_count; i++)
        json_array_append_new(waiters, job_to_json(context, &promise->waiters[i]));
    json_object_set_new(json, "waiters", waiters);
    put_number(json, "waiters_more", promise->waiter_total - promise->waiter_count);
    put_number(json, "follows", promise->follows);
    if (promise->total)
        json_object_set_new(json, "done", json_integer(promise->done));
    put_number(json, "total", (uint64_t)promise->total);
    put_flag(json, "unhandled", promise->is_unhandled);
    put_step(json, "settled_at", promise->settled_at);
    return json;
}

/* If there are too many, those around the one that has changed last. */
static void put_promises(json_t *json, const Context *context) {
    size_t total = step_values_promise_count(context->values);
    size_t count = count_listed(total);
    size_t last = CLAMP(step_values_latest_promise(context->values) + count / 2, count, total);
    json_t *list = json_array();
    for (size_t id = last - count + 1; id <= last; id++)
        json_array_append_new(
            list, promise_to_json(context, step_values_nth_promise(context->values, id)));
    json_object_set_new(json, "promises", list);
    put_number(json, "promises_more", total - count);
}

static void put_paused(json_t *json, const Context *context) {
    size_t total = step_values_paused_count(context->values);
    json_t *list = json_array();
    for (size_t i = 0; i < count_listed(total); i++)
        json_array_append_new(list, call_to_json(context, step_values_paused(context->values, i)));
    json_object_set_new(json, "paused", list);
    put_number(json, "paused_more", total - json_array_size(list));
}

static void put_loop(json_t *json, const Context *context, const Moment *moment) {
    json_t *stack = json_array();
    for (size_t i = 0; i < moment->main.stack_count; i++)
        json_array_append_new(stack, call_to_json(context, step_values_call(context->values, i)));
    json_object_set_new(json, "stack", stack);
    if (!run_tells_queues(&trace_info(context->trace)->run)) {
        json_object_update_new(json,
                               json_pack("{sn sn sn}", "microtasks", "tasks", "animation_frames"));
        return;
    }
    put_queue(json, "microtasks", context, &moment->queues[QUEUE_MICROTASKS]);
    put_queue(json, "tasks", context, &moment->queues[QUEUE_INPUT]);
    put_queue(json, "tasks", context, &moment->queues[QUEUE_TASKS]);
    if (trace_info(context->trace)->run.host == HOST_NODE) {
        put_queue(json, "ticks", context, &moment->queues[QUEUE_TICKS]);
        put_text(json, "node_phase", node_phase_names[moment->node_phase]);
    } else {
        put_queue(json, "animation_frames", context, &moment->queues[QUEUE_FRAME]);
    }
}

static const char *output_key(const Record *record) {
    if (record->type == RECORD_PROBLEM)
        return record->kind == PROBLEM_WARNING ? "warning" : "error";
    return record->flags & CONSOLE_TO_STDERR ? "stderr" : "log";
}

char *step_output_text(const TraceEntry *output, bool *partial) {
    bool raw = output->record.type == RECORD_CONSOLE && output->record.kind == CONSOLE_RAW;
    bool ends_line = raw && g_str_has_suffix(output->data, "\n");
    *partial = raw && !ends_line;
    return g_strndup(output->data, strlen(output->data) - ends_line);
}

static void put_output(json_t *json, const TraceEntry *output) {
    bool partial = false;
    g_autofree char *printed = step_output_text(output, &partial);
    json_object_set_new(json, output_key(&output->record), json_text(printed));
    put_flag(json, "partial", partial);
}

json_t *step_to_json(const Trace *trace, const Steps *steps, size_t index, Moment *moment) {
    const Step *step = steps_get(steps, index);
    g_autofree char *text = steps_sentence(steps, index).text;
    steps_moment(steps, index, moment);
    g_autoptr(StepValues) values = step_values_new(steps, index, moment);
    Context context = {trace, values};
    json_t *json =
        json_pack("{sI ss}", "step", (json_int_t)index + 1, "phase", phase_name(step->phase));
    put_number(json, "job", step->job);
    put_step(json, "queued_at", step->queued_at);
    put_site(json, trace, step->site);
    put_number(json, "column", step->extent.column);
    put_number(json, "end_line", step->extent.end_line);
    put_number(json, "end_column", step->extent.end_column);
    put_text(json, "text", text);
    put_text(json, "returned", step_values_returned(values).text);
    put_loop(json, &context, moment);
    if (steps_usage(steps).has_values) {
        put_paused(json, &context);
        put_promises(json, &context);
        put_flag(json, "incomplete", step_values_are_incomplete(values));
    }
    if (steps_output(steps, index))
        put_output(json, steps_output(steps, index));
    if (steps_is_dropped(steps, index))
        json_object_set_new(json, "dropped_lines", json_integer(moment->console_total));
    put_text(json, "type", step_type_name(step->type));
    json_object_set_new(json, "time_ms",
                        json_real(nanos_to_ms(step->time / MICROSECOND * MICROSECOND)));
    return json;
}
