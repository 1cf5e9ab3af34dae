/* Several pages' figures in one table. */
#include "app/report/measured.h"

#include "app/report/printing.h"

#include <string.h>

enum { COLUMNS = 16, FIRST_FIGURE = 2, HEADING_ROWS = 2 };
#define NO_FIGURE "-"

static char *range_text(Words (*words)(int64_t), const Spread *spread) {
    return language_format(C_("report", "%s to %s"), words(spread->least).text,
                           words(spread->most).text);
}

static void add_headings(GPtrArray *cells) {
    static const char *const headings[COLUMNS] = {
        /* Translators: a column's heading has one line or two. */
        NC_("column", "Page"),
        NC_("column", "Time"),
        NC_("column", "Frames\npresented"),
        NC_("column", "Frames\ndropped"),
        NC_("column", "Dropped,\nall runs"),
        NC_("column", "Of those,\npartial"),
        NC_("column", "Longest\nfreeze"),
        NC_("column", "Freeze,\nall runs"),
        NC_("column", "Loop delay\nat p99"),
        NC_("column", "Long\ntasks"),
        NC_("column", "Never\npainted"),
        NC_("column", "Slowest\ninput"),
        NC_("column", "Requests"),
        NC_("column", "Median\nwait"),
        NC_("column", "Wait\nat p99"),
        NC_("column", "Not compared,\nsince it"),
    };
    g_ptr_array_set_size(cells, COLUMNS * HEADING_ROWS);
    for (size_t i = 0; i < COLUMNS; i++) {
        g_auto(GStrv) lines = g_strsplit(C_("column", headings[i]), "\n", HEADING_ROWS);
        cells->pdata[i] = g_strdup(lines[1] ? lines[0] : "");
        cells->pdata[COLUMNS + i] = g_strdup(lines[1] ? lines[1] : lines[0]);
    }
}

static void add_row(GPtrArray *cells, const Measured *page) {
    const Report *report = page->report;
    Nanos slowest = measured_figure(page, FIGURE_INPUT);
    const Spread *drops = &page->runs.spreads[FIGURE_DROPPED];
    const Spread *freezes = &page->runs.spreads[FIGURE_FREEZE];
    const Failure *failure = measured_failure(page);
    const RunInfo *run = &trace_info(page->trace)->run;
    bool has_frames = run->host != HOST_NODE;
    Words unpainted = number_words(report->never_painted_count);
    const char *never_painted =
        run_tells_writes(run) ? unpainted.text : C_("report", "not available");
    bool has_requests = report->request_count > 0;
    char *row[COLUMNS] = {
        terminal_safe(page->name),
        g_strdup(duration_words(report->duration).text),
        g_strdup(has_frames ? number_words(report->frames.presented).text : NO_FIGURE),
        has_frames ? g_strdup_printf("%s (%.0f%%)", number_words(report->frames.dropped).text,
                                     report_dropped_percent(report))
                   : g_strdup(NO_FIGURE),
        has_frames && page->runs.count ? range_text(number_words, drops) : g_strdup(NO_FIGURE),
        g_strdup(report->frames.partial ? number_words(report->frames.partial).text : NO_FIGURE),
        g_strdup(duration_words(report->longest_freeze).text),
        page->runs.count ? range_text(duration_words, freezes) : g_strdup(NO_FIGURE),
        g_strdup(has_frames ? NO_FIGURE : duration_words(report->loop_delay.p99).text),
        g_strdup(number_words(report->long_task_count).text),
        g_strdup(has_frames ? never_painted : NO_FIGURE),
        g_strdup(slowest < 0 ? NO_FIGURE : duration_words(slowest).text),
        g_strdup(has_requests ? number_words(report->request_count).text : NO_FIGURE),
        g_strdup(has_requests ? duration_words(report->request_wait.p50).text : NO_FIGURE),
        g_strdup(has_requests ? duration_words(report->request_wait.p99).text : NO_FIGURE),
        g_strdup(failure ? _(failure->cell) : NO_FIGURE),
    };
    /* A page that did not do its work would have the best figures of all. */
    for (size_t i = FIRST_FIGURE; failure && i < COLUMNS - 1; i++) {
        g_free(row[i]);
        row[i] = g_strdup(NO_FIGURE);
    }
    for (size_t i = 0; i < COLUMNS; i++)
        g_ptr_array_add(cells, row[i]);
}

/* 0 for a column with no figure in it, which is left out. */
static size_t column_width(const GPtrArray *cells, size_t column) {
    size_t width = 0;
    bool is_used = false;
    for (size_t i = column; i < cells->len; i += COLUMNS) {
        width = MAX(width, terminal_width(cells->pdata[i]));
        is_used |= i / COLUMNS >= HEADING_ROWS && strcmp(cells->pdata[i], NO_FIGURE) != 0;
    }
    return is_used ? width : 0;
}

void measured_print_comparison(FILE *out, const Measured *pages, size_t count) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    add_headings(cells);
    for (size_t i = 0; i < count; i++)
        add_row(cells, &pages[i]);
    size_t widths[COLUMNS];
    for (size_t column = 0; column < COLUMNS; column++)
        widths[column] = column_width(cells, column);
    print_heading(out, C_("report", "Side by side"));
    for (size_t i = 0; i < cells->len; i++) {
        size_t column = i % COLUMNS;
        int padding = (int)(widths[column] - terminal_width(cells->pdata[i]));
        g_autofree char *cell = column ? phrase_whole(cells->pdata[i])
                                       : phrase_new("%s", (const char *)cells->pdata[i]);
        if (widths[column])
            fprintf(out, "  %*s%s%*s", column ? padding : 0, "", cell, column ? 0 : padding, "");
        if (column == COLUMNS - 1)
            fputc('\n', out);
    }
}
