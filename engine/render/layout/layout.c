#include "engine/render/layout/layout.h"

#include "engine/render/layout/control.h"
#include "engine/render/layout/floats.h"
#include "engine/render/layout/replaced.h"
#include "engine/render/layout/select.h"
#include "engine/render/layout/table.h"

static float or_zero(float length) {
    return isnan(length) ? 0 : length;
}

void box_resolve_edges(Box *box, float container_width) {
    const Style *style = box->style;
    for (int side = 0; side < SIDE_COUNT; side++) {
        box->margin[side] =
            snapped(or_zero(style_length(style, PROP_MARGIN + side, container_width)));
        box->padding[side] =
            snapped(fmaxf(style_length(style, PROP_PADDING + side, container_width), 0));
        box->border[side] = style_border_width(style, side);
        if ((box->control == CONTROL_CHECKBOX || box->control == CONTROL_RADIO) &&
            control_is_native(box))
            box->padding[side] = box->border[side] = 0;
    }
    box->is_collapsed = false;
    if (box->kind == BOX_TABLE)
        table_resolve_edges(box);
    else if (select_has_arrow(box))
        select_pad(box);
}

float box_length(const Box *box, int property, Axis axis, float whole) {
    float length = snapped(style_length(box->style, property, whole));
    if (isnan(length))
        return NAN;
    if (style_keyword(box->style, PROP_BOX_SIZING) == KW_BORDER_BOX)
        return fmaxf(length, box_edges(box, axis));
    return fmaxf(length, 0) + box_edges(box, axis);
}

Widths box_limits(const Box *box, Axis axis, float whole) {
    return (Widths){
        fmaxf(box_length(box, PROP_MIN_WIDTH + (int)axis, axis, whole), box_edges(box, axis)),
        fminf(box_length(box, PROP_MAX_WIDTH + (int)axis, axis, whole), INFINITY)};
}

Widths box_content_widths(Box *box) {
    if (box->has_widths)
        return box->widths;
    box->has_widths = true;
    if (control_has_size(box)) {
        float width = control_size(box).width;
        box->widths = (Widths){width, width};
    } else if (box->is_replaced) {
        float width = replaced_size(box).width;
        box->widths = (Widths){width, width};
    } else if (box->kind == BOX_PARAGRAPH) {
        box->widths = lines_widths(box);
    } else if (box->kind == BOX_GRID) {
        box->widths = grid_widths(box);
    } else if (box->kind == BOX_TABLE) {
        box->widths = table_widths(box);
    } else {
        box->widths = box->kind == BOX_FLEX ? flex_widths(box) : block_widths(box);
    }
    if (box_legend(box)) {
        Widths legend = box_outer_widths(box_legend(box));
        box->widths =
            (Widths){fmaxf(box->widths.min, legend.min), fmaxf(box->widths.max, legend.max)};
    }
    return box->widths;
}

Box box_without_container(Box *box) {
    /* The copy borrows the rows and columns. */
    if (box->kind == BOX_TABLE)
        table_of(box);
    Box alone = *box;
    box_resolve_edges(&alone, 0);
    return alone;
}

Widths box_outer_widths(Box *box) {
    Box alone = box_without_container(box);
    float width = box_length(&alone, PROP_WIDTH, AXIS_X, NAN);
    if (isnan(width))
        width = ratio_width(&alone, NAN);
    Widths widths = {width, width};
    if (isnan(width)) {
        widths = box_content_widths(box);
        Keyword keyword = style_keyword(box->style, PROP_WIDTH);
        if (keyword == KW_MIN_CONTENT)
            widths.max = widths.min;
        else if (keyword == KW_MAX_CONTENT)
            widths.min = widths.max;
        else if (!keyword && control_has_size(box))
            widths.min = 0;
        widths.min += box_edges(&alone, AXIS_X);
        widths.max += box_edges(&alone, AXIS_X);
    }
    Widths limits = box_limits(&alone, AXIS_X, NAN);
    float margins = box_margins(&alone, AXIS_X);
    if (box->kind == BOX_TABLE)
        limits.min = fmaxf(limits.min, box_content_widths(box).min + box_edges(&alone, AXIS_X));
    if (box->is_replaced && (box->style->values[PROP_WIDTH].has_percent ||
                             box->style->values[PROP_MAX_WIDTH].has_percent))
        widths.min = 0;
    return (Widths){clamp_to(limits, widths.min) + margins, clamp_to(limits, widths.max) + margins};
}

