/* A step as `explain --json` prints it. docs/explain.md lists the keys. */
#pragma once

#include "engine/base/json_fields.h"
#include "engine/explain/steps.h"

/* `moment` is room to work in. */
json_t *step_to_json(const Trace *trace, const Steps *steps, size_t index, Moment *moment);
/* Without its final newline. `*partial` says whether a raw write lacked one. The caller frees it.
 */
char *step_output_text(const TraceEntry *output, bool *partial);
