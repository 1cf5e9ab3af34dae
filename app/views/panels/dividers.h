/* The handles by which a user arranges the panels. */
#pragma once

#include "app/views/panels/ui.h"

/* Cuts a panel off `rest` as arrangement_cut does, and then the gap, which can be dragged. */
Rect cut_at_divider(Ui *ui, Divider divider, Rect *rest, float usual);
/* The gap alone, after a panel that has its share of `whole`. */
void cut_divider(Ui *ui, Divider divider, Rect *rest, Rect whole);
/* Until draw_pop, a panel that fills the window is drawn this many times as large, and a stacked
   one as nearly so as its room allows. Returns `card` in the new units. */
Rect push_magnified(Ui *ui, Rect card, float factor);
/* After a panel's contents. Notes where it is, and adds the button that gives it the whole window,
   or takes that back. */
void finish_panel(Ui *ui, Rect card, PanelKind panel, int pane);
