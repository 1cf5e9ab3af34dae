/* Step mode: going in and out of it, and moving the cursor by key, clicker, mouse and clock. */
#include "app/window/parts.h"

#include "engine/base/language.h"

/* A first click is gone to at once if more steps than this would be shown before it. */
enum { LONGEST_PRELUDE = 100 };
static const double ZOOM_PER_KEY = 2, ZOOM_PER_NOTCH = 1.4, PAN_PER_NOTCH = 0.1;

typedef struct {
    size_t followed; /* the step that the panels were last scrolled to */
    Nanos last_update, next_step;
    bool key_repeats;
} Stepping;

static void *open_part(G_GNUC_UNUSED Window *window) {
    return g_new0(Stepping, 1);
}

static void close_part(G_GNUC_UNUSED Window *window, void *state) {
    g_free(state);
}

const Outline *window_outline(Window *window) {
    return ui_outline(window->ui, window->scene.panes[window->scene.step.pane].trace);
}

Trail window_trail(Window *window) {
    return step_cursor_trail(&window->scene.step, window_outline(window));
}

static size_t step_after_move(Window *window, Stride stride, int direction) {
    Trail trail = window_trail(window);
    return trail_move(&trail, window->scene.step.index, stride, direction > 0);
}

static void send_cursor(Window *window, size_t index) {
    Trail trail = window_trail(window);
    step_cursor_go_along(&window->scene.step, index, &trail);
}

static bool is_at_end(Window *window) {
    const Steps *steps = window_outline(window)->steps;
    return steps_complete(steps) && window->scene.step.index + 1 >= steps_count(steps);
}

static void go(Window *window, size_t index) {
    StepCursor *cursor = &window->scene.step;
    window->pages[cursor->pane].goal = GOAL_NONE;
    window->scene.toast = NULL;
    cursor->playing = false;
    send_cursor(window, index);
    window_redraw(window);
}

void window_show_steps_of(Window *window, int pane) {
    Scene *scene = &window->scene;
    StepCursor place = window->pages[pane].place;
    bool asks = prediction_hides_run(&scene->prediction) || (scene->lesson && scene->lesson->quiz);
    /* These choices are the user's, and outlast a run. */
    scene->step = (StepCursor){pane,
                               place.index,
                               .stride = scene->step.stride,
                               .shows_repeats = scene->step.shows_repeats,
                               .speed = scene->step.speed,
                               .zoomed = place.zoomed};
    scene->prediction =
        (Prediction){.stage = asks && place.index == 0 ? PREDICTION_WAITING : PREDICTION_OFF};
}

static void show_other_page(Window *window) {
    const StepCursor *cursor = &window->scene.step;
    window->pages[cursor->pane].place = *cursor;
    window_show_steps_of(window, 1 - cursor->pane);
}

static void set_mode(Window *window, SceneMode mode) {
    Scene *scene = &window->scene;
    if (scene->pane_count == 0)
        return;
    if (scene->mode != mode)
        window_show_overlay(window, OVERLAY_NONE);
    window->is_mode_fixed = true;
    /* Steps that were only a guess hold back their late requests, so they start over. */
    bool was_guess = window->is_choosing_mode && scene->mode == MODE_STEP && mode == MODE_STEP;
    opening_settle(window, mode);
    for (size_t i = 0; was_guess && i < scene->pane_count; i++)
        window_repeat_run(window, (int)i);
}

/* The step that handles the script's last input. 0 while the run has not got there, and its last
   step if it ended first. */
static size_t last_input_step(const OpenPage *page, const Outline *outline) {
    const GArray *script = page->replay.inputs;
    Nanos due = g_array_index(script, ScriptedInput, script->len - 1).time;
    size_t step = outline_next_input(outline, SIZE_MAX, false);
    if (step != SIZE_MAX &&
        steps_get(outline->steps, step)->time - trace_loaded(outline->trace) >= due)
        return step;
    return steps_complete(outline->steps) ? steps_count(outline->steps) - 1 : 0;
}

