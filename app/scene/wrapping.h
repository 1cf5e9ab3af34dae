/* Text in the code's font, cut into rows. It counts columns and shapes nothing, so that a whole
   file can be wrapped at once. */
#pragma once

#include "app/scene/listing.h"

/* How many of these bytes, which hold no newline, go into the first row. At least one character. */
uint32_t wrap_first_row(const char *text, uint32_t size, uint32_t columns);

typedef struct {
    uint32_t line, column; /* of its first character; both count from 1 */
    uint32_t start, end;   /* bytes of the whole text */
    uint32_t indent;       /* in columns; 0 in a line's first row */
} CodeRow;

/* How many rows a line takes. It stops counting at `most`. */
uint32_t wrap_count_rows(const Listing *listing, uint32_t line, uint32_t columns, uint32_t most);

typedef struct {
    uint64_t serial;  /* of the listing */
    uint32_t columns; /* 0 gives each line one row */
    GArray *rows;     /* of CodeRow */
} Wrapping;

Wrapping *wrapping_new(const Listing *listing, uint32_t columns);
void wrapping_free(Wrapping *wrapping);

/* Rows count from 1, as lines do. */
static inline const CodeRow *wrapping_row(const Wrapping *wrapping, uint32_t number) {
    return &g_array_index(wrapping->rows, CodeRow, number - 1);
}

bool wrapping_ends_line(const Wrapping *wrapping, uint32_t number);
/* The row that holds a place. A place between two rows of a line is in the second. */
uint32_t wrapping_row_at(const Wrapping *wrapping, uint32_t line, uint32_t column);
uint32_t wrapping_row_of_byte(const Wrapping *wrapping, uint32_t byte);
/* The byte at a place, or the end of its line if that is shorter. */
uint32_t wrapping_byte_at(const Wrapping *wrapping, const Listing *listing, uint32_t line,
                          uint32_t column);
