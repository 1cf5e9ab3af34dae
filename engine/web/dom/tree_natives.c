/* Natives that make, find and move nodes. JavaScript has checked that each change is allowed. */
#include "engine/web/dom/bindings.h"

#include "engine/dom/html.h"
#include "engine/dom/selector.h"

#include <stdlib.h>

/* Nothing in it is ever `connected`. */
static DomNode *inert_document_new(DomDocument *dom) {
    DomNode *root = dom_fragment_new(dom);
    root->type = DOM_DOCUMENT;
    return root;
}

static void create(VmCall *call, void *context) {
    WebDocument *document = context;
    DomType type = (DomType)vm_arg_number(call, 0);
    size_t size;
    const char *text = vm_arg_string(call, 1, &size);
    return_node(call, document,
                type == DOM_ELEMENT    ? dom_element_new(document->dom, text)
                : type == DOM_FRAGMENT ? dom_fragment_new(document->dom)
                : type == DOM_DOCUMENT ? inert_document_new(document->dom)
                                       : dom_text_new(document->dom, type, text, size));
}

static void clone_node(VmCall *call, void *context) {
    return_node(call, context, dom_clone(arg_node(call, 0), vm_arg_bool(call, 1)));
}

static void parse(VmCall *call, void *context) {
    WebDocument *document = context;
    size_t size;
    const char *text = vm_arg_string(call, 1, &size);
    DomNode *fragment = dom_fragment_new(document->dom);
    if (!html_parse_fragment(fragment, arg_node(call, 0), text, size))
        stop_at_depth_limit(document);
    return_node(call, document, fragment);
}

static void serialize(VmCall *call, G_GNUC_UNUSED void *context) {
    GString *html = g_string_new(NULL);
    html_serialize(arg_node(call, 0), vm_arg_bool(call, 1), html);
    return_buffer(call, html);
}

/* The node itself or the first after it, in that direction, of the kind wanted. */
static DomNode *settle(DomNode *node, bool backward, bool elements_only) {
    while (node && elements_only && node->type != DOM_ELEMENT)
        node = backward ? node->previous : node->next;
    return node;
}

static DomNode *walk(DomNode *node, int steps, bool elements_only) {
    bool backward = steps < 0;
    for (int left = abs(steps); node && left > 0; left--)
        node = settle(backward ? node->previous : node->next, backward, elements_only);
    return node;
}

static void sibling(VmCall *call, void *context) {
    return_node(call, context,
                walk(arg_node(call, 0), (int)vm_arg_number(call, 1), vm_arg_bool(call, 2)));
}

static void child(VmCall *call, void *context) {
    const DomNode *parent = arg_node(call, 0);
    int index = (int)vm_arg_number(call, 1);
    bool elements_only = vm_arg_bool(call, 2);
    bool backward = index < 0;
    DomNode *end =
        settle(backward ? parent->last_child : parent->first_child, backward, elements_only);
    return_node(call, context, walk(end, index + backward, elements_only));
}

static void child_count(VmCall *call, G_GNUC_UNUSED void *context) {
    const DomNode *parent = arg_node(call, 0);
    vm_return(call, vm_number(vm_arg_bool(call, 1) ? parent->element_count : parent->child_count));
}

static void children_are_all(VmCall *call, G_GNUC_UNUSED void *context) {
    const char *names = vm_arg_string(call, 1, NULL), *known = NULL;
    const DomNode *each = arg_node(call, 0)->first_child;
    for (; each; each = each->next) {
        if (each->type != DOM_ELEMENT || each->name == known)
            continue;
        if (!dom_list_contains(names, each->name))
            break;
        known = each->name;
    }
    vm_return(call, vm_bool(!each));
}

static void is_connected(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_bool(arg_node(call, 0)->connected));
}

static void line(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_number(arg_node(call, 0)->line));
}

static void insert_one(WebDocument *document, DomNode *parent, DomNode *node, DomNode *before,
                       bool is_write) {
    bool moved = node->connected;
    if (moved && !parent->connected)
        note_removing(document, node);
    dom_insert(parent, node, before);
    if (!node->connected)
        return;
    admit_tree(document, node);
    if (is_write && !moved)
        note_inserted(document, node);
}

static void insert_all(WebDocument *document, DomNode *parent, DomNode *node, DomNode *before,
                       bool is_write) {
    if (node->type != DOM_FRAGMENT)
        insert_one(document, parent, node, before, is_write);
    else
        while (node->first_child)
            insert_one(document, parent, node->first_child, before, is_write);
}

static void insert(VmCall *call, void *context) {
    insert_all(context, arg_node(call, 0), arg_node(call, 1), arg_node(call, 2),
               vm_arg_bool(call, 3));
}

static void remove_node(VmCall *call, void *context) {
    DomNode *node = arg_node(call, 0);
    if (vm_arg_bool(call, 1))
        note_removing(context, node);
    dom_remove(node);
}