static float fit_content(Box *box, float room) {
    float edges = box_edges(box, AXIS_X);
    return clamp_to(box_content_widths(box), room - edges) + edges;
}

float box_specified_width(Box *box, float container_width, float room) {
    switch (style_keyword(box->style, PROP_WIDTH)) {
    case KW_MIN_CONTENT:
        return fit_content(box, 0);
    case KW_MAX_CONTENT:
        return fit_content(box, INFINITY);
    case KW_FIT_CONTENT:
        return fit_content(box, room);
    default:
        return box_length(box, PROP_WIDTH, AXIS_X, container_width);
    }
}

float box_choose_width(Box *box, Extent container, float room, bool fills) {
    float width = box_specified_width(box, container.width, room);
    if (isnan(width))
        width = ratio_width(box, container.height);
    if (isnan(width)) {
        width = fills || replaced_has_only_ratio(box) ? room : fit_content(box, room);
        width = clamp_to(ratio_width_limits(box, container.height), width);
    }
    width = clamp_to(box_limits(box, AXIS_X, container.width), width);
    return box->kind == BOX_TABLE ? fmaxf(width, fit_content(box, 0)) : width;
}

Constraint box_constraint(const Box *box, float width, float container_height) {
    Widths limits = box_limits(box, AXIS_Y, container_height);
    Constraint constraint = {.width = width,
                             .height = box_length(box, PROP_HEIGHT, AXIS_Y, container_height),
                             .min_height = limits.min,
                             .max_height = limits.max,
                             .container_height = box->paragraph ? container_height : NAN};
    for (Side side = SIDE_TOP; side < SIDE_COUNT; side++)
        constraint.edges[side] = box_edge(box, side);
    return constraint;
}

static bool same_constraint(const Constraint *a, const Constraint *b) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (!same_length(a->edges[side], b->edges[side]))
            return false;
    return same_length(a->width, b->width) && same_length(a->height, b->height) &&
           a->min_height == b->min_height && a->max_height == b->max_height &&
           same_length(a->container_height, b->container_height) &&
           a->in_block_flow == b->in_block_flow && !a->intruders.floats && !b->intruders.floats;
}

void box_shift_content(Box *box, float shift) {
    float by = shift - box->content_shift;
    if (by == 0)
        return;
    box->content_shift = shift;
    box->needs_settling = true;
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        *(child->out_of_flow ? &child->place.y : &child->border_box.y) += by;
    }
    box->first_baseline += by;
    box->last_baseline += by;
}

/* They start below a fieldset's legend. */
static float lay_out_items(Box *box, Extent content, Widths height_limits) {
    Box *legend = box_legend(box);
    float taken = legend ? block_place_legend(box, legend, content) : 0;
    content.height = content.height < taken ? 0 : content.height - taken;
    height_limits = (Widths){height_limits.min - taken, height_limits.max - taken};
    float used = (box->kind == BOX_FLEX ? flex_layout : grid_layout)(box, content, height_limits);
    box_shift_content(box, taken);
    if (legend)
        legend->border_box.y -= taken;
    return taken + used;
}

static float lay_out_children(Box *box, Extent content, Widths height_limits) {
    if (box->kind == BOX_PARAGRAPH)
        return lines_layout(box, (Extent){content.width, box->laid_out.container_height});
    if (box_has_items(box))
        return lay_out_items(box, content, height_limits);
    if (box->kind == BOX_TABLE)
        return table_layout(box, content, height_limits);
    return block_layout(box, content);
}

static float automatic_height(const Box *box, float used) {
    if (control_has_size(box))
        return control_size(box).height;
    if (box->control == CONTROL_LIST_BOX)
        return select_size(box).height;
    return box->is_replaced ? replaced_size(box).height : used;
}

