/* https://www.w3.org/TR/CSS22/tables.html#collapsing-borders

   DEVIATION: a side of a cell has one border, the strongest, however many cells it touches. */
#include "engine/render/layout/table.h"

#include "engine/render/layout/layout.h"

static Keyword line_of(BorderOwner owner) {
    return style_keyword(owner.box->style, PROP_BORDER_STYLE + (int)owner.side);
}

float table_border_width(BorderOwner owner) {
    return style_border_width(owner.box->style, owner.side);
}

static int rank_of(Keyword line) {
    static const Keyword weakest_first[] = {KW_INSET,  KW_GROOVE, KW_OUTSET, KW_RIDGE,
                                            KW_DOTTED, KW_DASHED, KW_SOLID,  KW_DOUBLE};
    for (int i = 0; i < (int)G_N_ELEMENTS(weakest_first); i++)
        if (weakest_first[i] == line)
            return i;
    return -1;
}

/* Of equals, a cell's wins over a row's, and so on outwards. */
static int nearness(const Box *box) {
    if (table_is_cell(box))
        return 4;
    if (table_is_track(box))
        return table_is_group(box) ? 2 : 3;
    return table_is_column(box);
}

/* `second` may have no box. */
static BorderOwner stronger(BorderOwner first, BorderOwner second) {
    if (!second.box || line_of(first) == KW_HIDDEN)
        return first;
    if (line_of(second) == KW_HIDDEN)
        return second;
    float lead = table_border_width(first) - table_border_width(second);
    if (lead == 0)
        lead = (float)(rank_of(line_of(first)) - rank_of(line_of(second)));
    if (lead == 0)
        lead = (float)(nearness(first.box) - nearness(second.box));
    return lead >= 0 ? first : second;
}

/* Turns a side at which columns start or end into the side of the screen. */
static Side facing(const Table *table, Side side) {
    bool is_upright = side == SIDE_LEFT || side == SIDE_RIGHT;
    return is_upright && style_is_rtl(table->box->style) ? SIDE_LEFT + SIDE_RIGHT - side : side;
}

static bool is_outermost(const Table *table, const TableCell *cell, Side side) {
    if (side == SIDE_TOP || side == SIDE_LEFT)
        return (side == SIDE_TOP ? cell->row : cell->column) == 0;
    return side == SIDE_BOTTOM ? cell->row + cell->rows == table->row_count
                               : cell->column + cell->columns == table->column_count;
}

/* Among the cell and what it is in. */
static BorderOwner own_border(const Table *table, const TableCell *cell, Side side) {
    const TableRow *row = &table->rows[cell->row + (side == SIDE_BOTTOM ? cell->rows - 1 : 0)];
    uint32_t column = cell->column + (side == SIDE_RIGHT ? cell->columns - 1 : 0);
    bool is_level = side == SIDE_TOP || side == SIDE_BOTTOM,
         is_outer = is_outermost(table, cell, side);
    bool ends_group = is_outer || (is_level && row[side == SIDE_TOP ? -1 : 1].group != row->group);
    const Box *const around[] = {
        is_level || is_outer ? row->box : NULL, ends_group ? row->group : NULL,
        !is_level || is_outer ? table->columns[column].box : NULL, is_outer ? table->box : NULL};
    BorderOwner owner = {cell->box, facing(table, side)};
    for (size_t i = 0; i < G_N_ELEMENTS(around); i++)
        owner = stronger(owner, (BorderOwner){around[i], facing(table, side)});
    return owner;
}

/* Whether all of a cell's side touches the other. */
static bool lies_along(const TableCell *cell, const TableCell *other, Side side) {
    if (side == SIDE_BOTTOM)
        return cell->column >= other->column &&
               cell->column + cell->columns <= other->column + other->columns;
    return cell->row >= other->row && cell->row + cell->rows <= other->row + other->rows;
}

/* `side` is that of `first`, which is above `second` or before it. */
static void share_border(const Table *table, const TableCell *first, const TableCell *second,
                         Side side) {
    Side opposite = (side + 2) % SIDE_COUNT;
    BorderOwner winner =
        stronger(own_border(table, first, side), own_border(table, second, opposite));
    BorderOwner *owners[] = {&first->box->border_owners[facing(table, side)],
                             &second->box->border_owners[facing(table, opposite)]};
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++)
        *owners[i] = stronger(winner, *owners[i]);
    if (lies_along(first, second, side))
        first->box->borders_left_out |= 1U << facing(table, side);
    else if (lies_along(second, first, side))
        second->box->borders_left_out |= 1U << facing(table, opposite);
}

static bool reaches(const TableCell *cell, uint32_t row) {
    return cell && cell->row + cell->rows > row;
}

void table_collapse_borders(Table *table) {
    const TableCell **lowest = g_new0(const TableCell *, table->column_count + 1);
    for (const TableCell *cell = table->cells; cell < table->cells + table->cell_count; cell++) {
        if (!cell->box->border_owners)
            cell->box->border_owners = g_new(BorderOwner, SIDE_COUNT);
        cell->box->borders_left_out = 0;
        for (Side side = SIDE_TOP; side < SIDE_COUNT; side++) {
            BorderOwner owner = own_border(table, cell, side);
            cell->box->border_owners[owner.side] = owner;
            if (is_outermost(table, cell, side))
                table->border[owner.side] =
                    fmaxf(table->border[owner.side], table_border_width(owner) / 2);
        }
        uint32_t end = cell->column + cell->columns;
        if (cell->column && reaches(lowest[cell->column - 1], cell->row))
            share_border(table, lowest[cell->column - 1], cell, SIDE_RIGHT);
        if (reaches(lowest[end], cell->row))
            share_border(table, cell, lowest[end], SIDE_RIGHT);
        const TableCell *above = NULL;
        for (uint32_t i = cell->column; i < end; i++) {
            if (lowest[i] != above && cell->row && reaches(lowest[i], cell->row - 1))
                share_border(table, lowest[i], cell, SIDE_BOTTOM);
            above = lowest[i];
            lowest[i] = cell;
        }
    }
    g_free((void *)lowest);
}

void table_resolve_edges(Box *box) {
    const Table *table = table_of(box);
    box->is_collapsed = table->collapses;
    for (int side = 0; side < SIDE_COUNT && table->collapses; side++) {
        box->padding[side] = 0;
        box->border[side] = table->border[side];
    }
}

void table_resolve_cell(const Table *table, Box *cell, float table_width) {
    box_resolve_edges(cell, table_width);
    cell->is_collapsed = table->collapses;
    for (int side = 0; side < SIDE_COUNT; side++) {
        cell->margin[side] = 0;
        if (table->collapses)
            cell->border[side] = table_border_width(cell->border_owners[side]) / 2;
    }
}
