/* loopscope explain */
#include "app/cli/commands.h"

#include "app/terminal/echo.h"
#include "app/terminal/terminal.h"
#include "engine/base/json_fields.h"
#include "engine/explain/steps.h"
#include "engine/record/names.h"

#include <string.h>

static json_t *put_site(json_t *json, const Trace *trace, Site site) {
    const TraceSource *source = site.line && site.file != 1 ? trace_source(trace, site.file) : NULL;
    json_object_set_new(json, "line", site.line ? json_integer(site.line) : json_null());
    if (source)
        json_object_set_new(json, "file", json_text(source->name));
    return json;
}

static json_t *entry_to_json(const Trace *trace, const char *name, Site site) {
    return put_site(json_pack("{so}", "name", json_text(*name ? name : "(anonymous)")), trace,
                    site);
}

static json_t *stack_to_json(const Trace *trace, const ThreadMoment *thread) {
    json_t *stack = json_array();
    for (size_t i = 0; i < thread->stack_count; i++)
        json_array_append_new(stack,
                              entry_to_json(trace, thread->stack[i].name, thread->stack[i].site));
    return stack;
}

/* Adds the head of a queue to the array under `key`, and counts the rest under KEY_more. */
static void put_queue(json_t *json, const char *key, const Trace *trace, const MomentQueue *queue) {
    if (!json_object_get(json, key))
        json_object_set_new(json, key, json_array());
    for (size_t i = 0; i < queue->count; i++) {
        const MomentJob *job = &queue->jobs[i];
        json_t *entry = entry_to_json(trace, job->name, job->site);
        json_object_set_new(entry, "kind", json_string(job_kinds[job->kind].name));
        json_object_set_new(entry, "job", json_integer((json_int_t)job->id));
        json_array_append_new(json_object_get(json, key), entry);
    }
    if (queue->total > (int64_t)queue->count) {
        g_autofree char *more = g_strconcat(key, "_more", NULL);
        json_int_t before = json_integer_value(json_object_get(json, more));
        json_object_set_new(json, more,
                            json_integer(before + queue->total - (int64_t)queue->count));
    }
}

static const char *output_key(const Record *record) {
    if (record->type == RECORD_PROBLEM)
        return record->kind == PROBLEM_WARNING ? "warning" : "error";
    return record->flags & CONSOLE_TO_STDERR ? "stderr" : "log";
}

/* Without its final newline. `*partial` says whether a raw write lacked one. */
static char *output_text(const TraceEntry *output, bool *partial) {
    bool raw = output->record.type == RECORD_CONSOLE && output->record.kind == CONSOLE_RAW;
    bool ends_line = raw && g_str_has_suffix(output->data, "\n");
    *partial = raw && !ends_line;
    return g_strndup(output->data, strlen(output->data) - ends_line);
}

static void print_json(const Trace *trace, const Steps *steps, size_t index, Moment *moment) {
    const Step *step = steps_get(steps, index);
    g_autofree char *text = steps_sentence(steps, index).text;
    steps_moment(steps, index, moment);
    g_autoptr(json_t) json =
        json_pack("{sI ss}", "step", (json_int_t)index + 1, "phase", phase_name(step->phase));
    if (step->job)
        json_object_set_new(json, "job", json_integer((json_int_t)step->job));
    put_site(json, trace, step->site);
    json_object_set_new(json, "text", json_text(text));
    json_object_set_new(json, "stack", stack_to_json(trace, &moment->main));
    put_queue(json, "microtasks", trace, &moment->queues[QUEUE_MICROTASKS]);
    put_queue(json, "tasks", trace, &moment->queues[QUEUE_INPUT]);
    put_queue(json, "tasks", trace, &moment->queues[QUEUE_TASKS]);
    if (trace_info(trace)->run.host == HOST_NODE) {
        put_queue(json, "ticks", trace, &moment->queues[QUEUE_TICKS]);
        json_object_set_new(json, "node_phase", json_string(node_phase_names[moment->node_phase]));
    } else {
        put_queue(json, "animation_frames", trace, &moment->queues[QUEUE_FRAME]);
    }
    const TraceEntry *output = steps_output(steps, index);
    bool partial = false;
    g_autofree char *printed = output ? output_text(output, &partial) : NULL;
    if (printed)
        json_object_set_new(json, output_key(&output->record), json_text(printed));
    if (partial)
        json_object_set_new(json, "partial", json_true());
    if (steps_is_dropped(steps, index))
        json_object_set_new(json, "dropped_lines", json_integer(moment->console_total));
    json_object_set_new(json, "type", json_string(step_type_name(step->type)));
    json_object_set_new(json, "time_ms",
                        json_real(nanos_to_ms(step->time / MICROSECOND * MICROSECOND)));
    terminal_print_json(json);
}

