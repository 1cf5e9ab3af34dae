/* Chooses the mode for new code, unless the user has: steps for a script that is over in a moment,
   and live for anything else. The pages start at once in the likelier mode. Until their trials have
   spoken they print nothing, and a live one shows only its first instant. */
#include "app/window/window.h"

#include "app/scene/listing.h"
#include "app/terminal/echo.h"

/* Most live pages show what they are by their first frame, and so need no trial. Nor is one started
   while the page is busy, since the two would compete for the processor. */
#define FIRST_FRAME_WAIT (100 * MILLISECOND)
#define LONGEST_START (3 * SECOND)
enum { NAP_MICROSECONDS = 1000 };

static bool is_script(const Target *target) {
    return !target->is_trace && !name_is_html(target->path);
}

SceneMode opening_guess(const Window *window, Target *const targets[], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_script(targets[i]))
            return MODE_LIVE;
    return window->options->inputs->len ? MODE_LIVE : MODE_STEP;
}

static bool is_trial_due(const Window *window, const RunSigns *signs, const Trace *trace) {
    return window->scene.mode == MODE_STEP || signs->has_frame || trace_end(trace) ||
           trace_now(trace) >= (signs->depth ? BRIEF_RUN : FIRST_FRAME_WAIT);
}

static Brevity try_page(Window *window, OpenPage *page) {
    Trace *trace = page_process_trace(page->process);
    if (page->target->is_trace)
        return trace_is_brief(trace) ? BREVITY_BRIEF : BREVITY_LIVE;
    run_signs_update(&page->signs, trace);
    if (run_signs_say_live(&page->signs))
        return BREVITY_LIVE;
    if (!page->trial && is_trial_due(window, &page->signs, trace)) {
        PageOptions run = window_page_options(window, page);
        page->trial = trial_start(&run);
    }
    bool has_news = false;
    Brevity brevity = page->trial ? trial_poll(page->trial, &has_news) : BREVITY_UNKNOWN;
    if (has_news)
        window_wake(window);
    if (!page->trial)
        window_redraw_in(window, FIRST_FRAME_WAIT);
    return brevity;
}

void opening_settle(Window *window, SceneMode mode) {
    Scene *scene = &window->scene;
    bool was_right = mode == scene->mode;
    window->is_choosing_mode = false;
    for (size_t i = 0; i < scene->pane_count; i++) {
        g_clear_pointer(&window->pages[i].trial, trial_free);
        if (was_right)
            echo_release(window->pages[i].echo);
        else /* so that the next run takes over all that this one has said */
            page_process_stop(window->pages[i].process);
    }
    window_wake(window);
    window_redraw(window);
    if (was_right)
        return;
    scene->mode = mode;
    scene->prediction = (Prediction){0};
    for (size_t i = 0; i < scene->pane_count; i++)
        window_repeat_run(window, (int)i);
}

void opening_update(Window *window) {
    Scene *scene = &window->scene;
    size_t brief = 0;
    for (size_t i = 0; i < scene->pane_count && window->is_choosing_mode; i++) {
        Brevity brevity = try_page(window, &window->pages[i]);
        brief += brevity == BREVITY_BRIEF;
        if (brevity == BREVITY_LIVE || brief == scene->pane_count)
            opening_settle(window, brevity == BREVITY_LIVE ? MODE_LIVE : MODE_STEP);
    }
    for (size_t i = 0; i < scene->pane_count; i++)
        if (scene->mode == MODE_LIVE && echo_is_held(window->pages[i].echo))
            scene->panes[i].time = 0;
}

static bool is_starting(OpenPage *page) {
    const Trace *trace = page_process_trace(page->process);
    RunSigns *signs = &page->signs;
    run_signs_update(signs, trace);
    /* Node has no load event: its script is its first job. */
    bool has_run = page->target->host == HOST_NODE ? signs->jobs && !signs->depth
                                                   : trace_loaded(trace) != NEVER;
    return !has_run && !trace_end(trace) && !run_signs_say_live(signs) &&
           monotonic_time() < page->replay_began + LONGEST_START;
}

void opening_await_scripts(Window *window) {
    for (size_t i = 0; i < window->scene.pane_count && !window->is_mode_fixed; i++) {
        OpenPage *page = &window->pages[i];
        while (is_script(page->target) && is_starting(page))
            if (!page_process_poll(page->process))
                g_usleep(NAP_MICROSECONDS);
    }
}
