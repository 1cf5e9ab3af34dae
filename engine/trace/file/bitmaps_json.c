#include "engine/trace/file/bitmaps_json.h"

#include "engine/base/error.h"
#include "engine/trace/store.h"

static const JsonField dropped_fields[] = {
    {"count", FIELD_NUMBER, MEMBER(DroppedBitmaps, count)},
    {"until_ns", FIELD_NUMBER, MEMBER(DroppedBitmaps, until)},
    {0},
};

typedef struct {
    FILE *file;
    size_t written;
} Writer;

static void write_bitmap(void *context, const Record *record, const void *data) {
    Writer *writer = context;
    g_autoptr(json_t) json = json_put_fields(json_object(), record_common_fields, record);
    json_put_fields(json, record_rows[RECORD_BITMAP].fields, record);
    g_autofree char *pixels = g_base64_encode(data, record->size);
    json_object_set_new(json, "pixels", json_string_nocheck(pixels));
    fputs(writer->written++ ? ",\n" : ",\n\"bitmaps\":[\n", writer->file);
    json_dumpf(json, writer->file, JSON_COMPACT);
}

void bitmaps_write(const Trace *trace, FILE *file) {
    Writer writer = {.file = file};
    bitmap_store_replay(trace->bitmaps, (RecordSink){write_bitmap, &writer});
    if (writer.written)
        fputs("]", file);
    DroppedBitmaps dropped = trace_dropped_bitmaps(trace);
    if (dropped.count) {
        g_autoptr(json_t) json = json_put_fields(json_object(), dropped_fields, &dropped);
        fputs(",\n\"bitmaps_dropped\":", file);
        json_dumpf(json, file, JSON_COMPACT);
    }
}

static bool unpacks(const Record *record, const void *data) {
    g_autoptr(GBytes) packed = g_bytes_new_static(data, record->size);
    int width = 0, height = 0;
    if (record->kind == BITMAP_SCREENSHOT)
        return bitmap_measure_jpeg(packed, &width, &height) && width == record->bitmap.width &&
               height == record->bitmap.height;
    size_t count = (size_t)record->bitmap.width * record->bitmap.height;
    g_autofree uint32_t *pixels = g_new(uint32_t, count);
    return bitmap_unpack(packed, pixels, count);
}

/* Returns the key of a value that is wrong, or NULL. */
static const char *read_bitmap(Trace *trace, const json_t *json) {
    Record record = {0};
    const char *wrong = json_get_fields(json, record_common_fields, &record);
    wrong = wrong ? wrong : json_get_fields(json, record_rows[RECORD_BITMAP].fields, &record);
    if (wrong)
        return wrong;
    if (record.type != RECORD_BITMAP || record.kind == BITMAP_RETIRED || !record_check(&record))
        return "type";
    const char *text = json_string_value(json_object_get(json, "pixels"));
    size_t size = 0;
    g_autofree uint8_t *data = g_base64_decode(text ? text : "", &size);
    record.size = (uint32_t)size;
    record.time = CLAMP(record.time, 0, TIME_LIMIT);
    return bitmap_store_add(trace->bitmaps, &record, data) && unpacks(&record, data) ? NULL
                                                                                     : "pixels";
}

bool bitmaps_read(Trace *trace, JsonSlice own, GError **error) {
    DroppedBitmaps dropped = {0};
    g_autoptr(json_t) totals = json_slice_parse(json_slice_member(own, "bitmaps_dropped"));
    json_get_fields(totals, dropped_fields, &dropped);
    dropped.count = CLAMP(dropped.count, 0, TIME_LIMIT);
    bitmap_store_set_dropped(trace->bitmaps, dropped);

    JsonSlice list = json_slice_member(own, "bitmaps");
    size_t number = 1;
    for (JsonSlice item; (item = json_slice_take_item(&list)).start; number++) {
        g_autoptr(json_t) json = json_slice_parse(item);
        const char *wrong = read_bitmap(trace, json);
        if (wrong) {
            error_set(error, "the trace is damaged: bitmap %zu has a missing or wrong \"%s\"",
                      number, wrong);
            return false;
        }
        bitmap_store_trim(trace->bitmaps, store_room_for_bitmaps(trace));
    }
    return true;
}
