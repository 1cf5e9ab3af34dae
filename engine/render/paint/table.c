/* Where a table's borders collapse, each cell draws the ones that won at its sides. */
#include "engine/render/layout/table.h"
#include "engine/render/paint/brush.h"

/* DEVIATION: they are all drawn solid. */
void paint_collapsed_borders(const Brush *brush) {
    const Box *box = brush->shown->box;
    if (!box->is_collapsed || !table_is_cell(box))
        return;
    float outwards[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++)
        outwards[side] = -box->border[side];
    Rect rest = rect_inside(brush->shown->rect, outwards);
    static Rect (*const cuts[SIDE_COUNT])(Rect *, float) = {cut_top, cut_right, cut_bottom,
                                                            cut_left};
    static const Side order[] = {SIDE_TOP, SIDE_BOTTOM, SIDE_LEFT, SIDE_RIGHT};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        BorderOwner owner = box->border_owners[order[i]];
        Rect line = cuts[order[i]](&rest, 2 * box->border[order[i]]);
        /* A line that two cells share is drawn once, or a translucent one would be darker. */
        if (!(box->borders_left_out >> order[i] & 1) && !rect_is_empty(line))
            brush_fill(brush, line, 0,
                       style_color(owner.box->style, PROP_BORDER_COLOR + (int)owner.side));
    }
}
