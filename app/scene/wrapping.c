#include "app/scene/wrapping.h"

#include "app/gfx/text.h"

#include <string.h>

enum { HANGING_COLUMNS = 2, FIRST_EMOJI = 0x1F000 };
/* From Devanagari on: the scripts of South and East Asia, which no font sets in columns. */
enum { FIRST_OF_BROAD_SCRIPTS = 0x900, LAST_OF_BROAD_SCRIPTS = 0x1CFF };

/* Never beyond `size`, even in text that is not UTF-8. */
static uint32_t next_character(const char *text, uint32_t at, uint32_t size) {
    do
        at++;
    while (at < size && (text[at] & 0xC0) == 0x80);
    return at;
}

/* Where the code's font has no glyph, another font's is drawn. This errs on the wide side. */
static uint32_t column_after(uint32_t column, const char *text, uint32_t size) {
    if (*text == '\t')
        return (column / TAB_COLUMNS + 1) * TAB_COLUMNS;
    if (!(*text & 0x80))
        return column + 1;
    gunichar character = g_utf8_get_char_validated(text, size);
    if (g_unichar_iszerowidth(character))
        return column;
    if (character >= FIRST_EMOJI)
        return column + 3;
    bool is_broad = character >= FIRST_OF_BROAD_SCRIPTS && character <= LAST_OF_BROAD_SCRIPTS;
    return column + 1 + (is_broad || g_unichar_iswide(character));
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

uint32_t wrap_first_row(const char *text, uint32_t size, uint32_t columns) {
    uint32_t at = 0, column = 0, after_blank = 0, at_sign = 0;
    /* Marks that take no room must not make a row too long to draw. */
    while (at < size && at < TEXT_MAX_BYTES - 4) {
        uint32_t next = column_after(column, text + at, size - at);
        /* A break early in the row would waste more than it gains. */
        if (next > column && 2 * column >= columns && at > 0) {
            if (is_blank(text[at - 1]) && !is_blank(text[at]))
                after_blank = at;
            else if (text[at] == '.' || strchr(",;([{", text[at - 1]))
                at_sign = at;
        }
        if (next > MAX(columns, column) && at > 0)
            return after_blank ? after_blank : at_sign ? at_sign : at;
        column = next;
        at = next_character(text, at, size);
    }
    return at;
}

static uint32_t hanging_indent(const char *text, uint32_t size, uint32_t columns) {
    uint32_t indent = 0;
    for (uint32_t at = 0; at < size && is_blank(text[at]) && indent < columns; at++)
        indent = column_after(indent, text + at, 1);
    return MIN(indent + HANGING_COLUMNS, columns / 2);
}

static CodeRow first_row(const Listing *listing, uint32_t line, uint32_t columns) {
    uint32_t start = listing_line_start(listing, line), size = listing_line_size(listing, line);
    if (columns)
        size = wrap_first_row(listing->text + start, size, columns);
    return (CodeRow){line, 1, start, start + size, 0};
}

/* Returns false after the line's last row. */
static bool go_to_next_row(CodeRow *row, const Listing *listing, uint32_t columns) {
    const char *text = listing->text;
    uint32_t end = listing_line_start(listing, row->line) + listing_line_size(listing, row->line);
    if (row->end >= end)
        return false;
    if (row->column == 1)
        row->indent = hanging_indent(text + row->start, end - row->start, columns);
    for (; row->start < row->end; row->column++)
        row->start = next_character(text, row->start, row->end);
    row->end += wrap_first_row(text + row->start, end - row->start, columns - row->indent);
    return true;
}

uint32_t wrap_count_rows(const Listing *listing, uint32_t line, uint32_t columns, uint32_t most) {
    CodeRow row = first_row(listing, line, columns);
    uint32_t count = 1;
    while (count < most && go_to_next_row(&row, listing, columns))
        count++;
    return count;
}

Wrapping *wrapping_new(const Listing *listing, uint32_t columns) {
    uint32_t lines = listing_line_count(listing);
    Wrapping wrapping = {listing->serial, columns,
                         g_array_sized_new(FALSE, FALSE, sizeof(CodeRow), lines)};
    for (uint32_t line = 1; line <= lines; line++) {
        CodeRow row = first_row(listing, line, columns);
        do
            g_array_append_val(wrapping.rows, row);
        while (go_to_next_row(&row, listing, columns));
    }
    return g_memdup2(&wrapping, sizeof wrapping);
}

void wrapping_free(Wrapping *wrapping) {
    g_array_unref(wrapping->rows);
    g_free(wrapping);
}

bool wrapping_ends_line(const Wrapping *wrapping, uint32_t number) {
    return number == wrapping->rows->len || wrapping_row(wrapping, number + 1)->column == 1;
}

static uint64_t place_of(const CodeRow *row) {
    return (uint64_t)row->line << 32 | row->column;
}

static uint64_t start_of(const CodeRow *row) {
    return row->start;
}

static uint32_t last_row_up_to(const Wrapping *wrapping, uint64_t (*key)(const CodeRow *),
                               uint64_t limit) {
    uint32_t low = 1, high = wrapping->rows->len;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (key(wrapping_row(wrapping, middle)) <= limit)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

uint32_t wrapping_row_at(const Wrapping *wrapping, uint32_t line, uint32_t column) {
    return last_row_up_to(wrapping, place_of, place_of(&(CodeRow){line, .column = MAX(column, 1)}));
}

uint32_t wrapping_row_of_byte(const Wrapping *wrapping, uint32_t byte) {
    return last_row_up_to(wrapping, start_of, byte);
}

uint32_t wrapping_byte_at(const Wrapping *wrapping, const Listing *listing, uint32_t line,
                          uint32_t column) {
    const CodeRow *row = wrapping_row(wrapping, wrapping_row_at(wrapping, line, column));
    uint32_t byte = row->start;
    for (uint32_t at = row->column; at < column && byte < row->end; at++)
        byte = next_character(listing->text, byte, row->end);
    return byte;
}
