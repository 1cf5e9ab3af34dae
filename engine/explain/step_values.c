/* The calls of a step, and their variables. */
#include "engine/explain/step_values_private.h"

#include <string.h>

/* A statement that holds a long function names far more than it uses. */
enum { MENTIONS_READ = 200 };

StepValues *step_values_new(const Steps *steps, size_t index, const Moment *moment) {
    const StepRow *row = steps_row(steps, index);
    StepValues *values = g_new(StepValues, 1);
    *values = (StepValues){
        .steps = steps,
        .row = row,
        .moment = moment,
        .history = steps->history,
        .has_values = history_has_values(steps->history),
        .reader = {steps->history, row->step.first, row->step.after, g_string_chunk_new(1024)},
        .owned = g_ptr_array_new_with_free_func(g_free),
        .texts = g_hash_table_new(NULL, NULL),
        .calls = g_hash_table_new(NULL, NULL),
        .promises = g_hash_table_new(NULL, NULL),
        .pauses = g_ptr_array_new(),
    };
    return values;
}

void step_values_free(StepValues *values) {
    if (!values)
        return;
    g_string_chunk_free(values->reader.strings);
    g_ptr_array_unref(values->owned);
    g_hash_table_unref(values->texts);
    g_hash_table_unref(values->calls);
    g_hash_table_unref(values->promises);
    g_ptr_array_unref(values->pauses);
    g_free(values);
}

void *step_values_keep(StepValues *values, const void *data, size_t size) {
    void *copy = g_memdup2(data, size);
    g_ptr_array_add(values->owned, copy);
    return copy;
}

const char *step_values_label(const StepValues *values, uint64_t call) {
    const Stored *made = history_nth(values->history, TOPIC_CALL, call, 0);
    return made ? made->data : NULL;
}

static Variable read_variable(StepValues *values, const Stored *stored) {
    const Variable *known = g_hash_table_lookup(values->texts, stored);
    if (known)
        return *known;
    const Record *record = stored_record(stored);
    const char *encoded = stored_string(stored, 1);
    Variable variable = {
        stored->data, .binding = record->binding, .is_function = value_is_function(encoded),
        .is_changed = stored->index >= values->reader.since && record->flags & VALUE_CHANGED};
    variable.value = value_read(&values->reader, encoded, 0, &variable.is_changed);
    g_hash_table_insert(values->texts, (void *)stored,
                        step_values_keep(values, &variable, sizeof variable));
    return variable;
}

static void read_variables(StepValues *values, StepCall *call) {
    const History *history = values->history;
    size_t point = values->reader.point;
    const Stored *scopes = history_at(history, TOPIC_SCOPES, call->id, point);
    const Stored *made = history_nth(history, TOPIC_CALL, call->id, 0);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Variable));
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned is_captured = 0; is_captured < 2; is_captured++) {
        const char *ids = stored_string(scopes, is_captured);
        call->has_values |= *ids != '\0';
        for (uint64_t scope; (scope = take_id(&ids));) {
            /* Its own are listed from the outside in, so that the parameters come first. */
            guint place = is_captured ? list->len : 0;
            for (size_t i = 0, count = history_count(history, TOPIC_MEMBERS, scope, point);
                 i < count; i++) {
                uint64_t id = stored_record(history_nth(history, TOPIC_MEMBERS, scope, i))->id;
                const Stored *stored = history_at(history, TOPIC_VARIABLE, id, point);
                if (!stored || !g_hash_table_add(names, (void *)stored->data))
                    continue;
                Variable variable = read_variable(values, stored);
                variable.is_captured = is_captured;
                variable.is_used = history_call_uses(history, made, variable.binding);
                g_array_insert_val(list, place++, variable);
            }
        }
    }
    call->variable_count = list->len;
    call->variables = step_values_keep(values, list->data, list->len * sizeof(Variable));
}

