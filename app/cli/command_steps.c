/* The steps that several commands take. */
#include "app/cli/commands.h"

#include "app/cli/outputs.h"
#include "app/desktop/error_dialog.h"
#include "app/page/interrupt.h"
#include "app/terminal/phrase.h"
#include "app/terminal/terminal.h"
#include "engine/trace/bitmaps.h"
#include "engine/trace/file/trace_file.h"

int command_fail(const GError *error) {
    g_autofree char *message = terminal_safe_lines(error->message);
    fflush(stdout);
    fprintf(stderr, "loopscope: %s\n", message);
    error_dialog_show(message);
    return EXIT_USAGE;
}

void command_say_if_cut_short(const Options *options, const PageOptions *page, const Trace *trace) {
    const TraceEnd *end = trace && !page->target->is_trace ? trace_end(trace) : NULL;
    if (!end || end->reason != END_TIME || options->run_for ||
        page->run_for != UNATTENDED_RUN_LIMIT)
        return;
    g_autofree char *name = terminal_safe(page->target->name);
    phrase_say(_("%s was still running after %d s, and was ended there. --for MS "
                 "sets another time."),
               name, (int)(UNATTENDED_RUN_LIMIT / SECOND));
}

void command_say_if_pictures_dropped(const Trace *trace) {
    DroppedBitmaps dropped = trace_dropped_bitmaps(trace);
    if (!dropped.count)
        return;
    g_autofree char *name = terminal_safe(trace_info(trace)->target);
    g_autofree char *sentence = dropped_bitmaps_sentence(dropped);
    fprintf(stderr, "loopscope: %s: %s\n", name, sentence);
}

bool command_save_trace(const Options *options, size_t index, const Trace *trace, GError **error) {
    if (!options->trace_file)
        return true;
    command_say_if_pictures_dropped(trace);
    g_autofree char *path = outputs_trace_path(options, index);
    return trace_save(trace, path, error);
}

int command_run_page(const Options *options, const PageOptions *page, Trace **trace) {
    /* Ctrl+C is how an endless page ends, so it takes effect only once the trace is safe, and
       Chromium has gone. */
    bool holds = options->trace_file || target_runs_in_chromium(page->target);
    if (holds)
        interrupt_hold();
    g_autoptr(GError) error = NULL;
    unsigned index = 0;
    g_ptr_array_find(options->targets, page->target, &index);
    int status = page_run_to_end(page, trace, &error);
    if (status < 0 || !command_save_trace(options, index, *trace, &error)) {
        g_clear_pointer(trace, trace_unref);
        status = command_fail(error);
    }
    command_say_if_cut_short(options, page, *trace);
    if (holds)
        interrupt_release();
    return status;
}
