/* What node.c and element.c share. */
#pragma once

#include "engine/dom/node.h"

/* Notes a change, if the node is in the document. */
void dom_mark(DomNode *node, DomDirty dirty);
/* `id` may be NULL. */
void dom_index_id(DomNode *element, const char *id);
void dom_unindex_id(DomNode *element, const char *id);
