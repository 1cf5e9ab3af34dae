/* The pass after the flow's layout. What is out of flow cannot move the flow, so a box that is
   moved by `left` or by a transform costs only this.
   https://www.w3.org/TR/CSS22/visudet.html#abs-non-replaced-width */
#include "engine/render/layout/control.h"
#include "engine/render/layout/layout.h"
#include "engine/render/layout/paragraph.h"
#include "engine/render/layout/select.h"
#include "engine/render/layout/sticky.h"

/* The element that a box is positioned from, or NULL for the viewport. */
static Box *find_container(const Box *box) {
    bool is_fixed = style_keyword(box->style, PROP_POSITION) == KW_FIXED;
    for (const DomNode *node = box->node->parent; box_of(node); node = node->parent) {
        Box *above = node->render;
        if ((above->style->has_transform && above->kind != BOX_INLINE) ||
            (!is_fixed && box_is_positioned(above)))
            return above;
    }
    return NULL;
}

/* Sets its `origin`, and returns the rectangle there that its insets are measured from. */
static Rect anchor(Box *box, Box *screen) {
    Box *container = box->is_anonymous ? NULL : find_container(box);
    if (!container)
        container =
            style_keyword(box->style, PROP_POSITION) == KW_FIXED ? screen : screen->children[0];
    box->origin = container->kind == BOX_INLINE ? container->parent : container;
    for (Box *between = box->parent; between != box->origin; between = between->parent)
        between->has_escapees = true;
    return container->kind == BOX_INLINE ? rect_inside(container->border_box, container->border)
                                         : box_padding_rect(container);
}

static float share_before(Keyword alignment) {
    if (alignment == KW_CENTER || alignment == KW_SPACE_AROUND || alignment == KW_SPACE_EVENLY)
        return 0.5F;
    return alignment == KW_END || alignment == KW_FLEX_END ? 1 : 0;
}

/* Where it would be in the flow, and how much of it would lie before that point, by Axis. */
static void find_static_place(const Box *box, float place[2], float before[2]) {
    const Box *parent = box->parent;
    bool rtl = style_is_rtl((parent->kind == BOX_PARAGRAPH ? parent->parent : parent)->style);
    Point point = box->place;
    before[AXIS_X] = rtl;
    before[AXIS_Y] = 0;
    if (parent->kind == BOX_FLEX) {
        Axis main = style_flex_is_row(parent->style) ? AXIS_X : AXIS_Y;
        Keyword justify = style_keyword(parent->style, PROP_JUSTIFY_CONTENT);
        before[main] = share_before(justify);
        if (style_flex_is_reversed(parent->style) && justify != KW_START && justify != KW_END)
            before[main] = 1 - before[main];
        before[1 - main] = share_before(style_flex_alignment(parent->style, box->style));
        before[AXIS_X] = rtl ? 1 - before[AXIS_X] : before[AXIS_X];
        Rect content = box_content_rect(parent);
        point = (Point){content.x + before[AXIS_X] * content.width,
                        content.y + before[AXIS_Y] * content.height};
    }
    if (parent->kind == BOX_GRID) {
        before[AXIS_X] = share_before(grid_alignment(parent, box, AXIS_X));
        before[AXIS_Y] = share_before(grid_alignment(parent, box, AXIS_Y));
        before[AXIS_X] = rtl ? 1 - before[AXIS_X] : before[AXIS_X];
        Rect area = parent == box->origin ? box_padding_rect(parent) : box_content_rect(parent);
        point =
            (Point){area.x + before[AXIS_X] * area.width, area.y + before[AXIS_Y] * area.height};
    }
    for (; parent && parent != box->origin; parent = parent->origin)
        point = (Point){point.x + parent->border_box.x, point.y + parent->border_box.y};
    place[AXIS_X] = point.x;
    place[AXIS_Y] = point.y;
}

/* One axis of an out-of-flow box, in the coordinates of its origin. */
typedef struct {
    float start, end; /* of the room for its margin box */
    float before;     /* the share of the spare room that goes before it */
    bool is_pinned;   /* at both ends */
} Span;

static bool is_container_rtl(const Box *box) {
    const Box *container = find_container(box);
    return style_is_rtl(
        (container ? container : box_of(dom_document_element(box->node->document)))->style);
}

