/* Boxes whose content is a picture (<img>, <canvas> and <svg>), and the aspect ratio of any box.
   Sizes that come from a ratio are of the border box, and NAN if there is no ratio. */
#pragma once

#include "engine/render/layout/box.h"

/* False for a broken <img> with an `alt`, which user_agent.css shows as its ::before. */
bool replaced_is(const DomNode *element);
/* Of its content box, where its style gives none. */
Extent replaced_size(const Box *box);
/* An SVG with a viewBox and no size, which takes the width that there is. */
bool replaced_has_only_ratio(const Box *box);

float ratio_height(const Box *box, float width);
/* The width that the box's ratio gives, once `height` is held to its limits. */
float ratio_width_for(const Box *box, float height);
/* For its `height`, if that is definite. */
float ratio_width(const Box *box, float container_height);
/* What its min- and max-height allow. */
Widths ratio_width_limits(const Box *box, float container_height);
