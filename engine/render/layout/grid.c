/* Sizes a grid's columns, then its rows, and aligns each item in its area.
   https://www.w3.org/TR/css-grid-1/#layout-algorithm

   DEVIATION: a child that is out of flow is positioned from the whole grid, not from an area. */
#include "engine/render/layout/grid.h"

#include "engine/render/layout/replaced.h"

static bool has_auto_margin(const Box *box, Axis axis) {
    return style_keyword(box->style, PROP_MARGIN + (int)side_before(axis)) == KW_AUTO ||
           style_keyword(box->style, PROP_MARGIN + (int)side_after(axis)) == KW_AUTO;
}

static Keyword without_sides(Keyword how, const Style *style) {
    if (how != KW_LEFT && how != KW_RIGHT)
        return how;
    return (how == KW_RIGHT) == style_is_rtl(style) ? KW_START : KW_END;
}

Keyword grid_alignment(const Box *grid, const Box *item, Axis axis) {
    Keyword how = style_keyword(item->style, axis == AXIS_X ? PROP_JUSTIFY_SELF : PROP_ALIGN_SELF);
    if (how == KW_AUTO)
        how = style_keyword(grid->style, axis == AXIS_X ? PROP_JUSTIFY_ITEMS : PROP_ALIGN_ITEMS);
    if (how == KW_AUTO || how == KW_NORMAL) {
        bool keeps_shape = item->is_replaced || (axis == AXIS_Y && !isnan(ratio_height(item, 0)));
        how = keeps_shape ? KW_START : KW_STRETCH;
    }
    if (has_auto_margin(item, axis) || (how == KW_BASELINE && axis == AXIS_X) ||
        (how == KW_STRETCH && style_keyword(item->style, PROP_WIDTH + (int)axis) != KW_AUTO))
        return KW_START;
    return without_sides(how, grid->style);
}

static void measure_widths(Grid *grid) {
    for (GridItem *item = grid->items; item < grid->items + grid->item_count; item++) {
        Box alone = box_without_container(item->box);
        item->content = box_outer_widths(item->box);
        item->minimum = box_limits(&alone, AXIS_X, NAN).min + box_margins(&alone, AXIS_X);
    }
}

Widths grid_widths(Box *box) {
    Box alone = box_without_container(box);
    Widths limits = box_limits(&alone, AXIS_X, NAN);
    float edges = box_edges(&alone, AXIS_X);
    g_auto(Grid) grid =
        grid_place(box, (float[]){NAN, NAN},
                   (Widths[]){{limits.min - edges, limits.max - edges}, {0, INFINITY}});
    measure_widths(&grid);
    float least = grid_size_tracks(&grid, AXIS_X, NAN, true);
    return (Widths){least, grid_size_tracks(&grid, AXIS_X, NAN, false)};
}

static void place_tracks(Grid *grid, Axis axis, float spare) {
    const Style *style = grid->box->style;
    GridAxis *along = &grid->axes[axis];
    Keyword how = without_sides(style_keyword(style, PROP_JUSTIFY_CONTENT + (int)axis), style);
    Spacing spacing = distribute(how, spare, (uint32_t)MAX(along->count, 1));
    double start = spacing.before;
    for (int i = 0; i < along->count; i++) {
        along->tracks[i].start = (float)start;
        start += (double)along->tracks[i].base + along->gap + spacing.between;
    }
}

static float area_start(const Grid *grid, const GridItem *item, Axis axis) {
    return grid->axes[axis].tracks[item->start[axis]].start;
}

static float area_size(const Grid *grid, const GridItem *item, Axis axis) {
    const GridTrack *last = &grid->axes[axis].tracks[item->end[axis] - 1];
    return last->start - area_start(grid, item, axis) + last->base;
}

static float choose_width(const Grid *grid, Box *box, Extent area) {
    box_resolve_edges(box, area.width);
    return box_choose_width(box, area, area.width - box_margins(box, AXIS_X),
                            grid_alignment(grid->box, box, AXIS_X) == KW_STRETCH);
}

static bool is_on_baseline(const Grid *grid, const GridItem *item) {
    return grid_alignment(grid->box, item->box, AXIS_Y) == KW_BASELINE;
}

