/* Finds the text that a script wrote and no frame showed. Text goes from the DOM to a commit,
   unless a style hides it, and from there to the screen, unless another commit comes before the
   vsync. */
#include "engine/trace/report/reducers.h"

#include <string.h>

/* A write that the run's end overtook counts once it has missed a frame. */
enum { PERIODS_TO_PAINT = 2 };

typedef struct {
    char *text; /* NULL if there is none */
    Site site;
    bool is_old; /* it was not written, but brought out of hiding */
} Text;

typedef struct {
    uint64_t id;
    char *selector;
    Text written;   /* in the DOM, and in no commit yet */
    Text committed; /* in the last commit, which waits for its vsync */
    char *screen;   /* what the last vsync showed */
    Nanos since;
    bool is_hidden;
} Node;

typedef struct {
    uint64_t node;
    Site site;
    char *selector, *text;
    int64_t count;
} Row;

static void free_node(void *item) {
    Node *node = item;
    g_free(node->selector);
    g_free(node->written.text);
    g_free(node->committed.text);
    g_free(node->screen);
    g_free(node);
}

static void free_row(void *item) {
    Row *row = item;
    g_free(row->selector);
    g_free(row->text);
    g_free(row);
}

static guint hash_row(const void *item) {
    const Row *row = item;
    return g_int64_hash(&row->node) * 31 + row->site.line;
}

static gboolean same_row(const void *a, const void *b) {
    const Row *first = a;
    const Row *second = b;
    return first->node == second->node && site_equal(first->site, second->site);
}

