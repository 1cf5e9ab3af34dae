/* What buttons, text controls, checkboxes and <progress> need of layout. */
#pragma once

#include "engine/render/layout/box.h"

Control control_of(const DomNode *element);

/* Whether its size is its own, rather than that of its text. */
static inline bool control_has_size(const Box *box) {
    return box->control >= CONTROL_FIELD;
}
/* Of its content box, where its style gives none. */
Extent control_size(const Box *box);

/* Appends what an <input> or <textarea> shows, with a character for each one of its value.
   True if that is its placeholder instead. */
bool control_append_text(const Box *box, GString *out);

/* Whether it is being typed into. If so, `caret` is placed like a child's border box. */
bool control_caret(const Box *box, Rect *caret);
/* The offset into its value that is nearest to a point, which is placed like a child's border box.
 */
size_t control_offset_at(const Box *box, Point point);
