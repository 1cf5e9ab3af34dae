/* loopscope measure */
#include "app/cli/commands.h"

#include "app/cli/gates.h"
#include "app/page/interrupt.h"
#include "app/report/measured.h"
#include "app/terminal/echo.h"
#include "app/terminal/phrase.h"
#include "app/terminal/terminal.h"
#include "app/window/run.h"
#include "engine/base/error.h"
#include "engine/base/json_fields.h"
#include "engine/trace/pacing.h"
#include "engine/trace/report/report_from.h"

#include <math.h>

static void clear_measured(void *item) {
    Measured *page = item;
    g_free(page->name);
    trace_unref(page->trace);
    report_free(page->report);
}

/* These two return the exit status. After an error, which has been shown, a page has no trace. */
static int run_unseen(const Options *options, size_t index, bool is_quiet, Measured *page) {
    Echo *echo = echo_new(ECHO_PROBLEMS_ONLY);
    PageOptions run = options_page(options, options_target(options, index));
    run.observer = is_quiet ? (RecordSink){0} : echo_sink(echo);
    int status = command_run_page(options, &run, &page->trace);
    echo_free(echo);
    return status;
}

static int run_in_window(const Options *options, size_t first, size_t count, Measured *pages) {
    g_autoptr(GError) error = NULL;
    WindowResult result;
    interrupt_hold();
    int status = window_run(options, first, count, &result, &error);
    for (size_t i = 0; i < count && !error; i++) {
        PageOptions run = options_page(options, options_target(options, first + i));
        command_say_if_cut_short(options, &run, result.traces[i]);
        if (command_save_trace(options, first + i, result.traces[i], &error))
            pages[i] = (Measured){.trace = trace_ref(result.traces[i]),
                                  .in_window = true,
                                  .window_presented = result.presented,
                                  .window_missed = result.missed};
    }
    for (size_t i = 0; i < count; i++)
        trace_unref(result.traces[i]);
    interrupt_release();
    return error ? command_fail(error) : status;
}

/* Pages run one after another, so that none takes the CPU from the next. Only two variants of a
   lesson share a window, as they do in front of a class. Returns how many ran. */
static size_t run_next(const Options *options, size_t index, bool is_quiet, Measured *pages,
                       int *status) {
    const Target *target = options_target(options, index);
    if (!options->window || target->is_trace || target->host == HOST_CHROMIUM) {
        *status = run_unseen(options, index, is_quiet, pages);
        return 1;
    }
    bool is_pair = target->lesson && index + 1 < options->targets->len &&
                   options_target(options, index + 1)->lesson == target->lesson &&
                   options_target(options, index + 1)->host != HOST_CHROMIUM;
    *status = run_in_window(options, index, 1 + is_pair, pages);
    return 1 + is_pair;
}

/* With two hosts or --node both, two targets have one name. */
static char *name_of(const Options *options, size_t index) {
    const Target *target = options_target(options, index);
    if (!options_make_twins(options) || target->is_trace)
        return g_strdup(target->name);
    return g_strconcat(target->name, " in ", options_host_words(options, target), NULL);
}

static json_t *pacing_to_json(const GArray *shares) {
    json_t *list = json_array();
    for (size_t i = 0; i < shares->len; i++) {
        const PacingShare *share = &g_array_index(shares, PacingShare, i);
        json_array_append_new(list, json_pack("{ss sf sf}", "vsync", report_vsync_name(&share->run),
                                              "refresh_hz", share->run.hz, "duration_ms",
                                              round(nanos_to_ms(share->duration))));
    }
    return list;
}

static void print_json(const Measured *page) {
    g_autoptr(json_t) json = report_to_json(page->report, trace_info(page->trace));
    measured_add_json(json, page);
    g_autoptr(GArray) shares = trace_pacing_shares(page->trace);
    if (shares->len > 1)
        json_object_set_new(json, "pacing", pacing_to_json(shares));
    if (page->in_window)
        json_object_set_new(json, "window",
                            json_pack("{sI sI}", "presented", (json_int_t)page->window_presented,
                                      "missed", (json_int_t)page->window_missed));
    terminal_print_json(json);
}

