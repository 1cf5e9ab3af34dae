#include "engine/base/bisect.h"
#include "engine/trace/store.h"

#include <string.h>

enum {
    CHECKPOINT_RECORDS = 1024,
    CHECKPOINT_SHARE = 64, /* detail goes in pieces of about this fraction of the whole */
    ALLOCATION_COST = 32,  /* malloc's header and rounding, and the pointer to it */
    CURSORS = 4,
};

static IndexedSource *new_source(const Stored *stored) {
    IndexedSource *source = g_new(IndexedSource, 1);
    *source = (IndexedSource){{stored_record(stored)->site.file, stored_string(stored, 0),
                               stored_string(stored, 1), stored_record(stored)->id,
                               stored_record(stored)->flags & SOURCE_STEPPED_OVER},
                              g_ptr_array_new()};
    for (const char *line = source->source.text; line;) {
        g_ptr_array_add(source->lines, (void *)line);
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return source;
}

static void free_source(void *source) {
    g_ptr_array_unref(((IndexedSource *)source)->lines);
    g_free(source);
}

static void free_state(void *state) {
    state_clear(state);
    g_free(state);
}

static size_t checkpoint_cost(const State *checkpoint) {
    return sizeof(State) + checkpoint->pending->len * sizeof(Pending);
}

static size_t record_cost(const Stored *stored) {
    const Record *record = stored_record(stored);
    bool has_span = record->type == RECORD_BEGIN || record->type == RECORD_FOLD;
    return sizeof(Stored) + record->size + ALLOCATION_COST +
           (has_span ? 3 * sizeof(StoredSpan) : 0);
}

static void add_checkpoint(Trace *trace) {
    State *checkpoint = g_new(State, 1);
    state_checkpoint(checkpoint, &trace->tip);
    g_ptr_array_add(trace->checkpoints, checkpoint);
    trace->bytes += checkpoint_cost(checkpoint);
    trace->bytes_since_checkpoint = 0;
}

Trace *trace_new(const TraceInfo *info) {
    Trace *trace = g_atomic_rc_box_new0(Trace);
    const char *target = info->target ? info->target : "";
    trace->info = (TraceInfo){
        .run = info->run,
        .target = g_strdup(target),
        .title = g_strdup(info->title ? info->title : target),
        .label = g_strdup(info->label ? info->label : target),
        .max_bytes = info->max_bytes ? info->max_bytes : TRACE_MAX_BYTES,
    };
    if (!(info->run.hz > 0))
        trace->info.run.hz = DEFAULT_HZ;
    pacings_init(trace);
    g_mutex_init(&trace->sink_lock);
    trace->sources = g_ptr_array_new_with_free_func(free_source);
    trace->loaded = NEVER;
    trace->records = g_ptr_array_new();
    trace->survivors = g_ptr_array_new();
    trace->checkpoints = g_ptr_array_new_with_free_func(free_state);
    state_init(&trace->tip);
    trace->lineup = lineup_new();
    trace->bitmaps = bitmap_store_new();
    frames_init(&trace->frames, &trace->info.run);
    request_log_init(&trace->requests);
    add_checkpoint(trace);
    return trace;
}

static void free_records(GPtrArray *records) {
    g_ptr_array_set_free_func(records, g_free);
    g_ptr_array_unref(records);
}

static void clear_trace(void *box) {
    Trace *trace = box;
    g_free((char *)trace->info.target);
    g_free((char *)trace->info.title);
    g_free((char *)trace->info.label);
    g_mutex_clear(&trace->sink_lock);
    g_ptr_array_unref(trace->sources);
    g_array_unref(trace->pacings);
    free_records(trace->records);
    free_records(trace->survivors);
    g_ptr_array_unref(trace->checkpoints);
    state_clear(&trace->tip);
    g_queue_clear_full(&trace->cursors, free_state);
    lineup_free(trace->lineup);
    frames_clear(&trace->frames);
    spans_clear(&trace->spans);
    request_log_clear(&trace->requests);
    bitmap_store_free(trace->bitmaps);
    if (trace->follower.free)
        trace->follower.free(trace->follower.context);
}

Trace *trace_ref(Trace *trace) {
    return g_atomic_rc_box_acquire(trace);
}

void trace_unref(Trace *trace) {
    if (trace)
        g_atomic_rc_box_release_full(trace, clear_trace);
}

const TraceInfo *trace_info(const Trace *trace) {
    return &trace->info;
}

static const Stored *held(const Trace *trace, size_t index) {
    return trace->records->pdata[index - trace->base];
}

static const State *checkpoint_at(const Trace *trace, size_t index) {
    return trace->checkpoints->pdata[index];
}

static void keep_if_needed(Trace *trace, GHashTable *needed, Stored *stored) {
    if (record_rows[stored_record(stored)->type].is_retained ||
        g_hash_table_contains(needed, stored)) {
        g_ptr_array_add(trace->survivors, stored);
    } else {
        trace->bytes -= record_cost(stored);
        g_free(stored);
    }
}

/* Any later state that points at one of these records got it from the new oldest checkpoint. */
static void drop_oldest_detail(Trace *trace) {
    trace->bytes -= checkpoint_cost(checkpoint_at(trace, 0));
    g_ptr_array_remove_index(trace->checkpoints, 0);
    const State *oldest = checkpoint_at(trace, 0);
    trace->start = stored_record(held(trace, oldest->position - 1))->time;

    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) earlier = trace->survivors;
    state_collect(oldest, needed);
    trace->survivors = g_ptr_array_new();
    for (size_t i = 0; i < earlier->len; i++)
        keep_if_needed(trace, needed, earlier->pdata[i]);
    for (; trace->first < oldest->position; trace->first++) {
        void **slot = &trace->records->pdata[trace->first - trace->base];
        keep_if_needed(trace, needed, g_steal_pointer(slot));
    }
    if (trace->first - trace->base >= trace->records->len / 4) {
        g_ptr_array_remove_range(trace->records, 0, trace->first - trace->base);
        trace->base = trace->first;
    }
    spans_forget(&trace->spans, trace->start);
}