static void measure_heights(Grid *grid) {
    GridTrack *rows = grid->axes[AXIS_Y].tracks;
    GridItem *end = grid->items + grid->item_count;
    for (GridItem *item = grid->items; item < end; item++) {
        Box *box = item->box;
        float width = choose_width(grid, box, (Extent){area_size(grid, item, AXIS_X), NAN});
        float height = box_measure(box, box_constraint(box, width, NAN));
        item->content.min = height + box_margins(box, AXIS_Y);
        item->minimum = box_limits(box, AXIS_Y, NAN).min + box_margins(box, AXIS_Y);
        if (!is_on_baseline(grid, item))
            continue;
        item->shim = box->margin[SIDE_TOP] +
                     (isnan(box->measured_baseline) ? height : box->measured_baseline);
        rows[item->start[AXIS_Y]].baseline = fmaxf(rows[item->start[AXIS_Y]].baseline, item->shim);
    }
    for (GridItem *item = grid->items; item < end; item++) {
        if (is_on_baseline(grid, item))
            item->shim = rows[item->start[AXIS_Y]].baseline - item->shim;
        item->content.min += item->shim;
        item->content.max = item->content.min;
    }
}

static bool depends_on_height(const Grid *grid) {
    const GridAxis *rows = &grid->axes[AXIS_Y];
    for (int i = 0; i < rows->count; i++) {
        TrackSize size = rows->tracks[i].size;
        if (size.max.kind == BREADTH_FR || size.min.size.has_percent || size.max.size.has_percent)
            return true;
    }
    return grid->box->style->values[PROP_ROW_GAP].has_percent;
}

/* From the side at which the axis starts to its margin. */
static float offset_in(const Grid *grid, Box *box, Axis axis, float spare) {
    if (box_absorb_in_margins(box, axis, spare))
        return 0;
    return distribute(grid_alignment(grid->box, box, axis), spare, 1).before;
}

static void lay_out_item(const Grid *grid, const GridItem *item, float content_width) {
    Box *box = item->box;
    Extent area = {area_size(grid, item, AXIS_X), area_size(grid, item, AXIS_Y)};
    Constraint constraint = box_constraint(box, choose_width(grid, box, area), area.height);
    if (grid_alignment(grid->box, box, AXIS_Y) == KW_STRETCH)
        constraint.height = area.height - box_margins(box, AXIS_Y);
    box_layout(box, constraint);

    Rect own = box->border_box;
    Point corner = {area_start(grid, item, AXIS_X), area_start(grid, item, AXIS_Y)};
    float x = offset_in(grid, box, AXIS_X, area.width - own.width - box_margins(box, AXIS_X));
    float y = offset_in(grid, box, AXIS_Y, area.height - own.height - box_margins(box, AXIS_Y));
    if (style_is_rtl(grid->box->style)) {
        corner.x = content_width - corner.x - area.width;
        x = area.width - x - own.width - box_margins(box, AXIS_X);
    }
    box->area = (Rect){box_edge(grid->box, SIDE_LEFT) + corner.x,
                       box_edge(grid->box, SIDE_TOP) + corner.y, area.width, area.height};
    box_place(box,
              (Point){box->area.x + x + box->margin[SIDE_LEFT],
                      box->area.y + y + item->shim + box->margin[SIDE_TOP]},
              area);
}

/* That of its first row: of the items there that share one, or else of the first item. */
static float find_baseline(const Grid *grid) {
    const GridItem *first = NULL;
    for (const GridItem *item = grid->items; item < grid->items + grid->item_count; item++) {
        if (!first || item->start[AXIS_Y] < first->start[AXIS_Y] ||
            (item->start[AXIS_Y] == first->start[AXIS_Y] && !is_on_baseline(grid, first) &&
             (is_on_baseline(grid, item) || item->start[AXIS_X] < first->start[AXIS_X])))
            first = item;
    }
    if (!first)
        return NAN;
    return first->box->border_box.y - first->box->margin[SIDE_TOP] + box_outer_baseline(first->box);
}

float grid_layout(Box *box, Extent content, Widths height_limits) {
    g_auto(Grid) grid = grid_place(box, (float[]){content.width, content.height},
                                   (Widths[]){{0, INFINITY}, height_limits});
    measure_widths(&grid);
    place_tracks(&grid, AXIS_X,
                 content.width - grid_size_tracks(&grid, AXIS_X, content.width, false));

    measure_heights(&grid);
    float natural = grid_size_tracks(&grid, AXIS_Y, content.height, false), used = natural;
    if (isnan(content.height)) {
        content.height = clamp_to(height_limits, natural);
        if (content.height > natural || depends_on_height(&grid))
            used = grid_size_tracks(&grid, AXIS_Y, content.height, false);
    }
    place_tracks(&grid, AXIS_Y, content.height - used);

    for (uint32_t i = 0; i < grid.item_count; i++)
        lay_out_item(&grid, &grid.items[i], content.width);
    box->first_baseline = box->last_baseline = find_baseline(&grid);
    return natural;
}
