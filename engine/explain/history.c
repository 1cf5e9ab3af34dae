#include "engine/explain/history.h"

#include "engine/base/bisect.h"

#include <string.h>

/* Pauses that are over are passed in blocks of this many. */
enum { PAUSE_BLOCK = 64 };

typedef struct {
    size_t record, value;
} Mark;

typedef struct {
    size_t lasting, ended; /* how many of its pauses last, and the latest end of the others */
} PauseBlock;

typedef struct {
    GArray *list; /* of Mention */
    bool is_sorted;
} FileMentions;

struct History {
    Trace *trace;
    GHashTable *topics[TOPIC_COUNT]; /* from an id to a GArray of record numbers */
    GArray *tallies[TALLY_COUNT];    /* of Mark */
    GArray *calls;                   /* of StackedCall */
    GArray *pauses, *pause_blocks;
    GHashTable *paused;   /* from a call to its place in `pauses`, counted from 1 */
    GHashTable *mentions; /* from a file to its FileMentions */
    GHashTable *uses;     /* from a function's code to the set of its bindings */
    size_t entered;       /* the record that brought the call which has just left */
    bool has_new_scopes;  /* since the latest step */
    StepsUsage usage;
};

static void free_array(void *array) {
    g_array_unref(array);
}

static void free_table(void *table) {
    g_hash_table_unref(table);
}

static void free_mentions(void *mentions) {
    g_array_unref(((FileMentions *)mentions)->list);
    g_free(mentions);
}

History *history_new(Trace *trace) {
    History *history = g_new(History, 1);
    *history = (History){
        .trace = trace,
        .calls = g_array_new(FALSE, FALSE, sizeof(StackedCall)),
        .pauses = g_array_new(FALSE, FALSE, sizeof(Pause)),
        .pause_blocks = g_array_new(FALSE, TRUE, sizeof(PauseBlock)),
        .paused = g_hash_table_new(NULL, NULL),
        .mentions = g_hash_table_new_full(NULL, NULL, NULL, free_mentions),
        .uses = g_hash_table_new_full(NULL, NULL, NULL, free_table),
    };
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        history->topics[topic] = g_hash_table_new_full(NULL, NULL, NULL, free_array);
    for (Tally tally = 0; tally < TALLY_COUNT; tally++)
        history->tallies[tally] = g_array_new(FALSE, FALSE, sizeof(Mark));
    return history;
}

void history_free(History *history) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++)
        g_hash_table_unref(history->topics[topic]);
    for (Tally tally = 0; tally < TALLY_COUNT; tally++)
        g_array_unref(history->tallies[tally]);
    g_array_unref(history->calls);
    g_array_unref(history->pauses);
    g_array_unref(history->pause_blocks);
    g_hash_table_unref(history->paused);
    g_hash_table_unref(history->mentions);
    g_hash_table_unref(history->uses);
    g_free(history);
}

bool history_has_values(const History *history) {
    return history->usage.has_values && trace_first(history->trace) == 0;
}

StepsUsage history_usage(const History *history) {
    return history_has_values(history) ? history->usage
                                       : (StepsUsage){history->usage.calls, .has_values = false};
}

/* Of an array whose items begin with a record's number, in order: how many come before `point`. */
static size_t count_before(const GArray *items, size_t point) {
    size_t size = items ? g_array_get_element_size((GArray *)items) : 0;
    size_t count = 0;
    BISECT_WHILE(count, items ? items->len : 0,
                 *(const size_t *)(items->data + count * size) < point);
    return count;
}

static GArray *records_of(const History *history, Topic topic, uint64_t id) {
    return g_hash_table_lookup(history->topics[topic], GSIZE_TO_POINTER(id));
}

size_t history_count(const History *history, Topic topic, uint64_t id, size_t point) {
    return count_before(records_of(history, topic, id), point);
}

const Stored *history_nth(const History *history, Topic topic, uint64_t id, size_t number) {
    const GArray *records = records_of(history, topic, id);
    return records && number < records->len
               ? store_find(history->trace, g_array_index(records, size_t, number))
               : NULL;
}

const Stored *history_at(const History *history, Topic topic, uint64_t id, size_t point) {
    return history_nth(history, topic, id, history_count(history, topic, id, point) - 1);
}

static void file_under(History *history, Topic topic, uint64_t id, const Stored *stored) {
    GArray *records = records_of(history, topic, id);
    if (!id)
        return;
    if (!records) {
        records = g_array_new(FALSE, FALSE, sizeof(size_t));
        g_hash_table_insert(history->topics[topic], GSIZE_TO_POINTER(id), records);
    }
    g_array_append_val(records, stored->index);
}

