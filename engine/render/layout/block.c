/* Boxes one below another. https://www.w3.org/TR/CSS22/box.html#collapsing-margins */
#include "engine/render/layout/layout.h"

#include "engine/render/layout/floats.h"
#include "engine/render/layout/marker.h"
#include "engine/render/layout/paragraph.h"
#include "engine/render/layout/table.h"

/* Each level may lay out the next more than once, so the work grows exponentially with them. */
enum { MOST_LEVELS_BESIDE_FLOATS = 4 };

static Margins joined(Margins a, Margins b) {
    return (Margins){MAX(a.positive, b.positive), MIN(a.negative, b.negative)};
}

static inline Margins margins_at(const Box *box, Side side) {
    float own = box->margin[side];
    return joined(box->escaping[side == SIDE_BOTTOM], (Margins){own, own});
}

static float total(Margins margins) {
    return margins.positive + margins.negative;
}

/* Whether it keeps its children's margins and floats to itself, if it is in a block. */
static bool keeps_apart(const Box *box) {
    if (box->kind == BOX_PARAGRAPH)
        return false;
    return box->kind != BOX_BLOCK || box->control || box->is_replaced || box_clips(box) ||
           !box->node || box->node->tag == GUMBO_TAG_FIELDSET ||
           style_keyword(box->style, PROP_DISPLAY) == KW_FLOW_ROOT;
}

Widths block_widths(Box *box) {
    Widths widths = {0};
    float floats = 0; /* side by side */
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (child->out_of_flow)
            continue;
        Widths own = box_outer_widths(child);
        if (style_keyword(child->style, PROP_CLEAR) != KW_NONE ||
            (!child->is_float && child->node && !keeps_apart(child)))
            floats = 0;
        widths = (Widths){fmaxf(widths.min, own.min), fmaxf(widths.max, floats + own.max)};
        floats = child->is_float ? floats + own.max : 0;
    }
    return widths;
}

static float start_between(const Box *box, const Box *child, Band band, float width) {
    return style_is_rtl(box->style) ? band.right - child->margin[SIDE_RIGHT] - width
                                    : band.left + child->margin[SIDE_LEFT];
}

/* Lays a child out between two edges of the content box, and returns where its border box starts.
   `top` is where that will be in the parent, if floats may reach into it. */
static float size_child(const Box *box, Box *child, Extent content, Band band, float top) {
    box_resolve_edges(child, content.width);
    /* A margin lies under a float. */
    float left =
        band.left > 0 ? fmaxf(band.left, child->margin[SIDE_LEFT]) : child->margin[SIDE_LEFT];
    float right = content.width - child->margin[SIDE_RIGHT];
    right = band.right < content.width ? fminf(band.right, right) : right;
    bool fills = !child->control && !child->is_replaced && child->kind != BOX_TABLE &&
                 child != box_legend(box);
    float width = box_choose_width(child, content, right - left, fills);
    left -= child->margin[SIDE_LEFT];
    right += child->margin[SIDE_RIGHT];
    box_absorb_in_margins(child, AXIS_X, right - left - box_margins(child, AXIS_X) - width);
    float x = start_between(box, child, (Band){.left = left, .right = right}, width);
    Constraint constraint = box_constraint(child, width, content.height);
    constraint.in_block_flow = box->node || box->is_anonymous;
    if (!isnan(top))
        constraint.intruders = floats_intruding(box, (Point){box_edge(box, SIDE_LEFT) + x, top});
    box_layout(child, constraint);
    return x;
}

static Band whole_band(Extent content) {
    return (Band){0, content.width, INFINITY};
}

static void take_baselines(Box *box, const Box *child, float top) {
    if (isnan(box->first_baseline))
        box->first_baseline = top + child->first_baseline;
    if (!isnan(child->last_baseline))
        box->last_baseline = top + child->last_baseline;
}

float block_place_legend(const Box *box, Box *legend, Extent content) {
    float x = box_edge(box, SIDE_LEFT) + size_child(box, legend, content, whole_band(content), NAN);
    float spare = box->border[SIDE_TOP] - legend->border_box.height;
    box_place(legend, (Point){x, fmaxf(spare / 2, 0)}, content);
    return fmaxf(legend->margin[SIDE_BOTTOM] - spare, 0);
}

typedef struct {
    Box *box;
    Extent content;
    float y;           /* in its border box: the end of the last child */
    Margins pending;   /* after that */
    bool at_open_top;  /* margins still escape through its top */
    bool is_as_before; /* children that have not changed keep their sizes */
} Flow;

static float flow_after(const Flow *flow, Margins margins) {
    return flow->y + (flow->at_open_top ? 0 : total(margins));
}

/* What is now pending stays above all that follows. */
static void close_top(Flow *flow) {
    if (flow->at_open_top)
        flow->box->escaping[0] = flow->pending;
    flow->at_open_top = false;
}

static inline float top_for(const Flow *flow, const Box *child) {
    return flow_after(flow, joined(flow->pending, margins_at(child, SIDE_TOP)));
}

static int count_levels_with_floats(const Box *box) {
    int count = 0;
    for (; box; box = box->parent)
        count += box->floats && keeps_apart(box);
    return count;
}