static void clear(WebDocument *document, DomNode *parent) {
    /* The write to the parent has spoken for its own text. */
    for (DomNode *each = parent->first_child; each; each = each->next)
        if (each->type != DOM_TEXT || parent->child_count > 1)
            note_removing(document, each);
    dom_remove_children(parent);
}

static void replace_all(VmCall *call, void *context) {
    DomNode *parent = arg_node(call, 0);
    DomNode *content = arg_node(call, 1);
    note_replacement(context, parent, content);
    clear(context, parent);
    if (content)
        insert_all(context, parent, content, NULL, false);
}

static void replace_with_text(VmCall *call, void *context) {
    DomNode *parent = arg_node(call, 0);
    size_t size;
    const char *text = vm_arg_string(call, 1, &size);
    if (vm_arg_bool(call, 2) && !html_is_plain_text(parent, text, size))
        return;
    note_write(context, parent, text, size);
    if (size && parent->child_count == 1 && parent->first_child->type == DOM_TEXT) {
        dom_set_text(parent->first_child, text, size);
    } else {
        clear(context, parent);
        if (size)
            insert_one(context, parent, dom_text_new(parent->document, DOM_TEXT, text, size), NULL,
                       false);
    }
    vm_return(call, vm_bool(true));
}

static void text_content(VmCall *call, G_GNUC_UNUSED void *context) {
    const DomNode *node = arg_node(call, 0);
    const DomNode *only = node->child_count == 1 ? node->first_child : node;
    if (only->type == DOM_TEXT) {
        vm_return(call, vm_text(only->text, only->text_size));
        return;
    }
    GString *text = g_string_new(NULL);
    dom_text_content(node, text);
    return_buffer(call, text);
}

static void set_data(VmCall *call, void *context) {
    DomNode *node = arg_node(call, 0);
    size_t size;
    const char *text = vm_arg_string(call, 1, &size);
    note_write(context, node, text, size);
    dom_set_text(node, text, size);
}

static void element_by_id(VmCall *call, void *context) {
    WebDocument *document = context;
    return_node(call, document, dom_element_by_id(document->dom, vm_arg_string(call, 0, NULL)));
}

/* If it is not valid, this returns the reason to JavaScript, and NULL. */
static const SelectorList *selector_arg(VmCall *call, WebDocument *document, size_t index) {
    enum { CACHED_SELECTORS = 256 };
    const char *text = vm_arg_string(call, index, NULL);
    SelectorList *list = g_hash_table_lookup(document->selectors, text);
    if (list)
        return list;
    g_autoptr(GError) error = NULL;
    if (!(list = selector_parse(text, &error))) {
        vm_return(call, vm_string(error->message));
        return NULL;
    }
    if (g_hash_table_size(document->selectors) == CACHED_SELECTORS)
        g_hash_table_remove_all(document->selectors);
    g_hash_table_insert(document->selectors, g_strdup(text), list);
    return list;
}

static void query(VmCall *call, void *context) {
    const DomNode *root = arg_node(call, 0);
    const SelectorList *list = selector_arg(call, context, 1);
    const DomNode *after = arg_node(call, 2);
    if (list)
        return_node(call, context, selector_next(list, root, after ? after : root));
}

static void query_all(VmCall *call, void *context) {
    const DomNode *root = arg_node(call, 0);
    const SelectorList *list = selector_arg(call, context, 1);
    if (!list)
        return;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    selector_find_all(list, root, found);
    VmValue *wrappers = g_new(VmValue, found->len);
    size_t count = 0;
    while (count < found->len &&
           (wrappers[count] = wrap_node(context, found->pdata[count])).type != VM_NULL)
        count++;
    vm_return(call, vm_list(wrappers, count));
    g_free(wrappers);
}

static void closest(VmCall *call, void *context) {
    DomNode *start = arg_node(call, 0);
    const SelectorList *list = selector_arg(call, context, 1);
    if (!list)
        return;
    DomNode *node = start;
    while (node && !selector_matches(list, node, start))
        node = vm_arg_bool(call, 2) ? node->parent : NULL;
    return_node(call, context, node);
}

void define_tree_natives(WebDocument *document) {
    static const VmFunction natives[] = {
        {"domCreate", create},
        {"domClone", clone_node},
        {"domParse", parse},
        {"domSerialize", serialize},
        {"domSibling", sibling},
        {"domChild", child},
        {"domChildCount", child_count},
        {"domChildrenAreAll", children_are_all},
        {"domIsConnected", is_connected},
        {"domLine", line},
        {"domInsert", insert},
        {"domRemove", remove_node},
        {"domReplaceAll", replace_all},
        {"domReplaceWithText", replace_with_text},
        {"domText", text_content},
        {"domSetData", set_data},
        {"domElementById", element_by_id},
        {"domQuery", query},
        {"domQueryAll", query_all},
        {"domClosest", closest},
    };
    vm_define(document->vm, natives, G_N_ELEMENTS(natives), document);
}
