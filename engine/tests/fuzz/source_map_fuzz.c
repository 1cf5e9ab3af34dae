/* Any bytes are refused with a reason, or are a map that can be relied on. They stand for its code
   too, unless a NUL parts the two. */
#include "engine/base/source_map.h"
#include "engine/tests/fuzz/fuzz.h"

static void check(const SourceMap *map, size_t code_size) {
    for (guint i = 0; i < map->segments->len; i++) {
        const MapSegment *segment = &g_array_index(map->segments, MapSegment, i);
        g_assert(segment->offset <= code_size && source_map_at(map, segment->offset) == segment);
        g_assert(segment->name == MAP_NONE || segment->name < map->names->len);
        if (segment->source == MAP_NONE)
            continue;
        g_assert(segment->source < map->sources->len);
        g_assert(segment->line <
                 g_array_index(map->sources, MapSource, segment->source).lines_used);
        g_assert(code_index_offset(map->index, segment->line, segment->column,
                                   COLUMNS_CHARACTERS) <= code_size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *nul = size ? memchr(data, 0, size) : NULL;
    size_t map_size = nul ? (size_t)(nul - data) : size;
    g_autofree char *code = nul ? fuzz_text(nul + 1, size - map_size - 1) : fuzz_text(data, size);
    g_autofree char *url = source_map_url(code);
    g_assert(!url || (*url && strstr(code, url)));

    g_autoptr(GError) error = NULL;
    g_autoptr(SourceMap) map = source_map_parse((const char *)data, map_size, code, &error);
    g_assert((map == NULL) == (error != NULL));
    if (map)
        check(map, strlen(code));
    return 0;
}