static bool write_files(const Options *options, const Measured *pages, size_t count,
                        GError **error) {
    return (!options->csv_file || measured_write_csv(options->csv_file, pages, count, error)) &&
           (!options->plot_file || measured_write_plot(options->plot_file, pages, count, error));
}

/* The figures of a page that was stopped prove nothing, so that comes before a budget. */
static int graver_status(int first, int second) {
    if (first == EXIT_PAGE_STOPPED || second == EXIT_PAGE_STOPPED)
        return EXIT_PAGE_STOPPED;
    return second == EXIT_OVER_BUDGET || first == EXIT_DONE ? second : first;
}

static void say_if_rate_is_wrong(const Options *options, const Lesson *lesson) {
    if (!lesson || lesson->hz == 0 || options->hz == 0 || options->hz == lesson->hz)
        return;
    g_autofree char *note = lesson_rate_note(lesson, options->hz);
    phrase_say("%s", note);
}

/* A gate would pass a page that never got its input. A key need not have come up again. */
static void say_if_input_came_too_late(const Options *options, const Target *target,
                                       const Measured *page) {
    if (target->is_trace || target->host != HOST_BROWSER || measured_ending(page) != ENDED_TIME)
        return;
    Nanos loaded = trace_loaded(page->trace), end = trace_now(page->trace);
    for (guint i = 0; i < options->inputs->len; i++) {
        const ScriptedInput *input = &g_array_index(options->inputs, ScriptedInput, i);
        if (input->event.type == INPUT_KEY_UP || (loaded != NEVER && loaded + input->time < end))
            continue;
        g_autofree char *name = terminal_safe(page->name);
        phrase_say(_("%s was ended before its input at %g ms after load. --for MS gives it "
                     "longer."),
                   name, nanos_to_ms(input->time));
        return;
    }
}

/* A page that ended well before --from would pass any gate. Returns false after saying why. */
static bool make_report(const Options *options, size_t index, Measured *page) {
    if (!page->trace)
        return false;
    page->name = name_of(options, index);
    bool is_over = options->from > 0 && options->from >= trace_now(page->trace);
    page->from = is_over ? 0 : options->from;
    if (!is_over || measured_failure(page))
        page->report = report_new_from(page->trace, page->from);
    g_autofree char *name = terminal_safe(page->name);
    if (!page->report && is_over)
        phrase_say(_("%s ended after %s, so --from %g leaves nothing to measure"), name,
                   duration_words(trace_now(page->trace)).text, nanos_to_ms(options->from));
    else if (!page->report)
        phrase_say(_("%s outgrew its trace, and --from needs all of that. End it sooner with "
                     "--for MS."),
                   name);
    return page->report != NULL;
}

/* As run_next, with their reports. Returns 0 after an error, which has been shown. */
static size_t measure_once(const Options *options, size_t index, bool is_quiet, Measured *pages,
                           int *status) {
    int own = EXIT_DONE;
    size_t count = run_next(options, index, is_quiet, pages, &own);
    *status = graver_status(*status, own);
    for (size_t i = 0; i < count; i++)
        if (!make_report(options, index + i, &pages[i]))
            return 0;
    return count;
}

static void echo_problems(const Trace *trace) {
    Echo *echo = echo_new(ECHO_PROBLEMS_ONLY);
    RecordSink sink = echo_sink(echo);
    for (size_t i = trace_first(trace); i < trace_count(trace); i++)
        sink.write(sink.context, &trace_entry(trace, i)->record, trace_entry(trace, i)->data);
    echo_free(echo);
}

static GArray *measured_array_new(size_t length) {
    GArray *pages = g_array_new(false, true, sizeof(Measured));
    g_array_set_clear_func(pages, clear_measured);
    return g_array_set_size(pages, (guint)length);
}