void store_start_here(Trace *trace, Nanos start) {
    add_checkpoint(trace);
    while (trace->checkpoints->len > 1 && trace_count(trace) > trace->first)
        drop_oldest_detail(trace);
    trace->start = trace->last = trace->now = CLAMP(start, trace->last, TIME_LIMIT);
}

/* Checkpoints are as far apart as they are large, so that they cost no more than the records. */
static void bound(Trace *trace) {
    const State *newest = checkpoint_at(trace, trace->checkpoints->len - 1);
    size_t records = trace->tip.position - newest->position;
    size_t piece = trace->info.max_bytes / CHECKPOINT_SHARE;
    if (records >= MAX(CHECKPOINT_RECORDS, trace->tip.pending->len) ||
        trace->bytes_since_checkpoint >= MAX(piece, checkpoint_cost(&trace->tip)))
        add_checkpoint(trace);
    /* The rest is left for the frames and the report, which have limits of their own. */
    size_t room = trace->info.max_bytes / 8 * 7 - bitmap_store_bytes(trace->bitmaps);
    while (trace->bytes > room && trace->checkpoints->len > 2)
        drop_oldest_detail(trace);
}

static bool is_long_message(const Record *record) {
    return record->size > TRACE_MAX_MESSAGE_BYTES + 1 &&
           record_rows[record->type].data == DATA_MESSAGE;
}

static char *cut_message(Record *record, const char *text) {
    static const char mark[] = "…";
    const char *end = NULL;
    g_utf8_validate_len(text, TRACE_MAX_MESSAGE_BYTES - strlen(mark), &end);
    record->size = (uint32_t)(end - text + sizeof mark);
    return g_strdup_printf("%.*s%s", (int)(end - text), text, mark);
}

static Stored *store(const Trace *trace, const Record *given, const void *data) {
    Stored *stored = g_malloc(sizeof(Stored) + given->size + 1);
    *stored = (Stored){.entry = {*given, stored->data}, .index = trace->tip.position};
    if (given->size)
        memcpy(stored->data, data, given->size);
    stored->data[given->size] = 0;

    Record *record = &stored->entry.record;
    if (record->type == RECORD_VSYNC && record->swap_time == 0)
        record->swap_time = CLAMP(record->time, 0, TIME_LIMIT);
    record->time = CLAMP(record->time, trace->last, TIME_LIMIT);
    return stored;
}

