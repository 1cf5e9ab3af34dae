/* Runs one page: a script or document, in either host, writing its trace as it goes. */
#pragma once

#include "engine/trace/input.h"
#include "engine/trace/record.h"
#include "engine/trace/run_info.h"

typedef struct {
    Nanos time; /* after load */
    InputEvent event;
} ScriptedInput;

/* Everything here is borrowed, and must outlive the engine. Zero means the default. */
typedef struct {
    RunInfo run;
    const char *path;   /* absolute; its extension says what `text` is, and it need not exist */
    const char *text;   /* as host/source_text.h returns it */
    const char *folder; /* the page reads inside it alone; by default that of `path` */
    RecordSink sink;
    const ScriptedInput *inputs;
    size_t input_count;
    Nanos run_for;       /* by default, no limit */
    float width, height; /* the viewport: 800 by 600 */
    bool interactive;    /* a user is there: a browser page stays open, and dialogs wait */
    bool every_line;     /* send the console lines of a flood too, as CONSOLE_OVERFLOW */
} EngineOptions;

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
/* A rendering opportunity, unless the run is on VSYNC_GRID. */
void engine_offer_frame(Engine *engine, Nanos vsync);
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
