/* Turns what a user did to a live page into a script for its traced run. */
#pragma once

#include "app/page/page_process.h"

/* A busy page spends steps while the user waits, and has only so many. */
#define REPLAY_LONGEST_PAUSE (3 * SECOND)
enum { REPLAY_BUSY_CALLBACKS = 600 };

/* `done` is an array of ScriptedInput that were sent to the run which `live` is the trace of.
   Returns a new one: empty unless the user clicked or typed, without the mouse moves if no listener
   heard one, and with each pause in which that many callbacks ran cut to the longest. */
GArray *replay_script(const GArray *done, Trace *live);

/* Makes `run` a traced one that plays `script`, which it borrows. With an empty script it keeps its
   own clicks, or else takes its lesson's. */
void replay_prepare(PageOptions *run, const GArray *script);
