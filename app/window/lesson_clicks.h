/* The clicks of a run, as a lesson's script names them. */
#pragma once

#include "engine/trace/trace.h"

#include <jansson.h>

/* A new list, for "clicks" in lesson.json. A click of the mouse is in it only if it was on one of
   the picture's controls, since nothing else has a selector. */
json_t *lesson_clicks_from_trace(Trace *trace);