/* A box that keeps apart stands beside floats, or below them if it does not fit. */
static Point size_beside_floats(const Flow *flow, Box *child, float cleared) {
    child->escaping[0] = (Margins){0};
    box_resolve_edges(child, flow->content.width);
    float top = fmaxf(top_for(flow, child), cleared), height = 0;
    if (count_levels_with_floats(flow->box) > MOST_LEVELS_BESIDE_FLOATS)
        top = fmaxf(top, floats_bottom(flow->box));
    for (;;) {
        Band band = floats_band(flow->box, top, height, whole_band(flow->content));
        float x = size_child(flow->box, child, flow->content, band, NAN);
        if (child->border_box.height > height) {
            height = child->border_box.height;
            Band all = floats_band(flow->box, top, height, whole_band(flow->content));
            if (all.left != band.left || all.right != band.right)
                continue;
        }
        if (isinf(band.until) || child->border_box.width <= band.right - band.left)
            return (Point){x, top};
        top = band.until;
        height = 0;
    }
}

/* Returns its corner, with `x` in the content box. */
static Point size_in_flow(const Flow *flow, Box *child, float cleared) {
    const Box *box = flow->box;
    Band all = whole_band(flow->content);
    if (!box->floats) {
        float x = flow->is_as_before && !child->needs_layout
                      ? start_between(box, child, all, child->border_box.width)
                      : size_child(box, child, flow->content, all, NAN);
        return (Point){x, top_for(flow, child)};
    }
    if (keeps_apart(child))
        return size_beside_floats(flow, child, cleared);
    /* Its lines depend on its place, and that on the margins inside it: take the last for a guess.
     */
    box_resolve_edges(child, flow->content.width);
    float guess = fmaxf(top_for(flow, child), cleared);
    float x = size_child(box, child, flow->content, all, guess);
    float top = fmaxf(top_for(flow, child), cleared);
    return (Point){top == guess ? x : size_child(box, child, flow->content, all, top), top};
}

static void add_to_flow(Flow *flow, Box *child) {
    Box *box = flow->box;
    Point corner = size_in_flow(flow, child, box->floats ? floats_cleared(box, child) : -INFINITY);
    corner.x += box_edge(box, SIDE_LEFT);
    box_place(child, corner, flow->content);
    if (child->floats)
        floats_take(box, child, corner);
    bool has_clearance = corner.y > top_for(flow, child);
    if (!has_clearance)
        flow->pending = joined(flow->pending, margins_at(child, SIDE_TOP));
    if (child->is_hollow && !has_clearance) {
        flow->pending = joined(flow->pending, margins_at(child, SIDE_BOTTOM));
        return;
    }
    close_top(flow);
    take_baselines(box, child, corner.y);
    flow->y = corner.y + child->border_box.height;
    flow->pending = margins_at(child, SIDE_BOTTOM);
}

/* The marker needs a line, which an item without text does not bring. */
static void add_marker_line(Flow *flow) {
    Box *box = flow->box;
    Heights line = line_heights(box->style);
    box->first_baseline = box->last_baseline = box_edge(box, SIDE_TOP) + line.above;
    flow->y = fmaxf(flow->y, box->first_baseline + line.below);
    bool was_open = flow->at_open_top;
    close_top(flow);
    flow->pending = was_open ? (Margins){0} : flow->pending;
}

float block_layout(Box *box, Extent content) {
    bool independent = !box->laid_out.in_block_flow || keeps_apart(box);
    float left = box_edge(box, SIDE_LEFT), top = box_edge(box, SIDE_TOP);
    Flow flow = {box, content, top, .at_open_top = !independent && top == 0,
                 .is_as_before = box->has_flowed && content.width == box->flowed_in.width &&
                                 same_length(content.height, box->flowed_in.height)};
    if (marker_is_inside(box) && box->child_count && !box->children[0]->paragraph)
        add_marker_line(&flow);
    const Box *legend = box_legend(box);
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (child->out_of_flow) {
            child->place = (Point){left + (style_is_rtl(box->style) ? content.width : 0),
                                   flow_after(&flow, flow.pending)};
        } else if (child == legend) {
            flow.y = top + block_place_legend(box, child, content);
        } else if (child->is_float) {
            floats_size(child, content);
            floats_place(box, child, flow_after(&flow, flow.pending), content);
        } else {
            add_to_flow(&flow, child);
        }
    }
    box->has_flowed = !box->floats;
    box->flowed_in = content;
    if (marker_type(box) != KW_NONE && isnan(box->first_baseline))
        add_marker_line(&flow);
    box->is_hollow = flow.at_open_top;
    if (flow.at_open_top)
        close_top(&flow);
    else if (!independent && box_edge(box, SIDE_BOTTOM) == 0 && isnan(content.height))
        box->escaping[1] = flow.pending;
    else
        flow.y += total(flow.pending);
    if (independent) {
        flow.y = fmaxf(flow.y, floats_bottom(box));
        g_clear_pointer(&box->floats, g_array_unref);
    }
    return fmaxf(flow.y - top, 0);
}