/* With its label, its promise and its variables. */
static StepCall read_call(StepValues *values, uint64_t id) {
    const char *label = step_values_label(values, id);
    const Stored *promise =
        history_at(values->history, TOPIC_OWN_PROMISE, id, values->reader.point);
    StepCall call = {id, "", label ? label : "",
                     .promise = promise ? (PromiseId)stored_record(promise)->id : 0,
                     .paused_at = NO_STEP};
    read_variables(values, &call);
    return call;
}

static const StepCall *unpaused_call(StepValues *values, uint64_t id) {
    StepCall *call = g_hash_table_lookup(values->calls, GSIZE_TO_POINTER(id));
    if (!call) {
        StepCall read = read_call(values, id);
        call = step_values_keep(values, &read, sizeof read);
        g_hash_table_insert(values->calls, GSIZE_TO_POINTER(id), call);
    }
    return call;
}

/* 0 where the stack is a sample's, or the tracer has not seen all of it. */
static uint64_t id_on_stack(const StepValues *values, size_t depth) {
    size_t top = values->has_values
                     ? history_tally(values->history, TALLY_TOP_CALL, values->reader.point)
                     : 0;
    const StackedCall *call = history_stacked(values->history, top);
    if (!call || MIN(call->depth, STACK_MAX_CALLS) != values->moment->main.stack_count)
        return 0;
    while (depth-- > 0)
        call = history_stacked(values->history, call->caller);
    return call->id;
}

static const char *label_by_name(const StepValues *values, const Call *call) {
    const TraceSource *source = trace_source(values->steps->trace, call->site.file);
    if (!source || strcmp(call->name, TOP_LEVEL_NAME) != 0)
        return *call->name ? call->name : "(anonymous)";
    const char *slash = strrchr(source->name, '/');
    return slash ? slash + 1 : source->name;
}

const StepCall *step_values_call(StepValues *values, size_t depth) {
    const Call *shown = &values->moment->main.stack[depth];
    uint64_t id = id_on_stack(values, depth);
    StepCall call = id ? *unpaused_call(values, id)
                       : (StepCall){.label = label_by_name(values, shown), .paused_at = NO_STEP};
    call.name = shown->name;
    call.site = shown->site;
    return step_values_keep(values, &call, sizeof call);
}

size_t step_values_paused_count(const StepValues *values) {
    return values->has_values ? history_tally(values->history, TALLY_PAUSED, values->reader.point)
                              : 0;
}

static const Pause *nth_pause(StepValues *values, size_t number) {
    for (const Pause *pause;
         values->has_values && values->pauses->len <= number &&
         (pause = history_next_pause(values->history, values->reader.point, &values->pauses_read));)
        g_ptr_array_add(values->pauses, (void *)pause);
    return number < values->pauses->len ? values->pauses->pdata[number] : NULL;
}

/* The record with which a call came on the stack has its name. */
static const char *name_on_entering(const StepValues *values, size_t record) {
    const Stored *entered = store_find(values->steps->trace, record);
    Call calls[STACK_MAX_CALLS];
    return entered && record_stack(stored_record(entered), entered->data, calls) ? calls[0].name
                                                                                 : "";
}

const StepCall *step_values_paused(StepValues *values, size_t number) {
    const Pause *pause = nth_pause(values, number);
    if (!pause)
        return NULL;
    StepCall call = read_call(values, pause->call);
    call.name = name_on_entering(values, pause->entered);
    call.site = pause->site;
    call.paused = pause->why == OUTCOME_YIELDS      ? PAUSED_AT_YIELD
                  : pause->why == OUTCOME_UNSTARTED ? PAUSED_BEFORE_START
                                                    : PAUSED_AT_AWAIT;
    call.paused_at = steps_find_record(values->steps, pause->began);
    const Stored *resumer =
        history_at(values->history, TOPIC_RESUMERS, call.id, values->reader.point);
    if (resumer && resumer->index > pause->entered) {
        call.job = stored_record(resumer)->id;
        call.awaited = stored_record(resumer)->reaction.awaited;
    }
    return step_values_keep(values, &call, sizeof call);
}

