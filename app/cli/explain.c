/* loopscope explain */
#include "app/cli/commands.h"

#include "app/cli/step_json.h"
#include "app/terminal/echo.h"
#include "app/terminal/phrase.h"
#include "app/terminal/terminal.h"
#include "engine/explain/sentence.h"

#include <string.h>

static const char *const phases[PHASE_COUNT] = {
    [PHASE_IDLE] = NC_("explain's column", "idle"),
    [PHASE_TASK] = NC_("explain's column", "task"),
    [PHASE_TICKS] = NC_("explain's column", "tick"),
    [PHASE_MICROTASKS] = NC_("explain's column", "microtask"),
    [PHASE_FRAME_EVENTS] = NC_("explain's column", "frame"),
    [PHASE_ANIMATION_FRAME] = NC_("explain's column", "frame"),
    [PHASE_OBSERVERS] = NC_("explain's column", "observers"),
    [PHASE_LAYOUT] = NC_("explain's column", "layout"),
    [PHASE_PAINT] = NC_("explain's column", "paint"),
    [PHASE_ENDED] = NC_("explain's column", "end"),
};

static const char *phase_words(size_t phase) {
    return C_("explain's column", phases[phase]);
}

static size_t widest_phase(void) {
    size_t width = 0;
    for (size_t phase = 0; phase < PHASE_COUNT; phase++)
        width = MAX(width, terminal_width(phase_words(phase)));
    return width;
}

static void print_text(const Steps *steps, size_t index, int number_width, size_t phase_width) {
    const Step *step = steps_get(steps, index);
    g_autofree char *sentence = steps_sentence(steps, index).text;
    g_autofree char *safe = terminal_safe_sentence(sentence);
    g_autofree char *whole = phrase_whole(safe);
    StepType before = index ? steps_get(steps, index - 1)->type : STEP_TYPE_START;
    bool is_new_turn = step->type == STEP_TYPE_START || before == STEP_TYPE_FINISH;
    printf("%s%s%*zu  ", index && is_new_turn ? "\n" : "", terminal_style(stdout, STYLE_DIM),
           number_width, index + 1);
    phrase_print_padded(stdout, phase_words(step->phase), phase_width);
    printf("%s  %s\n", terminal_style(stdout, STYLE_PLAIN), whole);

    const TraceEntry *output = steps_output(steps, index);
    if (!output || output->record.type != RECORD_CONSOLE)
        return;
    bool partial = false;
    g_autofree char *text = step_output_text(output, &partial);
    g_autofree char *shown = terminal_safe_lines(text);
    for (char *rest = shown; rest;)
        printf("%*s%s> %s%s\n", number_width + (int)phase_width + 4, "",
               terminal_style(stdout, STYLE_BOLD), strsep(&rest, "\n"),
               terminal_style(stdout, STYLE_PLAIN));
}

static void print_steps(const Trace *trace, const Steps *steps, bool as_json) {
    Moment moment;
    int number_width = snprintf(NULL, 0, "%zu", steps_count(steps));
    size_t phase_width = widest_phase();
    for (size_t i = 0; i < steps_count(steps); i++) {
        g_autoptr(json_t) json = as_json ? step_to_json(trace, steps, i, &moment) : NULL;
        if (json)
            terminal_print_json(json);
        else
            print_text(steps, i, number_width, phase_width);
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
    if (trace_info(trace)->run.host == HOST_CHROMIUM)
        phrase_say(_("Chromium traces no lines, so these steps are whole callbacks."));
    else if (!trace_info(trace)->run.trace_lines)
        phrase_say(_("this run's lines were not traced, so its steps are whole callbacks. Only "
                     "explain traces lines, and only on the virtual clock."));
    return steps_hit_limit(steps) ? EXIT_PAGE_STOPPED : status;
}
