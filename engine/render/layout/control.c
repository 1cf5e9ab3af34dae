#include "engine/render/layout/control.h"

#include "engine/dom/controls.h"
#include "engine/render/layout/paragraph.h"
#include "engine/render/layout/select.h"
#include "engine/render/text.h"

#include <string.h>

enum {
    CHECKBOX_SIZE = 13,
    RANGE_WIDTH = 129,
    DEFAULT_COLUMNS = 20,
    DEFAULT_ROWS = 2,
    MOST_COLUMNS = 10000
};

Control control_of(const DomNode *element) {
    switch (element->tag) {
    case GUMBO_TAG_BUTTON:
        return CONTROL_BUTTON;
    case GUMBO_TAG_TEXTAREA:
        return CONTROL_TEXTAREA;
    case GUMBO_TAG_SELECT:
        return dom_select_rows(element) ? CONTROL_LIST_BOX : CONTROL_SELECT;
    case GUMBO_TAG_PROGRESS:
        return CONTROL_PROGRESS;
    case GUMBO_TAG_INPUT:
        break;
    default:
        return CONTROL_NONE;
    }
    const char *type = dom_input_type(element);
    if (g_str_equal(type, "checkbox"))
        return CONTROL_CHECKBOX;
    if (g_str_equal(type, "radio"))
        return CONTROL_RADIO;
    if (g_str_equal(type, "range"))
        return CONTROL_RANGE;
    return dom_list_contains("button submit reset", type) ? CONTROL_INPUT_BUTTON : CONTROL_FIELD;
}

static float count_in(const DomNode *element, const char *attribute, int otherwise) {
    const char *text = dom_attribute(element, attribute);
    gint64 count = text ? g_ascii_strtoll(text, NULL, 10) : 0;
    return (float)(count > 0 ? MIN(count, MOST_COLUMNS) : otherwise);
}

Extent control_size(const Box *box) {
    const Style *style = box->style;
    if (box->control == CONTROL_PROGRESS)
        return (Extent){0}; /* its usual size is in user_agent.css */
    if (box->control == CONTROL_SELECT)
        return select_size(box);
    if (box->control == CONTROL_RANGE)
        return (Extent){RANGE_WIDTH, DOM_RANGE_THUMB};
    if (box->control >= CONTROL_CHECKBOX)
        return control_is_native(box) ? (Extent){CHECKBOX_SIZE, CHECKBOX_SIZE} : (Extent){0};
    bool is_field = box->control == CONTROL_FIELD;
    Heights line = line_heights(style);
    float columns = count_in(box->node, is_field ? "size" : "cols", DEFAULT_COLUMNS);
    return (Extent){ceilf((columns + 1) * text_width("0", 1, style->font)),
                    (line.above + line.below) *
                        (is_field ? 1 : count_in(box->node, "rows", DEFAULT_ROWS))};
}

bool control_append_text(const Box *box, GString *out) {
    const DomNode *option = box->control == CONTROL_SELECT ? dom_selected_option(box->node) : NULL;
    g_autofree char *label = option ? dom_option_label(option) : NULL;
    const char *text = label ? label : dom_value(box->node), *type = dom_input_type(box->node);
    const char *placeholder = dom_attribute(box->node, "placeholder");
    bool is_placeholder = !*text && placeholder && box->control != CONTROL_INPUT_BUTTON;
    bool is_secret = !is_placeholder && g_str_equal(type, "password");
    if (is_placeholder)
        text = placeholder;
    else if (!*text && g_str_equal(type, "submit"))
        text = "Submit";
    else if (!*text && g_str_equal(type, "reset"))
        text = "Reset";
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (is_secret)
            g_string_append(out, "•");
        else if (g_ascii_iscntrl(*at) && (*at != '\n' || box->control != CONTROL_TEXTAREA))
            g_string_append_c(out, ' ');
        else
            g_string_append_unichar(out, g_utf8_get_char(at));
    }
    return is_placeholder;
}

/* The offset into `to` that has as many characters before it as `offset` has in `from`. */
static size_t same_place(const char *from, size_t offset, const char *to) {
    glong count = g_utf8_strlen(from, (gssize)offset);
    return (size_t)(g_utf8_offset_to_pointer(to, MIN(count, g_utf8_strlen(to, -1))) - to);
}

static PangoLayout *shape_fragment(const Paragraph *paragraph, const Fragment *fragment) {
    return text_shape(paragraph->text->str + fragment->start, (int)fragment->size,
                      fragment->box->style->font, fragment->right_to_left);
}

bool control_caret(const Box *box, Rect *caret) {
    if (!box->node || !(box->node->state & DOM_FOCUS) || !dom_is_text_control(box->node))
        return false;
    const Box *lines = box->children[0];
    const Paragraph *paragraph = lines->paragraph;
    size_t offset = same_place(dom_value(box->node), box->node->caret, paragraph->text->str);
    const Fragment *fragment =
        &g_array_index(paragraph->fragments, Fragment, paragraph->fragments->len - 1);
    while (fragment->start > offset)
        fragment--;
    g_autoptr(PangoLayout) layout = shape_fragment(paragraph, fragment);
    PangoRectangle cursor;
    pango_layout_get_cursor_pos(layout, (int)MIN(offset - fragment->start, fragment->size), &cursor,
                                NULL);
    *caret = (Rect){lines->border_box.x + fragment->rect.x + (float)cursor.x / PANGO_SCALE,
                    lines->border_box.y + fragment->rect.y, 1, fragment->rect.height};
    return true;
}

size_t control_offset_at(const Box *box, Point point) {
    const Box *lines = box->children[0];
    const Paragraph *paragraph = lines->paragraph;
    point = (Point){point.x - lines->border_box.x, point.y - lines->border_box.y};
    const Fragment *nearest = &g_array_index(paragraph->fragments, Fragment, 0);
    Point least = {INFINITY, INFINITY};
    for (unsigned i = 0; i < paragraph->fragments->len; i++) {
        const Fragment *fragment = &g_array_index(paragraph->fragments, Fragment, i);
        Point away = {distance_outside(point.x, fragment->rect.x, fragment->rect.width),
                      distance_outside(point.y, fragment->rect.y, fragment->rect.height)};
        if (away.y < least.y || (away.y == least.y && away.x < least.x)) {
            least = away;
            nearest = fragment;
        }
    }
    g_autoptr(PangoLayout) layout = shape_fragment(paragraph, nearest);
    int index = 0, trailing = 0;
    float x = fminf(fmaxf(point.x - nearest->rect.x, -1), nearest->rect.width + 1);
    pango_layout_xy_to_index(layout, (int)(x * PANGO_SCALE), 0, &index, &trailing);
    const char *text = paragraph->text->str;
    const char *at = g_utf8_offset_to_pointer(text + nearest->start + index, trailing);
    return same_place(text, (size_t)(at - text), dom_value(box->node));
}
