/* A table's rows, columns and cells.
 * https://html.spec.whatwg.org/multipage/tables.html#forming-a-table */
#include "engine/render/layout/table.h"

#include "engine/render/layout/layout.h"

/* The first two are HTML's. Cells past the last column share it. */
enum { MOST_COLSPAN = 1000, MOST_ROWSPAN = 65534, MOST_COLUMNS = 4096 };

static bool needs_table(const Box *box) {
    return table_is_cell(box) || table_is_frame(box) || table_role(box) == KW_TABLE_CAPTION;
}

static bool holds_cells(const Box *box) {
    return box->kind == BOX_TABLE || table_is_track(box);
}

static bool needs_wrapper(const Box *box, const Box *child) {
    if (!holds_cells(box))
        return needs_table(child);
    if (child->out_of_flow || table_is_cell(child))
        return false;
    if (box->kind == BOX_TABLE)
        return !needs_table(child);
    return !table_is_group(box) || table_role(child) != KW_TABLE_ROW;
}

/* https://www.w3.org/TR/css-tables-3/#fixup-algorithm */
static void wrap_children(Box *box, Box *owner) {
    uint32_t kept = 0;
    for (uint32_t first = 0, end = 0; first < box->child_count; first = end) {
        while (end < box->child_count && needs_wrapper(box, box->children[end]))
            end++;
        if (end == first) {
            box->children[kept++] = box->children[end++];
            continue;
        }
        Box *wrapper = box_wrap(owner, holds_cells(box) ? KW_TABLE_CELL : KW_TABLE,
                                box->children + first, end - first);
        wrapper->parent = wrapper->origin = box;
        box->children[kept++] = wrapper;
        wrap_children(wrapper, owner);
    }
    box->child_count = kept;
}

void table_wrap_children(Box *box) {
    if (!table_is_column(box) && !box_has_items(box))
        wrap_children(box, box);
}

static uint16_t read_span(const DomNode *element, const char *name, int least, int most) {
    const char *text = dom_attribute(element, name);
    char *end = NULL;
    gint64 span = text ? g_ascii_strtoll(text, &end, 10) : 1;
    return (uint16_t)(end == text || span < least ? 1 : MIN(span, most));
}

bool table_read_spans(Box *box) {
    GumboTag tag = box->node->tag;
    bool is_cell = tag == GUMBO_TAG_TD || tag == GUMBO_TAG_TH;
    if (!is_cell && tag != GUMBO_TAG_COL && tag != GUMBO_TAG_COLGROUP)
        return false;
    uint16_t columns = read_span(box->node, is_cell ? "colspan" : "span", 1, MOST_COLSPAN);
    uint16_t rows = is_cell ? read_span(box->node, "rowspan", 0, MOST_ROWSPAN) : 1;
    bool changed = columns != box->spans[AXIS_X] || rows != box->spans[AXIS_Y];
    box->spans[AXIS_X] = columns;
    box->spans[AXIS_Y] = rows;
    return changed;
}

typedef struct {
    GArray *cells, *rows, *columns;
    GArray *taken_until;  /* by column: the row after the last that a cell covers */
    uint32_t column;      /* the next in the last row */
    uint32_t group_start; /* the first cell of the present group */
    bool has_open_row;    /* the last row has no box, and takes more cells */
    bool has_row_spans;
} Builder;

static void add_row(Builder *builder, Box *box, Box *group) {
    uint32_t first = builder->cells->len;
    g_array_append_vals(
        builder->rows,
        &(TableRow){.box = box, .group = group, .first_cell = first, .end_cell = first}, 1);
    if (box)
        box->needs_layout = true;
    builder->column = 0;
    builder->has_open_row = !box;
}

static void add_cell(Builder *builder, Box *box) {
    GArray *taken = builder->taken_until;
    TableCell cell = {.box = box,
                      .row = builder->rows->len - 1,
                      .column = builder->column,
                      .style = style_ref(box->style),
                      .spans = {box->spans[AXIS_X], box->spans[AXIS_Y]}};
    g_array_index(builder->rows, TableRow, cell.row).end_cell++;
    while (cell.column < taken->len && g_array_index(taken, uint32_t, cell.column) > cell.row)
        cell.column++;
    cell.column = MIN(cell.column, MOST_COLUMNS - 1);
    cell.columns = MIN(box->spans[AXIS_X], MOST_COLUMNS - cell.column);
    cell.rows = box->spans[AXIS_Y] ? box->spans[AXIS_Y] : MOST_ROWSPAN;
    builder->column = cell.column + cell.columns;
    g_array_set_size(taken, MAX(taken->len, builder->column));
    for (uint32_t i = cell.column; i < builder->column; i++)
        g_array_index(taken, uint32_t, i) =
            MAX(g_array_index(taken, uint32_t, i), cell.row + cell.rows);
    g_array_append_val(builder->cells, cell);
}

