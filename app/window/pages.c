/* Starts the pages, moves their news into the scene, gives them vsyncs and stops them. */
#include "app/window/parts.h"

#include "app/terminal/echo.h"

/* After the last news, one more picture lets the phases' glow go out. */
#define SETTLING_TIME (150 * MILLISECOND)

static void wake(void *window) {
    window_wake(window);
}

static void end_run(OpenPage *page) {
    metronome_free(page->metronome);
    page_process_free(page->process);
    echo_free(page->echo);
    replay_clear(&page->replay);
}

/* Fills in `page`, which borrows the target. `scene` is what it will be shown in, and `before` is
   the run that it replaces, or NULL. */
static bool start_run(Window *window, const Scene *scene, OpenPage *page, Target *target,
                      const OpenPage *before, GError **error) {
    const Options *options = window->options;
    *page = (OpenPage){
        .target = target,
        .echo = echo_new(options->interactive ? ECHO_EVERYTHING : ECHO_PROBLEMS_ONLY),
        .replay = replay_new(scene_page_viewport(scene)),
    };
    if (scene->mode == MODE_STEP && before)
        replay_inherit(&page->replay, &before->replay, page_process_trace(before->process));
    page->viewport = page->replay.viewport;
    PageOptions run = options_page(options, target);
    if (scene->mode == MODE_STEP)
        replay_prepare(&page->replay, &run);
    if (run.run.clock == CLOCK_KIND_REAL) {
        page->pace = pacer_page_pace(&window->pacer, run.run.hz);
        run.run.vsync = page->pace.vsync;
        run.run.hz = page->pace.hz;
    }
    run.width = page->viewport.width;
    run.height = page->viewport.height;
    run.observer = echo_sink(page->echo);
    run.wake = wake;
    run.wake_context = window;
    page->process = page_process_start(&run, error);
    if (!page->process) {
        end_run(page);
        return false;
    }
    page->replay_began = monotonic_time() - trace_start(page_process_trace(page->process));
    if (run.run.vsync != VSYNC_GRID && !target->is_trace)
        page->metronome = metronome_new(page->process, run.run.hz);
    return true;
}

static void show_run(Window *window, size_t index, const OpenPage *page) {
    Pane *pane = &window->scene.panes[index];
    window->pages[index] = *page;
    trace_unref(pane->trace);
    *pane = (Pane){.trace = trace_ref(page_process_trace(page->process)),
                   .variant = page->target->variant,
                   .timeline_span = pane->timeline_span,
                   .code_top = pane->code_top,
                   .editing = pane->editing,
                   .running = !page_process_ended(page->process)};
    if (window->scene.mode == MODE_STEP && (int)index == window->scene.step.pane)
        window_show_steps_of(window, (int)index);
    window_redraw(window);
}

void window_close_pages(Window *window) {
    Scene *scene = &window->scene;
    for (size_t i = 0; i < scene->pane_count; i++) {
        end_run(&window->pages[i]);
        target_free(window->pages[i].target);
        trace_unref(scene->panes[i].trace);
        window->pages[i] = (OpenPage){0};
        scene->panes[i] = (Pane){0};
    }
    scene->pane_count = 0;
    scene->lesson = NULL;
    scene->mode = MODE_GALLERY;
    scene->step.pane = 0;
    scene->prediction = (Prediction){0};
    scene->overlay = OVERLAY_NONE;
    scene->focus = (Action){0};
    window->held = (Hit){0};
    /* They point into the pages that have gone. */
    g_array_set_size(window->ui->hits, 0);
    SDL_SetWindowTitle(window->surface->window, "loopscope");
}

static void name_window(Window *window) {
    const Lesson *lesson = window->scene.lesson;
    g_autofree char *title =
        g_strconcat(lesson ? lesson->title : window->pages[0].target->name, " - loopscope", NULL);
    SDL_SetWindowTitle(window->surface->window, title);
}