void text_reducer_init(TextReducer *reducer) {
    *reducer = (TextReducer){
        .unpainted = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_node),
        .committed_at = NEVER,
        .rows = g_hash_table_new(hash_row, same_row),
        .in_order = g_ptr_array_new_with_free_func(free_row),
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

/* Without a text, the row keeps the last one that is known. */
static void add_row(TextReducer *reducer, const Row *lost) {
    reducer->count += lost->count;
    Row *row = g_hash_table_lookup(reducer->rows, lost);
    if (!row && reducer->in_order->len == REPORT_MAX_ROWS)
        return;
    if (!row) {
        row = g_new0(Row, 1);
        *row = (Row){lost->node, lost->site, g_strdup(lost->selector), .text = g_strdup("")};
        g_hash_table_add(reducer->rows, row);
        g_ptr_array_add(reducer->in_order, row);
    }
    row->count += lost->count;
    if (lost->text)
        set_text(&row->text, lost->text);
}

static bool same_text(const Text *a, const Text *b) {
    return g_strcmp0(a->text, b->text) == 0;
}

/* Emptying a node before filling it is no message to anyone. */
static void lose(TextReducer *reducer, const Node *node, const Text *text) {
    if (text->text && *text->text && strcmp(text->text, node->screen) != 0)
        add_row(reducer, &(Row){node->id, text->site, node->selector, text->text, 1});
}

/* What has been committed too has a fate of its own. */
static void lose_written(TextReducer *reducer, const Node *node) {
    if (!same_text(&node->written, &node->committed))
        lose(reducer, node, &node->written);
}

static Node *node_for(TextReducer *reducer, const Stored *stored, const char *screen) {
    const Record *record = stored_record(stored);
    Node *node = g_hash_table_lookup(reducer->unpainted, &record->id);
    if (!node) {
        node = g_new0(Node, 1);
        *node = (Node){.id = record->id, .screen = g_strdup(screen)};
        g_hash_table_insert(reducer->unpainted, &node->id, node);
    }
    if (!node->written.text || node->is_hidden)
        node->since = record->time;
    node->is_hidden = false;
    set_text(&node->selector, stored_string(stored, 0));
    return node;
}

static void put_text(Text *field, const char *text, Site site, bool is_old) {
    g_free(field->text);
    *field = (Text){g_strdup(text), site, is_old};
}

static void apply_write(TextReducer *reducer, const Stored *stored) {
    const Record *record = stored_record(stored);
    const char *text = stored_string(stored, 1), *previous = stored_string(stored, 2);
    Node *node = node_for(reducer, stored, previous);
    bool changes = strcmp(text, node->written.text ? node->written.text : previous) != 0;
    /* A box is often shown first and filled then. */
    if (changes && !node->written.is_old)
        lose_written(reducer, node);
    put_text(&node->written, text, record->site, false);
    if (changes && record->count > 1)
        add_row(reducer, &(Row){node->id, record->site, node->selector, NULL, record->count - 1});
}

static void apply_sight(TextReducer *reducer, const Stored *stored) {
    const Record *record = stored_record(stored);
    Node *node = record->kind == SIGHT_REVEALED
                     ? node_for(reducer, stored, "")
                     : g_hash_table_lookup(reducer->unpainted, &record->id);
    if (!node)
        return;
    node->is_hidden = record->kind == SIGHT_HIDDEN;
    if (record->kind == SIGHT_GONE) {
        lose_written(reducer, node);
        put_text(&node->written, "", record->site, false);
    } else if (record->kind == SIGHT_REVEALED && !node->written.text) {
        put_text(&node->written, stored_string(stored, 1), record->site, true);
    }
}

static gboolean commit_node(G_GNUC_UNUSED void *key, void *value, void *reducer) {
    Node *node = value;
    if (node->written.text && !same_text(&node->written, &node->committed))
        lose(reducer, node, &node->committed);
    if (node->written.text)
        g_clear_pointer(&node->committed.text, g_free);
    /* The newest text waits in the DOM if it is hidden, and otherwise in this commit. */
    Text newest = node->written.text ? node->written : node->committed;
    bool waits = node->is_hidden && newest.text && *newest.text;
    node->written = waits ? newest : (Text){0};
    node->committed = waits ? (Text){0} : newest;
    return !newest.text;
}

static gboolean show_node(G_GNUC_UNUSED void *key, void *value, G_GNUC_UNUSED void *unused) {
    Node *node = value;
    if (node->committed.text) {
        g_free(node->screen);
        node->screen = g_steal_pointer(&node->committed.text);
    }
    return !node->written.text;
}

/* A vsync shows what has been committed by its time. */
static bool follows_vsync(const TextReducer *reducer, const Trace *trace, const Record *record) {
    RunInfo run = trace_run_at(trace, record->time);
    if (run.vsync != VSYNC_GRID)
        return record->type == RECORD_VSYNC;
    return grid_time(grid_number(record->time - 1, run.hz), run.hz) >= reducer->committed_at;
}

void text_reducer_apply(TextReducer *reducer, const Trace *trace, const Stored *stored) {
    const Record *record = stored_record(stored);
    if (reducer->committed_at != NEVER && follows_vsync(reducer, trace, record)) {
        g_hash_table_foreach_remove(reducer->unpainted, show_node, NULL);
        reducer->committed_at = NEVER;
    }
    if (record->type == RECORD_WRITE) {
        apply_write(reducer, stored);
    } else if (record->type == RECORD_SIGHT) {
        apply_sight(reducer, stored);
    } else if (record->type == RECORD_COMMIT) {
        g_hash_table_foreach_remove(reducer->unpainted, commit_node, reducer);
        reducer->committed_at = record->time;
    } else if (record->type == RECORD_FOLD && record->fold == FOLD_WRITES) {
        reducer->unexamined += record->count;
    }
}

static int compare_age(const void *a, const void *b) {
    const Node *first = a;
    const Node *second = b;
    if (first->since != second->since)
        return first->since < second->since ? -1 : 1;
    return (first->id > second->id) - (first->id < second->id);
}

void text_reducer_report(const TextReducer *running, const Trace *trace, Report *report) {
    TextReducer reducer;
    text_reducer_init(&reducer);
    for (size_t i = 0; i < running->in_order->len; i++)
        add_row(&reducer, running->in_order->pdata[i]);
    reducer.count = running->count;
    Nanos overdue = trace->now - grid_time(PERIODS_TO_PAINT, trace_run_at(trace, trace->now).hz);
    g_autoptr(GList) waiting =
        g_list_sort(g_hash_table_get_values(running->unpainted), compare_age);
    for (const GList *link = waiting; link; link = link->next) {
        const Node *node = link->data;
        if (node->since < overdue || node->is_hidden)
            lose_written(&reducer, node);
    }

    for (size_t i = 0; i < reducer.in_order->len; i++) {
        const Row *row = reducer.in_order->pdata[i];
        NeverPainted lost = {report_keep(report, row->selector), report_keep(report, row->text),
                             row->count, report_origin(report, trace, row->site)};
        g_array_append_val(report->never_painted, lost);
    }
    report->never_painted_count = reducer.count;
    report->writes_unexamined = running->unexamined;
    text_reducer_clear(&reducer);
}