size_t history_tally(const History *history, Tally tally, size_t point) {
    size_t count = count_before(history->tallies[tally], point);
    return count ? g_array_index(history->tallies[tally], Mark, count - 1).value : 0;
}

static size_t tally_now(const History *history, Tally tally) {
    const GArray *marks = history->tallies[tally];
    return marks->len ? g_array_index(marks, Mark, marks->len - 1).value : 0;
}

static void set_tally(History *history, Tally tally, size_t value, const Stored *stored) {
    if (value != tally_now(history, tally))
        g_array_append_vals(history->tallies[tally], &(Mark){stored->index, value}, 1);
}

const StackedCall *history_stacked(const History *history, size_t number) {
    return number ? &g_array_index(history->calls, StackedCall, number - 1) : NULL;
}

static StackedCall *top_call(const History *history) {
    return (StackedCall *)history_stacked(history, tally_now(history, TALLY_TOP_CALL));
}

static PauseBlock *block_of(const History *history, size_t pause) {
    return &g_array_index(history->pause_blocks, PauseBlock, pause / PAUSE_BLOCK);
}

static Pause *pause_of(const History *history, uint64_t call) {
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(history->paused, GSIZE_TO_POINTER(call)));
    return number ? &g_array_index(history->pauses, Pause, number - 1) : NULL;
}

static void end_pause_of(History *history, uint64_t call, const Stored *stored) {
    Pause *pause = pause_of(history, call);
    if (!pause)
        return;
    PauseBlock *block = block_of(history, (size_t)(pause - (Pause *)history->pauses->data));
    block->lasting--;
    block->ended = pause->ended = stored->index;
    g_hash_table_remove(history->paused, GSIZE_TO_POINTER(pause->call));
    set_tally(history, TALLY_PAUSED, g_hash_table_size(history->paused), stored);
}

static void end_pause(History *history, const Stored *stored) {
    end_pause_of(history, stored_record(stored)->id, stored);
}

static void forget_page(History *history, const Stored *stored) {
    g_autoptr(GList) calls = g_hash_table_get_keys(history->paused);
    for (const GList *call = calls; call; call = call->next)
        end_pause_of(history, GPOINTER_TO_SIZE(call->data), stored);
    set_tally(history, TALLY_OLD_PROMISES, tally_now(history, TALLY_PROMISES), stored);
    set_tally(history, TALLY_WAITERS, 0, stored);
}

static Pause *begin_pause(History *history, Site site, const Stored *stored) {
    end_pause(history, stored);
    size_t number = history->pauses->len;
    Pause pause = {stored_record(stored)->id, site,           stored->index, SIZE_MAX,
                   history->entered,          OUTCOME_RETURNS};
    g_array_append_val(history->pauses, pause);
    g_array_set_size(history->pause_blocks, number / PAUSE_BLOCK + 1);
    block_of(history, number)->lasting++;
    g_hash_table_insert(history->paused, GSIZE_TO_POINTER(pause.call),
                        GSIZE_TO_POINTER(number + 1));
    set_tally(history, TALLY_PAUSED, g_hash_table_size(history->paused), stored);
    history->usage.paused = MAX(history->usage.paused, g_hash_table_size(history->paused));
    return &g_array_index(history->pauses, Pause, number);
}

const Pause *history_next_pause(const History *history, size_t point, size_t *number) {
    while (*number < history->pauses->len) {
        const PauseBlock *block = block_of(history, *number);
        const Pause *pause = &g_array_index(history->pauses, Pause, *number);
        if (pause->began >= point)
            break;
        bool is_all_over = block->lasting == 0 && block->ended < point;
        *number += is_all_over ? PAUSE_BLOCK - *number % PAUSE_BLOCK : 1;
        if (pause->ended >= point)
            return pause;
    }
    return NULL;
}

static void add_step(History *history, const Stored *stored) {
    const Record *record = stored_record(stored);
    size_t top = tally_now(history, TALLY_TOP_CALL);
    StackedCall *call = top_call(history);
    if (!record->id) {
        top = 0;
    } else if (step_enters(record->kind)) {
        end_pause(history, stored);
        StackedCall entered = {
            record->id,   record->code, top, call ? call->depth + 1 : 1, call ? call->variables : 0,
            stored->index};
        top = g_array_append_val(history->calls, entered)->len;
    } else if (call && step_leaves(record->kind)) {
        history->entered = call->entered;
        top = call->caller;
    } else if (call) {
        call->code = record->code;
    }
    if (record->id && record->kind == STEP_PAUSE)
        begin_pause(history, record->site, stored);
    set_tally(history, TALLY_TOP_CALL, top, stored);
    if (record->kind == STEP_SKIP)
        set_tally(history, TALLY_HAS_SKIPPED, 1, stored);
}

