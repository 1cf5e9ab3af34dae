/* Turns a line and column of JavaScript into a byte of its text, however long the line is. */
#pragma once

#include <glib.h>
#include <stdint.h>

G_BEGIN_DECLS

/* Source maps count UTF-16 units, and some versions of SpiderMonkey count characters. */
typedef enum { COLUMNS_UTF16, COLUMNS_CHARACTERS, COLUMN_UNIT_COUNT } ColumnUnit;

typedef struct CodeIndex CodeIndex;

/* `code` is UTF-8, and is not kept. */
CodeIndex *code_index_new(const char *code);
void code_index_free(CodeIndex *index);

/* Lines and columns count from 0. The line after the last starts one past the end of the text. */
uint32_t code_index_line_count(const CodeIndex *index);
uint32_t code_index_line_start(const CodeIndex *index, uint32_t line);
/* A place past the end of its line or of the text gives that end. */
uint32_t code_index_offset(const CodeIndex *index, uint32_t line, uint32_t column, ColumnUnit unit);

G_END_DECLS
