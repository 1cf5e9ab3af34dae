/* A change of look costs a software driver as much as a thousand pixels. Pieces that do not overlap
   can be drawn in any order, so this brings those of one look together. */
#pragma once

#include "app/gfx/damage.h"

/* Reorders `pieces`, which are back to front. They still draw the same picture. */
void sort_into_batches(const DrawList *list, GArray *pieces);
