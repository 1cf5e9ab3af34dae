#include "app/window/run.h"

#include "app/terminal/exit_status.h"
#include "app/window/window.h"

static int collect(Window *window, WindowResult *result) {
    int status = EXIT_DONE;
    *result =
        (WindowResult){.presented = window->pacer.presented, .missed = window->pacer.log.missed};
    for (size_t i = 0; i < window->scene.pane_count; i++) {
        int own_status = window_finish_page(&window->pages[i]);
        status = MAX(status, own_status);
        result->traces[i] = trace_ref(page_process_trace(window->pages[i].process));
    }
    return status;
}

int window_run(const Options *options, size_t first, size_t count, WindowResult *result,
               GError **error) {
    *result = (WindowResult){0};
    Window *window = window_new(options, error);
    if (!window)
        return -1;
    Target *targets[MAX_PANES];
    for (size_t i = 0; i < count; i++)
        targets[i] = target_copy(options_target(options, first + i));
    int status = -1;
    if (count == 0 || window_try_targets(window, targets, count, error)) {
        window_loop(window);
        opening_await_scripts(window);
        status = collect(window, result);
    }
    window_free(window);
    return status;
}