/* Steps arrive for as long as the page runs, so a goal may have to wait for its step. */
static void seek_goal(Window *window) {
    StepCursor *cursor = &window->scene.step;
    OpenPage *page = &window->pages[cursor->pane];
    const Outline *outline = window_outline(window);
    if (page->goal == GOAL_END) {
        send_cursor(window, SIZE_MAX);
    } else if (page->goal == GOAL_LAST_INPUT && last_input_step(page, outline)) {
        go(window, last_input_step(page, outline));
    } else if (page->goal == GOAL_FIRST_INPUT && outline->inputs->len) {
        /* A page may do much before the click that the user came to see. */
        Trail trail = window_trail(window);
        size_t first = g_array_index(outline->inputs, size_t, 0);
        if (cursor->index > 0 || trail_steps_before(&trail, first) <= LONGEST_PRELUDE)
            return;
        go(window, first);
        window_toast(window,
                     _("This is the first click or key. Home goes to the start of the run."));
    }
}

static void play(Window *window, Stepping *stepping, Nanos now) {
    StepCursor *cursor = &window->scene.step;
    if (now >= stepping->next_step) {
        send_cursor(window, step_after_move(window, cursor->stride, 1));
        stepping->next_step = now + step_cursor_dwell(cursor);
        cursor->playing = !is_at_end(window);
        window_redraw(window);
    }
    window_redraw_in(window, stepping->next_step - now);
}

static void update(Window *window, void *state) {
    Stepping *stepping = state;
    Scene *scene = &window->scene;
    StepCursor *cursor = &scene->step;
    if (scene->mode != MODE_STEP || prediction_hides_run(&scene->prediction))
        return;
    Nanos now = monotonic_time();
    seek_goal(window);
    if (cursor->playing)
        play(window, stepping, now);
    if (cursor->travel > 0)
        window_redraw(window);
    if (cursor->index == stepping->followed) {
        step_cursor_travel(cursor, now - stepping->last_update);
    } else {
        Pane *pane = &scene->panes[cursor->pane];
        pane->code_file = pane->code_top = 0;
        pane->console_back = 0;
    }
    stepping->followed = cursor->index;
    stepping->last_update = now;
}

static void move(Window *window, Stride stride, int direction) {
    go(window, step_after_move(window, stride, direction));
}

static void switch_playing(Window *window, Stepping *stepping) {
    StepCursor *cursor = &window->scene.step;
    bool plays = !cursor->playing;
    bool starts_again = plays && is_at_end(window);
    go(window, starts_again ? 0 : cursor->index);
    stepping->next_step = monotonic_time() + (starts_again ? step_cursor_dwell(cursor) : 0);
    cursor->playing = plays;
}

static bool can_move(Window *window, int direction) {
    return direction > 0 ? !is_at_end(window) : window->scene.step.index > 0;
}

/* A clicker walks through one page and then the other. Past them, the lessons take over. */
static bool advance(Window *window, int direction) {
    Scene *scene = &window->scene;
    int next_pane = scene->step.pane + direction;
    const LessonVariant *variant = scene->panes[0].variant;
    if (can_move(window, direction))
        move(window, scene->step.stride, direction);
    else if (next_pane >= 0 && next_pane < (int)scene->pane_count)
        show_other_page(window);
    else if (direction < 0 && scene->lesson && scene->pane_count == 1 &&
             variant != scene->lesson->variants)
        window_act(window,
                   (Action){ACTION_OPEN_VARIANT, (int)(variant - scene->lesson->variants) - 1, 0});
    else
        return false;
    return true;
}

/* With no control in focus, the arrows and the space bar drive the cursor. */
static Action meaning_in_steps(const Scene *scene, Action action) {
    static const Action arrows[] = {[DIRECTION_LEFT] = {ACTION_STEP, -1, 0},
                                    [DIRECTION_RIGHT] = {ACTION_STEP, 1, 0},
                                    [DIRECTION_UP] = {ACTION_STEP_CALLBACK, -1, 0},
                                    [DIRECTION_DOWN] = {ACTION_STEP_CALLBACK, 1, 0}};
    if (scene->focus.kind != ACTION_NONE)
        return action;
    if (action.kind == ACTION_STEER_FOCUS)
        return arrows[action.index];
    return action.kind == ACTION_ACTIVATE ? (Action){.kind = ACTION_PLAY} : action;
}