/* Another variant, or other code of the user's own, opens in the mode that is on. */
static SceneMode opening_mode(const Window *window, const Lesson *lesson) {
    const Scene *scene = &window->scene;
    if (scene->pane_count && scene->lesson == lesson)
        return scene->mode;
    bool is_quiz = lesson && lesson->quiz && scene->has_controls;
    return is_quiz || window->options->steps ? MODE_STEP : MODE_LIVE;
}

bool window_try_targets(Window *window, Target *const targets[], size_t count, GError **error) {
    Scene next = window->scene;
    next.pane_count = count;
    next.lesson = targets[0]->lesson == targets[count - 1]->lesson ? targets[0]->lesson : NULL;
    next.mode = opening_mode(window, next.lesson);
    OpenPage pages[MAX_PANES];
    size_t started = 0;
    while (started < count &&
           start_run(window, &next, &pages[started], targets[started], NULL, error))
        started++;
    if (started < count) {
        for (size_t i = 0; i < started; i++)
            end_run(&pages[i]);
        for (size_t i = 0; i < count; i++)
            target_free(targets[i]);
        return false;
    }
    window_close_pages(window);
    window->scene.mode = next.mode;
    window->scene.pane_count = count;
    window->scene.lesson = next.lesson;
    for (size_t i = 0; i < count; i++)
        show_run(window, i, &pages[i]);
    name_window(window);
    return true;
}

void window_open_targets(Window *window, Target *const targets[], size_t count) {
    g_autoptr(GError) error = NULL;
    if (!window_try_targets(window, targets, count, &error))
        window_toast(window, "%s", error->message);
}

void window_restart(Window *window, int pane) {
    g_autoptr(GError) error = NULL;
    OpenPage page;
    const OpenPage *before = &window->pages[pane];
    if (!start_run(window, &window->scene, &page, before->target, before, &error)) {
        window_toast(window, "%s", error->message);
        return;
    }
    end_run(&window->pages[pane]);
    show_run(window, (size_t)pane, &page);
    name_window(window);
}

const Moment *window_moment(Window *window, int pane) {
    const Pane *shown = &window->scene.panes[pane];
    moment_at(window->moment, shown->trace, shown->time);
    return window->moment;
}

void window_send_input(Window *window, int pane, const InputEvent *event) {
    OpenPage *page = &window->pages[pane];
    if (!window->scene.panes[pane].running)
        return;
    page_process_send_input(page->process, event);
    Nanos loaded = trace_loaded(page_process_trace(page->process));
    ScriptedInput input = {MAX(page_process_now(page->process) - loaded, 0), *event};
    g_array_append_val(page->replay.inputs, input);
}

/* A saved trace plays at the speed that it ran at. Returns whether it is over. */
static bool play_saved_page(Window *window, int index) {
    Pane *pane = &window->scene.panes[index];
    Nanos elapsed = monotonic_time() - window->pages[index].replay_began;
    Nanos end = trace_now(pane->trace);
    if (window->options->run_for)
        end = MIN(end, window->options->run_for);
    if (pane->time < end)
        window_redraw(window);
    pane->time = window->scene.has_controls ? MIN(elapsed, end) : end;
    return pane->time == end;
}

static void fit_viewport(Window *window, int index) {
    OpenPage *page = &window->pages[index];
    Size size = scene_page_viewport(&window->scene);
    if (size.width == page->viewport.width && size.height == page->viewport.height)
        return;
    page->viewport = size;
    window_send_input(window, index,
                      &(InputEvent){.type = INPUT_RESIZE, .x = size.width, .y = size.height});
}

