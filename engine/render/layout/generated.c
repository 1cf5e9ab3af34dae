/* https://www.w3.org/TR/css-content-3/#content-property */
#include "engine/render/layout/generated.h"

#include "engine/render/layout/control.h"
#include "engine/render/layout/table.h"

#include <string.h>

static void append_content(GString *out, const DomNode *element, CssSpan content) {
    /* What follows a slash is for screen readers. */
    for (content = css_take_until(&content, '/'); !css_done(content);) {
        CssSpan arguments;
        if (css_take_function(&content, "attr", &arguments)) {
            g_autofree char *name = g_ascii_strdown(css_peek(arguments)->text, -1);
            const char *value = dom_attribute(element, name);
            g_string_append(out, value ? value : "");
        } else if (css_take_word(&content, "open-quote")) {
            g_string_append(out, "“");
        } else if (css_take_word(&content, "close-quote")) {
            g_string_append(out, "”");
        } else {
            const CssToken *token = css_peek(css_next(&content));
            g_string_append(out, token->type == CSS_STRING ? token->text : "");
        }
    }
}

/* It counts as connected, so that dom_mark reaches the document from it. */
static DomNode *generated_new(DomNode *element, Generated which) {
    DomNode *node =
        dom_element_new(element->document, which == GENERATED_BEFORE ? "::before" : "::after");
    dom_hold(node);
    dom_insert(node, dom_text_new(element->document, DOM_TEXT, "", 0), NULL);
    node->parent = element;
    node->line = element->line;
    node->connected = true;
    node->dirty = DOM_DIRTY_ALL;
    return node;
}

static bool can_hold_content(const Box *box) {
    return box->kind != BOX_NONE && !box->is_replaced && !table_is_column(box) &&
           box->node->tag != GUMBO_TAG_BR &&
           (box->control <= CONTROL_BUTTON || control_is_blank(box));
}

bool generated_update(Box *box, Generated which, const Style *style) {
    bool had = box->generated[which] != NULL;
    if (!style || !can_hold_content(box)) {
        generated_drop(box, which);
        return had;
    }
    if (!had)
        box->generated[which] = generated_new(box->node, which);
    DomNode *node = box->generated[which];
    g_autoptr(GString) text = g_string_new(NULL);
    append_content(text, box->node, style_list(style, PROP_CONTENT));
    if (strcmp(text->str, node->first_child->text) != 0) {
        dom_set_text(node->first_child, text->str, text->len);
        node->dirty |= DOM_DIRTY_CHILDREN;
    }
    return !had;
}

void generated_drop(Box *box, Generated which) {
    DomNode *node = g_steal_pointer(&box->generated[which]);
    if (!node)
        return;
    node->parent = NULL;
    node->connected = false;
    dom_release(node);
}