/* Some clickers send arrows, and have to get out of a lesson's steps too. One press too many on a
   keyboard must not do that. */
static void leave_by_arrow(Window *window, int direction) {
    const char *hint = direction > 0 ? _("This is the last step. Press again to move on.")
                                     : _("This is the first step. Press again to go back.");
    if (g_strcmp0(window->scene.toast, hint) != 0) {
        window_toast(window, "%s", hint);
        return;
    }
    window->scene.toast = NULL;
    window_act(window, (Action){ACTION_ADVANCE, direction, 0});
}

static void switch_repeats(Window *window) {
    StepCursor *cursor = &window->scene.step;
    if (repeats_count(window_outline(window)->repeats) == 0) {
        window_toast(window, _("Nothing in this run repeats, so every step is shown."));
        return;
    }
    cursor->shows_repeats = !cursor->shows_repeats;
    /* They are places of the other trail. */
    cursor->zoomed = window->pages[1 - cursor->pane].place.zoomed = (StepRange){0};
}

static void switch_packages(Window *window) {
    if (window->pages[window->scene.step.pane].target->is_trace) {
        window_toast(window, _("A saved trace has only the steps that it was recorded with."));
        return;
    }
    window->has_switched_packages = !window->has_switched_packages;
    for (size_t i = 0; i < window->scene.pane_count; i++)
        window_repeat_run(window, (int)i);
    window_toast(window, window->options->steps_into_packages != window->has_switched_packages
                             ? _("The steps now go into packages.")
                             : _("The steps now pass over packages."));
}

static void zoom_about_cursor(Window *window, double factor) {
    StepCursor *cursor = &window->scene.step;
    Trail trail = window_trail(window);
    step_cursor_zoom(cursor, factor, trail_place(&trail, cursor->index), trail.length);
}

static bool steer_cursor(Window *window, Stepping *stepping, Action action) {
    StepCursor *cursor = &window->scene.step;
    switch (action.kind) {
    case ACTION_STEP:
        move(window, cursor->stride, action.index);
        return true;
    case ACTION_STEP_CALLBACK:
        move(window, STRIDE_CALLBACK, action.index);
        return true;
    case ACTION_STEP_FRAME:
        move(window, STRIDE_FRAME, action.index);
        return true;
    case ACTION_STEP_INPUT:
        go(window, outline_next_input(window_outline(window), cursor->index, action.index > 0));
        return true;
    case ACTION_STEP_TO_END:
        go(window, action.index > 0 ? SIZE_MAX : 0);
        window->pages[cursor->pane].goal = action.index > 0 ? GOAL_END : GOAL_NONE;
        return true;
    case ACTION_GO_TO_STEP:
        go(window, (size_t)action.index);
        return true;
    case ACTION_SWITCH_REPEATS:
        switch_repeats(window);
        return true;
    case ACTION_SWITCH_PACKAGES:
        switch_packages(window);
        return true;
    case ACTION_SWITCH_STRIDE:
        cursor->stride = (cursor->stride + 1) % (STRIDE_FRAME + 1);
        return true;
    case ACTION_PLAY:
        switch_playing(window, stepping);
        return true;
    case ACTION_SPEED:
        step_cursor_change_speed(cursor, action.index ? action.index : 1, action.index == 0);
        stepping->next_step =
            MIN(stepping->next_step, monotonic_time() + step_cursor_dwell(cursor));
        return true;
    case ACTION_ZOOM_STEPS:
        zoom_about_cursor(window, pow(ZOOM_PER_KEY, action.index));
        return true;
    default:
        return false;
    }
}

