/* Which kind of box an element has, and how its parent lists it.
   https://www.w3.org/TR/css-display-3/ */
#pragma once

#include "engine/render/layout/box.h"

/* As far as its own style decides, which is before its children have their styles. */
void box_choose_kind(Box *box, const Box *parent);
/* The rest, once they have. */
void box_classify(Box *box, const Box *parent);
/* A number that changes with any of that. `box` may be NULL. */
unsigned box_role(const Box *box);
/* Whether its element's dirty marks call for a layout, even if its style is the same. */
bool box_content_changed(Box *box);
