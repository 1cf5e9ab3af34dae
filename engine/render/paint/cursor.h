/* The `cursor` of the element under the pointer. */
#pragma once

#include "engine/dom/node.h"
#include "engine/record/cursor_shape.h"

CursorShape page_cursor(const DomDocument *document);
