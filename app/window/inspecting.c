/* Pauses the live view on a long task or a run of drops. The page itself goes on. */
#include "app/window/parts.h"

static void pause_at(Window *window, int index, Inspection inspection) {
    Pane *pane = &window->scene.panes[index];
    pane->inspection = inspection;
    pane->code_file = pane->code_top = 0;
    window_redraw(window);
}

static bool resume(Window *window, int index) {
    bool was_paused = window->scene.panes[index].inspection.to != 0;
    if (was_paused)
        pause_at(window, index, (Inspection){0});
    return was_paused;
}

/* To the sample that stands for the time under the pointer. */
static void move_to_pointer(Window *window, const Hit *chart) {
    const Pane *pane = &window->scene.panes[chart->action.pane];
    Inspection moved = pane->inspection;
    double share = CLAMP((window->scene.pointer.x - chart->whole.x) / chart->whole.width, 0, 1);
    Nanos time = moved.time = moved.from + (Nanos)(share * (double)(moved.to - moved.from));
    g_autoptr(GArray) slices = samples_between(pane->trace, moved.from, moved.to);
    for (size_t i = 0; i < slices->len; i++) {
        const Slice *slice = &g_array_index(slices, Slice, i);
        if (slice->start < time && time <= slice->end)
            moved.time = slice->end;
    }
    pause_at(window, chart->action.pane, moved);
}

static void inspect(Window *window, const Hit *stretch) {
    int pane = stretch->action.pane;
    Nanos from = stretch->action.index * MILLISECOND + (Nanos)stretch->at;
    Nanos to = from + MAX(nanos_from_ms(stretch->limit), 1);
    pause_at(window, pane, inspection_new(window->scene.panes[pane].trace, from, to));
    window->scene.focus = (Action){0};
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    const Hit *held = &window->held;
    bool presses = event->type == SDL_MOUSEBUTTONDOWN;
    if (held->action.kind == ACTION_FLAME_CHART && window->scene.pressed &&
        (presses || event->type == SDL_MOUSEMOTION))
        move_to_pointer(window, held);
    /* The timeline moves, so it does not wait for the button to come up. A click on a picture of
       the past is kept from the page. */
    if (presses && window->scene.pressed && held->action.kind == ACTION_INSPECT)
        inspect(window, held);
    else if (!presses || held->action.kind != ACTION_PAGE || !resume(window, held->action.pane))
        return false;
    window->held = (Hit){0};
    return true;
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    Scene *scene = &window->scene;
    const Hit *hit = action.kind == ACTION_INSPECT ? ui_find_hit(window->ui, action) : NULL;
    if (hit) {
        inspect(window, hit);
        return true;
    }
    bool has_resumed = false;
    for (int i = 0; i < (int)scene->pane_count; i++)
        if ((action.kind == ACTION_RESUME && action.pane == i) ||
            (action.kind == ACTION_DISMISS && scene->overlay == OVERLAY_NONE))
            has_resumed |= resume(window, i);
    return has_resumed;
}

/* A page's question must not wait unseen. */
static void update(Window *window, G_GNUC_UNUSED void *state) {
    for (int i = 0; i < (int)window->scene.pane_count; i++) {
        const Pane *pane = &window->scene.panes[i];
        if (pane->inspection.to &&
            (window->scene.mode != MODE_LIVE || pane->inspection.time < trace_start(pane->trace) ||
             window_moment(window, i)->dialog.open))
            resume(window, i);
    }
}

const WindowPart inspecting_part = {.event = handle_event, .act = act, .update = update};
