/* Runs one page: a script or document, in either host, writing its trace as it goes. */
#pragma once

#include "engine/host/options.h"

typedef struct Engine Engine;

/* These three belong to one thread, whose stack is at least 4 MB. */
Engine *engine_new(const EngineOptions *options);
/* Writes RECORD_START, runs the page to its end, writes RECORD_EXIT and returns the exit status. */
int engine_run(Engine *engine);
void engine_free(Engine *engine);

/* Once, after the last engine_free. A process that leaves through _exit needs neither. */
void engine_shut_down(void);

/* The rest may be called from any thread, between engine_new and engine_free. */

/* The page's clock. */
Nanos engine_now(Engine *engine);
/* A rendering opportunity, unless the run is on VSYNC_GRID. `hz` says when to expect the next. */
void engine_offer_frame(Engine *engine, Nanos vsync, double hz);
/* `id` is that of the RECORD_QUEUED which the sender has added to the trace; 0 for continuous
   input, which has none. */
void engine_send_input(Engine *engine, JobId id, Nanos sent, const InputEvent *event);
/* Ends a dialog. NULL is Cancel. */
void engine_answer_dialog(Engine *engine, const char *answer);

#define ENGINE_PULSE_PERIOD (4 * MILLISECOND)
/* The watchdog's beat: a busy thread samples its stack, writes what it has folded, and ends if
   run_for has passed. Returns false if every thread is asleep, so that the beat may slow down. */
bool engine_pulse(Engine *engine);
/* Ends the run as soon as the script can be interrupted. Some built-ins never let it. */
void engine_stop(Engine *engine, EndReason reason, const char *message);
