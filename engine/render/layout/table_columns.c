/* The widths of a table's columns. https://www.w3.org/TR/css-tables-3/#computing-column-measures
   Where that leaves a choice, this follows Chromium. */
#include "engine/render/layout/table.h"

#include "engine/render/layout/layout.h"

/* What a table asks for when percentages leave no room for its other columns. */
#define WIDEST_TABLE 1e6F

typedef struct {
    TableColumn *first, *end;
} Columns;

static Columns all_columns(const Table *table) {
    return (Columns){table->columns, table->columns + table->column_count};
}

static Columns columns_of(const Table *table, const TableCell *cell) {
    return (Columns){table->columns + cell->column, table->columns + cell->column + cell->columns};
}

static bool has_fixed_layout(const Table *table) {
    const Style *style = table->box->style;
    return style_keyword(style, PROP_TABLE_LAYOUT) == KW_FIXED &&
           style_keyword(style, PROP_WIDTH) != KW_AUTO;
}

static float count_used(Columns columns) {
    float count = 0;
    for (const TableColumn *column = columns.first; column < columns.end; column++)
        count += (float)column->is_used;
    return count;
}

static float spacing_in_all(const Table *table) {
    float count = count_used(all_columns(table));
    return count > 0 ? (count + 1) * table->spacing[AXIS_X] : 0;
}

/* Each widens more kinds of column than the one before. */
typedef enum { GUESS_MIN, GUESS_PERCENT, GUESS_FIXED, GUESS_MAX } Guess;

static Guess kind_of(const TableColumn *column) {
    if (column->percent > 0)
        return GUESS_PERCENT;
    return column->is_fixed ? GUESS_FIXED : GUESS_MAX;
}

static float guessed(const TableColumn *column, Guess guess, float whole) {
    if (guess < kind_of(column))
        return column->widths.min;
    return column->percent > 0
               ? fmaxf(column->widths.min, column->percent * whole / 100 + column->percent_edges)
               : column->widths.max;
}

static float guessed_sum(Columns columns, Guess guess, float whole) {
    float sum = 0;
    for (const TableColumn *column = columns.first; column < columns.end; column++)
        sum += guessed(column, guess, whole);
    return sum;
}

/* Adds to the columns of the kind that is the freest to grow, in proportion to their widths. */
static void share_excess(Columns columns, float excess) {
    Guess kind = GUESS_MIN;
    for (const TableColumn *column = columns.first; column < columns.end; column++)
        kind = column->is_used ? MAX(kind, kind_of(column)) : kind;
    float sum = 0, count = 0;
    for (const TableColumn *column = columns.first; column < columns.end; column++) {
        if (column->is_used && kind_of(column) == kind) {
            sum += column->width;
            count++;
        }
    }
    for (TableColumn *column = columns.first; column < columns.end; column++)
        if (column->is_used && kind_of(column) == kind)
            column->width += excess * (sum > 0 ? column->width / sum : 1 / count);
}

/* https://www.w3.org/TR/css-tables-3/#distributing-width-to-columns */
static void share_width(Columns columns, float whole) {
    Guess guess = GUESS_PERCENT;
    while (guess < GUESS_MAX && guessed_sum(columns, guess, whole) < whole)
        guess++;
    float low = guessed_sum(columns, guess - 1, whole), high = guessed_sum(columns, guess, whole);
    float part = high > low ? CLAMP((whole - low) / (high - low), 0, 1) : 0;
    for (TableColumn *column = columns.first; column < columns.end; column++)
        column->width =
            guessed(column, guess - 1, whole) * (1 - part) + guessed(column, guess, whole) * part;
    if (whole > high)
        share_excess(columns, whole - high);
}

