/* What a window does for its loop in each part of a render step. */
#pragma once

#include "engine/web/animations.h"
#include "engine/web/canvas/canvases.h"
#include "engine/web/input.h"
#include "engine/web/render_parts.h"

typedef struct {
    Scope *scope;
    Inputs *inputs;
    WebDocument *document;
    RenderParts parts;
    Animations animations;
    Canvases canvases;
} RenderStep;

BrowserLoopOptions render_step_loop_options(RenderStep *step, bool vsyncs_are_offered);

/* For each new VM, before its scripts. It is ready once it has a document too. */
void render_step_start(RenderStep *step, Scope *scope, Inputs *inputs);
void render_step_set_document(RenderStep *step, WebDocument *document);
