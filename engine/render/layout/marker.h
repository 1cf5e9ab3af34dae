/* What stands before a list item or a <summary>. */
#pragma once

#include "engine/render/layout/box.h"

/* Its `list-style-type`, or `none` if it is no list item. */
static inline Keyword marker_type(const Box *box) {
    return style_keyword(box->style, PROP_DISPLAY) == KW_LIST_ITEM
               ? style_keyword(box->style, PROP_LIST_STYLE_TYPE)
               : KW_NONE;
}

static inline bool marker_is_inside(const Box *box) {
    return marker_type(box) != KW_NONE &&
           style_keyword(box->style, PROP_LIST_STYLE_POSITION) == KW_INSIDE;
}

/* Gives the list items among its children their numbers. */
void marker_count_items(const Box *list);
/* The item's number, as it is shown. The caller frees it. */
char *marker_number(const Box *box);
/* The side of its bullet or triangle. */
float marker_symbol_size(const Box *box);
/* Includes the gap after the marker. */
float marker_width(const Box *box);
