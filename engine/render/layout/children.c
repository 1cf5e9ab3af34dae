/* Lists a box's children, and makes those that have no element. */
#include "engine/render/layout/box.h"

#include "engine/render/layout/generated.h"
#include "engine/render/layout/marker.h"
#include "engine/render/layout/paragraph.h"
#include "engine/render/layout/select.h"
#include "engine/render/layout/table.h"

void box_drop_children(Box *box) {
    for (Box *next, *each = g_steal_pointer(&box->nameless); each; each = next) {
        next = g_steal_pointer(&each->nameless);
        box_free(each);
    }
    g_clear_pointer(&box->children, g_free);
    box->child_count = 0;
    box->has_flowed = false;
    box->has_new_children = true;
    g_clear_pointer(&box->table, table_free);
}

static void adopt(Box *box, Box *child) {
    box->children[box->child_count++] = child;
    child->parent = box;
    if (!child->out_of_flow)
        child->origin = box;
}

static Box *add_nameless(Box *owner, Style *style, BoxKind kind) {
    Box *box = box_new(NULL, style);
    box->kind = kind;
    box->nameless = owner->nameless;
    owner->nameless = box;
    return box;
}

static Box *adopt_paragraph(Box *box, Style *style) {
    Box *child = add_nameless(box, style, BOX_PARAGRAPH);
    adopt(box, child);
    return child;
}

Box *box_wrap(Box *owner, Keyword display, Box *const *children, uint32_t count) {
    Style *style = style_new(owner->style);
    style->values[PROP_DISPLAY].keyword = display;
    style_finish(style);
    Box *wrapper = add_nameless(owner, style, display == KW_TABLE ? BOX_TABLE : BOX_BLOCK);
    style_unref(style);
    wrapper->is_anonymous = true;
    wrapper->children = g_new(Box *, count);
    for (uint32_t i = 0; i < count; i++)
        adopt(wrapper, children[i]);
    return wrapper;
}

static const DomNode *summary_of(const DomNode *details) {
    const DomNode *child = details->first_child;
    while (child && child->tag != GUMBO_TAG_SUMMARY)
        child = child->next;
    return child;
}

bool box_hides_child(const Box *box, const DomNode *child) {
    if (!box->node)
        return false;
    if (box->node->tag == GUMBO_TAG_BR)
        return true;
    if (box->node->tag == GUMBO_TAG_SELECT)
        return !select_shows_options(box) ||
               (child->tag != GUMBO_TAG_OPTION && child->tag != GUMBO_TAG_OPTGROUP);
    if (table_is_column(box))
        return table_role(box) == KW_TABLE_COLUMN || !child->render ||
               table_role(child->render) != KW_TABLE_COLUMN;
    if (box->node->tag == GUMBO_TAG_DETAILS && !dom_attribute(box->node, "open"))
        return !node_is_generated(child) &&
               (child->tag != GUMBO_TAG_SUMMARY || child != summary_of(box->node));
    return (box->control >= CONTROL_INPUT_BUTTON || box->is_replaced) && !node_is_generated(child);
}

static void adopt_content(Box *box, Style *nameless) {
    for (const DomNode *node = shown_first_child(box->node); node;) {
        if (paragraph_starts_at(box, node) && !box_hides_child(box, node)) {
            node = paragraph_read(adopt_paragraph(box, nameless), node);
            continue;
        }
        if (box_of(node))
            adopt(box, node->render);
        node = shown_next(node);
    }
}

void box_gather_children(Box *box, Style *nameless) {
    box_drop_children(box);
    if (box->is_replaced)
        return;
    /* A paragraph before each element and after the last is the most that there can be. */
    uint32_t generated = (box->generated[0] != NULL) + (box->generated[1] != NULL);
    box->children =
        g_new(Box *, MIN(box->node->child_count, 2 * box->node->element_count) + 2 + 2 * generated);
    if (box->control < CONTROL_INPUT_BUTTON || box->control >= CONTROL_CHECKBOX) {
        adopt_content(box, nameless);
        table_wrap_children(box);
        marker_count_items(box);
        return;
    }
    paragraph_read_control(adopt_paragraph(box, nameless));
    if (box->control == CONTROL_SELECT && select_shows_options(box)) {
        adopt_content(box, nameless);
        Box *picker = picker_new(box, box->children + 1, box->child_count - 1);
        box->child_count = 1;
        adopt(box, picker);
    }
}
