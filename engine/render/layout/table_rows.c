/* The heights of a table's rows, and the places of all its parts.
   https://www.w3.org/TR/css-tables-3/#height-distribution */
#include "engine/render/layout/table.h"

#include "engine/render/layout/layout.h"

static float columns_width(const Table *table, uint32_t first, uint32_t count) {
    const TableColumn *last = &table->columns[first + count - 1];
    return last->left - table->columns[first].left + last->width;
}

static float rows_height(const Table *table, uint32_t first, uint32_t count) {
    double height = (double)table->spacing[AXIS_Y] * (count - 1);
    for (uint32_t i = first; i < first + count; i++)
        height += table->rows[i].height;
    return (float)height;
}

static bool is_on_baseline(const Box *cell) {
    Keyword align = style_keyword(cell->style, PROP_VERTICAL_ALIGN);
    return align != KW_TOP && align != KW_MIDDLE && align != KW_BOTTOM;
}

static float cell_baseline(const Box *cell) {
    return isnan(cell->measured_baseline) ? cell->measured_height - box_edge(cell, SIDE_BOTTOM)
                                          : cell->measured_baseline;
}

static float cell_height(const Box *cell) {
    return fmaxf(cell->measured_height, box_length(cell, PROP_HEIGHT, AXIS_Y, NAN));
}

/* A cell is laid out once, as tall as its content. Its row then only stretches it. */
static void measure_cell(Table *table, const TableCell *cell, float table_width) {
    Box *box = cell->box;
    table_resolve_cell(table, box, table_width);
    Constraint constraint =
        box_constraint(box, columns_width(table, cell->column, cell->columns), NAN);
    constraint.min_height = box_edges(box, AXIS_Y);
    constraint.max_height = INFINITY;
    box_measure(box, constraint);
    TableRow *row = &table->rows[cell->row];
    if (is_on_baseline(box) && box->child_count) {
        row->baseline = fmaxf(row->baseline, cell_baseline(box));
        if (cell->rows == 1)
            row->depth = fmaxf(row->depth, box->measured_height - cell_baseline(box));
    }
    if (cell->rows == 1) {
        row->height = fmaxf(fmaxf(row->height, cell_height(box)), row->baseline + row->depth);
        row->is_fixed |= !isnan(constraint.height);
    }
}

static void measure_row(Table *table, TableRow *row, Extent content) {
    float height = row->box ? style_length(row->box->style, PROP_HEIGHT, content.height) : NAN;
    row->height = fmaxf(height, 0);
    row->is_fixed = !isnan(height);
    row->baseline = NAN;
    row->depth = 0;
    for (uint32_t i = row->first_cell; i < row->end_cell; i++)
        measure_cell(table, &table->cells[i], content.width);
    row->own_height = row->height;
}

/* The rows with the highest claim share what is to spare. */
static int claim_of(const TableRow *row, bool is_for_table) {
    if (!is_for_table)
        return 2 * (row->height > 0) + !row->is_fixed;
    bool is_body = !row->group || table_role(row->group) == KW_TABLE_ROW_GROUP;
    return 4 * is_body + 2 * !row->is_fixed + (row->height > 0);
}

static void grow_rows(Table *table, uint32_t first, uint32_t count, float height,
                      bool is_for_table) {
    float spare = height - rows_height(table, first, count), sum = 0, takers = 0;
    TableRow *end = table->rows + first + count;
    int claim = 0;
    for (const TableRow *row = table->rows + first; row < end && spare > 0; row++)
        claim = MAX(claim, claim_of(row, is_for_table));
    for (const TableRow *row = table->rows + first; row < end && spare > 0; row++) {
        if (claim_of(row, is_for_table) == claim) {
            sum += row->height;
            takers++;
        }
    }
    for (TableRow *row = table->rows + first; row < end && spare > 0; row++)
        if (claim_of(row, is_for_table) == claim)
            row->height += spare * (sum > 0 ? row->height / sum : 1 / takers);
}

/* Returns the height that they take with their spacing, which is at least `least`. */
static float size_rows(Table *table, Extent content, float least) {
    for (TableRow *row = table->rows; row < table->rows + table->row_count; row++) {
        if (table_row_changed(row))
            measure_row(table, row, content);
        row->height = row->own_height;
    }
    for (const TableCell *cell = table->cells;
         table->has_row_spans && cell < table->cells + table->cell_count; cell++)
        if (cell->rows > 1)
            grow_rows(table, cell->row, cell->rows, cell_height(cell->box), false);
    if (!table->row_count)
        return least;
    float spacing = table->spacing[AXIS_Y], top = spacing;
    grow_rows(table, 0, table->row_count, least - 2 * spacing, true);
    for (TableRow *row = table->rows; row < table->rows + table->row_count; row++) {
        row->top = top;
        top += row->height + spacing;
    }
    return top;
}

/* Returns the height that those on one side take. */
static float place_captions(Box *box, Keyword side, float top) {
    Extent room = {box->laid_out.width, NAN};
    float y = top;
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (table_role(child) != KW_TABLE_CAPTION ||
            style_keyword(child->style, PROP_CAPTION_SIDE) != side)
            continue;
        box_resolve_edges(child, room.width);
        float between = room.width - box_margins(child, AXIS_X);
        box_layout(child, box_constraint(child, box_choose_width(child, room, between, true), NAN));
        box_absorb_in_margins(child, AXIS_X, between - child->border_box.width);
        box_place(child, (Point){child->margin[SIDE_LEFT], y + child->margin[SIDE_TOP]}, room);
        y += child->border_box.height + box_margins(child, AXIS_Y);
    }
    return y - top;
}

/* Parts are first placed in the table's border box, and then moved into their parents. */
typedef struct {
    const Table *table;
    Rect grid; /* the content box, without captions */
} Placer;

