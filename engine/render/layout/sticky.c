#include "engine/render/layout/sticky.h"

#include "engine/render/layout/table.h"

const Box *sticky_container(const Box *box) {
    const Box *container = box->parent;
    while (container->paragraph || table_is_track(container))
        container = container->parent;
    return container;
}

static bool scrolls(const Box *box) {
    return box_clips(box) && box_overflow(box, AXIS_Y) != KW_CLIP;
}

/* From the border box of `box` to that of `outer`, which it is in. */
static Point corner_in(const Box *box, const Box *outer) {
    Point corner = {0};
    for (; box != outer; box = box->origin)
        corner = (Point){corner.x + box->border_box.x, corner.y + box->border_box.y};
    return corner;
}

typedef struct {
    float start, end;
} Stretch;

static Stretch along(Rect rect, Point corner, Axis axis) {
    return axis == AXIS_X ? (Stretch){corner.x + rect.x, corner.x + rect_right(rect)}
                          : (Stretch){corner.y + rect.y, corner.y + rect_bottom(rect)};
}

/* In the container's border box. */
static Rect room_for(const Box *box, const Box *container, const Box *scroller) {
    if (container->kind == BOX_GRID)
        return box->area;
    return container == scroller ? rect_inside(box_reachable(container), container->padding)
                                 : box_content_rect(container);
}

const Box *box_sticky(const Box *box, StickyAxis axes[2]) {
    if (style_keyword(box->style, PROP_POSITION) != KW_STICKY || box->kind == BOX_INLINE)
        return NULL;
    const Box *container = sticky_container(box), *scroller = container;
    while (scroller->origin && !scrolls(scroller))
        scroller = scroller->origin;
    if (!scroller->origin)
        return NULL; /* it is in something fixed */
    Rect size = {0, 0, box->border_box.width, box->border_box.height};
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Side before = side_before(axis), after = side_after(axis);
        Stretch port = along(box_content_rect(scroller), (Point){0}, axis);
        Stretch own = along(size, corner_in(box, scroller), axis);
        Stretch room =
            along(room_for(box, container, scroller), corner_in(container, scroller), axis);
        float from_start =
            style_length(box->style, PROP_INSET + (int)before, port.end - port.start);
        float from_end = style_length(box->style, PROP_INSET + (int)after, port.end - port.start);
        axes[axis] = (StickyAxis){0};
        if (!isnan(from_start)) {
            axes[axis].start = own.start - port.start - from_start;
            axes[axis].most = fmaxf(room.end - box->margin[after] - own.end, 0);
        }
        if (!isnan(from_end)) {
            /* Where both cannot hold, the start wins. */
            axes[axis].end = own.end - port.end + from_end;
            if (!isnan(from_start))
                axes[axis].end = fminf(axes[axis].end, axes[axis].start);
            axes[axis].least = fminf(room.start + box->margin[before] - own.start, 0);
        }
    }
    return scroller;
}

static float offset_at(StickyAxis axis, float scroll) {
    return CLAMP(scroll - axis.start, 0, axis.most) + CLAMP(scroll - axis.end, axis.least, 0);
}

Point box_sticky_offset(const Box *box) {
    StickyAxis axes[2];
    const Box *scroller = box_sticky(box, axes);
    if (!scroller)
        return (Point){0};
    return (Point){offset_at(axes[AXIS_X], scroller->scroll.x),
                   offset_at(axes[AXIS_Y], scroller->scroll.y)};
}
