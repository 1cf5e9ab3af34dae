#pragma once

#include "engine/dom/node.h"

/* Parses markup that needs none of the standard's repairs, as most that scripts write does, several
   times as fast as Gumbo. False for any other, which may leave some nodes in `fragment`. */
bool html_parse_simple(DomNode *fragment, GumboTag context, const char *text, size_t size);
