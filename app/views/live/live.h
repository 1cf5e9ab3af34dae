/* The live view, below the toolbar. */
#pragma once

#include "app/views/panels/panels.h"

void live_view(Ui *ui, Rect view);
/* The room that live_view gives to a page's picture. */
Size live_page_size(const Scene *scene, Rect area);
