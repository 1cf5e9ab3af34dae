#include "app/tests/stepped_run.h"

#include "engine/trace/file/trace_file.h"

Outline *outline_of_saved(const char *path) {
    g_autoptr(Trace) trace = trace_load(path, "run.json", NULL, NULL);
    assert_non_null(trace);
    return outline_new(trace);
}

Outline *outline_of(const char *target) {
    const char *saved = scratch_path("run.json");
    g_autoptr(Program) run = loopscope("explain", target, "--trace", saved);
    /* 1 is for an uncaught error. */
    assert_in_range(run->status, 0, 1);
    return outline_of_saved(saved);
}

Scene scene_of(const Outline *outline, int width, int height) {
    return (Scene){width,
                   height,
                   .mode = MODE_STEP,
                   .panes[0].trace = outline->trace,
                   .pane_count = 1,
                   .has_controls = true};
}
