#include "app/report/diagnosis.h"

#include "app/report/measured.h"
#include "app/report/printing.h"

/* In tenths of a percent. A smaller share is a sample or two. */
enum { LEAST_SHARE_SHOWN = 10 };

static const struct {
    const char *what, *remedy, *remedy_in_node;
} work_words[WORK_KIND_COUNT] = {
    [WORK_SCRIPT] = {NULL, N_("Split the work into tasks of about 8 ms, or move it to a Worker."),
                     N_("No timer or I/O is served meanwhile. Split the work with setImmediate.")},
    [WORK_BUILT_IN] =
        {N_("Most of it went to long calls of built-ins."),
         N_("One call cannot be split. Give it less at a time, or move it to a Worker."),
         N_("One call cannot be split. Give it less at a time, use its asynchronous "
            "form, or move it to a Worker.")},
    [WORK_DOM] = {N_("Most of it went to DOM calls."),
                  N_("Touch fewer elements, such as only the rows in view, or spread "
                     "them over several tasks.")},
    [WORK_FORCED_LAYOUT] = {N_("Most of it went to a forced layout."),
                            N_("Read sizes before changing the page, or change fewer elements.")},
    [WORK_THRASHING] =
        {N_("Most of it went to forced layouts."),
         N_("Each read after a write lays the page out again. Do all the reads first, "
            "then all the writes.")},
    [WORK_GARBAGE] =
        {N_("Most of it went to garbage collection."),
         N_("Make and keep fewer objects: reuse them, or hold numbers in typed arrays.")},
};

void diagnosis_print_work(FILE *out, WorkKind work, HostKind host, bool advised[WORK_KIND_COUNT]) {
    if (work_words[work].what)
        print_sentence(out, "    ", _(work_words[work].what));
    bool has_own = host == HOST_NODE && work_words[work].remedy_in_node;
    if (!advised[work])
        print_sentence(out, "    ",
                       _(has_own ? work_words[work].remedy_in_node : work_words[work].remedy));
    advised[work] = true;
}

/* Chromium tells where a caller starts, and not which of its lines made the call. */
static void print_callers(FILE *out, const HotLine *line, HostKind host) {
    for (size_t i = 0; i < REPORT_MAX_CALLERS && line->callers[i].source; i++) {
        const Caller *caller = &line->callers[i];
        g_autofree char *source = terminal_safe(caller->source);
        g_autofree char *function = terminal_safe(caller->function);
        bool is_rough = host == HOST_CHROMIUM;
        if (*function)
            phrase_print_line(out, "      ",
                              is_rough ? _("called from near %s in %s") : _("called from %s in %s"),
                              source, function);
        else
            phrase_print_line(out, "      ",
                              is_rough ? _("called from near %s") : _("called from %s"), source);
    }
}

void diagnosis_print_hot_lines(FILE *out, const Report *report, HostKind host) {
    const HotLine *lines = (const HotLine *)report->hot_lines->data;
    size_t count = 0;
    while (count < report->hot_lines->len && lines[count].tenths >= LEAST_SHARE_SHOWN)
        count++;
    if (count)
        print_heading(out, host == HOST_NODE
                               ? C_("report", "Hot lines (their share of the long callbacks)")
                               : C_("report", "Hot lines (their share of the long tasks)"));
    bool has_rough = false;
    for (size_t i = 0; i < MIN(count, ROWS_SHOWN); i++) {
        g_autofree char *function = terminal_safe(lines[i].function);
        double percent = (double)lines[i].tenths / 10;
        Words time = duration_words(lines[i].time);
        if (*function) /* Translators: a share, a time and a function. */
            phrase_print_line(out, "  ", _("%.0f%%, %s in %s"), percent, time.text, function);
        else
            phrase_print_line(out, "  ", _("%.0f%%, %s"), percent, time.text);
        print_origin(out, lines[i].origin);
        if (i == 0)
            print_callers(out, &lines[i], host);
        has_rough |= lines[i].origin.is_rough;
    }
    print_rest(out, count);
    if (has_rough)
        print_sentence(out, "  ",
                       _("“Near”: the time went to the loop or function that starts there, to code "
                         "just before,\n"
                         "or to a callback that was registered there and could not be sampled."));
}

void diagnosis_print_forced_layouts(FILE *out, const Report *report) {
    if (report->forced_layouts->len)
        print_heading(out, C_("report", "Forced layouts"));
    for (size_t i = 0; i < MIN(report->forced_layouts->len, ROWS_SHOWN); i++) {
        const ForcedLayouts *row = &g_array_index(report->forced_layouts, ForcedLayouts, i);
        phrase_print_line(out, "  ",
                          row->origin.source
                              ? P_("%s layout, %s, for the read at",
                                   "%s layouts, %s, for the read at", row->count)
                              : P_("%s layout, %s, for no line of yours",
                                   "%s layouts, %s, for no line of yours", row->count),
                          number_words(row->count).text, duration_words(row->time).text);
        print_origin(out, row->origin);
        if (row->write.source)
            print_sentence(out, "  ", _("after the write at"));
        print_origin(out, row->write);
    }
    print_rest(out, report->forced_layouts->len);
}
