/* Items of the transition-* and animation-* lists. Take one with css_item(style_list(…), i). Times
   are read by css_take_milliseconds, and names are a token's `text`. */
#pragma once

#include "engine/base/timing.h"
#include "engine/dom/css_tokens.h"

bool css_take_easing(CssSpan *span, Easing *easing);
/* `infinite` is INFINITY. */
bool css_take_iterations(CssSpan *span, double *iterations);
bool css_take_play_direction(CssSpan *span, PlayDirection *direction);
bool css_take_fill_mode(CssSpan *span, FillMode *fill);
bool css_take_play_state(CssSpan *span, bool *is_paused);
