/* loopscope measure */
#include "app/cli/commands.h"

#include "app/page/interrupt.h"
#include "app/report/measured.h"
#include "app/terminal/echo.h"
#include "app/terminal/terminal.h"
#include "app/window/run.h"
#include "engine/base/error.h"
#include "engine/base/json_fields.h"
#include "engine/trace/pacing.h"

#include <math.h>

static void clear_measured(void *item) {
    Measured *page = item;
    g_free(page->name);
    trace_unref(page->trace);
    report_free(page->report);
}

/* These two return the exit status. After an error, which has been shown, a page has no trace. */
static int run_unseen(const Options *options, size_t index, Measured *page) {
    Echo *echo = echo_new(ECHO_PROBLEMS_ONLY);
    PageOptions run = options_page(options, options_target(options, index));
    run.observer = echo_sink(echo);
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
static size_t run_next(const Options *options, size_t index, Measured *pages, int *status) {
    const Target *target = options_target(options, index);
    if (!options->window || target->is_trace) {
        *status = run_unseen(options, index, pages);
        return 1;
    }
    bool is_pair = target->lesson && index + 1 < options->targets->len &&
                   options_target(options, index + 1)->lesson == target->lesson;
    *status = run_in_window(options, index, 1 + is_pair, pages);
    return 1 + is_pair;
}

/* With --host both, two targets have one name. */
static char *name_of(const Options *options, size_t index, const Trace *trace) {
    const Target *target = options_target(options, index);
    if (options->host != HOST_BOTH || target->is_trace)
        return g_strdup(target->name);
    return g_strconcat(target->name,
                       trace_info(trace)->run.host == HOST_NODE ? " in Node" : " in the browser",
                       NULL);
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
    g_autoptr(GArray) shares = trace_pacing_shares(page->trace);
    if (shares->len > 1)
        json_object_set_new(json, "pacing", pacing_to_json(shares));
    if (page->in_window)
        json_object_set_new(json, "window",
                            json_pack("{sI sI}", "presented", (json_int_t)page->window_presented,
                                      "missed", (json_int_t)page->window_missed));
    terminal_print_json(json);
}

static bool is_over_budget(const Options *options, const Measured *page) {
    const Report *report = page->report;
    g_autofree char *name = terminal_safe(page->name);
    bool drops = options->max_dropped >= 0 && report->frames.dropped > options->max_dropped;
    bool freezes = options->max_freeze >= 0 && report->longest_freeze > options->max_freeze;
    int64_t by_machine = report->dropped_by_cause[CAUSE_MACHINE];
    if (drops)
        fprintf(stderr, "loopscope: %s dropped %s, over --max-dropped %d\n", name,
                count_words(report->frames.dropped, "frame").text, options->max_dropped);
    if (freezes)
        fprintf(stderr, "loopscope: %s froze for %.1f ms, over --max-freeze %g\n", name,
                nanos_to_ms(report->longest_freeze), nanos_to_ms(options->max_freeze));
    if ((drops || freezes) && by_machine)
        fprintf(stderr, "loopscope: a busy machine cost it %s. --clock virtual leaves that out.\n",
                count_words(by_machine, "frame").text);
    return drops || freezes;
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
    fprintf(stderr, "loopscope: %s\n", note);
}

static void report_on(const Options *options, size_t index, Measured *page) {
    page->name = name_of(options, index, page->trace);
    page->report = report_new(page->trace);
    say_if_rate_is_wrong(options, options_target(options, index)->lesson);
    if (options->json) {
        print_json(page);
    } else {
        fputs(index ? "\n" : "", stdout);
        measured_print(stdout, page);
    }
    fflush(stdout);
}

int measure_command(const Options *options) {
    g_autoptr(GArray) pages = g_array_new(false, true, sizeof(Measured));
    g_array_set_clear_func(pages, clear_measured);
    Measured *all = &g_array_index(g_array_set_size(pages, options->targets->len), Measured, 0);
    int status = EXIT_DONE;
    for (size_t i = 0, ran = 0; i < pages->len; i++) {
        int own = EXIT_DONE;
        if (i == ran)
            ran += run_next(options, i, &all[i], &own);
        if (!all[i].trace)
            return EXIT_USAGE;
        status = graver_status(status, own);
        report_on(options, i, &all[i]);
    }
    if (!options->json && pages->len > 1)
        measured_print_comparison(stdout, all, pages->len);
    fflush(stdout);
    for (size_t i = 0; i < pages->len; i++)
        if (is_over_budget(options, &all[i]))
            status = graver_status(status, EXIT_OVER_BUDGET);
    g_autoptr(GError) error = NULL;
    return write_files(options, all, pages->len, &error) ? status : command_fail(error);
}