void box_layout(Box *box, Constraint constraint) {
    if (!box->needs_layout && same_constraint(&box->laid_out, &constraint))
        return;
    box->laid_out = constraint;
    box->needs_layout = box->is_hollow = false;
    box->needs_settling = true;
    box->first_baseline = box->last_baseline = NAN;
    box->escaping[0] = box->escaping[1] = (Margins){0};
    box->content_shift = box->captions[0] = box->captions[1] = 0;
    floats_begin(box);

    float edges = box_edges(box, AXIS_Y);
    Widths limits = {constraint.min_height - edges, constraint.max_height - edges};
    bool is_automatic = isnan(constraint.height);
    float height = is_automatic ? ratio_height(box, constraint.width) : constraint.height;
    Extent content = {fmaxf(constraint.width - box_edges(box, AXIS_X), 0),
                      isnan(height) ? NAN : clamp_to(limits, height - edges)};
    float used = lay_out_children(box, content, limits);
    if (box->kind == BOX_TABLE || table_is_cell(box))
        content.height = used;
    else if (isnan(height))
        content.height = clamp_to(limits, automatic_height(box, used));
    else if (is_automatic && !box_clips(box) &&
             style_keyword(box->style, PROP_MIN_HEIGHT) == KW_AUTO)
        content.height = clamp_to(limits, fmaxf(content.height, used)); /* beyond its ratio */
    float spare = content.height - used;
    if (box->kind == BOX_BLOCK && control_has_one_line(box))
        box_shift_content(box, control_has_size(box) ? spare / 2 : fmaxf(spare / 2, 0));
    box->border_box.width = constraint.width;
    box->border_box.height = content.height + edges;
    box->is_hollow &= box->border_box.height == 0 && !box->is_replaced;
}

float box_measure(Box *box, Constraint constraint) {
    if (!box->has_measure || !same_constraint(&box->measured, &constraint)) {
        box_layout(box, constraint);
        box->has_measure = true;
        box->measured = constraint;
        box->measured_height = box->border_box.height;
        box->measured_baseline = box->first_baseline;
    }
    return box->measured_height;
}

float gap_along(const Style *style, Axis axis, float whole) {
    return fmaxf(style_length(style, PROP_COLUMN_GAP + (int)axis, whole), 0);
}

float box_natural_height(Box *box, float width) {
    Constraint constraint = box_constraint(box, width, NAN);
    constraint.height = NAN;
    constraint.min_height = box_edges(box, AXIS_Y);
    constraint.max_height = INFINITY;
    return box_measure(box, constraint);
}

float box_outer_baseline(const Box *box) {
    return box->margin[SIDE_TOP] +
           (isnan(box->first_baseline) ? box->border_box.height : box->first_baseline);
}

Spacing distribute(Keyword how, float spare, uint32_t count) {
    float positive = fmaxf(spare, 0), n = (float)count;
    switch (how) {
    case KW_CENTER:
        return (Spacing){spare / 2, 0};
    case KW_END:
    case KW_FLEX_END:
        return (Spacing){spare, 0};
    case KW_SPACE_BETWEEN:
        return (Spacing){0, count > 1 ? positive / (n - 1) : 0};
    case KW_SPACE_AROUND:
        return (Spacing){positive / n / 2, positive / n};
    case KW_SPACE_EVENLY:
        return (Spacing){positive / (n + 1), positive / (n + 1)};
    default:
        return (Spacing){0};
    }
}

bool box_absorb_in_margins(Box *box, Axis axis, float spare) {
    bool before = style_keyword(box->style, PROP_MARGIN + (int)side_before(axis)) == KW_AUTO;
    bool after = style_keyword(box->style, PROP_MARGIN + (int)side_after(axis)) == KW_AUTO;
    float share = fmaxf(before && after ? spare / 2 : spare, 0);
    if (before)
        box->margin[side_before(axis)] = share;
    if (after)
        box->margin[side_after(axis)] = share;
    return before || after;
}

static float offset_along(const Style *style, Axis axis, float whole) {
    float before = style_length(style, PROP_INSET + (int)side_before(axis), whole);
    float after = style_length(style, PROP_INSET + (int)side_after(axis), whole);
    return isnan(before) ? or_zero(-after) : before;
}

Point box_relative_offset(const Box *box, Extent container) {
    if (style_keyword(box->style, PROP_POSITION) != KW_RELATIVE)
        return (Point){0};
    return (Point){offset_along(box->style, AXIS_X, container.width),
                   offset_along(box->style, AXIS_Y, container.height)};
}

void box_place(Box *box, Point corner, Extent container) {
    Point offset = box_relative_offset(box, container);
    box->border_box.x = corner.x + offset.x;
    box->border_box.y = corner.y + offset.y;
}
