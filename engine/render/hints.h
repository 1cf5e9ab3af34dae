/* Attributes that stand for CSS. https://html.spec.whatwg.org/multipage/rendering.html */
#pragma once

#include "engine/dom/node.h"

/* Appends declarations, which rank between the browser's and the page's. False if there are none.
 */
bool presentational_hints(const DomNode *element, GString *css);
