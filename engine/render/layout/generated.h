/* ::before and ::after. Each is an element node with a text node in it, so that it is styled, laid
   out and painted like any other. Its `parent` is its element, which does not list it, and so no
   script or selector finds it. */
#pragma once

#include "engine/render/layout/box.h"

typedef enum { GENERATED_BEFORE, GENERATED_AFTER } Generated;

/* Makes, changes or drops the node, as the pseudo-element's style says, which may be NULL. True if
   the node came or went. */
bool generated_update(Box *box, Generated which, const Style *style);
void generated_drop(Box *box, Generated which);

static inline bool node_is_generated(const DomNode *node) {
    const Box *box = node->name[0] == ':' && node->parent ? node->parent->render : NULL;
    return box &&
           (box->generated[GENERATED_BEFORE] == node || box->generated[GENERATED_AFTER] == node);
}

/* The element that a node stands for. Accepts NULL. */
static inline DomNode *node_or_its_element(DomNode *node) {
    return node && node_is_generated(node) ? node->parent : node;
}

/* These two walk the children of an element that has a Box, with the generated ones. */
static inline const DomNode *shown_first_child(const DomNode *element) {
    const Box *box = element->render;
    if (box->generated[GENERATED_BEFORE])
        return box->generated[GENERATED_BEFORE];
    return element->first_child ? element->first_child : box->generated[GENERATED_AFTER];
}

static inline const DomNode *shown_next(const DomNode *node) {
    if (node->next)
        return node->next;
    const Box *parent = node->parent->render;
    if (node == parent->generated[GENERATED_BEFORE] && node->parent->first_child)
        return node->parent->first_child;
    return node == parent->generated[GENERATED_AFTER] ? NULL : parent->generated[GENERATED_AFTER];
}
