#include "engine/render/layout/select.h"

#include "engine/dom/controls.h"
#include "engine/render/layout/layout.h"
#include "engine/render/layout/paragraph.h"
#include "engine/render/text.h"

/* Chromium's. */
enum { ARROW_ROOM = 16, LABEL_INDENT = 4, GROUP_INDENT = 16, ROW_PADDING = 1, PICKER_ROWS = 20 };
#define PICKER_RIM 0x767676FFU

void select_pad(Box *box) {
    bool rtl = style_is_rtl(box->style);
    box->padding[rtl ? SIDE_RIGHT : SIDE_LEFT] += LABEL_INDENT;
    box->padding[rtl ? SIDE_LEFT : SIDE_RIGHT] += ARROW_ROOM;
    box->padding[SIDE_TOP] += ROW_PADDING;
    box->padding[SIDE_BOTTOM] += ROW_PADDING;
}

Rect select_arrow_room(const Box *box) {
    Rect inside = box_padding_rect(box);
    return (style_is_rtl(box->style) ? cut_left : cut_right)(&inside, ARROW_ROOM);
}

static float widest_label(const Box *box) {
    float widest = 0;
    for (const DomNode *option = NULL; (option = dom_next_option(box->node, option));) {
        g_autofree char *label = dom_option_label(option);
        float indent = option->parent == box->node ? 0 : GROUP_INDENT;
        widest = fmaxf(widest, text_width(label, -1, box->style->font) + indent);
    }
    return ceilf(widest);
}

static float row_height(const Box *select) {
    Heights font = font_heights(select->style);
    return font.above + font.below + ROW_PADDING;
}

Extent select_size(const Box *box) {
    if (box->control == CONTROL_LIST_BOX)
        return (Extent){0, row_height(box) * (float)dom_select_rows(box->node)};
    return (Extent){widest_label(box), row_height(box) - ROW_PADDING};
}

Box *picker_new(Box *select, Box *const *options, uint32_t count) {
    Box *picker = box_wrap(select, KW_FLOW_ROOT, options, count);
    picker->out_of_flow = true;
    CssValue *values = picker->style->values;
    values[PROP_POSITION] = (CssValue){.keyword = KW_ABSOLUTE};
    values[PROP_Z_INDEX] = (CssValue){.amount = INFINITY};
    values[PROP_OVERFLOW_X] = values[PROP_OVERFLOW_Y] = (CssValue){.keyword = KW_HIDDEN};
    values[PROP_OUTLINE_STYLE] = (CssValue){.keyword = KW_SOLID};
    values[PROP_OUTLINE_WIDTH] = (CssValue){.amount = 1};
    values[PROP_OUTLINE_COLOR] = (CssValue){.color = PICKER_RIM};
    return picker;
}

/* It shows a row more on each side of the option, so that pointing at its edge scrolls it. */
static void scroll_to_option(Box *picker) {
    const DomNode *select = picker->parent->node, *hovered = select->document->hovered;
    const Box *option =
        box_of(hovered && dom_select_of(hovered) == select ? hovered : dom_selected_option(select));
    if (!option)
        return;
    Rect row = rect_grown(option->border_box, option->border_box.height);
    for (const Box *around = option->parent; around != picker; around = around->parent)
        row.y += around->border_box.y;
    picker->scroll.y =
        fminf(fmaxf(picker->scroll.y, rect_bottom(row) - picker->border_box.height), row.y);
}

void picker_lay_out(Box *picker, const Box *viewport) {
    const Box *select = picker->parent;
    Rect anchor = transform_bounds(box_to_viewport(select), box_decorated_rect(select));
    Rect screen = rect_grown(viewport->border_box, -1);
    float width = fminf(fmaxf(box_content_widths(picker).max, anchor.width - 2), screen.width);
    Constraint constraint = box_constraint(picker, width, NAN);
    float wanted = fminf(box_measure(picker, constraint), PICKER_ROWS * row_height(select));
    float above = anchor.y - screen.y, below = rect_bottom(screen) - rect_bottom(anchor);
    bool drops = wanted <= below || below >= above;
    constraint.height = fmaxf(fminf(wanted, drops ? below : above), 0);
    box_layout(picker, constraint);
    picker->border_box.x =
        fmaxf(fminf(anchor.x + 1, rect_right(screen) - width), screen.x) + viewport->scroll.x;
    picker->border_box.y =
        (drops ? rect_bottom(anchor) : anchor.y - constraint.height) + viewport->scroll.y;
    scroll_to_option(picker);
}