static void print_text(const Steps *steps, size_t index, int number_width) {
    static const char *const phases[PHASE_COUNT] = {[PHASE_IDLE] = "idle",
                                                    [PHASE_TASK] = "task",
                                                    [PHASE_TICKS] = "tick",
                                                    [PHASE_MICROTASKS] = "microtask",
                                                    [PHASE_ANIMATION_FRAME] = "frame",
                                                    [PHASE_LAYOUT] = "layout",
                                                    [PHASE_PAINT] = "paint",
                                                    [PHASE_ENDED] = "end"};
    const Step *step = steps_get(steps, index);
    g_autofree char *sentence = steps_sentence(steps, index).text;
    g_autofree char *safe = terminal_safe(sentence);
    StepType before = index ? steps_get(steps, index - 1)->type : STEP_TYPE_START;
    bool is_new_turn = step->type == STEP_TYPE_START || before == STEP_TYPE_FINISH;
    printf("%s%s%*zu  %-9s%s  %s\n", index && is_new_turn ? "\n" : "",
           terminal_style(stdout, STYLE_DIM), number_width, index + 1, phases[step->phase],
           terminal_style(stdout, STYLE_PLAIN), safe);

    const TraceEntry *output = steps_output(steps, index);
    if (!output || output->record.type != RECORD_CONSOLE)
        return;
    bool partial = false;
    g_autofree char *text = output_text(output, &partial);
    g_autofree char *shown = terminal_safe_lines(text);
    for (char *rest = shown; rest;)
        printf("%*s%s> %s%s\n", number_width + 13, "", terminal_style(stdout, STYLE_BOLD),
               strsep(&rest, "\n"), terminal_style(stdout, STYLE_PLAIN));
}

static void print_steps(const Trace *trace, const Steps *steps, bool as_json) {
    Moment moment;
    int number_width = snprintf(NULL, 0, "%zu", steps_count(steps));
    for (size_t i = 0; i < steps_count(steps); i++) {
        if (as_json)
            print_json(trace, steps, i, &moment);
        else
            print_text(steps, i, number_width);
    }
    fflush(stdout);
}

int explain_command(const Options *options) {
    Echo *echo = echo_new(ECHO_PROBLEMS_ONLY);
    PageOptions page = options_page(options, options_target(options, 0));
    page.run.trace_lines = page.run.clock == CLOCK_KIND_VIRTUAL;
    page.observer = echo_sink(echo);
    g_autoptr(Trace) trace = NULL;
    int status = command_run_page(options, &page, &trace);
    echo_free(echo);
    if (!trace)
        return status;
    g_autoptr(Steps) steps = steps_new(trace);
    print_steps(trace, steps, options->json);
    if (!trace_info(trace)->run.trace_lines)
        fputs("loopscope: this run's lines were not traced, so its steps are whole callbacks. Only "
              "explain traces lines, and only on the virtual clock.\n",
              stderr);
    return steps_hit_limit(steps) ? EXIT_PAGE_STOPPED : status;
}