/* The same, --runs times, for the median runs. Only the first tells its problems as they come. A
   page that was stopped is not run again. */
static size_t measure_repeatedly(const Options *options, size_t index, Measured *pages,
                                 int *status) {
    size_t wanted = (size_t)options->runs, done = 0, count = 1;
    g_autoptr(GArray) runs = measured_array_new(wanted * 2);
    Measured *of_page[] = {(Measured *)runs->data, (Measured *)runs->data + wanted};
    Options each = *options;
    each.trace_file = NULL;
    for (bool is_stopped = false; count && done < wanted && !is_stopped; done++) {
        Measured fresh[2] = {0};
        count = measure_once(&each, index, done > 0, fresh, status);
        for (size_t i = 0; i < G_N_ELEMENTS(fresh); i++) {
            of_page[i][done] = fresh[i];
            is_stopped |= i < count && measured_ending(&fresh[i]) == ENDED_STOPPED;
        }
        /* That a run reached the bound of 30 s is told once, too. */
        if (count == 1 && trace_end(fresh[0].trace)->reason == END_TIME)
            each.run_for = options_page(options, options_target(options, index)).run_for;
    }
    for (size_t i = 0; i < count && i < G_N_ELEMENTS(of_page); i++) {
        Measured *median = &of_page[i][gates_choose_median(options, of_page[i], done)];
        if (!options->window && measured_failure(median) &&
            measured_ending(median) != measured_ending(of_page[i]))
            echo_problems(median->trace);
        pages[i] = *median;
        *median = (Measured){0};
        g_autoptr(GError) error = NULL;
        if (!command_save_trace(options, index + i, pages[i].trace, &error)) {
            command_fail(error);
            return 0;
        }
    }
    return count;
}

static void report_on(const Options *options, size_t index, const Measured *page) {
    say_if_rate_is_wrong(options, options_target(options, index)->lesson);
    say_if_input_came_too_late(options, options_target(options, index), page);
    if (options->json) {
        print_json(page);
    } else {
        fputs(index ? "\n" : "", stdout);
        measured_print(stdout, page);
    }
    fflush(stdout);
}

/* Chromium takes longer to load a page, which moves its input and all that follows from that. */
static void say_when_input_began(const Options *options, const Measured *pages) {
    for (size_t i = 0; options->host == HOST_BOTH_BROWSERS && i < options->targets->len; i++) {
        const Target *target = options_target(options, i);
        if (!target_runs_in_chromium(target) || !options_page(options, target).input_count)
            continue;
        Nanos built_in = trace_loaded(pages[i - 1].trace), real = trace_loaded(pages[i].trace);
        g_autofree char *name = terminal_safe(target->name);
        if (built_in != NEVER && real != NEVER)
            phrase_print_line(
                stdout, "  ",
                _("Input counts from load: for %s, %s in loopscope and %s in Chromium."), name,
                duration_words(built_in).text, duration_words(real).text);
    }
}

int measure_command(const Options *options) {
    g_autoptr(GArray) pages = measured_array_new(options->targets->len);
    Measured *all = &g_array_index(pages, Measured, 0);
    int status = EXIT_DONE;
    for (size_t i = 0, ran = 0; i < pages->len; i++) {
        bool repeats = options->runs > 1 && !options_target(options, i)->is_trace;
        if (i == ran)
            ran += repeats ? measure_repeatedly(options, i, &all[i], &status)
                           : measure_once(options, i, false, &all[i], &status);
        if (i == ran)
            return EXIT_USAGE;
        report_on(options, i, &all[i]);
    }
    if (!options->json && pages->len > 1) {
        measured_print_comparison(stdout, all, pages->len);
        say_when_input_began(options, all);
    }
    fflush(stdout);
    for (size_t i = 0; i < pages->len; i++)
        if (gates_fail(options, &all[i]))
            status = graver_status(status, EXIT_OVER_BUDGET);
    g_autoptr(GError) error = NULL;
    return write_files(options, all, pages->len, &error) ? status : command_fail(error);
}
