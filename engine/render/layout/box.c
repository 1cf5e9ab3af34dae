#include "engine/render/layout/box.h"

#include "engine/render/layout/generated.h"
#include "engine/render/layout/paragraph.h"
#include "engine/render/layout/sticky.h"
#include "engine/render/layout/table.h"

Box *box_new(DomNode *node, Style *style) {
    Box *box = g_new0(Box, 1);
    box->node = node;
    box->style = style_ref(style);
    box->spans[AXIS_X] = box->spans[AXIS_Y] = 1;
    box->ordinal = 1;
    box_invalidate(box);
    return box;
}

void box_free(Box *box) {
    box_drop_children(box);
    paragraph_free(box->paragraph);
    generated_drop(box, GENERATED_BEFORE);
    generated_drop(box, GENERATED_AFTER);
    g_clear_pointer(&box->floats, g_array_unref);
    g_free(box->border_owners);
    style_unref(box->style);
    g_free(box);
}

static void forget_layout(Box *box) {
    box->needs_layout = box->needs_settling = true;
    box->has_widths = box->has_measure = false;
    if (box->table)
        box->table->is_checked = box->table->is_measured = false;
}

/* An anonymous box hears of no change to the elements in it, but its owner does. */
void box_invalidate(Box *box) {
    forget_layout(box);
    for (Box *each = box->nameless; each; each = each->nameless)
        if (each->is_anonymous)
            forget_layout(each);
}

int box_compare_order(const Box *first, const Box *second) {
    float a = style_amount(first->style, PROP_ORDER), b = style_amount(second->style, PROP_ORDER);
    return (a > b) - (a < b);
}

Box *box_legend(const Box *box) {
    if (!box->node || box->node->tag != GUMBO_TAG_FIELDSET || box->kind == BOX_TABLE ||
        !box->child_count)
        return NULL;
    Box *first = box->children[0];
    return first->node && first->node->tag == GUMBO_TAG_LEGEND && !first->out_of_flow ? first
                                                                                      : NULL;
}

Rect box_decorated_rect(const Box *box) {
    return (Rect){0, box->captions[0], box->border_box.width,
                  box->border_box.height - box->captions[0] - box->captions[1]};
}

Rect box_padding_rect(const Box *box) {
    return rect_inside((Rect){0, 0, box->border_box.width, box->border_box.height}, box->border);
}

Rect box_content_rect(const Box *box) {
    return rect_inside(box_padding_rect(box), box->padding);
}

/* https://www.w3.org/TR/css-overflow-3/#overflow-propagation */
static const Box *viewport_overflow_source(const Box *root) {
    const Box *body = box_of(dom_body(root->node->document));
    return body && style_keyword(root->style, PROP_OVERFLOW_Y) == KW_VISIBLE ? body : root;
}

Keyword box_overflow(const Box *box, Axis axis) {
    int property = PROP_OVERFLOW_X + (int)axis;
    if (!box->node && box->kind == BOX_BLOCK && !box->is_anonymous) {
        const Box *root = box->child_count ? box->children[0] : NULL;
        return root && root->node &&
                       style_keyword(viewport_overflow_source(root)->style, property) == KW_HIDDEN
                   ? KW_HIDDEN
                   : KW_AUTO;
    }
    Keyword overflow = style_keyword(box->style, property);
    if (overflow == KW_VISIBLE || table_is_track(box) || box->kind == BOX_INLINE ||
        (box->node && box->node->parent->type == DOM_DOCUMENT))
        return KW_VISIBLE;
    if (box->node && box->node->tag == GUMBO_TAG_BODY &&
        box == viewport_overflow_source(box->node->parent->render))
        return KW_VISIBLE;
    return overflow;
}

Rect box_reachable(const Box *box) {
    Rect port = box_padding_rect(box), all = box->scrollable;
    const Style *style =
        box->node || box->is_anonymous || !box->child_count ? box->style : box->children[0]->style;
    Keyword flow = box->kind == BOX_FLEX ? style_keyword(style, PROP_FLEX_DIRECTION) : KW_NONE;
    float left = all.x, right = all.x + all.width, top = all.y, bottom = all.y + all.height;
    if (style_is_rtl(style) != (flow == KW_ROW_REVERSE))
        right = port.x + port.width;
    else
        left = port.x;
    if (flow == KW_COLUMN_REVERSE)
        bottom = port.y + port.height;
    else
        top = port.y;
    return (Rect){left, top, right - left, bottom - top};
}

Rect box_scroll_range(const Box *box) {
    if (!box_clips(box))
        return (Rect){0};
    Rect port = box_padding_rect(box), all = box_reachable(box);
    return (Rect){roundf(all.x - port.x), roundf(all.y - port.y), roundf(all.width - port.width),
                  roundf(all.height - port.height)};
}

bool box_scroll_to(Box *box, Point position) {
    Rect range = box_scroll_range(box);
    Point before = box->scroll;
    box->scroll = (Point){fminf(fmaxf(roundf(position.x), range.x), range.x + range.width) + 0.0F,
                          fminf(fmaxf(roundf(position.y), range.y), range.y + range.height) + 0.0F};
    return box->scroll.x != before.x || box->scroll.y != before.y;
}

/* `start` and `end` are the positions at which those edges meet the scroll port's. */
static float aligned_position(ScrollAlignment alignment, float now, float start, float end) {
    switch (alignment) {
    case SCROLL_NEAREST:
        break;
    case SCROLL_START:
        return start;
    case SCROLL_CENTER:
        return (start + end) / 2;
    case SCROLL_END:
        return end;
    }
    /* They change places for what is larger than the port. */
    return fminf(fmaxf(now, fminf(start, end)), fmaxf(start, end));
}

bool box_scroll_to_show(Box *box, Rect rect, ScrollAim aim) {
    Rect port = box_padding_rect(box);
    float x = rect.x - port.x, y = rect.y - port.y;
    return box_scroll_to(
        box, (Point){aligned_position(aim.x, box->scroll.x, x, x + rect.width - port.width),
                     aligned_position(aim.y, box->scroll.y, y, y + rect.height - port.height)});
}

Transform box_transform(const Box *box) {
    const Style *style = box->style;
    if (!style->has_transform || box->kind == BOX_INLINE)
        return TRANSFORM_IDENTITY;
    float width = box->border_box.width, height = box->border_box.height;
    float x = style_length(style, PROP_ORIGIN_X, width),
          y = style_length(style, PROP_ORIGIN_Y, height);
    Transform transform = transform_translation(x, y);
    for (int i = 0; i < TRANSFORM_PROPERTY_COUNT; i++)
        if (style_keyword(style, PROP_TRANSLATE + i) != KW_NONE)
            transform = transform_compose(
                transform, css_transform_resolve(&style->transforms[i], width, height));
    return transform_compose(transform, transform_translation(-x, -y));
}

Transform box_to_viewport(const Box *box) {
    Transform transform = TRANSFORM_IDENTITY;
    for (; box->origin; box = box->origin) {
        transform = transform_compose(box_transform(box), transform);
        Point stuck = box_sticky_offset(box);
        transform.e += box->border_box.x + stuck.x - box->origin->scroll.x;
        transform.f += box->border_box.y + stuck.y - box->origin->scroll.y;
    }
    return transform;
}
