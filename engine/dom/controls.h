/* What <select> and <input type=range> hold. An option is selected while it has DOM_CHECKED. */
#pragma once

#include "engine/dom/node.h"

/* The <select> that an <option> or <optgroup> belongs to, or NULL. */
DomNode *dom_select_of(const DomNode *node);
/* The option after `option`, or the first if that is NULL. NULL at the end. */
DomNode *dom_next_option(const DomNode *select, const DomNode *option);
/* The first, or NULL. */
DomNode *dom_selected_option(const DomNode *select);
/* The rows of a list box, or 0 for a drop-down, whose list shows while it has DOM_OPEN. */
unsigned dom_select_rows(const DomNode *select);
/* What it shows: its label, or its text with white space collapsed. The caller frees it. */
char *dom_option_label(const DomNode *option);
/* Also deselects the others, where only one can be selected. */
void dom_select_option(DomNode *option, bool selected);
/* Makes sure that a drop-down has one option selected, and a plain list box at most one.
   `newcomer` wins: an option or a group that has just been inserted or selected, or NULL. */
void dom_settle_select(DomNode *select, const DomNode *newcomer);

/* The thumb's width in pixels. Its centre stays half of this from each end of the content box. */
enum { DOM_RANGE_THUMB = 16 };

typedef struct {
    double min, max;
    double step; /* 0 for "any" */
    double value;
} DomRange;

/* The value is within the limits, and on a step. */
DomRange dom_range(const DomNode *input);