static void note_run(Trace *trace, const Stored *stored) {
    const Record *record = stored_record(stored);
    trace->last = record->time;
    trace->now = MAX(trace->now, record->time);
    if (record->type == RECORD_SOURCE && !trace_source(trace, record->site.file)) {
        g_ptr_array_add(trace->sources, new_source(stored));
    } else if (record->type == RECORD_LOADED) {
        trace->loaded = MIN(trace->loaded, record->time);
    } else if (record->type == RECORD_EXIT && record->lane == 0) {
        pacings_name_longest(trace);
        trace->end = (TraceEnd){record->kind, (int)record->status, stored_string(stored, 0)};
        trace->now = record->time;
    }
}

void trace_append(Trace *trace, const Record *record, const void *data) {
    Record kept = *record;
    bool overflows = kept.type == RECORD_CONSOLE && kept.flags & CONSOLE_OVERFLOW;
    if (trace->tip.ended || overflows || !record_check(&kept))
        return;
    if (kept.type == RECORD_BITMAP) {
        kept.time = CLAMP(kept.time, 0, TIME_LIMIT);
        bitmap_store_add(trace->bitmaps, &kept, data);
        bitmap_store_trim(trace->bitmaps, store_room_for_bitmaps(trace));
        return;
    }
    g_autofree char *cut = is_long_message(record) ? cut_message(&kept, data) : NULL;
    Stored *stored = store(trace, &kept, cut ? cut : data);
    record = stored_record(stored);
    g_ptr_array_add(trace->records, stored);
    trace->bytes += record_cost(stored);
    trace->bytes_since_checkpoint += record_cost(stored);

    RunInfo run = trace_run_at(trace, record->time);
    frames_apply(trace, &run, record);
    spans_apply(&trace->spans, record, stored->index);
    request_log_apply(&trace->requests, record, stored->data);
    if (trace->follower.apply)
        trace->follower.apply(trace->follower.context, trace, stored);
    state_apply(&trace->tip, stored);
    note_run(trace, stored);
    bound(trace);
}

static void write_locked(void *context, const Record *record, const void *data) {
    Trace *trace = context;
    g_mutex_lock(&trace->sink_lock);
    trace_append(trace, record, data);
    g_mutex_unlock(&trace->sink_lock);
}

RecordSink trace_sink(Trace *trace) {
    return (RecordSink){write_locked, trace};
}

void trace_advance(Trace *trace, Nanos time) {
    if (!trace->tip.ended)
        trace->now = CLAMP(time, trace->now, TIME_LIMIT);
}

Nanos trace_start(const Trace *trace) {
    return trace->start;
}

Nanos trace_now(const Trace *trace) {
    return trace->now;
}

Nanos trace_loaded(const Trace *trace) {
    return trace->loaded;
}

const RequestLog *trace_requests(const Trace *trace) {
    return &trace->requests;
}

size_t trace_first(const Trace *trace) {
    return trace->first;
}

size_t trace_count(const Trace *trace) {
    return trace->tip.position;
}

const TraceEntry *trace_entry(const Trace *trace, size_t index) {
    return index >= trace->first && index < trace_count(trace) ? &held(trace, index)->entry : NULL;
}

static int compare_index(const void *index, const void *item) {
    size_t wanted = *(const size_t *)index;
    size_t found = (*(const Stored *const *)item)->index;
    return (wanted > found) - (wanted < found);
}

const Stored *store_find(const Trace *trace, size_t index) {
    if (index >= trace->first)
        return index < trace_count(trace) ? held(trace, index) : NULL;
    if (trace->survivors->len == 0)
        return NULL;
    const Stored *const *found =
        (const Stored *const *)bsearch(&index, (void *)trace->survivors->pdata,
                                       trace->survivors->len, sizeof(void *), compare_index);
    return found ? *found : NULL;
}

