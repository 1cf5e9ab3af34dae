/* What pointing at something shows, on top of everything. A tip takes no click and no focus, so it
   may share its place with a control. Of several under the pointer, the last one counts. */
#pragma once

#include "app/views/panels/glossary.h"
#include "app/views/panels/ui.h"

/* These return whether the visible part of `rect` is pointed at. They copy their texts. */
bool add_tip(Ui *ui, Rect rect, Tip tip);
/* The glossary's explanation. TERM_NONE has none. */
bool add_term(Ui *ui, Rect rect, Term term);
bool add_definition(Ui *ui, Rect rect, const Definition *definition);

/* As draw_label, but if the text is cut, pointing at it shows the whole. */
float draw_label_with_tip(Ui *ui, Rect area, const Text *text);

/* Draws the tip that is pointed at, if there is one. */
void tip_view(Ui *ui, Rect area);
