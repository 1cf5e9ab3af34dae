#include "engine/base/bisect.h"
#include "engine/base/words.h"
#include "engine/trace/store.h"

#include <stdatomic.h>

enum { PICTURE_COST = 256, LZ4_BEST_RATIO = 255 };

typedef struct {
    Record record;
    GBytes *packed;
    uint64_t key;
    Nanos frame_end; /* in an animation's cycle */
    Nanos replaced;  /* or NEVER */
    GList link;      /* in `current` or `replaced` */
} Held;

struct BitmapStore {
    GHashTable *series;       /* number -> GPtrArray of Held, in order and never empty */
    GQueue current, replaced; /* of Held, in the order in which they joined */
    size_t bytes;
    DroppedBitmaps dropped;
};

static void free_held(void *held) {
    g_bytes_unref(((Held *)held)->packed);
    g_free(held);
}

BitmapStore *bitmap_store_new(void) {
    BitmapStore *store = g_new0(BitmapStore, 1);
    store->series = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    return store;
}

void bitmap_store_free(BitmapStore *store) {
    g_hash_table_unref(store->series);
    g_free(store);
}

static void *series_key(BitmapId id) {
    return GUINT_TO_POINTER(bitmap_series(id));
}

static Held *nth(const GPtrArray *series, size_t index) {
    return series->pdata[index];
}

static Held *newest(const GPtrArray *series) {
    return nth(series, series->len - 1);
}

static void replace(BitmapStore *store, const GPtrArray *series, Nanos time) {
    size_t first = series->len;
    while (first > 0 && nth(series, first - 1)->replaced == NEVER)
        first--;
    for (size_t i = first; i < series->len; i++) {
        Held *held = nth(series, i);
        held->replaced = time;
        g_queue_unlink(&store->current, &held->link);
        g_queue_push_tail_link(&store->replaced, &held->link);
    }
}

static bool has_possible_size(const Record *record) {
    double bytes = 4.0 * record->bitmap.width * record->bitmap.height;
    return bytes > 0 && bitmap_size_is_allowed(record->bitmap.width, record->bitmap.height) &&
           (record->kind == BITMAP_SCREENSHOT ||
            (bytes <= (double)record->size * LZ4_BEST_RATIO && record->size <= 2 * bytes + 16));
}

static bool can_follow(const Held *last, const Record *record) {
    return last->replaced == NEVER && last->record.kind == record->kind &&
           last->record.id < record->id && last->record.time <= record->time;
}

bool bitmap_store_add(BitmapStore *store, const Record *record, const void *data) {
    static _Atomic uint64_t last_key;
    GPtrArray *series = g_hash_table_lookup(store->series, series_key(record->id));
    if (record->kind == BITMAP_RETIRED) {
        if (series)
            replace(store, series, record->time);
        return true;
    }
    bool is_frame = record->kind == BITMAP_FRAME;
    if (!has_possible_size(record) || bitmap_number(record->id) == 0 ||
        (is_frame &&
         (record->bitmap.delay_ms == 0 || bitmap_number(record->id) > BITMAP_MAX_FRAMES)) ||
        (series && !can_follow(newest(series), record)))
        return false;
    Held *held = g_new(Held, 1);
    *held = (Held){
        .record = *record,
        .packed = g_bytes_new(data, record->size),
        .key = ++last_key,
        .frame_end = is_frame ? (series ? newest(series)->frame_end : 0) +
                                    record->bitmap.delay_ms * MILLISECOND
                              : 0,
        .replaced = NEVER,
        .link.data = held,
    };
    if (!series) {
        series = g_ptr_array_new_with_free_func(free_held);
        g_hash_table_insert(store->series, series_key(record->id), series);
    } else if (!is_frame) {
        replace(store, series, record->time);
    }
    g_ptr_array_add(series, held);
    g_queue_push_tail_link(&store->current, &held->link);
    store->bytes += record->size + PICTURE_COST;
    return true;
}

/* It is the first of its series. An animation goes as a whole. */
static void drop(BitmapStore *store, const Held *oldest) {
    void *key = series_key(oldest->record.id);
    GPtrArray *series = g_hash_table_lookup(store->series, key);
    size_t count = oldest->record.kind == BITMAP_FRAME ? series->len : 1;
    for (size_t i = 0; i < count; i++) {
        Held *held = nth(series, i);
        g_queue_unlink(held->replaced == NEVER ? &store->current : &store->replaced, &held->link);
        store->bytes -= held->record.size + PICTURE_COST;
        store->dropped.count++;
        store->dropped.until = MAX(store->dropped.until, held->replaced);
    }
    g_ptr_array_remove_range(series, 0, count);
    if (series->len == 0)
        g_hash_table_remove(store->series, key);
}

void bitmap_store_trim(BitmapStore *store, size_t bytes) {
    while (store->bytes > bytes)
        drop(store, g_queue_peek_head(store->replaced.length ? &store->replaced : &store->current));
}

