/* The playback of a run at its own speed: what the live view would show at each frame, and its
 * timeline. */
#pragma once

#include "app/export/handout/parts.h"
#include "app/page/page_process.h"

typedef struct Reel Reel;

/* `page` is what was run. */
Nanos reel_length(const Trace *trace, const PageOptions *page);
Reel *reel_new(Studio studio, const PageOptions *page, GError **error);
void reel_free(Reel *reel); /* Accepts NULL. */

/* Takes one frame. Returns whether there are more. */
bool reel_advance(Reel *reel);
bool reel_lacks_pictures(const Reel *reel);
/* A new object. */
json_t *reel_to_json(Reel *reel);

/* lane_bars.c */

/* The timeline of the ui's first pane, from 0 to `length`. A new array. */
json_t *lanes_to_json(Ui *ui, Nanos length);
