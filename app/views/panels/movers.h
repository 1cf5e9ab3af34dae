/* What still moves on a frozen page, what has stopped, and why. */
#pragma once

#include "app/views/panels/ui.h"

/* Fills `area` with up to two lines, or if it `leaves_a_line`, cuts one off its bottom. Returns
   false, and draws nothing, unless the page is frozen and has something of the kind. */
bool movers_view(Ui *ui, Rect *area, int pane, bool leaves_a_line);
