/* What the user asked for. app/cli fills it in, by the rows of option_table.c. */
#pragma once

#include "app/page/page_process.h"
#include "engine/base/geometry.h"

#define UNATTENDED_RUN_LIMIT (30 * SECOND)

typedef struct Command Command;

enum { HOST_BY_EXTENSION = -1, HOST_BOTH = HOST_CHROMIUM + 1, HOST_BOTH_BROWSERS };
typedef enum { NODE_NOT_CHOSEN = -1, NODE_CHOICE_24, NODE_CHOICE_20, NODE_CHOICE_BOTH } NodeChoice;
typedef enum { THEME_DARK, THEME_LIGHT } ThemeChoice;

typedef struct {
    int width, height;
} PixelSize;

/* A number that was not given is -1 where that is noted, and otherwise 0 or its default. */
typedef struct {
    const Command *command; /* NULL only for a --help or --version that names none */
    GPtrArray *targets;     /* of Target, read already and with --host and --node applied */
    bool help, version, error_dialog;
    const char *language;      /* as --lang gave it, or NULL */
    bool interactive, bounded; /* as the command is */

    int host;       /* HostKind, or one of the three above */
    int node;       /* NodeChoice */
    GArray *inputs; /* of ScriptedInput: clicks, keys, scrolls and requests */
    Nanos run_for;
    int clock; /* ClockKind; the command's own by default */
    bool asks_real_clock;
    double hz;
    PixelSize viewport;
    const char *trace_file;
    bool shows_pictures; /* the run is to be watched or saved */
    int max_memory_mb;
    const char *allowed_hosts; /* a list as in network/address.h */
    bool steps_into_packages;
    const char *root;
    double cpu_slowdown;

    bool json;
    const char *csv_file, *plot_file;
    bool window;
    int max_dropped;  /* -1 */
    Nanos max_freeze; /* -1 */
    Nanos max_input;  /* -1 */
    Nanos from;
    int runs; /* 1 by default */

    const char *output_file, *vtt_file, *audio_file;
    const char *storyboard_file; /* which takes the place of the targets */
    bool all;
    const Lesson *whole_lesson; /* if the targets stand for a lesson that was named alone */
    PixelSize size;
    int fps;
    unsigned view; /* PanelSet */
    const char *title;
    int theme; /* ThemeChoice */
    bool has_theme;
    bool hides_lesson_captions;
    double speed; /* 1 by default */
    bool steps;
    Nanos at;         /* -1 */
    GArray *captions; /* of Caption: the user's own */
} Options;

static inline Target *options_target(const Options *options, size_t index) {
    return g_ptr_array_index(options->targets, index);
}

/* Zero unless --viewport was given. */
static inline Size options_viewport(const Options *options) {
    return (Size){(float)options->viewport.width, (float)options->viewport.height};
}

/* How this command line runs `target`. For `open` the page is interactive. For other commands a
   lesson brings its clicks and duration, and a bounded command ends at 30 s. run.hz is 0
   unless --hz or the lesson asks for a rate. The result borrows from both arguments; set run.vsync,
   run.trace_lines, the size and the callbacks as needed. */
PageOptions options_page(const Options *options, const Target *target);
/* Whether each script is run twice or more, under one name. */
bool options_make_twins(const Options *options);
/* What tells a twin from the other: "Node 24". */
const char *options_host_words(const Options *options, const Target *twin);
/* For a target that is opened later. It gets --root if it lies there, and the version of --node. */
void options_adopt(const Options *options, Target *target);
