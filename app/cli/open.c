#include "app/cli/commands.h"
#include "app/page/interrupt.h"
#include "app/terminal/echo.h"
#include "app/window/run.h"
#include "engine/trace/trace.h"

#include <stdio.h>

/* The user works in the browser first, and the window gets the trace of that. */
static bool let_user_browse(const Options *options, GError **error) {
    for (size_t i = 0; i < options->targets->len && !interrupt_pending(); i++) {
        Target *target = options_target(options, i);
        if (!target_runs_in_chromium(target))
            continue;
        if (!options->run_for)
            fputs("loopscope: use the page in Chromium, and close it to see the run.\n", stderr);
        Echo *echo = echo_new(ECHO_EVERYTHING);
        PageOptions page = options_page(options, target);
        page.observer = echo_sink(echo);
        target->is_trace = page_run_to_end(&page, &target->trace, error) >= 0;
        echo_free(echo);
        if (!target->is_trace ||
            (interrupt_pending() && !command_save_trace(options, i, target->trace, error)))
            return false;
    }
    return !interrupt_pending();
}

int open_command(const Options *options) {
    g_autoptr(GError) error = NULL;
    WindowResult result = {0};
    /* Ctrl+C closes the window as its own button does, so that drafts and --trace are saved. */
    interrupt_hold();
    int status = let_user_browse(options, &error)
                     ? window_run(options, 0, options->targets->len, &result, &error)
                     : EXIT_DONE;
    for (size_t i = 0; i < G_N_ELEMENTS(result.traces); i++) {
        if (result.traces[i] && !error)
            command_save_trace(options, i, result.traces[i], &error);
        trace_unref(result.traces[i]);
    }
    if (error)
        status = command_fail(error);
    interrupt_release();
    return status;
}