static Rect area_of(const Placer *placer, uint32_t row, uint32_t rows, uint32_t column,
                    uint32_t columns) {
    const Table *table = placer->table;
    Rect area = {0, 0, placer->grid.width, 0};
    if (columns) {
        area.x = table->columns[column].left;
        area.width = columns_width(table, column, columns);
    }
    if (rows) {
        const TableRow *last = &table->rows[row + rows - 1];
        area.y = table->rows[row].top;
        area.height = last->top - area.y + last->height;
    }
    if (style_is_rtl(table->box->style))
        area.x = placer->grid.width - rect_right(area);
    return (Rect){placer->grid.x + area.x, placer->grid.y + area.y, area.width, area.height};
}

static void place_cell(const Placer *placer, const TableCell *cell) {
    Box *box = cell->box;
    Rect area = area_of(placer, cell->row, cell->rows, cell->column, cell->columns);
    box->needs_settling |= box->border_box.height != area.height;
    box->border_box = area;
    Keyword align = style_keyword(box->style, PROP_VERTICAL_ALIGN);
    float spare = area.height - box->measured_height;
    float shift = align == KW_TOP ? 0 : align == KW_MIDDLE ? snapped(spare / 2) : spare;
    if (is_on_baseline(box))
        shift = placer->table->rows[cell->row].baseline - cell_baseline(box);
    box_shift_content(box, fmaxf(shift, 0));
}

/* `box` may be NULL. */
static void cover(Box *box, Rect area) {
    if (box)
        box->border_box = isnan(box->border_box.width) ? area : rect_union(box->border_box, area);
}

/* A row whose cells are where they were in it. */
static bool is_kept(const Box *box) {
    return !box->needs_layout && table_role(box) == KW_TABLE_ROW;
}

static void clear_frames(Box *box) {
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (!table_is_frame(child))
            continue;
        child->border_box.width = NAN;
        if (is_kept(child))
            continue;
        child->needs_settling = true;
        child->is_collapsed = false;
        child->captions[0] = child->captions[1] = 0;
        for (int side = 0; side < SIDE_COUNT; side++)
            child->margin[side] = child->border[side] = child->padding[side] = 0;
        clear_frames(child);
    }
}

/* `corner` is that of `box`. `empty` is the place of a group with nothing in it. */
static void move_into_parents(Box *box, Point corner, Rect empty) {
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (child->out_of_flow)
            child->place = (Point){box_edge(box, SIDE_LEFT), box_edge(box, SIDE_TOP)};
        if (!table_is_frame(child) && !table_is_cell(child))
            continue;
        if (isnan(child->border_box.width))
            child->border_box = empty;
        Rect own = child->border_box;
        empty.y = table_is_group(child) ? rect_bottom(own) : empty.y;
        if (table_is_frame(child) && !is_kept(child)) {
            move_into_parents(child, (Point){own.x, own.y}, empty);
            child->needs_layout = false;
        }
        box_place(child, (Point){own.x - corner.x, own.y - corner.y}, (Extent){own.width, NAN});
    }
}

static void place_parts(const Placer *placer) {
    const Table *table = placer->table;
    for (const TableRow *row = table->rows; row < table->rows + table->row_count; row++)
        if (row->box)
            row->box->needs_layout |= row->box->border_box.height != row->height;
    clear_frames(table->box);
    for (uint32_t i = 0; i < table->row_count; i++) {
        Rect area = area_of(placer, i, 1, 0, table->column_count);
        cover(table->rows[i].box, area);
        cover(table->rows[i].group, area);
    }
    for (uint32_t i = 0; i < table->column_count; i++)
        for (Box *box = table->columns[i].box; box && box != table->box; box = box->parent)
            cover(box, area_of(placer, 0, table->row_count, i, 1));
    for (const TableRow *row = table->rows; row < table->rows + table->row_count; row++)
        for (uint32_t i = row->first_cell; table_row_changed(row) && i < row->end_cell; i++)
            place_cell(placer, &table->cells[i]);
    move_into_parents(table->box, (Point){0}, area_of(placer, 0, 0, 0, table->column_count));
}

/* From the top of the first row: its cells' baseline, or else where their content ends. */
static float find_baseline(const Table *table) {
    if (!isnan(table->rows[0].baseline))
        return table->rows[0].baseline;
    float below = NAN;
    for (uint32_t i = 0; i < table->cell_count && table->cells[i].row == 0; i++)
        below = fminf(below, box_edge(table->cells[i].box, SIDE_BOTTOM));
    return table->rows[0].height - fmaxf(below, 0);
}

float table_layout(Box *box, Extent content, Widths height_limits) {
    Table *table = table_of(box);
    if (table_size_columns(table, content.width) || table->has_row_spans ||
        content.width != table->laid_out.width ||
        !same_length(content.height, table->laid_out.height))
        for (uint32_t i = 0; i < table->row_count; i++)
            if (table->rows[i].box)
                table->rows[i].box->needs_layout = true;
    table->laid_out = content;
    float height = size_rows(table, content, fmaxf(content.height, height_limits.min));
    box->captions[0] = place_captions(box, KW_TOP, 0);
    box->captions[1] =
        place_captions(box, KW_BOTTOM, box->captions[0] + height + box_edges(box, AXIS_Y));
    Rect grid = {box_edge(box, SIDE_LEFT), box->captions[0] + box_edge(box, SIDE_TOP),
                 content.width, height};
    place_parts(&(Placer){table, grid});
    if (table->row_count)
        box->first_baseline = box->last_baseline =
            grid.y + table->rows[0].top + find_baseline(table);
    return height + box->captions[0] + box->captions[1];
}
