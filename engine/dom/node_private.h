/* What the tree's own files share. */
#pragma once

#include "engine/dom/node.h"
#include "engine/dom/space.h"

/* Notes a change, if the node is in the document. */
void dom_mark(DomNode *node, DomDirty dirty);
/* `id` may be NULL. */
void dom_index_id(DomNode *element, const char *id);
void dom_unindex_id(DomNode *element, const char *id);
/* Counts only the elements that are in the document. */
size_t dom_count_with_id(const DomDocument *document, const char *id);

/* Most names differ in their first letter, and the rest are short. */
static inline bool dom_same_name(const char *a, const char *b) {
    for (; *a && *a == *b; a++)
        b++;
    return *a == *b;
}
