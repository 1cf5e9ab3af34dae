#include "engine/render/layout/layout.h"

#include "engine/render/layout/control.h"

#include <string.h>

static float or_zero(float length) {
    return isnan(length) ? 0 : length;
}

/* Chromium keeps lengths in 64ths of a pixel. Doing the same makes sums of them exact. */
static float snapped(float length) {
    return truncf(length * 64) / 64;
}

void box_resolve_edges(Box *box, float container_width) {
    const Style *style = box->style;
    for (int side = 0; side < SIDE_COUNT; side++) {
        box->margin[side] =
            snapped(or_zero(style_length(style, PROP_MARGIN + side, container_width)));
        box->padding[side] =
            snapped(fmaxf(style_length(style, PROP_PADDING + side, container_width), 0));
        box->border[side] = style_border_width(style, side);
        if (box->control == CONTROL_CHECKBOX || box->control == CONTROL_RADIO)
            box->padding[side] = box->border[side] = 0;
    }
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

static Widths block_widths(Box *box) {
    Widths widths = {0};
    for (uint32_t i = 0; i < box->child_count; i++) {
        if (box->children[i]->out_of_flow)
            continue;
        Widths child = box_outer_widths(box->children[i]);
        widths = (Widths){fmaxf(widths.min, child.min), fmaxf(widths.max, child.max)};
    }
    return widths;
}

Widths box_content_widths(Box *box) {
    if (box->has_widths)
        return box->widths;
    box->has_widths = true;
    if (control_has_size(box)) {
        float width = control_size(box).width;
        box->widths = (Widths){width, width};
    } else if (box->kind == BOX_PARAGRAPH) {
        box->widths = lines_widths(box);
    } else {
        box->widths = box->kind == BOX_FLEX ? flex_widths(box) : block_widths(box);
    }
    return box->widths;
}

Widths box_outer_widths(Box *box) {
    /* Percentages count as zero here, which must not disturb the box's own edges. */
    Box alone = {.style = box->style, .control = box->control};
    box_resolve_edges(&alone, 0);
    float width = box_length(&alone, PROP_WIDTH, AXIS_X, NAN);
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

float box_choose_width(Box *box, float container_width, float room, bool fills) {
    float width = box_specified_width(box, container_width, room);
    if (isnan(width))
        width = fills ? room : fit_content(box, room);
    return clamp_to(box_limits(box, AXIS_X, container_width), width);
}

Constraint box_constraint(const Box *box, float width, float container_height) {
    Widths limits = box_limits(box, AXIS_Y, container_height);
    Constraint constraint = {.width = width,
                             .height = box_length(box, PROP_HEIGHT, AXIS_Y, container_height),
                             .min_height = limits.min,
                             .max_height = limits.max,
                             .container_height = box->paragraph ? container_height : NAN};
    memcpy(constraint.padding, box->padding, sizeof constraint.padding);
    return constraint;
}

static bool same_length(float a, float b) {
    return a == b || (isnan(a) && isnan(b));
}

static bool same_constraint(const Constraint *a, const Constraint *b) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (!same_length(a->padding[side], b->padding[side]))
            return false;
    return same_length(a->width, b->width) && same_length(a->height, b->height) &&
           a->min_height == b->min_height && a->max_height == b->max_height &&
           same_length(a->container_height, b->container_height) &&
           a->in_block_flow == b->in_block_flow;
}

static void centre_content(Box *box, float spare) {
    float shift = box->control == CONTROL_FIELD ? spare / 2 : fmaxf(spare / 2, 0);
    for (uint32_t i = 0; i < box->child_count; i++)
        if (!box->children[i]->out_of_flow)
            box->children[i]->border_box.y += shift;
    box->first_baseline += shift;
    box->last_baseline += shift;
}

void box_layout(Box *box, Constraint constraint) {
    if (!box->needs_layout && same_constraint(&box->laid_out, &constraint))
        return;
    box->laid_out = constraint;
    box->needs_layout = box->is_hollow = false;
    box->needs_settling = true;
    box->first_baseline = box->last_baseline = NAN;
    box->escaping[0] = box->escaping[1] = (Margins){0};

    float edges = box_edges(box, AXIS_Y);
    Widths limits = {constraint.min_height - edges, constraint.max_height - edges};
    Extent content = {fmaxf(constraint.width - box_edges(box, AXIS_X), 0),
                      isnan(constraint.height) ? NAN : clamp_to(limits, constraint.height - edges)};
    float used;
    if (box->kind == BOX_PARAGRAPH)
        used = lines_layout(box, (Extent){content.width, constraint.container_height});
    else
        used =
            box->kind == BOX_FLEX ? flex_layout(box, content, limits) : block_layout(box, content);
    if (isnan(content.height))
        content.height = clamp_to(limits, control_has_size(box) ? control_size(box).height : used);
    if (box->kind == BOX_BLOCK && box->control && box->control <= CONTROL_FIELD)
        centre_content(box, content.height - used);
    box->border_box.width = constraint.width;
    box->border_box.height = content.height + edges;
    box->is_hollow &= box->border_box.height == 0;
}

float box_measure(Box *box, Constraint constraint) {
    if (!box->has_measure || !same_constraint(&box->measured, &constraint)) {
        box_layout(box, constraint);
        box->has_measure = true;
        box->measured = constraint;
        box->measured_height = box->border_box.height;
    }
    return box->measured_height;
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
