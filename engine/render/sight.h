/* Whether a node's text is among what is painted. Neither function lays anything out. */
#pragma once

#include "engine/render/render.h"

/* By the styles as they were last computed. Where the text lies, what covers it and how faint it is
   make no difference, since the compositor can change those with no new commit. */
bool render_shows_text(const DomNode *node);
/* Whether the last styles hid the element itself, and its attributes no longer do. */
bool render_would_reveal(Render *render, const DomNode *element);
/* The first half of that, which costs nothing. */
bool render_hid(const DomNode *element);