static void add_outcome(History *history, const Stored *stored) {
    const Record *record = stored_record(stored);
    const Stored *left = store_find(history->trace, history->entered);
    Pause *pause = record->kind == OUTCOME_YIELDS ? pause_of(history, record->id) : NULL;
    if (record->kind == OUTCOME_UNSTARTED && record->id && left)
        pause = begin_pause(history, stored_record(left)->site, stored);
    if (pause)
        pause->why = record->kind;
}

uint64_t take_id(const char **list) {
    char *end = NULL;
    uint64_t id = g_ascii_strtoull(*list, &end, 10);
    *list = *end == ':' ? end + 1 : end;
    return id;
}

bool history_call_uses(const History *history, const Stored *call, uint64_t binding) {
    uint64_t code = call ? stored_record(call)->code : 0;
    GHashTable *bindings = g_hash_table_lookup(history->uses, GSIZE_TO_POINTER(code));
    return bindings && g_hash_table_contains(bindings, GSIZE_TO_POINTER(binding));
}

static void add_code(History *history, const Stored *stored) {
    file_under(history, TOPIC_CODE, stored_record(stored)->id, stored);
    const char *list = stored_string(stored, 1);
    if (!*list)
        return;
    GHashTable *bindings = g_hash_table_new(NULL, NULL);
    for (uint64_t binding; (binding = take_id(&list));)
        g_hash_table_add(bindings, GSIZE_TO_POINTER(binding));
    g_hash_table_insert(history->uses, GSIZE_TO_POINTER(stored_record(stored)->id), bindings);
}

/* Those that a panel shows without being asked. */
static size_t count_variables(const History *history, uint64_t call) {
    const Stored *scopes = history_last(history, TOPIC_SCOPES, call);
    const Stored *made = history_nth(history, TOPIC_CALL, call, 0);
    size_t count = 0;
    for (unsigned is_captured = 0; is_captured < 2; is_captured++) {
        const char *list = stored_string(scopes, is_captured);
        for (uint64_t scope; (scope = take_id(&list));) {
            const Stored *variable;
            for (size_t i = 0; (variable = history_nth(history, TOPIC_MEMBERS, scope, i)); i++)
                count += !value_is_function(stored_string(variable, 1)) &&
                         (!is_captured ||
                          history_call_uses(history, made, stored_record(variable)->binding));
        }
    }
    return count;
}

/* A call's variables are all there by its next step. */
static void note_usage(History *history, const Stored *stored) {
    Call calls[STACK_MAX_CALLS];
    StepsUsage *usage = &history->usage;
    usage->calls = MAX(usage->calls, record_stack(stored_record(stored), stored->data, calls));
    usage->has_values |= stored_record(stored)->id != 0;
    StackedCall *call = top_call(history);
    if (!call || !history->has_new_scopes)
        return;
    history->has_new_scopes = false;
    const StackedCall *caller = history_stacked(history, call->caller);
    call->variables = count_variables(history, call->id) + (caller ? caller->variables : 0);
    usage->variables = MAX(usage->variables, call->variables);
}

static void add_mentions(History *history, const Stored *stored) {
    void *file = GUINT_TO_POINTER(stored_record(stored)->site.file);
    FileMentions *mentions = g_hash_table_lookup(history->mentions, file);
    if (!mentions) {
        mentions = g_memdup2(&(FileMentions){.list = g_array_new(FALSE, FALSE, sizeof(Mention))},
                             sizeof *mentions);
        g_hash_table_insert(history->mentions, file, mentions);
    }
    g_autofree char *name = g_utf8_make_valid(stored->data, -1);
    Mention mention = {.length = (uint32_t)g_utf8_strlen(name, -1),
                       .binding = stored_record(stored)->id};
    const char *list = stored_string(stored, 1);
    while ((mention.line = (uint32_t)take_id(&list)))
        if ((mention.column = (uint32_t)take_id(&list)))
            g_array_append_val(mentions->list, mention);
    mentions->is_sorted = false;
}

static int compare_mentions(const void *one, const void *other) {
    const Mention *a = one;
    const Mention *b = other;
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : (a->column > b->column) - (a->column < b->column);
}