/* https://www.w3.org/TR/css-tables-3/#distributing-width-in-fixed-mode */
static void share_fixed_width(Columns columns, float whole) {
    float fixed = guessed_sum(columns, GUESS_MIN, whole);
    float percents = guessed_sum(columns, GUESS_PERCENT, whole) - fixed;
    float part = percents > 0 ? CLAMP((whole - fixed) / percents, 0, 1) : 0;
    for (TableColumn *column = columns.first; column < columns.end; column++)
        column->width =
            column->widths.min * (1 - part) + guessed(column, GUESS_PERCENT, whole) * part;
    share_excess(columns, fmaxf(whole - fixed - percents, 0));
}

/* What a cell or a <col> asks for. `alone` has its edges, and `content` is without them. */
static TableWish wish_of(const Box *alone, Widths content) {
    const CssValue *value = &alone->style->values[PROP_WIDTH];
    float width = box_length(alone, PROP_WIDTH, AXIS_X, NAN), edges = box_edges(alone, AXIS_X);
    Widths limits = box_limits(alone, AXIS_X, NAN);
    float least = clamp_to(limits, content.min + edges);
    return (TableWish){
        .widths = {least,
                   fmaxf(clamp_to(limits, isnan(width) ? content.max + edges : width), least)},
        .percent = value->has_percent ? fmaxf(value->percent, 0) : 0,
        .is_fixed = !isnan(width)};
}

static TableWish wish_of_cell(const Table *table, Box *cell) {
    Box alone = *cell;
    table_resolve_cell(table, &alone, 0);
    return wish_of(&alone, has_fixed_layout(table) ? (Widths){0} : box_content_widths(cell));
}

/* Once a column has a length, content widens it only as far as it must. */
static void include(TableColumn *column, TableWish wish) {
    float own = column->is_fixed < wish.is_fixed ? column->widths.min : column->widths.max;
    float other = wish.is_fixed < column->is_fixed ? wish.widths.min : wish.widths.max;
    column->widths = (Widths){fmaxf(column->widths.min, wish.widths.min), fmaxf(own, other)};
    column->percent = fmaxf(column->percent, wish.percent);
    column->is_fixed |= wish.is_fixed;
}

static void spread_percent(Columns columns, float percent) {
    float sum = 0, count = 0;
    for (const TableColumn *column = columns.first; column < columns.end; column++) {
        percent -= column->percent;
        if (column->is_used && column->percent == 0) {
            sum += column->widths.max;
            count++;
        }
    }
    for (TableColumn *column = columns.first; column < columns.end && percent > 0; column++)
        if (column->is_used && column->percent == 0)
            column->percent = percent * (sum > 0 ? column->widths.max / sum : 1 / count);
}

static void spread(const Table *table, const TableCell *cell) {
    Columns columns = columns_of(table, cell);
    TableWish wish = cell->wish;
    float between = (count_used(columns) - 1) * table->spacing[AXIS_X];
    spread_percent(columns, wish.percent);
    share_width(columns, fmaxf(wish.widths.min - between, 0));
    for (TableColumn *column = columns.first; column < columns.end; column++)
        column->widths = (Widths){column->width, fmaxf(column->widths.max, column->width)};
    share_width(columns, fmaxf(wish.widths.max - between, 0));
    for (TableColumn *column = columns.first; column < columns.end; column++)
        column->widths.max = fmaxf(column->widths.max, column->width);
}

static int by_span(const void *a, const void *b) {
    return (int)((const TableCell *)a)->columns - (int)((const TableCell *)b)->columns;
}

static void measure_cells(Table *table) {
    g_autoptr(GArray) spanning = g_array_new(FALSE, FALSE, sizeof(TableCell));
    for (TableCell *cell = table->cells; cell < table->cells + table->cell_count; cell++) {
        if (table_row_changed(&table->rows[cell->row]))
            cell->wish = wish_of_cell(table, cell->box);
        table->columns[cell->column].is_used = true;
        if (cell->columns == 1)
            include(&table->columns[cell->column], cell->wish);
        else
            g_array_append_vals(spanning, cell, 1);
    }
    g_array_sort(spanning, by_span);
    for (unsigned i = 0; i < spanning->len; i++)
        spread(table, &g_array_index(spanning, TableCell, i));
}

