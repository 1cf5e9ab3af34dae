/* What the user asked for. app/cli fills it in, by the rows of option_table.c. */
#pragma once

#include "app/page/page_process.h"

#define UNATTENDED_RUN_LIMIT (30 * SECOND)

typedef struct Command Command;

enum { HOST_BY_EXTENSION = -1, HOST_BOTH = HOST_NODE + 1 };
typedef enum { RECORD_VIEW_ALL, RECORD_VIEW_PAGE } RecordView;

typedef struct {
    int width, height;
} PixelSize;

/* A number that was not given is -1 where that is noted, and otherwise 0 or its default. */
typedef struct {
    const Command *command; /* NULL only for a --help or --version that names none */
    GPtrArray *targets;     /* of Target, read already and with --host applied */
    bool help, version, error_dialog;
    bool interactive, bounded; /* as the command is */

    int host;       /* HostKind, HOST_BOTH or HOST_BY_EXTENSION */
    GArray *clicks; /* of ScriptedInput */
    Nanos run_for;
    int clock; /* ClockKind; the command's own by default */
    double hz;
    const char *trace_file;
    int max_memory_mb;

    bool json;
    const char *csv_file, *plot_file;
    bool window;
    int max_dropped;  /* -1 */
    Nanos max_freeze; /* -1 */

    const char *output_file;
    PixelSize size;
    int fps;
    int view;     /* RecordView */
    double speed; /* 1 by default */
    bool steps;
    Nanos at;         /* -1 */
    GArray *captions; /* of Caption: the user's own */
} Options;

static inline Target *options_target(const Options *options, size_t index) {
    return g_ptr_array_index(options->targets, index);
}

/* How this command line runs `target`. For `open` the page is interactive. For other commands a
   lesson brings its clicks and duration, and a bounded command ends at 30 s. run.hz is 0
   unless --hz or the lesson asks for a rate. The result borrows from both arguments; set run.vsync,
   run.trace_lines, the size and the callbacks as needed. */
PageOptions options_page(const Options *options, const Target *target);