static Span find_span(const Box *box, Axis axis, float start, float size) {
    float from_start = style_length(box->style, PROP_INSET + (int)side_before(axis), size);
    float from_end = style_length(box->style, PROP_INSET + (int)side_after(axis), size);
    if (!isnan(from_start) || !isnan(from_end)) {
        bool is_pinned = !isnan(from_start) && !isnan(from_end);
        bool ends_first = is_pinned && axis == AXIS_X && is_container_rtl(box);
        return (Span){start + (isnan(from_start) ? 0 : from_start),
                      start + size - (isnan(from_end) ? 0 : from_end),
                      isnan(from_start) || ends_first, is_pinned};
    }
    float place[2], before[2];
    find_static_place(box, place, before);
    float back = place[axis] - start, ahead = start + size - place[axis];
    float room = before[axis] == 0.5F ? 2 * fminf(back, ahead)
                                      : before[axis] * back + (1 - before[axis]) * ahead;
    return (Span){place[axis] - room * before[axis], place[axis] + room * (1 - before[axis]),
                  before[axis], false};
}

static float room_in(const Box *box, Axis axis, Span span) {
    return span.end - span.start - box_margins(box, axis);
}

static float position_in(Box *box, Axis axis, Span span, float size) {
    if (span.is_pinned)
        box_absorb_in_margins(box, axis, room_in(box, axis, span) - size);
    return span.start + box->margin[side_before(axis)] +
           span.before * (room_in(box, axis, span) - size);
}

static void lay_out_positioned(Box *box, Box *screen) {
    Rect container = anchor(box, screen);
    if (box->is_anonymous) {
        picker_lay_out(box, box->origin);
        return;
    }
    box_resolve_edges(box, container.width);
    Span across = find_span(box, AXIS_X, container.x, container.width);
    Span down = find_span(box, AXIS_Y, container.y, container.height);
    float width =
        box_choose_width(box, (Extent){container.width, container.height},
                         room_in(box, AXIS_X, across), across.is_pinned && !box->is_replaced);
    Constraint constraint = box_constraint(box, width, container.height);
    if (down.is_pinned && !box->is_replaced && style_keyword(box->style, PROP_HEIGHT) == KW_AUTO)
        constraint.height = room_in(box, AXIS_Y, down);
    box_layout(box, constraint);
    box->border_box.x = position_in(box, AXIS_X, across, width);
    box->border_box.y = position_in(box, AXIS_Y, down, box->border_box.height);
}

/* The room that scrolling leaves around the flow: its margins, and the box's padding. */
static Rect padded_flow(const Box *box, const Box *child) {
    Rect rect = child->border_box;
    float start = child->margin[SIDE_LEFT] + box->padding[SIDE_LEFT];
    float top = child->margin[SIDE_TOP] + box->padding[SIDE_TOP];
    if (child->paragraph) {
        Rect extent = child->paragraph->extent;
        rect = (Rect){rect.x + extent.x, rect.y, extent.width, rect.height};
    }
    return (Rect){rect.x - start, rect.y - top,
                  start + rect.width + child->margin[SIDE_RIGHT] + box->padding[SIDE_RIGHT],
                  top + rect.height + child->margin[SIDE_BOTTOM] + box->padding[SIDE_BOTTOM]};
}

static void settle_scrolling(Box *box) {
    for (uint32_t i = 0; i < box->child_count; i++)
        if (!box->children[i]->out_of_flow)
            box->scrollable = rect_union(box->scrollable, padded_flow(box, box->children[i]));
    box_scroll_to(box, box->scroll);
    Rect caret;
    if (control_caret(box, &caret))
        box_scroll_to_show(box, rect_grown(caret, box->padding[SIDE_RIGHT]), AIM_NEAREST);
    else if (box->control == CONTROL_FIELD || box->control == CONTROL_SELECT)
        box->scroll = (Point){0};
    if (box->control == CONTROL_FIELD)
        box->scroll.y = 0;
}

static void settle_box(Box *box, Box *screen) {
    box->needs_settling = box->has_escapees = false;
    box->scrollable = box_padding_rect(box);
    if (box->paragraph)
        box->scrollable = rect_union(box->scrollable, box->paragraph->extent);
    for (uint32_t i = 0; i < box->child_count; i++) {
        Box *child = box->children[i];
        if (child->out_of_flow)
            lay_out_positioned(child, screen);
        else if (style_keyword(child->style, PROP_POSITION) == KW_STICKY)
            for (Box *between = box; between != sticky_container(child); between = between->parent)
                between->has_escapees = true;
        /* A nameless box is not told of changes to the boxes in it. */
        if (child->needs_settling || child->has_escapees || (!child->node && child->child_count))
            settle_box(child, screen);
        Rect reach = child->reach;
        reach.x += child->border_box.x;
        reach.y += child->border_box.y;
        child->origin->scrollable = rect_union(child->origin->scrollable, reach);
    }
    Rect own = {0, 0, box->border_box.width, box->border_box.height};
    if (box_clips(box)) {
        settle_scrolling(box);
    } else {
        own = rect_union(own, box->scrollable);
        box->scroll = (Point){0};
    }
    box->reach = transform_bounds(box_transform(box), own);
}

void settle(Box *screen) {
    settle_box(screen->children[0], screen);
}
