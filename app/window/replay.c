#include "app/window/replay.h"

#include "app/cli/commands.h"
#include "engine/trace/moment.h"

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

GArray *replay_script(const GArray *done, Trace *live) {
    GArray *script = g_array_new(FALSE, FALSE, sizeof(ScriptedInput));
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
    return script;
}

/* How long a lesson goes on after the last of its own clicks. */
static Nanos time_after_input(const LessonVariant *variant) {
    if (!variant || !variant->duration)
        return UNATTENDED_RUN_LIMIT;
    const GArray *clicks = variant->clicks;
    return variant->duration -
           (clicks->len ? g_array_index(clicks, ScriptedInput, clicks->len - 1).time : 0);
}

void replay_prepare(PageOptions *run, const GArray *script) {
    const LessonVariant *variant = run->target->variant;
    if (script->len == 0 && run->input_count == 0 && variant)
        script = variant->clicks;
    if (script->len) {
        run->inputs = (const ScriptedInput *)script->data;
        run->input_count = script->len;
    }
    Nanos last = 0;
    for (size_t i = 0; i < run->input_count; i++)
        last = MAX(last, run->inputs[i].time);
    if (!run->run_for)
        run->run_for = last + time_after_input(variant);
    run->run.clock = CLOCK_KIND_VIRTUAL;
    run->run.trace_lines = true;
    run->interactive = false;
}
