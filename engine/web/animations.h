/* Joins a document's animations to the loop's render step and to js/dom/animation.js. */
#pragma once

#include "engine/render/animation/timeline.h"
#include "engine/web/document.h"
#include "engine/web/render_parts.h"

typedef struct {
    RenderParts *parts;
    WebDocument *document;
    AnimationTimeline *timeline;
} Animations;

void animations_start(Animations *animations, RenderParts *parts, WebDocument *document);
/* These three are in the order of a render step. */
void animations_update(Animations *animations);
void animations_before_paint(Animations *animations);
void animations_after_paint(Animations *animations);

void define_animation_natives(Animations *animations);