size_t trace_count_at(const Trace *trace, Nanos time) {
    size_t count = trace->first;
    BISECT_WHILE(count, trace_count(trace), stored_record(held(trace, count))->time <= time);
    return count;
}

static const State *checkpoint_before(const Trace *trace, size_t records) {
    size_t after = 1;
    BISECT_WHILE(after, trace->checkpoints->len, checkpoint_at(trace, after)->position <= records);
    return checkpoint_at(trace, after - 1);
}

/* A state can only go forwards. Takes the cursor that is nearest behind `records`, or else starts
   the least used one again from a checkpoint. */
static GList *take_cursor(Trace *trace, size_t records) {
    const State *checkpoint = checkpoint_before(trace, records);
    GList *nearest = NULL;
    size_t least = checkpoint->position;
    for (GList *link = trace->cursors.head; link; link = link->next) {
        size_t position = ((const State *)link->data)->position;
        if (position >= least && position <= records) {
            nearest = link;
            least = position + 1;
        }
    }
    if (!nearest) {
        if (trace->cursors.length < CURSORS) {
            g_queue_push_tail(&trace->cursors, g_new(State, 1));
            state_init(trace->cursors.tail->data);
        }
        nearest = trace->cursors.tail;
        state_restore(nearest->data, checkpoint);
    }
    g_queue_unlink(&trace->cursors, nearest);
    return nearest;
}

const State *store_seek(Trace *trace, size_t records) {
    if (records >= trace_count(trace))
        return &trace->tip;
    g_queue_push_head_link(&trace->cursors, take_cursor(trace, records));
    State *cursor = trace->cursors.head->data;
    while (cursor->position < records)
        state_apply(cursor, held(trace, cursor->position));
    return cursor;
}

const TraceSource *trace_nth_source(const Trace *trace, size_t index) {
    return index < trace->sources->len ? trace->sources->pdata[index] : NULL;
}

const TraceSource *trace_source(const Trace *trace, uint32_t file) {
    const TraceSource *source = trace_nth_source(trace, (size_t)file - 1);
    for (size_t i = 0; !source || source->file != file; i++)
        if (!(source = trace_nth_source(trace, i)))
            return NULL;
    return source;
}

uint32_t trace_home_file(const Trace *trace) {
    uint32_t file = 1;
    const TraceSource *source;
    for (size_t i = 1; (source = trace_nth_source(trace, i)) && source->bundle == 1; i++)
        file = source->is_stepped_over ? file : source->file;
    return file;
}

char *trace_site_text(const Trace *trace, Site site) {
    const TraceSource *source = trace_source(trace, site.file);
    return source && site.line ? g_strdup_printf("%s:%u", source->name, site.line) : NULL;
}

static const char *line_of(const Trace *trace, Site site) {
    const IndexedSource *source = (const IndexedSource *)trace_source(trace, site.file);
    bool has_line =
        source && *source->source.text && site.line > 0 && site.line <= source->lines->len;
    return has_line ? source->lines->pdata[site.line - 1] : NULL;
}

static char *quote(const char *lead, const char *line, size_t size) {
    size_t length = 0;
    while (line[length] && line[length] != '\n' && (length < size || (line[length] & 0xC0) == 0x80))
        length++;
    bool cut = line[length] && line[length] != '\n';
    return g_strchomp(g_strdup_printf("%s%.*s%s", lead, (int)length, line, cut ? "…" : ""));
}

char *trace_site_code(const Trace *trace, Site site, size_t size) {
    const char *line = line_of(trace, site);
    return line ? quote("", line + strspn(line, " \t"), size) : NULL;
}

char *trace_column_code(const Trace *trace, Site site, uint32_t column, size_t size) {
    const char *line = line_of(trace, site);
    if (!line)
        return NULL;
    for (size_t at = 1 + size / 4; at < column && *line && *line != '\n'; at++)
        line = g_utf8_find_next_char(line, NULL);
    return quote("…", line, size);
}

const TraceEnd *trace_end(const Trace *trace) {
    return trace->tip.ended ? &trace->end : NULL;
}
