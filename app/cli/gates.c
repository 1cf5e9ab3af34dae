#include "app/cli/gates.h"

#include "app/terminal/phrase.h"
#include "app/terminal/terminal.h"

/* Below 0 if there is none. */
static int64_t budget_of(const Options *options, Figure figure) {
    if (figure == FIGURE_INPUT)
        return options->max_input;
    return figure == FIGURE_FREEZE ? options->max_freeze : options->max_dropped;
}

static bool is_over(const Options *options, const Measured *page, Figure figure) {
    int64_t budget = budget_of(options, figure);
    return budget >= 0 && measured_figure(page, figure) > budget;
}

/* A page that wants no frame drops none, however long it is frozen. */
static bool froze_past_the_gate(const Options *options, const Measured *page) {
    const Report *report = page->report;
    Nanos allowed = grid_time(options->max_dropped + 2, trace_info(page->trace)->run.hz);
    return options->max_dropped >= 0 && options->max_freeze < 0 && report->long_task_count &&
           report->longest_freeze > allowed;
}

static void say_no_input(const char *name, Nanos from) {
    phrase_say(from ? _("%s got no input after --from, so --max-input checked nothing. --click, "
                        "--type, --key and --scroll give it some.")
                    : _("%s got no input, so --max-input checked nothing. --click, --type, --key "
                        "and --scroll give it some."),
               name);
}

static void say_machine_cost(int64_t frames, HostKind host) {
    phrase_say(
        host == HOST_CHROMIUM
            ? P_("a busy machine cost it %s frame.", "a busy machine cost it %s frames.", frames)
            : P_("a busy machine cost it %s frame. --clock virtual leaves that out.",
                 "a busy machine cost it %s frames. --clock virtual leaves that out.", frames),
        number_words(frames).text);
}

bool gates_fail(const Options *options, const Measured *page) {
    const Report *report = page->report;
    g_autofree char *name = terminal_safe(page->name);
    bool drops = is_over(options, page, FIGURE_DROPPED);
    bool freezes = is_over(options, page, FIGURE_FREEZE);
    bool lags = is_over(options, page, FIGURE_INPUT);
    Nanos slowest = measured_figure(page, FIGURE_INPUT);
    int64_t by_machine = report->dropped_by_cause[CAUSE_MACHINE];
    if (drops)
        phrase_say(P_("%s dropped %s frame, over --max-dropped %d",
                      "%s dropped %s frames, over --max-dropped %d", report->frames.dropped),
                   name, number_words(report->frames.dropped).text, options->max_dropped);
    else if (froze_past_the_gate(options, page))
        phrase_say(_("%s froze for %s while it wanted no frame, which --max-dropped does not "
                     "count. --max-freeze MS catches that."),
                   name, duration_words(report->longest_freeze).text);
    if (freezes)
        phrase_say(_("%s froze for %.1f ms, over --max-freeze %g"), name,
                   nanos_to_ms(report->longest_freeze), nanos_to_ms(options->max_freeze));
    if (lags)
        phrase_say(_("%s kept an input waiting for %.1f ms, over --max-input %g"), name,
                   nanos_to_ms(slowest), nanos_to_ms(options->max_input));
    else if (options->max_input >= 0 && slowest < 0)
        say_no_input(name, page->from);
    if ((drops || freezes || lags) && by_machine)
        say_machine_cost(by_machine, trace_info(page->trace)->run.host);
    return drops || freezes || lags;
}

typedef struct {
    size_t index;
    double strain; /* its largest share of any budget: above 1 just if it is over one */
    int64_t figures[FIGURE_COUNT];
} Standing;

static Standing standing_of(const Options *options, const Measured *runs, size_t index) {
    Standing standing = {.index = index};
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        int64_t value = measured_figure(&runs[index], figure), budget = budget_of(options, figure);
        standing.figures[figure] = value;
        if (budget >= 0)
            standing.strain = MAX(standing.strain, (double)(value + 1) / (double)(budget + 1));
    }
    return standing;
}

static int compare_numbers(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static int best_first(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    int order = (a->strain > b->strain) - (a->strain < b->strain);
    for (Figure figure = 0; figure < FIGURE_COUNT && !order; figure++)
        order = compare_numbers(&a->figures[figure], &b->figures[figure]);
    return order;
}

static Spread spread_of(const Measured *runs, size_t count, Figure figure) {
    g_autofree int64_t *values = g_new(int64_t, count);
    for (size_t i = 0; i < count; i++)
        values[i] = measured_figure(&runs[i], figure);
    qsort(values, count, sizeof *values, compare_numbers);
    return (Spread){values[0], values[count / 2], values[count - 1]};
}

size_t gates_choose_median(const Options *options, Measured *runs, size_t count) {
    Runs summary = {.count = (int)count};
    for (size_t i = 0; i < count; i++)
        summary.cut_short += measured_failure(&runs[i]) != NULL;
    g_autoptr(GArray) standings = g_array_new(false, false, sizeof(Standing));
    for (size_t i = 0; i < count; i++) {
        Standing standing = standing_of(options, runs, i);
        if (!summary.cut_short || measured_failure(&runs[i]))
            g_array_append_val(standings, standing);
    }
    g_array_sort(standings, best_first);
    size_t median = g_array_index(standings, Standing, standings->len / 2).index;
    summary.reported = (int)median + 1;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        summary.spreads[figure] = spread_of(runs, count, figure);
    runs[median].runs = summary;
    return median;
}
