/* Reads a trace in every way that the app does. */
#pragma once

#include "engine/explain/sentence.h"
#include "engine/explain/step_values.h"
#include "engine/record/composition.h"
#include "engine/trace/report/report.h"

#include <string.h>

enum { PIXELS = 40 };

static inline void read_picture(const Moment *moment) {
    g_auto(Composition) composition = composition_of(
        (Picture){.data = moment->picture, .size = moment->picture_size, .time = moment->time});
    for (PlacedItem placed = {0}; composition_next(&composition, &placed);)
        g_assert(item_has_details(&placed.item) ||
                 g_utf8_validate(placed.text, placed.item.text_size, NULL));
}

static inline void read_timeline(Trace *trace) {
    static Moment moment;
    Nanos start = trace_start(trace);
    Nanos length = trace_now(trace) - start;
    TimeRange range = {start, start + length + 1, length / PIXELS + 1};
    g_array_unref(timeline_frames(trace, range));
    for (Track track = 0; track < TRACK_COUNT; track++)
        g_array_unref(timeline_spans(trace, 0, track, range));
    for (int quarter = 4; quarter >= 0; quarter--) {
        moment_at(&moment, trace, start + length / 4 * quarter);
        read_picture(&moment);
    }
}

static inline void read_report(const Trace *trace) {
    g_autoptr(Report) report = report_new(trace);
    json_t *json = report_to_json(report, trace_info(trace));
    g_assert(json);
    json_decref(json);
}

static inline void read_values(const Steps *steps, size_t index) {
    static Moment moment;
    steps_moment(steps, index, &moment);
    g_autoptr(StepValues) values = step_values_new(steps, index, &moment);
    const ValuePart *parts = NULL;
    for (size_t depth = 0; depth < moment.main.stack_count; depth++) {
        const StepCall *call = step_values_call(values, depth);
        for (size_t i = 0; i < call->variable_count; i++)
            step_values_parts(values, call->variables[i].value, &parts);
    }
    for (size_t i = 0; i < step_values_paused_count(values); i++)
        g_assert(step_values_paused(values, i));
    for (PromiseId id = 1; id <= step_values_promise_count(values); id++)
        g_assert(step_values_promise(values, id));
    step_values_returning(values);
    step_values_named_at(values, steps_get(steps, index)->site, 7, &(Extent){0});
}

static inline void read_steps(Trace *trace) {
    g_autoptr(Steps) steps = steps_new(trace);
    for (size_t i = 0; i < steps_count(steps); i++) {
        g_autofree char *sentence = steps_sentence(steps, i).text;
        g_assert(g_utf8_validate(sentence, -1, NULL) && !strchr(sentence, '\n'));
        read_values(steps, i);
    }
}

static inline void read_trace(Trace *trace) {
    read_timeline(trace);
    read_report(trace);
    read_steps(trace);
}
