/* A <select> is a list box, whose options are its children, or a drop-down, which shows one
   label. While a drop-down is open, its options are in its picker: an anonymous box, out of flow.
 */
#pragma once

#include "engine/render/layout/control.h"

static inline bool select_shows_options(const Box *box) {
    return box->control == CONTROL_LIST_BOX || box->node->state & DOM_OPEN;
}

static inline bool select_has_arrow(const Box *box) {
    return box->control == CONTROL_SELECT && control_is_native(box);
}

/* Adds the room for the arrow, and around the label, to its padding. */
void select_pad(Box *box);
/* Where the arrow is, from the corner of its border box. */
Rect select_arrow_room(const Box *box);
/* Of its content box, where its style gives none. */
Extent select_size(const Box *box);

Box *picker_new(Box *select, Box *const *options, uint32_t count);
/* Below its <select>, or above if there is more room there. */
void picker_lay_out(Box *picker, const Box *viewport);
