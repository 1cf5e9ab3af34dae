#include "app/cli/commands.h"
#include "app/page/interrupt.h"
#include "app/window/run.h"
#include "engine/trace/trace.h"

int open_command(const Options *options) {
    g_autoptr(GError) error = NULL;
    WindowResult result;
    /* Ctrl+C closes the window as its own button does, so that drafts and --trace are saved. */
    interrupt_hold();
    int status = window_run(options, 0, options->targets->len, &result, &error);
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
