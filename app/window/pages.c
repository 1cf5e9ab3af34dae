/* Starts the pages, moves their news into the scene, gives them vsyncs and stops them. */
#include "app/window/parts.h"

#include "app/page/network/network.h"
#include "app/terminal/echo.h"
#include "app/terminal/exit_status.h"
#include "engine/base/language.h"
#include "engine/trace/compositor.h"

/* After the last news, one more picture lets the phases' glow go out. */
#define SETTLING_TIME (150 * MILLISECOND)

static void wake(void *window) {
    window_wake(window);
}

int window_finish_page(OpenPage *page) {
    if (!page->process)
        return echo_close(page->echo, EXIT_DONE);
    page_process_stop(page->process);
    return echo_close(page->echo, page_process_exit_status(page->process));
}

static void end_run(OpenPage *page) {
    trial_free(page->trial);
    metronome_free(page->metronome);
    window_finish_page(page);
    page_process_free(page->process);
    echo_free(page->echo);
    network_unref(page->network);
    replay_clear(&page->replay);
}

PageOptions window_page_options(Window *window, const OpenPage *page) {
    PageOptions run = options_page(window->options, page->target);
    run.width = page->viewport.width;
    run.height = page->viewport.height;
    run.observer = echo_sink(page->echo);
    run.run.steps_into_packages ^= window->has_switched_packages;
    run.network = page->network;
    run.wake = wake;
    run.wake_context = window;
    return run;
}

/* Fills in `page`, which borrows the target and takes over `network`. `scene` is what it will be
   shown in, and `before` is the run that it replaces, or NULL. A run that `is_held` prints nothing
   yet. */
static bool start_run(Window *window, const Scene *scene, OpenPage *page, Target *target,
                      const OpenPage *before, Network *network, bool is_held, GError **error) {
    const Options *options = window->options;
    *page = (OpenPage){
        .target = target,
        .network = network,
        .echo = echo_new(options->interactive ? ECHO_EVERYTHING : ECHO_PROBLEMS_ONLY),
        .replay = replay_new(scene_page_viewport(scene)),
    };
    if (scene->mode == MODE_STEP && before) {
        page_process_take_visits(before->process, before->replay.inputs);
        replay_inherit(&page->replay, &before->replay, page_process_trace(before->process));
    }
    page->viewport = page->replay.viewport;
    if (is_held)
        echo_hold(page->echo, scene->mode == MODE_STEP);
    else if (before)
        echo_take_over(page->echo, before->echo);
    PageOptions run = window_page_options(window, page);
    if (scene->mode == MODE_STEP)
        replay_prepare(&page->replay, &run);
    /* It skips its waits, and if it has anything to send this late it will give way to a live run.
     */
    if (is_held && scene->mode == MODE_STEP)
        run.sends_until = BRIEF_RUN;
    if (run.run.clock == CLOCK_KIND_REAL) {
        page->pace = pacer_page_pace(&window->pacer, run.run.hz);
        run.run.vsync = page->pace.vsync;
        run.run.hz = page->pace.hz;
    }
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
    window->is_choosing_mode = false;
    scene->pane_count = 0;
    scene->lesson = NULL;
    scene->mode = MODE_GALLERY;
    scene->step.pane = 0;
    scene->arrangement.filling = PANEL_NONE;
    scene->prediction = (Prediction){0};
    scene->overlay = OVERLAY_NONE;
    scene->focus = (Action){0};
    window->held = (Hit){0};
    /* They point into the pages that have gone. */
    g_array_set_size(window->ui->hits, 0);
    SDL_SetWindowTitle(window->surface->window, "loopscope");
}

void window_update_title(Window *window) {
    const Lesson *lesson = window->scene.lesson;
    g_autofree char *title =
        g_strconcat(lesson ? lesson->title : window->pages[0].target->name, " - loopscope", NULL);
    SDL_SetWindowTitle(window->surface->window, title);
}

/* MODE_COUNT if it depends on what the code does. A mode that the user has chosen holds for the
   lesson's other variants, or for more code of their own. */
static SceneMode fixed_mode(const Window *window, const Lesson *lesson) {
    const Scene *scene = &window->scene;
    if (scene->pane_count && scene->lesson == lesson && window->is_mode_fixed)
        return scene->mode;
    if (window->options->steps || (lesson && lesson->quiz && scene->has_controls))
        return MODE_STEP;
    return scene->has_controls && !window->options->asks_real_clock ? MODE_COUNT : MODE_LIVE;
}

/* A run starts before the one that it replaces is closed, and may want that one's ports. */
static void make_way(const OpenPage *page, const Target *next) {
    if (page->target->host == HOST_NODE && next->host == HOST_NODE && !next->is_trace)
        page_process_stop(page->process);
}

