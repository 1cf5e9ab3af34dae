/* Boxes one below another. https://www.w3.org/TR/CSS22/box.html#collapsing-margins */
#include "engine/render/layout/layout.h"

#include "engine/render/layout/paragraph.h"

static Margins joined(Margins a, Margins b) {
    return (Margins){fmaxf(a.positive, b.positive), fminf(a.negative, b.negative)};
}

static Margins margins_at(const Box *box, Side side) {
    float own = box->margin[side];
    return joined(box->escaping[side == SIDE_BOTTOM], (Margins){own, own});
}

static float total(Margins margins) {
    return margins.positive + margins.negative;
}

/* Whether it keeps its children's margins to itself. */
static bool is_independent(const Box *box) {
    return !box->laid_out.in_block_flow || box->control || box_clips(box) ||
           box->node->tag == GUMBO_TAG_FIELDSET ||
           style_keyword(box->style, PROP_DISPLAY) == KW_FLOW_ROOT;
}

/* Returns where its border box starts in the parent's content box. */
static float size_child(const Box *box, Box *child, Extent content) {
    box_resolve_edges(child, content.width);
    float room = content.width - box_margins(child, AXIS_X);
    float width =
        box_choose_width(child, content.width, room, !child->control && child != box_legend(box));
    Constraint constraint = box_constraint(child, width, content.height);
    constraint.in_block_flow = box->node != NULL;
    box_layout(child, constraint);
    box_absorb_in_margins(child, AXIS_X, room - width);
    return style_is_rtl(box->style) ? content.width - child->margin[SIDE_RIGHT] - width
                                    : child->margin[SIDE_LEFT];
}

static void take_baselines(Box *box, const Box *child, float top) {
    if (isnan(box->first_baseline))
        box->first_baseline = top + child->first_baseline;
    if (!isnan(child->last_baseline))
        box->last_baseline = top + child->last_baseline;
}

/* Returns by how much it is taller than the border. */
static float place_legend(const Box *box, Box *legend, Extent content) {
    float x = box_edge(box, SIDE_LEFT) + size_child(box, legend, content);
    float spare = box->border[SIDE_TOP] - legend->border_box.height;
    box_place(legend, (Point){x, fmaxf(spare / 2, 0)}, content);
    return fmaxf(legend->margin[SIDE_BOTTOM] - spare, 0);
}

static bool has_marker(const Box *box) {
    return style_keyword(box->style, PROP_DISPLAY) == KW_LIST_ITEM &&
           style_keyword(box->style, PROP_LIST_STYLE_TYPE) != KW_NONE;
}

float block_layout(Box *box, Extent content) {
    bool independent = is_independent(box);
    bool at_open_top = !independent && box_edge(box, SIDE_TOP) == 0;
    float left = box_edge(box, SIDE_LEFT), top = box_edge(box, SIDE_TOP), y = 0;
    Margins pending = {0};
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (child->out_of_flow) {
            child->place = (Point){left + (style_is_rtl(box->style) ? content.width : 0),
                                   top + y + (at_open_top ? 0 : total(pending))};
            continue;
        }
        if (child == box_legend(box)) {
            y = place_legend(box, child, content);
            continue;
        }
        float x = size_child(box, child, content);
        pending = joined(pending, margins_at(child, SIDE_TOP));
        float child_y = y + (at_open_top ? 0 : total(pending));
        box_place(child, (Point){left + x, top + child_y}, content);
        if (child->is_hollow) {
            pending = joined(pending, margins_at(child, SIDE_BOTTOM));
            continue;
        }
        if (at_open_top)
            box->escaping[0] = pending;
        at_open_top = false;
        take_baselines(box, child, top + child_y);
        y = child_y + child->border_box.height;
        pending = margins_at(child, SIDE_BOTTOM);
    }
    if (has_marker(box) && isnan(box->first_baseline)) {
        /* The marker needs a line, which an item without text does not bring. */
        Heights line = line_heights(box->style);
        box->first_baseline = box->last_baseline = top + line.above;
        y = fmaxf(y, line.above + line.below);
        if (at_open_top)
            box->escaping[0] = pending;
        pending = at_open_top ? (Margins){0} : pending;
        at_open_top = false;
    }
    if (at_open_top) {
        box->escaping[0] = pending;
        box->is_hollow = true;
    } else if (!independent && box_edge(box, SIDE_BOTTOM) == 0 && isnan(content.height)) {
        box->escaping[1] = pending;
    } else {
        y += total(pending);
    }
    return fmaxf(y, 0);
}