size_t bitmap_store_bytes(const BitmapStore *store) {
    return store->bytes;
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = (*(const Held *const *)a)->key;
    uint64_t second = (*(const Held *const *)b)->key;
    return (first > second) - (first < second);
}

void bitmap_store_replay(const BitmapStore *store, RecordSink sink) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (const GList *link = store->replaced.head; link; link = link->next)
        g_ptr_array_add(all, link->data);
    for (const GList *link = store->current.head; link; link = link->next)
        g_ptr_array_add(all, link->data);
    g_ptr_array_sort(all, compare_keys);
    for (size_t i = 0; i < all->len; i++)
        sink.write(sink.context, &nth(all, i)->record, g_bytes_get_data(nth(all, i)->packed, NULL));
}

void bitmap_store_set_dropped(BitmapStore *store, DroppedBitmaps dropped) {
    store->dropped = dropped;
}

DroppedBitmaps trace_dropped_bitmaps(const Trace *trace) {
    return trace->bitmaps->dropped;
}

char *dropped_bitmaps_sentence(DroppedBitmaps dropped) {
    Words count = count_words(dropped.count, "picture");
    if (dropped.until == NEVER)
        return g_strdup_printf("To stay within its limit, the trace dropped %s of images and "
                               "canvases, some while the page still showed them.",
                               count.text);
    return g_strdup_printf("To stay within its limit, the trace dropped %s that images and "
                           "canvases showed before %s.",
                           count.text, duration_words(dropped.until).text);
}

/* How many of the series have a value of at most `most` at this offset of their Held. */
static size_t count_up_to(const GPtrArray *series, size_t offset, int64_t most) {
    size_t count = 0;
    BISECT_WHILE(count, series->len, G_STRUCT_MEMBER(int64_t, nth(series, count), offset) <= most);
    return count;
}

static BitmapView view_of(const Held *held, BitmapMotion motion, Nanos since, Nanos until) {
    return (BitmapView){BITMAP_HELD,
                        motion,
                        since,
                        until,
                        held->record.bitmap.width,
                        held->record.bitmap.height,
                        held->packed,
                        held->record.kind == BITMAP_SCREENSHOT,
                        held->key};
}

static BitmapView frame_at(const GPtrArray *series, Nanos time) {
    const Record *first = &nth(series, 0)->record;
    Nanos cycle = newest(series)->frame_end;
    Nanos elapsed = CLAMP(time, first->time, TIME_LIMIT) - first->time;
    int64_t played = elapsed / cycle;
    bool is_last_play = first->bitmap.plays && played >= first->bitmap.plays - 1;
    if (is_last_play)
        played = first->bitmap.plays - 1;
    size_t index = count_up_to(series, offsetof(Held, frame_end), elapsed - played * cycle);
    const Held *frame = nth(series, MIN(index, series->len - 1));
    Nanos end = first->time + played * cycle + frame->frame_end;
    bool stays = is_last_play && frame == newest(series);
    return view_of(frame, stays ? BITMAP_STILL : BITMAP_ANIMATED,
                   end - frame->record.bitmap.delay_ms * MILLISECOND, stays ? NEVER : end);
}

static BitmapView latest_at(const BitmapStore *store, const GPtrArray *series, Nanos time) {
    size_t count = series ? count_up_to(series, offsetof(Held, record.time), time) : 0;
    Nanos until = series && count < series->len ? nth(series, count)->record.time : NEVER;
    if (count > 0) {
        const Held *held = nth(series, count - 1);
        return view_of(held, held->record.lane ? BITMAP_DRAWN_BY_WORKER : BITMAP_STILL,
                       held->record.time, until);
    }
    bool has_gone =
        series ? bitmap_number(nth(series, 0)->record.id) > 1 : time < store->dropped.until;
    return (BitmapView){has_gone ? BITMAP_DROPPED : BITMAP_BLANK, .until = until};
}

BitmapView trace_bitmap(const Trace *trace, BitmapId id, Nanos time) {
    if (!trace || !id)
        return (BitmapView){BITMAP_BLANK, .until = NEVER};
    const GPtrArray *series = g_hash_table_lookup(trace->bitmaps->series, series_key(id));
    if (bitmap_number(id) == 0)
        return series && newest(series)->record.kind == BITMAP_FRAME
                   ? frame_at(series, time)
                   : latest_at(trace->bitmaps, series, time);
    size_t count = series ? count_up_to(series, offsetof(Held, record.id), (int64_t)id) : 0;
    const Held *held = count ? nth(series, count - 1) : NULL;
    if (held && held->record.id == id)
        return view_of(held, BITMAP_STILL, held->record.time, NEVER);
    return (BitmapView){trace->bitmaps->dropped.count ? BITMAP_DROPPED : BITMAP_BLANK,
                        .until = NEVER};
}
