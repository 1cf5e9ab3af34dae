/* Where elements are, and scrolling. https://www.w3.org/TR/cssom-view-1/ */
#include "engine/render/render_private.h"

static bool is_root(const DomNode *element) {
    return !element || (element->parent && element->parent->type == DOM_DOCUMENT);
}

static bool is_table_or_cell(const DomNode *node) {
    return node->tag == GUMBO_TAG_TABLE || node->tag == GUMBO_TAG_TD || node->tag == GUMBO_TAG_TH;
}

static DomNode *find_offset_parent(const Box *box) {
    if (is_root(box->node) || box->node->tag == GUMBO_TAG_BODY ||
        style_keyword(box->style, PROP_POSITION) == KW_FIXED)
        return NULL;
    for (DomNode *node = box->node->parent; box_of(node); node = node->parent)
        if (node->tag == GUMBO_TAG_BODY || box_is_positioned(node->render) ||
            box_of(node)->style->has_transform ||
            (!box_is_positioned(box) && is_table_or_cell(node)))
            return node;
    return NULL;
}

/* In the document, as if nothing were transformed or scrolled. */
static Point laid_out_corner(const Box *box) {
    Point corner = {0};
    for (; box; box = box->origin)
        corner = (Point){corner.x + box->border_box.x, corner.y + box->border_box.y};
    return corner;
}

static Rect find_offset(const Box *box, const Box *parent) {
    Point corner = box->node->tag == GUMBO_TAG_BODY ? (Point){0} : laid_out_corner(box);
    if (parent && (parent->node->tag != GUMBO_TAG_BODY || box_is_positioned(parent))) {
        Point from = laid_out_corner(parent);
        corner.x -= from.x + parent->border[SIDE_LEFT];
        corner.y -= from.y + parent->border[SIDE_TOP];
    }
    return (Rect){corner.x, corner.y, box->border_box.width, box->border_box.height};
}

bool render_geometry(Render *render, const DomNode *element, RenderGeometry *geometry) {
    render_layout(render);
    *geometry = (RenderGeometry){0};
    const Box *box = box_of(element);
    if (!box)
        return false;
    geometry->bounds = transform_bounds(
        box_to_viewport(box), (Rect){0, 0, box->border_box.width, box->border_box.height});
    geometry->offset_parent = find_offset_parent(box);
    geometry->offset = find_offset(box, box_of(geometry->offset_parent));
    if (box->kind == BOX_INLINE)
        return true;
    const Box *port = is_root(element) ? render->viewport : box;
    geometry->client = box_padding_rect(port);
    Rect content = box_reachable(port);
    geometry->scroll = (Rect){port->scroll.x, port->scroll.y, content.width, content.height};
    return true;
}

Point render_viewport_scroll(const Render *render) {
    return render->viewport->scroll;
}

static bool note_scroll(Render *render, bool moved) {
    render->shown_is_stale |= moved;
    render->needs_paint |= moved;
    return moved;
}

bool render_scroll_to(Render *render, const DomNode *element, float x, float y) {
    render_layout(render);
    Box *box = is_root(element) ? render->viewport : box_of(element);
    return box && note_scroll(render, box_scroll_to(box, (Point){x, y}));
}

static float wheel_share(const Box *box, Axis axis, float delta) {
    Keyword overflow = box_overflow(box, axis);
    return overflow == KW_AUTO || overflow == KW_SCROLL ? delta : 0;
}

bool render_scroll_wheel(Render *render, float x, float y, float delta_x, float delta_y) {
    for (Box *box = box_of(render_hit_test(render, x, y)); box && box != render->screen;
         box = box->parent)
        if (box_scroll_to(box, (Point){box->scroll.x + wheel_share(box, AXIS_X, delta_x),
                                       box->scroll.y + wheel_share(box, AXIS_Y, delta_y)}))
            return note_scroll(render, true);
    return false;
}

bool render_set_blocks_wheel(Render *render, DomNode *node, bool blocks) {
    bool changes = node->blocks_wheel != blocks && node->connected;
    node->blocks_wheel = blocks;
    render->document->has_wheel_blockers |= blocks;
    render->needs_paint |= changes;
    return changes;
}

bool render_scroll_into_view(Render *render, const DomNode *element, ScrollAim aim) {
    render_layout(render);
    const Box *box = box_of(element);
    if (!box)
        return false;
    bool moved = false;
    Rect rect = {0, 0, box->border_box.width, box->border_box.height};
    for (; box->origin != render->screen; box = box->origin) {
        rect = transform_bounds(box_transform(box), rect);
        rect.x += box->border_box.x;
        rect.y += box->border_box.y;
        moved |= box_scroll_to_show(box->origin, rect, aim);
        rect.x -= box->origin->scroll.x;
        rect.y -= box->origin->scroll.y;
    }
    return note_scroll(render, moved);
}
