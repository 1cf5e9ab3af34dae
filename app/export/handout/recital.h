/* One page of a handout, on its way from a target to JSON. It runs with its lines traced, for the
   steps. Tracing changes how long code takes, so if it is to be played it runs again without. */
#pragma once

#include "app/export/handout/parts.h"
#include "app/gfx/surface.h"
#include "app/page/page_process.h"

typedef struct Recital Recital;
typedef enum { RECITAL_WORKING, RECITAL_WAITING, RECITAL_DONE, RECITAL_FAILED } RecitalProgress;

/* Copies `page`. If it has pictures and there is no GL context, it opens `*surface`. */
Recital *recital_new(const PageOptions *page, bool prints_problems, Surface **surface);
void recital_free(Recital *recital);

/* Does one small piece of the work. With `must_play`, even a brief run gets a playback. */
RecitalProgress recital_advance(Recital *recital, bool must_play, GError **error);
double recital_share_done(const Recital *recital);

const Target *recital_target(const Recital *recital);
/* These are for one that is done, and borrowed. player/handout.d.ts describes the JSON, as Run. */
json_t *recital_json(const Recital *recital);
const Trace *recital_trace(const Recital *recital);
int recital_status(const Recital *recital);
/* Whether it paints or freezes. */
bool recital_is_worth_watching(const Recital *recital);
