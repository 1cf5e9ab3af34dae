/* Where animations meet the cascade. restyle.c calls these for elements and generated nodes. */
#pragma once

#include "engine/render/animation/animation.h"

typedef struct {
    DomNode *node;
    Style *style;        /* what the cascade now gives it; NULL if that has not changed */
    const Style *parent; /* or NULL */
    bool is_displayed;
    const RuleSet *rules;
} Restyled;

/* Whether time or a script has changed what its animations show. */
bool animated_style_is_stale(const AnimationTimeline *timeline, DomNode *node);
/* Starts and cancels what the change asks for, and returns the style with the animated values,
   which the caller owns. The node's Box, if it has one, is still as it was. */
Style *animated_style(AnimationTimeline *timeline, const Restyled *restyled);
/* For a target that is losing its Box. */
void animated_style_forget(AnimationTimeline *timeline, AnimationTarget target);
