/* Several pages' figures in one table. */
#include "app/report/measured.h"

#include "app/terminal/terminal.h"

#include <string.h>

enum { COLUMNS = 9, HEADING_ROWS = 2 };
#define NO_FIGURE "-"

static size_t width_of(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(c) ? 0 : 1 + (size_t)g_unichar_iswide(c);
    }
    return width;
}

static void add_row(GPtrArray *cells, const Measured *page) {
    const Report *report = page->report;
    Nanos slowest = -1;
    for (size_t i = 0; i < report->inputs->len; i++)
        slowest =
            MAX(slowest, input_latency_total(&g_array_index(report->inputs, InputLatency, i)));
    bool has_frames = trace_info(page->trace)->run.host == HOST_BROWSER;
    char *row[COLUMNS] = {
        terminal_safe(page->name),
        g_strdup(duration_words(report->duration).text),
        g_strdup(has_frames ? number_words(report->frames.presented).text : NO_FIGURE),
        has_frames ? g_strdup_printf("%s (%.0f%%)", number_words(report->frames.dropped).text,
                                     report_dropped_percent(report))
                   : g_strdup(NO_FIGURE),
        g_strdup(duration_words(report->longest_freeze).text),
        g_strdup(has_frames ? NO_FIGURE : duration_words(report->loop_delay.p99).text),
        g_strdup(number_words(report->long_task_count).text),
        g_strdup(has_frames ? number_words(report->never_painted_count).text : NO_FIGURE),
        g_strdup(slowest < 0 ? NO_FIGURE : duration_words(slowest).text),
    };
    for (size_t i = 0; i < COLUMNS; i++)
        g_ptr_array_add(cells, row[i]);
}

/* 0 for a column with no figure in it, which is left out. */
static size_t column_width(const GPtrArray *cells, size_t column) {
    size_t width = 0;
    bool is_used = false;
    for (size_t i = column; i < cells->len; i += COLUMNS) {
        width = MAX(width, width_of(cells->pdata[i]));
        is_used |= i / COLUMNS >= HEADING_ROWS && strcmp(cells->pdata[i], NO_FIGURE) != 0;
    }
    return is_used ? width : 0;
}

void measured_print_comparison(FILE *out, const Measured *pages, size_t count) {
    static const char *const headings[COLUMNS][HEADING_ROWS] = {
        {"", "Page"},          {"", "Time"},          {"Frames", "presented"},
        {"Frames", "dropped"}, {"Longest", "freeze"}, {"Loop delay", "at p99"},
        {"Long", "tasks"},     {"Never", "painted"},  {"Slowest", "input"}};
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < (size_t)COLUMNS * HEADING_ROWS; i++)
        g_ptr_array_add(cells, g_strdup(headings[i % COLUMNS][i / COLUMNS]));
    for (size_t i = 0; i < count; i++)
        add_row(cells, &pages[i]);
    size_t widths[COLUMNS];
    for (size_t column = 0; column < COLUMNS; column++)
        widths[column] = column_width(cells, column);
    fprintf(out, "\n%sSide by side%s\n", terminal_style(out, STYLE_BOLD),
            terminal_style(out, STYLE_PLAIN));
    for (size_t i = 0; i < cells->len; i++) {
        size_t column = i % COLUMNS;
        int padding = (int)(widths[column] - width_of(cells->pdata[i]));
        if (widths[column])
            fprintf(out, "  %*s%s%*s", column ? padding : 0, "", (const char *)cells->pdata[i],
                    column ? 0 : padding, "");
        if (column == COLUMNS - 1)
            fputc('\n', out);
    }
}
