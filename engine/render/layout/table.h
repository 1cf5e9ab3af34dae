/* Tables. The table lays out all that is in it: its rows, columns and their groups are blocks that
   it only gives a size and a place. Cells without a row share one that has no box.
   https://www.w3.org/TR/css-tables-3/ */
#pragma once

#include "engine/render/layout/box.h"

/* Its `display`, as far as tables are concerned. */
static inline Keyword table_role(const Box *box) {
    return box->is_replaced || box->control ? KW_BLOCK : style_keyword(box->style, PROP_DISPLAY);
}

static inline bool table_is_cell(const Box *box) {
    return table_role(box) == KW_TABLE_CELL;
}

static inline bool table_is_group(const Box *box) {
    Keyword role = table_role(box);
    return role == KW_TABLE_ROW_GROUP || role == KW_TABLE_HEADER_GROUP ||
           role == KW_TABLE_FOOTER_GROUP;
}

/* A row, or a group of rows. */
static inline bool table_is_track(const Box *box) {
    return table_role(box) == KW_TABLE_ROW || table_is_group(box);
}

/* A column, or a group of columns. */
static inline bool table_is_column(const Box *box) {
    return table_role(box) == KW_TABLE_COLUMN || table_role(box) == KW_TABLE_COLUMN_GROUP;
}

static inline bool table_is_frame(const Box *box) {
    return table_is_track(box) || table_is_column(box);
}

/* Puts anonymous tables and cells around the children that lack them. */
void table_wrap_children(Box *box);
/* Reads colspan, rowspan and span. True if they have changed. */
bool table_read_spans(Box *box);

/* Where borders collapse, a table has no padding, and half of its outer cells' borders. */
void table_resolve_edges(Box *box);
Widths table_widths(Box *box);
float table_layout(Box *box, Extent content, Widths height_limits);
/* The whole width of a collapsed border. */
float table_border_width(BorderOwner owner);

/* What follows is for the table's own files. */

/* What a cell or a <col> asks of its column. */
typedef struct {
    Widths widths;
    float percent;
    bool is_fixed; /* it has a length for its width */
} TableWish;

typedef struct {
    Box *box;
    uint32_t row, column, rows, columns;
    Style *style; /* counted; with `spans`, what its box had when it was read */
    uint16_t spans[2];
    TableWish wish;
} TableCell;

typedef struct {
    Box *box, *group; /* each may be NULL */
    uint32_t first_cell, end_cell;
    float top, height, own_height; /* the last is before it gets a share of any more */
    float baseline, depth;         /* above and below the baseline that its cells share */
    bool is_fixed;                 /* it or a cell has a length for its height */
} TableRow;

typedef struct {
    Box *box; /* its <col>, or NULL */
    Widths widths;
    float percent, percent_edges; /* in a fixed layout, padding and borders come on top */
    bool is_fixed;                /* something in it has a length for its width */
    bool is_used; /* a cell starts in it, or it has a width; the others take no room */
    float left, width;
    float placed_width; /* at the last layout */
} TableColumn;

struct Table {
    Box *box;
    TableCell *cells; /* row by row */
    TableRow *rows;
    TableColumn *columns;
    uint32_t cell_count, row_count, column_count;
    bool collapses, has_row_spans;
    bool is_checked, is_measured; /* since it last changed */
    Extent laid_out;              /* its content box at its last layout */
    float spacing[2];             /* by Axis */
    float border[SIDE_COUNT];     /* where it collapses */
};

/* A row keeps what is known of its cells until one changes, or the columns do. */
static inline bool table_row_changed(const TableRow *row) {
    return !row->box || row->box->needs_layout;
}

/* Finds its rows, cells and columns, unless they are as they were. */
Table *table_of(Box *box);
/* Accepts NULL. */
void table_free(Table *table);
void table_collapse_borders(Table *table);
/* Like box_resolve_edges. */
void table_resolve_cell(const Table *table, Box *cell, float table_width);
/* Gives the columns their places in a content box of this width. True if any has moved. */
bool table_size_columns(Table *table, float width);
