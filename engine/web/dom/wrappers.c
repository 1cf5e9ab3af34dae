/* C refers to wrappers weakly. JavaScript links each to its parent's and back (js/dom/wrapper.js),
   so a tree's wrappers live and die together, and the collector need know nothing of nodes. */
#include "engine/web/dom/bindings.h"

static void finalize(void *pointer) {
    DomNode *node = pointer;
    const WebDocument *document = node->document->changed_context;
    /* There is a second handle if an earlier try at a wrapper ran out of stack. */
    if (--node->handles == 0) {
        vm_release(document->vm, node->wrapper);
        node->wrapper = 0;
    }
    dom_release(node);
}

static bool has_handler_attribute(const DomNode *node) {
    for (uint32_t i = 0; i < node->attribute_count; i++)
        if (g_str_has_prefix(node->attributes[i].name, "on"))
            return true;
    return false;
}

static bool make_wrapper(WebDocument *document, DomNode *node) {
    dom_hold(node);
    node->handles++;
    VmRef handle = vm_new_external(document->vm, node, finalize);
    VmValue args[] = {vm_value(handle), vm_number(node->type), vm_string(node->name),
                      node->parent ? vm_value(node->parent->wrapper) : VM_NULL_VALUE,
                      vm_bool(has_handler_attribute(node))};
    VmRef wrapper = 0;
    bool made = vm_call(document->vm, document->make_wrapper, VM_UNDEFINED_VALUE, args,
                        G_N_ELEMENTS(args), &wrapper);
    if (made) {
        node->wrapper = wrapper;
        vm_weaken(document->vm, wrapper);
    }
    vm_release(document->vm, handle);
    return made;
}

static bool wrap_ancestors(WebDocument *document, DomNode *node) {
    GSList *outermost_first = NULL;
    for (DomNode *above = node->parent; above && !above->wrapper; above = above->parent)
        outermost_first = g_slist_prepend(outermost_first, above);
    bool made = true;
    for (GSList *each = outermost_first; each && made; each = each->next)
        made = make_wrapper(document, each->data);
    g_slist_free(outermost_first);
    return made;
}

VmValue wrap_node(WebDocument *document, DomNode *node) {
    if (node && (node->wrapper || (wrap_ancestors(document, node) && make_wrapper(document, node))))
        return vm_value(node->wrapper);
    return VM_NULL_VALUE;
}
