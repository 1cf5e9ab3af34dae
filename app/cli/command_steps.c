/* The steps that several commands take. */
#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "app/desktop/error_dialog.h"
#include "engine/trace/trace.h"

#include <string.h>

int command_fail(const GError *error) {
    g_autofree char *message = terminal_safe_lines(error->message);
    fflush(stdout);
    fprintf(stderr, "loopscope: %s\n", message);
    error_dialog_show(message);
    return EXIT_USAGE;
}

static void say_if_cut_short(const Options *options, const PageOptions *page, const Trace *trace) {
    const TraceEnd *end = trace && !page->target->is_trace ? trace_end(trace) : NULL;
    if (!end || end->reason != END_TIME || options->run_for ||
        page->run_for != UNATTENDED_RUN_LIMIT)
        return;
    g_autofree char *name = terminal_safe(page->target->name);
    fprintf(stderr,
            "loopscope: %s was still running after %d s, and was ended there. --for MS "
            "sets another time.\n",
            name, (int)(UNATTENDED_RUN_LIMIT / SECOND));
}

int command_run_page(const Options *options, const PageOptions *page, Trace **trace) {
    g_autoptr(GError) error = NULL;
    int status = page_run_to_end(page, trace, &error);
    if (status < 0)
        return command_fail(error);
    say_if_cut_short(options, page, *trace);
    return status;
}
