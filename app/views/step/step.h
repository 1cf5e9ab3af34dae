/* The step view, below the toolbar. */
#pragma once

#include "app/views/panels/panels.h"

void step_view(Ui *ui, Rect area);