/* With `table-layout: fixed`, only the widths that the first row states count. */
static void measure_first_row(Table *table) {
    for (const TableCell *cell = table->cells;
         cell < table->cells + table->cell_count && !cell->row; cell++) {
        TableWish wish = wish_of_cell(table, cell->box);
        float count = (float)cell->columns, between = (count - 1) * table->spacing[AXIS_X];
        Columns columns = columns_of(table, cell);
        for (TableColumn *column = columns.first; column < columns.end; column++) {
            if (kind_of(column) != GUESS_MAX)
                continue;
            column->is_fixed = wish.is_fixed;
            column->percent = wish.percent / count;
            if (count == 1 && style_keyword(cell->box->style, PROP_BOX_SIZING) == KW_CONTENT_BOX)
                column->percent_edges = wish.widths.min;
            column->widths.max = wish.is_fixed ? fmaxf(wish.widths.max - between, 0) / count : 0;
        }
    }
    for (uint32_t i = 0; i < table->column_count; i++) {
        table->columns[i].widths.min = table->columns[i].widths.max;
        table->columns[i].is_used = true;
    }
}

static void measure(Table *table) {
    if (table->is_measured)
        return;
    table->is_measured = true;
    Columns columns = all_columns(table);
    for (TableColumn *column = columns.first; column < columns.end; column++) {
        *column = (TableColumn){
            .box = column->box, .left = column->left, .placed_width = column->placed_width};
        if (column->box)
            include(column, wish_of(&(Box){.style = column->box->style}, (Widths){0}));
        column->is_used = column->widths.max > 0 || column->percent > 0;
    }
    if (has_fixed_layout(table)) {
        measure_first_row(table);
        return;
    }
    measure_cells(table);
    float left = 100;
    for (TableColumn *column = columns.first; column < columns.end; column++) {
        column->percent = fminf(column->percent, left);
        left -= column->percent;
    }
}

/* The width at which each percentage is met with no line wrapped. */
static float width_for_percents(Columns columns) {
    float width = 0, percents = 0, others = 0;
    for (const TableColumn *column = columns.first; column < columns.end; column++) {
        percents += column->percent;
        if (column->percent > 0)
            width = fmaxf(width, column->widths.max * 100 / column->percent);
        else
            others += column->widths.max;
    }
    if (percents > 0 && others > 0)
        width = fmaxf(width, percents < 100 ? others * 100 / (100 - percents) : WIDEST_TABLE);
    return fminf(width, WIDEST_TABLE);
}

Widths table_widths(Box *box) {
    Table *table = table_of(box);
    measure(table);
    Columns columns = all_columns(table);
    Widths widths = {0};
    for (const TableColumn *column = columns.first; column < columns.end; column++)
        widths = (Widths){widths.min + column->widths.min, widths.max + column->widths.max};
    widths.max = fmaxf(widths.max, width_for_percents(columns)) + spacing_in_all(table);
    widths.min += spacing_in_all(table);
    Box alone = box_without_container(box);
    for (uint32_t i = 0; i < box->child_count; i++)
        if (table_role(box->children[i]) == KW_TABLE_CAPTION)
            widths.min = fmaxf(widths.min,
                               box_outer_widths(box->children[i]).min - box_edges(&alone, AXIS_X));
    return (Widths){widths.min, fmaxf(widths.max, widths.min)};
}

bool table_size_columns(Table *table, float width) {
    measure(table);
    Columns columns = all_columns(table);
    (has_fixed_layout(table) ? share_fixed_width
                             : share_width)(columns, fmaxf(width - spacing_in_all(table), 0));
    float left = 0;
    bool has_moved = false;
    for (TableColumn *column = columns.first; column < columns.end; column++) {
        left += column->is_used ? table->spacing[AXIS_X] : 0;
        has_moved |= column->left != left || column->placed_width != column->width;
        column->left = left;
        column->placed_width = column->width;
        left += column->width;
    }
    return has_moved;
}
