/* The commands. Parsing, --help, the manual page and completion all come from this table. */
#pragma once

#include "app/cli/parse.h"
#include "app/terminal/exit_status.h"

struct Command {
    const char *name;
    const char *operands; /* "TARGET [TARGET]" */
    const char *summary;
    const char *examples; /* pairs of lines: a command, then what it does */
    size_t min_targets, max_targets;
    ClockKind clock;  /* by default */
    bool interactive; /* a user is at the window */
    bool bounded;     /* without --for, a page ends at UNATTENDED_RUN_LIMIT at the latest */
    /* Returns the exit status. */
    int (*run)(const Options *options);
};

/* The first is the default. Ends with a row whose name is NULL. */
extern const Command commands[];
const Command *command_find(const char *name);

int open_command(const Options *options);
int run_command(const Options *options);
int list_command(const Options *options);
int explain_command(const Options *options);
int measure_command(const Options *options);
int record_command(const Options *options);
int export_command(const Options *options);

/* What commands share. */

/* Shows an error on stderr, or in a dialog if a launcher started the app. Returns EXIT_USAGE. */
int command_fail(const GError *error);

/* Runs `page`, made by options_page, to its end, or reads its saved trace. It says on stderr if the
   30 s bound cut the run short, and saves --trace. Returns the exit status; `*trace` is the
   caller's, or NULL after an error, which has been shown. */
int command_run_page(const Options *options, const PageOptions *page, Trace **trace);

/* Says on stderr if the 30 s bound ended this run. Accepts a NULL trace. */
void command_say_if_cut_short(const Options *options, const PageOptions *page, const Trace *trace);
/* On stderr. command_save_trace calls it for a trace that it saves. */
void command_say_if_pictures_dropped(const Trace *trace);

/* Writes --trace FILE, if it was given. Targets after the first get FILE-2.json and so on. */
bool command_save_trace(const Options *options, size_t index, const Trace *trace, GError **error);
