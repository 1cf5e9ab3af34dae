/* Which animations the compositor can run, and what a commit carries of them. */
#pragma once

#include "engine/record/motion.h"
#include "engine/render/layout/box.h"

/* NULL unless one of its animations is playing. The origin is measured from the corner of its
   border box. The caller frees the result. */
Motion *box_motion(const Box *box);
/* Whether its opacity or a transform is animated, which makes it a stacking context. */
bool box_animation_stacks(const Box *box);
/* Adds to a set each Box that the compositor moves, and every Box that such a one is in. However
   far out of sight these are, they may show something before the next commit. */
void find_moving_boxes(const DomDocument *document, GHashTable *boxes);
