/* The items of `box-shadow` and `text-shadow`. */
#pragma once

#include "engine/record/display_list.h"
#include "engine/render/css/quantity.h"

typedef struct {
    DisplayShadow shape;
    Color color;
} CssShadow;

/* `current` is what `currentcolor` means. False for `none`. */
bool css_read_shadow(CssSpan item, Color current, CssShadow *shadow);
/* As getComputedStyle has it. That of a box has a spread. */
void css_append_shadow(GString *out, const CssShadow *shadow, bool of_box);