bool window_try_targets(Window *window, Target *const targets[], size_t count, GError **error) {
    for (size_t i = 0; i < count; i++) {
        options_adopt(window->options, targets[i]);
        for (size_t pane = 0; pane < window->scene.pane_count; pane++)
            make_way(&window->pages[pane], targets[i]);
    }
    Scene next = window->scene;
    next.pane_count = count;
    next.arrangement.filling = PANEL_NONE;
    next.lesson = targets[0]->lesson == targets[count - 1]->lesson ? targets[0]->lesson : NULL;
    SceneMode fixed = fixed_mode(window, next.lesson);
    bool chooses = fixed == MODE_COUNT;
    next.mode = chooses ? opening_guess(window, targets, count) : fixed;
    OpenPage pages[MAX_PANES];
    size_t started = 0;
    while (started < count &&
           start_run(window, &next, &pages[started], targets[started], NULL,
                     network_new(window->options->allowed_hosts, true), chooses, error))
        started++;
    if (started < count) {
        for (size_t i = 0; i < started; i++)
            end_run(&pages[i]);
        for (size_t i = 0; i < count; i++)
            target_free(targets[i]);
        return false;
    }
    window_close_pages(window);
    window->is_mode_fixed = !chooses;
    window->is_choosing_mode = chooses;
    window->scene.mode = next.mode;
    window->scene.pane_count = count;
    window->scene.lesson = next.lesson;
    for (size_t i = 0; i < count; i++)
        show_run(window, i, &pages[i]);
    window_update_title(window);
    window_note_recent(window);
    return true;
}

void window_open_targets(Window *window, Target *const targets[], size_t count) {
    g_autoptr(GError) error = NULL;
    if (!window_try_targets(window, targets, count, &error))
        window_toast(window, "%s", error->message);
}

static void run_again(Window *window, int pane, bool keeps_answers) {
    g_autoptr(GError) error = NULL;
    OpenPage page;
    const OpenPage *before = &window->pages[pane];
    make_way(before, before->target);
    if (!start_run(window, &window->scene, &page, before->target, before,
                   (keeps_answers ? network_ref : network_afresh)(before->network),
                   window->is_choosing_mode, &error)) {
        window_toast(window, "%s", error->message);
        return;
    }
    end_run(&window->pages[pane]);
    show_run(window, (size_t)pane, &page);
    window_update_title(window);
}

void window_repeat_run(Window *window, int pane) {
    run_again(window, pane, true);
}

void window_rerun(Window *window, int pane) {
    run_again(window, pane, window->scene.mode == MODE_STEP);
}

void window_restart(Window *window, int pane) {
    window->is_choosing_mode = !window->is_mode_fixed;
    run_again(window, pane, false);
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
    window->scene.panes[index].viewport = size;
    if (size_equal(size, page->viewport))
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
    bool is_live = !moment->end && window->scene.mode == MODE_LIVE;
    Nanos next_move = is_live ? picture_next_move(moment_picture(moment)) : NEVER;
    /* Vsyncs start a little ahead, so that the first move has one before it to differ from. */
    has_news |= next_move - moment->time < SETTLING_TIME;
    pane->running = !page_process_ended(page->process);
    /* The timeline of a page that has come to rest stays on what happened last. */
    if (has_news || page->is_active)
        page->settles_at = moment->time + SETTLING_TIME;
    pane->time = moment->next_due == NEVER ? MIN(moment->time, page->settles_at) : moment->time;

    RunInfo run = trace_info(pane->trace)->run;
    if (run.host == HOST_BROWSER && moment->loaded && pane->running &&
        window->scene.mode == MODE_LIVE)
        fit_viewport(window, index);
    /* They go on a little after the last frame, since only the next vsync settles one. */
    Nanos two_periods = grid_time(2, run.hz);
    window_pace_page(window, page, pane->running && moment->time < page->settles_at + two_periods);
    if (has_news || page->is_active)
        window_redraw(window);
    else if (pane->running && moment->time < page->settles_at)
        window_redraw_in(window, page->settles_at - moment->time);
    else if (next_move != NEVER)
        window_redraw_in(window, next_move - moment->time - SETTLING_TIME);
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
    window->closing |=
        finished > 0 && finished == window->scene.pane_count && !window->is_choosing_mode;
    opening_update(window);
}

static void run_in_host(Target *target, HostKind host) {
    target->host = host;
    g_free(target->label);
    target->label = language_format(C_("a page in a host", "%s in %s"), target->name,
                                    host == HOST_BROWSER ? C_("host", "the browser")
                                                         : host_words(host, target->node_version));
}

static void open_in_both_hosts(Window *window) {
    const Target *target = window->pages[0].target;
    if (target->is_trace || name_is_html(target->path)) {
        window_toast(window,
                     target->is_trace
                         ? _("Only a script can run in both hosts, and %s is a saved trace.")
                         : _("Only a script can run in both hosts, and %s is a page."),
                     target->name);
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
            window_rerun(window, i);
        return true;
    case ACTION_STOP:
        opening_settle(window, window->scene.mode);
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
