/* Finds a selector's matches in a tree, and looks only where they can be. */
#include "engine/dom/selector.h"

#include "engine/dom/node_private.h"
#include "engine/dom/selector_private.h"

/* Every match is `only`, or lies inside `within`. With neither there is none. */
typedef struct {
    DomNode *only;
    const DomNode *within;
    const char *tag; /* that every match has, or NULL */
} Bounds;

/* `step` is the combinator after the compound that `named` must match, or NULL for the last. */
static Bounds bounds_from(DomNode *named, const Part *step, const DomNode *root) {
    if (!step)
        return (Bounds){.only = named != root && dom_contains(root, named) ? named : NULL};
    const DomNode *holder = step->kind >= PART_NEXT_SIBLING ? named->parent : named;
    if (dom_contains(root, holder))
        return (Bounds){.within = holder};
    return (Bounds){.within = dom_contains(holder, root) ? root : NULL};
}

/* The document knows where its ids are. */
static Bounds find_bounds(const SelectorList *list, const DomNode *root) {
    Bounds bounds = {.within = root};
    if (list->selectors->len > 1)
        return bounds;
    const GArray *parts = g_array_index(list->selectors, Selector, 0).parts;
    const Part *step = NULL;
    for (guint i = parts->len; i-- > 0;) {
        const Part *part = &g_array_index(parts, Part, i);
        if (part->kind >= PART_DESCENDANT)
            step = part;
        else if (part->kind == PART_TAG && !step)
            bounds.tag = part->name;
        if (part->kind != PART_ID || !root->connected)
            continue;
        size_t count = dom_count_with_id(root->document, part->name);
        if (count == 0)
            return (Bounds){0};
        if (count == 1)
            return bounds_from(dom_element_by_id(root->document, part->name), step, root);
    }
    return bounds;
}

/* It passes by what holds only text. A search mostly waits for memory, so this asks ahead. */
static DomNode *next_inside(const DomNode *node, const DomNode *root) {
    if (node->next) {
        __builtin_prefetch(node->next->next);
        __builtin_prefetch(node->next->first_child);
        __builtin_prefetch(node->next->attributes);
    }
    return node->element_count ? node->first_child : dom_following_sibling_or_up(node, root);
}

/* Returns the first match after `after`, unless it is to put them all in `found`. */
static DomNode *search(const SelectorList *list, const DomNode *root, const DomNode *after,
                       GPtrArray *found) {
    const DomNode *scope = root->type == DOM_DOCUMENT ? NULL : root;
    Bounds bounds = find_bounds(list, root);
    DomNode *node = after == root ? bounds.only : NULL;
    if (bounds.within)
        node = next_inside(after == root ? bounds.within : after, bounds.within);
    SelectorMemo memo = {0};
    for (; node; node = bounds.within ? next_inside(node, bounds.within) : NULL) {
        if ((bounds.tag && !dom_same_name(node->name, bounds.tag)) || !*node->name ||
            !selector_matches_with(list, node, scope, &memo))
            continue;
        if (!found)
            break;
        g_ptr_array_add(found, node);
    }
    selector_memo_clear(&memo);
    return node;
}

DomNode *selector_next(const SelectorList *list, const DomNode *root, const DomNode *after) {
    return search(list, root, after, NULL);
}

void selector_find_all(const SelectorList *list, const DomNode *root, GPtrArray *found) {
    search(list, root, root, found);
}