static size_t count_mentions_before(const GArray *list, uint32_t line, uint32_t column) {
    Mention wanted = {line, .column = column};
    size_t count = 0;
    BISECT_WHILE(count, list->len,
                 compare_mentions(&g_array_index(list, Mention, count), &wanted) < 0);
    return count;
}

const Mention *history_mentions(const History *history, uint32_t file, Extent extent,
                                size_t *count) {
    FileMentions *mentions = g_hash_table_lookup(history->mentions, GUINT_TO_POINTER(file));
    *count = 0;
    if (!mentions || mentions->list->len == 0)
        return NULL;
    if (!mentions->is_sorted)
        g_array_sort(mentions->list, compare_mentions);
    mentions->is_sorted = true;
    size_t first = count_mentions_before(mentions->list, extent.line, extent.column);
    *count = MAX(count_mentions_before(mentions->list, extent.end_line, extent.end_column), first) -
             first;
    return &g_array_index(mentions->list, Mention, first);
}

static void add_promise(History *history, const Stored *stored) {
    const Record *record = stored_record(stored);
    size_t count = tally_now(history, TALLY_PROMISES);
    /* They are numbered without gaps. */
    if (record->id == 0 || record->id > count + 1)
        return;
    file_under(history, TOPIC_PROMISE, record->id, stored);
    set_tally(history, TALLY_PROMISES, history->usage.promises = MAX(count, record->id), stored);
    if (record->kind != PROMISE_NOTED || record->id > count)
        set_tally(history, TALLY_LATEST_PROMISE, record->id, stored);
    if (record->kind == PROMISE_MADE)
        file_under(history, TOPIC_OWN_PROMISE, record->call, stored);
    if (record->promise.state == PROMISE_PENDING || records_of(history, TOPIC_SETTLING, record->id))
        return;
    file_under(history, TOPIC_SETTLING, record->id, stored);
    size_t woken = history_count(history, TOPIC_WAITERS, record->id, SIZE_MAX);
    set_tally(history, TALLY_WAITERS, tally_now(history, TALLY_WAITERS) - woken, stored);
}

static void add_callback(History *history, const Stored *stored) {
    const Record *record = stored_record(stored);
    bool is_first = !records_of(history, TOPIC_CALLBACK, record->id);
    PromiseId awaited = record->reaction.awaited;
    file_under(history, TOPIC_CALLBACK, record->id, stored);
    file_under(history, TOPIC_RESUMERS, record->call, stored);
    if (is_first && record->kind == CALLBACK_COMBINE)
        file_under(history, TOPIC_INPUTS, record->reaction.result, stored);
    if (!is_first || !awaited || record->kind == CALLBACK_ADOPT ||
        record->reaction.state != PROMISE_PENDING || records_of(history, TOPIC_SETTLING, awaited))
        return;
    file_under(history, TOPIC_WAITERS, awaited, stored);
    set_tally(history, TALLY_WAITERS, tally_now(history, TALLY_WAITERS) + 1, stored);
}

void history_add(History *history, const Stored *stored) {
    const Record *record = stored_record(stored);
    RecordType type = record->type;
    if (record->lane != 0)
        return;
    if (type == RECORD_QUEUED || type == RECORD_READY) {
        file_under(history, type == RECORD_QUEUED ? TOPIC_QUEUED : TOPIC_READY, record->id, stored);
    } else if (type == RECORD_STEP) {
        note_usage(history, stored);
        add_step(history, stored);
    } else if (type == RECORD_CODE) {
        add_code(history, stored);
    } else if (type == RECORD_MENTIONS) {
        add_mentions(history, stored);
    } else if (type == RECORD_CALL) {
        file_under(history, TOPIC_CALL, record->id, stored);
        end_pause(history, stored);
    } else if (type == RECORD_SCOPES) {
        file_under(history, TOPIC_SCOPES, record->id, stored);
        history->has_new_scopes = true;
    } else if (type == RECORD_VARIABLE) {
        if (!records_of(history, TOPIC_VARIABLE, record->id))
            file_under(history, TOPIC_MEMBERS, record->scope, stored);
        file_under(history, TOPIC_VARIABLE, record->id, stored);
    } else if (type == RECORD_OBJECT) {
        file_under(history, TOPIC_OBJECT, record->id, stored);
    } else if (type == RECORD_OUTCOME) {
        add_outcome(history, stored);
    } else if (type == RECORD_PROMISE) {
        add_promise(history, stored);
    } else if (type == RECORD_CALLBACK) {
        add_callback(history, stored);
    } else if (type == RECORD_END && record->kind == JOB_RELOAD) {
        forget_page(history, stored);
    }
}
