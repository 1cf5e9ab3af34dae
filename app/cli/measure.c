/* loopscope measure */
#include "app/cli/commands.h"

#include "app/cli/echo.h"
#include "app/cli/terminal.h"
#include "app/report/measured.h"
#include "app/window/run.h"
#include "engine/trace/error.h"
#include "engine/trace/json_fields.h"

static void clear_measured(void *item) {
    Measured *page = item;
    g_free(page->name);
    trace_unref(page->trace);
    report_free(page->report);
}

static int run_unseen(const Options *options, size_t index, Measured *page) {
    Echo *echo = echo_new(ECHO_PROBLEMS_ONLY);
    PageOptions run = options_page(options, options_target(options, index));
    run.observer = echo_sink(echo);
    int status = command_run_page(options, &run, &page->trace);
    echo_free(echo);
    return status;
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

static void print_json(const Measured *page) {
    g_autoptr(json_t) json = report_to_json(page->report, trace_info(page->trace));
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
                amount_words(report->frames.dropped, "frame").text, options->max_dropped);
    if (freezes)
        fprintf(stderr, "loopscope: %s froze for %.1f ms, over --max-freeze %g\n", name,
                nanos_to_ms(report->longest_freeze), nanos_to_ms(options->max_freeze));
    if ((drops || freezes) && by_machine)
        fprintf(stderr, "loopscope: a busy machine cost it %s. --clock virtual leaves that out.\n",
                amount_words(by_machine, "frame").text);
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

/* Pages run one after another, so that none takes the CPU from the next. */
int measure_command(const Options *options) {
    g_autoptr(GArray) pages = g_array_new(false, true, sizeof(Measured));
    g_array_set_clear_func(pages, clear_measured);
    int status = EXIT_DONE;
    for (size_t i = 0; i < options->targets->len; i++) {
        Measured *page = &g_array_index(g_array_set_size(pages, i + 1), Measured, i);
        status = graver_status(status, run_unseen(options, i, page));
        if (!page->trace)
            return EXIT_USAGE;
        page->name = name_of(options, i, page->trace);
        page->report = report_new(page->trace);
        if (options->json) {
            print_json(page);
        } else {
            fputs(i ? "\n" : "", stdout);
            measured_print(stdout, page);
        }
        fflush(stdout);
    }
    const Measured *all = &g_array_index(pages, Measured, 0);
    if (!options->json && pages->len > 1)
        measured_print_comparison(stdout, all, pages->len);
    fflush(stdout);
    for (size_t i = 0; i < pages->len; i++)
        if (is_over_budget(options, &all[i]))
            status = graver_status(status, EXIT_OVER_BUDGET);
    g_autoptr(GError) error = NULL;
    return write_files(options, all, pages->len, &error) ? status : command_fail(error);
}