static void add_row_or_cell(Builder *builder, Box *box, Box *group) {
    if (table_is_cell(box)) {
        if (!builder->has_open_row)
            add_row(builder, NULL, group);
        add_cell(builder, box);
    } else if (table_role(box) == KW_TABLE_ROW) {
        add_row(builder, box, group);
        for (uint32_t i = 0; i < box->child_count; i++)
            if (table_is_cell(box->children[i]))
                add_cell(builder, box->children[i]);
    }
}

/* No cell reaches out of its group. */
static void end_group(Builder *builder) {
    for (; builder->group_start < builder->cells->len; builder->group_start++) {
        TableCell *cell = &g_array_index(builder->cells, TableCell, builder->group_start);
        cell->rows = MIN(cell->rows, builder->rows->len - cell->row);
        builder->has_row_spans |= cell->rows > 1;
    }
    g_array_set_size(builder->columns, MAX(builder->columns->len, builder->taken_until->len));
    g_array_set_size(builder->taken_until, 0);
    builder->has_open_row = false;
}

/* `group` may be NULL. */
static void add_group(Builder *builder, Box *group) {
    end_group(builder);
    for (uint32_t i = 0; group && i < group->child_count; i++)
        add_row_or_cell(builder, group->children[i], group);
    end_group(builder);
}

static void add_columns(Builder *builder, Box *box) {
    for (uint32_t i = 0; i < box->child_count; i++)
        add_columns(builder, box->children[i]);
    for (int i = 0;
         !box->child_count && i < box->spans[AXIS_X] && builder->columns->len < MOST_COLUMNS; i++)
        g_array_append_vals(builder->columns, &(TableColumn){.box = box}, 1);
}

static void build(Builder *builder, const Box *box) {
    Box *header = NULL, *footer = NULL;
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (table_is_column(child))
            add_columns(builder, child);
        else if (!header && table_role(child) == KW_TABLE_HEADER_GROUP)
            header = child;
        else if (!footer && table_role(child) == KW_TABLE_FOOTER_GROUP)
            footer = child;
    }
    add_group(builder, header);
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (!table_is_group(child))
            add_row_or_cell(builder, child, NULL);
        else if (child != header && child != footer)
            add_group(builder, child);
    }
    add_group(builder, footer);
}

static void *take_array(GArray *array, uint32_t *count) {
    *count = array->len;
    return g_array_free(array, FALSE);
}

/* Whether any of its rows, columns or groups has other children or another style. Clears that. */
static bool take_new_frames(Box *box, bool takes_all) {
    bool is_new = false;
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if ((!takes_all && !child->needs_layout) || !table_is_frame(child))
            continue;
        is_new |= child->has_new_children;
        child->has_new_children = false;
        is_new |= take_new_frames(child, takes_all);
    }
    return is_new;
}

static bool has_new_cell(const Table *table) {
    for (const TableRow *row = table->rows; row < table->rows + table->row_count; row++) {
        for (uint32_t i = row->first_cell; table_row_changed(row) && i < row->end_cell; i++) {
            const TableCell *cell = &table->cells[i];
            if (cell->style != cell->box->style ||
                cell->spans[AXIS_X] != cell->box->spans[AXIS_X] ||
                cell->spans[AXIS_Y] != cell->box->spans[AXIS_Y])
                return true;
        }
    }
    return false;
}

Table *table_of(Box *box) {
    if (box->table &&
        (box->table->is_checked || (!take_new_frames(box, false) && !has_new_cell(box->table)))) {
        box->table->is_checked = true;
        return box->table;
    }
    table_free(box->table);
    take_new_frames(box, true);
    Builder builder = {.cells = g_array_sized_new(FALSE, FALSE, sizeof(TableCell), 1),
                       .rows = g_array_sized_new(FALSE, FALSE, sizeof(TableRow), 1),
                       .columns = g_array_sized_new(FALSE, TRUE, sizeof(TableColumn), 1),
                       .taken_until = g_array_new(FALSE, TRUE, sizeof(uint32_t))};
    build(&builder, box);
    g_array_unref(builder.taken_until);
    Table *table = box->table = g_new0(Table, 1);
    table->box = box;
    table->is_checked = true;
    table->has_row_spans = builder.has_row_spans;
    table->cells = take_array(builder.cells, &table->cell_count);
    table->rows = take_array(builder.rows, &table->row_count);
    table->columns = take_array(builder.columns, &table->column_count);
    table->collapses = style_keyword(box->style, PROP_BORDER_COLLAPSE) == KW_COLLAPSE;
    if (table->collapses)
        table_collapse_borders(table);
    for (Axis axis = AXIS_X; axis <= AXIS_Y && !table->collapses && table->column_count; axis++)
        table->spacing[axis] = floorf(style_amount(box->style, PROP_BORDER_SPACING_X + (int)axis));
    return table;
}

void table_free(Table *table) {
    if (!table)
        return;
    for (uint32_t i = 0; i < table->cell_count; i++)
        style_unref(table->cells[i].style);
    g_free(table->cells);
    g_free(table->rows);
    g_free(table->columns);
    g_free(table);
}
