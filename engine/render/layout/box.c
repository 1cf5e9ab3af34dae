#include "engine/render/layout/box.h"

#include "engine/render/layout/paragraph.h"

Box *box_new(DomNode *node, Style *style) {
    Box *box = g_new0(Box, 1);
    box->node = node;
    box->style = style_ref(style);
    box_invalidate(box);
    return box;
}

void box_free(Box *box) {
    box_drop_children(box);
    paragraph_free(box->paragraph);
    style_unref(box->style);
    g_free(box);
}

void box_drop_children(Box *box) {
    for (Box *next, *each = g_steal_pointer(&box->paragraphs); each; each = next) {
        next = g_steal_pointer(&each->paragraphs);
        box_free(each);
    }
    g_clear_pointer(&box->children, g_free);
    box->child_count = 0;
}

void box_invalidate(Box *box) {
    box->needs_layout = box->needs_settling = true;
    box->has_widths = box->has_measure = false;
}

static void adopt(Box *box, Box *child) {
    box->children[box->child_count++] = child;
    child->parent = box;
    if (!child->out_of_flow)
        child->origin = box;
}

static Box *adopt_paragraph(Box *box, Style *nameless) {
    Box *child = box_new(NULL, nameless);
    child->kind = BOX_PARAGRAPH;
    child->paragraphs = box->paragraphs;
    box->paragraphs = child;
    adopt(box, child);
    return child;
}

void box_gather_children(Box *box, Style *nameless) {
    box_drop_children(box);
    if (box->control >= CONTROL_CHECKBOX)
        return;
    /* A paragraph before each element and after the last is the most that there can be. */
    box->children = g_new(Box *, MIN(box->node->child_count, 2 * box->node->element_count) + 1);
    if (box->control >= CONTROL_INPUT_BUTTON) {
        paragraph_read_control(adopt_paragraph(box, nameless));
        return;
    }
    for (const DomNode *node = box->node->first_child; node;) {
        if (paragraph_starts_at(box, node)) {
            node = paragraph_read(adopt_paragraph(box, nameless), node);
            continue;
        }
        if (box_of(node))
            adopt(box, node->render);
        node = node->next;
    }
}

Box *box_legend(const Box *box) {
    if (!box->node || box->node->tag != GUMBO_TAG_FIELDSET || box->kind != BOX_BLOCK ||
        !box->child_count)
        return NULL;
    Box *first = box->children[0];
    return first->node && first->node->tag == GUMBO_TAG_LEGEND && !first->out_of_flow ? first
                                                                                      : NULL;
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
    if (!box->node && box->kind == BOX_BLOCK) {
        const Box *root = box->child_count ? box->children[0] : NULL;
        return root && root->node &&
                       style_keyword(viewport_overflow_source(root)->style, property) == KW_HIDDEN
                   ? KW_HIDDEN
                   : KW_AUTO;
    }
    Keyword overflow = style_keyword(box->style, property);
    if (overflow == KW_VISIBLE || box->kind == BOX_INLINE || !box->node ||
        box->node->parent->type == DOM_DOCUMENT)
        return KW_VISIBLE;
    if (box->node->tag == GUMBO_TAG_BODY &&
        box == viewport_overflow_source(box->node->parent->render))
        return KW_VISIBLE;
    return overflow;
}

Rect box_reachable(const Box *box) {
    Rect port = box_padding_rect(box), all = box->scrollable;
    const Style *style = box->node || !box->child_count ? box->style : box->children[0]->style;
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

bool box_scroll_to_show(Box *box, Rect rect) {
    Rect port = box_padding_rect(box);
    float x = rect.x - port.x, y = rect.y - port.y;
    return box_scroll_to(box,
                         (Point){fminf(fmaxf(box->scroll.x, x + rect.width - port.width), x),
                                 fminf(fmaxf(box->scroll.y, y + rect.height - port.height), y)});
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
        transform.e += box->border_box.x - box->origin->scroll.x;
        transform.f += box->border_box.y - box->origin->scroll.y;
    }
    return transform;
}
