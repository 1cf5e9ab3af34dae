/* Joins the parts of the render step to js/render_parts.js. A part that nothing has asked for costs
   no call into JavaScript. */
#pragma once

#include "engine/web/scope.h"

typedef struct {
    Scope *scope;
    bool is_watched[JOB_KIND_COUNT], is_due[JOB_KIND_COUNT];
    JobKind reached; /* the running render step is past the parts before this one */
} RenderParts;

void render_parts_start(RenderParts *parts, Scope *scope);
bool render_part_is_due(RenderParts *parts, JobKind part);
void render_part_run(RenderParts *parts, JobKind part);
