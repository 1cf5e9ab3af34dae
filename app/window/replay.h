/* What a user did to a live page, and how it becomes the script of a traced run. */
#pragma once

#include "app/page/page_process.h"
#include "engine/base/geometry.h"

/* A busy page spends steps while the user waits, and has only so many. */
#define REPLAY_LONGEST_PAUSE (3 * SECOND)
enum { REPLAY_BUSY_CALLBACKS = 600 };

typedef struct {
    GArray *inputs;  /* of ScriptedInput, in order */
    GArray *answers; /* of ScriptedAnswer */
    Size viewport;   /* at the run's start, so that clicks land where they did */
} Replay;

Replay replay_new(Size viewport);
void replay_clear(Replay *replay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)

/* NULL is Cancel. */
void replay_add_answer(Replay *replay, const char *answer);
/* A click at a point of the page takes the place of every input that is later than `time`. */
void replay_click_instead(Replay *replay, Nanos time, Point at);

/* Fills an empty `script` with what was `done` to the run that `trace` is of. From a live run it
   takes no input unless the user clicked or typed, and mouse moves only if a listener heard one;
   and it cuts each pause in which that many callbacks ran to the longest. */
void replay_inherit(Replay *script, const Replay *done, Trace *trace);

/* Makes `run` a traced one that plays `script`, which it borrows. A script with no input first
   takes the run's own clicks, or else its lesson's. */
void replay_prepare(Replay *script, PageOptions *run);
