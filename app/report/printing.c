#include "app/report/printing.h"

#include "app/report/measured.h"

enum { LEAST_LABEL_WIDTH = 16, LABEL_GAP = 2 };

static const char *const labels[ROW_LABEL_COUNT] = {
    [ROW_CONTINUED] = "",
    [ROW_FRAMES] = NC_("report", "Frames"),
    [ROW_PARTIAL] = NC_("report", "Partial frames"),
    [ROW_FREEZE] = NC_("report", "Longest freeze"),
    [ROW_BLOCK] = NC_("report", "Longest block"),
    [ROW_INPUT] = NC_("report", "Slowest input"),
    [ROW_RUNS] = NC_("report", "Runs"),
    [ROW_ENDED] = NC_("report", "Ended"),
    [ROW_LOOP_DELAY] = NC_("report", "Loop delay"),
    [ROW_NEVER_PAINTED] = NC_("report", "Never painted"),
    [ROW_REQUESTS] = NC_("report", "Requests"),
    [ROW_WAITING] = NC_("report", "Waiting"),
    [ROW_ANSWERED] = NC_("report", "Until answered"),
    [ROW_WINDOW] = NC_("report", "The window"),
};

void print_label(FILE *out, RowLabel label) {
    size_t width = LEAST_LABEL_WIDTH;
    for (size_t i = 0; i < ROW_LABEL_COUNT; i++)
        width = MAX(width, terminal_width(C_("report", labels[i])) + LABEL_GAP);
    fputs("  ", out);
    phrase_print_padded(out, C_("report", labels[label]), width);
}

char *styled(FILE *out, TextStyle style, char *text) {
    g_autofree char *plain = text;
    return g_strconcat(terminal_style(out, style), plain, terminal_style(out, STYLE_PLAIN), NULL);
}

void print_sentence(FILE *out, const char *before, const char *sentence) {
    g_auto(GStrv) lines = g_strsplit(sentence, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *whole = phrase_whole(*line);
        fprintf(out, "%s%s\n", before, whole);
    }
}

void print_heading(FILE *out, const char *heading) {
    g_autofree char *bold = styled(out, STYLE_BOLD, phrase_whole(heading));
    fprintf(out, "\n%s\n", bold);
}

void print_origin(FILE *out, Origin origin) {
    if (!origin.source)
        return;
    const char *code = origin.code ? origin.code : "";
    g_autofree char *source = terminal_safe(origin.source);
    g_autofree char *exact = origin.column && g_str_has_prefix(code, "…")
                                 ? g_strdup_printf("%s:%" G_GINT64_FORMAT, source, origin.column)
                                 : g_strdup(source);
    /* Translators: %s is a file and a line. */
    g_autofree char *place =
        origin.is_rough ? phrase_new(C_("report", "near %s"), exact) : g_strdup(exact);
    g_autofree char *dim = styled(out, STYLE_DIM, terminal_safe(code));
    fprintf(out, "    %s%s%s\n", place, *code ? "  " : "", dim);
}

void print_rest(FILE *out, size_t total) {
    if (total > ROWS_SHOWN)
        phrase_print_line(out, "  ", _("and %s more: see --json"),
                          number_words((int64_t)(total - ROWS_SHOWN)).text);
}
