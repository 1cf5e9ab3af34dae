#include "engine/render/layout/role.h"

#include "engine/render/layout/control.h"
#include "engine/render/layout/generated.h"
#include "engine/render/layout/replaced.h"
#include "engine/render/layout/select.h"
#include "engine/render/layout/table.h"

static BoxKind kind_for(const Box *box, const Box *parent) {
    Keyword display = style_keyword(box->style, PROP_DISPLAY);
    if (display == KW_NONE || parent->kind == BOX_NONE || box_hides_child(parent, box->node))
        return BOX_NONE;
    if (box->is_replaced || box->control > CONTROL_BUTTON)
        return BOX_BLOCK;
    switch (display) {
    case KW_FLEX:
    case KW_INLINE_FLEX:
        return BOX_FLEX;
    case KW_GRID:
    case KW_INLINE_GRID:
        return BOX_GRID;
    case KW_TABLE:
    case KW_INLINE_TABLE:
        return box->control ? BOX_BLOCK : BOX_TABLE;
    default:
        return display == KW_INLINE && !box->control ? BOX_INLINE : BOX_BLOCK;
    }
}

void box_choose_kind(Box *box, const Box *parent) {
    box->control = control_of(box->node);
    box->is_replaced = replaced_is(box->node);
    box->kind = kind_for(box, parent);
}

static bool holds_block(const DomNode *element) {
    for (const DomNode *child = shown_first_child(element); child; child = shown_next(child)) {
        const Box *box = box_of(child);
        if (box && !box->is_inline_level && !box->out_of_flow && !box->is_float)
            return true;
    }
    return false;
}

/* DEVIATION: an inline element with a block in it becomes a block, where CSS splits it. */
void box_classify(Box *box, const Box *parent) {
    box->out_of_flow = style_is_out_of_flow(box->style);
    box->is_float = style_keyword(box->style, PROP_FLOAT) != KW_NONE && !box->out_of_flow &&
                    !box_has_items(parent) && parent->node;
    box->is_inline_level = style_is_inline_level(box->style);
    if (box->kind == BOX_INLINE && holds_block(box->node)) {
        box->kind = BOX_BLOCK;
        box->is_inline_level = false;
    }
}

unsigned box_role(const Box *box) {
    if (!box)
        return BOX_NONE;
    return (unsigned)box->kind | (unsigned)box->control << 4 | (unsigned)box->out_of_flow << 8 |
           (unsigned)box->is_inline_level << 9 | (unsigned)box->style->was_inline << 10 |
           (unsigned)box->is_float << 11 | (unsigned)style_keyword(box->style, PROP_DISPLAY) << 12;
}

/* Attributes and values decide what controls show, `dir` how inline text is ordered, and the
   options in a <select> its width. */
bool box_content_changed(Box *box) {
    const DomNode *element = box->node;
    if (box->control == CONTROL_SELECT && !select_shows_options(box))
        return element->dirty & ~DOM_DIRTY_STYLE;
    return element->dirty & (DOM_DIRTY_MATCH | DOM_DIRTY_CONTENT) &&
           (table_read_spans(box) || box->control || box->is_replaced || box->kind == BOX_INLINE ||
            element->tag == GUMBO_TAG_DETAILS || element->tag == GUMBO_TAG_OL);
}
