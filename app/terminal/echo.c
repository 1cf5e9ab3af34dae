#include "app/terminal/echo.h"

#include "app/terminal/terminal.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

struct Echo {
    EchoMode mode;
    GHashTable *file_names; /* by id */
    bool gets_every_line;
};

Echo *echo_new(EchoMode mode) {
    Echo *echo = g_new0(Echo, 1);
    echo->mode = mode;
    echo->file_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return echo;
}

void echo_free(Echo *echo) {
    if (!echo)
        return;
    g_hash_table_unref(echo->file_names);
    g_free(echo);
}

/* Keeps the two streams in order where they share a terminal or a pipe. */
static FILE *stderr_in_turn(void) {
    fflush(stdout);
    return stderr;
}

/* A program's own output passes unchanged, colours included, as it does from Node. */
static void print_console(const Record *record, const char *text) {
    FILE *stream = record->flags & CONSOLE_TO_STDERR ? stderr_in_turn() : stdout;
    fwrite(text, 1, record->size > 0 ? record->size - 1 : 0, stream);
    if (record->kind != CONSOLE_RAW)
        fputc('\n', stream);
}

static void print_problem(const Echo *echo, const Record *record, const void *data) {
    const char *file = g_hash_table_lookup(echo->file_names, GUINT_TO_POINTER(record->site.file));
    bool is_warning = record->kind == PROBLEM_WARNING;
    g_autofree char *message = terminal_safe_lines(record_string(record, data, 0));
    g_autofree char *stack = terminal_safe_lines(record_string(record, data, 1));
    g_autoptr(GString) text = g_string_new(NULL);
    if (file && record->site.line)
        g_string_printf(text, "%s:%u: ", file, record->site.line);
    else if (file)
        g_string_printf(text, "%s: ", file);
    g_string_append_printf(
        text, "%s%s%s%s\n", terminal_style(stderr, is_warning ? STYLE_YELLOW : STYLE_RED),
        is_warning ? "warning: " : "", message, terminal_style(stderr, STYLE_PLAIN));
    if (*g_strchomp(stack))
        g_string_append_printf(text, "%s\n", stack);
    fputs(text->str, stderr_in_turn());
}

static void print_end(const Record *record, const void *data) {
    g_autofree char *message = terminal_safe(record_string(record, data, 0));
    if (*message)
        fprintf(stderr_in_turn(), "loopscope: %s\n", message);
}

static void echo_record(void *context, const Record *record, const void *data) {
    Echo *echo = context;
    bool prints_console = echo->mode == ECHO_EVERYTHING;
    switch (record->type) {
    case RECORD_SOURCE:
        g_hash_table_insert(echo->file_names, GUINT_TO_POINTER(record->site.file),
                            terminal_safe(record_string(record, data, 0)));
        break;
    case RECORD_CONSOLE:
        echo->gets_every_line |= (record->flags & CONSOLE_OVERFLOW) != 0;
        if (prints_console)
            print_console(record, data);
        break;
    case RECORD_FOLD:
        if (prints_console && record->fold == FOLD_CONSOLE && !echo->gets_every_line)
            fprintf(stderr_in_turn(), "loopscope: %" PRId64 " lines of a flood are left out here\n",
                    record->count);
        break;
    case RECORD_PROBLEM:
        print_problem(echo, record, data);
        break;
    case RECORD_EXIT:
        print_end(record, data);
        break;
    default:
        break;
    }
}

RecordSink echo_sink(Echo *echo) {
    return (RecordSink){echo_record, echo};
}
