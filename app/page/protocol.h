/* What passes between the app and a page's process, apart from records. Both sides are the same
   executable, so structs travel as they are. */
#pragma once

#include "engine/engine.h"

#include <limits.h>
#include <stdatomic.h>

/* The only argument of a page's process. */
#define PAGE_ARGUMENT "--internal-page"

/* The descriptors that it starts with. */
enum {
    PAGE_FD_LAUNCH = 3,
    PAGE_FD_RING,
    PAGE_FD_DOORBELL,
    PAGE_FD_CONTROL,
    PAGE_FD_DOOR,
    PAGE_FD_TRAFFIC,
    PAGE_FD_END
};

/* Why the watchdog ended the process. */
typedef enum { VERDICT_NONE, VERDICT_TIME, VERDICT_MEMORY } Verdict;

/* Shared memory. The app fills it in before the start; the page writes the atomic fields. */
typedef struct {
    RunInfo run;
    Nanos run_for;
    float width, height;
    int max_memory_mb;
    bool is_unsaved, interactive, every_line;

    _Atomic Nanos started; /* CLOCK_MONOTONIC at the page's time 0; 0 until then */
    _Atomic Nanos now;     /* the page's clock, as the watchdog last read it */
    _Atomic int verdict;
    _Atomic uint8_t has_wanted_root;
    char wanted_root[PATH_MAX]; /* the first that would have given it a file */
    char files_read[16384];     /* paths, each between line ends, for as long as there is room */

    size_t input_count, answer_count;
    ScriptedInput inputs[]; /* then the answers, and as strings path, text, root and query */
} Launch;

static inline ScriptedAnswer *launch_answers(Launch *launch) {
    return (ScriptedAnswer *)&launch->inputs[launch->input_count];
}

static inline char *launch_path(Launch *launch) {
    return (char *)&launch_answers(launch)[launch->answer_count];
}

typedef enum { CONTROL_VSYNC, CONTROL_INPUT, CONTROL_ANSWER, CONTROL_CANCEL } ControlType;

/* One packet on the control socket. It ends with the last field that its type uses. */
typedef struct {
    ControlType type;
    Nanos time;
    double hz;
    JobId id;
    InputEvent event;
    char answer[16384];
} ControlMessage;
