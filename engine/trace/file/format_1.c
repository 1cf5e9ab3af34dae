#include "engine/trace/file/format_1.h"

#include "engine/record/schema.h"

Format1 format_1_read(JsonSlice records) {
    GHashTable *turns = g_hash_table_new(NULL, NULL);
    size_t turn = 0;
    for (JsonSlice item; (item = json_slice_take_item(&records)).start;) {
        g_autoptr(json_t) json = json_slice_parse(item);
        Record record = {0};
        if (!json_get_fields(json, record_common_fields, &record) && record.type == RECORD_BEGIN)
            g_hash_table_insert(turns, GSIZE_TO_POINTER(record.id), GSIZE_TO_POINTER(++turn));
    }
    return (Format1){.turns = turns};
}

void format_1_clear(Format1 *file) {
    g_clear_pointer(&file->turns, g_hash_table_unref);
}

void format_1_upgrade(Format1 *file, Record *record) {
    bool has_place = record->type == RECORD_QUEUED || record->type == RECORD_READY ||
                     record->type == RECORD_RANK;
    /* Other queues are first in, first out. */
    if (!has_place || job_group(record->kind) != GROUP_TASK)
        return;
    size_t turn = GPOINTER_TO_SIZE(g_hash_table_lookup(file->turns, GSIZE_TO_POINTER(record->id)));
    /* One that never ran stands behind the task that came before it. */
    file->last_turn = turn ? (int64_t)turn : file->last_turn;
    record->place.order = file->last_turn;
}
