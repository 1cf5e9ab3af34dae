/* What form controls and <progress> need of layout. */
#pragma once

#include "engine/render/layout/box.h"

Control control_of(const DomNode *element);

/* Whether it has the browser's own look, which `appearance: none` takes away. */
static inline bool control_is_native(const Box *box) {
    return style_keyword(box->style, PROP_APPEARANCE) != KW_NONE;
}

/* A checkbox or radio button without that look, which a page may draw with ::before and ::after. */
static inline bool control_is_blank(const Box *box) {
    return (box->control == CONTROL_CHECKBOX || box->control == CONTROL_RADIO) &&
           !control_is_native(box);
}

/* Whether its content stands in the middle of its height, and gives it its baseline. */
static inline bool control_has_one_line(const Box *box) {
    return box->control && box->control != CONTROL_LIST_BOX && box->control <= CONTROL_FIELD;
}

/* Whether its size is its own, rather than that of its text. */
static inline bool control_has_size(const Box *box) {
    return box->control >= CONTROL_SELECT;
}
/* Of its content box, where its style gives none. */
Extent control_size(const Box *box);

/* Appends what it shows: for an <input> or <textarea>, a character for each one of its value.
   True if that is its placeholder instead. */
bool control_append_text(const Box *box, GString *out);

/* Whether it is being typed into. If so, `caret` is placed like a child's border box. */
bool control_caret(const Box *box, Rect *caret);
/* The offset into its value that is nearest to a point, which is placed like a child's border box.
 */
size_t control_offset_at(const Box *box, Point point);
