#include "engine/web/dom/bindings.h"

#include "engine/dom/selector.h"

static bool is_for_the_screen(const DomNode *node) {
    const DomNode *element = node->type == DOM_TEXT ? node->parent : node;
    return node->connected && element->type == DOM_ELEMENT && element->tag != GUMBO_TAG_SCRIPT &&
           element->tag != GUMBO_TAG_STYLE && element->tag != GUMBO_TAG_TITLE;
}

static char *text_of(const DomNode *node) {
    GString *text = g_string_new(NULL);
    if (node)
        dom_text_content(node, text);
    return g_string_free(text, false);
}

static void mark_written(WebDocument *document, DomNode *node, size_t size) {
    if (size && node->written != document->frame)
        sight_watch(document, node);
    node->written = size ? document->frame : 0;
}

/* `previous` holds the text that this replaces, or is NULL if there was none. */
static void record(WebDocument *document, DomNode *node, const char *text, size_t size,
                   const DomNode *previous) {
    /* An element and its only text are one thing to a reader, whichever a script writes to. */
    if (node->type == DOM_TEXT && node->parent->child_count == 1)
        node = node->parent;
    mark_written(document, node, size);
    if (recorder_fold_write(document->recorder, node->id, text, size))
        return;
    g_autofree char *selector = selector_describe(node);
    g_autofree char *before = text_of(previous);
    recorder_text_write(document->recorder, node->id, selector, text, before);
}

void note_write(WebDocument *document, DomNode *node, const char *text, size_t size) {
    if (is_for_the_screen(node))
        record(document, node, text, size, node);
}

/* A password is never painted, and stays out of the trace. Frameworks write back what was typed. */
void note_value(WebDocument *document, DomNode *control, const char *text, size_t size) {
    if (!control->connected || !dom_is_text_control(control) ||
        g_str_equal(dom_input_type(control), "password") || g_str_equal(dom_value(control), text))
        return;
    mark_written(document, control, size);
    if (recorder_fold_write(document->recorder, control->id, text, size))
        return;
    g_autofree char *selector = selector_describe(control);
    recorder_text_write(document->recorder, control->id, selector, text, dom_value(control));
}

void note_replacement(WebDocument *document, DomNode *parent, const DomNode *content) {
    if (!is_for_the_screen(parent))
        return;
    g_autofree char *text = text_of(content);
    record(document, parent, text, strlen(text), parent);
}

void note_inserted(WebDocument *document, DomNode *node) {
    if (!is_for_the_screen(node))
        return;
    g_autofree char *text = text_of(node);
    if (text[strspn(text, DOM_SPACE)])
        record(document, node, text, strlen(text), NULL);
}

/* Text that leaves before a frame has shown it was never painted either. */
void note_removing(WebDocument *document, DomNode *node) {
    if (!node->connected)
        return;
    if (node->type == DOM_TEXT && node->parent->child_count == 1) {
        note_write(document, node, "", 0);
        return;
    }
    for (DomNode *each = node; each; each = dom_following(each, node))
        if (each->written == document->frame)
            note_write(document, each, "", 0);
}
