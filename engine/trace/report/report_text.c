/* Finds the text that a script wrote and then replaced before any frame could show it. */
#include "engine/trace/report/reducers.h"

#include <string.h>

/* A write that the run's end overtook counts once it has missed a frame. */
enum { PERIODS_TO_PAINT = 2 };

typedef struct {
    uint64_t node;
    Site site;
    char *selector, *text;
    char *screen; /* of an unpainted node: what the last frame shows */
    Nanos since;
    int64_t count;
} Write;

static void free_write(void *item) {
    Write *write = item;
    g_free(write->selector);
    g_free(write->text);
    g_free(write->screen);
    g_free(write);
}

static guint hash_row(const void *item) {
    const Write *write = item;
    return g_int64_hash(&write->node) * 31 + write->site.line;
}

static gboolean same_row(const void *a, const void *b) {
    const Write *first = a;
    const Write *second = b;
    return first->node == second->node && site_equal(first->site, second->site);
}

void text_reducer_init(TextReducer *reducer) {
    *reducer = (TextReducer){
        .unpainted = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_write),
        .rows = g_hash_table_new(hash_row, same_row),
        .in_order = g_ptr_array_new_with_free_func(free_write),
    };
}

void text_reducer_clear(TextReducer *reducer) {
    g_hash_table_unref(reducer->unpainted);
    g_hash_table_unref(reducer->rows);
    g_ptr_array_unref(reducer->in_order);
}

static void set_text(char **field, const char *text) {
    g_free(*field);
    *field = g_strdup(text);
}

/* Without a `text`, the row keeps the last one that is known. */
static void add_lost(TextReducer *reducer, const Write *write, const char *text, int64_t count) {
    reducer->count += count;
    Write *row = g_hash_table_lookup(reducer->rows, write);
    if (!row && reducer->in_order->len == REPORT_MAX_ROWS)
        return;
    if (!row) {
        row = g_new0(Write, 1);
        *row = (Write){write->node, write->site, g_strdup(write->selector), .text = g_strdup("")};
        g_hash_table_add(reducer->rows, row);
        g_ptr_array_add(reducer->in_order, row);
    }
    row->count += count;
    if (text)
        set_text(&row->text, text);
}

/* Emptying a node before filling it is no message to anyone. */
static bool is_news(const Write *write) {
    return *write->text && strcmp(write->text, write->screen) != 0;
}

static void apply_write(TextReducer *reducer, const Stored *stored) {
    const Record *record = stored_record(stored);
    const char *text = stored_string(stored, 1);
    Write *write = g_hash_table_lookup(reducer->unpainted, &record->id);
    bool changes = strcmp(text, write ? write->text : stored_string(stored, 2)) != 0;
    if (write && changes && is_news(write))
        add_lost(reducer, write, write->text, 1);
    if (!write) {
        write = g_new0(Write, 1);
        *write = (Write){.node = record->id, .since = record->time};
        write->screen = g_strdup(stored_string(stored, 2));
        g_hash_table_insert(reducer->unpainted, &write->node, write);
    }
    write->site = record->site;
    set_text(&write->selector, stored_string(stored, 0));
    set_text(&write->text, text);
    if (changes && record->count > 1)
        add_lost(reducer, write, NULL, record->count - 1);
}

void text_reducer_apply(TextReducer *reducer, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (record->type == RECORD_WRITE)
        apply_write(reducer, stored);
    else if (record->type == RECORD_COMMIT)
        g_hash_table_remove_all(reducer->unpainted);
    else if (record->type == RECORD_FOLD && record->fold == FOLD_WRITES)
        reducer->unexamined += record->count;
}

static int compare_age(const void *a, const void *b) {
    const Write *first = a;
    const Write *second = b;
    if (first->since != second->since)
        return first->since < second->since ? -1 : 1;
    return (first->node > second->node) - (first->node < second->node);
}

void text_reducer_report(const TextReducer *running, const Trace *trace, Report *report) {
    TextReducer reducer;
    text_reducer_init(&reducer);
    for (size_t i = 0; i < running->in_order->len; i++) {
        const Write *row = running->in_order->pdata[i];
        add_lost(&reducer, row, row->text, row->count);
    }
    reducer.count = running->count;
    Nanos overdue = trace->now - grid_time(PERIODS_TO_PAINT, trace_run_at(trace, trace->now).hz);
    g_autoptr(GList) waiting =
        g_list_sort(g_hash_table_get_values(running->unpainted), compare_age);
    for (const GList *link = waiting; link; link = link->next) {
        const Write *write = link->data;
        if (write->since < overdue && is_news(write))
            add_lost(&reducer, write, write->text, 1);
    }

    for (size_t i = 0; i < reducer.in_order->len; i++) {
        const Write *row = reducer.in_order->pdata[i];
        NeverPainted lost = {report_keep(report, row->selector), report_keep(report, row->text),
                             row->count, report_origin(report, trace, row->site)};
        g_array_append_val(report->never_painted, lost);
    }
    report->never_painted_count = reducer.count;
    report->writes_unexamined = running->unexamined;
    text_reducer_clear(&reducer);
}
