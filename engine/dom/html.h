/* HTML text to nodes, and back. */
#pragma once

#include "engine/dom/node.h"

/* Both append to `parent`, and return false, with nothing appended, if the elements nest deeper
   than DOM_MAX_DEPTH. A whole page's nodes have their `line`. */
bool html_parse_document(DomNode *parent, const char *text, size_t size);
/* Parses as if inside the element `context`. */
bool html_parse_fragment(DomNode *parent, const DomNode *context, const char *text, size_t size);

/* Whether `text` would parse as just itself inside `context`, so that the parser is not needed. */
bool html_is_plain_text(const DomNode *context, const char *text, size_t size);

/* Appends outerHTML or innerHTML to `out`. */
void html_serialize(const DomNode *node, bool outer, GString *out);