/* Returns whether the page has ended. */
static bool follow_page(Window *window, int index) {
    OpenPage *page = &window->pages[index];
    Pane *pane = &window->scene.panes[index];
    /* Read before the vsync goes out, so that every picture has a whole frame to be made in. Were
       it the other way round, a quick page would race the window and its motion would judder. */
    bool has_news = page_process_poll(page->process) || page->has_news;
    page->has_news = false;
    const Moment *moment = window->moment;
    moment_at(window->moment, pane->trace, NEVER);
    page->is_active = moment->active && !moment->end;
    pane->running = !page_process_ended(page->process);
    /* The timeline of a page that has come to rest stays on what happened last. */
    if (has_news || page->is_active)
        page->settles_at = moment->time + SETTLING_TIME;
    pane->time = moment->next_due == NEVER ? MIN(moment->time, page->settles_at) : moment->time;

    RunInfo run = trace_info(pane->trace)->run;
    if (run.host == HOST_BROWSER && moment->loaded && window->scene.mode == MODE_LIVE)
        fit_viewport(window, index);
    /* They go on a little after the last frame, since only the next vsync settles one. */
    Nanos two_periods = grid_time(2, run.hz);
    window_pace_page(window, page, pane->running && moment->time < page->settles_at + two_periods);
    if (has_news || page->is_active)
        window_redraw(window);
    else if (pane->running && moment->time < page->settles_at)
        window_redraw_in(window, page->settles_at - moment->time);
    return !pane->running;
}

static bool is_time_up(const Window *window, size_t index) {
    const OpenPage *page = &window->pages[index];
    const TraceEnd *end = trace_end(page_process_trace(page->process));
    Nanos limit = window->options->run_for;
    if (!window->scene.has_controls)
        return true;
    /* A page that ended early stays on show for the rest of the time, and so do a run's steps. */
    return limit && ((end->reason == END_TIME && window->scene.mode == MODE_LIVE) ||
                     monotonic_time() - page->replay_began >= limit);
}

static void update(Window *window, G_GNUC_UNUSED void *state) {
    size_t finished = 0;
    for (size_t i = 0; i < window->scene.pane_count; i++) {
        bool is_over = window->pages[i].target->is_trace ? play_saved_page(window, (int)i)
                                                         : follow_page(window, (int)i);
        finished += is_over && is_time_up(window, i);
    }
    window->closing |= finished > 0 && finished == window->scene.pane_count;
}

static void run_in_host(Target *target, HostKind host) {
    target->host = host;
    g_free(target->label);
    target->label =
        g_strdup_printf("%s in %s", target->name, host == HOST_NODE ? "Node" : "the browser");
}

static void open_in_both_hosts(Window *window) {
    const Target *target = window->pages[0].target;
    if (target->is_trace || name_is_html(target->path)) {
        window_toast(window, "Only a script can run in both hosts, and %s is a %s.", target->name,
                     target->is_trace ? "saved trace" : "page");
        return;
    }
    Target *twins[] = {target_copy(target), target_copy(target)};
    run_in_host(twins[0], HOST_BROWSER);
    run_in_host(twins[1], HOST_NODE);
    window_open_targets(window, twins, G_N_ELEMENTS(twins));
}

static void stop(Window *window, int index) {
    OpenPage *page = &window->pages[index];
    Pane *pane = &window->scene.panes[index];
    if (!pane->running)
        return;
    page_process_stop(page->process);
    pane->time = page->settles_at = trace_now(pane->trace);
    pane->running = false;
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    int count = (int)window->scene.pane_count;
    switch (action.kind) {
    case ACTION_RESTART:
        for (int i = 0; i < count; i++)
            window_restart(window, i);
        return true;
    case ACTION_STOP:
        for (int i = 0; i < count; i++)
            if (action.pane == EVERY_PANE || action.pane == i)
                stop(window, i);
        return true;
    case ACTION_RUN_IN_NODE:
        run_in_host(window->pages[action.pane].target, HOST_NODE);
        window_restart(window, action.pane);
        return true;
    case ACTION_BOTH_HOSTS:
        open_in_both_hosts(window);
        return true;
    default:
        return false;
    }
}

const WindowPart pages_part = {.act = act, .update = update};
