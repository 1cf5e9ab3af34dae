#include "engine/base/code_index.h"

#include "engine/base/bisect.h"

#include <stdbool.h>

/* How far into the text a place is. */
typedef struct {
    uint32_t bytes, units[COLUMN_UNIT_COUNT];
} Mark;

struct CodeIndex {
    GArray *lines;      /* of Mark: where each starts, and one more */
    GArray *ascii_runs; /* of Mark: the start, and what follows each character that is not ASCII */
};

CodeIndex *code_index_new(const char *code) {
    CodeIndex *index = g_new(CodeIndex, 1);
    index->lines = g_array_new(FALSE, FALSE, sizeof(Mark));
    index->ascii_runs = g_array_new(FALSE, FALSE, sizeof(Mark));
    Mark mark = {0};
    g_array_append_val(index->lines, mark);
    g_array_append_val(index->ascii_runs, mark);
    for (bool is_over = false; !is_over;) {
        const char *at = code + mark.bytes;
        gunichar character = *at & 0x80 ? g_utf8_get_char(at) : (gunichar)*at;
        is_over = !character;
        mark.bytes += (uint32_t)(g_utf8_next_char(at) - at);
        mark.units[COLUMNS_UTF16] += character > 0xFFFF ? 2 : 1;
        mark.units[COLUMNS_CHARACTERS]++;
        if (character > 0x7F)
            g_array_append_val(index->ascii_runs, mark);
        if (is_over || character == '\n' || character == 0x2028 || character == 0x2029)
            g_array_append_val(index->lines, mark);
    }
    return index;
}

void code_index_free(CodeIndex *index) {
    g_array_unref(index->lines);
    g_array_unref(index->ascii_runs);
    g_free(index);
}

uint32_t code_index_line_count(const CodeIndex *index) {
    return index->lines->len - 1;
}

uint32_t code_index_line_start(const CodeIndex *index, uint32_t line) {
    return g_array_index(index->lines, Mark, line).bytes;
}

uint32_t code_index_offset(const CodeIndex *index, uint32_t line, uint32_t column,
                           ColumnUnit unit) {
    if (line >= code_index_line_count(index))
        return code_index_line_start(index, code_index_line_count(index)) - 1;
    const Mark *start = &g_array_index(index->lines, Mark, line);
    uint32_t length = start[1].units[unit] - start->units[unit] - 1;
    uint32_t target = start->units[unit] + MIN(column, length);
    const Mark *runs = (const Mark *)index->ascii_runs->data;
    size_t after = 1;
    BISECT_WHILE(after, index->ascii_runs->len, runs[after].units[unit] <= target);
    return runs[after - 1].bytes + target - runs[after - 1].units[unit];
}