/* Runs the page again, with this click just after the cursor. */
static void click_page(Window *window, const Hit *picture) {
    Scene *scene = &window->scene;
    OpenPage *page = &window->pages[scene->step.pane];
    const Outline *outline = window_outline(window);
    if (page->target->is_trace) {
        window_toast(window, _("A saved trace cannot be clicked."));
        return;
    }
    if (page->goal == GOAL_LAST_INPUT || steps_count(outline->steps) == 0)
        return;
    Nanos now = steps_get(outline->steps, scene->step.index)->time;
    replay_click_instead(&page->replay, MAX(now - trace_loaded(outline->trace), 0) + MILLISECOND,
                         (Point){(scene->pointer.x - picture->rect.x) / picture->at,
                                 (scene->pointer.y - picture->rect.y) / picture->at});
    window_rerun(window, scene->step.pane);
    page->goal = GOAL_LAST_INPUT;
    scene->prediction = (Prediction){0};
}

static bool act(Window *window, void *state, Action action) {
    Stepping *stepping = state;
    Scene *scene = &window->scene;
    if (action.kind == ACTION_SWITCH_MODE)
        action = (Action){ACTION_SET_MODE, scene->mode == MODE_STEP ? MODE_LIVE : MODE_STEP, 0};
    if (action.kind == ACTION_SET_MODE) {
        set_mode(window, (SceneMode)action.index);
        return true;
    }
    if (scene->mode != MODE_STEP || scene->overlay != OVERLAY_NONE)
        return false;
    if (action.kind == ACTION_PAGE && window->held.action.kind == ACTION_PAGE) {
        click_page(window, &window->held);
        return true;
    }
    if (action.kind == ACTION_OTHER_PAGE && scene->pane_count > 1) {
        show_other_page(window);
        return true;
    }
    if (prediction_hides_run(&scene->prediction))
        return action.kind == ACTION_ADVANCE && action.index < 0 && advance(window, -1);
    /* A key that is held down stops at the end. */
    if (action.kind == ACTION_ADVANCE)
        return (stepping->key_repeats && !can_move(window, action.index)) ||
               advance(window, action.index);
    Action meaning = meaning_in_steps(scene, action);
    bool is_arrow = action.kind == ACTION_STEER_FOCUS && meaning.kind != action.kind;
    if (!is_arrow || !scene->lesson || stepping->key_repeats || can_move(window, meaning.index))
        return steer_cursor(window, stepping, meaning);
    leave_by_arrow(window, meaning.index);
    return true;
}

static size_t place_under_pointer(Window *window, const Hit *timeline) {
    double share = (window->scene.pointer.x - timeline->rect.x) / timeline->rect.width;
    return step_cursor_place_at(&window->scene.step, share, window_trail(window).length);
}

static void turn_wheel(Window *window, const Hit *timeline, const SDL_MouseWheelEvent *wheel) {
    StepCursor *cursor = &window->scene.step;
    int across = window->modifiers & KMOD_SHIFT ? -wheel->y : wheel->x;
    if (across)
        step_cursor_pan(cursor, across * PAN_PER_NOTCH, window_trail(window).length);
    else
        step_cursor_zoom(cursor, pow(ZOOM_PER_NOTCH, wheel->y),
                         place_under_pointer(window, timeline), window_trail(window).length);
}

static bool handle_event(Window *window, void *state, const SDL_Event *event) {
    const Scene *scene = &window->scene;
    if (event->type == SDL_KEYDOWN)
        ((Stepping *)state)->key_repeats = event->key.repeat;
    if (scene->mode != MODE_STEP || prediction_hides_run(&scene->prediction))
        return false;
    if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEMOTION) && scene->pressed &&
        window->held.action.kind == ACTION_STEP_TIMELINE) {
        Trail trail = window_trail(window);
        go(window, trail_step(&trail, place_under_pointer(window, &window->held)));
    }
    const Hit *hit = ui_hit_at(window->ui, scene->pointer);
    if (event->type != SDL_MOUSEWHEEL || window->modifiers & KMOD_CTRL || !hit ||
        hit->action.kind != ACTION_STEP_TIMELINE)
        return false;
    turn_wheel(window, hit, &event->wheel);
    return true;
}

const WindowPart stepping_part = {
    .open = open_part, .close = close_part, .event = handle_event, .act = act, .update = update};
