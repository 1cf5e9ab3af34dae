#include "engine/dom/html.h"

#include "engine/dom/html_simple.h"

#include <string.h>

static DomNode *convert_element(DomDocument *document, const GumboElement *source) {
    GumboStringPiece original = source->original_tag;
    char *unknown = NULL;
    if (source->tag == GUMBO_TAG_UNKNOWN && original.length >= 2) {
        gumbo_tag_from_original_text(&original);
        unknown = g_ascii_strdown(original.data, (gssize)original.length);
    }
    DomNode *element =
        dom_element_new(document, unknown ? unknown : gumbo_normalized_tagname(source->tag));
    g_free(unknown);
    for (unsigned i = 0; i < source->attributes.length; i++) {
        const GumboAttribute *attribute = source->attributes.data[i];
        dom_set_attribute(element, attribute->name, attribute->value);
    }
    return element;
}

static bool is_element(const GumboNode *source) {
    return source->type == GUMBO_NODE_ELEMENT || source->type == GUMBO_NODE_TEMPLATE;
}

static unsigned source_line(const GumboNode *source) {
    if (!is_element(source))
        return source->v.text.start_pos.line;
    const GumboElement *element = &source->v.element;
    bool is_code = element->tag == GUMBO_TAG_SCRIPT || element->tag == GUMBO_TAG_STYLE;
    const GumboNode *text = is_code && element->children.length ? element->children.data[0] : NULL;
    return text && !is_element(text) ? text->v.text.start_pos.line : element->start_pos.line;
}

/* What is inside a <template> is no part of the tree: no query finds it, and no script in it runs.
 */
