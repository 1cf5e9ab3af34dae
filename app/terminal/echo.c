#include "app/terminal/echo.h"

#include "app/terminal/answers.h"
#include "app/terminal/exit_status.h"
#include "app/terminal/terminal.h"
#include "engine/trace/ignored_css.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

struct Echo {
    EchoMode mode;
    GHashTable *file_names; /* by id */
    RequestLog requests;    /* the user's */
    bool gets_every_line;
    int status; /* that goes with what has been printed */
    bool differs_from_run;
    IgnoredCss ignored_css[IGNORED_CSS_NAMED]; /* said in one line, at the end */
    size_t ignored_css_count;

    bool is_held, skips_waits;
    Nanos held_since; /* on CLOCK_MONOTONIC */
    GQueue held;      /* of HeldRecord */
    GQueue owed;      /* of HeldRecord: from the run before, and not yet said by this one */
    Nanos owed_until; /* by this time of its own, this run has caught up */
};

typedef struct {
    Record record;
    char data[];
} HeldRecord;

Echo *echo_new(EchoMode mode) {
    Echo *echo = g_new0(Echo, 1);
    echo->mode = mode;
    echo->file_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    request_log_init(&echo->requests);
    return echo;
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

static void print_problem(const Echo *echo, const Record *record, const char *said,
                          const char *calls) {
    const char *file = g_hash_table_lookup(echo->file_names, GUINT_TO_POINTER(record->site.file));
    bool is_warning = record->kind == PROBLEM_WARNING;
    g_autofree char *message = terminal_safe_lines(said);
    g_autofree char *stack = terminal_safe_lines(calls);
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

static void keep_ignored_css(Echo *echo, const Record *record, const void *data) {
    if (echo->ignored_css_count < IGNORED_CSS_NAMED)
        echo->ignored_css[echo->ignored_css_count] =
            (IgnoredCss){g_strdup(record_string(record, data, 0)), record->site.line};
    echo->ignored_css_count++;
}

static void print_ignored_css(Echo *echo) {
    if (!echo->ignored_css_count)
        return;
    g_autofree char *text = ignored_css_text(echo->ignored_css, echo->ignored_css_count);
    print_problem(echo, &(Record){.kind = PROBLEM_WARNING, .site.file = 1}, text, "");
    for (size_t i = 0; i < MIN(echo->ignored_css_count, IGNORED_CSS_NAMED); i++)
        g_free((char *)echo->ignored_css[i].text);
    echo->ignored_css_count = 0;
}

void echo_free(Echo *echo) {
    if (!echo)
        return;
    print_ignored_css(echo);
    g_queue_clear_full(&echo->held, g_free);
    g_queue_clear_full(&echo->owed, g_free);
    g_hash_table_unref(echo->file_names);
    request_log_clear(&echo->requests);
    g_free(echo);
}

static void print_end(const Record *record, const void *data) {
    g_autofree char *message = terminal_safe(record_string(record, data, 0));
    if (*message)
        fprintf(stderr_in_turn(), "loopscope: %s\n", message);
}

static void print_record(Echo *echo, const Record *record, const void *data) {
    bool prints_console = echo->mode == ECHO_EVERYTHING;
    if (prints_console)
        answers_print(stderr, &echo->requests, record, data);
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
        if (record->kind != PROBLEM_WARNING)
            echo->status = EXIT_UNCAUGHT;
        if (record_is_ignored_css(record))
            keep_ignored_css(echo, record, data);
        else
            print_problem(echo, record, record_string(record, data, 0),
                          record_string(record, data, 1));
        break;
    case RECORD_EXIT:
        if (record->kind != END_STOPPED)
            echo->status = (int)record->status;
        print_ignored_css(echo);
        print_end(record, data);
        break;
    default:
        break;
    }
}

static bool is_said(const Record *record) {
    return record->type == RECORD_CONSOLE || record->type == RECORD_PROBLEM ||
           (record->type == RECORD_FOLD && record->fold == FOLD_CONSOLE) ||
           (record->type == RECORD_EXIT && record->kind != END_STOPPED);
}

static void hold_record(Echo *echo, const Record *record, const void *data) {
    HeldRecord *held = g_malloc0(sizeof *held + record->size + 1);
    held->record = *record;
    if (record->size)
        memcpy(held->data, data, record->size);
    g_queue_push_tail(&echo->held, held);
}

/* Two runs need not say the same, so the debt also ends when this one has got as far. */
static void pay_debt(Echo *echo, const Record *record) {
    if (record->time > echo->owed_until || (record->type == RECORD_EXIT && is_said(record)))
        g_queue_clear_full(&echo->owed, g_free);
    else if (is_said(record))
        g_free(g_queue_pop_head(&echo->owed));
}

static void echo_record(void *context, const Record *record, const void *data) {
    Echo *echo = context;
    if (echo->owed.length)
        pay_debt(echo, record);
    if (echo->is_held && is_said(record))
        hold_record(echo, record, data);
    else
        print_record(echo, record, data);
}

static void print_all(Echo *echo, GQueue *records) {
    for (HeldRecord *held; (held = g_queue_pop_head(records)); g_free(held))
        print_record(echo, &held->record, held->data);
    fflush(stdout);
}

/* Returns whether there was any. */
static bool drop_early_records(Echo *echo) {
    Nanos now = echo->skips_waits ? monotonic_time() - echo->held_since : NEVER;
    guint count = echo->held.length;
    while (echo->held.length && ((HeldRecord *)echo->held.tail->data)->record.time > now)
        g_free(g_queue_pop_tail(&echo->held));
    return echo->held.length < count;
}

void echo_hold(Echo *echo, bool skips_waits) {
    echo->is_held = true;
    echo->skips_waits = skips_waits;
    echo->held_since = monotonic_time();
}

bool echo_is_held(const Echo *echo) {
    return echo->is_held;
}

void echo_release(Echo *echo) {
    echo->is_held = false;
    print_all(echo, &echo->held);
}

void echo_take_over(Echo *echo, Echo *before) {
    if (!before->is_held)
        return;
    drop_early_records(before);
    echo->owed = before->held;
    echo->owed_until = monotonic_time() - before->held_since;
    g_queue_init(&before->held);
    before->is_held = false;
    /* For the places of its errors. */
    g_hash_table_unref(echo->file_names);
    echo->file_names = g_hash_table_ref(before->file_names);
}

int echo_close(Echo *echo, int status) {
    echo->differs_from_run |= drop_early_records(echo) || echo->owed.length;
    echo_release(echo);
    print_all(echo, &echo->owed);
    return echo->differs_from_run ? echo->status : status;
}

RecordSink echo_sink(Echo *echo) {
    return (RecordSink){echo_record, echo};
}
