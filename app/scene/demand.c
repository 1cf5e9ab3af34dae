#include "app/scene/demand.h"

/* Every one of the first steps is looked at, and after that ever fewer: 700 of 50,000. */
enum { SAMPLING = 96, MOST_ENTRIES_READ = 12 };

typedef enum { MET_READY, MET_NOT_DUE, MET_NOT_READY, MET_RUNNING, MET_ELSEWHERE } Meeting;

static size_t length_of(const char *text) {
    return text ? (size_t)g_utf8_strlen(text, -1) : 0;
}

static void note_call(TrayDemand *tray, const StepCall *call) {
    size_t column = DEMAND_COLUMNS;
    for (size_t i = 0; i < call->variable_count; i++) {
        const Variable *variable = &call->variables[i];
        if (variable_is_folded(variable))
            continue;
        const char *value = variable->value.text;
        size_t length = length_of(variable->name) + (value ? length_of(value) + 5 : 11) +
                        (variable->is_captured ? 8 : 0);
        if (column + length > DEMAND_COLUMNS) {
            tray->lines++;
            column = 0;
        }
        column += length;
        tray->variables++;
        tray->widest = MAX(tray->widest, length);
    }
    tray->label = MAX(tray->label, length_of(call->label));
}

static void sample(Demand *demand, const Steps *steps, Trace *trace, size_t index) {
    g_autofree Moment *moment = g_new(Moment, 1);
    steps_moment(steps, index, moment);
    g_autoptr(StepValues) values = step_values_new(steps, index, moment);
    TrayContents contents;
    tray_contents_read(&contents, moment, values, trace_info(trace)->run.host);

    TrayDemand now[TRAY_COUNT] = {0};
    for (size_t i = 0; i < MIN(moment->main.stack_count, MOST_ENTRIES_READ); i++)
        note_call(&now[TRAY_STACK], step_values_call(values, i));
    for (size_t i = 0; i < MIN(step_values_paused_count(values), MOST_ENTRIES_READ); i++)
        note_call(&now[TRAY_PAUSED], step_values_paused(values, i));
    for (size_t i = 0; i < contents.job_count; i++) {
        const StepJob *job = contents.jobs[i].job;
        TrayDemand *tray = &now[contents.jobs[i].tray];
        tray->label = MAX(tray->label, length_of(job->word) + length_of(job->label));
    }
    size_t promises = step_values_promise_count(values);
    for (size_t id = promises; id > 0 && id + MOST_ENTRIES_READ > promises; id--)
        now[TRAY_PROMISES].label =
            MAX(now[TRAY_PROMISES].label, length_of(step_values_nth_promise(values, id)->name));

    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        TrayDemand *most = &demand->trays[kind];
        most->entries = MAX(most->entries, (size_t)contents.totals[kind]);
        most->label = MAX(most->label, now[kind].label);
        most->variables = MAX(most->variables, now[kind].variables);
        most->widest = MAX(most->widest, now[kind].widest);
        most->lines = MAX(most->lines, now[kind].lines);
    }
}

static bool meet(Demand *demand, JobKind kind, Meeting how) {
    bool is_new = kind < JOB_KIND_COUNT && !(demand->met[kind] & 1U << how);
    if (is_new)
        demand->met[kind] |= 1U << how;
    return is_new;
}

/* Whether the record may be the first to put something into a tray, or to take it out. */
static bool is_first_of_its_kind(Demand *demand, const Record *record) {
    if (record->type == RECORD_LANE || record->type == RECORD_WORK)
        return meet(demand, record->type == RECORD_LANE ? JOB_MESSAGE : JOB_IO, MET_ELSEWHERE);
    if (record->lane != 0)
        return false;
    if (record->type == RECORD_BEGIN)
        return meet(demand, record->kind, MET_RUNNING);
    if (record->type == RECORD_QUEUED && record->due > record->time)
        return meet(demand, record->kind, record->due == NEVER ? MET_NOT_READY : MET_NOT_DUE);
    return (record->type == RECORD_QUEUED || record->type == RECORD_READY) &&
           meet(demand, record->kind, MET_READY);
}

void demand_read_step(Demand *demand, const Steps *steps, Trace *trace, size_t index) {
    bool has_news = false;
    const Step *step = steps_get(steps, index);
    for (size_t i = index ? steps_get(steps, index - 1)->after : 0; i < step->after; i++) {
        const TraceEntry *entry = trace_entry(trace, i);
        has_news |= entry && is_first_of_its_kind(demand, &entry->record);
    }
    if (has_news && index >= SAMPLING)
        sample(demand, steps, trace, index - 1);
    if (!has_news && index < demand->next_sample && step->type != STEP_TYPE_END)
        return;
    sample(demand, steps, trace, index);
    demand->next_sample = index + 1 + index / SAMPLING;
}
