#include "app/window/replay.h"

#include "app/page/options.h"
#include "engine/trace/moment.h"

Replay replay_new(Size viewport) {
    return (Replay){g_array_new(FALSE, FALSE, sizeof(ScriptedInput)),
                    g_array_new(FALSE, FALSE, sizeof(ScriptedAnswer)), viewport};
}

void replay_clear(Replay *replay) {
    g_clear_pointer(&replay->inputs, g_array_unref);
    g_clear_pointer(&replay->answers, g_array_unref);
}

void replay_add_answer(Replay *replay, const char *answer) {
    ScriptedAnswer scripted = {.is_cancel = !answer};
    g_strlcpy(scripted.text, answer ? answer : "", sizeof scripted.text);
    g_array_append_val(replay->answers, scripted);
}

void replay_click_instead(Replay *replay, Nanos time, Point at) {
    for (guint i = replay->inputs->len; i-- > 0;)
        if (g_array_index(replay->inputs, ScriptedInput, i).time > time)
            g_array_remove_index(replay->inputs, i);
    const ScriptedInput click[] = {{time, {INPUT_MOUSE_DOWN, .x = at.x, .y = at.y}},
                                   {time, {INPUT_MOUSE_UP, .x = at.x, .y = at.y}}};
    g_array_append_vals(replay->inputs, click, G_N_ELEMENTS(click));
}

static bool is_mouse_move(const TraceEntry *entry) {
    return entry->record.type == RECORD_INPUT && entry->record.size >= sizeof(InputEvent) &&
           ((const InputEvent *)entry->data)->type == INPUT_MOUSE_MOVE;
}

static bool hears_mouse_moves(const Trace *live) {
    for (size_t i = trace_first(live); i + 1 < trace_count(live); i++) {
        if (!is_mouse_move(trace_entry(live, i)))
            continue;
        const Record *next = &trace_entry(live, i + 1)->record;
        if (next->type == RECORD_BEGIN && next->kind == JOB_LISTENER)
            return true;
    }
    return false;
}

static int64_t callbacks_by(Trace *live, Nanos after_load) {
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, live, trace_loaded(live) + after_load);
    int64_t count = 0;
    for (JobGroup group = 0; group < GROUP_COUNT; group++)
        count += moment->main.jobs_run[group];
    return count;
}

static void shorten_busy_pauses(GArray *script, Trace *live) {
    Nanos before = 0;
    Nanos saved = 0;
    for (guint i = 0; i < script->len; i++) {
        ScriptedInput *input = &g_array_index(script, ScriptedInput, i);
        Nanos time = input->time;
        if (time - before > REPLAY_LONGEST_PAUSE &&
            callbacks_by(live, time) - callbacks_by(live, before) >= REPLAY_BUSY_CALLBACKS)
            saved += time - before - REPLAY_LONGEST_PAUSE;
        input->time -= saved;
        before = time;
    }
}

static void take_live_inputs(GArray *script, const GArray *done, Trace *live) {
    bool keeps_moves = done->len && hears_mouse_moves(live);
    guint wanted = 0;
    for (guint i = 0; i < done->len; i++) {
        const ScriptedInput *input = &g_array_index(done, ScriptedInput, i);
        InputType type = input->event.type;
        if (type == INPUT_MOUSE_MOVE && !keeps_moves)
            continue;
        /* Dragging the window's corner sends many, of which the last counts. */
        if (type == INPUT_RESIZE && script->len &&
            g_array_index(script, ScriptedInput, script->len - 1).event.type == INPUT_RESIZE)
            g_array_set_size(script, script->len - 1);
        g_array_append_vals(script, input, 1);
        if (!input_is_continuous(type) || type == INPUT_MOUSE_MOVE)
            wanted = script->len;
    }
    g_array_set_size(script, wanted);
    if (trace_loaded(live) != NEVER)
        shorten_busy_pauses(script, live);
}

void replay_inherit(Replay *script, const Replay *done, Trace *trace) {
    g_array_append_vals(script->answers, done->answers->data, done->answers->len);
    if (trace_info(trace)->run.trace_lines)
        g_array_append_vals(script->inputs, done->inputs->data, done->inputs->len);
    else
        take_live_inputs(script->inputs, done->inputs, trace);
    if (script->inputs->len)
        script->viewport = done->viewport;
}

/* How long a lesson goes on after the last of its own inputs. */
static Nanos time_after_input(const LessonVariant *variant) {
    if (!variant || !variant->duration)
        return UNATTENDED_RUN_LIMIT;
    const GArray *inputs = variant->inputs;
    return variant->duration -
           (inputs->len ? g_array_index(inputs, ScriptedInput, inputs->len - 1).time : 0);
}

void replay_prepare(Replay *script, PageOptions *run) {
    const LessonVariant *variant = run->target->variant;
    GArray *inputs = script->inputs;
    if (inputs->len == 0)
        g_array_append_vals(inputs, run->inputs, (guint)run->input_count);
    if (inputs->len == 0 && variant)
        g_array_append_vals(inputs, variant->inputs->data, variant->inputs->len);
    run->inputs = (const ScriptedInput *)inputs->data;
    run->input_count = inputs->len;
    run->answers = (const ScriptedAnswer *)script->answers->data;
    run->answer_count = script->answers->len;
    Nanos last = 0;
    for (size_t i = 0; i < run->input_count; i++)
        last = MAX(last, run->inputs[i].time);
    if (!run->run_for)
        run->run_for = last + time_after_input(variant);
    run->run.clock = CLOCK_KIND_VIRTUAL;
    run->run.trace_lines = true;
    run->interactive = false;
}
