/* Values between two computed values: https://www.w3.org/TR/css-values-4/#combining-values */
#pragma once

#include "engine/render/css/style.h"

bool property_is_animatable(Property property);

/* `share` is that of `to`, and `style` may be either of the two. False if the values have nothing
   between them, in which case it takes the nearer. */
bool style_mix(Style *style, Property property, const Style *from, const Style *to, double share);
