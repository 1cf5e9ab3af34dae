/* The list of steps, and what can be asked of it. */
#include "engine/explain/steps_private.h"

#include "engine/base/bisect.h"

const char *step_type_name(StepType type) {
    static const char *const names[STEP_TYPE_COUNT] = {"start", "line", "loop", "leave", "finish",
                                                       "paint", "wait", "host", "end"};
    return names[type];
}

Steps *steps_new(Trace *trace) {
    Steps *steps = g_new(Steps, 1);
    *steps = (Steps){
        .trace = trace_ref(trace),
        .rows = g_array_new(false, false, sizeof(StepRow)),
        .scratch = g_new(Moment, 1),
        .history = history_new(trace),
        .started = g_hash_table_new(NULL, NULL),
        .jobs = g_array_new(false, false, sizeof(OpenJob)),
        .visits = g_hash_table_new(NULL, NULL),
    };
    steps_update(steps);
    return steps;
}

void steps_free(Steps *steps) {
    if (!steps)
        return;
    trace_unref(steps->trace);
    g_array_unref(steps->rows);
    g_free(steps->scratch);
    history_free(steps->history);
    g_hash_table_unref(steps->started);
    g_array_unref(steps->jobs);
    g_hash_table_unref(steps->visits);
    g_free(steps);
}

const Stored *steps_statement(const Steps *steps, uint64_t code) {
    const Stored *part = history_last(steps->history, TOPIC_CODE, code);
    uint64_t whole = part ? stored_record(part)->statement : 0;
    return whole ? history_last(steps->history, TOPIC_CODE, whole) : part;
}

size_t steps_queued_at(const Steps *steps, JobId job) {
    const Stored *queued = history_last(steps->history, TOPIC_QUEUED, job);
    size_t index = queued ? steps_find_record(steps, queued->index) : NO_STEP;
    /* Input and the host's own errands are registered by no step. */
    return index != NO_STEP && steps_get(steps, index)->first <= queued->index &&
                   stored_record(queued)->site.line
               ? index
               : NO_STEP;
}

bool steps_complete(const Steps *steps) {
    return steps->complete;
}

bool steps_hit_limit(const Steps *steps) {
    return steps->hit_limit;
}

size_t steps_count(const Steps *steps) {
    return steps->rows->len;
}

const Step *steps_get(const Steps *steps, size_t index) {
    return &steps_row(steps, index)->step;
}

bool steps_is_dropped(const Steps *steps, size_t index) {
    const Step *step = steps_get(steps, index);
    return step->type != STEP_TYPE_END && step->after <= trace_first(steps->trace);
}

const TraceEntry *steps_output(const Steps *steps, size_t index) {
    size_t output = steps_get(steps, index)->output;
    return output ? trace_entry(steps->trace, output - 1) : NULL;
}

size_t steps_find_record(const Steps *steps, size_t record) {
    size_t step = 0;
    BISECT_WHILE(step, steps_count(steps), steps_get(steps, step)->after <= record);
    return step < steps_count(steps) ? step : NO_STEP;
}

StepsUsage steps_usage(const Steps *steps) {
    StepsUsage usage = history_usage(steps->history);
    usage.calls = MAX(usage.calls, 1);
    return usage;
}

size_t steps_move(const Steps *steps, size_t index, Stride stride, bool forwards) {
    size_t last = MAX(steps_count(steps), 1) - 1;
    StepType wanted = stride == STRIDE_CALLBACK ? STEP_TYPE_START : STEP_TYPE_PAINT;
    index = MIN(index, last);
    while (forwards ? index < last : index > 0) {
        index = forwards ? index + 1 : index - 1;
        if (stride == STRIDE_LINE || steps_get(steps, index)->type == wanted)
            break;
    }
    return index;
}
