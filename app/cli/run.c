/* loopscope run */
#include "app/cli/commands.h"

#include "app/terminal/echo.h"
#include "engine/trace/trace.h"

#include <stdio.h>

int run_command(const Options *options) {
    Echo *echo = echo_new(ECHO_EVERYTHING);
    PageOptions page = options_page(options, options_target(options, 0));
    page.every_line = true;
    page.without_trace = !options->trace_file && !page.target->is_trace;
    page.observer = echo_sink(echo);
    g_autoptr(Trace) trace = NULL;
    int status = command_run_page(options, &page, &trace);
    echo_free(echo);
    if (trace && trace_info(trace)->run.is_profile)
        fputs("loopscope: a saved profile has no console. Try measure or explain.\n", stderr);
    return status;
}
