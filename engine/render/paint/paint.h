/* Turns what is shown into display items. */
#pragma once

#include "engine/render/paint/stacking.h"

/* `selectors` remembers what DISPLAY_CONTROL items say of their elements. */
void paint_page(const DomDocument *document, Rect viewport, const GArray *shown,
                const GByteArray *layers, GHashTable *selectors, GByteArray *list);
