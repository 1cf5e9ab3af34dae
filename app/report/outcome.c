/* How a measured page ended, the figures that gates read, and their spread over several runs. */
#include "app/report/measured.h"

#include "app/report/printing.h"

Ending measured_ending(const Measured *page) {
    const TraceEnd *end = trace_end(page->trace);
    if (!end || end->reason == END_STOPPED || end->reason == END_LIMIT ||
        end->reason == END_CRASHED)
        return ENDED_STOPPED;
    if (end->status != 0)
        return ENDED_ERROR;
    return end->reason == END_TIME ? ENDED_TIME : ENDED_DONE;
}

const Failure *measured_failure(const Measured *page) {
    static const Failure failed = {/* Translators: this stands under "Not compared, since it". */
                                   N_("failed"),
                                   N_("It failed, so these figures may lack some of its work."),
                                   N_("It failed: do not compare")};
    static const Failure threw = {
        /* Translators: this stands under "Not compared, since it". */
        N_("threw an error"), N_("It threw an error, so these figures may lack some of its work."),
        N_("It threw an error: do not compare")};
    static const Failure stopped = {
        /* Translators: this stands under "Not compared, since it". */
        N_("was stopped"), N_("It was stopped, so these figures may lack some of its work."),
        N_("It was stopped: do not compare")};
    Ending ending = measured_ending(page);
    if (ending == ENDED_ERROR)
        return trace_info(page->trace)->run.host == HOST_NODE ? &failed : &threw;
    return ending == ENDED_STOPPED ? &stopped : NULL;
}

/* An input that no paint followed has waited for one until the end. */
static Nanos slowest_input(const Report *report) {
    Nanos slowest = -1;
    for (size_t i = 0; i < report->inputs->len; i++) {
        const InputLatency *input = &g_array_index(report->inputs, InputLatency, i);
        Nanos until_the_end = input->presentation == NEVER ? report->duration - input->sent : 0;
        slowest = MAX(slowest, MAX(input_latency_total(input), until_the_end));
    }
    return slowest;
}

int64_t measured_figure(const Measured *page, Figure figure) {
    if (figure == FIGURE_INPUT)
        return slowest_input(page->report);
    return figure == FIGURE_FREEZE ? page->report->longest_freeze : page->report->frames.dropped;
}

static json_t *figure_to_json(Figure figure, int64_t value) {
    if (value < 0)
        return json_null();
    return figure == FIGURE_DROPPED ? json_integer(value) : json_real(nanos_to_ms(value));
}

static json_t *runs_to_json(const Runs *runs) {
    static const char *const keys[] = {"dropped", "longest_freeze_ms", "slowest_input_ms"};
    json_t *json = json_pack("{si si si}", "count", runs->count, "reported", runs->reported,
                             "cut_short", runs->cut_short);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const Spread *spread = &runs->spreads[figure];
        json_object_set_new(json, keys[figure],
                            json_pack("{so so so}", "min", figure_to_json(figure, spread->least),
                                      "median", figure_to_json(figure, spread->median), "max",
                                      figure_to_json(figure, spread->most)));
    }
    return json;
}

void measured_add_json(json_t *json, const Measured *page) {
    static const char *const endings[] = {"done", "time", "error", "stopped"};
    json_object_set_new(json, "ended", json_string(endings[measured_ending(page)]));
    json_object_set_new(json, "slowest_input_ms",
                        figure_to_json(FIGURE_INPUT, slowest_input(page->report)));
    if (page->from)
        json_object_set_new(json, "from_ms", json_real(nanos_to_ms(page->from)));
    if (page->runs.count)
        json_object_set_new(json, "runs", runs_to_json(&page->runs));
}

static Words figure_words(Figure figure, int64_t value) {
    Words words = figure == FIGURE_DROPPED ? number_words(value) : duration_words(value);
    if (value < 0)
        g_strlcpy(words.text, C_("no input", "none"), sizeof words.text);
    return words;
}

static void print_runs(FILE *out, const Runs *runs) {
    static const char *const names[] = {NC_("report", "frames dropped"),
                                        NC_("report", "longest freeze"),
                                        NC_("report", "slowest input")};
    if (runs->cut_short && runs->cut_short < runs->count)
        print_row(out, ROW_RUNS,
                  _("%d; this is run %d, the median of the %d that did not end well"), runs->count,
                  runs->reported, runs->cut_short);
    else
        print_row(out, ROW_RUNS, _("%d; this is run %d, the median"), runs->count, runs->reported);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const Spread *spread = &runs->spreads[figure];
        if (spread->most > 0 || figure == FIGURE_FREEZE)
            print_row(out, ROW_CONTINUED, _("%s: %s median, from %s to %s"),
                      C_("report", names[figure]), figure_words(figure, spread->median).text,
                      figure_words(figure, spread->least).text,
                      figure_words(figure, spread->most).text);
    }
}

void measured_print_outcome(FILE *out, const Measured *page) {
    Nanos slowest = slowest_input(page->report);
    if (slowest >= 0)
        print_row(out, ROW_INPUT, _("%s from the input to its paint"),
                  duration_words(slowest).text);
    if (page->runs.count)
        print_runs(out, &page->runs);
    const Failure *failure = measured_failure(page);
    g_autofree char *red =
        failure ? styled(out, STYLE_RED, phrase_whole(_(failure->sentence))) : NULL;
    if (red)
        print_row(out, ROW_ENDED, "%s", red);
}