static void keep_as_markup(DomNode *template) {
    g_autoptr(GString) markup = g_string_new(NULL);
    html_serialize(template, false, markup);
    dom_remove_children(template);
    dom_set_text(template, markup->str, markup->len);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DOM_MAX_DEPTH
static bool convert_children(DomNode *parent, const GumboVector *children, bool lines, int depth) {
    for (unsigned i = 0; i < children->length; i++) {
        const GumboNode *source = children->data[i];
        DomNode *node;
        if (is_element(source))
            node = convert_element(parent->document, &source->v.element);
        else
            node = dom_text_new(parent->document,
                                source->type == GUMBO_NODE_COMMENT ? DOM_COMMENT : DOM_TEXT,
                                source->v.text.text, strlen(source->v.text.text));
        node->line = lines ? source_line(source) : 0;
        dom_insert(parent, node, NULL);
        if (is_element(source) &&
            (depth > DOM_MAX_DEPTH ||
             !convert_children(node, &source->v.element.children, lines, depth + 1)))
            return false;
        if (node->tag == GUMBO_TAG_TEMPLATE)
            keep_as_markup(node);
    }
    return true;
}

/* Gumbo frees its tree by recursion, which deep input overflows, and leaks on some input. So its
   blocks are kept in a ring, and freed from there. */
typedef struct Block {
    struct Block *previous, *next;
} Block;

static void *block_new(void *ring, size_t size) {
    Block *head = ring;
    Block *block = g_malloc(sizeof *block + size);
    *block = (Block){head, head->next};
    head->next->previous = block;
    head->next = block;
    return block + 1;
}

static void block_free(G_GNUC_UNUSED void *ring, void *memory) {
    if (!memory)
        return;
    Block *block = (Block *)memory - 1;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    g_free(block);
}

/* `context` is GUMBO_TAG_LAST for a whole document. */
static bool parse_into(DomNode *fragment, GumboTag context, const char *text, size_t size) {
    Block ring = {&ring, &ring};
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = block_new;
    options.deallocator = block_free;
    options.userdata = &ring;
    options.max_errors = 0;
    options.fragment_context = context;
    const GumboOutput *output = gumbo_parse_with_options(&options, text, size);
    bool whole = context == GUMBO_TAG_LAST;
    bool fits = convert_children(fragment,
                                 whole ? &output->document->v.document.children
                                       : &output->root->v.element.children,
                                 whole, 1);
    for (Block *block = ring.next, *next; block != &ring; block = next) {
        next = block->next;
        g_free(block);
    }
    return fits;
}

/* Gumbo's time grows with the square of the depth, so this tries the start of a long text first. */
static bool parse_in_full(DomNode *fragment, GumboTag context, const char *text, size_t size) {
    enum { FIRST_TRY = 32 << 10, GROWTH = 8 };
    for (size_t part = FIRST_TRY;; part *= GROWTH) {
        bool is_whole = part >= size / 2;
        dom_remove_children(fragment);
        bool fits = parse_into(fragment, context, text, is_whole ? size : part);
        if (is_whole || !fits)
            return fits;
    }
}

static bool parse(DomNode *parent, GumboTag context, const char *text, size_t size) {
    DomNode *fragment = dom_fragment_new(parent->document);
    dom_hold(fragment);
    bool fits = html_parse_simple(fragment, context, text, size) ||
                parse_in_full(fragment, context, text, size);
    while (fits && fragment->first_child)
        dom_insert(parent, fragment->first_child, NULL);
    dom_release(fragment);
    return fits;
}

bool html_parse_document(DomNode *parent, const char *text, size_t size) {
    return parse(parent, GUMBO_TAG_LAST, text, size);
}

bool html_parse_fragment(DomNode *parent, const DomNode *context, const char *text, size_t size) {
    return parse(parent, context->tag == GUMBO_TAG_UNKNOWN ? GUMBO_TAG_DIV : context->tag, text,
                 size);
}

bool html_is_plain_text(const DomNode *context, const char *text, size_t size) {
    if (context->tag == GUMBO_TAG_HTML || context->tag == GUMBO_TAG_COLGROUP)
        return false;
    for (size_t i = 0; i < size; i++)
        if (text[i] == '<' || text[i] == '&' || text[i] == '\r' || text[i] == '\0')
            return false;
    return true;
}

static bool is_void(const DomNode *element) {
    return dom_list_contains("area base br col embed hr img input link meta source track wbr",
                             element->name);
}

static bool has_raw_text(const DomNode *element) {
    return element &&
           dom_list_contains("style script xmp iframe noembed noframes noscript", element->name);
}

static void append_escaped(GString *out, const char *text, bool in_attribute) {
    for (; *text; text++) {
        if (*text == '&')
            g_string_append(out, "&amp;");
        else if (*text == '<')
            g_string_append(out, "&lt;");
        else if (*text == '>')
            g_string_append(out, "&gt;");
        else if (*text == '"' && in_attribute)
            g_string_append(out, "&quot;");
        else if (text[0] == '\xC2' && text[1] == '\xA0') {
            g_string_append(out, "&nbsp;");
            text++;
        } else
            g_string_append_c(out, *text);
    }
}

static void serialize_template(const DomNode *node, GString *out) {
    if (node->tag == GUMBO_TAG_TEMPLATE && node->text)
        g_string_append(out, node->text);
}

static void serialize_start(const DomNode *node, GString *out) {
    if (node->type == DOM_COMMENT)
        g_string_append_printf(out, "<!--%s-->", node->text);
    else if (node->type == DOM_TEXT && has_raw_text(node->parent))
        g_string_append(out, node->text);
    else if (node->type == DOM_TEXT)
        append_escaped(out, node->text, false);
    if (node->type != DOM_ELEMENT)
        return;
    g_string_append(g_string_append_c(out, '<'), node->name);
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        g_string_append_printf(out, " %s=\"", node->attributes[i].name);
        append_escaped(out, node->attributes[i].value, true);
        g_string_append_c(out, '"');
    }
    g_string_append_c(out, '>');
    serialize_template(node, out);
}

static void serialize_end(const DomNode *node, GString *out) {
    if (node->type == DOM_ELEMENT && !is_void(node))
        g_string_append_c(g_string_append(g_string_append(out, "</"), node->name), '>');
}

static void serialize_tree(const DomNode *root, GString *out) {
    for (const DomNode *node = root;;) {
        serialize_start(node, out);
        if (node->first_child && !is_void(node)) {
            node = node->first_child;
            continue;
        }
        serialize_end(node, out);
        while (node != root && !node->next) {
            node = node->parent;
            serialize_end(node, out);
        }
        if (node == root)
            return;
        node = node->next;
    }
}

/* https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments */
void html_serialize(const DomNode *node, bool outer, GString *out) {
    if (outer) {
        serialize_tree(node, out);
        return;
    }
    serialize_template(node, out);
    for (const DomNode *child = node->first_child; child; child = child->next)
        serialize_tree(child, out);
}