size_t step_values_paused_at(StepValues *values, Site site) {
    size_t count = 0;
    nth_pause(values, SIZE_MAX);
    for (size_t i = 0; i < values->pauses->len; i++)
        count += site_equal(((const Pause *)values->pauses->pdata[i])->site, site);
    return count;
}

static const Stored *return_of(const StepValues *values) {
    const Stored *outcome = values->has_values && values->row->outcome
                                ? store_find(values->steps->trace, values->row->outcome - 1)
                                : NULL;
    OutcomeKind kind = outcome ? stored_record(outcome)->kind : OUTCOME_THROWS;
    return kind == OUTCOME_RETURNS || kind == OUTCOME_UNSTARTED ? outcome : NULL;
}

Value step_values_returned(StepValues *values) {
    return value_read(&values->reader, stored_string(return_of(values), 0), 0, NULL);
}

const StepCall *step_values_returning(StepValues *values) {
    const Stored *outcome = return_of(values);
    if (!outcome)
        return NULL;
    StepCall call = *unpaused_call(values, stored_record(outcome)->id);
    call.site = values->row->step.site;
    return step_values_keep(values, &call, sizeof call);
}

size_t step_values_parts(StepValues *values, Value value, const ValuePart **parts) {
    g_autoptr(GArray) list = value_parts(&values->reader, value);
    *parts = step_values_keep(values, list->data, list->len * sizeof(ValuePart));
    return list->len;
}

static const Variable *find_variable(const Variable *variables, size_t count, uint64_t binding) {
    for (size_t i = 0; i < count; i++)
        if (variables[i].binding == binding)
            return &variables[i];
    return NULL;
}

static const Variable *variable_in(const StepCall *call, uint64_t binding) {
    return find_variable(call->variables, call->variable_count, binding);
}

size_t step_values_used(StepValues *values, const Variable **variables) {
    const Stored *statement = steps_statement(values->steps, values->row->code);
    *variables = NULL;
    if (!values->has_values || !statement || !values->row->call)
        return 0;
    const StepCall *call = unpaused_call(values, values->row->call);
    size_t count = 0;
    const Mention *mentions = history_mentions(values->history, stored_record(statement)->site.file,
                                               stored_record(statement)->extent, &count);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Variable));
    for (size_t i = 0; i < MIN(count, MENTIONS_READ); i++) {
        const Variable *variable = variable_in(call, mentions[i].binding);
        if (variable && !find_variable((const Variable *)list->data, list->len, variable->binding))
            g_array_append_vals(list, variable, 1);
    }
    *variables = step_values_keep(values, list->data, list->len * sizeof(Variable));
    return list->len;
}

/* In the running call, those on the stack, or the first that are paused. */
static const Variable *find_visible(StepValues *values, uint64_t binding) {
    const Variable *found = NULL;
    if (values->row->call)
        found = variable_in(unpaused_call(values, values->row->call), binding);
    for (size_t depth = 0; !found && depth < values->moment->main.stack_count; depth++)
        found = variable_in(step_values_call(values, depth), binding);
    for (size_t i = 0; !found && i < MIN(step_values_paused_count(values), STACK_MAX_CALLS); i++)
        found = variable_in(step_values_paused(values, i), binding);
    return found;
}

const Variable *step_values_named_at(StepValues *values, Site site, uint32_t column, Extent *name) {
    size_t count = 0;
    const Mention *before = history_mentions(values->history, site.file,
                                             (Extent){site.line, 0, site.line, column + 1}, &count);
    if (!values->has_values || count == 0 ||
        column >= before[count - 1].column + before[count - 1].length)
        return NULL;
    const Mention *mention = &before[count - 1];
    *name = (Extent){site.line, mention->column, site.line, mention->column + mention->length};
    return find_visible(values, mention->binding);
}
